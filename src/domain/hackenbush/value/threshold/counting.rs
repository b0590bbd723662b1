//! What a red and blue graph is worth to one player at least, by counting.
//!
//! Their *safe* edges reach the ground through their own colour, so cannot be felled and can be
//! left till last. They may give up all the others, and with them whatever of the opponent's then
//! falls. Or they may keep some that are *guarded*: `n` edges that stand or fall together with
//! `n + 1` of the opponent's are worth `n` moves, for each cut of a guard can be answered there,
//! and felling them costs the opponent as much as it gains.

use smallvec::SmallVec;

use super::{Bound, Merit, Number, Numbers, VertexLoad};
use crate::domain::budget::{Budget, Exhausted, Reservation, Store};
use crate::domain::game::Player;
use crate::domain::hackenbush::graph::{Colour, Edge, Shape, Shapes, grounded};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Footing {
    Safe,
    /// It still stands when the player has given up every edge that is not safe.
    Held,
    Loose,
}

#[derive(Debug, Clone, Copy)]
pub struct OwnEdge {
    pub index: u32,
    /// Its place in [`Merit`].
    pub name: u16,
    pub is_safe: bool,
}

/// Both players' bounds for each block, made on first use.
#[derive(Debug)]
pub struct CountingBounds {
    by_shape: Store<Option<[CountingBound; 2]>>,
    held: Reservation,
    budget: Budget,
}

impl CountingBounds {
    pub fn new(budget: &Budget) -> Self {
        Self {
            by_shape: Store::new(budget),
            held: Reservation::empty(budget),
            budget: budget.clone(),
        }
    }

    #[inline]
    pub fn of(&mut self, shapes: &Shapes, block: Shape) -> Result<&[CountingBound; 2], Exhausted> {
        self.by_shape.grow_to(block.0 as usize + 1, None)?;
        Ok(match &mut self.by_shape[block.0 as usize] {
            Some(both) => both,
            none => {
                self.budget.spend(50 * shapes.edges(block).len() as u64)?;
                let both = Player::BOTH.map(|player| CountingBound::new(shapes, block, player));
                self.held.add(both.iter().map(CountingBound::size).sum())?;
                none.insert(both)
            }
        })
    }
}

/// One player's edges in a block, and the part of their count that does not depend on the loads.
#[derive(Debug, Clone)]
pub struct CountingBound {
    player: Player,
    /// By vertex.
    posts: Box<[Post]>,
    /// The first `exposed` are those that are not safe.
    own: Box<[OwnEdge]>,
    exposed: usize,
    /// Safe edges less the opponent's that are held, and less all the opponent's.
    leads: [i64; 2],
    holds_the_ground: bool,
}

impl CountingBound {
    fn new(shapes: &Shapes, block: Shape, player: Player) -> Self {
        let edges = shapes.edges(block);
        let is_own = |edge: &Edge| edge.colour == Colour::of(player);
        let safe = grounded(edges, |index| is_own(&edges[index]));
        let is_exposed = |edge: &Edge| is_own(edge) && !safe[edge.ends()[0]];
        let held = grounded(edges, |index| !is_exposed(&edges[index]));
        let post = |(&safe, &held)| Post {
            footing: match (safe, held) {
                (true, _) => Footing::Safe,
                (false, true) => Footing::Held,
                (false, false) => Footing::Loose,
            },
            guards: 0,
            is_anchor: false,
        };
        let mut posts: Box<[_]> = safe.iter().zip(&held).map(post).collect();
        let own = edges.iter().zip(0..).filter(|(edge, _)| is_own(edge));
        let own = own.map(|(edge, index)| OwnEdge {
            index,
            name: Merit::name(shapes, block, player, edge.ends()),
            is_safe: safe[edge.ends()[0]],
        });
        let mut own: SmallVec<[_; 64]> = own.collect();
        own.sort_by_key(|edge| edge.is_safe);
        let exposed = own.partition_point(|edge| !edge.is_safe);

        let mut need = vec![0; posts.len()];
        for edge in own[..exposed].iter().map(|it| edges[it.index as usize]) {
            for end in edge.ends() {
                need[end] += i64::from(edge.copies);
            }
        }
        let mut leads = [0; 2];
        for edge in edges.iter().filter(|edge| !is_exposed(edge)) {
            let ([a, b], copies) = (edge.ends(), i64::from(edge.copies));
            if is_own(edge) {
                leads = leads.map(|lead| lead + copies);
                continue;
            }
            leads = [leads[0] - i64::from(held[a]) * copies, leads[1] - copies];
            let urgency = |end: usize| {
                (
                    !safe[end],
                    need[end] > 0,
                    need[end] - i64::from(posts[end].guards),
                )
            };
            let guarded = if urgency(a) >= urgency(b) { a } else { b };
            posts[guarded].add_guards(copies);
        }
        Self {
            player,
            posts,
            own: own[..].into(),
            exposed,
            leads,
            holds_the_ground: edges.iter().all(|it| is_own(it) || !it.touches_ground()),
        }
    }

    /// The memory that it holds elsewhere.
    fn size(&self) -> usize {
        size_of_val(&self.posts[..]) + size_of_val(&self.own[..]) + 32
    }

    pub fn own_edges(&self) -> &[OwnEdge] {
        &self.own
    }

    pub fn is_safe(&self, vertex: usize) -> bool {
        self.posts[vertex].footing == Footing::Safe
    }

    /// The bound on the block with these edges. Each whole move in a load is a loop.
    pub(super) fn assured(
        &self,
        edges: &[Edge],
        loads: &[VertexLoad],
        numbers: &mut Numbers,
    ) -> Result<Bound, Exhausted> {
        let mut posts = SmallVec::<[Post; 64]>::from_slice(&self.posts);
        let posts = &mut posts[..];
        let mut loops = SmallVec::<[(usize, u32); 8]>::new();
        let (mut sure, mut loose) = (Number::ZERO, Number::ZERO);
        for entry in loads {
            let (vertex, load) = (entry.vertex as usize, entry.load.to(self.player));
            let footing = posts[vertex].footing;
            if footing != Footing::Safe && load.sign().is_gt() {
                loops.push((vertex, numbers.floor(load) as u32));
                continue;
            }
            posts[vertex].add_guards(numbers.floor(-load).max(0));
            match footing {
                Footing::Loose => loose = numbers.add(loose, load)?,
                _ => sure = numbers.add(sure, load)?,
            }
        }

        // Giving up anything always costs something, so such a bound is strict.
        let (mut guarded, mut gives_up) = (0, false);
        let mut keep = |ends, copies: u32| {
            let kept = guard(posts, ends, copies);
            guarded += i64::from(kept);
            gives_up |= kept < copies.max(1);
        };
        for edge in self.own[..self.exposed]
            .iter()
            .map(|it| edges[it.index as usize])
        {
            keep(edge.ends(), edge.copies);
        }
        for &(at, count) in &loops {
            keep([at; 2], count);
        }
        let by_giving_up = numbers.integer(self.leads[0])?;
        let by_giving_up = numbers.add(by_giving_up, sure)?;
        let by_guarding = numbers.integer(self.leads[1] + guarded)?;
        let by_guarding = numbers.add(by_guarding, sure)?;
        let by_guarding = numbers.add(by_guarding, loose)?;
        let bound = numbers.tighter(
            Bound::new(by_giving_up, self.exposed > 0 || !loops.is_empty()),
            Bound::new(by_guarding, gives_up),
        );
        Ok(match self.holds_the_ground {
            true => numbers.tighter(bound, Bound::new(Number::ZERO, true)),
            false => bound,
        })
    }
}

/// A vertex while guards are shared out.
#[derive(Debug, Clone, Copy)]
struct Post {
    footing: Footing,
    /// How many of the opponent's edges are free to serve as guards here.
    guards: u16,
    /// Whether a guarded edge ends here, so that each further one needs only one more guard.
    is_anchor: bool,
}

impl Post {
    /// To leave some uncounted only weakens the bound.
    #[inline]
    fn add_guards(&mut self, more: i64) {
        self.guards = (i64::from(self.guards) + more).min(i16::MAX.into()) as u16;
    }
}

/// Guards as many as it can of some parallel edges, and says how many.
#[inline]
fn guard(posts: &mut [Post], [a, b]: [usize; 2], copies: u32) -> u32 {
    let wanted = copies.min(u16::MAX.into()) as u16;
    for end in [a, b] {
        let post = &mut posts[end];
        if post.is_anchor && post.guards >= wanted {
            post.guards -= wanted;
            return copies;
        }
    }
    let at_hand = posts[a].guards + if a == b { 0 } else { posts[b].guards };
    let kept = wanted.min(at_hand.saturating_sub(1));
    if kept > 0 {
        let from_a = posts[a].guards.min(kept + 1);
        posts[a].guards -= from_a;
        posts[b].guards -= kept + 1 - from_a;
        (posts[a].is_anchor, posts[b].is_anchor) = (true, true);
    }
    kept.into()
}
