//! A vector that grows only as far as a [`Budget`] allows.

use std::ops::{Deref, DerefMut};

use super::{Budget, Exhausted, Reservation};

/// A store doubles up to this size, and then grows by an eighth so that little lies unused.
const DOUBLING_BYTES: usize = 1 << 20;

/// A vector whose indices are below `u32::MAX`. A refusal leaves it as it was.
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

    #[inline]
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

    /// Adds copies of `filler` until there are at least `len` items.
    #[inline]
    pub fn grow_to(&mut self, len: usize, filler: T) -> Result<(), Exhausted>
    where
        T: Clone,
    {
        if let Some(more @ 1..) = len.checked_sub(self.items.len()) {
            self.make_room(more)?;
            self.items.resize(len, filler);
        }
        Ok(())
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn pop_if(&mut self, is_done: impl FnOnce(&mut T) -> bool) -> Option<T> {
        self.items.pop_if(is_done)
    }

    /// Drops the items from `len` on, and keeps their room.
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// After this, adding `more` items cannot fail.
    #[inline]
    pub fn make_room(&mut self, more: usize) -> Result<(), Exhausted> {
        if self.items.capacity() - self.items.len() < more {
            self.grow(more)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Exhausted> {
        let (len, capacity) = (self.items.len(), self.items.capacity());
        let step = (capacity / 8).max(capacity.min(DOUBLING_BYTES / size_of::<T>()));
        let wanted = (len + more).max(capacity + step).max(16);
        u32::try_from(wanted).map_err(|_| Exhausted::Memory)?;
        self.held.add((wanted - capacity) * size_of::<T>())?;
        self.items.reserve_exact(wanted - len);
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
