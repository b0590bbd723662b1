//! The states seen so far.

use hashbrown::HashTable;

use super::graph::State;
use super::growth;
use crate::domain::budget::{Budget, Exhausted};

const CLOSED: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    New,
    /// Its component is not complete, and it has this place among such states.
    Open(u32),
    Closed,
}

/// For each state of the first arc, a small table of the second's. Most passes stay within a few
/// tables that are already in cache, and no table is so large that doubling it strains the budget.
#[derive(Default)]
pub struct Visited(Vec<HashTable<Entry>>);

struct Entry {
    second: u32,
    place: u32,
}

impl Visited {
    #[inline]
    pub fn mark(&self, [first, second]: State) -> Mark {
        let table = self.0.get(first as usize);
        match table.and_then(|table| table.find(hash(second), |entry| entry.second == second)) {
            None => Mark::New,
            Some(Entry { place: CLOSED, .. }) => Mark::Closed,
            Some(entry) => Mark::Open(entry.place),
        }
    }

    /// Records a new state.
    pub fn open(&mut self, state: State, place: u32, budget: &Budget) -> Result<(), Exhausted> {
        let [first, second] = state;
        while self.0.len() <= first as usize {
            growth::push(&mut self.0, HashTable::new(), budget)?;
        }
        let table = &mut self.0[first as usize];
        growth::insert(
            table,
            Entry { second, place },
            |entry| hash(entry.second),
            budget,
        )
    }

    pub fn close(&mut self, [first, second]: State) {
        let table = &mut self.0[first as usize];
        if let Some(entry) = table.find_mut(hash(second), |entry| entry.second == second) {
            entry.place = CLOSED;
        }
    }
}

/// Fibonacci hashing, folded so that the low bits are mixed too.
fn hash(id: u32) -> u64 {
    let product = u64::from(id).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
