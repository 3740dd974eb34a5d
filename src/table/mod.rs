//! The tables on disk: their format, and the [`Database`] that answers from them.

pub(crate) mod batch;
pub(crate) mod catalog;
mod database;
mod error;
pub(crate) mod format;
mod pack;
pub(crate) mod reader;
mod stats;
pub(crate) mod store;
mod value;
pub(crate) mod writer;

pub use batch::BatchError;
pub use catalog::{TableSet, default_root};
pub use database::Database;
pub use error::TableError;
pub(crate) use error::{GET_DTC, how_to_get, solve_command};
pub use pack::PackContent;
pub use stats::SectorStats;
pub use value::{Outcome, RankedMove, Value};
