//! The order in which the searches try moves: a history heuristic.
//!
//! Each move that failed before the winning one passes it the square root of the nodes that it
//! wasted. Trying moves in much the same order everywhere gives more transpositions, which is worth
//! more than judging each node afresh.

use crate::domain::budget::{Budget, Exhausted, Store};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{Shape, Shapes};

/// Vertices past this many share their merit, which costs time at worst.
const VERTEX_NAMES: usize = 48;

#[derive(Debug)]
pub struct Merit {
    by_name: Store<i32>,
    /// How many nodes have been searched.
    pub searched: u64,
}

impl Merit {
    pub fn new(budget: &Budget) -> Result<Self, Exhausted> {
        let mut by_name = Store::new(budget);
        by_name.grow_to(2 * VERTEX_NAMES * VERTEX_NAMES, 0)?;
        Ok(Self {
            by_name,
            searched: 0,
        })
    }

    /// Forgets what other blocks taught, before one that is large enough for the order to matter.
    pub fn start(&mut self, shapes: &Shapes, block: Shape) {
        if shapes.edges(block).len() >= 24 {
            self.by_name.fill(0);
        }
    }

    /// The name of a move on an edge. A move in a load has that of a loop.
    #[inline]
    pub fn name(shapes: &Shapes, block: Shape, player: Player, ends: [usize; 2]) -> u16 {
        let [a, b] = ends.map(|end| shapes.name(block, end) as usize % VERTEX_NAMES);
        ((a.min(b) * VERTEX_NAMES + a.max(b)) * 2 + player as usize) as u16
    }

    #[inline]
    pub fn of(&self, name: u16) -> i32 {
        self.by_name[usize::from(name)]
    }

    /// Each failure is a move's name, and the nodes that were searched under it.
    pub fn reward(&mut self, winner: u16, failures: &[(u16, u64)]) {
        for &(failed, nodes) in failures {
            let stake = nodes.isqrt() as i32;
            for (name, gain) in [(failed, -stake), (winner, stake)] {
                let merit = &mut self.by_name[usize::from(name)];
                *merit = merit.saturating_add(gain);
            }
        }
    }
}
