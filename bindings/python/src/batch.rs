//! Many positions, to and from arrays that take the mover's point of view.

use std::ops::Range;

use merels::{Move, Position, RuleSet, Setup, Side};
use numpy::ndarray::ArrayView1;
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::actions::{Actions, steps};
use crate::errors::{ImpossiblePositionError, in_row};
use crate::position::{GivenPosition, PyPosition};
use crate::rules::Rules;
use crate::threads::in_pieces;

/// Rows that one thread takes at a time.
const PIECE: usize = 512;
/// Rows that are taken from an iterable before they are read, without the GIL.
const READ_AHEAD: usize = 128 * PIECE;

#[pyclass(name = "Batch", frozen, module = "merels._native")]
pub struct PyBatch {
    pub positions: Vec<Position>,
    pub rule_set: RuleSet,
}

pub type NumpyVector<'py, T> = Bound<'py, PyArray1<T>>;
pub type NumpyMatrix<'py, T> = Bound<'py, PyArray2<T>>;
type Successors<'py> =
    (PyBatch, NumpyVector<'py, isize>, NumpyVector<'py, i16>, NumpyVector<'py, bool>);

/// The position of each of `rows`, or the first error with its row.
fn read_rows(
    py: Python<'_>,
    rows: Range<usize>,
    read: impl Fn(usize) -> PyResult<Position> + Sync,
) -> PyResult<Vec<Position>> {
    let pieces = rows.clone().step_by(PIECE).map(|first| first..rows.end.min(first + PIECE));
    let read = |row| read(row).map_err(|error| (row, error));
    let pieces = in_pieces(py, pieces, |rows| rows.map(read).collect::<Result<Vec<_>, _>>())?;
    let pieces = pieces.into_iter().collect::<Result<Vec<_>, _>>();
    Ok(pieces.map_err(|(row, error)| in_row(row, error))?.concat())
}

/// The position in which the mover is `turn`. Each pair has the mover first.
fn position(
    rule_set: RuleSet,
    turn: Side,
    board: ArrayView1<'_, i8>,
    mut setup: Setup,
) -> PyResult<Position> {
    setup.turn = turn;
    setup.hands.rotate_left(turn as usize);
    setup.barred.rotate_left(turn as usize);
    for (&point, &man) in Actions::of(rule_set).points().iter().zip(board) {
        let men = match man {
            0 => continue,
            1 => &mut setup.men[turn as usize],
            -1 => &mut setup.men[!turn as usize],
            _ => {
                return Err(ImpossiblePositionError::new_err(format!(
                    "{point} holds {man}, not 1 (the mover's), -1 (the opponent's) or 0"
                )));
            }
        };
        *men = men.with(point);
    }
    setup.validate(rule_set).map_err(|error| {
        ImpossiblePositionError::new_err(format!("with {turn} as the mover, {error}"))
    })
}

impl PyBatch {
    /// A row of `width` zeros for each position, which `fill` writes to.
    pub fn matrix<'py, T: Element + Send>(
        &self,
        py: Python<'py>,
        width: usize,
        fill: impl Fn(usize, &Position, &mut [T]) + Sync,
    ) -> PyResult<NumpyMatrix<'py, T>> {
        let matrix = PyArray2::zeros(py, [self.positions.len(), width], false);
        let mut borrowed = matrix.readwrite();
        let cells = borrowed.as_slice_mut()?;
        let pieces = cells.chunks_mut(width * PIECE).zip((0..).step_by(PIECE));
        in_pieces(py, pieces, |(cells, first)| {
            for (cells, row) in cells.chunks_mut(width).zip(first..) {
                fill(row, &self.positions[row], cells);
            }
        })?;
        drop(borrowed);
        Ok(matrix)
    }

    /// A mask of the legal actions that `chosen` has a bit for, given the row.
    pub fn mask<'py>(
        &self,
        py: Python<'py>,
        chosen: impl Fn(usize) -> u128 + Sync,
    ) -> PyResult<NumpyMatrix<'py, bool>> {
        let actions = Actions::of(self.rule_set);
        self.matrix(py, actions.len(), |row, position, mask| {
            for (bit, step) in steps(self.rule_set, position).into_iter().enumerate() {
                mask[actions.number(step)] = chosen(row) >> bit & 1 == 1;
            }
        })
    }
}

#[pymethods]
impl PyBatch {
    /// From an iterable of texts and `Position`s.
    #[staticmethod]
    fn read(py: Python<'_>, objects: &Bound<'_, PyAny>, rules: Rules) -> PyResult<PyBatch> {
        let (mut objects, mut positions) = (objects.try_iter()?, Vec::new());
        loop {
            let (first, mut taken) = (positions.len(), Vec::new());
            let all_taken = objects.by_ref().take(READ_AHEAD).try_for_each(|object| {
                let given = GivenPosition::of(&object?);
                taken.push(given.map_err(|error| in_row(first + taken.len(), error))?);
                PyResult::Ok(())
            });
            // A fault in an earlier row comes first.
            let read = |row: usize| taken[row - first].under(rules.0);
            positions.extend(read_rows(py, first..first + taken.len(), read)?);
            all_taken?;
            if taken.len() < READ_AHEAD {
                return Ok(PyBatch { positions, rule_set: rules.0 });
            }
            py.check_signals()?;
        }
    }

    #[staticmethod]
    fn from_arrays(
        py: Python<'_>,
        boards: PyReadonlyArray2<'_, i8>,
        hands: PyReadonlyArray2<'_, u8>,
        quiet_plies: PyReadonlyArray1<'_, u32>,
        owes_capture: PyReadonlyArray1<'_, u8>,
        barred: PyReadonlyArray2<'_, i16>,
        rules: Rules,
    ) -> PyResult<PyBatch> {
        let (boards, hands, barred) = (boards.as_array(), hands.as_array(), barred.as_array());
        let (quiet, owes) = (quiet_plies.as_array(), owes_capture.as_array());
        let (len, actions) = (boards.nrows(), Actions::of(rules.0));
        let shapes = (boards.ncols(), [hands.dim(), barred.dim()], [quiet.len(), owes.len()]);
        if shapes != (actions.points().len(), [(len, 2); 2], [len; 2]) {
            return Err(PyValueError::new_err("the arrays' shapes do not fit each other"));
        }
        let read = |row: usize| {
            let setup = Setup {
                hands: [0, 1].map(|side| hands[[row, side]]),
                quiet_plies: quiet[row],
                owed: owes[row],
                barred: [0, 1].map(|side| actions.slide(barred[[row, side]])),
                ..Setup::default()
            };
            // Arrays have no colours: the mover is White unless the men or the hands say otherwise.
            let has_placed = u16::from(setup.owed > 0 && setup.hands != [0, 0]);
            let is_black = u16::from(setup.hands[0]) + has_placed > setup.hands[1].into();
            let (turn, board) = (Side::BOTH[usize::from(is_black)], boards.row(row));
            let either = |setup| {
                position(rules.0, turn, board, setup)
                    .or_else(|error| position(rules.0, !turn, board, setup).or(Err(error)))
            };
            // A mill's man has left the hand, so hands alone tell some rows that owe a capture.
            either(setup).map_err(|error| match either(Setup { owed: u8::from(setup.owed == 0), ..setup }) {
                Ok(_) if setup.owed == 0 => ImpossiblePositionError::new_err(
                    "the mover has closed a mill and owes its capture, so give `owes_capture` too",
                ),
                Ok(_) => ImpossiblePositionError::new_err(
                    "`owes_capture` is set, but the mover has no such capture to make",
                ),
                Err(_) => error,
            })
        };
        Ok(PyBatch { positions: read_rows(py, 0..len, read)?, rule_set: rules.0 })
    }

    /// Boards, hands, quiet plies, captures owed and barred actions.
    #[allow(clippy::type_complexity, reason = "the comment names them")]
    fn arrays<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(
        NumpyMatrix<'py, i8>,
        NumpyMatrix<'py, u8>,
        NumpyVector<'py, u32>,
        NumpyVector<'py, u8>,
        NumpyMatrix<'py, i16>,
    )> {
        let actions = Actions::of(self.rule_set);
        let boards = self.matrix(py, actions.points().len(), |_, position, board| {
            for (side, man) in [(position.turn(), 1), (!position.turn(), -1)] {
                position.men(side).into_iter().for_each(|point| board[actions.point(point)] = man);
            }
        })?;
        let hands = self.matrix(py, 2, |_, position, hands| {
            hands.copy_from_slice(&[position.turn(), !position.turn()].map(|it| position.hand(it)));
        })?;
        let quiet = PyArray1::from_iter(py, self.positions.iter().map(|it| it.quiet_plies()));
        let owes = PyArray1::from_iter(py, self.positions.iter().map(|it| it.setup().owed));
        let barred = self.matrix(py, 2, |_, position, barred| {
            for (action, side) in barred.iter_mut().zip([position.turn(), !position.turn()]) {
                let slide = position.setup().barred[side as usize];
                *action = slide.map_or(-1, |[from, to]| {
                    actions.number(Move::new(Some(from), to, None)) as i16
                });
            }
        })?;
        Ok((boards, hands, quiet, owes, barred))
    }

    fn legal<'py>(&self, py: Python<'py>) -> PyResult<NumpyMatrix<'py, bool>> {
        self.mask(py, |_| u128::MAX)
    }

    /// The position after each legal action, the row and the action that lead to it, and whether
    /// the same player acts again.
    fn successors<'py>(&self, py: Python<'py>) -> PyResult<Successors<'py>> {
        let (rule_set, actions) = (self.rule_set, Actions::of(self.rule_set));
        let of_row = |(row, position): (usize, &Position)| {
            let after = |step| {
                let next = position.play_in_part(step).expect("the move is legal");
                (next, row as isize, actions.number(step) as i16, next.turn() == position.turn())
            };
            let mut all: Vec<_> = steps(rule_set, position).into_iter().map(after).collect();
            all.sort_by_key(|it| it.2);
            all
        };
        let pieces = self.positions.chunks(PIECE).zip((0..).step_by(PIECE));
        let pieces = in_pieces(py, pieces, |(positions, first)| {
            (first..).zip(positions).flat_map(of_row).collect::<Vec<_>>()
        })?;
        let all = || pieces.iter().flatten();
        Ok((
            PyBatch { positions: all().map(|it| it.0).collect(), rule_set },
            PyArray1::from_iter(py, all().map(|it| it.1)),
            PyArray1::from_iter(py, all().map(|it| it.2)),
            PyArray1::from_iter(py, all().map(|it| it.3)),
        ))
    }

    fn phases<'py>(&self, py: Python<'py>) -> NumpyVector<'py, u8> {
        PyArray1::from_iter(py, self.positions.iter().map(|it| it.phase(it.turn()) as u8))
    }

    fn positions(&self) -> Vec<PyPosition> {
        let rule_set = self.rule_set;
        self.positions.iter().map(|&position| PyPosition { position, rule_set }).collect()
    }
}
