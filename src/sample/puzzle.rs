//! What makes a position a puzzle.

use crate::rules::Position;
use crate::table::{Database, Outcome, TableError};

/// Stops at the second good move, which in most positions comes soon.
pub(super) fn is_puzzle(
    tables: &Database,
    position: &Position,
    outcome: Outcome,
) -> Result<bool, TableError> {
    let moves = position.legal_moves();
    if outcome == Outcome::Loss || moves.len() < 2 {
        return Ok(false);
    }
    let mut good = 0;
    for mv in moves {
        good += u32::from(-tables.outcome(&position.after(mv))? == outcome);
        if good > 1 {
            break;
        }
    }
    Ok(good == 1)
}
