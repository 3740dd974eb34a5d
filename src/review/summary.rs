//! A review in sentences: one for each remarkable ply, and a few for the whole game.

use super::words::{any_of, for_white, numbered, verdict, winner_of};
use super::{Judgement, Review, ReviewedPly};
use crate::rules::{Ending, Side};
use crate::table::{Outcome, Value};

/// `Black's 5… c4 loses; d5 or e4 would have held.`
pub(super) fn comment(ply: &ReviewedPly) -> Option<String> {
    let (played, is_exact) = (&ply.as_played, ply.is_as_tables_say());
    let in_plies = |value: Value| {
        value.dtm().filter(|_| is_exact).map(|plies| format!(" in {plies}")).unwrap_or_default()
    };
    let by_rule = ply.rule.map(|rule| format!(" {rule}")).unwrap_or_default();
    let others = any_of(&played.best);
    let instead = match (played.before, in_plies(ply.best_value)) {
        (Outcome::Win, plies) if played.best.len() > 1 && !plies.is_empty() => {
            format!("{others} would have won ({}{plies})", played.best[0])
        }
        (Outcome::Win, plies) => format!("{others} would have won{plies}"),
        _ => format!("{others} would have held{by_rule}"),
    };
    let what = match ply.judgement? {
        Judgement::Loses => format!("loses{}; {instead}", in_plies(ply.move_value)),
        Judgement::MissesWin if ply.rule.is_some() => {
            format!("throws away the win, allowing a draw{by_rule}; {instead}")
        }
        Judgement::MissesWin => format!("throws away the win; {instead}"),
        Judgement::OnlyMove if played.after == Outcome::Win && is_exact => {
            format!("is the only move that {}", ply.move_value)
        }
        Judgement::OnlyMove if played.after == Outcome::Win => "is the only move that wins".into(),
        Judgement::OnlyMove => format!("is the only move that holds{by_rule}"),
    };
    Some(format!("{}'s {} {what}.", ply.side, ply.label()))
}

/// The line that shows why an error is one, as a sentence without its full stop.
pub(super) fn proof(ply: &ReviewedPly) -> Option<String> {
    if !ply.punishment.is_empty() {
        let number = ply.number + ply.side as u32;
        let line = numbered(number, !ply.side, ply.punishment.iter().copied());
        return Some(format!("{} can punish it with {}", !ply.side, line.join(" ")));
    }
    let line = numbered(ply.number, ply.side, ply.better.iter().copied());
    (ply.judgement == Some(Judgement::MissesWin)).then(|| format!("The win was {}", line.join(" ")))
}

/// How the game stands at its end, and how well each side played.
pub(super) fn standing(review: &Review) -> Vec<String> {
    let mut sentences = vec![last_position(review)];
    if review.plies.iter().any(|ply| ply.judgement.is_some()) {
        sentences.extend(Side::BOTH.map(|side| tally(review, side)));
    }
    sentences
}

pub(super) fn of(review: &Review) -> Vec<String> {
    let mut sentences = standing(review);
    match review.decisive_ply.map(|ply| &review.plies[ply - 1]) {
        Some(ply) => {
            let is_one_of_many = review.plies.iter().filter(|ply| ply.is_error()).count() > 1;
            let lead = if is_one_of_many { "The decisive error: " } else { "" };
            sentences.extend(ply.comment.iter().map(|comment| format!("{lead}{comment}")));
            sentences.extend(proof(ply).map(|line| line + "."));
        }
        None if review.plies.is_empty() || review.plies.iter().any(ReviewedPly::is_error) => {}
        None => sentences.push("No move threw away a win or a draw.".into()),
    }
    sentences
}

fn last_position(review: &Review) -> String {
    let turn = review.last_position.turn();
    let by_board = winner_of(for_white(review.standing.outcome(), turn));
    let standing = match by_board {
        None => "The last position is a draw with best play.".into(),
        Some(_) => format!("From the last position {}.", verdict(review.standing, turn)),
    };
    let words = match review.ending {
        Some(ending @ Ending::Resignation { winner }) if by_board != Some(winner) => {
            format!("{ending}, in a position that was not lost. {standing}")
        }
        Some(ending @ Ending::Resignation { .. }) => format!("{ending}. {standing}"),
        Some(ending) => format!("{ending}."),
        None => standing,
    };
    match review.record.result().zip(review.record.tag("Result")) {
        Some((winner, result)) if winner != review.ending.map_or(by_board, Ending::winner) => {
            format!("{words} The record gives the result as {result}.")
        }
        _ => words,
    }
}

fn tally(review: &Review, side: Side) -> String {
    let judged = review.plies.iter().filter(|ply| ply.side == side).filter_map(|ply| ply.judgement);
    let (errors, finds): (Vec<_>, Vec<_>) = judged.partition(|judgement| judgement.is_error());
    let errors = match errors.len() {
        0 => "no error".into(),
        1 => "1 error".into(),
        count => format!("{count} errors"),
    };
    let finds = match finds.len() {
        0 => String::new(),
        1 => ", and once found the only good move".into(),
        count => format!(", and found the only good move {count} times"),
    };
    format!("{side} made {errors}{finds}.")
}
