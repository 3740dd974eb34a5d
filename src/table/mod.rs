//! The tables on disk: their format, and the [`Database`] that answers from them.

mod catalog;
mod database;
mod error;
mod value;

pub use catalog::{TableSet, default_root};
pub use database::Database;
pub use error::TableError;
pub(crate) use error::solve_command;
pub use value::{Outcome, RankedMove, Value};
