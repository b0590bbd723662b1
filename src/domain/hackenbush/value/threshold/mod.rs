//! Threshold search for red and blue graphs with cycles, whose values are NP-hard to find.
//!
//! Rather than value every subgraph, ask whether the graph beats the simplest number still
//! possible, and remember the bounds that each answer leaves. A node is a block with numbers on
//! some vertices, each of which stands for all that hangs there.

mod counting;
mod moves;
mod redwood;
mod remains;
mod table;

use std::cmp::Ordering;

use self::counting::CountingBounds;
use self::moves::Merit;
use self::table::{Key, TranspositionTable};
use super::number::{Bound, Number, Numbers};
use crate::domain::budget::{Budget, Exhausted, Recursive, Reservation};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{GROUND, Shape, Shapes};

/// What a node is known to be worth to each player.
type Assured = [Bound; 2];

/// What hangs from a vertex. A list of them is in order, without the ground and without zeros.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct VertexLoad {
    vertex: u32,
    load: Number,
}

#[derive(Debug, Clone, Copy)]
struct Node<'a> {
    block: Shape,
    vertices: u32,
    loads: &'a [VertexLoad],
}

impl<'a> Node<'a> {
    /// Takes the load on each vertex off the ground, and room to list them all.
    #[inline]
    fn new(block: Shape, loads: impl Iterator<Item = Number>, room: &'a mut [VertexLoad]) -> Self {
        let (mut vertex, mut count) = (GROUND as u32, 0);
        // Which loads are zero is hard to predict, so this has no branch.
        for load in loads {
            vertex += 1;
            room[count] = VertexLoad { vertex, load };
            count += usize::from(load != Number::ZERO);
        }
        Self {
            block,
            vertices: vertex + 1,
            loads: &room[..count],
        }
    }
}

/// Is a node worth more than `bar` to `player`? Equivalently: does `player`, moving first, win
/// `node - bar`?
#[derive(Debug, Clone, Copy)]
struct Query {
    player: Player,
    bar: Number,
    /// Who is expected to win. It only guides the order of work.
    favourite: Player,
}

impl Query {
    /// The opponent's query. It fails exactly when the node is worth at least `bar` to the player.
    fn reply(self, bar: Number) -> Self {
        Self {
            player: self.player.opponent(),
            bar: -bar,
            ..self
        }
    }
}

/// What searches leave for later ones, so that the options of a block share their work.
#[derive(Debug)]
pub struct Memory {
    table: TranspositionTable,
    counts: CountingBounds,
    merit: Merit,
    _held: Reservation,
    budget: Budget,
}

impl Memory {
    pub fn new(budget: &Budget) -> Result<Self, Exhausted> {
        Ok(Self {
            table: TranspositionTable::new(budget)?,
            counts: CountingBounds::new(budget),
            merit: Merit::default(),
            _held: Reservation::of(Merit::BYTES, budget)?,
            budget: budget.clone(),
        })
    }
}

pub struct Threshold<'a> {
    pub shapes: &'a mut Shapes,
    pub numbers: &'a mut Numbers,
    pub memory: &'a mut Memory,
}

impl Recursive for Threshold<'_> {
    fn budget(&self) -> &Budget {
        &self.memory.budget
    }
}

/// The nearest numbers below and above a value that have been tried; the same one if it is found.
type Bracket = [Option<Number>; 2];

impl Threshold<'_> {
    pub fn value(&mut self, block: Shape, loads: &[Number]) -> Result<Number, Exhausted> {
        let [value, _] = self.bracket(block, loads, |_, _, _| true)?;
        Ok(value.unwrap_or_default())
    }

    /// How the value compares with a number: as their first differing signs do.
    pub fn compare(
        &mut self,
        block: Shape,
        loads: &[Number],
        number: Number,
    ) -> Result<Ordering, Exhausted> {
        let order = |numbers: &Numbers, end: Number| {
            numbers.order(Bound::new(end, false), Bound::new(number, false))
        };
        let verdict = |numbers: &Numbers, [low, high]: Bracket| match (low, high) {
            (Some(value), _) if low == high => Some(order(numbers, value)),
            (Some(low), _) if order(numbers, low).is_ge() => Some(Ordering::Greater),
            (_, Some(high)) if order(numbers, high).is_le() => Some(Ordering::Less),
            _ => None,
        };
        let go_on = |numbers: &Numbers, bracket, _| verdict(numbers, bracket).is_none();
        let bracket = self.bracket(block, loads, go_on)?;
        Ok(verdict(self.numbers, bracket).unwrap_or(Ordering::Equal))
    }

    /// As [`Threshold::follow_signs`], for a block that a search starts from.
    fn bracket(
        &mut self,
        block: Shape,
        loads: &[Number],
        go_on: impl Fn(&Numbers, Bracket, usize) -> bool,
    ) -> Result<Bracket, Exhausted> {
        if let Some((owner, worth)) = redwood::value(self.shapes.edges(block), loads) {
            return Ok([Some(self.numbers.intern(&worth)?.to(owner)); 2]);
        }
        self.memory.merit.start(self.shapes, block);
        let mut room = vec![VertexLoad::default(); loads.len()];
        let node = Node::new(block, loads[GROUND + 1..].iter().copied(), &mut room);
        self.follow_signs(node, go_on)
    }

    /// Finds the value's sign expansion, one sign at a time, until it ends or `go_on` is false.
    /// `go_on` is given the bracket so far, and the binary places of the next guess.
    fn follow_signs(
        &mut self,
        node: Node,
        go_on: impl Fn(&Numbers, Bracket, usize) -> bool,
    ) -> Result<Bracket, Exhausted> {
        let (key, mut known) = self.recall(node)?;
        let (mut bracket, mut guess, mut places) = ([None; 2], Number::ZERO, 0);
        let mut leader = Player::Left;
        loop {
            self.budget().spend(10)?;
            let mut beaten_by = None;
            for player in [leader, leader.opponent()] {
                let (bar, favourite) = (guess.to(player), player);
                let query = Query {
                    player,
                    bar,
                    favourite,
                };
                if self.settle(node, key, &mut known, query)? {
                    beaten_by = Some(player);
                    break;
                }
            }
            let Some(player) = beaten_by else {
                return Ok([Some(guess); 2]);
            };
            if guess == Number::ZERO {
                leader = player;
            }
            bracket[player] = Some(guess);
            places += usize::from(bracket[player.opponent()].is_some());
            if !go_on(self.numbers, bracket, places) {
                return Ok(bracket);
            }
            guess = match bracket[player.opponent()] {
                Some(other) => self.numbers.mean(guess, other)?,
                None => {
                    let step = self.numbers.integer(player.sign().into())?;
                    self.numbers.add(guess, step)?
                }
            };
        }
    }

    /// Bounds on a node that answer the query.
    fn ask(&mut self, node: Node, query: Query) -> Result<Assured, Exhausted> {
        let (key, mut known) = self.recall(node)?;
        self.settle(node, key, &mut known, query)?;
        Ok(known)
    }

    /// Answers the query from what is `known`, which a search tightens if need be.
    #[inline(always)]
    fn settle(
        &mut self,
        node: Node,
        key: Key,
        known: &mut Assured,
        query: Query,
    ) -> Result<bool, Exhausted> {
        let Query { player, bar, .. } = query;
        let wins = self.numbers.exceeds(known[player], bar);
        if wins | self.numbers.reaches(known[player.opponent()], -bar) {
            return Ok(wins);
        }
        self.search(node, key, known, query)
    }

    /// The player wins `node - bar` by a move that leaves at least the bar, or by a move in `-bar`.
    #[inline(never)]
    fn search(
        &mut self,
        node: Node,
        key: Key,
        known: &mut Assured,
        query: Query,
    ) -> Result<bool, Exhausted> {
        let Query { player, bar, .. } = query;
        let wins = self.descend(50, |search| {
            if search.by_moves(node, known, query)? {
                return Ok(true);
            }
            match search.numbers.option(bar, Player::Right)? {
                Some(higher) => Ok(!search.settle(node, key, known, query.reply(higher))?),
                None => Ok(false),
            }
        })?;
        if !wins {
            let opponent = player.opponent();
            known[opponent] = (self.numbers).tighter(known[opponent], Bound::new(-bar, false));
        }
        self.memory.table.put(key, *known)?;
        Ok(wins)
    }

    /// What the table says of a node, or else what counting does.
    #[inline(always)]
    fn recall(&mut self, node: Node) -> Result<(Key, Assured), Exhausted> {
        let key = self.memory.table.key(node)?;
        match self.memory.table.get(key) {
            Some(known) => Ok((key, known)),
            None => Ok((key, self.count(node, key)?)),
        }
    }

    #[inline(never)]
    fn count(&mut self, node: Node, key: Key) -> Result<Assured, Exhausted> {
        let edges = self.shapes.edges(node.block);
        self.memory.budget.spend(30 + 3 * edges.len() as u64)?;
        let [left, right] = self.memory.counts.of(self.shapes, node.block)?;
        let counted = [
            left.assured(edges, node.loads, self.numbers)?,
            right.assured(edges, node.loads, self.numbers)?,
        ];
        self.memory.table.put(key, counted)?;
        Ok(counted)
    }
}
