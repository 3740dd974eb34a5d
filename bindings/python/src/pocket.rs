//! An open pocket.

use std::path::PathBuf;
use std::sync::Arc;

use merels::{Pocket, RuleSet};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::game::names;
use crate::position::GivenPosition;
use crate::rules::Rules;
use crate::threads::PerProcess;

#[pyclass(name = "Pocket", frozen, module = "merels._native")]
pub struct PyPocket {
    root: PathBuf,
    rule_set: RuleSet,
    opened: PerProcess<Pocket>,
}

impl PyPocket {
    fn opened(&self, py: Python<'_>) -> PyResult<Arc<Pocket>> {
        self.opened.get(py, || Pocket::open(&self.root, self.rule_set).or_raise())
    }
}

#[pymethods]
impl PyPocket {
    #[new]
    fn new(py: Python<'_>, root: PathBuf, rules: Rules) -> PyResult<Self> {
        let pocket = PyPocket { root, rule_set: rules.0, opened: PerProcess::new() };
        pocket.opened(py).map(|_| pocket)
    }

    fn safe_moves(&self, py: Python<'_>, position: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let (pocket, position) =
            (self.opened(py)?, GivenPosition::of(position)?.under(self.rule_set)?);
        py.detach(|| pocket.safe_moves(&position)).or_raise().map(names)
    }
}
