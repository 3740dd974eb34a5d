//! A review's facts in English.

use super::fact::Fact;
use super::words::{any_of, numbered, verdict};
use crate::rules::{Ending, Move};
use crate::table::Outcome;

/// A draw that the tables do not see, as the end of a sentence.
pub(super) fn by_rule(rule: Option<Ending>) -> &'static str {
    match rule {
        None => "",
        Some(Ending::Repetition) => " by repetition",
        Some(Ending::GameLength) => " by the game's length",
        Some(_) => " by the limit, as this game applies it",
    }
}

fn others(moves: &[Move]) -> String {
    any_of(moves, "or", "other moves")
}

impl Fact {
    pub(crate) fn in_english(&self) -> String {
        let within = |plies: Option<u32>| plies.map_or(String::new(), |it| format!(" in {it}"));
        match *self {
            Fact::Error {
                ply,
                before,
                after,
                ref best,
                won_in,
                lost_in,
                rule,
                is_in_variation,
                is_decisive,
            } => {
                let lead = if is_in_variation { "In a variation, " } else { "" };
                let lead = if is_decisive { "The decisive error: " } else { lead };
                let what = match (after, rule) {
                    (Outcome::Loss, _) => format!("loses{}", within(lost_in)),
                    (_, None) => "throws away the win".into(),
                    _ => format!("throws away the win, allowing a draw{}", by_rule(rule)),
                };
                let instead = match (before, won_in, &best[..]) {
                    (Outcome::Win, Some(plies), [first, _, ..]) => {
                        format!("won ({first} in {plies})")
                    }
                    (Outcome::Win, ..) => format!("won{}", within(won_in)),
                    _ => format!("held{}", by_rule(rule)),
                };
                format!("{lead}{}'s {ply} {what}; {} would have {instead}.", ply.side, others(best))
            }
            Fact::OnlyMove { ply, value, rule } => match value.outcome() {
                Outcome::Win => format!("{}'s {ply} is the only move that {value}.", ply.side),
                _ => format!("{}'s {ply} is the only move that holds{}.", ply.side, by_rule(rule)),
            },
            Fact::Trap { ply, replies, sprung } => {
                let sequel =
                    if sprung { format!(" {} falls into it.", !ply.side) } else { String::new() };
                format!("{}'s {ply} sets a trap: {replies}.{sequel}", ply.side)
            }
            Fact::OnlyHold { ply, only } => {
                format!("After {ply} and the reply, {} has only one way to hold: {only}.", ply.side)
            }
            Fact::Punishment { ply, ref line } => {
                let line = numbered(ply.number + ply.side as u32, !ply.side, line.iter().copied());
                format!("{} can punish it with {}.", !ply.side, line.join(" "))
            }
            Fact::MissedWin { ply, ref line } => {
                format!(
                    "The win was {}.",
                    numbered(ply.number, ply.side, line.iter().copied()).join(" ")
                )
            }
            Fact::Drawn { ply, rule, plies, placements_reset, placements_count, went_on } => {
                let when = ply.map_or("At the start".into(), |ply| format!("After {ply}"));
                let or = if placements_reset { " or a placement" } else { "" };
                let and = if placements_count { ", placements included" } else { "" };
                let event = match rule {
                    Ending::Repetition => "the same position stands for the third time".into(),
                    Ending::GameLength => format!("the game is {plies} plies long"),
                    _ => format!("there have been {plies} plies without a capture{or}{and}"),
                };
                let sequel = match (went_on, rule == Ending::DrawLimit && !placements_count) {
                    (false, _) => "",
                    (_, true) => {
                        " The game went on, so its moves are judged with the count at zero."
                    }
                    _ => " The game went on, so it is judged without that rule.",
                };
                format!("{when} {event}, which is a draw.{sequel}")
            }
            Fact::Unfinished { ply } => {
                format!("The record stops before the capture of {ply}, so that ply is not judged.")
            }
            Fact::Ended { ending, was_needless: true } => {
                format!("{ending}, in a position that was not lost.")
            }
            Fact::Ended { ending, .. } => format!("{ending}."),
            Fact::Standing { mover, value } => match value.outcome() {
                Outcome::Draw => "The last position is a draw with best play.".into(),
                _ => format!("From the last position {}.", verdict(value, mover)),
            },
            Fact::Recorded { ref result } => format!("The record gives the result as {result}."),
            Fact::Tally { side, errors, only_moves } => {
                let errors = match errors {
                    0 => "no error".into(),
                    1 => "1 error".into(),
                    count => format!("{count} errors"),
                };
                let finds = match only_moves {
                    0 => String::new(),
                    1 => ", and once found the only good move".into(),
                    count => format!(", and found the only good move {count} times"),
                };
                format!("{side} made {errors}{finds}.")
            }
            Fact::Flawless => "No move threw away a win or a draw.".into(),
        }
    }
}
