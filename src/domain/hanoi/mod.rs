//! The Towers of Hanoi: shortest solutions, seeking within them, and grading.
//!
//! A [`Setup`] is checked once and becomes a [`Puzzle`] on a [`Board`]. Its [`Solution`] is a short
//! list of tower transfers, from which length, seeking and streaming all follow. To grade an answer,
//! read its [`transcript`] and ask for the [`Verdict`] on its [`Replay`].

mod arc_text;
mod board;
mod distances;
mod frame_stewart;
mod grader;
mod hints;
mod more_pegs;
mod moves;
mod random;
mod replay;
mod rules;
mod search;
mod setup;
mod solution;
mod state;
mod textbook;
mod three_pegs;
mod trace;
pub mod transcript;
mod transfer;
mod verdict;

pub use arc_text::{NotAnArc, TOO_MANY_ARCS, read_arcs};
pub use board::{Arc, ArcFlaw, Board, BoardError, MAX_COST};
pub use grader::{CountMismatch, States};
pub use hints::{Hint, Hints};
pub use moves::{RunSize, SolutionMoves};
pub use random::{TooFar, random_ends, random_puzzle};
pub use replay::{Claim, Fault, FaultKind, Replay, Unreadable};
pub use rules::{Disk, MAX_PEGS, Move, NoSuchPeg, Peg, PegName, Pegs, Variant};
pub use setup::{Puzzle, Setup, SetupError, StartOrGoal, StateError, WrittenState};
pub use solution::{PlanEntry, Solution};
pub use state::State;
pub use textbook::TwoRoutes;
pub use trace::{Trace, TraceTooLong};
pub use transfer::Transfer;
pub use verdict::Verdict;
