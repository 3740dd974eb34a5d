//! What the engine has found, in the protocol's words. Scores are from White's side.

use std::time::Duration;

use crate::engine::{Basis, Choice};
use crate::rules::{Ending, Side};
use crate::table::Outcome;

/// The score of a win whose end is known, less its plies.
const ENDED: i32 = 30_000;
/// The score of any other win by the tables, less its dtc.
const WON: i32 = 20_000;

fn for_white(score: i32, mover: Side) -> i32 {
    if mover == Side::White { score } else { -score }
}

fn sign(outcome: Outcome) -> i32 {
    outcome as i32 - Outcome::Draw as i32
}

/// Plies to the end of the game, positive if the mover wins.
fn end_in(basis: Basis) -> Option<i32> {
    match basis {
        Basis::Tables(value) => value.dtm().map(|plies| sign(value.outcome()) * plies as i32),
        Basis::Search { end_in, .. } => end_in,
    }
}

/// The score in hundredths of a man.
pub(super) fn hundredths(basis: Basis, mover: Side) -> i32 {
    let score = match (end_in(basis), basis) {
        (Some(plies), _) => plies.signum() * ENDED - plies,
        (_, Basis::Tables(value)) => {
            sign(value.outcome()) * (WON - value.dtc().unwrap_or(0) as i32)
        }
        (_, Basis::Search { score, .. }) => score,
    };
    for_white(score, mover)
}

/// The words after `score`. As in chess, `mate` counts the winner's moves.
pub(super) fn score(basis: Basis, mover: Side) -> String {
    match end_in(basis) {
        Some(plies) => format!("mate {}", for_white((plies + plies.signum()) / 2, mover)),
        None => format!("cp {}", hundredths(basis, mover)),
    }
}

/// The same for a game that is over.
pub(super) fn final_score(ending: Ending) -> String {
    format!("cp {}", ending.winner().map_or(0, |winner| for_white(ENDED, winner)))
}

pub(super) fn depth_and_nodes(basis: Basis) -> (u32, u64) {
    match basis {
        Basis::Tables(_) => (1, 1),
        Basis::Search { depth, nodes, .. } => (depth, nodes),
    }
}

/// The depth, the score and the nodes.
pub(super) fn findings(basis: Basis, mover: Side) -> String {
    let (depth, nodes) = depth_and_nodes(basis);
    format!("depth {depth} score {} nodes {nodes}", score(basis, mover))
}

/// The `info` line for `choice`.
pub(super) fn info(choice: &Choice, mover: Side, time: Duration) -> String {
    let line: Vec<String> = choice.mv.parts().map(|it| it.to_string()).collect();
    format!(
        "info {} time {} pv {}",
        findings(choice.basis, mover),
        time.as_millis(),
        line.join(" ")
    )
}
