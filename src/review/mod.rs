//! Positions and games judged by the tables, in words and as data.

mod answer;
mod words;

pub use answer::{Answer, MoveValue, unlimited_tables};
pub use words::{move_words, verdict};
