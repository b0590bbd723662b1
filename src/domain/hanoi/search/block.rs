//! States in blocks of up to 64, so that the search handles a machine word of them at a time.
//!
//! A block holds the states that differ only in the few smallest disks. Its *key* is the pegs of
//! the other disks, and a set of its states is a word with one bit for each.

use super::page_moves::PageMoves;
use crate::domain::hanoi::board::Board;
use crate::domain::hanoi::rules::{MAX_PEGS, Peg};
use crate::domain::hanoi::state::legal_moves;

pub(super) struct Blocks {
    disks: usize,
    pegs: u8,
    board: Board,
    /// How many disks vary within a block.
    small: usize,
    /// The small disks' moves: the states that allow one, and the rotation that makes it.
    small_moves: Vec<(u64, u32)>,
    /// For each peg, the states with no small disk on it.
    clear: [u64; MAX_PEGS],
    /// For each small disk and each peg, the states that have it there.
    holding: Vec<[u64; MAX_PEGS]>,
    page_moves: PageMoves,
}

impl Blocks {
    pub fn new(disks: usize, board: &Board) -> Self {
        let pegs = board.pegs();
        let small = disks.min(u64::BITS.ilog(pegs.into()) as usize);
        let mut blocks = Self {
            disks,
            pegs,
            board: board.clone(),
            small,
            small_moves: Vec::new(),
            clear: [0; MAX_PEGS],
            holding: vec![[0; MAX_PEGS]; small],
            page_moves: PageMoves::default(),
        };
        let mut by_rotation = [0; u64::BITS as usize];
        for bit in 0..u32::from(pegs).pow(small as u32) {
            let state = blocks.state(&[], bit);
            for peg in (0..pegs).filter(|peg| !state.contains(peg)) {
                blocks.clear[usize::from(peg)] |= 1 << bit;
            }
            for (holding, &peg) in blocks.holding.iter_mut().zip(&state) {
                holding[usize::from(peg)] |= 1 << bit;
            }
            for step in legal_moves(&state, board) {
                let place = u32::from(pegs).pow(step.disk - 1);
                let target = bit - place * u32::from(step.from) + place * u32::from(step.to);
                by_rotation[(target.wrapping_sub(bit) % u64::BITS) as usize] |= 1 << bit;
            }
        }
        let moves = by_rotation.into_iter().zip(0..);
        blocks.small_moves = moves.filter(|&(states, _)| states != 0).collect();
        blocks.page_moves = PageMoves::new(board, blocks.paged(), &blocks.clear);
        blocks
    }

    pub fn disks(&self) -> usize {
        self.disks
    }

    pub fn key_length(&self) -> usize {
        self.disks - self.small
    }

    /// How many of a key's disks vary within a page. Each takes two bits of a block's number. With
    /// more than four pegs, too much of a page would lie unused.
    pub fn paged(&self) -> usize {
        match self.pegs {
            4 => self.key_length().min(2),
            _ => 0,
        }
    }

    pub fn page_moves(&self) -> &PageMoves {
        &self.page_moves
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The key of a state's block, and the set of just that state.
    pub fn locate<'s>(&self, state: &'s [Peg]) -> (&'s [Peg], u64) {
        let (small, key) = state.split_at(self.small);
        let bit = (small.iter().rev()).fold(0, |bit, &peg| bit * self.pegs + peg);
        (key, 1 << bit)
    }

    pub fn state(&self, key: &[Peg], bit: u32) -> Vec<Peg> {
        let pegs = u32::from(self.pegs);
        let small = (0..self.small as u32).map(|disk| (bit / pegs.pow(disk) % pegs) as Peg);
        small.chain(key.iter().copied()).collect()
    }

    /// The states that one move of a small disk reaches from any of `states`.
    pub fn after_small_move(&self, states: u64) -> u64 {
        (self.small_moves.iter()).fold(0, |reached, &(allowed, rotation)| {
            reached | (states & allowed).rotate_left(rotation)
        })
    }

    /// What `states` become when two pegs change places.
    pub fn exchange(&self, mut states: u64, one: Peg, other: Peg) -> u64 {
        let mut shift = u32::from(one.abs_diff(other));
        for holding in &self.holding {
            let differing = (states >> shift ^ states) & holding[usize::from(one.min(other))];
            states ^= differing | differing << shift;
            shift *= u32::from(self.pegs);
        }
        states
    }

    /// Those of `states` with no small disk on a peg, so that a larger one may leave or land there.
    pub fn clear_of(&self, peg: Peg, states: u64) -> u64 {
        states & self.clear[usize::from(peg)]
    }
}
