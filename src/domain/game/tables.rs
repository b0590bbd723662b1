//! Tables and a call stack that grow only as far as a [`Budget`] allows.

use std::hash::{BuildHasher, Hash};
use std::ops::{Deref, DerefMut};

use hashbrown::{HashMap, HashTable};
use rustc_hash::FxBuildHasher;

use crate::domain::budget::{Budget, Exhausted};

/// Reserved memory, given back on drop.
#[derive(Debug)]
pub struct Reservation {
    budget: Budget,
    bytes: usize,
}

impl Reservation {
    pub fn empty(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            bytes: 0,
        }
    }

    pub fn of(bytes: usize, budget: &Budget) -> Result<Self, Exhausted> {
        let mut reservation = Self::empty(budget);
        reservation.add(bytes)?;
        Ok(reservation)
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), Exhausted> {
        if bytes > 0 {
            self.budget.reserve(bytes)?;
            self.bytes += bytes;
        }
        Ok(())
    }

    /// Pays for doubling a full hash table, whose old and new buckets briefly exist together.
    fn double_table<T>(&mut self, len: usize, grow: impl FnOnce(usize)) -> Result<(), Exhausted> {
        const FIRST_CAPACITY: usize = 28;
        let more = len.max(FIRST_CAPACITY);
        let bytes = (len + more) * 8 / 7 * (size_of::<T>() + 1);
        self.budget.spend(20 * len as u64)?;
        let larger = Self::of(bytes, &self.budget)?;
        grow(more);
        *self = larger;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.release(self.bytes);
        }
    }
}

/// A vector whose indices fit a `u32`.
#[derive(Debug)]
pub struct Store<T> {
    items: Vec<T>,
    held: Reservation,
}

impl<T> Store<T> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            items: Vec::new(),
            held: Reservation::empty(budget),
        }
    }

    /// The index that the next item will have.
    pub fn end(&self) -> u32 {
        self.items.len() as u32
    }

    pub fn push(&mut self, item: T) -> Result<(), Exhausted> {
        self.make_room(1)?;
        self.items.push(item);
        Ok(())
    }

    pub fn extend(&mut self, items: &[T]) -> Result<(), Exhausted>
    where
        T: Copy,
    {
        self.make_room(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    fn make_room(&mut self, more: usize) -> Result<(), Exhausted> {
        let (len, capacity) = (self.items.len(), self.items.capacity());
        if len + more > capacity {
            let wanted = (len + more).max(capacity + capacity / 2).max(16);
            u32::try_from(wanted).map_err(|_| Exhausted::Memory)?;
            self.held.add((wanted - capacity) * size_of::<T>())?;
            self.items.reserve_exact(wanted - len);
        }
        Ok(())
    }
}

impl<T> Deref for Store<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Store<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// Results already worked out.
#[derive(Debug)]
pub struct Memo<K, V> {
    map: HashMap<K, V, FxBuildHasher>,
    held: Reservation,
}

impl<K: Hash + Eq, V: Copy> Memo<K, V> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            map: HashMap::default(),
            held: Reservation::empty(budget),
        }
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    /// Stores a result and hands it back.
    #[inline]
    pub fn put(&mut self, key: K, value: V) -> Result<V, Exhausted> {
        let map = &mut self.map;
        if map.len() == map.capacity() {
            self.held
                .double_table::<(K, V)>(map.len(), |more| map.reserve(more))?;
        }
        map.insert(key, value);
        Ok(value)
    }
}

/// The number of a slice in an [`Interner`], counted from 0 in order of first appearance.
pub type Id = u32;

/// Numbers slices so that equal ones share a number. They lie end to end, and so drop at once.
#[derive(Debug)]
pub struct Interner<T> {
    items: Store<T>,
    ends: Store<u32>,
    /// Each slice's number and hash.
    index: HashTable<(Id, u32)>,
    held: Reservation,
}

impl<T: Copy + Hash + Eq> Interner<T> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            items: Store::new(budget),
            ends: Store::new(budget),
            index: HashTable::new(),
            held: Reservation::empty(budget),
        }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, id: Id) -> &[T] {
        let start = id.checked_sub(1).map_or(0, |id| self.ends[id as usize]);
        &self.items[start as usize..self.ends[id as usize] as usize]
    }

    pub fn find(&self, slice: &[T]) -> Option<Id> {
        self.find_hashed(slice, FxBuildHasher.hash_one(slice) as u32)
    }

    pub fn intern(&mut self, slice: &[T]) -> Result<Id, Exhausted> {
        self.held.budget.spend(30 + size_of_val(slice) as u64 / 2)?;
        let hash = FxBuildHasher.hash_one(slice) as u32;
        if let Some(id) = self.find_hashed(slice, hash) {
            return Ok(id);
        }
        let rehash = |&(_, hash): &(Id, u32)| widen(hash);
        let index = &mut self.index;
        if index.len() == index.capacity() {
            self.held
                .double_table::<(Id, u32)>(index.len(), |more| index.reserve(more, rehash))?;
        }
        let id = self.ends.end();
        self.ends.make_room(1)?;
        self.items.extend(slice)?;
        self.ends.push(self.items.end())?;
        index.insert_unique(widen(hash), (id, hash), rehash);
        Ok(id)
    }

    fn find_hashed(&self, slice: &[T], hash: u32) -> Option<Id> {
        let is_it = |&(id, other): &(Id, u32)| other == hash && self.get(id) == slice;
        self.index.find(widen(hash), is_it).map(|&(id, _)| id)
    }
}

/// The table reads both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// A solver whose recursion may go as deep as its input is tall.
pub trait Recursive: Sized {
    fn budget(&self) -> &Budget;

    /// Spends `work` and takes one step down, on a fresh piece of stack if this one is nearly full.
    #[inline]
    fn descend<T>(
        &mut self,
        work: u64,
        step: impl FnOnce(&mut Self) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        const MARGIN: usize = 128 << 10;
        const FRESH_STACK: usize = 4 << 20;
        const WORK_TO_MAP_A_STACK: u64 = 20_000;

        self.budget().spend(work)?;
        if stacker::remaining_stack().is_some_and(|left| left > MARGIN) {
            return step(self);
        }
        self.budget().spend(WORK_TO_MAP_A_STACK)?;
        let _held = Reservation::of(FRESH_STACK, self.budget())?;
        stacker::grow(FRESH_STACK, || step(self))
    }
}
