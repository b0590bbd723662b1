//! Numbers for the blocks that a search reaches.
//!
//! Blocks whose keys differ only in their first disks form a *page*, and are numbered together. Most
//! moves stay within a page, and so need no hashing.

use super::block::Blocks;
use crate::domain::budget::{Budget, Exhausted, Interner};
use crate::domain::hanoi::rules::Peg;

pub(super) struct Pages {
    /// For each page, the part of the key that its blocks share.
    shared: Interner<Peg>,
    /// How many of a key's disks vary within a page.
    varying: usize,
}

impl Pages {
    pub fn new(blocks: &Blocks, budget: &Budget) -> Self {
        Self {
            shared: Interner::new(budget),
            varying: blocks.paged(),
        }
    }

    /// One more than the highest number of a block.
    pub fn end(&self) -> usize {
        self.shared.count() << (2 * self.varying)
    }

    #[inline]
    pub fn page(&self, block: u32) -> u32 {
        block >> (2 * self.varying)
    }

    /// A block's place on its page.
    #[inline]
    pub fn within(&self, block: u32) -> u32 {
        block & ((1 << (2 * self.varying)) - 1)
    }

    pub fn find(&self, key: &[Peg]) -> Option<u32> {
        Some(self.number(self.shared.find(&key[self.varying..])?, key))
    }

    pub fn find_or_add(&mut self, key: &[Peg]) -> Result<u32, Exhausted> {
        let page = self.shared.intern(&key[self.varying..])?;
        u32::try_from(self.end()).map_err(|_| Exhausted::Memory)?;
        Ok(self.number(page, key))
    }

    #[inline]
    pub fn write_key(&self, mut block: u32, key: &mut [Peg]) {
        let (varying, shared) = key.split_at_mut(self.varying);
        for peg in varying {
            (*peg, block) = (block as Peg & 3, block >> 2);
        }
        shared.copy_from_slice(self.shared.get(block));
    }

    fn number(&self, page: u32, key: &[Peg]) -> u32 {
        let digits = key[..self.varying].iter().rev();
        digits.fold(page, |number, &peg| number << 2 | u32::from(peg))
    }
}
