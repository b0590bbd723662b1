//! Many rounds at once, for passing left and rounding up.
//!
//! With `h[i]` half of what child `i` holds, a round is `h'[i] = ⌈(h[i] + h[i+1]) / 2⌉`. The
//! steepest difference between neighbours never grows, and it chooses the method: ever narrower
//! vector [`lanes`] while it is 2 or more, then the closed form of the [`flood`].

mod flood;
mod lanes;

use crate::domain::budget::{Budget, Exhausted};

/// Half of what each child holds.
pub struct Heights {
    pub halves: Vec<i64>,
    /// How many rounds led here.
    pub played: u64,
}

impl Heights {
    /// The halves, and two generations of differences in the widest lanes.
    pub const BYTES_A_CHILD: usize = 3 * size_of::<i64>();

    /// Plays towards round `target`, never past the first round at which all are equal. It may
    /// stop up to a batch of rounds short of that one, and leave those to the plain loop.
    pub fn play(&mut self, target: u64, budget: &Budget) -> Result<(), Exhausted> {
        while self.played < target {
            budget.spend(4 * self.halves.len() as u64)?;
            let steepest = self.differences().map(i64::unsigned_abs).max();
            let stop = match steepest.unwrap_or_default() {
                0..=1 => return flood::play(self, target, budget),
                2..0x80 => lanes::play::<u8>(self, target, 1, budget),
                0x80..0x8000 => lanes::play::<u16>(self, target, 0x7f, budget),
                0x8000..0x8000_0000 => lanes::play::<u32>(self, target, 0x7fff, budget),
                0x8000_0000.. => lanes::play::<u64>(self, target, 0x7fff_ffff, budget),
            }?;
            if stop == lanes::Stop::AboutToEnd {
                break;
            }
        }
        Ok(())
    }

    /// `h[i+1] - h[i]`, all the way round.
    fn differences(&self) -> impl Iterator<Item = i64> {
        let halves = &self.halves;
        let closing = halves[0] - halves[halves.len() - 1];
        halves
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .chain([closing])
    }
}
