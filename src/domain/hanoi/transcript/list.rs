//! A bracketed list of moves, over any number of lines.

use super::scanner::{Scanner, is_blank};
use super::{Entry, Reader, notation};
use crate::domain::hanoi::replay::{Claim, Unreadable};
use crate::domain::hanoi::rules::Pegs;

/// The steps of a list. One that is cut short ends with an entry that says so.
pub(super) struct Items<'t, 'b> {
    scanner: Scanner<'t>,
    reader: Reader<'b>,
    /// Where the last item, or the list, began.
    last_begin: usize,
    /// Whether each item's end is found before it is read.
    is_wary: bool,
    is_over: bool,
}

impl<'t, 'b> Items<'t, 'b> {
    /// The scanner must be at the opening bracket.
    pub fn new(mut scanner: Scanner<'t>, reader: Reader<'b>) -> Self {
        let last_begin = scanner.at();
        scanner.advance(1);
        Self {
            scanner,
            reader,
            last_begin,
            is_wary: false,
            is_over: false,
        }
    }

    /// A failed reading may look far ahead, and many such would take square time. So a list turns
    /// wary at its first bad item, and one of many lists must be wary from the start.
    pub fn wary(mut self) -> Self {
        self.is_wary = true;
        self
    }

    /// The text after the items taken so far.
    pub fn rest(&self) -> Scanner<'t> {
        self.scanner
    }

    #[inline]
    fn take_item(&mut self) -> Option<Claim> {
        let (begin, pegs) = (self.scanner.at(), self.reader.pegs);
        if self.is_wary {
            self.skip_item();
            return whole_item(&mut self.scanner.over(begin..self.scanner.at()), pegs);
        }
        let claim = self.scanner.attempt(|scanner| whole_item(scanner, pegs));
        if claim.is_none() {
            self.is_wary = true;
            self.skip_item();
        }
        claim
    }

    fn skip_item(&mut self) {
        // A stray brace ends a value, so it has to be passed here.
        self.scanner.eat(b'}');
        self.scanner.skip_value();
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

impl Iterator for Items<'_, '_> {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        if self.is_over || !self.reader.tick() {
            return None;
        }
        self.scanner.skip_layout();
        if self.scanner.eat(b']') {
            self.is_over = true;
            return None;
        }
        if self.scanner.is_at_end() || self.scanner.is_at_fence() {
            return Some(self.cut_short());
        }
        self.last_begin = self.scanner.at();
        let claim = self.take_item().ok_or(Unreadable::NotAMove);
        if claim.is_err() && self.scanner.is_at_end() {
            return Some(self.cut_short());
        }
        let span = self.last_begin..self.scanner.at();
        self.scanner.skip_layout();
        self.scanner.eat_char(|c| c == ',' || c == ';');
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
