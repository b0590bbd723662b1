//! One-line rules for choosing a move in Hackenbush, and the screening that keeps them near chance.
//!
//! A rule takes the move that is highest, or lowest, by one measure. Each keeps two running debts:
//! how far it has been above chance so far, and how far below. A position is kept unless it adds to
//! the debts, weighted by their size. This is Blackwell's approachability strategy, so the debts
//! stay bounded, and no rule needs a weight of its own.

use crate::domain::game::Player;
use crate::domain::hackenbush::{Colour, LegalMove, Position};

const MEASURES: usize = 20;

/// In hundredths: how far above chance a rule may stay, and how far below.
const ALLOWED: [i64; 2] = [4, 12];

/// What a position may add to the weighted debts. With more, more are kept and the debts are larger.
const SLACK: i64 = 40_000;

#[derive(Debug, Clone, Default)]
pub(super) struct Balance {
    debts: Vec<i64>,
}

impl Balance {
    pub fn has_screened(&self) -> bool {
        !self.debts.is_empty()
    }

    /// Whether to keep a position in which these edges win. If so, it is counted.
    pub fn keeps(&mut self, position: &Position, player: Player, winning: &[u32]) -> bool {
        let moves = measures(position, player);
        let percent = |edges: &mut dyn Iterator<Item = u32>| {
            let count = |(all, won), edge| (all + 1, won + i64::from(winning.contains(&edge)));
            let (all, won) = edges.fold((0, 0), count);
            100 * won / i64::max(all, 1)
        };
        let chance = percent(&mut moves.iter().map(|&(edge, _)| edge));
        let rules = (0..MEASURES).flat_map(|measure| [(measure, 1), (measure, -1)]);
        let changes = Vec::from_iter(rules.flat_map(|(measure, sign)| {
            let best = moves.iter().map(|(_, it)| sign * it[measure]).max();
            let chosen = moves
                .iter()
                .filter(|(_, it)| Some(sign * it[measure]) == best);
            let lead = percent(&mut chosen.map(|&(edge, _)| edge)) - chance;
            [lead - ALLOWED[0], -lead - ALLOWED[1]]
        }));
        self.debts.resize(changes.len(), 0);
        let pairs = self.debts.iter().zip(&changes);
        let is_kept = pairs.map(|(debt, change)| debt * change).sum::<i64>() <= SLACK;
        for (debt, change) in self.debts.iter_mut().zip(changes).filter(|_| is_kept) {
            *debt = (*debt + change).max(0);
        }
        is_kept
    }
}

/// What is met on a shortest way from the ground up an edge.
#[derive(Clone, Copy, Default)]
struct Path {
    /// Its first edge, which tells the parts of a position apart.
    foot: usize,
    last: Option<Colour>,
    length: i32,
    changes: i32,
    since_first_change: i32,
    since_last_change: i32,
    opposing: i32,
}

/// Each legal move, with what can be seen of it without any theory.
fn measures(position: &Position, player: Player) -> Vec<(u32, [i32; MEASURES])> {
    let (edges, depths) = (Vec::from_iter(position.list()), position.depths());
    let is_opposing =
        |edge: usize| i32::from(edges[edge].colour == [Colour::Red, Colour::Blue][player]);
    let lower_first = |edge: usize| {
        let mut ends = edges[edge].ends;
        ends.sort_by_key(|&end| depths[end]);
        ends
    };
    let mut order = Vec::from_iter(0..edges.len());
    order.sort_by_key(|&edge| depths[lower_first(edge)[0]]);
    let (mut paths, mut to_vertex) = (vec![Path::default(); edges.len()], vec![None; depths.len()]);
    to_vertex[0] = Some(Path::default());
    for edge in order {
        let ([lower, upper], colour) = (lower_first(edge), edges[edge].colour);
        let below = to_vertex[lower].unwrap_or_default();
        let is_change = below.last.is_some_and(|last| last != colour);
        paths[edge] = Path {
            foot: if lower == 0 { edge } else { below.foot },
            last: Some(colour),
            length: below.length + 1,
            changes: below.changes + i32::from(is_change),
            since_first_change: below.since_first_change
                + i32::from(is_change || below.changes > 0),
            since_last_change: if is_change {
                0
            } else {
                below.since_last_change + 1
            },
            opposing: below.opposing + is_opposing(edge),
        };
        to_vertex[upper].get_or_insert(paths[edge]);
    }

    let moves = position.moves(player);
    let count = |edges: &mut dyn Iterator<Item = usize>| {
        edges.fold((0, 0), |(all, opposing), edge| {
            (all + 1, opposing + is_opposing(edge))
        })
    };
    let measure = |a_move: &LegalMove| {
        let (edge, all) = (a_move.edge as usize, 0..edges.len());
        let (path, [lower, upper]) = (paths[edge], lower_first(edge));
        let at = |vertex| count(&mut all.clone().filter(|&it| edges[it].ends.contains(&vertex)));
        let ((at_lower, opposing_lower), (at_upper, opposing_upper)) = (at(lower), at(upper));
        let (fallen, opposing_fallen) =
            count(&mut moves.fallen(a_move).into_iter().map(|it| it as usize));
        let part = all.clone().filter(|&it| paths[it].foot == path.foot);
        let (in_part, opposing_in_part) = count(&mut part.clone());
        let is_leaf = i32::from(at_upper == 1);
        let seen = [
            path.length,
            path.changes,
            path.since_first_change,
            path.since_last_change,
            path.opposing,
            is_opposing(path.foot),
            fallen,
            fallen % 2,
            opposing_fallen,
            2 * opposing_fallen - fallen,
            i32::from(fallen == 0),
            is_leaf,
            100 * is_leaf - path.length,
            at_lower,
            at_upper,
            at_lower + at_upper,
            opposing_lower + opposing_upper,
            in_part,
            2 * opposing_in_part - in_part,
            part.map(|it| paths[it].length).max().unwrap_or(0),
        ];
        (a_move.edge, seen)
    };
    moves.legal.iter().map(measure).collect()
}
