//! The `/hackenbush` routes.

mod answers;
mod input;
mod large;
mod play;
