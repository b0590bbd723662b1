//! Containers that grow only as far as the budget allows.

use hashbrown::HashTable;

use crate::domain::budget::{Budget, Exhausted};

/// What the allocator adds to a block.
const ALLOCATION_OVERHEAD: usize = 16;

/// Makes room for `more` items, growing by half so that little of the budget lies unused.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>, more: usize, budget: &Budget) -> Result<(), Exhausted> {
    let spare = items.capacity() - items.len();
    if spare < more {
        let growth = (items.capacity() / 2).max(more).max(16);
        budget.reserve(growth * size_of::<T>())?;
        items.reserve_exact(spare + growth);
    }
    Ok(())
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T, budget: &Budget) -> Result<(), Exhausted> {
    make_room(items, 1, budget)?;
    items.push(item);
    Ok(())
}

/// Inserts an entry that is not in the table. While a table doubles, both copies count.
#[inline]
pub fn insert<T>(
    table: &mut HashTable<T>,
    entry: T,
    hash: impl Fn(&T) -> u64,
    budget: &Budget,
) -> Result<(), Exhausted> {
    if table.len() == table.capacity() {
        let old = table.allocation_size();
        budget.reserve(2 * old + ALLOCATION_OVERHEAD)?;
        table.reserve(table.len().max(8), &hash);
        budget.release(3 * old);
        budget.reserve(table.allocation_size())?;
    }
    table.insert_unique(hash(&entry), entry, hash);
    Ok(())
}

/// The index that the next item would have. `u32::MAX` is kept free as a marker.
pub fn next_index<T>(items: &[T]) -> Result<u32, Exhausted> {
    u32::try_from(items.len())
        .ok()
        .filter(|&index| index < u32::MAX)
        .ok_or(Exhausted::Memory)
}
