//! A transcript with a move on each line, or with one list among lines of prose.

use std::ops::Range;

use super::Entry;
use super::list::Items;
use super::notation::{self, Reading};
use super::recent::Recent;
use super::scanner::Scanner;
use crate::domain::hanoi::replay::Unreadable;
use crate::domain::hanoi::rules::Pegs;

#[derive(Debug, Clone, Copy)]
enum Line {
    Ignored,
    Move(Reading),
    /// It sets out to be a move and is not one.
    Botched,
    Other,
}

fn lines(mut text: Scanner) -> impl Iterator<Item = Scanner> {
    std::iter::from_fn(move || (!text.is_at_end()).then(|| text.take_line()))
}

#[inline]
fn classify(line: Scanner, pegs: Pegs) -> Line {
    classify_by(line, |text| notation::line(text, pegs))
}

#[inline]
fn classify_by<'t>(
    mut line: Scanner<'t>,
    read: impl FnOnce(Scanner<'t>) -> Option<Reading>,
) -> Line {
    line.skip_blanks();
    let is_fence = line.is_at_fence();
    notation::skip_prefix(&mut line);
    if let Some(reading) = read(line) {
        return Line::Move(reading);
    }
    if is_fence || line.is_at_end() || line.is_at_comment() {
        return Line::Ignored;
    }
    match stream_line_type(line) {
        Some("start" | "end") => Line::Ignored,
        Some("move") => Line::Botched,
        _ if line.eat_word(["move"]) && line.eat_word(["disk", "disc"]) => Line::Botched,
        _ => Line::Other,
    }
}

/// The `type` of a line that this service's own stream of moves would print.
fn stream_line_type(mut line: Scanner<'_>) -> Option<&str> {
    line.eat(b'{').then_some(())?;
    loop {
        line.skip_blanks();
        if notation::key(&mut line)? == "type" {
            return Some(line.quoted()?.rest());
        }
        line.skip_value();
        line.eat(b',').then_some(())?;
    }
}

/// Whether some line is plainly a move, or a botched one.
pub(super) fn has_plain_move(text: Scanner, pegs: Pegs) -> bool {
    lines(text).any(|line| {
        matches!(
            classify(line, pegs),
            Line::Move(Reading::Plain(_)) | Line::Botched
        )
    })
}

pub(super) fn has_terse_move(text: Scanner, pegs: Pegs) -> bool {
    lines(text).any(|line| matches!(classify(line, pegs), Line::Move(Reading::Terse(_))))
}

/// The lines that are neither moves nor ignored.
pub(super) fn others(text: Scanner, pegs: Pegs) -> impl Iterator<Item = Range<usize>> {
    (lines(text).filter(move |&line| !matches!(classify(line, pegs), Line::Ignored)))
        .map(|line| line.at()..line.end())
}

/// Reads a move from each line, and returns how many other lines came before or after them all.
pub(super) fn read(text: Scanner, pegs: Pegs, terse: bool, mut visit: impl FnMut(Entry)) -> usize {
    let mut recent = Recent::new(text, pegs);
    let mut skipped = 0;
    let mut has_begun = false;
    // The other lines since the last move: the first of them, and their number.
    let mut others: Option<(Range<usize>, usize)> = None;
    for line in lines(text) {
        let span = line.at()..line.end();
        let claim = match classify_by(line, |text| recent.read(text)) {
            Line::Ignored => continue,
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

/// A list that begins a line, and the text before and after its lines.
pub(super) struct OnlyList<'t> {
    pub list: Scanner<'t>,
    pub around: [Scanner<'t>; 2],
}

/// Finds a list of moves that has no other list and no move before or after it. A program that
/// prints the stacks, `[[3, 2, 1], [], []]`, and then its moves has not answered with a list.
pub(super) fn only_list(text: Scanner, pegs: Pegs) -> Option<OnlyList> {
    let (before, list) = find_list(text, pegs).ok()??;
    let mut items = Items::new(list, pegs);
    let (mut is_empty, mut has_move) = (true, false);
    for entry in &mut items {
        (is_empty, has_move) = (false, has_move || entry.claim.is_ok());
    }
    let mut after = items.rest();
    after.take_line();
    let is_alone = matches!(find_list(after, pegs), Ok(None));
    ((has_move || is_empty) && is_alone).then_some(OnlyList {
        list,
        around: [before, after],
    })
}

/// A line that is a move came first.
struct MoveFirst;

/// The first list that begins a line, and the text before that line.
fn find_list(text: Scanner, pegs: Pegs) -> Result<Option<(Scanner, Scanner)>, MoveFirst> {
    for line in lines(text) {
        if let Line::Move(Reading::Plain(_)) | Line::Botched = classify(line, pegs) {
            return Err(MoveFirst);
        }
        if let Some(bracket) = opening_bracket(line, pegs) {
            let before = text.over(text.at()..line.at());
            return Ok(Some((before, text.over(bracket..text.end()))));
        }
    }
    Ok(None)
}

/// Where a list opens on this line, perhaps after a label such as `Answer:` or `{"moves":`.
fn opening_bracket(mut line: Scanner, pegs: Pegs) -> Option<usize> {
    notation::skip_prefix(&mut line);
    line.attempt(|line| {
        let skip_frame = |line: &mut Scanner| while line.eat_char(|c| "{\":= \t*".contains(c)) {};
        skip_frame(line);
        line.eat_word(["the", "my"]);
        line.eat_word(["final"]);
        line.eat_word(["answer", "solution", "moves"])
            .then_some(())?;
        line.eat_word(["is", "are"]);
        skip_frame(line);
        line.skip_gap();
        Some(())
    });
    let bracket = line.at();
    line.eat(b'[').then_some(())?;
    line.skip_layout();
    // Prose in brackets, such as `[INFO]`, opens no list.
    let is_list = !line.is_inside_word() || notation::item(&mut line, pegs).is_some();
    is_list.then_some(bracket)
}
