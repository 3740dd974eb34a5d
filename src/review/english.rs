//! A review's facts in English.

use super::fact::{Fact, NumberedMove};
use super::words::{all_of, any_of, numbered, verdict};
use super::{Motif, Reason};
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

fn why(ply: NumberedMove, reason: &Reason, placements_left: u32) -> String {
    let Reason { kind, side, ref line, gain, plies, .. } = *reason;
    let (points, loser, is_missed) = (all_of(&reason.points, "and"), !side, side == ply.side);
    let far =
        plies.filter(|&plies| plies > 3).map_or(String::new(), |it| format!(" in {it} plies"));
    let more = if gain > 1 { ", for a second man" } else { "" };
    let deed = match kind {
        Motif::OpenMill if is_missed => return format!("{ply} misses the mill on {points}."),
        Motif::OpenMill => return format!("{ply} leaves {points} open: {side} closes the mill."),
        Motif::WrongMan => return format!("{ply} takes the wrong man: it had to be {points}."),
        Motif::EarlyMill => {
            return format!("{ply} closes the mill too early: {} was needed.", line[0]);
        }
        Motif::EmptyThreat => {
            return format!("{ply} is an empty threat: the block on {points} only helps {side}.");
        }
        Motif::TooSlow => return format!("{ply} is too slow: the draw comes before the win."),
        Motif::Repetition => {
            return format!("{ply} lets {loser} repeat the position a third time.");
        }
        Motif::DoubleThreat => format!("force a double threat on {points}{far}{more}"),
        Motif::ForcedMill => format!("force a mill on {points}{far}{more}"),
        Motif::RunningMill => format!("set up a running mill on {points}{far}"),
        Motif::ShutIn => format!("shut {loser} in{far}"),
        Motif::Cramped => format!("cramp {loser}{far}, and lead by {gain} in slides"),
        Motif::Zugzwang => format!("put {loser} in zugzwang{far}, so that any move loses"),
        Motif::Other => {
            let (wins, has) = if is_missed { ("would win", "had") } else { ("wins", "has") };
            let what = if gain > 0 { "a man" } else { "by a block" };
            return match (plies, placements_left) {
                (Some(1), _) => format!("With best play {side} {wins} {what} at once."),
                (Some(plies), _) => {
                    format!("With best play {side} {wins} {what} in {plies} plies.")
                }
                (_, 2..) => format!(
                    "{side} {has} a forced win, with {placements_left} men still to be placed and no short tactic in sight."
                ),
                _ => format!("{side} {has} a forced win, with no short tactic in sight."),
            };
        }
    };
    match is_missed {
        true => format!("{ply} misses {}, by which {side} can {deed}.", line[0]),
        false => format!("{ply} lets {side} {deed}."),
    }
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
            Fact::Reason { ply, ref reason, placements_left } => why(ply, reason, placements_left),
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
