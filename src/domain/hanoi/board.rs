//! Which moves between pegs are allowed, and what they cost.

use super::rules::{MAX_PEGS, NoSuchPeg, Peg, PegName, PegSet, Pegs, Variant, members};

pub const MAX_COST: i64 = 1_000_000_000;

/// An allowed move of a disk from one peg to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Arc<P = Peg> {
    pub from: P,
    pub to: P,
    pub cost: Option<i64>,
}

/// The pegs and the arcs between them. Every peg reaches every other, and with three pegs or more
/// it follows that every state does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    variant: Variant,
    pegs: u8,
    /// For each peg, those to which a disk may go from it.
    targets: [PegSet; MAX_PEGS],
    /// A custom board's arcs, in the user's order.
    arcs: Vec<Arc>,
}

/// Why a list of arcs is no board. Pegs are in the user's numbering.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("{flaw}")]
    Arc { index: usize, flaw: ArcFlaw },
    #[error("peg {0} cannot be left; add an arc from it")]
    NoWayOut(u8),
    #[error("peg {0} cannot be reached; add an arc to it")]
    NoWayIn(u8),
    #[error(
        "peg {to} cannot be reached from peg {from}; add arcs until every peg reaches every other"
    )]
    Disconnected { from: u8, to: u8 },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ArcFlaw {
    #[error(transparent)]
    From(NoSuchPeg),
    #[error(transparent)]
    To(NoSuchPeg),
    #[error("the arc {0}->{0} goes from a peg to itself; leave it out")]
    Loop(PegName),
    #[error("the arc {0}->{1} is repeated; give it once")]
    Repeated(PegName, PegName),
    #[error("the cost of the arc {0}->{1} must be an integer from 1 to {MAX_COST}")]
    Cost(PegName, PegName),
    #[error(
        "the arc {0}->{1} has a cost, which needs three pegs; use three, or leave out the costs"
    )]
    CostOnMorePegs(PegName, PegName),
}

impl Board {
    /// The board of a variant. A custom one starts with no arcs.
    pub(super) fn named(variant: Variant, pegs: u8) -> Self {
        let all = PegSet::MAX >> (16 - pegs);
        let mut targets = [0; MAX_PEGS];
        for (from, targets) in (0..pegs).zip(&mut targets) {
            let own: PegSet = 1 << from;
            let allowed = match variant {
                Variant::Classic => all,
                Variant::Linear => own << 1 | own >> 1,
                Variant::Cyclic => 1 << ((from + 1) % pegs),
                Variant::Star if from == 0 => all,
                Variant::Star => 1,
                Variant::Custom => 0,
            };
            *targets = allowed & all & !own;
        }
        Self {
            variant,
            pegs,
            targets,
            arcs: Vec::new(),
        }
    }

    pub(super) fn custom(arcs: &[Arc<PegName>], pegs: Pegs) -> Result<Self, BoardError> {
        let mut board = Self::named(Variant::Custom, pegs.count);
        for (index, &arc) in arcs.iter().enumerate() {
            (board.add(arc, pegs)).map_err(|flaw| BoardError::Arc { index, flaw })?;
        }
        board.check_connected(pegs)?;
        Ok(board)
    }

    fn add(&mut self, arc: Arc<PegName>, pegs: Pegs) -> Result<(), ArcFlaw> {
        let from = pegs.find(arc.from).map_err(ArcFlaw::From)?;
        let to = pegs.find(arc.to).map_err(ArcFlaw::To)?;
        let cost = arc.cost;
        if from == to {
            Err(ArcFlaw::Loop(arc.from))
        } else if self.allows(from, to) {
            Err(ArcFlaw::Repeated(arc.from, arc.to))
        } else if cost.is_some_and(|cost| !(1..=MAX_COST).contains(&cost)) {
            Err(ArcFlaw::Cost(arc.from, arc.to))
        } else if cost.is_some() && self.pegs > 3 {
            Err(ArcFlaw::CostOnMorePegs(arc.from, arc.to))
        } else {
            self.targets[usize::from(from)] |= 1 << to;
            self.arcs.push(Arc { from, to, cost });
            Ok(())
        }
    }

    fn check_connected(&self, pegs: Pegs) -> Result<(), BoardError> {
        let dead_end = |board: &Self| (0..self.pegs).find(|&peg| board.targets(peg) == 0);
        if let Some(peg) = dead_end(&self.reversed()) {
            return Err(BoardError::NoWayIn(pegs.number(peg)));
        }
        if let Some(peg) = dead_end(self) {
            return Err(BoardError::NoWayOut(pegs.number(peg)));
        }
        for from in 0..self.pegs {
            let widen = |set, _| members(set).fold(set, |set, peg| set | self.targets(peg));
            let reached = (1..self.pegs).fold(1 << from, widen);
            if let Some(to) = members(self.all_pegs() & !reached).next() {
                let (from, to) = (pegs.number(from), pegs.number(to));
                return Err(BoardError::Disconnected { from, to });
            }
        }
        Ok(())
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The arcs of a custom board, as they were given. A named board lists none.
    pub fn listed_arcs(&self) -> &[Arc] {
        &self.arcs
    }

    /// Whether a disk may go straight from one peg to another.
    #[inline]
    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        self.targets(from) >> to & 1 == 1
    }

    /// Every allowed move, by `from` and then `to`.
    pub fn allowed(&self) -> impl Iterator<Item = (Peg, Peg)> + Clone {
        (0..self.pegs).flat_map(|from| members(self.targets(from)).map(move |to| (from, to)))
    }

    /// Whether any arc was given a cost.
    pub fn has_costs(&self) -> bool {
        self.arcs.iter().any(|arc| arc.cost.is_some())
    }

    /// What an allowed move costs: 1, unless its arc says otherwise.
    #[inline]
    pub fn cost(&self, from: Peg, to: Peg) -> u64 {
        let listed = if self.pegs == 3 { &self.arcs[..] } else { &[] };
        let arc = listed.iter().find(|arc| (arc.from, arc.to) == (from, to));
        arc.and_then(|arc| arc.cost).map_or(1, i64::unsigned_abs)
    }

    pub(super) fn pegs(&self) -> u8 {
        self.pegs
    }

    pub(super) fn all_pegs(&self) -> PegSet {
        PegSet::MAX >> (16 - self.pegs)
    }

    #[inline]
    pub(super) fn targets(&self, from: Peg) -> PegSet {
        self.targets[usize::from(from)]
    }

    /// Whether every move is allowed.
    pub(super) fn is_complete(&self) -> bool {
        (0..self.pegs).all(|peg| self.targets(peg) | 1 << peg == self.all_pegs())
    }

    /// Whether every move can be taken back at once.
    pub fn is_two_way(&self) -> bool {
        self.targets == self.reversed().targets
    }

    /// Whether two pegs can change places without changing the moves allowed.
    pub(super) fn are_alike(&self, one: Peg, other: Peg) -> bool {
        let mut rest = (0..self.pegs).filter(|&peg| peg != one && peg != other);
        self.allows(one, other) == self.allows(other, one)
            && rest.all(|peg| {
                self.allows(one, peg) == self.allows(other, peg)
                    && self.allows(peg, one) == self.allows(peg, other)
            })
    }

    /// The board with every arc reversed and no costs, for searching backwards from the goal.
    pub(super) fn reversed(&self) -> Self {
        let mut reversed = Self::named(Variant::Custom, self.pegs);
        for (from, to) in self.allowed() {
            reversed.targets[usize::from(to)] |= 1 << from;
        }
        reversed
    }
}
