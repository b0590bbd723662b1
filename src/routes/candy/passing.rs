//! `/candy/events` and `/candy/state`: one child passes at a time.

use serde::Serialize;
use utoipa::ToSchema;

use super::ring::{CandyEnd, CandyStart, RingFields};
use crate::api::{At, Chunk, Context, Lines, Problem, Value};
use crate::domain::budget::Budget;
use crate::domain::candy::{Passing, Phase, ScheduleError, SeededRun};

const WORK_AN_ENTRY: u64 = 30;
/// Passes written between two looks at the clock.
const PASSES_A_WRITE: u64 = 128;
/// In a larger ring, the pass that begins a round is too slow for the async thread.
const QUICK_CHILDREN: usize = 10_000;

crate::fields! {
    pub struct ScheduleField {
        /// The first givers, in order. One that cannot give at its turn is refused.
        #[schema(value_type = Option<Vec<u32>>, example = json!([1]))]
        schedule: Option<Value>,
    }
}

impl ScheduleField {
    fn givers(&self, budget: &Budget) -> Result<Vec<u32>, Problem> {
        let Some(schedule) = &self.schedule else {
            return Ok(Vec::new());
        };
        let entries = schedule.items().at("schedule")?;
        // An entry and its comma take two bytes or more.
        let most = schedule.source().len().div_ceil(2);
        budget.reserve(most * size_of::<u32>())?;
        let mut givers = Vec::with_capacity(most);
        for entry in entries {
            budget.spend(WORK_AN_ENTRY)?;
            let giver = entry.integer().ok().and_then(|giver| giver.try_into().ok());
            let refusal = || entry.expected("a child's number, from 0");
            givers.push(giver.ok_or_else(|| refusal().at(givers.len()).at("schedule"))?);
        }
        Ok(givers)
    }
}

impl From<ScheduleError> for Problem {
    fn from(error: ScheduleError) -> Self {
        match error {
            ScheduleError::Refused { at, .. } => {
                let problem = Self::invalid(error).advise("/candy/state lists who can give");
                problem.at(at).at("schedule")
            }
            ScheduleError::Exhausted(of) => {
                Self::budget_exceeded(of, "send a shorter schedule or fewer children")
            }
        }
    }
}

/// A ring part of the way through an asynchronous run.
#[derive(Serialize, ToSchema)]
pub struct CandyState {
    /// Each child, from child 0.
    #[schema(example = json!([{"phase": "received", "holds": 5, "round": 0}, {"phase": "sent", "holds": 1, "round": 0}, {"phase": "ready", "holds": 10, "round": 0}]))]
    children: Vec<CandyChild>,
    /// The children who can give now, in order.
    #[schema(example = json!([0, 2]))]
    can_give: Vec<usize>,
    /// The teacher's net gift so far.
    #[schema(example = 0)]
    added: i64,
    /// Whether every child has stopped, all holding the same.
    #[schema(example = false)]
    done: bool,
}

/// One child in an asynchronous run.
#[derive(Serialize, ToSchema)]
struct CandyChild {
    /// What it has done in its present round.
    phase: Phase,
    /// What it has in hand.
    #[schema(example = 5)]
    holds: u64,
    /// How many rounds it has finished.
    #[schema(example = 0)]
    round: u64,
}

crate::words! {
    /// Within its round, a child is `ready` until it has either `sent` or `received`.
    Phase as "CandyPhase" {
        Ready = "ready",
        Sent = "sent",
        Received = "received",
    }
}

pub fn state(
    (ring, schedule): (RingFields, ScheduleField),
    context: &Context,
) -> Result<CandyState, Problem> {
    let budget = &context.budget;
    let mut passing = Passing::new(ring.asynchronous_ring(context)?, budget)?;
    passing.follow(&schedule.givers(budget)?, budget)?;
    budget.reserve(passing.seats().len() * size_of::<(CandyChild, usize)>())?;
    let children = passing.seats().iter().map(|&(child, round)| CandyChild {
        phase: child.into(),
        holds: child.holds(),
        round,
    });
    Ok(CandyState {
        children: children.collect(),
        can_give: passing.givers().collect(),
        added: passing.added(),
        done: passing.outcome().is_some(),
    })
}

crate::fields! {
    pub struct EventFields {
        /// Picks among the possible passes once `schedule` is over. A seed gives the same run in
        /// every release.
        #[schema(example = 0)]
        seed: u64 = 0,
        /// Whether the `start` line lists what each child holds.
        #[schema(example = true)]
        with_states: bool = true,
    }
}

/// One handshake. Holdings are after the pass and any rounding.
#[derive(Serialize, ToSchema)]
pub struct CandyPass {
    /// Counts the passes, from 1.
    #[schema(example = 1)]
    step: u64,
    /// The giver.
    #[schema(example = 1)]
    from: usize,
    /// The receiver.
    #[schema(example = 0)]
    to: usize,
    /// Half of what the giver began its round with.
    #[schema(example = 1)]
    amount: u64,
    /// What the giver has in hand.
    #[schema(example = 1)]
    from_holds: u64,
    /// What the receiver has in hand.
    #[schema(example = 5)]
    to_holds: u64,
    /// The teacher's net gift so far.
    #[schema(example = 0)]
    added: i64,
}

pub struct PassLines(SeededRun);

pub fn events(
    (ring, schedule, fields): (RingFields, ScheduleField, EventFields),
    context: &Context,
) -> Result<(CandyStart, PassLines), Problem> {
    let ring = ring.asynchronous_ring(context)?;
    let start = CandyStart::new(&ring, fields.with_states);
    let givers = schedule.givers(&context.budget)?;
    let run = SeededRun::new(ring, givers, fields.seed, &context.budget)?;
    Ok((start, PassLines(run)))
}

impl Lines for PassLines {
    const ITEM: &'static str = "pass";
    type Start = CandyStart;
    type Item = CandyPass;
    type End = CandyEnd;

    fn has_next(&mut self, _: &Budget) -> Result<bool, Problem> {
        Ok(self.0.passing().outcome().is_none())
    }

    fn write_next(&mut self, chunk: &mut Chunk<CandyPass>, budget: &Budget) -> Result<(), Problem> {
        for _ in 0..chunk.wanted().min(PASSES_A_WRITE) {
            let Some(pass) = self.0.next_pass(budget)? else {
                break;
            };
            chunk.item(&CandyPass {
                step: pass.step,
                from: pass.from,
                to: pass.to,
                amount: pass.amount,
                from_holds: pass.from_holds,
                to_holds: pass.to_holds,
                added: pass.added,
            });
        }
        Ok(())
    }

    fn end(&self, _: bool) -> CandyEnd {
        self.0.passing().outcome().into()
    }

    fn is_quick(&self) -> bool {
        self.0.passing().seats().len() <= QUICK_CHILDREN
    }
}
