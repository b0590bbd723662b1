//! The moves that lead from one block of a ball to another.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Ball, BlockStates, Blocks, Symmetry};
use crate::domain::budget::Exhausted;
use crate::domain::hanoi::rules::{Peg, members};
use crate::domain::hanoi::search::page_moves::PageMove;
use crate::domain::hanoi::state::{occupied, tops};

/// The moves off one page of a board with four pegs.
#[derive(Clone, Copy)]
pub(super) struct Exits {
    /// For each peg, the place in the key of the smallest disk there that the page's blocks share.
    tops: [u8; 4],
    /// Between two pegs there is at most one move. Once made, the first block of its page is here.
    pages: [u32; 6],
}

impl Exits {
    const UNKNOWN: u32 = u32::MAX;

    /// None if a move might fill or empty a peg that the symmetry exchanges.
    pub fn new(key: &[Peg], blocks: &Blocks, symmetry: &Symmetry) -> Option<Self> {
        let shared = || (blocks.paged()..key.len()).map(|place| (place, key[place]));
        let on = |peg| shared().filter(move |it| it.1 == peg);
        let is_plain = |peg| symmetry.alike(peg) == 0 || on(peg).count() > 1;
        (key.len() < u8::MAX.into() && (0..4).all(is_plain)).then(|| Self {
            tops: [0, 1, 2, 3].map(|peg| on(peg).next().map_or(u8::MAX, |it| it.0 as u8)),
            pages: [Self::UNKNOWN; 6],
        })
    }

    /// The place in the key of the disk that can make this move, and its place in `pages`.
    #[inline]
    fn find(&self, from: Peg, to: Peg) -> Option<(usize, usize)> {
        let [moved, other] = [from, to].map(|peg| self.tops[usize::from(peg)]);
        let (low, high) = (from.min(to), from.max(to));
        (moved < other).then_some((moved.into(), (high * (high - 1) / 2 + low).into()))
    }
}

impl Ball {
    /// Makes every move of some of the key's disks, by `from` and then `to`, and passes on the
    /// states that each reaches. On most pages it does so from tables, without reading the key.
    #[inline]
    pub(super) fn move_key_disks(
        &mut self,
        (block, states): BlockStates,
        disks: &Range<usize>,
        key: &mut [Peg],
        blocks: &Blocks,
        visit: impl Fn(&mut Self, u32, u64) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let page = self.pages.page(block) as usize;
        let Some(Some(_)) = self.exits.get(page) else {
            return self.move_by_key((block, states), disks, key, blocks, visit);
        };
        let (within, mut lookups) = (self.pages.within(block), 0);
        for step in blocks.page_moves().of(within, disks) {
            let moving = states & step.states;
            let neighbour = match (step.flip, &self.exits[page]) {
                (Some(flip), _) => block ^ flip,
                (None, Some(exits)) if moving != 0 => {
                    let found = exits.find(step.from, step.to);
                    let Some((index, exit)) = found.filter(|it| disks.contains(&it.0)) else {
                        continue;
                    };
                    let mut first = exits.pages[exit];
                    if first == Exits::UNKNOWN {
                        self.pages.write_key(block, key);
                        key[index] = step.to;
                        first = self.find_or_add(key, blocks)? - within;
                        (self.exits[page].iter_mut()).for_each(|it| it.pages[exit] = first);
                    }
                    first + within
                }
                _ => continue,
            };
            lookups += u64::from(moving != 0);
            visit(self, neighbour, moving)?;
        }
        self.spend(lookups * self.work_per_lookup)
    }

    /// As [`Ball::move_key_disks`], for any board and any symmetry.
    fn move_by_key(
        &mut self,
        (block, states): BlockStates,
        disks: &Range<usize>,
        key: &mut [Peg],
        blocks: &Blocks,
        visit: impl Fn(&mut Self, u32, u64) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        self.pages.write_key(block, key);
        let (tops, empty) = (tops(key), !occupied(key));
        for from in members(!empty) {
            let (top, leaving) = (tops[usize::from(from)], blocks.clear_of(from, states));
            let index = top as usize - 1;
            if leaving == 0 || !disks.contains(&index) {
                continue;
            }
            for to in members(blocks.board().targets(from)) {
                let mut moving = blocks.clear_of(to, leaving);
                if moving == 0 || top > tops[usize::from(to)] {
                    continue;
                }
                let fills = empty >> to & 1 == 1 && self.symmetry.alike(to) != 0;
                // Of empty pegs that are alike, the lowest stands for all.
                if fills && self.symmetry.alike(to) & empty & ((1 << to) - 1) != 0 {
                    continue;
                }
                let empties = self.symmetry.alike(from) != 0 && !key[index + 1..].contains(&from);
                self.spend_on_lookup()?;
                let neighbour = if fills || empties {
                    if empties {
                        // The peg joins those that the block's states treat alike.
                        let others = members(self.symmetry.alike(from) & empty & !(1 << to));
                        moving |=
                            others.fold(0, |all, other| all | blocks.exchange(moving, from, other));
                    }
                    let mut key = SmallVec::<[Peg; 32]>::from_slice(key);
                    key[index] = to;
                    moving = self.symmetry.normalise(&mut key, moving, blocks);
                    self.find_or_add(&key, blocks)?
                } else if index < blocks.paged() {
                    block ^ PageMove::flip(index, from, to)
                } else {
                    key[index] = to;
                    let neighbour = self.find_or_add(key, blocks)?;
                    key[index] = from;
                    neighbour
                };
                visit(self, neighbour, moving)?;
            }
        }
        Ok(())
    }
}
