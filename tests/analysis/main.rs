//! Notations, and the commands `convert`, `probe`, `line`, `review` and `export`.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod columns;
mod convert;
mod endings;
mod export;
mod family;
mod files;
mod games;
mod line;
mod openings;
mod peers;
mod positions;
mod probe;
mod properties;
mod puzzles;
mod reasons;
mod review;
mod run;
mod samples;
mod search;
mod season;
mod stated;
mod traps;
