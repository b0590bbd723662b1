//! Hanoi by its formal definition and breadth-first search, sharing no code with the solvers.

use std::collections::{HashMap, VecDeque};

use tripos::domain::budget::Budget;
use tripos::domain::draw::Draw;
use tripos::domain::hanoi::{Layout, Move, PegName, Puzzle, Setup, Solution, Variant};

/// A peg, from 0, for each disk, smallest first.
pub type Position = Vec<u8>;

#[derive(Debug, Clone, Copy)]
pub struct Game {
    pub disks: usize,
    pub pegs: u8,
    pub variant: Variant,
}

pub const VARIANTS: [Variant; 3] = [Variant::Classic, Variant::Linear, Variant::Cyclic];

/// Every variant, and 3 to 5 pegs, at sizes that brute force covers quickly.
pub fn small_games() -> Vec<Game> {
    let three = (VARIANTS.into_iter())
        .flat_map(|variant| (0..=6).map(move |disks| Game::three(disks, variant)));
    let more = [(4, 6), (5, 5), (7, 4), (9, 3), (16, 2)]
        .into_iter()
        .flat_map(|(pegs, most)| (0..=most).map(move |disks| Game::classic(disks, pegs)));
    three.chain(more).collect()
}

impl Game {
    pub fn three(disks: usize, variant: Variant) -> Self {
        Self {
            disks,
            pegs: 3,
            variant,
        }
    }

    pub fn classic(disks: usize, pegs: u8) -> Self {
        Self {
            disks,
            pegs,
            variant: Variant::Classic,
        }
    }

    pub fn tower(self, peg: u8) -> Position {
        vec![peg; self.disks]
    }

    pub fn any(self, draw: &mut Draw) -> Position {
        (0..self.disks)
            .map(|_| draw.below(self.pegs.into()) as u8)
            .collect()
    }

    /// A start and a goal, each a tower one time in three.
    pub fn pair(self, draw: &mut Draw) -> (Position, Position) {
        let mut end = || match draw.below(3) {
            0 => self.tower(draw.below(self.pegs.into()) as u8),
            _ => self.any(draw),
        };
        (end(), end())
    }

    pub fn all(self) -> Vec<Position> {
        let pegs = usize::from(self.pegs);
        let position =
            |index| (0..self.disks).map(move |disk| (index / pegs.pow(disk as u32) % pegs) as u8);
        (0..pegs.pow(self.disks as u32))
            .map(|index| position(index).collect())
            .collect()
    }

    /// The positions differ in just one disk, and no smaller one is in its way.
    pub fn is_step(self, before: &[u8], after: &[u8]) -> bool {
        (0..before.len()).any(|k| {
            let joined = match self.variant {
                Variant::Classic => true,
                Variant::Linear => before[k] == 1 || after[k] == 1,
                Variant::Cyclic => [(0, 1), (1, 2), (2, 0)].contains(&(before[k], after[k])),
            };
            joined
                && (0..before.len()).all(|i| (before[i] == after[i]) == (i != k))
                && (0..k).all(|i| before[i] != before[k] && after[i] != after[k])
        })
    }

    pub fn is_sequence(self, positions: &[Position]) -> bool {
        positions
            .windows(2)
            .all(|pair| self.is_step(&pair[0], &pair[1]))
    }

    /// Every change of one disk's peg, legal or not.
    fn changes(self, position: &[u8]) -> impl Iterator<Item = Move> {
        (1..)
            .zip(position)
            .flat_map(move |(disk, &from)| (0..self.pegs).map(move |to| Move { disk, from, to }))
    }

    pub fn legal_moves(self, position: &[u8]) -> Vec<Move> {
        self.changes(position)
            .filter(|&step| self.is_step(position, &after(position, step)))
            .collect()
    }

    /// The distance to `goal` from every position that reaches it.
    pub fn distances_to(self, goal: &[u8]) -> HashMap<Position, usize> {
        let mut distances = HashMap::from([(goal.to_vec(), 0)]);
        let mut queue = VecDeque::from([goal.to_vec()]);
        while let Some(position) = queue.pop_front() {
            for earlier in self.changes(&position).map(|step| after(&position, step)) {
                if self.is_step(&earlier, &position) && !distances.contains_key(&earlier) {
                    distances.insert(earlier.clone(), distances[&position] + 1);
                    queue.push_back(earlier);
                }
            }
        }
        distances
    }

    /// Random legal moves.
    pub fn wander(self, start: &[u8], steps: u64, draw: &mut Draw) -> Vec<Move> {
        let mut position = start.to_vec();
        let mut step = || {
            let moves = self.legal_moves(&position);
            let step = *moves.get(draw.below(moves.len() as u64) as usize)?;
            position = after(&position, step);
            Some(step)
        };
        (0..steps).map_while(|_| step()).collect()
    }

    /// The puzzle between two positions, with pegs numbered from 0.
    pub fn puzzle(self, start: &[u8], goal: &[u8]) -> Puzzle {
        let setup = Setup {
            disks: Some(self.disks),
            pegs: Some(self.pegs.into()),
            start: Some(layout(start)),
            goal: Some(layout(goal)),
            variant: self.variant,
            pegs_from_zero: true,
        };
        setup.check().unwrap()
    }

    pub fn solve(self, start: &[u8], goal: &[u8]) -> Solution {
        Solution::find(&self.puzzle(start, goal), &Budget::unlimited()).unwrap()
    }
}

pub fn layout(position: &[u8]) -> Layout {
    Layout::PegPerDisk(
        position
            .iter()
            .map(|&peg| PegName::Number(peg.into()))
            .collect(),
    )
}

pub fn after(position: &[u8], step: Move) -> Position {
    let mut next = position.to_vec();
    assert_eq!(next[step.disk as usize - 1], step.from);
    next[step.disk as usize - 1] = step.to;
    next
}

/// The start, and the position after each move.
pub fn positions(start: &[u8], moves: impl IntoIterator<Item = Move>) -> Vec<Position> {
    let mut positions = vec![start.to_vec()];
    for step in moves {
        positions.push(after(positions.last().unwrap(), step));
    }
    positions
}
