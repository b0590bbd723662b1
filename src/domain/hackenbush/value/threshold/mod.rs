//! Threshold search for red and blue graphs with cycles, whose values are NP-hard to find.
//!
//! Rather than value every subgraph, ask whether the graph beats the simplest number still
//! possible, and remember the bounds that each answer leaves. A node is a block with numbers on
//! some vertices, each of which stands for all that hangs there.

mod counting;
mod moves;
mod proofs;
mod redwood;
mod remains;

use std::cmp::Ordering;

use self::counting::CountingBounds;
use self::proofs::Proofs;
use super::merit::Merit;
use super::number::{Bound, Number, Numbers};
use crate::domain::budget::{Budget, Exhausted, Recursive};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{GROUND, Shape, Shapes};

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

/// Who wins a query, and what the node is worth to them at least.
#[derive(Debug, Clone, Copy)]
struct Answer {
    winner: Player,
    bound: Bound,
}

impl Query {
    /// What the node must be worth to a player for them to win.
    #[inline]
    fn needed_by(self, winner: Player) -> Bound {
        let is_first = winner == self.player;
        Bound::new(if is_first { self.bar } else { -self.bar }, is_first)
    }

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
    proofs: Proofs,
    counts: CountingBounds,
    budget: Budget,
}

impl Memory {
    pub fn new(budget: &Budget) -> Self {
        Self {
            proofs: Proofs::new(budget),
            counts: CountingBounds::new(budget),
            budget: budget.clone(),
        }
    }
}

pub struct Threshold<'a> {
    pub shapes: &'a mut Shapes,
    pub numbers: &'a mut Numbers,
    pub merit: &'a mut Merit,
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
        self.merit.start(self.shapes, block);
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
        let (mut bracket, mut guess, mut places) = ([None; 2], Number::ZERO, 0);
        let (mut leader, mut latest) = (Player::Left, [None; 2]);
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
                let known = latest
                    .into_iter()
                    .flatten()
                    .find(|&it| self.fits(it, query));
                let answer = known.map_or_else(|| self.ask(node, query), Ok)?;
                latest[answer.winner] = Some(answer);
                if answer.winner == player {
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

    /// Searches only if neither an earlier proof nor counting gives the answer.
    fn ask(&mut self, node: Node, query: Query) -> Result<Answer, Exhausted> {
        for winner in [query.favourite, query.favourite.opponent()] {
            let needed = query.needed_by(winner);
            let proved = self.memory.proofs.find(node, winner, needed, self.numbers);
            let bound = proved.map_or_else(|| self.count(node, winner), Ok)?;
            if self.fits(Answer { winner, bound }, query) {
                return Ok(Answer { winner, bound });
            }
        }
        let answer = self.descend(50, |threshold| threshold.search(node, query))?;
        let needed = query.needed_by(answer.winner);
        self.memory.proofs.add(node, answer, needed)?;
        Ok(answer)
    }

    /// The player wins `node - bar` by a move that leaves at least the bar, or by a move in `-bar`.
    fn search(&mut self, node: Node, query: Query) -> Result<Answer, Exhausted> {
        if let Some(answer) = self.by_moves(node, query)? {
            return Ok(answer);
        }
        if let Some(higher) = self.numbers.option(query.bar, Player::Right)? {
            let answer = self.ask(node, query.reply(higher))?;
            if answer.winner == query.player {
                return Ok(answer);
            }
        }
        let winner = query.player.opponent();
        let bound = query.needed_by(winner);
        Ok(Answer { winner, bound })
    }

    /// Whether a bound is good enough for its player to win a query.
    #[inline]
    fn fits(&self, Answer { winner, bound }: Answer, query: Query) -> bool {
        self.numbers.order(bound, query.needed_by(winner)).is_ge()
    }

    fn count(&mut self, node: Node, player: Player) -> Result<Bound, Exhausted> {
        let edges = self.shapes.edges(node.block);
        self.budget().spend(150 + 3 * edges.len() as u64)?;
        let counts = self.memory.counts.of(self.shapes, node.block)?;
        counts[player].assured(edges, node.loads, self.numbers)
    }
}
