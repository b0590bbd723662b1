//! What the threshold search has learnt. It grows while the budget allows, and then evicts.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Assured, Node, VertexLoad};
use crate::domain::budget::{Budget, Exhausted, Interner, Reservation};

/// How many slots in a row may hold a key.
const WINDOW: usize = 8;
const FIRST_SLOTS: usize = 64;

/// A key's lowest bits hold the loads, or their number among those that do not fit.
const LOAD_BITS: usize = 87;

/// A shape with its loads, exactly. A larger shape has a larger key, and none has 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u128);

#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    key: Key,
    assured: Assured,
}

#[derive(Debug)]
pub struct TranspositionTable {
    slots: Vec<Slot>,
    /// How many more keys it takes before doubling; `None` once the budget has refused that.
    room: Option<usize>,
    unpacked: Interner<VertexLoad>,
    _held: Reservation,
    budget: Budget,
}

impl TranspositionTable {
    pub fn new(budget: &Budget) -> Result<Self, Exhausted> {
        Ok(Self {
            _held: Reservation::of(FIRST_SLOTS * size_of::<Slot>(), budget)?,
            slots: vec![Slot::default(); FIRST_SLOTS],
            room: Some(FIRST_SLOTS / 2),
            unpacked: Interner::new(budget),
            budget: budget.clone(),
        })
    }

    #[inline]
    pub(super) fn key(&mut self, node: Node) -> Result<Key, Exhausted> {
        let bits = match packed(node.loads) {
            Some(bits) => bits,
            None => 1 << LOAD_BITS | u128::from(self.unpacked.intern(node.loads)?),
        };
        let size = node.vertices.min(u8::MAX.into()) as u128;
        let head = size << u32::BITS | u128::from(node.block.0);
        Ok(Key(head << (LOAD_BITS + 1) | bits))
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Assured> {
        let slot = &self.slots[self.place(key)?];
        (slot.key == key).then_some(slot.assured)
    }

    /// If the key's window is full, it evicts the smallest shape, which is the cheapest to search again.
    #[inline]
    pub fn put(&mut self, key: Key, assured: Assured) -> Result<(), Exhausted> {
        if self.room == Some(0) {
            self.double()?;
        }
        let smallest = || self.window(key).min_by_key(|&place| self.slots[place].key);
        if let Some(place) = self.place(key).or_else(smallest) {
            if self.slots[place].key != key {
                self.room = self.room.map(|room| room.saturating_sub(1));
            }
            self.slots[place] = Slot { key, assured };
        }
        Ok(())
    }

    /// The slot that has this key, or else an empty one that could.
    #[inline]
    fn place(&self, key: Key) -> Option<usize> {
        let fits = |&place: &usize| [key, Key::default()].contains(&self.slots[place].key);
        self.window(key).find(fits)
    }

    #[inline]
    fn window(&self, key: Key) -> impl Iterator<Item = usize> + use<> {
        let (first, mask) = (FxBuildHasher.hash_one(key) as usize, self.slots.len() - 1);
        (0..WINDOW).map(move |step| ((first & mask & !1) + step) & mask)
    }

    #[cold]
    fn double(&mut self) -> Result<(), Exhausted> {
        let len = 2 * self.slots.len();
        self.budget.spend(15 * len as u64)?;
        self.room = None;
        // The shapes cannot be evicted, so as much again must be left for them.
        let take = || Reservation::of(len * size_of::<Slot>(), &self.budget);
        let (Ok(held), Ok(_)) = (take(), take()) else {
            return Ok(());
        };
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); len]) {
            if slot.key != Key::default() {
                self.put(slot.key, slot.assured)?;
            }
        }
        (self.room, self._held) = (Some(len * 5 / 16), held);
        Ok(())
    }
}

/// After a leading 1, each load in turn: a 0 for each vertex skipped, and a 1; then a 0 for a
/// whole load, or else a 1 and five bits for its binary places; then its numerator, in five bits
/// more than those.
#[inline]
fn packed(loads: &[VertexLoad]) -> Option<u128> {
    let (mut bits, mut used, mut last, mut fits) = (1_u128, 1, 0, true);
    for entry in loads {
        let (numerator, places) = entry.load.as_fraction()?;
        fits &= (places < 32) & (-16..16).contains(&(numerator >> places));
        let (head, head_length) = match places {
            0 => (0b10, 2),
            _ => (0b110_0000 | places as i64, 7),
        };
        let code = head << (places + 5) | (numerator + (16 << places));
        let length = (entry.vertex - last - 1) as usize + head_length + places + 5;
        bits = bits.wrapping_shl(length as u32) | code as u128;
        (used, last) = (used + length, entry.vertex);
    }
    (fits & (used <= LOAD_BITS)).then_some(bits)
}
