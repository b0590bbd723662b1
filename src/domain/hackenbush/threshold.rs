//! Threshold search for red and blue graphs with cycles, whose values are NP-hard to find.
//!
//! Rather than value every subgraph, ask whether the graph beats the simplest number still
//! possible, and remember the interval that each answer leaves.

use std::cmp::Ordering;

use super::graph::{Edge, GROUND};
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::game::tables::Memo;
use crate::domain::game::{Dyadic, Player};

/// A set of edges, a bit each.
type Edges = u64;

/// A number with [`PLACES`] binary places, which is enough for any value of as many edges.
type Fixed = i64;
const PLACES: usize = 56;
const ONE: Fixed = 1 << PLACES;

#[derive(Debug)]
pub(super) struct Web {
    budget: Budget,
    owned: [Edges; 2],
    on_ground: Edges,
    /// For each edge, those that share a vertex with it off the ground.
    touching: [Edges; 64],
    /// For each player, what a subgraph is known to be worth to them at least.
    known: Memo<Edges, [Fixed; 2]>,
}

fn members(mut set: Edges) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        next
    })
}

impl Web {
    /// The graph with each vertex's number grown on it as a stalk, if that is red and blue and has
    /// at most [`PLACES`] edges.
    pub fn new<'a>(
        edges: &[Edge],
        numbers: impl Iterator<Item = &'a Dyadic>,
        budget: &Budget,
    ) -> Option<Self> {
        let mut owned = [0; 2];
        let mut at_vertex = [0; PLACES + 2];
        let mut count = 0;
        let mut add = |ends: [usize; 2], owner: Player| {
            owned[owner] |= 1 << count;
            for end in ends {
                *at_vertex.get_mut(end)? |= 1 << count;
            }
            count += 1;
            (count <= PLACES).then_some(())
        };
        for edge in edges {
            add(edge.ends(), edge.colour.owner()?)?;
        }
        let mut fresh = super::graph::vertex_count(edges)..;
        for (mut foot, number) in numbers.enumerate() {
            for (owner, top) in number.signs().zip(&mut fresh) {
                add([foot, top], owner)?;
                foot = top;
            }
        }
        let mut touching = [0; 64];
        for &edges in &at_vertex[GROUND + 1..] {
            members(edges).for_each(|edge| touching[edge] |= edges);
        }
        Some(Self {
            budget: budget.clone(),
            owned,
            on_ground: at_vertex[GROUND],
            touching,
            known: Memo::new(budget),
        })
    }

    pub fn value(&mut self) -> Result<Dyadic, Exhausted> {
        self.narrow(|_, _| false)
    }

    pub fn compare(&mut self, number: &Dyadic) -> Result<Ordering, Exhausted> {
        let near = self.narrow(|player, beaten| player.view(beaten.cmp(number)).is_ge())?;
        Ok(near.cmp(number))
    }

    /// Follows the value's sign expansion, to its end or until a number that it beats for a player
    /// is `enough`.
    fn narrow(&mut self, enough: impl Fn(Player, &Dyadic) -> bool) -> Result<Dyadic, Exhausted> {
        let all = self.owned[Player::Left] | self.owned[Player::Right];
        let mut beaten: [Option<Dyadic>; 2] = [None, None];
        'signs: loop {
            let guess = Dyadic::simplest_between(beaten[0].as_ref(), beaten[1].as_ref());
            let fixed = guess.scaled(PLACES);
            let settled = Player::BOTH
                .into_iter()
                .any(|p| beaten[p].as_ref().is_some_and(|b| enough(p, b)));
            if settled {
                return Ok(guess);
            }
            for player in Player::BOTH {
                if self.exceeds(all, player, fixed * Fixed::from(player.sign()))? {
                    beaten[player] = Some(guess);
                    continue 'signs;
                }
            }
            return Ok(guess);
        }
    }

    fn reach(&self, from: Edges, within: Edges) -> Edges {
        let mut reached = from & within;
        let mut frontier = reached;
        while frontier != 0 {
            let next = members(frontier).fold(0, |next, edge| next | self.touching[edge]);
            frontier = next & within & !reached;
            reached |= frontier;
        }
        reached
    }

    fn assured(&self, edges: Edges, player: Player) -> Fixed {
        let safe = self.reach(self.on_ground, edges & self.owned[player]);
        let theirs = edges & self.owned[player.opponent()];
        let theirs = self.reach(self.on_ground | safe, safe | theirs) & theirs;
        (Fixed::from(safe.count_ones()) - Fixed::from(theirs.count_ones())) * ONE
    }

    /// Whether the subgraph is worth more than `bar` to the player.
    fn exceeds(&mut self, edges: Edges, player: Player, bar: Fixed) -> Result<bool, Exhausted> {
        let opponent = player.opponent();
        self.budget.spend(100)?;
        let mut known = self
            .known
            .get(&edges)
            .unwrap_or_else(|| Player::BOTH.map(|p| self.assured(edges, p)));
        if known[player] > bar {
            return Ok(true);
        }
        if -known[opponent] <= bar {
            return Ok(false);
        }
        let mut wins = false;
        for edge in members(edges & self.owned[player]) {
            let rest = self.reach(self.on_ground, edges & !(1 << edge));
            if (edges ^ rest) & self.owned[player] == 1 << edge
                && !self.exceeds(rest, opponent, -bar)?
            {
                wins = true;
                break;
            }
        }
        if !wins && (bar % ONE != 0 || bar < 0) {
            let step = (bar & -bar).min(ONE);
            wins = !self.exceeds(edges, opponent, -(bar + step))?;
            known = self.known.get(&edges).unwrap_or(known);
        }
        if wins {
            known[player] = known[player].max(bar + 1);
        } else {
            known[opponent] = known[opponent].max(-bar);
        }
        self.known.put(edges, known)?;
        Ok(wins)
    }
}
