//! The bounds that the threshold search has proved, and what follows from them for other loads.
//!
//! A block's value rises strictly with each load, but by no more than the load does, since a spare
//! move is worth most on the ground. So a bound holds under any other loads, less the total by which
//! they fall short of those that it was proved for.

use wide::u16x16;

use super::{Answer, Bound, Node, Numbers, VertexLoad};
use crate::domain::budget::{Budget, Exhausted, Id, Interner, Memo, Reservation, Store};
use crate::domain::game::Player;

/// Proofs are tried sixteen at a time, each in a lane of its own.
type Row = u16x16;
const LANES: usize = 16;

/// A block's list holds this many of each player's proofs. Past that it overwrites the oldest.
const MOST_LISTED: usize = 512;
const MOST_VERTICES: usize = 63;

/// The low half of a [`Bound::packed`], its high half, and then the high half of each load.
type Column = [u16; MOST_VERTICES + 1];

/// One player's proofs about one block: columns side by side, in groups of [`LANES`].
#[derive(Debug, Clone, Default)]
struct List {
    rows: Vec<Row>,
    added: usize,
}

#[derive(Debug)]
pub struct Proofs {
    by_shape: Store<[List; 2]>,
    held: Reservation,
    /// The proofs that fit no column, or came once their list was full. They serve only their own loads.
    exact: Memo<(Id, Id, Player), Bound>,
    exact_loads: Interner<VertexLoad>,
}

impl Proofs {
    pub fn new(budget: &Budget) -> Self {
        Self {
            by_shape: Store::new(budget),
            held: Reservation::empty(budget),
            exact: Memo::new(budget),
            exact_loads: Interner::new(budget),
        }
    }

    /// A bound on what the node is worth to `player` that reaches the one `needed`, if any follows.
    pub(super) fn find(
        &self,
        node: Node,
        player: Player,
        needed: Bound,
        numbers: &Numbers,
    ) -> Option<Bound> {
        let list = &self.by_shape.get(node.block.0 as usize)?[player];
        let mut room = [ZERO; _];
        let column = column(node, player, needed, &mut room);
        let listed = column.and_then(|column| list.find(column));
        if listed.is_some() || (column.is_some() && list.added <= MOST_LISTED) {
            return listed;
        }
        let loads = self.exact_loads.find(node.loads)?;
        let bound = self.exact.get(&(node.block.0, loads, player))?;
        numbers.order(bound, needed).is_ge().then_some(bound)
    }

    /// Keeps an answer, so that [`Proofs::find`] gives at least the bound that was `needed`.
    pub(super) fn add(
        &mut self,
        node: Node,
        Answer { winner, bound }: Answer,
        needed: Bound,
    ) -> Result<(), Exhausted> {
        let shape = node.block.0;
        (self.by_shape).grow_to(shape as usize + 1, Default::default())?;
        let list = &mut self.by_shape[shape as usize][winner];
        // The same query must look where this is put, so both bounds have to fit a column.
        let listed = bound
            .packed()
            .and(needed.packed())
            .map_or(needed, |_| bound);
        if let Some(column) = column(node, winner, listed, &mut [ZERO; _]) {
            list.add(column, &mut self.held)?;
            if list.added <= MOST_LISTED {
                return Ok(());
            }
        }
        let loads = self.exact_loads.intern(node.loads)?;
        self.exact.put((shape, loads, winner), bound).map(drop)
    }
}

/// The high half of a packed 0.
const ZERO: u16 = 1 << 15;

/// A node and a bound as `player` sees them, if they fit a column exactly.
#[inline(always)]
fn column<'a>(node: Node, player: Player, bound: Bound, room: &'a mut Column) -> Option<&'a [u16]> {
    let (column, bound) = (room.get_mut(..=node.vertices as usize)?, bound.packed()?);
    (column[0], column[1]) = (bound as u16, (bound >> 16) as u16);
    for entry in node.loads {
        let load = Bound::new(entry.load.to(player), false).packed();
        column[1 + entry.vertex as usize] = (load.filter(|&it| it as u16 == 0)? >> 16) as u16;
    }
    Some(column)
}

impl List {
    /// Goes backwards, since the latest proofs are the likeliest to serve.
    #[inline]
    fn find(&self, column: &[u16]) -> Option<Bound> {
        let (&[low, high], loads) = column.split_first_chunk()?;
        let needed = u32::from(high) << 16 | u32::from(low);
        for group in self.rows.rchunks_exact(column.len()) {
            let ([lows, highs], proved_for) = group.split_first_chunk()?;
            let pairs = || proved_for.iter().zip(loads);
            let highs = pairs().fold(*highs, |highs, (theirs, &load)| {
                highs.saturating_sub(theirs.saturating_sub(Row::splat(load)))
            });
            // An empty lane, or one that has saturated, is at 0. No packed bound is that low.
            let mut lanes = highs.simd_ge(Row::splat(high)).to_bitmask();
            let mut best = None;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let [low, high] = [lows, &highs].map(|row| u32::from(row.as_array()[lane]));
                let bound = high << 16 | low;
                // Any better load makes it strict.
                let is_strict = bound == needed - 1
                    && pairs().any(|(theirs, &load)| load > theirs.as_array()[lane]);
                best = best.max(Some(bound | u32::from(is_strict)));
            }
            if best >= Some(needed) {
                return best.map(Bound::unpacked);
            }
        }
        None
    }

    fn add(&mut self, column: &[u16], held: &mut Reservation) -> Result<(), Exhausted> {
        let place = self.added % MOST_LISTED;
        let first_row = place / LANES * column.len();
        if first_row == self.rows.len() {
            if first_row == self.rows.capacity() {
                let more = first_row.max(column.len());
                held.add(more * size_of::<Row>())?;
                self.rows.reserve_exact(more);
            }
            self.rows.resize(first_row + column.len(), Row::ZERO);
        }
        for (row, &item) in self.rows[first_row..].iter_mut().zip(column) {
            row.as_mut_array()[place % LANES] = item;
        }
        self.added += 1;
        Ok(())
    }
}
