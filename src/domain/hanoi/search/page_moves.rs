//! The moves that each block of a page allows, which are the same on every page.

use std::ops::Range;

use crate::domain::hanoi::board::Board;
use crate::domain::hanoi::rules::Peg;

#[derive(Clone, Copy)]
pub(super) struct PageMove {
    pub from: Peg,
    pub to: Peg,
    /// The states of the block whose small disks allow it.
    pub states: u64,
    /// The change to the block's number, if the move stays on its page.
    pub flip: Option<u32>,
}

impl PageMove {
    /// For a move of the key's disk at `index`.
    #[inline]
    pub fn flip(index: usize, from: Peg, to: Peg) -> u32 {
        u32::from(from ^ to) << (2 * index)
    }
}

#[derive(Default)]
pub(super) struct PageMoves {
    /// For each block of a page: all its moves, those that stay, and those that leave.
    by_block: Vec<[Vec<PageMove>; 3]>,
    paged: usize,
}

impl PageMoves {
    /// `clear` has, for each peg, the states of a block with no small disk on it.
    pub fn new(board: &Board, paged: usize, clear: &[u64]) -> Self {
        let of_block = |block: u32| {
            let pegs = (0..paged).map(|index| (block >> (2 * index)) as Peg & 3);
            let mut lists = [Vec::new(), Vec::new(), Vec::new()];
            for (from, to) in board.allowed() {
                let flip = match pegs.clone().zip(0..).find(|it| [from, to].contains(&it.0)) {
                    Some((peg, _)) if peg == to => continue,
                    smallest => smallest.map(|(_, index)| PageMove::flip(index, from, to)),
                };
                let states = clear[usize::from(from)] & clear[usize::from(to)];
                for list in [0, if flip.is_some() { 1 } else { 2 }] {
                    lists[list].push(PageMove {
                        from,
                        to,
                        states,
                        flip,
                    });
                }
            }
            lists
        };
        let by_block = (0..1 << (2 * paged)).map(of_block).collect();
        Self { by_block, paged }
    }

    /// The moves that may be of these disks of the key: all or none of the page's, and any others.
    #[inline]
    pub fn of(&self, block: u32, disks: &Range<usize>) -> &[PageMove] {
        let [all, staying, leaving] = &self.by_block[block as usize];
        match (disks.start < self.paged, disks.end > self.paged) {
            (true, true) => all,
            (true, false) => staying,
            (false, _) => leaving,
        }
    }
}
