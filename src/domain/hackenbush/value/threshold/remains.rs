//! Answering a query about what a cut leaves: arms, and a core that may be several blocks.
//!
//! A value rises with each load (the colon principle). So a player who wins with a block's value
//! rounded against them wins with the true one, and blocks that hang from another are valued only
//! to as many places as that takes.

use smallvec::SmallVec;

use super::{Burden, Node, Number, Query, Threshold, list_burdens};
use crate::domain::budget::{Exhausted, Recursive};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{Colour, GROUND, Remains, Run, ShapePart};

#[derive(Debug, Clone, Copy)]
struct Rounding {
    against: Player,
    places: usize,
}

/// Ever finer roundings, each against both players.
fn roundings(first: Player) -> impl Iterator<Item = Rounding> {
    let mut next = Rounding {
        against: first,
        places: 0,
    };
    std::iter::repeat_with(move || {
        let this = next;
        next.against = this.against.opponent();
        if next.against == first {
            next.places += 1 + this.places / 4;
        }
        this
    })
}

impl Threshold<'_> {
    /// The answer for what a cut leaves of a block with a load on each vertex, which it uses up.
    #[inline]
    pub(super) fn wins_remains(
        &mut self,
        Remains { arms, core }: Remains,
        loads: &mut [Number],
        room: &mut [Burden],
        mut query: Query,
    ) -> Result<bool, Exhausted> {
        for arm in arms {
            let bridges = self.shapes.parts(arm);
            if let Some(&ShapePart::Bridge { foot, .. }) = bridges.last() {
                let edges = bridges.iter().filter_map(|part| stalk_edge(part, loads));
                let stalk = self.numbers.stalk(edges)?;
                loads[foot as usize] = self.numbers.add(loads[foot as usize], stalk)?;
            }
        }
        if let &[ShapePart::Block { shape, vertices }] = self.shapes.parts(core) {
            query.bar = self
                .numbers
                .add(query.bar, -loads[GROUND].to(query.player))?;
            let own = self.shapes.vertices(vertices)[GROUND + 1..].iter();
            let burdens = list_burdens(own.map(|&at| loads[at as usize]), room);
            let (block, vertices) = (shape, vertices.places().len() as u32);
            return self.wins(
                Node {
                    block,
                    vertices,
                    burdens,
                },
                query,
            );
        }
        self.wins_parts(core, loads, room, query)
    }

    fn wins_parts(
        &mut self,
        parts: Run,
        loads: &mut [Number],
        room: &mut [Burden],
        query: Query,
    ) -> Result<bool, Exhausted> {
        let is_block = |part: &&ShapePart| matches!(part, ShapePart::Block { .. });
        if self.shapes.parts(parts).iter().filter(is_block).count() <= 1 {
            let (against, places) = (query.favourite, usize::MAX);
            return self.wins_rounded(parts, loads, room, query, Rounding { against, places });
        }
        // This ends, for in the end nothing is rounded and the two sides agree.
        let mut wins = false;
        for rounding in roundings(query.favourite) {
            let mut loads: SmallVec<[Number; 64]> = SmallVec::from_slice(loads);
            wins = self.wins_rounded(parts, &mut loads, room, query, rounding)?;
            if wins == (rounding.against == query.player) {
                break;
            }
        }
        Ok(wins)
    }

    /// Values every part except the last block and the bridges under it. It then works out what
    /// that block must be worth for the whole to pass the bar, and asks only that.
    fn wins_rounded(
        &mut self,
        parts: Run,
        loads: &mut [Number],
        room: &mut [Burden],
        query: Query,
        rounding: Rounding,
    ) -> Result<bool, Exhausted> {
        self.budget().spend(30 + 3 * loads.len() as u64)?;
        let is_block = |&place: &usize| matches!(self.shapes.part(place), ShapePart::Block { .. });
        let last = parts.places().rev().find(is_block);
        for place in parts.places() {
            let (foot, value) = match self.shapes.part(place) {
                bridge @ ShapePart::Bridge { foot, .. } => {
                    let edge = stalk_edge(&bridge, loads);
                    (foot, self.numbers.stalk(edge.into_iter())?)
                }
                ShapePart::Block { shape, vertices } => {
                    let vertices = self.shapes.vertices(vertices);
                    let (block, foot) = (shape, vertices[0]);
                    let own = vertices[GROUND + 1..].iter().map(|&at| loads[at as usize]);
                    let vertices = vertices.len() as u32;
                    let burdens = list_burdens(own, room);
                    let node = Node {
                        block,
                        vertices,
                        burdens,
                    };
                    if Some(place) == last {
                        let trunk = place + 1..parts.places().end;
                        let favourite = rounding.against;
                        return self.wins_on(node, trunk, loads, Query { favourite, ..query });
                    }
                    let bracket = self.follow_signs(node, |_, _, it| it <= rounding.places)?;
                    (foot, bracket[rounding.against].unwrap_or_default())
                }
            };
            loads[foot as usize] = self.numbers.add(loads[foot as usize], value)?;
        }
        let level = self
            .numbers
            .add(query.bar, -loads[GROUND].to(query.player))?;
        Ok(level.sign().is_lt())
    }

    /// The answer for a block on a trunk of bridges, given from the top down by their places.
    fn wins_on(
        &mut self,
        node: Node,
        trunk: std::ops::Range<usize>,
        loads: &[Number],
        query: Query,
    ) -> Result<bool, Exhausted> {
        let mut level = self
            .numbers
            .add(query.bar.to(query.player), -loads[GROUND])?;
        let trunk = trunk.rev().map(|place| self.shapes.part(place));
        for (owner, beside) in trunk.filter_map(|part| stalk_edge(&part, loads)) {
            // Whatever stands on it, an edge is worth something to its owner.
            if level.to(owner).sign().is_le() {
                return Ok(owner == query.player);
            }
            level = self.numbers.load_on(owner, level)?;
            level = self.numbers.add(level, -beside)?;
        }
        let bar = level.to(query.player);
        self.wins(node, Query { bar, ..query })
    }
}

/// A bridge's owner, and the load on its top. A block has no loops.
#[inline]
fn stalk_edge(part: &ShapePart, loads: &[Number]) -> Option<(Player, Number)> {
    let ShapePart::Bridge { top, colour, .. } = *part else {
        return None;
    };
    let owner = if colour == Colour::Red {
        Player::Right
    } else {
        Player::Left
    };
    Some((owner, loads[top as usize]))
}
