#![doc = include_str!("../README.md")]
// Some of the library's private parts serve only the program. The full build still finds dead code.
#![cfg_attr(not(feature = "web"), allow(dead_code))]

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

mod index;
mod rules;
mod sample;
mod solve;
mod table;
mod units;

pub mod engine;
pub mod notation;
pub mod review;
pub mod verify;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod service;
#[cfg(feature = "web")]
mod web;

pub use index::Sector;
pub use rules::*;
pub use solve::{Plan, SolveError, SolveEvent, Solver};
pub use table::{
    BatchError, Database, Outcome, PackContent, RankedMove, SectorStats, TableError, TableSet,
    Value, default_root,
};
