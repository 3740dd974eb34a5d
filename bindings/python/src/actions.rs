//! The action space. With `P` points, numbered as one reads the board, action `p` places a man on
//! `p` or takes the one there, and `P + P * from + to` moves one. A capture is an action of its own.

use std::sync::OnceLock;

use merels::{
    Board, Database, Move, Outcome, Point, Position, RuleSet, TableError, Value, Variant,
};
use pyo3::prelude::*;

use crate::errors::{IllegalMoveError, NotationError};

pub struct Actions {
    board: &'static Board,
    points: Vec<Point>,
    /// Each point's number, by rank and file.
    numbers: [[u8; 7]; 7],
}

/// A move as Python gives it.
#[derive(FromPyObject)]
pub enum Given {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "int")]
    Action(i64),
}

/// The legal moves with any capture left for later: one for each legal action.
pub fn steps(rule_set: RuleSet, position: &Position) -> Vec<Move> {
    if position.ending(rule_set.draw_limit).is_some() {
        return Vec::new();
    }
    position.legal_parts()
}

/// Which of [`steps`] keep the position's `value`, and which of those make progress, a bit for each.
/// No position has 128 of them.
pub fn good_steps(
    tables: &Database,
    position: &Position,
    value: Value,
) -> Result<[u128; 2], TableError> {
    let outcome = value.outcome();
    if outcome == Outcome::Loss || position.ending(tables.rule_set().draw_limit).is_some() {
        return Ok([u128::MAX; 2]);
    }
    let [mut optimal, mut progress] = [0; 2];
    for (bit, step) in position.legal_parts().into_iter().enumerate() {
        let next = position.play_in_part(step).expect("the move is legal");
        let kept = if next.turn() == position.turn() { outcome } else { -outcome };
        if tables.outcome(&next)? == kept {
            let is_quiet = next.quiet_plies() > position.quiet_plies();
            let stalls =
                is_quiet && value.dtc().is_some() && tables.probe(&next)?.dtc() >= value.dtc();
            optimal |= 1 << bit;
            progress |= u128::from(!stalls) << bit;
        }
    }
    Ok([optimal, progress])
}

impl Actions {
    pub fn of(rule_set: RuleSet) -> &'static Actions {
        static ALL: [OnceLock<Actions>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let variant = rule_set.morris().variant;
        ALL[variant as usize].get_or_init(|| {
            let (points, mut numbers) = (variant.board().ranks().concat(), [[0; 7]; 7]);
            for (number, point) in (0..).zip(&points) {
                numbers[usize::from(point.rank())][usize::from(point.file())] = number;
            }
            Actions { board: variant.board(), points, numbers }
        })
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn len(&self) -> usize {
        self.points.len() * (1 + self.points.len())
    }

    /// The number of a point of this board.
    pub fn point(&self, point: Point) -> usize {
        self.numbers[usize::from(point.rank())][usize::from(point.file())].into()
    }

    /// The first action of `mv`.
    pub fn number(&self, mv: Move) -> usize {
        let to = mv.to().or(mv.capture()).map_or(0, |point| self.point(point));
        self.points.len() * mv.from().map_or(0, |from| 1 + self.point(from)) + to
    }

    /// The two points of `action`, if it is a slide.
    pub fn slide(&self, action: i16) -> Option<[Point; 2]> {
        let (action, points) = (usize::try_from(action).ok()?, &self.points);
        Some([*points.get((action / points.len()).checked_sub(1)?)?, points[action % points.len()]])
    }

    pub fn of_text(&self, text: &str) -> PyResult<Vec<usize>> {
        Ok(self.parse(text)?.parts().map(|part| self.number(part)).collect())
    }

    fn parse(&self, text: &str) -> PyResult<Move> {
        self.board.parse_move(text).map_err(|error| NotationError::new_err(error.to_string()))
    }

    /// The move that `given` names in `position`, whether it is legal or not.
    pub fn read(&self, position: &Position, given: &Given) -> PyResult<Move> {
        let action = match given {
            Given::Text(text) => return self.parse(text),
            Given::Action(action) => *action,
        };
        let number = usize::try_from(action).ok().filter(|&number| number < self.len());
        let number = number.ok_or_else(|| {
            let last = self.len() - 1;
            IllegalMoveError::new_err(format!("there is no action {action}: they are 0 to {last}"))
        })?;
        let to = self.points[number % self.points.len()];
        Ok(match (number / self.points.len()).checked_sub(1) {
            None if position.owes_capture() => Move::take(to),
            from => Move::new(from.map(|from| self.points[from]), to, None),
        })
    }
}
