//! The action space. With `P` points, numbered as one reads the board, action `p` places a man on
//! `p` or takes the one there, and `P + P * from + to` moves one. A capture is an action of its own.

use std::sync::OnceLock;

use merels::{Board, Database, Move, Outcome, Point, Position, RuleSet, TableError, Variant};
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
    let mut steps: Vec<Move> = position.legal_moves().into_iter().map(Move::first_half).collect();
    steps.dedup();
    steps
}

/// Which of [`steps`] keep the position's `outcome`, a bit for each. No position has 128 of them.
pub fn optimal_steps(
    tables: &Database,
    position: &Position,
    outcome: Outcome,
) -> Result<u128, TableError> {
    if outcome == Outcome::Loss || position.ending(tables.rule_set().draw_limit).is_some() {
        return Ok(u128::MAX);
    }
    let (moves, mut optimal) = (position.legal_moves(), 0);
    for (step, moves) in moves.chunk_by(|&a, &b| a.first_half() == b.first_half()).enumerate() {
        for &mv in moves {
            if -tables.outcome(&position.play(mv).expect("the move is legal"))? == outcome {
                optimal |= 1 << step;
                break;
            }
        }
    }
    Ok(optimal)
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
        match mv {
            Move::Place { to: point, .. } | Move::Capture(point) => self.point(point),
            Move::Slide { from, to, .. } => {
                self.points.len() * (1 + self.point(from)) + self.point(to)
            }
        }
    }

    pub fn of_text(&self, text: &str) -> PyResult<Vec<usize>> {
        Ok(self.parse(text)?.halves().map(|half| self.number(half)).collect())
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
            None if position.owes_capture() => Move::Capture(to),
            from => Move::new(from.map(|from| self.points[from]), to, None),
        })
    }
}
