//! A rule set, from the keywords that mirror the program's flags.

use merels::notation::Reader;
use merels::{Point, RuleSet};
use pyo3::exceptions::{PyAttributeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::{Map, Value};

use crate::actions::Actions;
use crate::errors::RulesError;

/// The rules of one game of the family. Every `**rules` takes the same keywords.
#[pyclass(frozen, eq, hash, from_py_object, module = "merels")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(pub RuleSet);

/// The keywords of a call.
pub type Keywords<'py> = Bound<'py, PyDict>;

/// Each rule's name and value.
fn fields(rule_set: RuleSet) -> Map<String, Value> {
    let mut fields: Map<_, _> =
        serde_json::from_value(serde_json::json!(rule_set)).unwrap_or_default();
    fields.remove("words");
    fields
}

/// With no keywords a text is of the game that it states. With any, it must be of theirs.
pub fn reader(keywords: Option<&Keywords<'_>>) -> PyResult<Reader> {
    let Rules(rule_set) = Rules::new(keywords)?;
    let is_chosen = keywords.is_some_and(|keywords| !keywords.is_empty());
    Ok(if is_chosen { Reader::only(rule_set) } else { Reader::new(rule_set) })
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (**rules))]
    pub fn new(rules: Option<&Keywords<'_>>) -> PyResult<Rules> {
        let (known, mut given) = (fields(RuleSet::default()), Vec::new());
        for (name, value) in rules.into_iter().flatten() {
            let name = name.to_string();
            if !known.contains_key(&name) {
                let names = known.keys().cloned().collect::<Vec<_>>().join(", ");
                let cause = format!("unexpected keyword argument '{name}'; the rules are {names}");
                return Err(PyTypeError::new_err(cause));
            }
            // None is no limit, and for any other rule the usual value.
            if !value.is_none() || RuleSet::default().with([(&*name, "none")]).is_ok() {
                given.push((name, value.to_string()));
            }
        }
        let rule_set =
            RuleSet::default().with(given.iter().map(|(name, value)| (&**name, &**value)));
        rule_set.map(Rules).map_err(|error| {
            let given = rules.map(ToString::to_string).unwrap_or_default();
            RulesError::new_err(format!("{error}: {given}"))
        })
    }

    /// Each keyword is an attribute too.
    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let unknown = || PyAttributeError::new_err(format!("Rules has no attribute '{name}'"));
        self.keywords(py)?.get_item(name)?.ok_or_else(unknown)
    }

    /// The names of the points, in the order of a board's columns.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Actions::of(self.0).points().iter().map(|point| point.name()))
    }

    /// The size of the action space.
    #[getter]
    fn action_count(&self) -> usize {
        Actions::of(self.0).len()
    }

    /// These rules as keywords: `Game(**tables.rules.keywords)`.
    #[getter]
    pub fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(py);
        for (name, value) in fields(self.0) {
            match value {
                Value::String(text) => keywords.set_item(name, text),
                Value::Bool(is_on) => keywords.set_item(name, is_on),
                number => keywords.set_item(name, number.as_u64()),
            }?;
        }
        Ok(keywords)
    }

    /// The actions that make `move`: its step, and one for each capture.
    #[pyo3(signature = (r#move, /))]
    fn actions(&self, r#move: &str) -> PyResult<Vec<usize>> {
        Actions::of(self.0).of_text(r#move)
    }

    fn _symmetries(&self) -> Vec<Vec<usize>> {
        let actions = Actions::of(self.0);
        let numbers = |points: Vec<Point>| points.iter().map(|&it| actions.point(it)).collect();
        self.0.morris().board().symmetries().into_iter().map(numbers).collect()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((PyTuple::empty(py), self.keywords(py)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules({})", self.arguments())
    }
}

impl Rules {
    /// The keywords as they are typed, without those that go without saying.
    pub fn arguments(self) -> String {
        let fields = fields(self.0);
        let typed = |(name, text): (&str, String)| match &fields[name] {
            Value::String(_) => format!("{name}='{text}'"),
            Value::Bool(is_on) => format!("{name}={}", if *is_on { "True" } else { "False" }),
            Value::Null => format!("{name}=None"),
            number => format!("{name}={number}"),
        };
        self.0.settings().map(typed).collect::<Vec<_>>().join(", ")
    }
}

/// What `pickle` calls a class with.
pub type Arguments<'py> = (Bound<'py, PyTuple>, Bound<'py, PyDict>);
