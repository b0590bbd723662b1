//! The game tree, for what no theorem settles. A state is a multiset of pieces that meet only at
//! the ground, so look-alike parts are searched once.

mod sums;
mod theorems;

pub use self::theorems::Theorem;
use smallvec::SmallVec;

use super::graph::{Edge, GROUND, GroundEdges, Walk, compact, remove_one};
use super::position::{Play, Rules};
use super::value::{Change, Load, Piece, PieceMove, Valuer, WORK_PER_EDGE};
use crate::domain::budget::{Budget, Exhausted, Id, Interner, Memo, Recursive, Reservation};
use crate::domain::game::{Form, Forms, Game, Options, Player};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Theorems,
    /// Only the game tree, with no theorem about Hackenbush.
    Search,
}

pub(super) type StateId = Id;

/// Copies of a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PieceCopies {
    /// A summand's ground edges are counted together for uprooting. Where nothing can be uprooted
    /// any more, it no longer matters which summand a piece came from.
    summand: Option<u32>,
    piece: Piece,
    copies: u32,
}

impl PieceCopies {
    fn one(summand: Option<u32>, piece: Piece) -> Self {
        Self {
            summand,
            piece,
            copies: 1,
        }
    }
}

type Entries = SmallVec<[PieceCopies; 8]>;

/// A move in one copy of a state's entry.
#[derive(Debug, Clone, Copy)]
struct StateMove {
    entry: usize,
    change: Change,
    open_to: [bool; 2],
}

#[derive(Debug)]
pub(super) struct GameTree {
    pub valuer: Valuer,
    play: Play,
    method: Method,
    states: Interner<PieceCopies>,
    piece_lists: Interner<Piece>,
    /// For a piece that does not fold and the index of an edge, the list that a cut leaves.
    leftovers: Memo<(Piece, u32), Id>,
    values: Memo<StateId, Game>,
    wins: Memo<(StateId, Player), bool>,
}

impl Recursive for GameTree {
    fn budget(&self) -> &Budget {
        self.valuer.budget()
    }
}

impl GameTree {
    pub fn new(play: Play, method: Method, budget: &Budget) -> Result<Self, Exhausted> {
        Ok(Self {
            valuer: Valuer::new(budget)?,
            play,
            method,
            states: Interner::new(budget),
            piece_lists: Interner::new(budget),
            leftovers: Memo::new(budget),
            values: Memo::new(budget),
            wins: Memo::new(budget),
        })
    }

    /// The state in which these summands are played side by side.
    pub fn root<'a>(
        &mut self,
        rules: Rules,
        summands: impl IntoIterator<Item = &'a [Edge]>,
    ) -> Result<StateId, Exhausted> {
        let mut all = Vec::new();
        for (edges, summand) in summands.into_iter().zip(0..) {
            let uproots = rules.allow_uprooting(GroundEdges::among(edges));
            let pieces = self.split(&compact(GROUND, edges).0, Vec::new())?;
            all.extend(pieces.iter().map(|&it| (uproots.then_some(summand), it)));
        }
        self.state_of(all)
    }

    /// The state with these pieces, each with its summand if anything can be uprooted there.
    pub fn state_of(
        &mut self,
        pieces: impl IntoIterator<Item = (Option<u32>, Piece)>,
    ) -> Result<StateId, Exhausted> {
        let entries = pieces
            .into_iter()
            .map(|(summand, it)| PieceCopies::one(summand, it));
        self.state(entries.collect())
    }

    /// The canonical form, in normal play.
    pub fn value(&mut self, state: StateId) -> Result<Game, Exhausted> {
        if let Some(known) = self.values.get(&state) {
            return Ok(known);
        }
        let value = if self.method == Method::Theorems && !self.allows_uprooting(state) {
            let terms = self.terms(state)?;
            self.valuer.values.games.sum(&terms)?
        } else {
            let options = self.map_options(state, Self::value)?;
            let options = options.map(Options::from_vec);
            self.valuer.values.games.with_options(options)?
        };
        self.values.put(state, value)
    }

    /// The literal form. The tree must not be one that folds.
    pub fn form(
        &mut self,
        state: StateId,
        forms: &mut Forms,
        known: &mut Memo<StateId, Form>,
    ) -> Result<Form, Exhausted> {
        if let Some(form) = known.get(&state) {
            return Ok(form);
        }
        let options = self.map_options(state, |tree, option| tree.form(option, forms, known))?;
        known.put(state, forms.with_options(options)?)
    }

    /// Whether `player` wins when they start.
    pub fn wins(&mut self, state: StateId, player: Player) -> Result<bool, Exhausted> {
        if let Some(known) = self.wins.get(&(state, player)) {
            return Ok(known);
        }
        let wins = match self.wins_by_theorem(state, player)? {
            Some(wins) => wins,
            None => self.descend(0, |tree| tree.wins_by_search(state, player))?,
        };
        self.wins.put((state, player), wins)
    }

    fn wins_by_theorem(
        &mut self,
        state: StateId,
        player: Player,
    ) -> Result<Option<bool>, Exhausted> {
        if self.method == Method::Search {
            return Ok(None);
        }
        if self.play == Play::Misere
            && let Some(strides) = self.ground_edges(self.states.get(state)).strides()
        {
            return Ok(Some(strides.outcome().winner(player) == player));
        }
        if let Some((outcome, _)) = self.by_theorem(state)? {
            return Ok(Some(outcome.winner(player) == player));
        }
        self.wins_as_sum(state, player)
    }

    fn wins_by_search(&mut self, state: StateId, player: Player) -> Result<bool, Exhausted> {
        let (mut steps, _held) = self.steps(state)?;
        steps.retain(|step| step.open_to[player]);
        if steps.is_empty() {
            return Ok(self.play == Play::Misere);
        }
        for step in steps {
            let option = self.after(state, step)?;
            if !self.wins(option, player.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether what hangs above these ground edges is replaced by its value in normal play. The
    /// colon principle allows that under either rules. Its proof holds in misère play too if the
    /// ground edges are green, for then nobody runs out of moves while anything hangs there.
    pub fn folds(&self, ground: GroundEdges) -> bool {
        self.method == Method::Theorems && (self.play == Play::Normal || ground.are_green())
    }

    fn allows_uprooting(&self, state: StateId) -> bool {
        let last = self.states.get(state).last();
        last.is_some_and(|entry| entry.summand.is_some())
    }

    fn ground_edges<'a>(&self, entries: impl IntoIterator<Item = &'a PieceCopies>) -> GroundEdges {
        let pieces = &self.valuer.pieces;
        let of_entry = |entry: &PieceCopies| pieces.ground_edges(entry.piece).times(entry.copies);
        entries.into_iter().map(of_entry).sum()
    }

    /// Games that add up to a folded state in which nothing can be uprooted.
    fn terms(&mut self, state: StateId) -> Result<Vec<Game>, Exhausted> {
        let mut total = Load::default();
        for entry in self.states.get(state).to_vec() {
            let value = self.valuer.piece_value(entry.piece)?;
            let load = self.valuer.values.load(value);
            self.budget().spend(30 * u64::from(entry.copies))?;
            for _ in 0..entry.copies {
                total.absorb(load.clone(), self.budget())?;
            }
        }
        total.terms(&mut self.valuer.values.games)
    }

    /// The image of each player's options under a function that may recurse.
    fn map_options<T: Copy>(
        &mut self,
        state: StateId,
        mut image: impl FnMut(&mut Self, StateId) -> Result<T, Exhausted>,
    ) -> Result<[Vec<T>; 2], Exhausted> {
        let (steps, _held) = self.steps(state)?;
        let mut options = [Vec::new(), Vec::new()];
        for step in steps {
            let option = self.after(state, step)?;
            let option = self.descend(0, |tree| image(tree, option))?;
            for player in Player::BOTH.into_iter().filter(|&p| step.open_to[p]) {
                options[player].push(option);
            }
        }
        Ok(options)
    }

    /// Both players' moves, and the memory that they hold.
    fn steps(&mut self, state: StateId) -> Result<(Vec<StateMove>, Reservation), Exhausted> {
        let Valuer { values, pieces, .. } = &mut self.valuer;
        let mut steps = Vec::new();
        for (entry, &PieceCopies { summand, piece, .. }) in
            self.states.get(state).iter().enumerate()
        {
            for PieceMove { change, edge } in pieces.moves(piece, values)? {
                let uprootable = summand.is_some() && edge.touches_ground();
                steps.push(StateMove {
                    entry,
                    change,
                    open_to: Player::BOTH.map(|player| uprootable || edge.colour.is_cut_by(player)),
                });
            }
        }
        self.budget().spend(100 + 30 * steps.len() as u64)?;
        let held = Reservation::of(2 * size_of_val(&steps[..]), self.budget())?;
        Ok((steps, held))
    }

    fn after(&mut self, state: StateId, step: StateMove) -> Result<StateId, Exhausted> {
        let PieceCopies { summand, piece, .. } = self.states.get(state)[step.entry];
        let leftovers = self.leftovers(piece, step.change)?;
        self.replaced(state, summand, &[piece], &leftovers)
    }

    /// The state with some pieces of one summand replaced by others.
    pub fn replaced(
        &mut self,
        state: StateId,
        summand: Option<u32>,
        gone: &[Piece],
        come: &[Piece],
    ) -> Result<StateId, Exhausted> {
        let mut entries = Entries::from_slice(self.states.get(state));
        for &piece in gone {
            let place = entries.partition_point(|it| (it.summand, it.piece) < (summand, piece));
            entries[place].copies -= 1;
        }
        entries.extend(come.iter().map(|&piece| PieceCopies::one(summand, piece)));
        let is_beside = |entry: &PieceCopies| entry.summand == summand;
        if summand.is_some()
            && !(self.ground_edges(entries.iter().filter(|it| is_beside(it)))).allow_uprooting()
        {
            let beside = entries.iter_mut().filter(|entry| is_beside(entry));
            beside.for_each(|entry| entry.summand = None);
        }
        self.state(entries)
    }

    /// The pieces that a change leaves standing.
    fn leftovers(&mut self, piece: Piece, change: Change) -> Result<Vec<Piece>, Exhausted> {
        let pieces = &self.valuer.pieces;
        let index = match change {
            Change::Remove { index } if !self.folds(pieces.ground_edges(piece)) => index,
            _ => return self.valuer.pieces_after(piece, change),
        };
        if let Some(known) = self.leftovers.get(&(piece, index)) {
            return Ok(self.piece_lists.get(known).to_vec());
        }
        let mut edges = pieces.edges(piece).to_vec();
        remove_one(&mut edges, index as usize);
        let leftovers = self.split(&edges, Vec::new())?;
        let list = self.piece_lists.intern(&leftovers)?;
        self.leftovers.put((piece, index), list)?;
        Ok(leftovers)
    }

    /// The pieces of a graph, which may carry loads only if it folds.
    pub fn split(&mut self, edges: &[Edge], loads: Vec<Load>) -> Result<Vec<Piece>, Exhausted> {
        if self.folds(GroundEdges::among(edges)) {
            return self.valuer.ground_blocks(edges, loads);
        }
        self.budget()
            .spend(300 + WORK_PER_EDGE * edges.len() as u64)?;
        let mut pieces = Vec::new();
        for (root, part) in Walk::new(edges).parts().iter() {
            let (part, _) = compact(root, part);
            if self.folds(GroundEdges::among(&part)) {
                pieces.extend(self.valuer.ground_blocks(&part, Vec::new())?);
            } else {
                self.valuer.add_pieces(&part, &[], &mut pieces)?;
            }
        }
        Ok(pieces)
    }

    fn state(&mut self, mut entries: Entries) -> Result<StateId, Exhausted> {
        self.budget().spend(100 + 20 * entries.len() as u64)?;
        entries.retain(|entry| entry.copies > 0);
        entries.sort();
        entries.dedup_by(|later, first| {
            let same = (later.summand, later.piece) == (first.summand, first.piece);
            first.copies += if same { later.copies } else { 0 };
            same
        });
        self.states.intern(&entries)
    }
}
