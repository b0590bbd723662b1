//! Playing a submitted answer up to its first fault.

use super::rules::{Disk, Move, NoSuchPeg, Peg, PegName, Variant, Written};
use super::setup::Puzzle;
use super::state::{FLOOR, Stacks, State};
use crate::domain::reply::Unclear;

/// A move as it was submitted, which may be illegal. It has a `disk`, a `from` or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Claim {
    pub disk: Option<i64>,
    pub from: Option<PegName>,
    pub to: PegName,
}

impl Claim {
    /// The move with this disk, from and to, if they are enough for one.
    pub fn of_parts([disk, from, to]: [Option<PegName>; 3]) -> Option<Self> {
        let disk = match disk {
            Some(PegName::Letter(_)) => return None,
            Some(PegName::Number(disk)) => Some(disk),
            None => None,
        };
        (disk.is_some() || from.is_some()).then_some(Self {
            disk,
            from,
            to: to?,
        })
    }
}

/// Why no move could be read where one was due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Reply(Unclear),
    #[error(
        "no move was found; write one a line, such as \"A -> C\", or a list such as [[1, 1, 3]]"
    )]
    NoMoves,
    #[error(
        "this is not one move; write \"Move disk 1 from A to C\", \"A -> C\" or [disk, from, to], \
         and put only the moves in <answer> tags"
    )]
    NotAMove,
    #[error("this object is not a move; give it \"to\", and \"disk\" or \"from\", once each")]
    Keys,
    #[error("this row is not a move; give it a peg under from and to, and a number under disk")]
    NotARow,
    #[error("this stands for moves that are left out; write every move")]
    Omission,
    #[error("the list stops here, without its closing bracket")]
    CutShort,
    #[error("this line is not a move; remove it, or start it with #")]
    Talk,
    #[error("these moves follow the list but are not in it; put only the answer in <answer> tags")]
    Stray,
    #[error("this says the last move again in other words; put each move once in <answer> tags")]
    SaidTwice,
    #[error("the numbering does not run on by one; put every move once in <answer> tags")]
    Numbering,
    #[error("it is not clear which moves are the answer; put only those in <answer> tags")]
    Ambiguous,
    #[error("it is not clear which part of these lines is which")]
    UnclearPattern,
    #[error("this line has a byte that is not UTF-8; save the file as UTF-8")]
    NotUtf8,
}

/// What is wrong with a step. Pegs are in the user's numbering.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, strum::EnumDiscriminants)]
#[strum_discriminants(name(FaultKind))]
pub enum Fault {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    NoSuchPeg(#[from] NoSuchPeg),
    #[error("there is no disk {}: the puzzle has {disks}, numbered from 1", Written(*disk))]
    NoSuchDisk { disk: i64, disks: usize },
    #[error("the move starts and ends on peg {peg}")]
    SamePeg { peg: u8 },
    #[error("peg {peg} is empty")]
    EmptyPeg { peg: u8 },
    #[error("disk {disk} is not the top of peg {peg}; disk {top} is")]
    NotOnTop { disk: Disk, peg: u8, top: Disk },
    #[error("no disk may go from peg {from} to peg {to}: {}", restriction(*variant))]
    NotAllowed { from: u8, to: u8, variant: Variant },
    #[error("disk {disk} cannot go on disk {top} (peg {peg})")]
    LargerOnSmaller { disk: Disk, top: Disk, peg: u8 },
    #[error("{0}")]
    ImpossibleState(String),
    #[error(transparent)]
    NotOneMove(#[from] NotOneMove),
    #[error("the move leaves disk {disk} on peg {peg}, but the state has it on peg {claimed}")]
    WrongState { disk: Disk, peg: u8, claimed: u8 },
}

fn restriction(variant: Variant) -> &'static str {
    match variant {
        Variant::Cyclic => "the cyclic variant only goes one peg onward",
        Variant::Linear => "the linear variant only goes to a neighbouring peg",
        Variant::Star => "the star variant only goes to or from the first peg",
        Variant::Classic | Variant::Custom => "it is not one of the arcs",
    }
}

/// Why no single move leads from one state to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NotOneMove {
    #[error("no disk has moved since the state before")]
    Unchanged,
    #[error("disks {0} and {1} have both moved since the state before")]
    Several(Disk, Disk),
    #[error("disk {disk} has moved, but the smaller disk {smaller} was in its way")]
    Blocked { disk: Disk, smaller: Disk },
}

/// Takes an answer step by step. After the first fault it plays no more, and only counts.
#[derive(Debug)]
pub struct Replay<'a> {
    pub(super) puzzle: &'a Puzzle,
    board: Stacks,
    /// The pegs of each move played, four bits each: a third of the tersest transcript.
    played: Vec<u8>,
    submitted: usize,
    fault: Option<Fault>,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            board: Stacks::new(puzzle.start.clone()),
            played: Vec::new(),
            submitted: 0,
            fault: None,
        }
    }

    /// Takes a move.
    #[inline(always)]
    pub fn submit_move(&mut self, claim: Result<Claim, Unreadable>) {
        self.submit(claim.is_ok(), |replay| replay.check_claim(claim?));
    }

    /// Takes the next state, or the reason why what was given is none.
    pub fn submit_state(&mut self, next: Result<State, String>) {
        self.submit(true, |replay| {
            replay.check_step_to(&next.map_err(Fault::ImpossibleState)?)
        });
    }

    /// Takes a move together with the state that it is said to leave.
    pub fn submit_both(&mut self, claim: Result<Claim, Unreadable>, next: Result<State, String>) {
        self.submit(claim.is_ok(), |replay| {
            let step = replay.check_claim(claim?)?;
            replay.check_outcome(step, &next.map_err(Fault::ImpossibleState)?)
        });
    }

    /// How many steps could be read.
    pub fn submitted(&self) -> usize {
        self.submitted
    }

    /// How many steps were played. A fault is at the next one.
    pub fn applied(&self) -> usize {
        self.played.len()
    }

    /// What the played moves cost, which is their number unless the board has costs.
    pub fn cost(&self) -> u64 {
        let board = &self.puzzle.board;
        match board.has_costs() {
            true => self.moves().map(|it| board.cost(it.from, it.to)).sum(),
            false => self.applied() as u64,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn state(&self) -> &State {
        self.board.state()
    }

    pub fn solved(&self) -> bool {
        self.fault.is_none() && *self.state() == self.puzzle.goal
    }

    /// The moves that were played.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        let mut board = Stacks::new(self.puzzle.start.clone());
        (self.played.iter()).map(move |&pegs| board.play(pegs >> 4, pegs & 15))
    }

    #[inline(always)]
    fn submit(&mut self, readable: bool, check: impl FnOnce(&Self) -> Result<Move, Fault>) {
        self.submitted += usize::from(readable);
        if self.fault.is_none() {
            match check(self) {
                Ok(Move { from, to, .. }) => {
                    self.board.play(from, to);
                    self.played.push(from << 4 | to);
                }
                Err(fault) => self.fault = Some(fault),
            }
        }
    }

    /// The checks come in the order in which faults take precedence.
    #[inline(always)]
    fn check_claim(&self, claim: Claim) -> Result<Move, Fault> {
        let pegs = self.puzzle.pegs;
        let from = claim.from.map(|name| pegs.find(name)).transpose()?;
        let to = pegs.find(claim.to)?;
        let named = claim.disk.map(|disk| self.find_disk(disk)).transpose()?;
        let holder = || named.map(|disk| self.state().pegs()[disk as usize - 1]);
        let from = from.or_else(holder).ok_or(Unreadable::NotAMove)?;
        let (peg, top) = (pegs.number(from), self.board.top(from));
        if from == to {
            return Err(Fault::SamePeg { peg });
        }
        if top == FLOOR {
            return Err(Fault::EmptyPeg { peg });
        }
        let disk = named.unwrap_or(top);
        if disk != top {
            return Err(Fault::NotOnTop { disk, peg, top });
        }
        self.check_variant(from, to)?;
        let (peg, top) = (pegs.number(to), self.board.top(to));
        if disk > top {
            return Err(Fault::LargerOnSmaller { disk, top, peg });
        }
        Ok(Move { disk, from, to })
    }

    fn find_disk(&self, disk: i64) -> Result<Disk, Fault> {
        let disks = self.puzzle.disks();
        if (1..=disks as i64).contains(&disk) {
            Ok(disk as Disk)
        } else {
            Err(Fault::NoSuchDisk { disk, disks })
        }
    }

    fn check_variant(&self, from: Peg, to: Peg) -> Result<(), Fault> {
        if self.puzzle.board.allows(from, to) {
            return Ok(());
        }
        let (pegs, variant) = (self.puzzle.pegs, self.puzzle.variant());
        let (from, to) = (pegs.number(from), pegs.number(to));
        Err(Fault::NotAllowed { from, to, variant })
    }

    /// The formal definition of a step: the states differ in just one disk, and no smaller one is
    /// on the peg that it leaves or on the one that it reaches.
    fn check_step_to(&self, next: &State) -> Result<Move, Fault> {
        let mut changes = differences(self.state(), next);
        let step @ Move { disk, from, to } = changes.next().ok_or(NotOneMove::Unchanged)?;
        if let Some(other) = changes.next() {
            return Err(NotOneMove::Several(disk, other.disk).into());
        }
        let smaller = self.board.top(from).min(self.board.top(to));
        if smaller < disk {
            return Err(NotOneMove::Blocked { disk, smaller }.into());
        }
        self.check_variant(from, to)?;
        Ok(step)
    }

    fn check_outcome(&self, step: Move, claimed: &State) -> Result<Move, Fault> {
        let mut outcome = self.state().clone();
        outcome.apply(step);
        let pegs = self.puzzle.pegs;
        let wrong = differences(&outcome, claimed).next();
        wrong.map_or(Ok(step), |Move { disk, from, to }| {
            let (peg, claimed) = (pegs.number(from), pegs.number(to));
            Err(Fault::WrongState { disk, peg, claimed })
        })
    }
}

/// Each disk that is on different pegs in two states, smallest first.
fn differences(before: &State, after: &State) -> impl Iterator<Item = Move> {
    (before.pegs().iter().zip(after.pegs()).zip(1..))
        .filter(|((from, to), _)| from != to)
        .map(|((&from, &to), disk)| Move { disk, from, to })
}
