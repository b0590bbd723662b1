//! The grader's answer.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::wire::{HanoiCount, HanoiStacks, no_such_peg};
use crate::api::{At, Context, Problem};
use crate::domain::hanoi::transcript::{Form, Read, Transcript};
use crate::domain::hanoi::{
    Fault, FaultKind, Puzzle, Replay, Trace, TraceTooLong, Unreadable, Verdict,
};
use crate::limits::show_size;

/// How good a solution is. Legality is always judged; a field that needed a search is null if the
/// search ran out of budget.
#[derive(Serialize, ToSchema)]
pub struct HanoiVerdict {
    /// Whether it has no fault. An unfinished solution may be legal.
    #[schema(example = false)]
    legal: bool,
    /// Whether it is legal throughout and ends at the goal.
    #[schema(example = false)]
    solved: bool,
    /// Whether it is solved in at most `shortest` moves.
    #[schema(required, example = false)]
    optimal: Option<bool>,
    /// How many moves could be read, in the whole solution.
    #[schema(example = 2)]
    submitted: usize,
    /// How many moves were played before the first fault.
    #[schema(example = 1)]
    applied: usize,
    /// The state after the applied moves.
    state: HanoiStacks,
    /// Only if the arcs have costs: that of the applied moves. `optimal`, `shortest`, `remaining`
    /// and `distances` then go by cost, and a detour is a step that costs more than it gains.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    cost: Option<HanoiCount>,
    /// The length of a shortest solution.
    #[schema(required)]
    shortest: Option<HanoiCount>,
    /// False only where `shortest` rests on the Frame–Stewart conjecture.
    #[schema(required, example = true)]
    proven_optimal: Option<bool>,
    /// The fewest moves from `state` to the goal. On four pegs or more, null without `trace`
    /// unless it is solved.
    #[schema(required)]
    remaining: Option<HanoiCount>,
    /// The first applied step, from 1, that got no nearer the goal, or null. On four pegs or more,
    /// null without `trace`.
    #[schema(required, example = 1)]
    first_detour: Option<usize>,
    /// How many lines of a transcript were passed over that are not blank or decoration.
    #[schema(example = 0)]
    skipped_lines: usize,
    /// Only for a transcript: what was read, or null where no move was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HanoiRead>)]
    read: Option<Option<HanoiRead>>,
    /// The first fault, or null.
    #[schema(required)]
    fault: Option<HanoiFault>,
    /// Only with `trace`: the moves to go at the start and after each applied step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<HanoiCount>>, example = json!(["7", "7"]))]
    distances: Option<Option<DistanceList>>,
}

/// The first thing wrong with a solution.
#[derive(Serialize, ToSchema)]
struct HanoiFault {
    /// The step at fault, from 1.
    #[schema(example = 2)]
    step: usize,
    /// The kind of fault.
    code: FaultKind,
    /// What is wrong, in words.
    #[schema(example = "disk 2 cannot go on disk 1 (peg 2)")]
    detail: String,
    /// Where `detail` advises about fields, the part before that advice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "no move was found")]
    cause: Option<String>,
    /// For an illegal move, the disk that `detail` names first, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 2)]
    disk: Option<u32>,
    /// For an illegal move, the pegs that `detail` names, for a frontend that has its own names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<u32>, required = false, example = json!([2]))]
    pegs: Vec<u8>,
    /// The line of a transcript, from 1, counted in the whole text. Otherwise null.
    #[schema(required, example = 2)]
    line: Option<usize>,
    /// That line, or the item of a list on it, cut at 200 characters. Otherwise null.
    #[schema(required, example = "A -> B")]
    text: Option<String>,
    /// Where the move begins in its line, in characters from 1. Otherwise null.
    #[schema(required, example = 1)]
    column: Option<usize>,
    /// How many characters of that line the move takes. Otherwise null.
    #[schema(required, example = 6)]
    length: Option<usize>,
}

/// What is wrong, and any field that would help.
fn detail(fault: &Fault) -> String {
    let advice = match fault {
        Fault::NoSuchPeg(missing) => return no_such_peg(*missing).detail,
        Fault::Unreadable(Unreadable::NotAMove) => ", or send template and peg_names",
        Fault::Unreadable(Unreadable::NoMoves) => ", or send template",
        Fault::Unreadable(Unreadable::Talk) => ", or leave out strict",
        Fault::Unreadable(Unreadable::UnclearPattern) => {
            "; send template, as in \"take {disk} to {to} off {from}\""
        }
        _ => "",
    };
    format!("{fault}{advice}")
}

fn disk_and_pegs(fault: &Fault) -> (Option<u32>, Vec<u8>) {
    match *fault {
        Fault::SamePeg { peg } | Fault::EmptyPeg { peg } => (None, vec![peg]),
        Fault::NotAllowed { from, to, .. } => (None, vec![from, to]),
        Fault::NotOnTop { disk, peg, .. } | Fault::LargerOnSmaller { disk, peg, .. } => {
            (Some(disk), vec![peg])
        }
        Fault::WrongState { disk, peg, claimed } => (Some(disk), vec![peg, claimed]),
        _ => (None, Vec::new()),
    }
}

crate::words! {
    /// A move gets the first of the codes up to `larger_on_smaller` that applies. `not_on_top`: the
    /// disk named is not the top of that peg. `not_allowed`: the board has no such arc. A state gets
    /// `impossible_state`, `not_one_move` or `not_allowed`, or beside a move `wrong_state`.
    FaultKind as "HanoiFaultCode" {
        Unreadable = "unreadable",
        NoSuchPeg = "no_such_peg",
        NoSuchDisk = "no_such_disk",
        SamePeg = "same_peg",
        EmptyPeg = "empty_peg",
        NotOnTop = "not_on_top",
        NotAllowed = "not_allowed",
        LargerOnSmaller = "larger_on_smaller",
        ImpossibleState = "impossible_state",
        NotOneMove = "not_one_move",
        WrongState = "wrong_state",
    }
}

struct DistanceList(Trace);

impl Serialize for DistanceList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.distances())
    }
}

/// Which part of a transcript was graded. Lines are counted from 1, in the whole text.
#[derive(Serialize, ToSchema)]
struct HanoiRead {
    /// How the answer is laid out.
    form: Form,
    /// The line on which it begins.
    #[schema(example = 1)]
    first_line: usize,
    /// The line on which it ends.
    #[schema(example = 2)]
    last_line: usize,
    /// The template that was given or inferred, or null.
    #[schema(required, example = "take {disk} to {to} off {from}")]
    template: Option<String>,
    /// The first 20 of the lines that `skipped_lines` counts.
    #[schema(example = json!([3]))]
    skipped: Vec<usize>,
    /// The first 20 lines among the moves that are only a comment, or struck out.
    #[schema(example = json!([]))]
    ignored: Vec<usize>,
}

crate::words! {
    /// A bracketed list, a table under a heading, lines of text, or states with no moves.
    Form as "HanoiForm" {
        List = "list",
        Table = "table",
        Lines = "lines",
        States = "states",
    }
}

impl From<Read> for HanoiRead {
    fn from(read: Read) -> Self {
        Self {
            form: read.form,
            first_line: read.first_line,
            last_line: read.last_line,
            template: read.template,
            skipped: read.skipped,
            ignored: read.ignored,
        }
    }
}

impl HanoiVerdict {
    pub fn new(
        puzzle: &Puzzle,
        replay: &Replay,
        transcript: Option<&Transcript>,
        trace: bool,
        context: &Context,
    ) -> Result<Self, Problem> {
        context.check_trial_budget(Verdict::fixed_cost(replay))?;
        let room = context.limits.max_response;
        let verdict = Verdict::of(replay, trace.then_some(room), &context.budget);
        let verdict = verdict.map_err(|TraceTooLong| {
            let limit = show_size(room);
            let detail =
                format_args!("the distances would pass the limit of {limit} for a response");
            Problem::limit_exceeded(detail)
                .advise("leave out trace")
                .at("trace")
        })?;
        let report = transcript.map(Transcript::report).unwrap_or_default();
        let fault = replay.fault().map(|fault| {
            let place = transcript.and_then(|it| it.place(replay.applied()));
            let (detail, (disk, pegs)) = (detail(fault), disk_and_pegs(fault));
            HanoiFault {
                step: replay.applied() + 1,
                code: fault.into(),
                cause: Some(fault.to_string()).filter(|cause| *cause != detail),
                detail,
                disk,
                pegs,
                line: place.as_ref().map(|place| place.line),
                column: place.as_ref().map(|place| place.column),
                length: place.as_ref().map(|place| place.length),
                text: place.map(|place| place.text),
            }
        });
        Ok(Self {
            legal: fault.is_none(),
            solved: replay.solved(),
            optimal: verdict.optimal,
            submitted: replay.submitted(),
            applied: replay.applied(),
            state: HanoiStacks::of(replay.state(), puzzle.pegs()),
            cost: (puzzle.board().has_costs()).then(|| HanoiCount(verdict.cost.into())),
            shortest: verdict.shortest.map(HanoiCount),
            proven_optimal: verdict.proven_optimal,
            remaining: verdict.remaining.map(HanoiCount),
            first_detour: verdict.first_detour,
            skipped_lines: report.skipped_lines,
            read: transcript.map(|_| report.read.map(HanoiRead::from)),
            fault,
            distances: trace.then(|| verdict.trace.map(DistanceList)),
        })
    }
}
