//! An exact engine for the Towers of Hanoi, Hackenbush and uniform candy distribution.
//!
//! An [`Engine`] has the routes, fields, limits and answers of the HTTP service, which
//! `openapi/openapi.json` describes, with no server.
//!
//! ```
//! use serde_json::json;
//! use tripos::{Code, Engine};
//!
//! let engine = Engine::default();
//! let answer = engine.call("/hackenbush", json!({"stalks": "BRB"}))?;
//! assert_eq!(answer["value"]["text"], "3/4");
//!
//! let problem = engine.call("/candy", json!({"candies": [4, 3]})).unwrap_err();
//! assert_eq!((problem.code, &*problem.pointer), (Code::Invalid, "/candies/1"));
//! # Ok::<(), tripos::Problem>(())
//! ```
//!
//! The default feature, `cli`, builds the `tripos` command with its servers. Turn it off to use
//! the engine without an async runtime or an argument parser.

#![cfg_attr(
    not(test),
    warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]
#![warn(missing_docs)]

mod engine;

pub use api::{Code, Problem};
pub use engine::{Engine, Stream};
pub use limits::Limits;

/// The manual's Rust example is tested too.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;

// The rest is for the binary, the wheel, tests and benchmarks, and may change in any release.
#[doc(hidden)]
pub mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod domain;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod routes;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod server;
