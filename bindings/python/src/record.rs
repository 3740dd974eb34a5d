//! Games as they are written down.

use merels::notation::{Columns, Record, decode_as};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::errors::OrRaise;
use crate::game::names;
use crate::position::PyPosition;
use crate::rules::{Arguments, Keywords, Rules, reader};

/// A game as it is written down, in any notation. It may run on past a draw by rule. `str()` gives
/// PGN, with its comments and variations.
#[pyclass(name = "Record", frozen, module = "merels")]
pub struct PyRecord(pub Record);

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (text, **rules))]
    fn new(text: &str, rules: Option<&Keywords<'_>>) -> PyResult<PyRecord> {
        reader(rules)?.typed(text).or_raise().map(PyRecord)
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rule_set())
    }

    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().into_py_dict(py)
    }

    /// The finished plies of the main line.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.0.moves())
    }

    /// The start, then the position after each of those plies.
    #[getter]
    fn positions(&self) -> Vec<PyPosition> {
        let rule_set = self.0.rule_set();
        self.0.positions().iter().map(|&position| PyPosition { position, rule_set }).collect()
    }

    /// What the reader wants you to know, such as text that it did not take as moves.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn _repr_svg_(&self) -> String {
        self.0.current_position().to_svg()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((PyTuple::new(py, [self.__str__()])?, self.rules().keywords(py)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} plies ({})>", self.0.moves().len(), self.0.rule_set())
    }
}

/// Each game of `text`, or in its place the exception that says what is wrong with it.
#[pyfunction]
#[pyo3(signature = (text, column, **rules))]
pub fn read_games(
    py: Python<'_>,
    text: &str,
    column: Option<&str>,
    rules: Option<&Keywords<'_>>,
) -> PyResult<Vec<Py<PyAny>>> {
    let reader = reader(rules)?;
    let games: Vec<_> =
        py.detach(|| reader.games_in(text, &Columns::named(column.unwrap_or_default())).collect());
    let object = |game: PyResult<_>| match game {
        Ok(record) => Ok(Py::new(py, PyRecord(record))?.into_any()),
        Err(error) => Ok(error.into_value(py).into_any()),
    };
    games.into_iter().map(|game| object(game.or_raise())).collect()
}

/// The text of a file, as the program reads it.
#[pyfunction]
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> PyResult<String> {
    decode_as(bytes, encoding).map(String::from).or_raise()
}
