//! Answering a query about what a cut leaves: arms, and a core that may be several blocks.
//!
//! A value rises with each load (the colon principle). So a player who wins with a block's value
//! rounded against them wins with the true one, and blocks that hang from another are valued only
//! to as many places as that takes.

use std::ops::{ControlFlow, Range};

use smallvec::SmallVec;

use super::{Bound, Node, Number, Query, Threshold, VertexLoad};
use crate::domain::budget::{Exhausted, Recursive};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{Extent, GROUND, Remains, Shape, ShapePart};

#[derive(Debug, Clone, Copy)]
struct ValueRounding {
    against: Player,
    places: usize,
}

/// Room for what a move leaves of a block.
pub(super) struct Scratch<'a> {
    pub by_vertex: &'a mut [Number],
    pub listed: &'a mut [VertexLoad],
}

impl Scratch<'_> {
    /// The node for a block on some of the vertices.
    #[inline]
    fn node(&mut self, block: Shape, vertices: &[u32]) -> Node<'_> {
        let loads = vertices[GROUND + 1..].iter();
        let loads = loads.map(|&at| self.by_vertex[at as usize]);
        Node::new(block, loads, self.listed)
    }
}

impl Threshold<'_> {
    /// If the query fails on what a cut leaves, a lower bound on its worth to the player who cut.
    /// The scratch loads are used up.
    #[inline]
    pub(super) fn left_by_cut(
        &mut self,
        Remains { arms, core }: Remains,
        scratch: &mut Scratch,
        query: Query,
    ) -> Result<Option<Number>, Exhausted> {
        let loads = &mut *scratch.by_vertex;
        for arm in arms {
            let bridges = self.shapes.parts(arm);
            if let Some(&ShapePart::Bridge { foot, .. }) = bridges.last() {
                let edges = bridges.iter().filter_map(|part| stalk_edge(part, loads));
                let stalk = self.numbers.stalk(edges)?;
                loads[foot as usize] = self.numbers.add(loads[foot as usize], stalk)?;
            }
        }
        let mover = query.player.opponent();
        let grounded = loads[GROUND].to(mover);
        match *self.shapes.parts(core) {
            [] => {
                let left = Bound::new(grounded, false);
                Ok(self.numbers.reaches(left, -query.bar).then_some(grounded))
            }
            [ShapePart::Block { shape, vertices }] => {
                let bar = self.numbers.add(query.bar, grounded)?;
                let node = scratch.node(shape, self.shapes.vertices(vertices));
                let answer = self.ask(node, Query { bar, ..query })?;
                let left = (answer.winner == mover).then(|| answer.bound.number());
                left.map(|left| self.numbers.add(left, grounded))
                    .transpose()
            }
            _ => Ok((!self.wins_parts(core, scratch, query)?).then_some(-query.bar)),
        }
    }

    fn wins_parts(
        &mut self,
        parts: Extent,
        scratch: &mut Scratch,
        query: Query,
    ) -> Result<bool, Exhausted> {
        let is_block = |part: &&ShapePart| matches!(part, ShapePart::Block { .. });
        let (mut against, mut places) = (query.favourite, 0);
        if self.shapes.parts(parts).iter().filter(is_block).count() <= 1 {
            return self.wins_rounded(parts, scratch, query, ValueRounding { against, places });
        }
        let before: SmallVec<[Number; 64]> = SmallVec::from_slice(scratch.by_vertex);
        // Each player in turn, ever more finely. In the end nothing is rounded, and the two agree.
        loop {
            let wins =
                self.wins_rounded(parts, scratch, query, ValueRounding { against, places })?;
            if wins == (against == query.player) {
                return Ok(wins);
            }
            scratch.by_vertex.copy_from_slice(&before);
            against = against.opponent();
            if against == query.favourite {
                places += 1 + places / 4;
            }
        }
    }

    /// Values every part except the last block and the bridges under it. It then works out what
    /// that block must be worth for the whole to pass the bar, and asks only that.
    fn wins_rounded(
        &mut self,
        parts: Extent,
        scratch: &mut Scratch,
        query: Query,
        rounding: ValueRounding,
    ) -> Result<bool, Exhausted> {
        self.budget()
            .spend(30 + 3 * scratch.by_vertex.len() as u64)?;
        let is_block = |&place: &usize| matches!(self.shapes.part(place), ShapePart::Block { .. });
        let last = parts.places().rev().find(is_block);
        for place in parts.places() {
            let (foot, value) = match self.shapes.part(place) {
                bridge @ ShapePart::Bridge { foot, .. } => {
                    let edge = stalk_edge(&bridge, scratch.by_vertex);
                    (foot, self.numbers.stalk(edge.into_iter())?)
                }
                ShapePart::Block { shape, vertices } if Some(place) == last => {
                    let trunk = place + 1..parts.places().end;
                    let bar = match self.bar_above(trunk, scratch.by_vertex, query)? {
                        ControlFlow::Continue(bar) => bar,
                        ControlFlow::Break(winner) => return Ok(winner == query.player),
                    };
                    let node = scratch.node(shape, self.shapes.vertices(vertices));
                    let mut query = Query { bar, ..query };
                    query.favourite = rounding.against;
                    return Ok(self.ask(node, query)?.winner == query.player);
                }
                ShapePart::Block { shape, vertices } => {
                    let vertices = self.shapes.vertices(vertices);
                    let (foot, node) = (vertices[0], scratch.node(shape, vertices));
                    let bracket = self.follow_signs(node, |_, _, it| it <= rounding.places)?;
                    (foot, bracket[rounding.against].unwrap_or_default())
                }
            };
            let load = &mut scratch.by_vertex[foot as usize];
            *load = self.numbers.add(*load, value)?;
        }
        let whole = Bound::new(scratch.by_vertex[GROUND].to(query.player), false);
        Ok(self.numbers.exceeds(whole, query.bar))
    }

    /// The bar for what stands on a trunk of bridges, given from the top down by their places; or
    /// else who wins whatever stands there.
    fn bar_above(
        &mut self,
        trunk: Range<usize>,
        loads: &[Number],
        query: Query,
    ) -> Result<ControlFlow<Player, Number>, Exhausted> {
        let mut level = self
            .numbers
            .add(query.bar.to(query.player), -loads[GROUND])?;
        let trunk = trunk.rev().map(|place| self.shapes.part(place));
        for (owner, beside) in trunk.filter_map(|part| stalk_edge(&part, loads)) {
            // Whatever stands on it, an edge is worth something to its owner.
            if level.to(owner).sign().is_le() {
                return Ok(ControlFlow::Break(owner));
            }
            level = self.numbers.load_on(owner, level)?;
            level = self.numbers.add(level, -beside)?;
        }
        Ok(ControlFlow::Continue(level.to(query.player)))
    }
}

/// A bridge's owner, and the load on its top. A block has no loops.
#[inline]
fn stalk_edge(part: &ShapePart, loads: &[Number]) -> Option<(Player, Number)> {
    let ShapePart::Bridge { top, colour, .. } = *part else {
        return None;
    };
    Some((colour.owner()?, loads[top as usize]))
}
