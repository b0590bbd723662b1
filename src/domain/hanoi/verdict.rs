//! How good the legal part of an answer is: how far it got, and where it first went astray.

use dashu_int::UBig;

use super::distances::Distances;
use super::replay::Replay;
use super::rules::Move;
use super::solution::Solution;
use super::three_pegs::arithmetic_cost;
use super::trace::{Abandoned, Trace, TraceTooLong};
use crate::domain::budget::{Budget, Exhausted};

/// Distances are costs, if the board has them. Whatever needed a search that ran out of budget is
/// None.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Verdict {
    /// What the applied moves cost, which is their number unless the board has costs.
    pub cost: u64,
    pub shortest: Option<UBig>,
    pub proven_optimal: Option<bool>,
    /// Whether the answer solves the puzzle for at most `shortest`.
    pub optimal: Option<bool>,
    pub remaining: Option<UBig>,
    /// The first step, from 1, that cost more than the distance fell.
    pub first_detour: Option<usize>,
    pub trace: Option<Trace>,
}

impl Verdict {
    /// The work that [`Verdict::of`] does without spending from its budget: all but any search.
    pub fn fixed_cost(replay: &Replay) -> u64 {
        let puzzle = replay.puzzle;
        3 * arithmetic_cost(puzzle.disks(), puzzle.board.has_costs()) + 10 * replay.applied() as u64
    }

    /// Judges a replay. `trace` asks for a trace, and gives the most bytes that it may take.
    pub fn of(
        replay: &Replay,
        trace: Option<usize>,
        budget: &Budget,
    ) -> Result<Self, TraceTooLong> {
        let cost = replay.cost();
        let mut verdict = Self {
            cost,
            ..Self::default()
        };
        if let Err(Abandoned::TooLong(too_long)) =
            verdict.fill(replay, trace.map(Trace::new), budget)
        {
            return Err(too_long);
        }
        verdict.optimal = if replay.solved() {
            (verdict.shortest.as_ref()).map(|shortest| UBig::from(cost) <= *shortest)
        } else {
            Some(false)
        };
        Ok(verdict)
    }

    /// Fills in the fields, the cheapest first.
    fn fill(
        &mut self,
        replay: &Replay,
        trace: Option<Trace>,
        budget: &Budget,
    ) -> Result<(), Abandoned> {
        let puzzle = replay.puzzle;
        if replay.solved() || (trace.is_some() && *replay.state() == puzzle.goal) {
            self.remaining = Some(UBig::ZERO);
        }
        let (mut distances, shortest);
        if puzzle.pegs.count == 3 {
            distances = Distances::on_three_pegs(puzzle);
            shortest = distances.of(puzzle.start.pegs())?;
            (self.shortest, self.proven_optimal) = (Some(shortest.clone()), Some(true));
        } else {
            let solution = Solution::find(puzzle, budget)?;
            let is_proven = solution.proven_optimal();
            shortest = solution.distance().clone();
            (self.shortest, self.proven_optimal) = (Some(shortest.clone()), Some(is_proven));
            if trace.is_none() {
                return Ok(());
            }
            distances = Distances::on_more_pegs(replay, !is_proven, budget);
        }

        let remaining = match replay.applied() {
            0 => shortest.clone(),
            _ => distances.of(replay.state().pegs())?,
        };
        let remaining = &*self.remaining.insert(remaining);
        if remaining + self.cost != shortest {
            self.first_detour = Some(first_detour(replay, &shortest, &mut distances)?);
        }

        let Some(mut trace) = trace else {
            return Ok(());
        };
        let detour = self.first_detour.unwrap_or(usize::MAX);
        // An upper bound on the distance: the cost of the answer's remaining moves, plus
        // `remaining`.
        let mut most = remaining + self.cost;
        let (mut state, mut distance) = (puzzle.start.clone(), shortest);
        trace.push(&distance, budget)?;
        for (step, number) in replay.moves().zip(1..) {
            state.apply(step);
            let cost = puzzle.board.cost(step.from, step.to);
            distance = if number < detour || distance == most {
                distance - cost
            } else if number == detour {
                distances.of(state.pegs())?
            } else {
                distances.after(step, state.pegs(), &distance, budget)?
            };
            most -= cost;
            trace.push(&distance, budget)?;
        }
        self.trace = Some(trace);
        Ok(())
    }
}

/// Finds the first detour by bisection. Before it, the cost so far plus the distance left equals
/// `shortest`, and from it on the sum is greater.
fn first_detour(
    replay: &Replay,
    shortest: &UBig,
    distances: &mut Distances,
) -> Result<usize, Exhausted> {
    let board = &replay.puzzle.board;
    let (mut sound, mut astray) = (0, replay.applied());
    let mut at_sound = (replay.moves(), replay.puzzle.start.clone(), 0);
    while astray - sound > 1 {
        let middle = sound.midpoint(astray);
        let (mut moves, mut state, mut cost) = at_sound.clone();
        for step @ Move { from, to, .. } in moves.by_ref().take(middle - sound) {
            state.apply(step);
            cost += board.cost(from, to);
        }
        if distances.of(state.pegs())? + cost == *shortest {
            (sound, at_sound) = (middle, (moves, state, cost));
        } else {
            astray = middle;
        }
    }
    Ok(astray)
}
