//! A game as it is played.

use merels::{GameRules, IllegalMove, Move};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::actions::{Actions, Given};
use crate::errors::{OrRaise, Raise};
use crate::position::{Position, Subject, side_name};
use crate::rules::{Arguments, Keywords, Rules, reader};

/// A game with its history, refereed. It starts from a position, or goes on from a record's moves.
#[pyclass(from_py_object, module = "merels")]
#[derive(Clone)]
pub struct Game {
    game: merels::Game,
    /// A move that has closed a mill and waits for its capture, with the position that owes it.
    unfinished: Option<(Move, merels::Position)>,
}

pub fn names(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|mv| mv.to_string()).collect()
}

impl Game {
    fn now(&self) -> merels::Position {
        self.unfinished.map_or(*self.game.position(), |(_, position)| position)
    }

    /// The game in which the next action is chosen. No position from before a capture can come
    /// again, so the history is not needed to choose one.
    pub fn for_engine(self) -> PyResult<merels::Game> {
        let Some((_, owing)) = self.unfinished else { return Ok(self.game) };
        let (mut rules, played) = (*self.game.rules(), self.game.moves().len() as u32);
        rules.max_plies = rules.max_plies.map(|most| most.saturating_sub(played));
        merels::Game::from_position(rules, owing).or_raise()
    }

    fn at(&self, position: merels::Position) -> Position {
        Position { position, rule_set: self.game.rules().rule_set() }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None, *, repetition = true, max_plies = Some(300), **rules))]
    fn new(
        start: Option<&Bound<'_, PyAny>>,
        repetition: bool,
        max_plies: Option<u32>,
        rules: Option<&Keywords<'_>>,
    ) -> PyResult<Game> {
        let with_draws = |rule_set| {
            let mut rules = GameRules::from(rule_set);
            (rules.repetition, rules.max_plies) = (repetition, max_plies);
            rules
        };
        let text = match start.map(Subject::of).transpose()? {
            None => "start".into(),
            Some(Subject::Text(text)) => text,
            Some(Subject::Known(position)) => {
                let own = start.and_then(|start| start.extract::<Position>().ok());
                let own = own.filter(|_| rules.is_none_or(|rules| rules.is_empty()));
                let rule_set = own.map_or(Rules::new(rules)?.0, |own| own.rule_set);
                let game = merels::Game::from_position(with_draws(rule_set), position);
                return Ok(Game { game: game.or_raise()?, unfinished: None });
            }
        };
        let record = reader(rules)?.typed(&text).or_raise()?;
        let mut rules = record.rules(with_draws(record.rule_set()));
        rules.draw_limit = record.rule_set().draw_limit;
        let unfinished = record.unfinished().map(|mv| (mv, record.current_position()));
        Ok(Game { game: record.to_game(rules).or_raise()?, unfinished })
    }

    #[getter]
    pub fn rules(&self) -> Rules {
        Rules(self.game.rules().rule_set())
    }

    /// The position now.
    #[getter]
    fn position(&self) -> Position {
        self.at(self.now())
    }

    /// The start, then the position after each finished ply.
    #[getter]
    fn positions(&self) -> Vec<Position> {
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
        names(self.now().legal_moves().into_iter().filter(|_| self.game.ending().is_none()))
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
        let (mv, after) = Actions::of(self.rules().0).play(&self.now(), &r#move)?;
        if after.owes_capture() {
            self.unfinished = Some((mv, after));
            return Ok(());
        }
        let first = self.unfinished.take().zip(mv.capture());
        self.game.play(first.map_or(mv, |((first, _), victim)| first.taking(victim))).or_raise()
    }

    /// Takes back the last ply, or the first half of one, and returns it.
    fn undo(&mut self) -> Option<String> {
        let mv = self.unfinished.take().map(|(mv, _)| mv).or_else(|| self.game.undo());
        mv.map(|mv| mv.to_string())
    }

    /// The finished plies as PGN, with the rules and the result.
    fn pgn(&self) -> String {
        merels::notation::Record::from(&self.game).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.position()._repr_svg_()
    }

    /// The same game, to play on without changing this one.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((PyTuple::new(py, [self.pgn()])?, self.rules().keywords(py)?))
    }

    fn __getstate__(&self) -> Option<String> {
        self.unfinished.map(|(mv, _)| mv.to_string())
    }

    fn __setstate__(&mut self, unfinished: String) -> PyResult<()> {
        self.play(Given::Text(unfinished))
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} plies at {}>", self.game.moves().len(), self.now())
    }
}
