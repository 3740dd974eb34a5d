//! A game as it is played.

use merels::notation::Record;
use merels::{Game, GameRules, IllegalMove, Move, Position};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::actions::{Actions, Given};
use crate::errors::{OrRaise, Raise};
use crate::position::{GivenPosition, PyPosition, side_name};
use crate::rules::{Arguments, Keywords, Rules, reader};

/// A game with its history, refereed. It starts from a position, or goes on from a record's moves.
#[pyclass(name = "Game", from_py_object, module = "merels")]
#[derive(Clone)]
pub struct PyGame {
    pub game: Game,
}

pub fn names(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|mv| mv.to_string()).collect()
}

impl PyGame {
    fn at(&self, position: Position) -> PyPosition {
        PyPosition { position, rule_set: self.game.rules().rule_set() }
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (start = None, *, repetition = true, max_plies = Some(300), **rules))]
    fn new(
        start: Option<&Bound<'_, PyAny>>,
        repetition: bool,
        max_plies: Option<u32>,
        rules: Option<&Keywords<'_>>,
    ) -> PyResult<PyGame> {
        let with_draws = |rule_set| {
            let mut rules = GameRules::from(rule_set);
            (rules.repetition, rules.max_plies) = (repetition, max_plies);
            rules
        };
        let text = match start.map(GivenPosition::of).transpose()? {
            None => "start".into(),
            Some(GivenPosition::Text(text)) => text,
            Some(GivenPosition::Known(position)) => {
                let own = start.and_then(|start| start.extract::<PyPosition>().ok());
                let own = own.filter(|_| rules.is_none_or(|rules| rules.is_empty()));
                let rule_set = own.map_or(Rules::new(rules)?.0, |own| own.rule_set);
                let game = Game::from_position(with_draws(rule_set), position);
                return Ok(PyGame { game: game.or_raise()? });
            }
        };
        let record = reader(rules)?.typed(&text).or_raise()?;
        let mut rules = record.rules(with_draws(record.rule_set()));
        rules.draw_limit = record.rule_set().draw_limit;
        Ok(PyGame { game: record.to_game(rules).or_raise()? })
    }

    #[getter]
    pub fn rules(&self) -> Rules {
        Rules(self.game.rules().rule_set())
    }

    /// The position now.
    #[getter]
    fn position(&self) -> PyPosition {
        self.at(*self.game.position())
    }

    /// The start, then the position after each finished ply.
    #[getter]
    fn positions(&self) -> Vec<PyPosition> {
        self.game.positions().iter().map(|&position| self.at(position)).collect()
    }

    /// The finished plies.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.game.moves().iter().copied())
    }

    /// How the game ended, as a sentence, or None while it goes on.
    #[getter]
    fn ending(&self) -> Option<String> {
        self.game.ending().map(|ending| ending.to_string())
    }

    /// "white" or "black", or None for a draw or a game that goes on.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.game.ending()?.winner().map(side_name)
    }

    /// The legal moves, each with its capture. A finished game has none.
    fn legal_moves(&self) -> Vec<String> {
        names(self.game.legal_moves())
    }

    /// The legal actions, in ascending order.
    fn legal_actions(&self) -> Vec<usize> {
        if self.game.ending().is_some() { Vec::new() } else { self.position().legal_actions() }
    }

    /// Plays a move or an action. If that closes a mill and names no capture, the capture is next.
    #[pyo3(signature = (r#move, /))]
    fn play(&mut self, r#move: Given) -> PyResult<()> {
        if let Some(ending) = self.game.ending() {
            return Err(IllegalMove::GameOver(ending).raise());
        }
        let mv = Actions::of(self.rules().0).read(self.game.position(), &r#move)?;
        self.game.play_in_part(mv).or_raise()
    }

    /// Takes back the last ply, or the first half of one, and returns it.
    fn undo(&mut self) -> Option<String> {
        self.game.undo().map(|mv| mv.to_string())
    }

    /// The game as PGN, with the rules and the result.
    fn pgn(&self) -> String {
        Record::from(&self.game).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.position()._repr_svg_()
    }

    /// The same game, to play on without changing this one.
    fn copy(&self) -> PyGame {
        self.clone()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((PyTuple::new(py, [self.pgn()])?, self.rules().keywords(py)?))
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} plies at {}>", self.game.moves().len(), self.game.position())
    }
}
