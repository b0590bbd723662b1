//! Exact distances on four pegs or more, by a search from both ends: breadth first, and with a
//! [`Guide`] once it has proved long.

mod ball;
mod block;
mod depths;
mod guide;
mod page_moves;
mod pages;
mod potential;
mod symmetry;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::rc::Rc;

use dashu_int::UBig;

use self::ball::Ball;
use self::block::Blocks;
use self::depths::Depths;
use self::guide::Guide;
use self::symmetry::Symmetry;
use super::board::Board;
use super::rules::{Move, Peg};
use super::setup::StartOrGoal;
use super::state::occupied;
use crate::domain::budget::{Budget, Exhausted};

/// The budget's units that a brief search may spend, divided by the spare pegs: on four pegs, under
/// a second. With more pegs a unit takes longer and symmetry saves more.
const BRIEF_WORK: u64 = 320_000_000;

/// A guide may choose another of several shortest paths. Users' links and offsets name steps of a
/// path, so one gets a guide only at sizes that would be out of reach without.
const MOST_DISKS_OF_UNGUIDED_PATH: usize = 16;

/// Answers any number of questions about one goal, keeping what it has explored around it. After
/// an error it must not be asked again.
pub(super) struct Search {
    forward: Blocks,
    backward: Blocks,
    goal: Vec<Peg>,
    guide: Option<Rc<Guide>>,
    around_goal: Ball,
    is_two_way: bool,
    /// The work on the balls of earlier starts.
    work_at_starts: u64,
    /// For a brief search, about how far its starts are from the goal.
    expected: Option<usize>,
    budget: Budget,
}

impl Search {
    /// A search among the disks of `goal`; every state asked about has any larger ones in place.
    pub fn new(goal: &[Peg], board: &Board, budget: &Budget) -> Result<Self, Exhausted> {
        budget.spend(20_000)?;
        let backward = Blocks::new(goal.len(), &board.reversed());
        let symmetry = Symmetry::of(board).fixing(occupied(goal));
        let depths = (!board.is_two_way()).then(|| Depths::new(budget));
        Ok(Self {
            around_goal: Ball::new(goal, symmetry, None, depths, &backward, budget)?,
            goal: goal.to_vec(),
            guide: None,
            forward: Blocks::new(goal.len(), board),
            backward,
            is_two_way: board.is_two_way(),
            work_at_starts: 0,
            expected: None,
            budget: budget.clone(),
        })
    }

    /// Makes the search give up, at the same point on every machine, as soon as a small amount of
    /// work looks too little for starts that are about this far away.
    pub fn brief(self, expected: &UBig) -> Self {
        let expected = Some(expected.try_into().unwrap_or(usize::MAX));
        Self { expected, ..self }
    }

    /// One of the states that the goal's symmetry makes of this one, the same for them all.
    pub fn representative(&self, state: &[Peg]) -> Vec<Peg> {
        let mut state = state[..self.forward.disks()].to_vec();
        (self.around_goal.symmetry()).normalise(&mut state, 0, &self.forward);
        state
    }

    /// A shortest sequence of moves to the goal.
    pub fn path(&mut self, start: &[Peg]) -> Result<Vec<Move>, Exhausted> {
        self.find_path(start, self.goal.len() > MOST_DISKS_OF_UNGUIDED_PATH)
    }

    pub fn distance(&mut self, start: &[Peg]) -> Result<usize, Exhausted> {
        Ok(self.find_path(start, true)?.len())
    }

    fn find_path(&mut self, start: &[Peg], may_guide: bool) -> Result<Vec<Move>, Exhausted> {
        let (mut around_start, middle) = self.meet(start, 0..usize::MAX, may_guide)?;
        // Every state reaches every other, so the balls have met.
        let middle = middle.ok_or(Exhausted::Time)?;
        // With a guide, the middle may be in the next layer.
        if around_start.depth(&middle, &self.forward).is_none() {
            around_start.grow(&self.forward)?;
        }
        let back = around_start.path_to_centre(middle.clone(), &self.backward)?;
        let onward = self.around_goal.path_to_centre(middle, &self.forward)?;
        let reversed = |Move { disk, from, to }| Move {
            disk,
            from: to,
            to: from,
        };
        Ok(back.into_iter().rev().map(reversed).chain(onward).collect())
    }

    /// The distance of a state that one move reaches from a state at distance `before`.
    pub fn distance_after(&mut self, state: &[Peg], before: usize) -> Result<usize, Exhausted> {
        let state = &state[..self.forward.disks()];
        self.budget.spend(100 + state.len() as u64)?;
        match (
            self.around_goal.depth(state, &self.forward),
            self.is_two_way,
        ) {
            // Of one less, the same and one more, just one has this remainder.
            (Some(remainder), true) => Ok(before + (remainder + 4 - before % 3) % 3 - 1),
            (Some(depth), false) => Ok(depth),
            (None, is_two_way) => {
                let most = if is_two_way { before + 1 } else { usize::MAX };
                let (around_start, middle) =
                    self.meet(state, before.saturating_sub(1)..most, true)?;
                Ok(middle.map_or(most, |_| self.reach(&around_start)))
            }
        }
    }

    fn ball_around(&self, start: &[Peg]) -> Result<Ball, Exhausted> {
        let start = &start[..self.forward.disks()];
        let symmetry = self.around_goal.symmetry().fixing(occupied(start));
        self.ball(start, StartOrGoal::Start, symmetry)
    }

    fn ball(
        &self,
        centre: &[Peg],
        end: StartOrGoal,
        symmetry: Symmetry,
    ) -> Result<Ball, Exhausted> {
        let (budget, blocks) = match end {
            StartOrGoal::Start => (&self.budget, &self.forward),
            StartOrGoal::Goal => (&self.budget, &self.backward),
        };
        let potential = self.guide.clone().map(|guide| guide.potential(end, budget));
        let depths = (!self.is_two_way).then(|| Depths::new(budget));
        Ball::new(centre, symmetry, potential, depths, blocks, budget)
    }

    /// The longest distance that the two balls are sure to find.
    fn reach(&self, around_start: &Ball) -> usize {
        (around_start.radius() + self.around_goal.radius()).max(0) as usize
    }

    /// Starts afresh, with a guide between this start and the goal. It is valid for any other start.
    fn restart_with_guide(&mut self, start: &[Peg]) -> Result<(), Exhausted> {
        let ends = [&start[..self.goal.len()], &self.goal];
        let guide = Guide::new(ends, &self.forward, &self.budget)?;
        let symmetry = self.around_goal.symmetry().fixing(guide.fixed);
        (self.guide, self.work_at_starts) = (Some(Rc::new(guide)), 0);
        self.around_goal = self.ball(&self.goal, StartOrGoal::Goal, symmetry)?;
        Ok(())
    }

    /// Grows both balls until they touch. Returns the start's ball, and a state that lies on a
    /// shortest path. The distance is known not to be below the range, and is not sought past it.
    ///
    /// The goal's ball gets as much work as all the others together, since it serves them all.
    fn meet(
        &mut self,
        start: &[Peg],
        distances: Range<usize>,
        may_guide: bool,
    ) -> Result<(Ball, Option<Vec<Peg>>), Exhausted> {
        let allowed = BRIEF_WORK / (u64::from(self.forward.board().pegs()) - 2);
        let guide_after =
            Guide::worthwhile_after(&self.forward).filter(|_| may_guide && self.expected.is_none());
        let mut around_start = self.ball_around(start)?;
        loop {
            if self.guide.is_none() && guide_after.is_some_and(|work| around_start.work() > work) {
                self.restart_with_guide(start)?;
                around_start = self.ball_around(start)?;
            }
            let reach = self.reach(&around_start);
            let around_goal = &mut self.around_goal;
            let middle = match reach >= distances.start {
                true => around_start.touches(around_goal, &self.forward)?,
                false => None,
            };
            let at_starts = self.work_at_starts + around_start.work();
            if middle.is_some() || reach + 1 >= distances.end {
                self.work_at_starts = at_starts;
                return Ok((around_start, middle));
            }
            let (for_goal, for_start) = (around_goal.work_to_grow(), around_start.work_to_grow());
            let at_goal = around_goal.work();
            let grows_goal = at_goal + for_goal <= at_starts + for_start;
            if let Some(expected) = self.expected {
                // Layers get no smaller on the way to the middle.
                let later_layers = expected.saturating_sub(reach + 1) as u64;
                let later = later_layers.saturating_mul(for_goal.min(for_start));
                let next = if grows_goal { for_goal } else { for_start };
                if later.saturating_add(at_goal + at_starts + next) > allowed {
                    return Err(Exhausted::Time);
                }
            }
            if grows_goal {
                around_goal.grow(&self.backward)?;
            } else {
                around_start.grow(&self.forward)?;
            }
        }
    }
}
