//! The contract, tested over real sockets.

mod app;
mod candy;
mod conventions;
mod hackenbush;
mod hanoi;
mod openapi;
mod toy;
