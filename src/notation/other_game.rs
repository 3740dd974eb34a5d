//! The signs that a record is of another mill game, which is then refused as such and not as a slip.

use super::text::excerpt;
use super::{ParseError, ReadError, ReadErrorKind};
use crate::rules::{IllegalMove, Impossible, Men, Move, Point, PointSet, Position, Setup};

/// Parts of the names of other games, in lower case and without blanks or punctuation.
const OTHER_NAMES: [&str; 24] = [
    "three",
    "five",
    "six",
    "seven",
    "tenmen",
    "eleven",
    "twelve",
    "10",
    "11",
    "12",
    "diagonal",
    "lasker",
    "morabaraba",
    "dooz",
    "russian",
    "onetime",
    "filja",
    "gonu",
    "zhiqi",
    "sanqi",
    "nerenchi",
    "experimental",
    "chess",
    "draughts",
];

/// Refuses a tag that names another game. `Variant "Custom"` says nothing, so the moves decide.
pub(super) fn check_tag(name: &str, value: &str) -> Result<(), ReadError> {
    let is_other = if name.eq_ignore_ascii_case("Variant") {
        let letters = value.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        OTHER_NAMES.iter().any(|other| letters.contains(other))
    } else {
        // PlayOK numbers its games, and this one is 70.
        let number = value.split(',').next().and_then(|number| number.parse::<u32>().ok());
        name.eq_ignore_ascii_case("GameType") && number.is_some_and(|number| number != 70)
    };
    if is_other {
        return Err(ReadError::other_game(format_args!("its {name} is \"{}\"", excerpt(value))));
    }
    Ok(())
}

pub(super) fn validate(setup: Setup, men: Men) -> Result<Position, ReadError> {
    setup.validate(men).map_err(|fault| match fault {
        Impossible::TooManyMen(_, 10.., _) => ReadError::new(
            ReadErrorKind::Impossible,
            format_args!("impossible position, or one of another game: {fault}"),
        ),
        _ => ParseError::Impossible(fault).into(),
    })
}

/// The corner-to-corner line through `point` that the board of Twelve Men's Morris has.
fn diagonal(point: Point) -> Option<PointSet> {
    let place = point.index() % 8;
    place
        .is_multiple_of(2)
        .then(|| [0, 8, 16].map(|ring| Point::at(ring + place)).into_iter().collect())
}

/// Says why `mv` is illegal in `position`, and which other game would allow it.
pub(super) fn illegal(position: &Position, mv: Move, fault: IllegalMove) -> ReadError {
    let ours = position.men(position.turn());
    let ours = mv.from().map_or(ours, |from| ours.without(from));
    let on_diagonal = |to: Point| diagonal(to).is_some_and(|line| ours.with(to).contains_all(line));
    let allowed_by = match fault {
        IllegalMove::NotAdjacent(from, to)
            if diagonal(to).is_some() && from.index().abs_diff(to.index()) == 8 =>
        {
            return ReadError::other_game(format_args!("{from}-{to} follows a diagonal"));
        }
        IllegalMove::NoMill(_) if mv.to().is_some_and(on_diagonal) => {
            return ReadError::other_game("the capture follows a mill on a diagonal");
        }
        IllegalMove::HandEmpty if position.quiet_plies() == 0 => "one with more men",
        IllegalMove::MustPlace => "one with fewer men, or Lasker Morris",
        IllegalMove::Protected(..) => "one where men in mills may be taken",
        _ => return ReadError::new(ReadErrorKind::Illegal, fault),
    };
    let cause = format_args!("{fault} (or this is a record of another game: {allowed_by})");
    ReadError::new(ReadErrorKind::Illegal, cause)
}
