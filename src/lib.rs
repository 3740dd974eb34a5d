#![doc = include_str!("../README.md")]
// Some of the library's private parts serve only the program. The full build still finds dead code.
#![cfg_attr(not(feature = "web"), allow(dead_code))]

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

mod index;
#[cfg(feature = "cli")]
mod lines;
mod rules;
#[cfg(feature = "cli")]
mod series;
#[cfg(not(target_family = "wasm"))]
mod shell;
#[cfg(not(target_family = "wasm"))]
mod solve;
#[cfg(not(target_family = "wasm"))]
mod staged;
mod table;
mod units;

pub mod engine;
pub mod notation;
pub mod review;
#[cfg(not(target_family = "wasm"))]
pub mod sample;
#[cfg(not(target_family = "wasm"))]
pub mod verify;

#[cfg(feature = "cli")]
pub mod cli;
pub mod puzzle;
#[cfg(feature = "service")]
pub mod service;
pub mod study;
#[cfg(feature = "web")]
mod web;

pub use index::Sector;
pub use rules::*;
#[cfg(not(target_family = "wasm"))]
pub use solve::{Plan, SolveError, SolveEvent, Solver};
#[cfg(not(target_family = "wasm"))]
pub use table::{BatchError, PackContent, default_root};
pub use table::{Database, Outcome, Pocket, RankedMove, SectorStats, TableError, TableSet, Value};
pub use table::{FetchFault, remote::Fetcher, remote::Unfetched};
