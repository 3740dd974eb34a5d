//! A review in sentences: one for each remarkable ply, and a few for the whole game.

use super::words::{any_of, numbered, verdict};
use super::{Judgement, Review, ReviewedPly};
use crate::rules::{Ending, Side};
use crate::table::{Outcome, Value};

/// `Black's 5… c4 loses; d5 or e4 would have held.`
pub(super) fn comment(ply: &ReviewedPly) -> Option<String> {
    let in_plies =
        |value: Value| value.dtm().map(|plies| format!(" in {plies}")).unwrap_or_default();
    let instead = match (ply.before, ply.best_value.dtm()) {
        (Outcome::Win, Some(_)) if ply.best.len() > 1 => {
            format!(
                "{} would have won ({}{})",
                any_of(&ply.best),
                ply.best[0],
                in_plies(ply.best_value)
            )
        }
        (Outcome::Win, _) => {
            format!("{} would have won{}", any_of(&ply.best), in_plies(ply.best_value))
        }
        _ => format!("{} would have held", any_of(&ply.best)),
    };
    let what = match ply.judgement? {
        Judgement::Loses => format!("loses{}; {instead}", in_plies(ply.move_value)),
        Judgement::MissesWin => format!("throws away the win; {instead}"),
        Judgement::OnlyMove if ply.after == Outcome::Win => {
            format!("is the only move that {}", ply.move_value)
        }
        Judgement::OnlyMove => "is the only move that holds".into(),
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
    let position = &review.last_position;
    let ran_on = review.plies.last().is_some_and(|ply| ply.past_limit);
    let ending = position
        .ending(review.rule_set.draw_limit)
        .filter(|&ending| !(ran_on && ending == Ending::DrawLimit));
    let words = match (ending, review.last_value.outcome()) {
        (Some(ending), _) => format!("{ending}."),
        (None, Outcome::Draw) => "The last position is a draw with best play.".into(),
        (None, _) => {
            format!("From the last position {}.", verdict(review.last_value, position.turn()))
        }
    };
    let implied = match review.outcomes_for_white().last() {
        Some(Outcome::Win) => "1-0",
        Some(Outcome::Loss) => "0-1",
        _ => "1/2-1/2",
    };
    match review.record.tag("Result") {
        Some(result @ ("1-0" | "0-1" | "1/2-1/2")) if result != implied => {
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
