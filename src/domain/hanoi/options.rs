//! Every legal move from a state, with the distance that it leaves.

use dashu_int::UBig;

use super::frame_stewart;
use super::lengths::arithmetic_cost;
use super::rules::Move;
use super::search::Search;
use super::setup::Puzzle;
use super::solution::Solution;
use super::state::{State, largest_misplaced, legal_moves, tower_peg};
use super::three_pegs;
use crate::domain::budget::{Budget, Exhausted};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    pub remaining: UBig,
    /// False only where the distances rest on the Frame–Stewart conjecture.
    pub proven_optimal: bool,
    /// By `remaining`, then `from`, then `to`.
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub step: Move,
    pub remaining: UBig,
}

impl Options {
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Exhausted> {
        let (start, goal) = (puzzle.start.pegs(), puzzle.goal.pegs());
        budget.spend(4 * puzzle.disks() as u64)?;
        if puzzle.pegs.count == 3 {
            return Self::measured(puzzle, |state| {
                budget.spend(arithmetic_cost(largest_misplaced(state.pegs(), goal)))?;
                Ok(three_pegs::shortest(state.pegs(), goal, puzzle.variant).length)
            });
        }
        if let Some(options) = Self::of_towers(puzzle) {
            return Ok(options);
        }
        let in_play = (first_moves(puzzle).map(|step| step.disk as usize))
            .fold(largest_misplaced(start, goal), usize::max);
        let mut search = Search::new(puzzle, in_play, budget)?;
        Self::measured(puzzle, |state| Ok(search.distance(state.pegs())?.into()))
    }

    fn measured(
        puzzle: &Puzzle,
        mut distance: impl FnMut(&State) -> Result<UBig, Exhausted>,
    ) -> Result<Self, Exhausted> {
        let remaining = distance(&puzzle.start)?;
        let choices = first_moves(puzzle).map(|step| {
            let mut state = puzzle.start.clone();
            state.apply(step);
            distance(&state).map(|remaining| Choice { step, remaining })
        });
        Ok(Self::sorted(
            remaining,
            true,
            choices.collect::<Result<_, _>>()?,
        ))
    }

    /// From a tower only disk 1 can move, and it can move on from there, so no move loses ground.
    fn of_towers(puzzle: &Puzzle) -> Option<Self> {
        tower_peg(puzzle.start.pegs())?;
        let goal_peg = tower_peg(puzzle.goal.pegs())?;
        let solution = Solution::of_towers(puzzle)?;
        let choices = first_moves(puzzle).map(|step| {
            let gains =
                frame_stewart::can_open(puzzle.disks(), puzzle.pegs.count, step.to == goal_peg);
            let remaining = solution.length() - u8::from(gains);
            Choice { step, remaining }
        });
        let remaining = solution.length().clone();
        Some(Self::sorted(
            remaining,
            solution.proven_optimal(),
            choices.collect(),
        ))
    }

    fn sorted(remaining: UBig, proven_optimal: bool, mut choices: Vec<Choice>) -> Self {
        choices.sort_by(|a, b| a.remaining.cmp(&b.remaining));
        Self {
            remaining,
            proven_optimal,
            choices,
        }
    }
}

fn first_moves(puzzle: &Puzzle) -> impl Iterator<Item = Move> {
    legal_moves(puzzle.start.pegs(), puzzle.pegs.count, puzzle.variant)
}
