//! Values in plain words. Every distance is in plies.

use crate::rules::Side;
use crate::table::{Outcome, Value};

/// What a position with `value` is worth when `mover` is to move: `White wins in 63`, `Black wins
/// (converts in 5)` or `Draw`.
///
/// "Wins in" counts plies to the end of the game. "Converts in" counts plies to the next capture or
/// to a block, for tables that know no more.
pub fn verdict(value: Value, mover: Side) -> String {
    match value.outcome() {
        Outcome::Win => format!("{mover} wins{}", distance(value, "converts")),
        Outcome::Loss => format!("{} wins{}", !mover, distance(value, "converts")),
        Outcome::Draw => "Draw".into(),
    }
}

/// What a move with `value` does for its player: `wins in 63`, `draws` or `loses (converted in 4)`.
pub fn move_words(value: Value) -> String {
    match value.outcome() {
        Outcome::Win => format!("wins{}", distance(value, "converts")),
        Outcome::Loss => format!("loses{}", distance(value, "converted")),
        Outcome::Draw => "draws".into(),
    }
}

fn distance(value: Value, converts: &str) -> String {
    match (value.dtm(), value.dtc()) {
        (Some(plies @ 1..), _) => format!(" in {plies}"),
        (None, Some(plies @ 1..)) => format!(" ({converts} in {plies})"),
        _ => String::new(),
    }
}
