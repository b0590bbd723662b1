//! Normal-play values under standard rules: the pipeline.
//!
//! By the colon principle, whatever hangs from a vertex may be replaced by its value, so a graph is
//! valued block by block from the top down. A block is then the first of these that fits:
//!
//! 1. one edge: an ordinal sum;
//! 2. red and blue: a number, found by counting or by threshold search;
//! 3. blue or red at its foot: a mountain plus a jungle;
//! 4. green, carrying only nimbers: a nimber, by fusion;
//! 5. anything else, a jungle: the canonical form of those of its options that matter.
//!
//! This file makes the one pass over a graph of any size; `blocks`, `threshold` and `jungle` search.

mod block_tree;
mod blocks;
mod jungle;
mod merit;
mod number;
mod pieces;
mod threshold;
mod values;

use std::mem::take;

pub(super) use self::block_tree::BlockTree;
use self::jungle::Jungles;
pub(super) use self::jungle::PartlyValued;
use self::merit::Merit;
pub(super) use self::pieces::{Change, Piece, PieceMove};
use self::pieces::{Loads, Pieces};
use self::values::Values;
pub(super) use self::values::{Load, Value};
use super::graph::{
    Colour, Edge, GROUND, Walk, compact, evident_winner, mountain_and_jungle, prune_leaves,
    vertex_count,
};
use crate::domain::budget::{Budget, Exhausted, Recursive, Reservation};
use crate::domain::game::{Dyadic, Player};

/// The work and the memory, for each edge, of taking a graph apart.
pub(super) const WORK_PER_EDGE: u64 = 150;
const BYTES_PER_EDGE: usize = 250;

#[derive(Debug)]
pub(super) struct Valuer {
    pub values: Values,
    pub pieces: Pieces,
    jungles: Jungles,
    merit: Merit,
    threshold_memory: threshold::Memory,
}

impl Recursive for Valuer {
    fn budget(&self) -> &Budget {
        self.values.games.budget()
    }
}

impl Valuer {
    pub fn new(budget: &Budget) -> Result<Self, Exhausted> {
        Ok(Self {
            values: Values::new(budget)?,
            pieces: Pieces::new(budget),
            jungles: Jungles::new(budget),
            merit: Merit::new(budget)?,
            threshold_memory: threshold::Memory::new(budget),
        })
    }

    /// The value of a graph whose vertices already carry `loads`.
    pub fn total(&mut self, edges: &[Edge], mut loads: Vec<Load>) -> Result<Load, Exhausted> {
        let _held = self.prepare(edges, &mut loads)?;
        self.fold_blocks(edges, loads)
    }

    /// The value of a whole position. Its trees are folded leaf by leaf first, because a walk over
    /// a large one misses the cache at every step.
    pub fn position_value(&mut self, edges: &[Edge]) -> Result<Load, Exhausted> {
        let mut loads = Vec::new();
        let _held = self.prepare(edges, &mut loads)?;
        let rest = prune_leaves(edges, |foot, twig| self.fold(foot, &[twig], &mut loads))?;
        self.fold_blocks(&rest, loads)
    }

    fn fold_blocks(&mut self, edges: &[Edge], mut loads: Vec<Load>) -> Result<Load, Exhausted> {
        let blocks = Walk::new(edges).blocks();
        for (root, block) in blocks.iter() {
            self.fold(root, block, &mut loads)?;
        }
        Ok(take(&mut loads[GROUND]))
    }

    /// The blocks that touch the ground, each with the values of what hangs from it.
    pub fn ground_blocks(
        &mut self,
        edges: &[Edge],
        mut loads: Vec<Load>,
    ) -> Result<Vec<Piece>, Exhausted> {
        let _held = self.prepare(edges, &mut loads)?;
        let blocks = Walk::new(edges).blocks();
        let mut pieces = Vec::new();
        for (root, block) in blocks.iter() {
            if root == GROUND {
                let (edges, loads) = lift_out(root, block, &mut loads);
                self.add_pieces(&edges, &loads, &mut pieces)?;
            } else {
                self.fold(root, block, &mut loads)?;
            }
        }
        Ok(pieces)
    }

    /// Adds a compacted graph to `pieces`. A loop on the ground is the same as an edge there.
    pub fn add_pieces(
        &mut self,
        edges: &[Edge],
        loads: &[Load],
        pieces: &mut Vec<Piece>,
    ) -> Result<(), Exhausted> {
        match *edges {
            [edge] if edge.is_loop() => {
                let stem = self.pieces.stem(edge.colour, Value::ZERO)?;
                pieces.extend((0..edge.copies).map(|_| stem));
            }
            _ => {
                let mut loads = self.settle(loads)?;
                loads.resize(vertex_count(edges), Value::ZERO);
                let shape = self.pieces.shapes.intern(edges)?;
                pieces.push(self.pieces.intern(shape, &loads)?);
            }
        }
        Ok(())
    }

    /// Who wins a mountain whoever starts. Its largest block is searched only until that is clear.
    pub fn mountain_winner(&mut self, mountain: &[Edge]) -> Result<Option<Player>, Exhausted> {
        if let Some(winner) = evident_winner(mountain) {
            return Ok(Some(winner));
        }
        let mut blocks = self.ground_blocks(mountain, Vec::new())?;
        let size = |&block: &Piece| {
            (
                self.pieces.as_stem(block).is_none(),
                self.pieces.edges(block).len(),
            )
        };
        blocks.sort_by_cached_key(size);
        let largest = blocks.pop_if(|block| self.pieces.as_stem(*block).is_none());
        let mut others = Load::default();
        for block in blocks {
            let value = self.piece_value(block)?;
            others.absorb(self.values.load(value), self.budget())?;
        }
        let Some(largest) = largest else {
            return Ok(Player::favoured_by(others.number.sign()));
        };
        let balance = -self.values.numbers.intern(&others.number)?;
        let (shape, loads) = (self.pieces.shape(largest), self.pieces.loads(largest));
        let loads: Vec<_> = loads.iter().map(|&it| self.values.parts(it).0).collect();
        let order = self.threshold().compare(shape, &loads, balance)?;
        Ok(Player::favoured_by(order))
    }

    fn prepare(&self, edges: &[Edge], loads: &mut Vec<Load>) -> Result<Reservation, Exhausted> {
        let vertices = vertex_count(edges).max(loads.len());
        let size = edges.len().max(vertices);
        self.budget().spend(WORK_PER_EDGE * size as u64)?;
        let held = Reservation::of(BYTES_PER_EDGE * size, self.budget())?;
        loads.resize_with(vertices, Load::default);
        Ok(held)
    }

    /// Replaces a block, and the loads on it, by a load on its root.
    fn fold(&mut self, root: usize, block: &[Edge], loads: &mut [Load]) -> Result<(), Exhausted> {
        let load = self.block_value(root, block, loads)?;
        loads[root].absorb(load, self.budget())
    }

    /// The value of a block and the loads on it, which it takes.
    fn block_value(
        &mut self,
        root: usize,
        block: &[Edge],
        loads: &mut [Load],
    ) -> Result<Load, Exhausted> {
        match *block {
            [edge] if edge.is_loop() => self.loops(edge.colour, edge.copies),
            [edge] if edge.copies == 1 => {
                self.raise(edge.colour, take(&mut loads[edge.other_end(root)]))
            }
            _ => {
                let (edges, loads) = lift_out(root, block, loads);
                self.cyclic_block(&edges, loads)
            }
        }
    }

    fn loops(&mut self, colour: Colour, count: u32) -> Result<Load, Exhausted> {
        Ok(match colour.owner() {
            Some(owner) => Load {
                number: Dyadic::integer(i64::from(count) * i64::from(owner.sign())),
                ..Load::default()
            },
            None => Load::small(self.values.games.nimber(count % 2)?),
        })
    }

    /// One edge under a load. A blue or red edge changes the number and passes the rest down.
    fn raise(&mut self, colour: Colour, mut load: Load) -> Result<Load, Exhausted> {
        if let Some(owner) = colour.owner() {
            load.number.raise_on(owner);
            return Ok(load);
        }
        let games = &mut self.values.games;
        let (star, above) = (games.nimber(1)?, load.game(games)?);
        games.ordinal_sum(star, above).map(Load::small)
    }

    fn cyclic_block(&mut self, edges: &[Edge], mut loads: Vec<Load>) -> Result<Load, Exhausted> {
        let mut total = Load::default();
        if !edges.iter().any(|edge| edge.is_green()) {
            for load in &mut loads {
                total.smalls.append(&mut load.smalls);
            }
        } else if edges.iter().any(|e| e.touches_ground() && !e.is_green()) {
            let (mountain, jungle) = mountain_and_jungle(edges);
            total = self.descend(0, |valuer| valuer.total(&mountain, loads.clone()))?;
            let jungle = self.descend(0, |valuer| valuer.total(&jungle, loads))?;
            total.absorb(jungle, self.budget())?;
            return Ok(total);
        }
        let mut settled = self.settle(&loads)?;
        if self.counts_as_loops(edges, &settled) {
            let count = edges.iter().map(|edge| edge.copies).sum();
            loads.push(self.loops(edges[0].colour, count)?);
        } else {
            let shape = self.pieces.shapes.intern(edges)?;
            let value = self.shape_value(shape, &mut settled)?;
            loads = vec![self.values.load(value)];
        }
        for load in loads {
            total.absorb(load, self.budget())?;
        }
        Ok(total)
    }

    /// Whether a block is of one colour and may have its vertices fused: if green, because it
    /// carries only nimbers; otherwise because it carries nothing that its owner would fell.
    fn counts_as_loops(&self, edges: &[Edge], loads: &[Value]) -> bool {
        let colour = edges[0].colour;
        let allows = |&load: &Value| match colour.owner() {
            Some(owner) => self.values.parts(load).0.to(owner).sign().is_ge(),
            None => self.values.as_nimber(load).is_some(),
        };
        edges.iter().all(|edge| edge.colour == colour) && loads.iter().all(allows)
    }

    fn settle(&mut self, loads: &[Load]) -> Result<Loads, Exhausted> {
        let settle = |load: &Load| match load.number.sign().is_eq() && load.smalls.is_empty() {
            true => Ok(Value::ZERO),
            false => self.values.settle(load),
        };
        loads.iter().map(settle).collect()
    }
}

/// A block as a graph of its own, with its root for the ground, and the loads taken from it.
fn lift_out(root: usize, block: &[Edge], loads: &mut [Load]) -> (Vec<Edge>, Vec<Load>) {
    let (edges, former) = compact(root, block);
    let carried = former[1..].iter().map(|&vertex| take(&mut loads[vertex]));
    let loads = [Load::default()].into_iter().chain(carried).collect();
    (edges, loads)
}
