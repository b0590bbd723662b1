//! What makes a selected answer unreadable: the lines around it, and doubts about its reading.

use std::ops::Range;

use super::line::Kind;
use super::select::{Answer, find};
use super::{Form, Submission, Talk, Transcript};
use crate::domain::budget::Budget;
use crate::domain::hanoi::{Claim, Fault, Puzzle, Replay, Unreadable};
use crate::domain::reply::{Section, Unclear, is_closing_sentence};

impl Transcript<'_> {
    /// Refuses the whole answer, so that none of it is played.
    pub(super) fn refuse(&mut self, why: Unreadable, span: Range<usize>) {
        (self.answer, self.lines) = (Answer::default(), 0..0);
        self.answer.moves.refuse(why, span);
    }

    /// Refuses the first line that may not be skipped where it stands.
    pub(super) fn check_lines(&mut self, talk: Talk, is_tagged: bool) {
        let (lines, form) = (&self.lines, self.answer.form);
        let mut others = self
            .kinds
            .iter()
            .enumerate()
            .filter(|(_, kind)| **kind != Kind::Moves);
        let fault = others.find_map(|(index, &kind)| {
            let is_guarded = match form {
                Form::Lines => index >= self.answer.guarded_from,
                _ => form == Form::Table && lines.contains(&index),
            };
            let allows_talk = match talk {
                Talk::Anywhere => true,
                Talk::Strict => index < lines.start,
                Talk::Task => !is_tagged && !lines.contains(&index),
            };
            match kind {
                Kind::Suspect(why) if is_guarded => Some((why, index)),
                Kind::Suspect(_) | Kind::Other if !allows_talk && self.is_skipped(index) => {
                    Some((Unreadable::Talk, index))
                }
                _ => None,
            }
        });
        if let Some((why, index)) = fault {
            let span = self.line_span(index);
            self.answer.moves.refuse(why, span);
        }
    }

    /// In a task the answer must end the reply, but for one sentence.
    pub(super) fn check_ending(&mut self, section: &Section) {
        let (end, last) = (self.answer.span.end, self.lines.end - 1);
        let rest = self.body()[end..].split('\n').zip(&self.kinds[last..]);
        let is_talk = |(_, kind): &(_, &Kind)| !matches!(kind, Kind::Blank | Kind::State);
        // On a line of moves, what follows the last of them has been read already.
        let talk = rest
            .skip(usize::from(self.answer.form != Form::List))
            .filter(is_talk);
        let talk = Vec::from_iter(talk.map(|(line, _)| line).take(4));
        let checked = match section.is_tagged {
            true if self.answer.is_in_sentence => Err(Unclear::Form),
            true => section.check_ends(&self.text),
            false if talk.len() < 4 && is_closing_sentence(&talk.join("\n")) => Ok(()),
            false => Err(Unclear::GoesOn),
        };
        if let Err(why) = checked {
            self.refuse(Unreadable::Reply(why), end..end);
        }
    }

    /// If a doubtful reading is illegal, the answer is called unreadable instead. No other reading
    /// is scored, so this cannot make a wrong answer right.
    pub(super) fn check_doubts(&mut self, is_inferred: bool, puzzle: &Puzzle, budget: &Budget) {
        if !is_inferred && self.answer.doubt.is_none() {
            return;
        }
        let played = Replay::of(self, puzzle, budget);
        let is_illegal = !matches!(played.fault(), None | Some(Fault::Unreadable(_)));
        if is_inferred && !played.solved() && self.is_solved_by_another_reading(puzzle) {
            let first = self.answer.span.start;
            self.refuse(
                Unreadable::UnclearPattern,
                first..find(self.body(), b'\n', first),
            );
        } else if let Some(line) = self.answer.doubt.clone().filter(|_| is_illegal) {
            self.refuse(Unreadable::Ambiguous, line);
        }
    }

    /// What was taken for the first peg may be the second, or else the disk.
    fn is_solved_by_another_reading(&self, puzzle: &Puzzle) -> bool {
        let mut other_readings = [Replay::new(puzzle), Replay::new(puzzle)];
        self.submit(puzzle, |step| {
            if let Submission::Move(Ok(Claim { disk, from, to })) = step {
                let exchanged = from.map(|first| Claim {
                    disk,
                    from: Some(to),
                    to: first,
                });
                let by_disk = Claim::of_parts([from, None, Some(to)]).filter(|_| disk.is_none());
                for (replay, claim) in other_readings.iter_mut().zip([exchanged, by_disk]) {
                    replay.submit_move(claim.ok_or(Unreadable::UnclearPattern));
                }
            }
        });
        other_readings.iter().any(Replay::solved)
    }

    /// Where what cannot be read has a byte that is not UTF-8, that is the likelier cause.
    pub(super) fn check_encoding(&mut self) {
        let body = &self.text[self.section.clone()];
        if let Some((why, span)) = &mut self.answer.moves.unreadable
            && let within = if *why == Unreadable::NoMoves {
                0..body.len()
            } else {
                span.clone()
            }
            && let Some(at) = body[within.clone()].find(char::REPLACEMENT_CHARACTER)
        {
            (*why, *span) = (Unreadable::NotUtf8, within.start + at..within.start + at);
        }
    }
}
