//! Answering a query about a block by trying the player's moves.

use smallvec::{SmallVec, smallvec};

use super::remains::Scratch;
use super::{Answer, Bound, Merit, Node, Number, Query, Threshold, VertexLoad};
use crate::domain::budget::{Exhausted, Recursive};
use crate::domain::game::Player;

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

    /// Moves go by kind, and within a kind by merit.
    #[inline]
    fn new(a_move: BlockMove, kind: i16, name: u16, merit: &Merit) -> Self {
        let merit = merit.of(name).abs_diff(i32::MIN);
        let within_kind = i64::from(merit) << u16::BITS | i64::from(name);
        let priority = i64::from(kind) << Self::KIND_SHIFT | within_kind;
        Self { a_move, priority }
    }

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

impl Threshold<'_> {
    /// The answer, if one move in the node settles the query.
    pub(super) fn by_moves(
        &mut self,
        node: Node,
        query: Query,
    ) -> Result<Option<Answer>, Exhausted> {
        let (player, opponent) = (query.player, query.player.opponent());
        let vertices = node.vertices as usize;
        let mut by_vertex: SmallVec<[Number; 64]> = smallvec![Number::ZERO; vertices];
        let mut listed: SmallVec<[VertexLoad; 64]> = smallvec![VertexLoad::default(); vertices];
        let (by_vertex, listed) = (&mut by_vertex[..], &mut listed[..]);
        let scratch = &mut Scratch { by_vertex, listed };
        self.merit.searched += 1;

        // Every move loses value. So an opponent who still wins after moving out of turn wins as
        // things stand, and that is shown on a smaller graph: the reverse of null-move pruning.
        if query.favourite == opponent
            && let Some(spare) = self.best_move(node, opponent)?
            && spare.kind() >= EXPOSED_CUT
            && let Some(answer) = self.withstands(node, spare.a_move, query, scratch)?
        {
            return Ok(Some(answer));
        }

        let (mut next, mut others) = (self.best_move(node, player)?, SmallVec::<[_; 32]>::new());
        let (mut reply, mut is_first) = (query.reply(query.bar), true);
        let mut failures = SmallVec::<[_; 24]>::new();
        while let Some(tried) = next {
            let before = self.merit.searched;
            if let Some(answer) = self.withstands(node, tried.a_move, reply, scratch)? {
                self.merit.reward(tried.name(), &failures);
                return Ok(Some(answer));
            }
            if let wasted @ 1.. = self.merit.searched - before {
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
        Ok(None)
    }

    /// The answer, if the query fails once its player's opponent has made this move.
    #[inline]
    fn withstands(
        &mut self,
        node: Node,
        a_move: BlockMove,
        query: Query,
        scratch: &mut Scratch,
    ) -> Result<Option<Answer>, Exhausted> {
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
                let answer = self.ask(Node { loads, ..node }, query)?;
                (answer.winner == mover).then(|| answer.bound.number())
            }
        };
        Ok(left.map(|left| Answer {
            winner: mover,
            bound: Bound::new(left, true),
        }))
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
        let merit = &*self.merit;
        let count = &self.memory.counts.of(self.shapes, node.block)?[player];
        for edge in count.own_edges() {
            let kind = if edge.is_safe { SAFE_CUT } else { EXPOSED_CUT };
            let cut = BlockMove::Cut(edge.index);
            visit(RankedMove::new(cut, kind, edge.name, merit));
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
            visit(RankedMove::new(BlockMove::Reload(place), kind, name, merit));
        }
        Ok(())
    }
}
