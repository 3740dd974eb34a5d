//! The tables: their format, their sources, and the [`Database`] that answers from them.

mod advice;
pub(crate) mod bars;
#[cfg(not(target_family = "wasm"))]
mod batch;
pub(crate) mod catalog;
mod codec;
mod codecs;
mod database;
mod disk;
mod error;
pub(crate) mod format;
#[cfg(not(target_family = "wasm"))]
mod manifest;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod pack;
#[cfg(not(target_family = "wasm"))]
mod page;
mod parts;
pub(crate) mod pocket;
pub(crate) mod reader;
pub(crate) mod remote;
mod set;
mod source;
mod stats;
pub(crate) mod store;
#[cfg(not(target_family = "wasm"))]
mod survey;
mod value;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod writer;

#[cfg(feature = "cli")]
pub(crate) use advice::COMPLETE_PACK;
pub(crate) use advice::{GET_DTC, how_to_get};
#[cfg(not(target_family = "wasm"))]
pub(crate) use advice::{how_to_get_dtm, pocket_command, solve_command};
#[cfg(not(target_family = "wasm"))]
pub use batch::BatchError;
#[cfg(not(target_family = "wasm"))]
pub use catalog::default_root;
pub use database::Database;
pub(crate) use disk::Disk;
pub use error::{FetchFault, TableError};
#[cfg(not(target_family = "wasm"))]
pub(crate) use manifest::{MANIFEST, write_manifest};
#[cfg(not(target_family = "wasm"))]
pub use pack::PackContent;
#[cfg(not(target_family = "wasm"))]
pub(crate) use page::Page;
pub use pocket::Pocket;
pub(crate) use remote::{MayWait, if_at_hand, together};
pub use set::TableSet;
pub(crate) use source::Source;
pub use stats::SectorStats;
pub(crate) use value::Valuation;
pub use value::{Outcome, RankedMove, Value};
#[cfg(feature = "service")]
pub(crate) use {advice::how_a_host_gets, error::lacking};
