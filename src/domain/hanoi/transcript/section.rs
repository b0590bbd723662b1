//! Finding the part of a transcript that is the answer.

use super::Reader;
use super::list::Items;
use super::scanner::{Scanner, is_blank, is_mark};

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
        let before = transcript[reply..tag.start].rsplit(['\n', '\r']).next();
        before.is_none_or(|on_its_line| on_its_line.chars().all(is_blank))
    });
    whole.over(closed.unwrap_or(cut_short.map_or(reply, |tag| tag.end)..whole.end()))
}

fn positions(text: Scanner, ascii: u8) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr_iter(ascii, text.bytes()).map(move |offset| text.at() + offset)
}

/// The last `moves = [` list whose first item is a move, from its bracket on.
pub(super) fn named_list<'t>(answer: Scanner<'t>, reader: Reader) -> Option<Scanner<'t>> {
    // Each list is examined only as far as the next, which keeps the time linear.
    let mut limit = answer.end();
    let bracket = named_brackets(answer).rev().find(|&bracket| {
        let list = answer.over(bracket..std::mem::replace(&mut limit, bracket));
        Items::new(list, reader)
            .next()
            .is_some_and(|first| first.claim.is_ok())
    })?;
    Some(answer.over(bracket..answer.end()))
}

/// The position of the bracket of each `moves = [`.
pub(super) fn named_brackets(text: Scanner) -> impl DoubleEndedIterator<Item = usize> {
    positions(text, b'=').filter_map(move |equals| list_assigned_at(text, equals))
}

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
