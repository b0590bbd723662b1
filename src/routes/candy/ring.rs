//! What every candy route shares: the fields that describe a ring, and a stream's first and last
//! lines.

use dashu_int::IBig;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::input::parse_integer;
use crate::api::{At, Context, Items, Problem, Value, quoted};
use crate::domain::candy::text::{self, Ambiguous};
use crate::domain::candy::{Direction, Ending, OddStart, Ring, RingError, RingSetup, Rounding};
use crate::domain::text::range_in;

const WORK_A_BYTE: u64 = 15;

crate::fields! {
    pub struct RingFields {
        /// What each child holds, from child 0: by default at most 1,000,000 children and 10^15
        /// candies each. Text that could hold thousands marks, such as `2,000` or `1,200 2,400`,
        /// is refused.
        #[schema(value_type = CandyCounts)]
        candies: Value,
        /// Which neighbour a child passes to. `left` is from child `i` to child `i-1`.
        direction: Direction = Direction::Left,
        /// Whether the teacher gives one to a child left with an odd count, or takes one.
        rounding: Rounding = Rounding::Up,
        /// What to do about an odd count at the start. `round` counts in `added`, but not as a
        /// round.
        odd: OddStart = OddStart::Reject,
    }
}

/// A list of counts, or text with counts between spaces, commas, semicolons or lines.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = json!([4, 2, 10]))]
#[expect(dead_code, reason = "describes the forms that `read_counts` reads")]
enum CandyCounts {
    List(Vec<u64>),
    Text(String),
}

crate::words! {
    /// A side of a child.
    Direction as "CandyDirection" {
        Left = "left",
        Right = "right",
    }
}

crate::words! {
    /// How an odd count is made even.
    Rounding as "CandyRounding" {
        Up = "up",
        Down = "down",
    }
}

crate::words! {
    /// Whether an odd start is refused or rounded first.
    OddStart as "CandyOdd" {
        Reject = "reject",
        Round = "round",
    }
}

impl RingFields {
    pub fn ring(self, context: &Context) -> Result<Ring, Problem> {
        let setup = RingSetup {
            candies: read_counts(&self.candies, context)?,
            direction: self.direction,
            rounding: self.rounding,
            odd: self.odd,
        };
        Ring::new(setup).map_err(refusal).at("candies")
    }

    /// The ring, which for asynchronous passing must have at least two children.
    pub fn asynchronous_ring(self, context: &Context) -> Result<Ring, Problem> {
        let ring = self.ring(context)?;
        if ring.children() < 2 {
            let detail = "asynchronous passing needs two children or more; add one, or ask /candy";
            return Err(Problem::invalid(detail).at("candies"));
        }
        Ok(ring)
    }
}

fn refusal(error: RingError) -> Problem {
    match error {
        RingError::Empty => Problem::invalid(error).advise("send what each holds, such as 4,2,10"),
        RingError::TooMany { child } => Problem::limit_exceeded(error).at(child),
        RingError::Odd { child, .. } => Problem::invalid(error)
            .advise("send \"odd\":\"round\" to round it first")
            .at(child),
    }
}

fn read_counts(candies: &Value, context: &Context) -> Result<Vec<u64>, Problem> {
    let text = candies.as_text();
    let most = context.limits.max_children;
    let children = match &text {
        Some(text) => text::items(text).take(most + 1).count(),
        None => list(candies)?.take(most + 1).count(),
    };
    if children > most {
        let detail = format_args!("the ring passes the limit of {most} children; send fewer");
        return Err(Problem::limit_exceeded(detail).at("candies"));
    }
    context
        .budget
        .spend(WORK_A_BYTE * candies.source().len() as u64)?;
    context.budget.reserve(children * size_of::<u64>())?;

    let mut counts = Vec::with_capacity(children);
    let mut add = |integer| {
        let child = counts.len();
        counts.push(count(child, integer, context).at(child)?);
        Ok(())
    };
    match &text {
        Some(text) => match text::ambiguity(text) {
            Some(doubt) => Err(ambiguous(doubt, text)),
            None => text::items(text).map(parse_integer).try_for_each(&mut add),
        },
        None => list(candies)?
            .map(|item| item.integer())
            .try_for_each(&mut add),
    }
    .at("candies")?;
    Ok(counts)
}

fn list(candies: &Value) -> Result<Items, Problem> {
    let forms = "a list of counts, or text such as \"4 2 10\"";
    candies
        .items()
        .map_err(|_| candies.expected(forms).at("candies"))
}

fn count(child: usize, integer: Result<IBig, Problem>, context: &Context) -> Result<u64, Problem> {
    let integer = integer.map_err(|problem| Problem {
        detail: format!("child {child}: {}", problem.detail),
        ..problem
    })?;
    let most = context.limits.max_candies;
    match u64::try_from(&integer) {
        Ok(count) if count <= most => Ok(count),
        _ if integer < 0.into() => Err(Problem::invalid(format_args!(
            "child {child} holds a negative number of candies; a count is 0 or more"
        ))),
        _ => Err(Problem::limit_exceeded(format_args!(
            "child {child} passes the limit of {most} candies a child; send a smaller count"
        ))),
    }
}

fn ambiguous(doubt: Ambiguous, text: &str) -> Problem {
    let (item, why) = match doubt {
        Ambiguous::LeadingZero(item) => {
            (item, "its leading zero suggests the end of a longer number")
        }
        Ambiguous::Thousands(item) => (item, "it may be one number with thousands marks"),
    };
    let problem = Problem::invalid(format_args!("{} is ambiguous: {why}", quoted(item)));
    problem.within(text, range_in(text, item)).advise(
        "write counts with no thousands marks or leading zeros and one kind of separator, or send \
         a list",
    )
}

/// The ring as a stream begins, after any first rounding.
#[derive(Serialize, ToSchema)]
pub struct CandyStart {
    /// How many children there are.
    #[schema(example = 3)]
    children: usize,
    /// What each holds. Absent when `with_states` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = json!([4, 2, 10]))]
    candies: Option<Vec<u64>>,
}

impl CandyStart {
    pub fn new(ring: &Ring, with_states: bool) -> Self {
        Self {
            children: ring.children(),
            candies: with_states.then(|| ring.candies().to_vec()),
        }
    }
}

/// What a complete stream adds to its `end` line.
#[derive(Serialize, ToSchema)]
pub struct CandyEnd {
    /// How many rounds it took. Only in a complete stream.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 4)]
    rounds: Option<u64>,
    /// What every child ends with. Only in a complete stream.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 8)]
    each: Option<u64>,
    /// The teacher's net gift. Only in a complete stream.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 8)]
    added: Option<i64>,
}

impl From<Option<Ending>> for CandyEnd {
    fn from(outcome: Option<Ending>) -> Self {
        Self {
            rounds: outcome.map(|outcome| outcome.rounds),
            each: outcome.map(|outcome| outcome.each),
            added: outcome.map(|outcome| outcome.added),
        }
    }
}
