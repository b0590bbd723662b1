//! A transcript with a move on each line.

use std::ops::Range;

use super::decoration::skip_prefix;
use super::notation;
use super::parts::Reading;
use super::recent::Recent;
use super::scanner::Scanner;
use super::{Entry, Reader};
use crate::domain::hanoi::replay::Unreadable;

#[derive(Debug, Clone, Copy)]
pub(super) enum Line {
    /// A blank, a fence, or a stream's first or last line.
    Layout,
    /// A comment or a bare bullet: passed over like layout, but not blank.
    Remark,
    Move(Reading),
    /// It sets out to be a move and is not one.
    Botched,
    Other,
}

#[inline]
pub(super) fn next_line<'t>(text: &mut Scanner<'t>, reader: Reader) -> Option<Scanner<'t>> {
    (reader.tick() && !text.is_at_end()).then(|| text.take_line())
}

pub(super) fn classify(line: Scanner, reader: Reader) -> Line {
    classify_by(line, |text| notation::line(text, reader.pegs))
}

#[inline]
fn classify_by<'t>(
    mut line: Scanner<'t>,
    read: impl FnOnce(Scanner<'t>) -> Option<Reading>,
) -> Line {
    line.skip_blanks();
    let is_layout = line.is_at_end() || line.is_at_fence();
    skip_prefix(&mut line);
    if let Some(reading) = read(line) {
        return Line::Move(reading);
    }
    if is_layout {
        return Line::Layout;
    }
    if line.is_at_end() || line.is_at_comment() {
        return Line::Remark;
    }
    let stream_type = stream_line_type(line).unwrap_or_default();
    let is_type = |name| stream_type.eq_ignore_ascii_case(name);
    if is_type("start") || is_type("end") {
        Line::Layout
    } else if is_type("move") || (line.eat_word(["move"]) && line.eat_word(["disk", "disc"])) {
        Line::Botched
    } else {
        Line::Other
    }
}

/// The `type` of a line that this service's own stream of moves would print.
fn stream_line_type(mut line: Scanner<'_>) -> Option<&str> {
    line.eat(b'{').then_some(())?;
    loop {
        line.skip_blanks();
        if notation::key(&mut line)?.eq_ignore_ascii_case("type") {
            return Some(line.quoted()?.rest());
        }
        line.skip_value();
        line.eat(b',').then_some(())?;
    }
}

/// How many lines are not ignored.
pub(super) fn count(mut text: Scanner, reader: Reader) -> usize {
    std::iter::from_fn(|| next_line(&mut text, reader))
        .filter(|&line| !matches!(classify(line, reader), Line::Layout | Line::Remark))
        .count()
}

/// Reads a move from each line, and returns how many other lines came before or after them all.
pub(super) fn read(
    mut text: Scanner,
    reader: Reader,
    terse: bool,
    mut visit: impl FnMut(Entry),
) -> usize {
    let mut recent = Recent::new(text, reader.pegs);
    let mut skipped = 0;
    let mut has_begun = false;
    // The other lines since the last move: the first of them, and their number.
    let mut others: Option<(Range<usize>, usize)> = None;
    while let Some(line) = next_line(&mut text, reader) {
        let span = line.span();
        let claim = match classify_by(line, |text| recent.read(text)) {
            Line::Layout | Line::Remark => continue,
            Line::Move(Reading::Plain(claim)) => Ok(claim),
            Line::Move(Reading::Terse(claim)) if terse => Ok(claim),
            Line::Botched => Err(Unreadable::NotAMove),
            Line::Move(Reading::Terse(_)) | Line::Other => {
                others.get_or_insert((span, 0)).1 += 1;
                continue;
            }
        };
        match others.take() {
            Some((span, _)) if has_begun => visit(Entry {
                claim: Err(Unreadable::Interruption),
                span,
            }),
            Some((_, count)) => skipped = count,
            None => {}
        }
        has_begun = true;
        visit(Entry { claim, span });
    }
    skipped + others.map_or(0, |(_, count)| count)
}
