//! A model checker: every interleaving of passes, with nobody stopping.
//!
//! An endless run in a finite graph ends up inside one strongly connected component, and can
//! repeat any pass there for ever. So a ring converges exactly when no state is without a pass
//! and all passes inside components are of one amount. One depth-first search finds the states
//! and the components together (Gabow's path-based algorithm), and stores no edge.

mod graph;
mod growth;
mod visited;

use self::graph::{Graph, State};
use self::growth::push;
use self::visited::{Mark, Visited};
use super::child::Rule;
use super::ring::Ring;
use crate::domain::budget::{Budget, Exhausted};

const WORK_A_STATE: u64 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub states: u64,
    pub transitions: u64,
    pub deadlock_free: bool,
    /// Twice the one amount that every run ends up passing, if the ring converges.
    pub each: Option<u64>,
}

/// How far a check got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{cause} after {states} states and {transitions} transitions")]
pub struct Unfinished {
    pub cause: Exhausted,
    pub states: u64,
    pub transitions: u64,
}

/// Explores every state that `ring` can reach under `rule`.
pub fn check(ring: &Ring, rule: &dyn Rule, budget: &Budget) -> Result<Verdict, Unfinished> {
    let mut search = Search::default();
    let explored =
        Graph::new(ring, rule, budget).and_then(|mut graph| search.run(&mut graph, budget));
    let Search {
        states,
        transitions,
        deadlocks,
        recurring,
        ..
    } = search;
    explored.map_err(|cause| Unfinished {
        cause,
        states,
        transitions,
    })?;
    let each = match recurring {
        Recurring::One(amount) if !deadlocks => Some(2 * amount),
        _ => None,
    };
    Ok(Verdict {
        states,
        transitions,
        deadlock_free: !deadlocks,
        each,
    })
}

/// The amounts of the passes that lie on cycles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Recurring {
    #[default]
    None,
    One(u64),
    Several,
}

impl Recurring {
    fn add(&mut self, amount: u64) {
        let only = Self::One(amount);
        *self = if *self == Self::None || *self == only {
            only
        } else {
            Self::Several
        };
    }
}

/// A state on the search's path.
struct Frame {
    state: State,
    /// Its place in [`Search::open`].
    place: u32,
    /// The first of its passes that has not been followed.
    next_pass: u32,
    /// The amount of the pass that led to it.
    amount: u64,
}

#[derive(Default)]
struct Search {
    visited: Visited,
    path: Vec<Frame>,
    /// The states whose component is not complete, in order of discovery.
    open: Vec<State>,
    /// The places in `open` at which a component may begin.
    roots: Vec<u32>,
    states: u64,
    transitions: u64,
    deadlocks: bool,
    recurring: Recurring,
}

impl Search {
    fn run(&mut self, graph: &mut Graph, budget: &Budget) -> Result<(), Exhausted> {
        let mut passes = Vec::new();
        self.enter(Graph::START, 0, budget)?;
        'path: while let Some(frame) = self.path.last_mut() {
            graph.passes(frame.state, &mut passes)?;
            self.deadlocks |= passes.is_empty();
            for &(amount, target) in &passes[frame.next_pass as usize..] {
                frame.next_pass += 1;
                self.transitions += 1;
                match self.visited.mark(target) {
                    Mark::New => {
                        self.enter(target, amount, budget)?;
                        continue 'path;
                    }
                    Mark::Open(place) => {
                        self.recurring.add(amount);
                        while self.roots.pop_if(|root| *root > place).is_some() {}
                    }
                    Mark::Closed => {}
                }
            }
            self.leave();
        }
        Ok(())
    }

    fn enter(&mut self, state: State, amount: u64, budget: &Budget) -> Result<(), Exhausted> {
        budget.spend(WORK_A_STATE)?;
        let place = growth::next_index(&self.open)?;
        self.visited.open(state, place, budget)?;
        push(&mut self.open, state, budget)?;
        push(&mut self.roots, place, budget)?;
        push(
            &mut self.path,
            Frame {
                state,
                place,
                next_pass: 0,
                amount,
            },
            budget,
        )?;
        self.states += 1;
        Ok(())
    }

    fn leave(&mut self) {
        let Some(frame) = self.path.pop() else { return };
        if self.roots.pop_if(|root| *root == frame.place).is_some() {
            for state in self.open.drain(frame.place as usize..) {
                self.visited.close(state);
            }
        } else {
            // It shares a component with the state before it, so the pass between them recurs.
            self.recurring.add(frame.amount);
        }
    }
}
