//! Answering a query about a block by trying the player's moves.

use smallvec::{SmallVec, smallvec};

use super::remains::Scratch;
use super::{Assured, Bound, Node, Number, Query, Threshold, VertexLoad};
use crate::domain::budget::{Exhausted, Recursive};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{Shape, Shapes};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum BlockMove {
    /// By its place among the block's edges.
    Cut(u32),
    /// A move in a load, by its place among the node's loads.
    Reload(u32),
}

/// A move, and what decides when it is tried.
#[derive(Debug, Clone, Copy)]
struct RankedMove {
    a_move: BlockMove,
    /// Its kind, its merit and its place in [`Merit`], in one word. The greatest goes first.
    priority: i64,
}

impl RankedMove {
    const KIND_SHIFT: u32 = i32::BITS + u16::BITS;

    fn kind(self) -> i16 {
        (self.priority >> Self::KIND_SHIFT) as i16
    }

    fn name(self) -> u16 {
        self.priority as u16
    }
}

/// The kinds of move in the order tried, after the moves in fractions, of which finer go first.
const EXPOSED_CUT: i16 = 0;
const EXPOSED_LOOP: i16 = -1;
const SAFE_CUT: i16 = -2;
const SAFE_LOOP: i16 = -3;

/// A history heuristic. Each move that failed before the winning one passes it the square root of the
/// nodes that it wasted. Trying moves in much the same order everywhere gives more transpositions,
/// which is worth more than judging each node afresh.
#[derive(Debug)]
pub struct Merit {
    by_name: Vec<i32>,
    searched: u64,
}

impl Default for Merit {
    fn default() -> Self {
        Self {
            by_name: vec![0; Self::NAMES * Self::NAMES * 2],
            searched: 0,
        }
    }
}

impl Merit {
    /// Vertices past this many share their merit, which costs time at worst.
    const NAMES: usize = 48;
    pub const BYTES: usize = Self::NAMES * Self::NAMES * 2 * size_of::<i32>();

    /// Forgets what other blocks taught, before one that is large enough for the order to matter.
    pub fn start(&mut self, shapes: &Shapes, block: Shape) {
        if shapes.edges(block).len() >= 24 {
            self.by_name.fill(0);
        }
    }

    #[inline]
    pub fn name(shapes: &Shapes, block: Shape, player: Player, ends: [usize; 2]) -> u16 {
        let [a, b] = ends.map(|end| shapes.name(block, end) as usize % Self::NAMES);
        ((a.min(b) * Self::NAMES + a.max(b)) * 2 + player as usize) as u16
    }

    /// Moves go by kind, and within a kind by merit.
    #[inline]
    fn rank(&self, a_move: BlockMove, name: u16, kind: i16) -> RankedMove {
        let merit = self.by_name[usize::from(name)].abs_diff(i32::MIN);
        let within_kind = i64::from(merit) << u16::BITS | i64::from(name);
        RankedMove {
            a_move,
            priority: i64::from(kind) << RankedMove::KIND_SHIFT | within_kind,
        }
    }

    fn reward(&mut self, winner: u16, failures: &[(u16, u64)]) {
        for &(failed, nodes) in failures {
            let stake = nodes.isqrt() as i32;
            for (name, gain) in [(failed, -stake), (winner, stake)] {
                let merit = &mut self.by_name[usize::from(name)];
                *merit = merit.saturating_add(gain);
            }
        }
    }
}

impl Threshold<'_> {
    /// Whether the player has a move that leaves at least the bar. What each move is found to leave
    /// tightens what is `known`.
    pub(super) fn by_moves(
        &mut self,
        node: Node,
        known: &mut Assured,
        query: Query,
    ) -> Result<bool, Exhausted> {
        let (player, opponent) = (query.player, query.player.opponent());
        let vertices = node.vertices as usize;
        let mut by_vertex: SmallVec<[Number; 64]> = smallvec![Number::ZERO; vertices];
        let mut listed: SmallVec<[VertexLoad; 64]> = smallvec![VertexLoad::default(); vertices];
        let (by_vertex, listed) = (&mut by_vertex[..], &mut listed[..]);
        let scratch = &mut Scratch { by_vertex, listed };
        self.memory.merit.searched += 1;

        // Every move loses value. So an opponent who still wins after moving out of turn wins as
        // things stand, and that is shown on a smaller graph: the reverse of null-move pruning.
        if query.favourite == opponent
            && let Some(spare) = self.best_move(node, opponent)?
            && spare.kind() >= EXPOSED_CUT
            && self.withstands(node, spare.a_move, query, known, scratch)?
        {
            return Ok(false);
        }

        let (mut next, mut others) = (self.best_move(node, player)?, SmallVec::<[_; 32]>::new());
        let (mut reply, mut is_first) = (query.reply(query.bar), true);
        let mut failures = SmallVec::<[_; 24]>::new();
        while let Some(tried) = next {
            let before = self.memory.merit.searched;
            if self.withstands(node, tried.a_move, reply, known, scratch)? {
                self.memory.merit.reward(tried.name(), &failures);
                return Ok(true);
            }
            if let wasted @ 1.. = self.memory.merit.searched - before {
                failures.push((tried.name(), wasted));
            }
            // The first move mostly wins if any does, so only now are the others listed.
            if std::mem::take(&mut is_first) {
                reply.favourite = opponent;
                self.each_move(node, player, |it| others.push(it))?;
                others.retain(|it| it.a_move != tried.a_move);
                others.sort_unstable_by_key(|it| it.priority);
            }
            next = others.pop();
        }
        Ok(false)
    }

    /// Whether the query fails once its player's opponent has made this move.
    #[inline]
    fn withstands(
        &mut self,
        node: Node,
        a_move: BlockMove,
        query: Query,
        known: &mut Assured,
        scratch: &mut Scratch,
    ) -> Result<bool, Exhausted> {
        self.budget().spend(50 + 3 * u64::from(node.vertices))?;
        let mover = query.player.opponent();
        let left = match a_move {
            BlockMove::Cut(index) => {
                scratch.by_vertex.fill(Number::ZERO);
                for entry in node.loads {
                    scratch.by_vertex[entry.vertex as usize] = entry.load;
                }
                let remains = self.shapes.cut(node.block, index as usize)?;
                self.left_by_cut(remains, scratch, query)?
            }
            BlockMove::Reload(place) => {
                let mut count = 0;
                for (mut entry, at) in node.loads.iter().copied().zip(0..) {
                    if at == place {
                        let option = self.numbers.option(entry.load, mover)?;
                        entry.load = option.unwrap_or_default();
                    }
                    scratch.listed[count] = entry;
                    count += usize::from(entry.load != Number::ZERO);
                }
                let loads = &scratch.listed[..count];
                Some(self.ask(Node { loads, ..node }, query)?[mover].number())
            }
        };
        let Some(left) = left else {
            return Ok(false);
        };
        let bound = Bound::new(left, true);
        known[mover] = self.numbers.tighter(known[mover], bound);
        Ok(self.numbers.exceeds(bound, -query.bar))
    }

    #[inline]
    fn best_move(&mut self, node: Node, player: Player) -> Result<Option<RankedMove>, Exhausted> {
        let (a_move, priority) = (BlockMove::Cut(0), i64::MIN);
        let mut best = RankedMove { a_move, priority };
        self.each_move(node, player, |it| {
            best = std::hint::select_unpredictable(it.priority > best.priority, it, best);
        })?;
        Ok((best.priority > priority).then_some(best))
    }

    #[inline]
    fn each_move(
        &mut self,
        node: Node,
        player: Player,
        mut visit: impl FnMut(RankedMove),
    ) -> Result<(), Exhausted> {
        let merit = &self.memory.merit;
        let count = &self.memory.counts.of(self.shapes, node.block)?[player];
        for edge in count.own_edges() {
            let kind = if edge.is_safe { SAFE_CUT } else { EXPOSED_CUT };
            visit(merit.rank(BlockMove::Cut(edge.index), edge.name, kind));
        }
        for (entry, place) in node.loads.iter().zip(0..) {
            let vertex = entry.vertex as usize;
            let kind = match self.numbers.places(entry.load) {
                0 if entry.load.to(player).sign().is_lt() => continue,
                0 if count.is_safe(vertex) => SAFE_LOOP,
                0 => EXPOSED_LOOP,
                places => places.min(i16::MAX as usize) as i16,
            };
            let name = Merit::name(self.shapes, node.block, player, [vertex; 2]);
            visit(merit.rank(BlockMove::Reload(place), name, kind));
        }
        Ok(())
    }
}
