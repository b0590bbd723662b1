//! A potential that draws the two ends of a search towards each other.
//!
//! Leaving out the smallest disks gives a puzzle that can be searched whole (a pattern database), and
//! whose distances are lower bounds. The potential is half the difference between the bounds to the
//! two ends. One move changes it by at most 1, so a search that adds it to each depth is Dijkstra's
//! algorithm with steps of 0, 1 or 2, and stays exact (bidirectional A*; Ikeda and others, 1994).

use std::ops::Range;
use std::rc::Rc;

use super::ball::Ball;
use super::block::Blocks;
use super::depths::Depths;
use super::potential::Potential;
use super::symmetry::Symmetry;
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::hanoi::rules::{Peg, PegSet};
use crate::domain::hanoi::setup::StartOrGoal;
use crate::domain::hanoi::state::occupied;

/// The most disks that a guide follows.
const MOST_DISKS: usize = 12;

/// Smaller puzzles are quick without a guide, and of larger ones it follows too little.
const USEFUL_SIZES: Range<usize> = 13..2 * MOST_DISKS;

/// The budget's units that a search spends before it makes a guide: for each of the guide's
/// states, and at least.
const WORK_PER_STATE: u64 = 4;
const LEAST_WORK: u64 = 10_000_000;

pub(super) struct Guide {
    /// The blocks of the puzzle that has only the large disks.
    blocks: Blocks,
    /// All their states, around the start and around the goal.
    balls: [Ball; 2],
    /// The pegs that the potential tells apart from the others.
    pub fixed: PegSet,
}

impl Guide {
    /// How many of the largest disks a guide follows. They are the same throughout a page.
    fn disks(blocks: &Blocks) -> usize {
        MOST_DISKS.min(blocks.key_length() - blocks.paged())
    }

    /// The work after which a search does well to start again with a guide, if it ever does. On more
    /// than four pegs, a guide tends to cost more than it saves.
    pub fn worthwhile_after(blocks: &Blocks) -> Option<u64> {
        let board = blocks.board();
        let is_useful =
            board.pegs() == 4 && board.is_two_way() && USEFUL_SIZES.contains(&blocks.disks());
        is_useful.then(|| LEAST_WORK.max(WORK_PER_STATE * 4_u64.pow(Self::disks(blocks) as u32)))
    }

    /// Every move of the board must be one that can be taken back.
    pub fn new(ends: [&[Peg]; 2], blocks: &Blocks, budget: &Budget) -> Result<Self, Exhausted> {
        let blocks = Blocks::new(Self::disks(blocks), blocks.board());
        let [start, goal] = ends.map(|state| &state[state.len() - blocks.disks()..]);
        let whole = |centre: &[Peg]| {
            let symmetry = Symmetry::of(blocks.board()).fixing(occupied(centre));
            let depths = Some(Depths::new(budget));
            let mut ball = Ball::new(centre, symmetry, None, depths, &blocks, budget)?;
            while ball.work_to_grow() > 0 {
                ball.grow(&blocks)?;
            }
            Ok(ball)
        };
        Ok(Self {
            balls: [whole(start)?, whole(goal)?],
            fixed: occupied(start) | occupied(goal),
            blocks,
        })
    }

    /// The potential for the ball around one end. It falls towards the other.
    pub fn potential(self: Rc<Self>, centre: StartOrGoal, budget: &Budget) -> Potential {
        let disks = self.blocks.disks();
        let of_large_disks = move |state: &[Peg]| {
            let depth = |ball: &Ball| ball.depth(state, &self.blocks).unwrap_or(0) as i32;
            let half = (depth(&self.balls[1]) - depth(&self.balls[0])) >> 1;
            if centre == StartOrGoal::Start {
                half
            } else {
                -half
            }
        };
        Potential::new(disks, Box::new(of_large_disks), budget)
    }
}
