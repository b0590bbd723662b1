//! `/hanoi/verify` and `/hanoi/verify/text`: feeding an answer to the grader.

use super::fields::{PuzzleFields, read_state};
use super::verdict::HanoiVerdict;
use super::wire::{HanoiSubmittedMoves, HanoiSubmittedStates};
use crate::api::{At, Context, Items, JsonKind, Problem, Value};
use crate::domain::budget::Exhausted;
use crate::domain::hanoi::transcript::{Style, StyleError, Talk, TemplateError, Transcript};
use crate::domain::hanoi::{MAX_PEGS, Puzzle, Replay, SetupError, StartOrGoal};

crate::fields! {
    pub struct AnswerFields {
        /// The moves to grade.
        #[schema(value_type = Option<HanoiSubmittedMoves>)]
        moves: Option<Value>,
        /// Every state from the first on. `start` then defaults to the first and must equal it.
        /// Beside `moves`, it has one entry more than they.
        #[schema(value_type = Option<HanoiSubmittedStates>)]
        states: Option<Items>,
    }
}

crate::fields! {
    pub struct GradingFields {
        /// Adds `distances`. On four pegs or more, `remaining` and `first_detour` need it too.
        trace: bool = false,
        /// The wording of a move, with the slots `{disk}`, `{from}` and `{to}`, and `{step}` and
        /// `{any}` for parts to pass over. Only text that fits it is a move.
        #[schema(example = "take {disk} to {to} off {from}")]
        template: Option<String>,
        /// The pegs' names, in order. On three pegs, left, middle and right, L, M and R, and
        /// source, auxiliary and destination or target are known without it.
        #[schema(value_type = Option<super::wire::HanoiPegNames>)]
        peg_names: Option<Value>,
        /// Makes talk among or after the moves `unreadable`, where it would be skipped.
        strict: bool = false,
    }
}

impl GradingFields {
    fn style(&self, puzzle: &Puzzle) -> Result<Style, Problem> {
        let names = self
            .peg_names
            .as_ref()
            .map(peg_names)
            .transpose()
            .at("peg_names")?;
        let style = Style::new(puzzle, self.template.as_deref(), names.as_deref());
        let mut style = style.map_err(|error| match error {
            StyleError::Template(
                TemplateError::UnknownSlot(_, ref slot) | TemplateError::Repeated(_, ref slot),
            ) => Problem::invalid(&error)
                .within(self.template.as_deref().unwrap_or_default(), slot.clone())
                .at("template"),
            StyleError::Template(_) => Problem::invalid(error).at("template"),
            StyleError::NameCount(_) => Problem::invalid(error).at("peg_names"),
            StyleError::Name(index, _) => Problem::invalid(error).at(index).at("peg_names"),
        })?;
        style.talk = if self.strict {
            Talk::Strict
        } else {
            Talk::Anywhere
        };
        Ok(style)
    }
}

/// Reads at most one name too many, which is enough to refuse the list.
fn peg_names(value: &Value) -> Result<Vec<String>, Problem> {
    match value.as_text() {
        Some(text) => Ok(text
            .split(',')
            .take(MAX_PEGS + 1)
            .map(str::to_owned)
            .collect()),
        None => value.items()?.read().take(MAX_PEGS + 1).collect(),
    }
}

pub fn verify(
    (puzzle, answer, grading): (PuzzleFields, AnswerFields, GradingFields),
    context: &Context,
) -> Result<HanoiVerdict, Problem> {
    let (AnswerFields { moves, mut states }, budget) = (answer, &context.budget);
    let puzzle = match &mut states {
        Some(states) => puzzle_starting_at(states.next(), &puzzle, context)?,
        None => puzzle.puzzle(context)?,
    };
    let style = grading.style(&puzzle)?;
    let text = moves.as_ref().and_then(Value::as_text);
    let transcript = match (&text, &moves) {
        (Some(text), _) => Some(Transcript::read(text, &puzzle, &style, budget)),
        (_, Some(list)) if list.kind() == JsonKind::List => Some(Transcript::read_list(
            list.source(),
            &puzzle,
            &style,
            budget,
        )),
        (_, Some(other)) => {
            return Err(other
                .expected("a list of moves, or a transcript in a string")
                .at("moves"));
        }
        (_, None) => None,
    };
    let transcript = transcript.transpose().map_err(too_long).at("moves")?;
    let replay = match (&transcript, states) {
        (None, None) => return Err(Problem::invalid("send moves, states or both").at("moves")),
        (Some(transcript), None) => Replay::of(transcript, &puzzle, budget),
        (transcript, Some(states)) => {
            let is_wanted =
                |item: &Value| budget.spend_unless_abandoned(150 + 20 * item.source().len() as u64);
            let read = |state| read_state(&state, context.limits).map_err(|problem| problem.detail);
            let states = Box::new(states.take_while(is_wanted).map(read));
            Replay::with_states(transcript.as_ref(), states, &puzzle, budget).map_err(
                |mismatch| {
                    let advice = "list the start, then the state after each move";
                    Problem::invalid(format_args!("{mismatch}; {advice}")).at("states")
                },
            )?
        }
    };
    let transcript = transcript.as_ref().filter(|_| text.is_some());
    HanoiVerdict::new(&puzzle, &replay, transcript, grading.trace, context)
}

pub fn verify_text(
    (puzzle, grading): (PuzzleFields, GradingFields),
    text: &str,
    context: &Context,
) -> Result<HanoiVerdict, Problem> {
    let (puzzle, budget) = (puzzle.puzzle(context)?, &context.budget);
    let style = grading.style(&puzzle)?;
    let transcript = Transcript::read(text, &puzzle, &style, budget).map_err(too_long)?;
    let replay = Replay::of(&transcript, &puzzle, budget);
    HanoiVerdict::new(&puzzle, &replay, Some(&transcript), grading.trace, context)
}

fn too_long(of: Exhausted) -> Problem {
    Problem::budget_exceeded(of, "send only the moves, or allow a larger budget_ms")
}

/// The puzzle of an answer whose list of states begins with `first`.
fn puzzle_starting_at(
    first: Option<Value>,
    fields: &PuzzleFields,
    context: &Context,
) -> Result<Puzzle, Problem> {
    let in_first = |problem: Problem| problem.at(0).at("states");
    let first =
        first.ok_or_else(|| Problem::invalid("list at least the first state").at("states"))?;
    let first = read_state(&first, context.limits).map_err(in_first)?;
    let mut setup = fields.setup(context)?;
    if setup.start.is_none() {
        setup.start = Some(first);
        return setup.check().map_err(|error| match error {
            SetupError::WrittenState(StartOrGoal::Start, error) => in_first(error.into()),
            SetupError::PegCount(_, Some(StartOrGoal::Start)) => in_first(Problem::invalid(error)),
            _ => fields.refusal(error),
        });
    }
    setup.disks = setup.disks().or(first.disks());
    setup.pegs = setup.pegs.or(first.pegs().filter(|&pegs| pegs > 3));
    let puzzle = setup.check().map_err(|error| fields.refusal(error))?;
    if puzzle.state(&first).map_err(|e| in_first(e.into()))? != *puzzle.start() {
        let detail = "the first state differs from start; list every state from the start on";
        return Err(in_first(Problem::invalid(detail)));
    }
    Ok(puzzle)
}
