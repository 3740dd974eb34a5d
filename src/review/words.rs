//! Values in plain words. Every distance is in plies.

use super::fact::NumberedMove;
use crate::rules::{Morris, Move, Point, Side, Variant};
use crate::table::{Outcome, RankedMove, Value};

/// What a position with `value` is worth when `mover` is to move: `White wins in 63`, `Black wins
/// (converts in 5)` or `Draw`.
///
/// "Wins in" counts plies to the end of the game. "Converts in" counts plies to the next capture or
/// to a block, for tables that know no more.
pub(crate) fn verdict(value: Value, mover: Side) -> String {
    match value.outcome() {
        Outcome::Win => format!("{mover} wins{}", value.distance_words("converts")),
        Outcome::Loss => format!("{} wins{}", !mover, value.distance_words("converts")),
        Outcome::Draw => "Draw".into(),
    }
}

/// What follows the words for `value` where it may take more than the plies that are `left`. The
/// tables have wins of 200 plies, and without a dtm they do not tell which those are.
pub(crate) fn proviso(value: Value, left: Option<u32>) -> String {
    let is_open = value.outcome() != Outcome::Draw && value.dtm().is_none();
    let left = left.filter(|&left| is_open && left < 200);
    left.map_or(String::new(), |left| format!(", if the {left} plies that are left are enough"))
}

/// Ranked moves in runs that have the same words, each run with its outcome and those words.
pub(crate) fn by_value(moves: &[RankedMove]) -> Vec<(Outcome, String, Vec<String>)> {
    by_words(moves.iter().map(|&ranked| (ranked, ranked.value.to_string())))
}

/// [`by_value`], with other words for each move.
pub(crate) fn by_words(
    moves: impl Iterator<Item = (RankedMove, String)>,
) -> Vec<(Outcome, String, Vec<String>)> {
    let moves: Vec<_> = moves.collect();
    let names = |run: &[(RankedMove, String)]| run.iter().map(|it| it.0.mv.to_string()).collect();
    let runs = moves.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| (run[0].0.value.outcome(), run[0].1.clone(), names(run))).collect()
}

/// What sets the count of quiet plies to zero once it runs.
pub(crate) fn conversion(morris: Morris) -> &'static str {
    if morris.moves_with_men_in_hand() { "a capture or a placement" } else { "a capture" }
}

/// What the distances of `values` count, if they have any.
pub(crate) fn distance_unit(
    morris: Morris,
    values: impl IntoIterator<Item = Value>,
) -> Option<&'static str> {
    let known = values.into_iter().map(|value| (value.dtm().is_some(), value.dtc().is_some()));
    match known.max()? {
        (true, _) => Some("Distances count plies (single turns) to the end of the game."),
        (_, true) if morris.moves_with_men_in_hand() => Some(
            "To convert is to capture, to place or to block, and distances count plies (single turns).",
        ),
        (_, true) => {
            Some("To convert is to capture or to block, and distances count plies (single turns).")
        }
        _ => None,
    }
}

/// Moves in a row, the first being `side`'s move `number`: `5… c4`, `6. d5`, `e4`.
pub(crate) fn numbered(
    number: u32,
    side: Side,
    moves: impl IntoIterator<Item = Move>,
) -> Vec<String> {
    let plies = (side as u32..).zip(moves).enumerate();
    plies
        .map(|(nth, (half, mv))| match Side::BOTH[half as usize % 2] {
            Side::Black if nth > 0 => mv.to_string(),
            side => NumberedMove { number: number + half / 2, side, mv }.to_string(),
        })
        .collect()
}

/// `d5`, `d5 or e4`, `d5, e4, f4 or 7 other moves`, with those words.
pub(super) fn any_of(moves: &[Move], or: &str, other_moves: &str) -> String {
    let shown = if moves.len() > 4 { 3 } else { moves.len() };
    let mut names: Vec<String> = moves[..shown].iter().map(Move::to_string).collect();
    names.extend((shown < moves.len()).then(|| format!("{} {other_moves}", moves.len() - shown)));
    listed(&names, or)
}

/// `a7`, `a7 and d2`, `a7, d2 and g1`, with that word.
pub(super) fn all_of(points: &[Point], and: &str) -> String {
    let mut names: Vec<String> = points.iter().map(|point| point.name().into()).collect();
    names.sort_unstable();
    listed(&names, and)
}

fn listed(names: &[String], conjunction: &str) -> String {
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// `text` in lines of at most `width` characters, with each move number beside its move.
pub(crate) fn wrap_text(text: &str, width: usize) -> Vec<String> {
    let is_number = |word: &str| {
        word.strip_suffix(['.', '…']).is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    let is_move = |word: &str| Variant::ALL.iter().any(|it| it.board().parse_move(word).is_ok());
    let words: Vec<&str> = text.split_whitespace().collect();
    let units =
        words.chunk_by(|word, next| is_number(word) && is_move(next.trim_end_matches(['.', ','])));
    wrap(&units.map(|unit| unit.join(" ")).collect::<Vec<_>>(), width)
}

/// `words` with blanks between, in lines of at most `width` characters where they fit.
pub(crate) fn wrap(words: &[impl AsRef<str>], width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.iter().map(AsRef::as_ref) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

pub(super) fn winner_of(for_white: Outcome) -> Option<Side> {
    [Some(Side::Black), None, Some(Side::White)][for_white as usize]
}

pub(super) fn for_white(outcome: Outcome, side: Side) -> Outcome {
    if side == Side::White { outcome } else { -outcome }
}
