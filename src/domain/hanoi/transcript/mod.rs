//! Reads the moves out of what a program or a language model printed.
//!
//! It copies nothing, takes time in the length of the text, and never guesses: whatever stands
//! where a move is due and is not one is reported as unreadable.

mod lines;
mod list;
mod notation;
mod recent;
mod scanner;
mod section;

use std::ops::Range;

use self::lines::OnlyList;
use self::list::Items;
use self::section::NamedList;
use super::replay::{Claim, Unreadable};
use super::rules::Pegs;

/// One step of a transcript.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub claim: Result<Claim, Unreadable>,
    /// The bytes of the transcript that it was read from.
    pub span: Range<usize>,
}

impl Entry {
    /// The number, from 1, of the line on which the entry begins.
    pub fn line(&self, transcript: &str) -> usize {
        let before = &transcript.as_bytes()[..self.span.start];
        let pairs = memchr::memmem::find_iter(before, b"\r\n").count();
        1 + memchr::memchr2_iter(b'\n', b'\r', before).count() - pairs
    }

    pub fn text<'t>(&self, transcript: &'t str) -> &'t str {
        transcript[self.span.clone()].trim()
    }
}

/// Passes each step to `visit`, and returns how many lines of other text around them were skipped.
pub fn read(transcript: &str, pegs: Pegs, mut visit: impl FnMut(Entry)) -> usize {
    let answer = section::answer(transcript);
    let named = section::named_list(answer, pegs);
    if let NamedList::Answer(list) = named {
        Items::new(list, pegs).for_each(visit);
        return 0;
    }
    if let Some(OnlyList { list, around }) = lines::only_list(answer, pegs) {
        Items::new(list, pegs).for_each(visit);
        return (around.iter().map(|&text| lines::others(text, pegs).count())).sum();
    }
    let has_plain_move = lines::has_plain_move(answer, pegs);
    match named {
        // Its own lines may pass for a move a line, but to read them so would skip its bad first item.
        NamedList::Broken(list) => Items::new(list, pegs).for_each(visit),
        _ if has_plain_move || lines::has_terse_move(answer, pegs) => {
            return lines::read(answer, pegs, !has_plain_move, visit);
        }
        NamedList::Empty => {}
        _ => {
            let mut others = lines::others(answer, pegs);
            if let Some(span) = others.next() {
                let claim = Err(Unreadable::NoMoves);
                visit(Entry { claim, span });
                return 1 + others.count();
            }
        }
    }
    0
}

/// Reads the text of one item of a list, such as `[1, 1, 3]` or `"A -> C"` with its quotes.
pub fn read_item(item: &str, pegs: Pegs) -> Result<Claim, Unreadable> {
    let mut scanner = scanner::Scanner::new(item);
    let claim = list::whole_item(&mut scanner, pegs);
    scanner.skip_blanks();
    (claim.filter(|_| scanner.is_at_end())).ok_or(Unreadable::NotAMove)
}
