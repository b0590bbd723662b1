//! What a series in a split remembers, so that it repeats no puzzle and knows when none is left.

use rustc_hash::FxHashSet;

use super::id::{Id, Split};
use super::shortcuts::Balance;

/// The tries in a row after which a special kind of puzzle is taken to have run out.
const SPECIAL_TRIES: usize = 500;

/// A screened level is drawn from unevenly, and its rarest puzzles would take minutes to meet. So it
/// ends after this many tries in the split that are all repeats.
const SCREENED_TRIES: usize = 100;

/// A family may make a third of its tasks of a special kind, while they last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Special,
    Ordinary,
    /// The special ones have run out, or there are none.
    Any,
}

#[derive(Debug, Clone)]
pub(super) struct Sieve {
    split: Split,
    pub wanted: Wanted,
    seen: FxHashSet<Id>,
    /// The tries since the last new puzzle.
    misses: usize,
    /// For special puzzles, and for the others.
    balances: [Balance; 2],
}

impl Sieve {
    pub fn new(split: Split) -> Self {
        Self {
            split,
            wanted: Wanted::Ordinary,
            seen: FxHashSet::default(),
            misses: 0,
            balances: Default::default(),
        }
    }

    /// Whether a puzzle is in the split and new. It will not be new again.
    pub fn admits(&mut self, id: Id) -> bool {
        let is_new = id.split() == self.split && self.seen.insert(id);
        self.misses = if is_new { 0 } else { self.misses + 1 };
        is_new
    }

    pub fn want(&mut self, wanted: Wanted) {
        (self.wanted, self.misses) = (wanted, 0);
    }

    /// Small levels are drawn from evenly. So after 25 tries in the split for each puzzle seen, the
    /// chance that one more is left is about e^−25.
    pub fn has_run_out(&self) -> bool {
        let tries_in_split = match self.balances.iter().any(Balance::has_screened) {
            true => SCREENED_TRIES,
            false => 200 + 25 * self.seen.len(),
        };
        self.misses
            > match (self.wanted, self.split) {
                (Wanted::Special, _) => SPECIAL_TRIES,
                (_, Split::Train) => tries_in_split * 5 / 4,
                (_, Split::Test) => tries_in_split * 5,
            }
    }

    pub fn balance(&mut self) -> &mut Balance {
        &mut self.balances[usize::from(self.wanted != Wanted::Special)]
    }

    /// An upper bound on its memory, even while the set grows.
    pub fn bytes(&self) -> usize {
        32 * self.seen.len()
    }
}
