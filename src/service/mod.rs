//! What the page asks for: positions, games, replies and reviews, as JSON.
//!
//! The service knows no transport, starts no thread, throws no dice, and reads only its tables. The
//! web server and the WebAssembly module are shells on it. A request is a function of a
//! `Call`, and a line in `routes`.
//!
//! ```
//! use merels::{RuleSet, engine::Tables, service::Service};
//!
//! let service = Service::new(Tables::new("no-tables-here"), RuleSet::default());
//! let (status, json) = service.call("game", br#"{"moves": ["d6"]}"#, 0);
//! assert!(status == 200 && json.contains(r#""turn":"black""#));
//! ```

mod analysis;
mod call;
mod error;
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
    routes::{Effort, ROUTES, Route, ServiceApi, Takes},
};
