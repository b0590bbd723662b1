//! Reads the moves out of what a program or a language model printed.
//!
//! 1. `reply` finds the section that counts.
//! 2. `line` sorts each of its lines into a kind, by a built-in `wording`, a user's template
//!    or one that `infer` reads off the lines.
//! 3. `select` takes the last list or table (`structured`), or else the lines of moves (`run`), or
//!    else the `states`.
//! 4. `checks` refuses it if anything around it is unclear.
//!
//! Time is linear in the text. No reading is chosen because it makes the moves legal.

mod checks;
mod decoration;
mod grammar;
mod infer;
mod line;
mod moves;
mod recent;
mod report;
mod run;
mod select;
mod stacks;
mod states;
mod structured;
mod style;
mod vocabulary;
mod wording;

use std::borrow::Cow;
use std::ops::Range;

use self::decoration::is_fence;
use self::grammar::Grammar;
use self::infer::Pattern;
use self::line::Kind;
pub use self::report::{Form, Place, Read, Report};
use self::select::{Answer, select};
use self::structured::{List, read_object};
pub use self::style::{Style, StyleError, Talk};
pub use self::wording::TemplateError;
use super::{Claim, Puzzle, Unreadable, WrittenState};
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::reply::{Section, Unclear};
use crate::domain::text::{blank_colours, is_blank, patterns};

patterns! {
    CARRIAGE_RETURN = r"\r\n?";
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Submission {
    Move(Result<Claim, Unreadable>),
    State(WrittenState),
}

pub struct Transcript<'t> {
    /// With LF for every line end.
    text: Cow<'t, str>,
    /// The part that counts. All other offsets and indices are within it.
    section: Range<usize>,
    /// The kind of each line.
    kinds: Vec<Kind>,
    answer: Answer,
    /// The indices of the answer's lines, from its first to its last.
    lines: Range<usize>,
    template: Option<String>,
}

impl<'t> Transcript<'t> {
    pub fn read(
        text: &'t str,
        puzzle: &Puzzle,
        style: &Style,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let grammar = style.grammar(puzzle, budget);
        grammar.spend(text.len())?;
        let mut transcript = Self::new(plain(text), &grammar);
        match Section::find(&transcript.text) {
            Ok(section) => {
                transcript.section = section.answer.clone();
                let is_inferred = transcript.find_answer(style.talk != Talk::Task, &grammar)?;
                if !transcript.answer.moves.steps.is_empty() {
                    transcript.lines = transcript.lines_of_answer();
                    transcript.check_lines(style.talk, section.is_tagged);
                    if style.talk == Talk::Task {
                        transcript.check_ending(&section);
                    }
                    transcript.check_doubts(is_inferred, puzzle, budget);
                }
            }
            Err(thinking) => {
                transcript.refuse(Unreadable::Reply(Unclear::Thinking), thinking..thinking)
            }
        }
        transcript.check_encoding();
        Ok(transcript)
    }

    /// Reads a JSON list, which is known to be one of moves.
    pub fn read_list(
        json: &'t str,
        puzzle: &Puzzle,
        style: &Style,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let grammar = style.grammar(puzzle, budget);
        let List { moves, span, .. } = List::read(json, 0, true, true, &grammar);
        grammar.spend(0)?;
        Ok(Self {
            answer: Answer {
                moves,
                span,
                ..Answer::default()
            },
            ..Self::new(json.into(), &grammar)
        })
    }

    /// Passes on each step in order. Of those that cannot be read, it passes only the first.
    #[inline]
    pub fn submit(&self, puzzle: &Puzzle, mut submit: impl FnMut(Submission)) {
        let moves = &self.answer.moves;
        let (mut spans, readable) = (moves.spans(), moves.readable());
        let (played, counted) = moves.steps.split_at(readable);
        for (steps, fault) in [(played, moves.unreadable.as_ref()), (counted, None)] {
            if self.answer.form == Form::States {
                let layouts = spans
                    .by_ref()
                    .take(steps.len())
                    .map(|it| states::layout(&self.body()[it], puzzle));
                layouts.map(Submission::State).for_each(&mut submit);
            } else {
                steps
                    .iter()
                    .for_each(|&it| submit(Submission::Move(moves.claim(it, puzzle.pegs()))));
            }
            fault
                .into_iter()
                .for_each(|(why, _)| submit(Submission::Move(Err(*why))));
        }
    }

    /// The first thing that could not be read, and how many steps come before it.
    pub fn unreadable(&self) -> Option<(Unreadable, usize)> {
        let moves = &self.answer.moves;
        moves
            .unreadable
            .as_ref()
            .map(|(why, _)| (*why, moves.readable()))
    }

    fn new(text: Cow<'t, str>, grammar: &Grammar) -> Self {
        Self {
            section: 0..text.len(),
            text,
            kinds: Vec::new(),
            answer: Answer::default(),
            lines: 0..0,
            template: grammar.template.map(|template| template.source.clone()),
        }
    }

    fn body(&self) -> &str {
        &self.text[self.section.clone()]
    }

    /// Finds moves in a known wording, or else in an unknown one, or else states. Says whether the
    /// wording was inferred.
    fn find_answer(&mut self, may_infer: bool, grammar: &Grammar) -> Result<bool, Exhausted> {
        let body = &self.text[self.section.clone()];
        let (mut kinds, mut answer) = select(body, grammar)?;
        // Numbering that does not run on may be the disks, as in `1: A -> C`.
        let fault = answer.as_ref().and_then(|it| it.moves.unreadable.as_ref());
        let is_misnumbered = matches!(fault, Some((Unreadable::Numbering, _)));
        let is_known = answer
            .as_ref()
            .is_some_and(|it| it.form != Form::Lines || it.moves.steps.len() > 2);
        let is_unknown = |kind| matches!(kind, Kind::Other | Kind::Suspect(_)) || is_misnumbered;
        let known = answer.as_ref().map_or(0, |it| it.moves.steps.len());
        let pattern = (may_infer && !grammar.is_given && (!is_known || is_misnumbered))
            .then(|| Pattern::commonest(body, &kinds, is_unknown, grammar))
            .flatten()
            .filter(|it| it.rows.len() > known || is_misnumbered);
        let inferred = (pattern.as_ref().and_then(|it| it.template(grammar))).filter(|it| {
            !is_misnumbered || (it.source.contains("{disk}") && !it.source.contains("{step}"))
        });
        if let Some(template) = &inferred {
            (kinds, answer) = select(body, &grammar.with_inferred(template))?;
            self.template = Some(template.source.clone());
        }
        let unclear = pattern.map(|pattern| (Unreadable::UnclearPattern, pattern.index));
        self.kinds = kinds;
        if let Some(answer) = answer {
            self.answer = answer;
        } else if let Some((moves, span)) = states::find(body, grammar)?
            && self.kinds.iter().any(|&kind| kind != Kind::Blank)
        {
            (self.answer.form, self.answer.moves, self.answer.span) = (Form::States, moves, span);
            // Beside moves that cannot be read, the states may be only some of them.
            let suspect = self
                .kinds
                .iter()
                .position(|it| matches!(it, Kind::Suspect(_)));
            self.answer.doubt = suspect.map(|line| self.line_span(line));
        } else if let Some((why, line)) = unclear.or_else(|| self.why_no_moves(grammar)) {
            self.refuse(why, self.line_span(line));
        }
        Ok(inferred.is_some())
    }

    /// None if the text means no moves: it is blank, an empty list or an empty stream.
    fn why_no_moves(&self, grammar: &Grammar) -> Option<(Unreadable, usize)> {
        let is_empty = |line: &str| {
            let line = line.trim_matches(is_blank);
            matches!(line, "" | "[]") || is_fence(line) || read_object(line, grammar).is_some()
        };
        let has_words = |kind: &Kind| !matches!(kind, Kind::Blank | Kind::Comment | Kind::Heading);
        let line = self.kinds.iter().position(has_words);
        let line = line.or_else(|| self.body().split('\n').position(|line| !is_empty(line)))?;
        Some((Unreadable::NoMoves, line))
    }
}

/// A text with no terminal colours and one kind of line end.
fn plain(text: &str) -> Cow<'_, str> {
    let text = blank_colours(text);
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => CARRIAGE_RETURN.replace_all(&text, "\n").into_owned().into(),
        None => text,
    }
}
