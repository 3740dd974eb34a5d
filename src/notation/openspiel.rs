//! OpenSpiel's actions, as numbers or as the words `Point 4` and `Move 4 -> 7`.
//!
//! Its points are PlayOK's, but counted from 0, and a capture is written like a placement.

use super::text::Cursor;
use crate::rules::{Move, Point};

/// The move that the action `number` is, unless it is a capture.
pub(super) fn action(number: u32) -> Option<Move> {
    let point = |index: u32| Point::ALL.get(index as usize).copied();
    match number.checked_sub(24) {
        None => Some(Move::new(None, point(number)?, None)),
        Some(pair) => Some(Move::new(Some(point(pair / 24)?), point(pair % 24)?, None)),
    }
}

/// An action in words.
pub(super) fn words(at: &mut Cursor<'_>) -> Option<Move> {
    let mut point_after = |word| at.eat(word).then(|| at.integer())?.filter(|&point| point < 24);
    let number = match point_after("point ") {
        Some(point) => point,
        None => 24 + 24 * point_after("move ")? + point_after(" -> ")?,
    };
    action(number).filter(|_| !at.sees(char::is_alphanumeric))
}

/// Whether a list like Python's follows the `[` at `bracket`.
pub(super) fn opens_list(bracket: Cursor<'_>) -> bool {
    let mut at = bracket;
    at.bump();
    let list = at.take_while(|c| c.is_ascii_digit() || ", \n\"'".contains(c));
    list.contains(',') && at.eat("]")
}
