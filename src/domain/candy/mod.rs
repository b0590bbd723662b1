//! Uniform candy distribution: children in a ring pass half of what they hold to a neighbour,
//! and a teacher makes odd counts even, until all hold the same.
//!
//! A [`RingSetup`] becomes a [`Ring`] once. [`Rounds`] plays it in step, [`Passing`] plays one
//! schedule without a clock, and [`check`] explores every schedule.

mod check;
mod child;
mod kernel;
mod passing;
mod ring;
mod rounds;
pub mod text;

pub use check::{CheckReport, Unfinished, check, check_reduced};
pub use child::{Child, Handshake, Phase, Protocol, Rule};
pub use passing::{Pass, Passing, Refusal, ScheduleError, SeededRun};
pub use ring::{Direction, MAX_CANDIES, OddStart, Ring, RingError, RingSetup, Rounding};
pub use rounds::{Ending, Rounds, Sampled, Spread};
