//! How far each state of a ball is from its centre.

use crate::domain::budget::{Budget, Exhausted, Store};

/// For each state of a block, two bits: 0 if it is outside the ball, and else one more than its
/// depth modulo 3. Where every move can be taken back, a neighbour's depth differs by at most one,
/// so that is enough to find the way back.
#[derive(Clone, Copy, Default)]
pub(super) struct Remainders([u64; 2]);

impl Remainders {
    #[inline]
    pub fn inside(self) -> u64 {
        self.0[0] | self.0[1]
    }

    pub fn get(self, state: u64) -> usize {
        let [low, high] = self.0.map(|bits| usize::from(bits & state != 0));
        (2 * high + low).saturating_sub(1)
    }

    #[inline]
    pub fn set(&mut self, states: u64, depth: usize) {
        let code = depth as u64 % 3 + 1;
        self.0[0] |= states * (code & 1);
        self.0[1] |= states * (code >> 1);
    }
}

/// Whole depths, for a ball whose remainders are not enough.
pub(super) struct Depths {
    /// For each bit of a depth, and each block, the states that have it set.
    bits: Vec<Store<u64>>,
    budget: Budget,
}

impl Depths {
    pub fn new(budget: &Budget) -> Self {
        Self {
            bits: Vec::new(),
            budget: budget.clone(),
        }
    }

    pub fn get(&self, block: u32, state: u64) -> usize {
        let is_set = |bits: &Store<u64>| bits.get(block as usize).is_some_and(|it| it & state != 0);
        (self.bits.iter().rev()).fold(0, |depth, bits| 2 * depth + usize::from(is_set(bits)))
    }

    #[inline]
    pub fn set(&mut self, block: u32, states: u64, mut depth: usize) -> Result<(), Exhausted> {
        while depth >> self.bits.len() != 0 {
            self.bits.push(Store::new(&self.budget));
        }
        while depth != 0 {
            let bits = &mut self.bits[depth.trailing_zeros() as usize];
            bits.grow_to(block as usize + 1, 0)?;
            bits[block as usize] |= states;
            depth &= depth - 1;
        }
        Ok(())
    }
}
