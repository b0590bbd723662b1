//! A bracketed list of moves, over any number of lines.

use super::scanner::{Scanner, is_blank};
use super::{Entry, notation};
use crate::domain::hanoi::replay::{Claim, Unreadable};
use crate::domain::hanoi::rules::Pegs;

/// The steps of a list. One that is cut short ends with an entry that says so.
pub(super) struct Items<'t> {
    scanner: Scanner<'t>,
    pegs: Pegs,
    /// Where the last item, or the list, began.
    last_begin: usize,
    is_over: bool,
}

impl<'t> Items<'t> {
    /// The scanner must be at the opening bracket.
    pub fn new(mut scanner: Scanner<'t>, pegs: Pegs) -> Self {
        let last_begin = scanner.at();
        scanner.advance(1);
        Self {
            scanner,
            pegs,
            last_begin,
            is_over: false,
        }
    }

    /// The text after the items taken so far.
    pub fn rest(&self) -> Scanner<'t> {
        self.scanner
    }

    fn cut_short(&mut self) -> Entry {
        self.is_over = true;
        let last = self.scanner.over(self.last_begin..self.scanner.at());
        let length = last.rest().trim_end_matches(is_blank).len();
        Entry {
            claim: Err(Unreadable::CutShort),
            span: self.last_begin..self.last_begin + length,
        }
    }
}

impl Iterator for Items<'_> {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let scanner = &mut self.scanner;
        if self.is_over {
            return None;
        }
        scanner.skip_layout();
        if scanner.eat(b']') {
            self.is_over = true;
            return None;
        }
        if scanner.is_at_end() || scanner.is_at_fence() {
            return Some(self.cut_short());
        }
        let begin = scanner.at();
        self.last_begin = begin;
        let claim = scanner.attempt(|scanner| whole_item(scanner, self.pegs));
        if claim.is_none() {
            scanner.eat(b'}');
            scanner.skip_value();
            if scanner.is_at_end() {
                return Some(self.cut_short());
            }
        }
        let span = begin..scanner.at();
        scanner.skip_layout();
        scanner.eat_char(|c| c == ',' || c == ';');
        let claim = claim.ok_or(Unreadable::NotAMove);
        Some(Entry { claim, span })
    }
}

/// A move that is not merely the beginning of something else, as `A -> B` is of `A -> B -> C`.
#[inline]
pub(super) fn whole_item(scanner: &mut Scanner, pegs: Pegs) -> Option<Claim> {
    let begin = scanner.at();
    let is_enclosed = !scanner.is_inside_word();
    let claim = notation::item(scanner, pegs)?;
    if is_enclosed {
        return Some(claim);
    }
    scanner.eat(b'.');
    let mut after = *scanner;
    after.skip_layout();
    let read = after.over(begin..after.at()).rest();
    let gap = &read[read.trim_end_matches(is_blank).len()..];
    let is_parted =
        gap.contains(['\n', '\r']) || matches!(after.peek(), None | Some(b',' | b';' | b']'));
    is_parted.then_some(claim)
}
