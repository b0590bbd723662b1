//! Hackenbush, under standard and Uproot rules, in normal and misère play.
//!
//! [`Picture`]s become a checked [`Position`]. A [`Solver`] answers questions about it, and a
//! [`Playout`] plays it to the end. Values come from the pipeline in `valuer`; whatever no theorem
//! settles is searched in `game_tree`.

mod board;
pub mod edge_text;
mod forest_move;
mod game_tree;
mod graph;
mod green_move;
mod mountain;
mod pieces;
mod played;
mod playout;
mod position;
mod setup;
mod solver;
mod threshold;
mod valuer;
mod walk;
mod web;

pub use game_tree::Method;
pub use graph::{Colour, GroundEdges};
pub use played::IllegalMove;
pub use playout::{Playout, Turn};
pub use position::{Action, Move, Moves, Play, Position, Rules};
pub use setup::{Floating, NamedEdge, Picture, Vertex};
pub use solver::{CompareError, Solver, Verdict};
