//! Which form an answer has, when no `moves = [` list settles it.

use std::ops::Range;

use super::decoration::skip_prefix;
use super::lines::{Line, classify, next_line};
use super::list::Items;
use super::notation;
use super::parts::Reading;
use super::scanner::Scanner;
use super::{Reader, section};
use crate::domain::hanoi::replay::Unreadable;

/// A line that is plainly a move outranks any list, because a program may print the stacks,
/// `[[3, 2, 1], [], []]`, among its moves.
pub(super) enum Form<'t> {
    Blank,
    Prose {
        first_line: Range<usize>,
    },
    /// One list, and the text before and after its lines.
    List {
        list: Scanner<'t>,
        around: [Scanner<'t>; 2],
    },
    SeveralLists {
        second: Range<usize>,
    },
    /// A move a line. If `terse`, no line is plainly a move.
    Lines {
        terse: bool,
    },
}

impl<'t> Form<'t> {
    pub fn of(answer: Scanner<'t>, reader: Reader) -> Self {
        let (mut form, mut rest) = (Self::Blank, answer);
        let (mut has_terse_move, mut has_full_list, mut has_stray_bracket) = (false, false, false);
        let mut first_remark = None;
        while let Some(line) = next_line(&mut rest, reader) {
            match classify(line, reader) {
                Line::Move(Reading::Plain(_)) | Line::Botched => {
                    return Self::Lines { terse: false };
                }
                Line::Move(Reading::Terse(_)) => has_terse_move = true,
                Line::Layout => continue,
                Line::Remark => {
                    first_remark.get_or_insert(line.span());
                    continue;
                }
                Line::Other => {}
            }
            if let Self::Blank = form {
                form = Self::Prose {
                    first_line: line.span(),
                };
            }
            let bracket = opening_bracket(line, reader).or_else(|| bracket_left_open(line));
            // One bracket that never closes has been followed to the end; more would take square time.
            let Some(bracket) = bracket.filter(|_| !has_stray_bracket) else {
                continue;
            };
            let list = answer.over(bracket..answer.end());
            let (contents, after) = survey(list, reader);
            if contents == Contents::Stray {
                has_stray_bracket = true;
                continue;
            }
            rest = after;
            let around = [answer.over(answer.at()..line.at()), after];
            match (contents, has_full_list) {
                (Contents::Moves | Contents::Empty, false) => form = Self::List { list, around },
                (Contents::Moves, true) => {
                    form = Self::SeveralLists {
                        second: line.span(),
                    }
                }
                _ => {}
            }
            has_full_list |= contents == Contents::Moves;
        }
        match form {
            Self::List { .. } if has_full_list => form,
            _ if has_terse_move => Self::Lines { terse: true },
            Self::Blank => first_remark.map_or(form, |first_line| Self::Prose { first_line }),
            _ => form,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Empty,
    /// At least one item is a move.
    Moves,
    /// No item is, as in a template.
    Other,
    /// It neither begins with a move nor closes, so the lines below are not its items.
    Stray,
}

/// What a list holds, and the text after its last line.
fn survey<'t>(list: Scanner<'t>, reader: Reader) -> (Contents, Scanner<'t>) {
    let mut items = Items::new(list, reader).wary();
    let mut claims = items.by_ref().map(|entry| entry.claim);
    let first = claims.next();
    let (mut has_move, mut last) = (false, first);
    for claim in first.into_iter().chain(claims) {
        (has_move, last) = (has_move || claim.is_ok(), Some(claim));
    }
    let contents = match (first, last) {
        (None, _) => Contents::Empty,
        (Some(Err(_)), Some(Err(Unreadable::CutShort))) => Contents::Stray,
        _ if has_move => Contents::Moves,
        _ => Contents::Other,
    };
    let mut after = items.rest();
    after.take_line();
    (contents, after)
}

/// Where a list opens: at the start of the line, after a label there such as `Answer:` or
/// `{"moves":`, or after `moves =` anywhere.
fn opening_bracket(mut line: Scanner, reader: Reader) -> Option<usize> {
    if let Some(bracket) = section::named_brackets(line).next() {
        return Some(bracket);
    }
    skip_prefix(&mut line);
    line.attempt(label);
    line.eat_text(r"\boxed{");
    let bracket = line.at();
    line.eat(b'[').then_some(())?;
    line.skip_layout();
    // Prose in brackets, such as `[INFO]`, opens no list.
    let is_list = !line.is_inside_word() || notation::item(&mut line, reader.pegs).is_some();
    is_list.then_some(bracket)
}

/// A list that follows any other words and runs on below, as in `result = [`. Its lines must not
/// pass for a move a line, which would lose those that they share with a bracket.
fn bracket_left_open(mut line: Scanner) -> Option<usize> {
    let (mut depth, mut outermost) = (0_usize, 0);
    for offset in memchr::memchr2_iter(b'[', b']', line.bytes()) {
        if line.bytes()[offset] == b']' {
            depth = depth.saturating_sub(1);
        } else {
            outermost = if depth == 0 { offset } else { outermost };
            depth += 1;
        }
    }
    (depth > 0).then_some(())?;
    let bracket = line.at() + outermost;
    line.advance(outermost + 1);
    line.skip_layout();
    matches!(line.peek(), None | Some(b'[' | b'(' | b'{' | b'"' | b'\'')).then_some(bracket)
}

fn label(line: &mut Scanner) -> Option<()> {
    let skip_frame = |line: &mut Scanner| {
        line.skip_gap();
        while line.eat_char(|c| matches!(c, '{' | '"' | ':' | '=')) {
            line.skip_gap();
        }
    };
    skip_frame(line);
    line.eat_word(["the", "my"]);
    line.eat_word(["final"]);
    line.eat_word(["answer", "solution", "moves"])
        .then_some(())?;
    line.eat_word(["is", "are"]);
    skip_frame(line);
    Some(())
}
