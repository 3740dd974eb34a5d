//! `merels serve` as a program sees it. The page's own tests are in tests/browser.
#![cfg(feature = "web")]

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod description;
mod family;
mod guards;
mod records;
mod rooms;
mod server;
#[cfg(unix)]
mod system;
mod trees;
