//! A rule set, from the keywords that mirror the program's flags.

use std::fmt::Display;
use std::str::FromStr;

use merels::notation::Reader;
use merels::{DrawLimit, Men, Morris, Point, RuleSet, Variant};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::actions::Actions;
use crate::errors::RulesError;

/// The rules of one game of the family. Every `**rules` takes the same keywords.
#[pyclass(frozen, eq, hash, from_py_object, module = "merels")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(pub RuleSet);

/// The keywords of a call.
pub type Keywords<'py> = Bound<'py, PyDict>;

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(|error| RulesError::new_err(format!("{error}, not {text}")))
}

fn on_or_off(text: &str) -> PyResult<bool> {
    match text {
        "true" | "on" => Ok(true),
        "false" | "off" => Ok(false),
        _ => Err(RulesError::new_err(format!("flying must be True or False, not {text}"))),
    }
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
        let (mut variant, mut limit) = (Variant::default(), DrawLimit::default());
        let (mut men, mut flying, mut full_board) = (None::<Men>, None, None);
        for (name, value) in rules.into_iter().flatten() {
            let text = value.str()?.to_cow()?.to_lowercase();
            match &*name.str()?.to_cow()? {
                "variant" => variant = parse(&text)?,
                "draw_limit" => limit = parse(&text)?,
                "men" | "flying" | "full_board" if value.is_none() => {}
                "men" => men = Some(parse(&text)?),
                "flying" => flying = Some(on_or_off(&text)?),
                "full_board" => full_board = Some(parse(&text)?),
                name => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{name}'; the rules are variant, men, \
                         flying, full_board and draw_limit"
                    )));
                }
            }
        }
        let mut morris = Morris::from(variant);
        morris.flying = flying.unwrap_or(morris.flying);
        morris.full_board = full_board.unwrap_or(morris.full_board);
        let rule_set = RuleSet::of(morris, men.unwrap_or(variant.usual_men()), limit);
        rule_set.map(Rules).map_err(|error| RulesError::new_err(error.to_string()))
    }

    #[getter]
    fn variant(&self) -> String {
        self.0.morris().variant.to_string()
    }

    #[getter]
    fn men(&self) -> u8 {
        self.0.men.get()
    }

    #[getter]
    fn flying(&self) -> bool {
        self.0.morris().flying
    }

    #[getter]
    fn full_board(&self) -> String {
        self.0.morris().full_board.to_string()
    }

    #[getter]
    fn draw_limit(&self) -> Option<u32> {
        self.0.draw_limit.plies()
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
        keywords.set_item("variant", self.variant())?;
        keywords.set_item("men", self.men())?;
        keywords.set_item("flying", self.flying())?;
        keywords.set_item("full_board", self.full_board())?;
        keywords.set_item("draw_limit", self.draw_limit())?;
        Ok(keywords)
    }

    /// The actions that make `move`: one, or two if it closes a mill and captures.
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
        let (morris, usual) = (self.0.morris(), Morris::from(self.0.morris().variant));
        let mut typed = format!("variant='{}', men={}", morris.variant, self.0.men);
        if morris.flying != usual.flying {
            typed += if morris.flying { ", flying=True" } else { ", flying=False" };
        }
        if morris.full_board != usual.full_board {
            typed += &format!(", full_board='{}'", morris.full_board);
        }
        let limit = self.draw_limit().map_or("None".into(), |plies| plies.to_string());
        format!("{typed}, draw_limit={limit}")
    }
}

/// What `pickle` calls a class with.
pub type Arguments<'py> = (Bound<'py, PyTuple>, Bound<'py, PyDict>);
