//! A million lines of a solution spell only a few dozen different moves, so each is read once.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::notation;
use super::parts::Reading;
use super::scanner::Scanner;
use crate::domain::hanoi::rules::Pegs;

/// What recent lines said. Two lines that share a slot only cost a second reading.
pub(super) struct Recent<'t> {
    slots: Vec<(&'t str, Option<Reading>)>,
    pegs: Pegs,
}

impl<'t> Recent<'t> {
    pub fn new(transcript: Scanner, pegs: Pegs) -> Self {
        let slots = (transcript.rest().len() / 64).min(1024).next_power_of_two();
        let slots = vec![("", None); slots];
        Self { slots, pegs }
    }

    /// As [`notation::line`].
    #[inline]
    pub fn read(&mut self, line: Scanner<'t>) -> Option<Reading> {
        let text = line.rest();
        let index = FxBuildHasher.hash_one(text) as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if slot.0 != text {
            *slot = (text, notation::line(line, self.pegs));
        }
        slot.1
    }
}
