//! Exact distances on four pegs or more, by breadth-first search from both ends.

mod ball;
mod block;

use self::ball::Ball;
use self::block::Blocks;
use super::rules::{Move, Peg};
use super::setup::Puzzle;
use crate::domain::budget::{Budget, Exhausted};

/// Answers any number of questions about one goal, keeping what it has explored around it. After
/// an error it must not be asked again.
pub(super) struct Search {
    blocks: Blocks,
    around_goal: Ball,
    /// Blocks expanded around the goal, and around all the starts together.
    work: (usize, usize),
    budget: Budget,
}

impl Search {
    /// A search among the `disks` smallest; every state asked about has the others in place.
    pub fn new(puzzle: &Puzzle, disks: usize, budget: &Budget) -> Result<Self, Exhausted> {
        let blocks = Blocks::new(disks, puzzle.pegs.count);
        Ok(Self {
            around_goal: Ball::new(&puzzle.goal.pegs()[..disks], &blocks, budget)?,
            blocks,
            work: (0, 0),
            budget: budget.clone(),
        })
    }

    /// A shortest sequence of moves to the goal.
    pub fn path(&mut self, start: &[Peg]) -> Result<Vec<Move>, Exhausted> {
        let start = &start[..self.blocks.disks()];
        let mut around_start = Ball::new(start, &self.blocks, &self.budget)?;
        let middle = self.meet(&mut around_start)?;
        let back = around_start.path_to_centre(middle.clone(), &self.blocks)?;
        let onward = self.around_goal.path_to_centre(middle, &self.blocks)?;
        let reversed = |Move { disk, from, to }| Move {
            disk,
            from: to,
            to: from,
        };
        Ok(back.into_iter().rev().map(reversed).chain(onward).collect())
    }

    pub fn distance(&mut self, start: &[Peg]) -> Result<usize, Exhausted> {
        Ok(self.path(start)?.len())
    }

    /// The distance of a state that is one move from a state at distance `neighbours`.
    pub fn distance_beside(
        &mut self,
        state: &[Peg],
        neighbours: usize,
    ) -> Result<usize, Exhausted> {
        let state = &state[..self.blocks.disks()];
        self.budget.spend(50 + state.len() as u64)?;
        match self.around_goal.depth_mod_3(state, &self.blocks) {
            // Of one less, the same and one more, just one has this remainder.
            Some(remainder) => Ok(neighbours + (remainder + 4 - neighbours % 3) % 3 - 1),
            None => self.distance(state),
        }
    }

    /// Grows both balls until they touch, and returns a state of both: it lies on a shortest path.
    /// The goal's gets as much work as all the others together, since it serves them all.
    fn meet(&mut self, around_start: &mut Ball) -> Result<Vec<Peg>, Exhausted> {
        let (blocks, around_goal) = (&self.blocks, &mut self.around_goal);
        let mut middle = around_start.touches(around_goal, blocks)?;
        loop {
            if let Some(middle) = middle {
                return Ok(middle);
            }
            let at_goal = self.work.0 + around_goal.rim_blocks();
            let at_starts = self.work.1 + around_start.rim_blocks();
            if at_goal <= at_starts {
                self.work.0 = at_goal;
                around_goal.grow(blocks)?;
            } else {
                self.work.1 = at_starts;
                around_start.grow(blocks)?;
            }
            // Balls that have only just met share states of both rims, so either rim will do.
            middle = if around_goal.rim_blocks() < around_start.rim_blocks() {
                around_goal.touches(around_start, blocks)?
            } else {
                around_start.touches(around_goal, blocks)?
            };
        }
    }
}
