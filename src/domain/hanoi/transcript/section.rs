//! Finding the part of a transcript that is the answer.

use super::list::Items;
use super::scanner::{Scanner, is_blank, is_mark};
use crate::domain::hanoi::replay::Unreadable;
use crate::domain::hanoi::rules::Pegs;

/// What follows the last `</think>`, and of that the last `<answer>…</answer>` if there is one.
pub(super) fn answer(transcript: &str) -> Scanner<'_> {
    let whole = Scanner::new(transcript);
    let (mut reply, mut open, mut closed) = (0, None, None);
    for at in positions(whole, b'<') {
        let mut tag = whole.over(at..whole.end());
        if tag.eat_text("</think>") {
            (reply, open, closed) = (tag.at(), None, None);
        } else if tag.eat_text("<answer>") {
            open = Some(at..tag.at());
        } else if tag.eat_text("</answer>")
            && let Some(open) = open.take()
        {
            closed = Some(open.end..at);
        }
    }
    // An answer that was cut short has no closing tag, but nor has prose that mentions the tag.
    let cut_short = open.filter(|tag| {
        let before = transcript[reply..tag.start].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    });
    whole.over(closed.unwrap_or(cut_short.map_or(reply, |tag| tag.end)..whole.end()))
}

fn positions(text: Scanner, ascii: u8) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr_iter(ascii, text.bytes()).map(move |offset| text.at() + offset)
}

/// What `moves = [` lists say.
pub(super) enum NamedList<'t> {
    /// The last one whose first item is a move, from its bracket on.
    Answer(Scanner<'t>),
    /// There is no such list, but this one has a move further on.
    Broken(Scanner<'t>),
    /// No list has a move, and one is empty.
    Empty,
    None,
}

pub(super) fn named_list(answer: Scanner, pegs: Pegs) -> NamedList {
    let mut found = NamedList::None;
    // Each list is examined only as far as the next, which keeps the time linear.
    let mut limit = answer.end();
    for bracket in positions(answer, b'=')
        .rev()
        .filter_map(|at| list_assigned_at(answer, at))
    {
        let list = answer.over(bracket..answer.end());
        let mut items = Items::new(answer.over(bracket..limit), pegs);
        limit = bracket;
        match (items.next().map(|entry| entry.claim), &found) {
            (Some(Ok(_)), _) => return NamedList::Answer(list),
            (_, NamedList::Broken(_)) => {}
            (None, _) => found = NamedList::Empty,
            // A list that never closes, such as a template in prose, would swallow the lines below.
            _ => {
                let claims = items.map(|entry| entry.claim);
                let (has_move, closes) = claims.fold((false, true), |(has_move, _), claim| {
                    (
                        has_move || claim.is_ok(),
                        claim != Err(Unreadable::CutShort),
                    )
                });
                if has_move && closes {
                    found = NamedList::Broken(list);
                }
            }
        }
    }
    found
}

/// The position of the bracket, if this `=` is that of `moves = [`.
fn list_assigned_at(answer: Scanner, equals: usize) -> Option<usize> {
    // The brace is that of LaTeX's \text{moves}.
    let is_gap = |c| is_blank(c) || c == '}' || u8::try_from(c).is_ok_and(is_mark);
    let before = answer
        .over(answer.at()..equals)
        .rest()
        .trim_end_matches(is_gap);
    let name = before.as_bytes().last_chunk::<5>()?;
    let mut after = answer.over(equals + 1..answer.end());
    after.skip_gap();
    (name.eq_ignore_ascii_case(b"moves") && after.peek() == Some(b'[')).then_some(after.at())
}
