//! A shortest solution of any puzzle: its length, its moves, and any point along it.

use dashu_int::UBig;

use super::lengths::arithmetic_cost;
use super::moves::Moves;
use super::rules::Variant;
use super::search::Search;
use super::setup::Puzzle;
use super::state::{State, largest_misplaced, tower_peg};
use super::transfer::Transfer;
use super::{frame_stewart, three_pegs};
use crate::domain::budget::{Budget, Exhausted};

#[derive(Debug, Clone)]
pub struct Solution {
    variant: Variant,
    start: State,
    plan: Vec<Transfer>,
    length: UBig,
    proven_optimal: bool,
}

impl Solution {
    /// Solves by formula where there is one, and else by search.
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Exhausted> {
        let misplaced = largest_misplaced(puzzle.start.pegs(), puzzle.goal.pegs());
        budget.spend(puzzle.disks() as u64)?;
        if puzzle.pegs.count == 3 {
            budget.spend(arithmetic_cost(misplaced))?;
            let route =
                three_pegs::shortest(puzzle.start.pegs(), puzzle.goal.pegs(), puzzle.variant);
            return Ok(Self::proven(puzzle, route.plan, route.length));
        }
        if let Some(solution) = Self::of_towers(puzzle) {
            return Ok(solution);
        }
        let moves = Search::new(puzzle, misplaced, budget)?.path(puzzle.start.pegs())?;
        let length = moves.len().into();
        let plan = moves.into_iter().map(Transfer::from).collect();
        Ok(Self::proven(puzzle, plan, length))
    }

    /// Frame–Stewart, if the misplaced disks go from tower to tower. It stands in for a search as a
    /// conjecture only when they are all the disks.
    pub(super) fn of_towers(puzzle: &Puzzle) -> Option<Self> {
        let (start, goal) = (puzzle.start.pegs(), puzzle.goal.pegs());
        let (height, pegs) = (largest_misplaced(start, goal), puzzle.pegs.count);
        let (from, to) = (tower_peg(&start[..height])?, tower_peg(&goal[..height])?);
        let proven_optimal = frame_stewart::is_proven(height, pegs);
        (proven_optimal || height == puzzle.disks()).then(|| {
            let plan = vec![Transfer::tower(height, from, to, pegs)];
            let length = frame_stewart::length(height as u32, pegs.into());
            Self {
                proven_optimal,
                ..Self::proven(puzzle, plan, length)
            }
        })
    }

    fn proven(puzzle: &Puzzle, plan: Vec<Transfer>, length: UBig) -> Self {
        Self {
            variant: puzzle.variant,
            start: puzzle.start.clone(),
            plan,
            length,
            proven_optimal: true,
        }
    }

    pub fn length(&self) -> &UBig {
        &self.length
    }

    /// False only where Frame–Stewart is a conjecture.
    pub fn proven_optimal(&self) -> bool {
        self.proven_optimal
    }

    pub fn into_moves(self) -> Moves {
        Moves::new(self.plan, self.variant)
    }

    /// The state after `step` moves, or the goal if there are fewer, and the moves from there on.
    pub fn seek(self, step: &UBig, budget: &Budget) -> Result<(State, Moves), Exhausted> {
        let mut state = self.start;
        if !step.is_zero() {
            budget.spend(arithmetic_cost(state.disks()))?;
        }
        let mut moves = Moves::new(self.plan, self.variant);
        moves.fast_forward(step.clone(), &mut state);
        Ok((state, moves))
    }
}
