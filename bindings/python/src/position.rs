//! One position, with the rules that it stands under.

use merels::notation::{Reader, sanmill_fen};
use merels::{Game, IllegalMove, Position, RuleSet, Side};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::actions::{Actions, Given, steps};
use crate::errors::{OrRaise, Raise, RulesError};
use crate::rules::{Arguments, Keywords, Rules, reader};

/// A position in any notation, or the end of a game. It never changes.
#[pyclass(name = "Position", frozen, eq, hash, from_py_object, module = "merels")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyPosition {
    pub position: Position,
    pub rule_set: RuleSet,
}

/// Wherever a position is wanted, a text will do.
pub enum GivenPosition {
    Text(String),
    Known(Position),
}

impl GivenPosition {
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<GivenPosition> {
        if let Ok(text) = object.cast::<PyString>() {
            return Ok(GivenPosition::Text(text.to_string_lossy().into_owned()));
        }
        let Ok(known) = object.cast::<PyPosition>() else {
            let found = object.get_type().name()?;
            return Err(PyTypeError::new_err(format!("expected a str or a Position, not {found}")));
        };
        Ok(GivenPosition::Known(known.get().position))
    }

    pub fn under(&self, rule_set: RuleSet) -> PyResult<Position> {
        match self {
            GivenPosition::Text(text) => Reader::only(rule_set).position(text).or_raise(),
            GivenPosition::Known(position) => {
                let game = Game::from_position(rule_set.into(), *position).or_raise()?;
                Ok(*game.position())
            }
        }
    }
}

pub fn side_name(side: Side) -> &'static str {
    ["white", "black"][side as usize]
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text = "start", **rules))]
    fn new(text: &str, rules: Option<&Keywords<'_>>) -> PyResult<PyPosition> {
        let record = reader(rules)?.typed(text).or_raise()?;
        Ok(PyPosition { position: record.current_position(), rule_set: record.rule_set() })
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.rule_set)
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        side_name(self.position.turn())
    }

    /// The mover's phase: "placing", "moving" or "flying".
    #[getter]
    fn phase(&self) -> String {
        self.position.phase(self.position.turn()).to_string()
    }

    /// The points of White's men, then of Black's.
    #[getter]
    fn men(&self) -> (Vec<&'static str>, Vec<&'static str>) {
        let points = Actions::of(self.rule_set).points();
        let of = |side| points.iter().filter(move |&&it| self.position.owner(it) == Some(side));
        Side::BOTH.map(|side| of(side).map(|point| point.name()).collect()).into()
    }

    /// White's men in hand, then Black's.
    #[getter]
    fn hands(&self) -> (u8, u8) {
        Side::BOTH.map(|side| self.position.hand(side)).into()
    }

    /// Plies in a row without a capture or a placement.
    #[getter]
    fn quiet_plies(&self) -> u32 {
        self.position.quiet_plies()
    }

    /// Whether the mover has closed a mill and has yet to take a man.
    #[getter]
    fn owes_capture(&self) -> bool {
        self.position.owes_capture()
    }

    /// The legal moves, each with its capture. A finished game has none.
    fn legal_moves(&self) -> Vec<String> {
        let is_over = self.position.ending(self.rule_set.draw_limit).is_some();
        self.position.legal_moves().iter().filter(|_| !is_over).map(ToString::to_string).collect()
    }

    /// The legal actions, in ascending order.
    pub fn legal_actions(&self) -> Vec<usize> {
        let (actions, steps) = (Actions::of(self.rule_set), steps(self.rule_set, &self.position));
        let mut numbers: Vec<usize> = steps.into_iter().map(|step| actions.number(step)).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The move that `action` is here, such as "d6", "d6-d5" or "xb4".
    fn move_of(&self, action: i64) -> PyResult<String> {
        Ok(Actions::of(self.rule_set).read(&self.position, &Given::Action(action))?.to_string())
    }

    /// The position after a move or an action. If that closes a mill and names no capture, the
    /// same side is to move and owes it.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: Given) -> PyResult<PyPosition> {
        if let Some(ending) = self.position.ending(self.rule_set.draw_limit) {
            return Err(IllegalMove::GameOver(ending).raise());
        }
        let mv = Actions::of(self.rule_set).read(&self.position, &r#move)?;
        Ok(PyPosition { position: self.position.play_in_part(mv).or_raise()?, ..*self })
    }

    /// The same position with another count of quiet plies.
    fn with_quiet_plies(&self, quiet_plies: u32) -> PyPosition {
        PyPosition { position: self.position.with_quiet_plies(quiet_plies), ..*self }
    }

    /// The position as Sanmill writes it.
    fn sanmill_fen(&self) -> PyResult<String> {
        let fen = sanmill_fen(&self.position, 1);
        let lacking =
            || RulesError::new_err("Sanmill has no board for this game, and so no notation");
        (fen != self.position.to_string()).then_some(fen).ok_or_else(lacking)
    }

    pub fn _repr_svg_(&self) -> String {
        self.position.to_svg()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((PyTuple::new(py, [self.__str__()])?, self.rules().keywords(py)?))
    }

    fn __str__(&self) -> String {
        self.position.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Position {} ({})>", self.position, self.rule_set)
    }
}
