//! The closed form for a ring whose neighbours differ by at most one half.
//!
//! There `⌈(a + b) / 2⌉ = max(a, b)`, so after `t` rounds a child has the largest of the `t + 1`
//! heights from its own on. The maximum floods the ring at one child a round.

use super::Heights;
use crate::domain::budget::{Budget, Exhausted};

/// Plays to round `target`, or to the end if that comes first.
pub fn play(heights: &mut Heights, target: u64, budget: &Budget) -> Result<(), Exhausted> {
    let halves = &mut heights.halves;
    let highest = halves.iter().copied().max().unwrap_or_default();
    let to_go = longest_run_below(halves, highest) as u64;
    let rounds = to_go.min(target - heights.played);
    if rounds == to_go {
        halves.fill(highest);
    } else {
        budget.spend(halves.len() as u64 * u64::from((rounds + 1).ilog2() + 1))?;
        take_window_maxima(halves, rounds as usize + 1);
    }
    heights.played += rounds;
    Ok(())
}

fn longest_run_below(halves: &[i64], highest: i64) -> usize {
    let runs = || halves.split(|&half| half == highest).map(<[i64]>::len);
    let across_the_ends = runs().take(1).chain(runs().next_back()).sum();
    runs().fold(across_the_ends, usize::max)
}

/// Replaces each height by the largest of the `width` from it on, doubling the window each pass.
fn take_window_maxima(halves: &mut [i64], width: usize) {
    let mut ahead = vec![0; halves.len()];
    let mut covered = 1;
    while covered < width {
        let stride = covered.min(width - covered);
        let (start, rest) = halves.split_at(stride);
        ahead[..rest.len()].copy_from_slice(rest);
        ahead[rest.len()..].copy_from_slice(start);
        for (half, other) in halves.iter_mut().zip(&ahead) {
            *half = (*half).max(*other);
        }
        covered += stride;
    }
}
