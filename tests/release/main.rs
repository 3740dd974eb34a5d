//! What a release promises: its help is whole, and what it stored still opens.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/positions.rs"]
mod positions;

mod help;
mod layers;
mod stored;
