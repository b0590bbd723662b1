//! How far each state of a ball is from its centre.

use crate::domain::budget::{Budget, Exhausted, Store};

pub(super) struct Depths {
    /// For each bit of a depth, and each block, the states that have it set.
    bits: Vec<Store<u64>>,
    is_modulo_3: bool,
    budget: Budget,
}

impl Depths {
    /// Where every move can be taken back, a neighbour's depth differs by at most one, so the
    /// remainder modulo 3 is enough to find the way back.
    pub fn new(is_modulo_3: bool, budget: &Budget) -> Self {
        Self {
            bits: Vec::new(),
            is_modulo_3,
            budget: budget.clone(),
        }
    }

    /// What is kept of a depth.
    #[inline]
    pub fn kept(&self, depth: usize) -> usize {
        if self.is_modulo_3 { depth % 3 } else { depth }
    }

    pub fn get(&self, block: u32, state: u64) -> usize {
        let is_set = |bits: &Store<u64>| bits.get(block as usize).is_some_and(|it| it & state != 0);
        (self.bits.iter().rev()).fold(0, |depth, bits| 2 * depth + usize::from(is_set(bits)))
    }

    #[inline]
    pub fn set(&mut self, block: u32, states: u64, depth: usize) -> Result<(), Exhausted> {
        let (block, mut depth) = (block as usize, self.kept(depth));
        while depth >> self.bits.len() != 0 {
            self.bits.push(Store::new(&self.budget));
        }
        while depth != 0 {
            let bits = &mut self.bits[depth.trailing_zeros() as usize];
            bits.grow_to(block + 1, 0)?;
            bits[block] |= states;
            depth &= depth - 1;
        }
        Ok(())
    }
}
