//! The `/hanoi` routes.

mod moves;
mod solve;
mod verify;
