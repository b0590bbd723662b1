//! The states nearest to a centre, taken in one layer at a time.
//!
//! A state's *level* is its depth plus its potential, which is 0 unless the search has a guide.
//! A ball holds every state whose level is at most its radius.

mod key_moves;

use self::key_moves::Exits;
use super::block::Blocks;
use super::depths::{Depths, Remainders};
use super::pages::Pages;
use super::potential::Potential;
use super::symmetry::Symmetry;
use crate::domain::budget::{Budget, Exhausted, Store};
use crate::domain::hanoi::rules::{Move, Peg};
use crate::domain::hanoi::state::legal_moves;

/// The budget's units for finding a block, besides the length of its key.
const LOOKUP_COST: u64 = 30;

/// What is known of the states of one block.
#[derive(Clone, Copy, Default)]
struct Marks {
    remainders: Remainders,
    /// The states of the layer being built.
    fresh: u64,
}

/// A block's number, and some of its states.
type BlockStates = (u32, u64);

pub(super) struct Ball {
    symmetry: Symmetry,
    potential: Option<Potential>,
    pages: Pages,
    /// By page, on four pegs.
    exits: Store<Option<Exits>>,
    /// By block.
    marks: Store<Marks>,
    depths: Option<Depths>,
    /// The outermost layer.
    rim: Store<BlockStates>,
    /// The blocks of the layer being built.
    touched: Store<u32>,
    /// What the moves that change the potential have reached, for each of the next two layers.
    ahead: [Store<BlockStates>; 2],
    radius: i64,
    /// The units spent so far, for each lookup, and for each block when the ball last grew.
    work: u64,
    work_per_lookup: u64,
    work_per_block: u64,
    budget: Budget,
}

impl Ball {
    /// The symmetry must leave the centre and the potential as they are.
    pub fn new(
        centre: &[Peg],
        symmetry: Symmetry,
        potential: Option<Potential>,
        depths: Option<Depths>,
        blocks: &Blocks,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let (key, state) = blocks.locate(centre);
        let mut ball = Self {
            symmetry,
            potential,
            pages: Pages::new(blocks, budget),
            exits: Store::new(budget),
            marks: Store::new(budget),
            depths,
            rim: Store::new(budget),
            touched: Store::new(budget),
            ahead: [Store::new(budget), Store::new(budget)],
            radius: 0,
            work: 0,
            work_per_lookup: LOOKUP_COST + key.len() as u64,
            work_per_block: LOOKUP_COST,
            budget: budget.clone(),
        };
        ball.spend_on_lookup()?;
        let block = ball.find_or_add(key, blocks)?;
        ball.radius = ball.potential(block);
        ball.reach(block, state)?;
        ball.finish_layer(blocks)?;
        Ok(ball)
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    pub fn radius(&self) -> i64 {
        self.radius
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// About how much work one more layer will be.
    pub fn work_to_grow(&self) -> u64 {
        self.work_per_block * self.rim.len() as u64
    }

    pub fn grow(&mut self, blocks: &Blocks) -> Result<(), Exhausted> {
        self.radius += 1;
        while let Some((block, states)) = self.ahead[0].pop() {
            self.reach(block, states)?;
        }
        self.ahead.swap(0, 1);
        let (work_before, mut key) = (self.work, vec![0; blocks.key_length()]);
        let unguided = 0..self.unguided(blocks);
        for position in 0..self.rim.len() {
            let (block, states) = self.rim[position];
            self.spend_on_lookup()?;
            self.reach(block, blocks.after_small_move(states))?;
            self.move_key_disks((block, states), &unguided, &mut key, blocks, Self::reach)?;
        }
        let grown = self.rim.len().max(1) as u64;
        self.finish_layer(blocks)?;
        self.work_per_block = (self.work - work_before) / grown;
        Ok(())
    }

    /// A state on a path between the centres that is as long as the two radii, given that none is
    /// shorter. Such a path has a state in this rim, or else steps over it to the next layer.
    ///
    /// The other ball's symmetry must include this one's, and its potential be the negative.
    pub fn touches(
        &mut self,
        other: &Self,
        blocks: &Blocks,
    ) -> Result<Option<Vec<Peg>>, Exhausted> {
        let mut key = vec![0; blocks.key_length()];
        self.spend((self.rim.len() + self.ahead[0].len()) as u64 * self.work_per_lookup)?;
        for (layer, is_ahead) in [(&self.rim, false), (&self.ahead[0], true)] {
            for &(block, states) in layer.iter() {
                self.pages.write_key(block, &mut key);
                if other.find_any(&mut key, states, blocks).is_none() {
                    continue;
                }
                self.pages.write_key(block, &mut key);
                // What is one level past this rim must be one short of the other's.
                let at_rim = other.kept((other.radius + self.potential(block)) as usize);
                let is_near = |depth| !is_ahead || depth != at_rim;
                let bits = (0..u64::BITS).filter(|bit| states >> bit & 1 == 1);
                let mut states = bits.map(|bit| blocks.state(&key, bit));
                let found = states.find(|state| other.depth(state, blocks).is_some_and(is_near));
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The depth of a state inside the ball, as far as it is kept.
    pub fn depth(&self, state: &[Peg], blocks: &Blocks) -> Option<usize> {
        let (key, state) = blocks.locate(state);
        let (block, state) = self.find_any(&mut key.to_vec(), state, blocks)?;
        Some(match &self.depths {
            Some(depths) => depths.get(block, state),
            None => self.marks[block as usize].remainders.get(state),
        })
    }

    /// What is kept of a depth.
    fn kept(&self, depth: usize) -> usize {
        if self.depths.is_some() {
            depth
        } else {
            depth % 3
        }
    }

    /// A shortest way to the centre from a state inside the ball. `inward` has the reverse of the
    /// moves by which the ball grew.
    pub fn path_to_centre(
        &mut self,
        mut state: Vec<Peg>,
        inward: &Blocks,
    ) -> Result<Vec<Move>, Exhausted> {
        let mut path = Vec::new();
        'descend: loop {
            let depth = self.depth(&state, inward);
            for step in legal_moves(&state, inward.board()) {
                self.spend_on_lookup()?;
                state[step.disk as usize - 1] = step.to;
                if (self.depth(&state, inward)).map(|next| self.kept(next + 1)) == depth {
                    path.push(step);
                    continue 'descend;
                }
                state[step.disk as usize - 1] = step.from;
            }
            return Ok(path);
        }
    }

    /// Adds to the layer being built those of `states` that are new.
    #[inline]
    fn reach(&mut self, block: u32, states: u64) -> Result<(), Exhausted> {
        let marks = &mut self.marks[block as usize];
        let new = states & !marks.remainders.inside();
        if new != 0 && marks.fresh == 0 {
            self.touched.push(block)?;
        }
        marks.fresh |= new;
        Ok(())
    }

    /// Makes the layer that was built the rim, with all that it reaches at the same level.
    fn finish_layer(&mut self, blocks: &Blocks) -> Result<(), Exhausted> {
        let mut key = vec![0; blocks.key_length()];
        let guided = self.unguided(blocks)..key.len();
        self.rim.truncate(0);
        while !self.touched.is_empty() {
            // Memory is read faster in order. Without a guide, the order must stay: it picks the path.
            if self.potential.is_some() {
                self.touched.sort_unstable();
            }
            let first_new = self.rim.len();
            for &block in self.touched.iter() {
                let depth = self.radius - self.potential(block);
                let marks = &mut self.marks[block as usize];
                let states = std::mem::take(&mut marks.fresh);
                marks.remainders.set(states, depth as usize);
                if let Some(depths) = &mut self.depths {
                    depths.set(block, states, depth as usize)?;
                }
                self.rim.push((block, states))?;
            }
            self.touched.truncate(0);
            for position in (first_new..self.rim.len()).take_while(|_| !guided.is_empty()) {
                let from = self.rim[position];
                let potential = self.potential(from.0);
                self.move_key_disks(from, &guided, &mut key, blocks, |ball, block, states| {
                    let new = states & !ball.marks[block as usize].remainders.inside();
                    match usize::try_from(ball.potential(block) - potential) {
                        Ok(rise) if new != 0 => ball.ahead[rise].push((block, new)),
                        _ => ball.reach(block, new),
                    }
                })?;
            }
        }
        Ok(())
    }

    /// How many of a key's disks leave the potential as it is.
    fn unguided(&self, blocks: &Blocks) -> usize {
        blocks.key_length() - self.potential.as_ref().map_or(0, |it| it.disks)
    }

    #[inline]
    fn potential(&self, block: u32) -> i64 {
        let potential = self.potential.as_ref();
        potential.map_or(0, |it| it.of_page(self.pages.page(block)))
    }

    /// Where the ball keeps any of some states of a block.
    #[inline]
    fn find_any(&self, key: &mut [Peg], states: u64, blocks: &Blocks) -> Option<BlockStates> {
        let states = self.symmetry.normalise(key, states, blocks);
        let block = self.pages.find(key)?;
        let inside = self.marks[block as usize].remainders.inside() & states;
        (inside != 0).then_some((block, inside))
    }

    fn find_or_add(&mut self, key: &[Peg], blocks: &Blocks) -> Result<u32, Exhausted> {
        let block = self.pages.find_or_add(key)?;
        if self.marks.len() < self.pages.end() {
            self.marks.grow_to(self.pages.end(), Marks::default())?;
            if blocks.paged() > 0 {
                self.exits.push(Exits::new(key, blocks, &self.symmetry))?;
            }
            (self.potential.iter_mut()).try_for_each(|potential| potential.add_page(key))?;
        }
        Ok(block)
    }

    #[inline]
    fn spend_on_lookup(&mut self) -> Result<(), Exhausted> {
        self.spend(self.work_per_lookup)
    }

    #[inline]
    fn spend(&mut self, work: u64) -> Result<(), Exhausted> {
        self.work += work;
        self.budget.spend(work)
    }
}
