//! An open pocket.

use std::path::PathBuf;
use std::sync::Arc;

use merels::RuleSet;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::position::Subject;
use crate::rules::Rules;
use crate::threads::PerProcess;

#[pyclass(frozen, module = "merels._native")]
pub struct Pocket {
    root: PathBuf,
    rule_set: RuleSet,
    opened: PerProcess<merels::Pocket>,
}

impl Pocket {
    fn opened(&self, py: Python<'_>) -> PyResult<Arc<merels::Pocket>> {
        self.opened.get(py, || merels::Pocket::open(&self.root, self.rule_set).or_raise())
    }
}

#[pymethods]
impl Pocket {
    #[new]
    fn new(py: Python<'_>, root: PathBuf, rules: Rules) -> PyResult<Self> {
        let pocket = Pocket { root, rule_set: rules.0, opened: PerProcess::new() };
        pocket.opened(py).map(|_| pocket)
    }

    fn safe_moves(&self, py: Python<'_>, position: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let (pocket, position) = (self.opened(py)?, Subject::of(position)?.under(self.rule_set)?);
        let moves = py.detach(|| pocket.safe_moves(&position)).or_raise()?;
        Ok(moves.iter().map(ToString::to_string).collect())
    }
}
