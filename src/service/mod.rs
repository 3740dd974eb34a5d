//! What the page asks for: positions, games, replies and reviews, as JSON.
//!
//! The service knows no transport, starts no thread, throws no dice, and reads only its tables. The
//! web server and the WebAssembly module are shells on it. A request is a function of a
//! `Call`, and a line in `routes`.
//!
//! It is public for this project's own bindings. What is promised is the JSON, not these types.

mod analysis;
mod call;
mod error;
mod judges;
pub(crate) mod limits;
mod play;
mod puzzles;
mod records;
mod routes;
mod state;
mod status;
mod study;
mod trees;
pub(crate) mod wire;

pub use call::rule_set_in;
pub use state::Service;
#[cfg(feature = "web")]
pub(crate) use {
    call::rules_in,
    error::{ApiError, Asker, Code, Result, log},
    routes::{Description, Effort, ROUTES, Route, Takes},
};
