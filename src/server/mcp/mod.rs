//! The Model Context Protocol: a tool for each operation. Calls run in the pool.

mod call;
mod handler;
mod http;
mod stdio;
mod tools;

pub use http::routes;
pub use stdio::serve_stdio;
