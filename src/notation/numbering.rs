//! Move numbers, as a check on the moves between them.
//!
//! While men are being placed almost any move is legal, so only the numbers show that one is missing.

use super::ReadError;
use super::words::Number;
use crate::rules::Side;

/// What a list numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scheme {
    /// White's ply and Black's reply, as PGN does.
    Moves,
    /// Rows of two plies, even if Black is the first to move.
    Rows,
    /// Each ply.
    Plies,
}

#[derive(Clone, Debug)]
pub(super) struct Numbering {
    /// The schemes that fit so far, the likeliest first, each with its number for the first ply.
    fitting: Vec<(Scheme, i64)>,
    first_mover: Side,
    /// A game from a set-up position may start at any number.
    is_free: bool,
    last: Option<u32>,
    /// The plies before the last number.
    last_plies: usize,
}

impl Numbering {
    pub fn new(first_mover: Side, is_set_up: bool) -> Numbering {
        let fitting = vec![(Scheme::Moves, 1), (Scheme::Rows, 1), (Scheme::Plies, 1)];
        Numbering { fitting, first_mover, is_free: is_set_up, last: None, last_plies: 0 }
    }

    /// Plies to a number, and those of the first number that come before the game.
    fn shape(&self, scheme: Scheme) -> (i64, i64) {
        match scheme {
            Scheme::Moves => (2, self.first_mover as i64),
            Scheme::Rows => (2, 0),
            Scheme::Plies => (1, 0),
        }
    }

    /// The first number of `scheme` if `number` can stand after `plies` plies, else nothing.
    fn fit(&self, (scheme, first): (Scheme, i64), number: Number, plies: usize) -> Option<i64> {
        let (stride, before) = self.shape(scheme);
        let (row, column) = ((plies as i64 + before) / stride, (plies as i64 + before) % stride);
        let in_column = match column {
            // Unless every ply has its number, this would excuse a missing row.
            _ if scheme == Scheme::Plies => {
                self.last.map_or(plies == 0, |last| number.value.checked_sub(last) == Some(1))
            }
            0 => !number.black,
            _ => number.black || plies == 0 || self.last == Some(number.value),
        };
        let implied = i64::from(number.value) - row;
        (in_column && (implied == first || self.is_free)).then_some(implied)
    }

    /// Whether `number` can stand after `plies` plies.
    pub fn expects(&self, number: Number, plies: usize) -> bool {
        self.fitting.iter().any(|&scheme| self.fit(scheme, number, plies).is_some())
    }

    /// Takes note that `number` stands after `plies` plies.
    pub fn check(&mut self, number: Number, plies: usize) -> Result<(), ReadError> {
        if !self.expects(number, plies) {
            let (scheme, first) = self.fitting[0];
            let (stride, before) = self.shape(scheme);
            let due = first + (plies as i64 + before) / stride;
            let side = if plies.is_multiple_of(2) { self.first_mover } else { !self.first_mover };
            return Err(ReadError::syntax(format_args!(
                "it is numbered {}{}, but {side}'s move {due} is due, so a move is missing, extra or misnumbered",
                number.value,
                if number.black { "..." } else { "." },
            )));
        }
        let fits = |&scheme: &(Scheme, i64)| Some((scheme.0, self.fit(scheme, number, plies)?));
        self.fitting = self.fitting.iter().filter_map(fits).collect();
        (self.is_free, self.last, self.last_plies) = (false, Some(number.value), plies);
        Ok(())
    }

    /// Whether any move has had a number.
    pub fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    /// Whether the last of `plies` plies lies beyond the row of the last number.
    pub fn is_overrun(&self, plies: usize) -> bool {
        let is_beyond = |&(scheme, _): &(Scheme, i64)| {
            let (stride, before) = self.shape(scheme);
            (plies as i64 - 1 + before) / stride > (self.last_plies as i64 + before) / stride
        };
        self.last.is_some() && self.fitting.iter().all(is_beyond)
    }

    /// The plies that come before the move with `number`. Where Black opens each row, `2.` may mean
    /// either side's move.
    pub fn plies_before(&self, number: Number) -> Option<i64> {
        let (scheme, first) = self.fitting[0];
        let (stride, before) = self.shape(scheme);
        let row = i64::from(number.value) - first;
        (scheme != Scheme::Rows || self.first_mover == Side::White)
            .then_some(row * stride + i64::from(number.black) % stride - before)
    }
}
