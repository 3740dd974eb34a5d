//! Notations, and the commands `convert`, `probe`, `line`, `review` and `export`.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod convert;
mod export;
mod games;
mod line;
mod positions;
mod probe;
mod properties;
mod review;
mod run;
