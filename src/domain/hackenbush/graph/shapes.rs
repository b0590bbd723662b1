//! Small graphs by number, with how each comes apart.
//!
//! A search meets the same graph again and again, with different values hanging from it. So what
//! a cut does to a graph is worked out once, and then only those values are moved about.

use super::cuts::{chain, is_bridge, main_line_last};
use super::{Colour, Edge, Walk, compact, mountain_and_jungle, vertex_count};
use crate::domain::budget::{Budget, Exhausted, Id, Interner, Store};

const WORK_PER_EDGE: u64 = 50;

/// A connected graph, compacted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape(pub Id);

/// Some consecutive items of one of the lists in [`Shapes`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent {
    start: u32,
    end: u32,
}

impl Extent {
    #[inline]
    pub fn places(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Structure {
    /// Anything but one block with a cycle: its parts.
    Compound(Extent),
    /// A block with green in it and blue or red at its foot: the parts of its jungle and mountain.
    Mixed(Extent),
    RedBlue,
    /// A block with only green at its foot.
    Jungle,
}

/// A block within a shape. In a list, each comes after all that hang from it, and the largest
/// block that has only bridges under it comes last but for those bridges.
#[derive(Debug, Clone, Copy)]
pub enum ShapePart {
    /// A loop counts as a bridge whose top is its foot.
    Bridge { foot: u32, top: u32, colour: Colour },
    /// The vertices are in the block's own order, so its foot is first.
    Block { shape: Shape, vertices: Extent },
}

/// The parts that a cut leaves of a block.
#[derive(Debug, Clone, Copy)]
pub struct Remains {
    /// The bridges left hanging on each side, from the loose end down.
    pub arms: [Extent; 2],
    pub core: Extent,
}

#[derive(Debug, Default)]
struct Notes {
    vertices: u32,
    structure: Option<Structure>,
    /// Each vertex's number in the graph that this one was first cut from, if there was one.
    names: Extent,
    /// Where its edges begin in `Shapes::cuts`, once one has been cut.
    cuts: Option<u32>,
}

#[derive(Debug)]
pub struct Shapes {
    edges: Interner<Edge>,
    notes: Store<Notes>,
    parts: Store<ShapePart>,
    vertices: Store<u32>,
    /// For each edge, a place in `remains`; or 0 if it has not been cut.
    cuts: Store<u32>,
    remains: Store<Remains>,
    budget: Budget,
}

impl Shapes {
    pub fn new(budget: &Budget) -> Self {
        Self {
            edges: Interner::new(budget),
            notes: Store::new(budget),
            parts: Store::new(budget),
            vertices: Store::new(budget),
            cuts: Store::new(budget),
            remains: Store::new(budget),
            budget: budget.clone(),
        }
    }

    /// The shape with these compacted edges.
    pub fn intern(&mut self, edges: &[Edge]) -> Result<Shape, Exhausted> {
        self.notes.make_room(1)?;
        let id = self.edges.intern(edges)?;
        if id == self.notes.end() {
            self.notes.push(Notes {
                vertices: vertex_count(edges) as u32,
                ..Notes::default()
            })?;
        }
        Ok(Shape(id))
    }

    #[inline]
    pub fn edges(&self, shape: Shape) -> &[Edge] {
        self.edges.get(shape.0)
    }

    #[inline]
    pub fn vertex_count(&self, shape: Shape) -> usize {
        self.notes[shape.0 as usize].vertices as usize
    }

    #[inline]
    pub fn part(&self, place: usize) -> ShapePart {
        self.parts[place]
    }

    #[inline]
    pub fn parts(&self, extent: Extent) -> &[ShapePart] {
        &self.parts[extent.places()]
    }

    #[inline]
    pub fn vertices(&self, extent: Extent) -> &[u32] {
        &self.vertices[extent.places()]
    }

    /// A name for a vertex, which usually stays the same while edges are cut.
    #[inline]
    pub fn name(&self, shape: Shape, vertex: usize) -> u32 {
        let names = self.vertices(self.notes[shape.0 as usize].names);
        names.get(vertex).copied().unwrap_or(vertex as u32)
    }

    #[inline]
    pub fn structure(&mut self, shape: Shape) -> Result<Structure, Exhausted> {
        match self.notes[shape.0 as usize].structure {
            Some(structure) => Ok(structure),
            None => self.take_apart(shape),
        }
    }

    /// What is left of a block when one copy of an edge is cut.
    #[inline]
    pub fn cut(&mut self, block: Shape, index: usize) -> Result<Remains, Exhausted> {
        loop {
            let cuts = self.notes[block.0 as usize].cuts;
            match cuts.map_or(0, |first| self.cuts[first as usize + index]) {
                0 => self.cut_chain(block, index)?,
                place => return Ok(self.remains[place as usize - 1]),
            }
        }
    }

    /// Cuts each edge of the chain that this one is in. They all leave the same core.
    #[cold]
    fn cut_chain(&mut self, block: Shape, index: usize) -> Result<(), Exhausted> {
        let mut edges = self.edges(block).to_vec();
        self.budget.spend(WORK_PER_EDGE * edges.len() as u64)?;
        let first_cut = match self.notes[block.0 as usize].cuts {
            Some(first) => first,
            None => {
                let first = self.cuts.end();
                self.cuts.grow_to(first as usize + edges.len(), 0)?;
                *self.notes[block.0 as usize].cuts.insert(first)
            }
        };
        let chain = chain(&edges, self.vertex_count(block), index);
        let (start, length) = (self.parts.end(), chain.len() as u32 - 1);
        let bridge = |foot: usize, index: usize| ShapePart::Bridge {
            foot: foot as u32,
            top: edges[index].other_end(foot) as u32,
            colour: edges[index].colour,
        };
        // The chain as a stalk on each of its ends, from the top down. Every arm ends one of them.
        for &(from, index) in chain.iter().rev().skip(1) {
            self.parts.push(bridge(from, index))?;
        }
        for &(from, index) in chain.iter().skip(1) {
            (self.parts).push(bridge(edges[index].other_end(from), index))?;
        }

        for &(_, index) in &chain {
            edges[index].copies -= 1;
        }
        edges.retain(|edge| edge.copies > 0);
        let core = self.list_parts(block, &edges)?;
        for (&(_, index), before) in chain.iter().zip(0..) {
            let extent = |skipped: u32, end: u32| Extent {
                start: end - length + skipped,
                end,
            };
            let arms = [
                extent(length - before, start + length),
                extent(before, start + 2 * length),
            ];
            self.remains.push(Remains { arms, core })?;
            self.cuts[first_cut as usize + index] = self.remains.end();
        }
        Ok(())
    }

    #[cold]
    fn take_apart(&mut self, shape: Shape) -> Result<Structure, Exhausted> {
        let edges = self.edges(shape).to_vec();
        let parts = self.list_parts(shape, &edges)?;
        let structure = if !matches!(self.parts(parts), [ShapePart::Block { .. }]) {
            Structure::Compound(parts)
        } else if !edges.iter().any(|edge| edge.is_green()) {
            Structure::RedBlue
        } else if edges.iter().any(|it| it.touches_ground() && !it.is_green()) {
            let (mountain, jungle) = mountain_and_jungle(&edges);
            let start = self.list_parts(shape, &jungle)?.start;
            let end = self.list_parts(shape, &mountain)?.end;
            Structure::Mixed(Extent { start, end })
        } else {
            Structure::Jungle
        };
        self.notes[shape.0 as usize].structure = Some(structure);
        Ok(structure)
    }

    /// The parts of some of a shape's edges.
    fn list_parts(&mut self, whole: Shape, edges: &[Edge]) -> Result<Extent, Exhausted> {
        self.budget.spend(WORK_PER_EDGE * edges.len() as u64)?;
        let (start, blocks) = (self.parts.end(), Walk::new(edges).blocks());
        for group in main_line_last(&blocks, self.vertex_count(whole)) {
            match blocks.get(group) {
                (foot, &[edge]) if is_bridge(&[edge]) => {
                    let (top, colour) = (edge.other_end(foot) as u32, edge.colour);
                    let foot = foot as u32;
                    let bridge = ShapePart::Bridge { foot, top, colour };
                    (self.parts).grow_to(self.parts.len() + edge.copies as usize, bridge)?;
                }
                (foot, block) => {
                    let block = self.block(whole, foot, block)?;
                    self.parts.push(block)?;
                }
            }
        }
        let end = self.parts.end();
        Ok(Extent { start, end })
    }

    /// Some of a shape's edges as a block that stands on `foot`.
    fn block(&mut self, whole: Shape, foot: usize, edges: &[Edge]) -> Result<ShapePart, Exhausted> {
        let (edges, former) = compact(foot, edges);
        let fresh = self.notes.end();
        let shape = self.intern(&edges)?;
        if shape.0 == fresh {
            let names = former.iter().map(|&vertex| self.name(whole, vertex));
            self.notes[fresh as usize].names = self.list_vertices(names.collect())?;
        }
        let vertices = self.list_vertices(former.iter().map(|&it| it as u32).collect())?;
        Ok(ShapePart::Block { shape, vertices })
    }

    fn list_vertices(&mut self, vertices: Vec<u32>) -> Result<Extent, Exhausted> {
        let start = self.vertices.end();
        self.vertices.extend(&vertices)?;
        let end = self.vertices.end();
        Ok(Extent { start, end })
    }
}
