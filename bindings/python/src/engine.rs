//! The opponent.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use merels::RuleSet;
use merels::engine::{Backing, Coverage, Engine, Level, OUTSIDE_THE_PROOF, Tables};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{OrRaise, RulesError, in_python};
use crate::game::PyGame;
use crate::rules::Rules;
use crate::threads::{PerProcess, watched};

/// What the engine plays each rule set from, under the root of some tables or of a pocket.
#[pyclass(frozen, module = "merels._native")]
pub struct Backings {
    root: PathBuf,
    rule_set: RuleSet,
    found: PerProcess<Mutex<HashMap<RuleSet, Backing>>>,
}

#[pymethods]
impl Backings {
    #[new]
    fn new(root: PathBuf, rules: Rules) -> Self {
        Backings { root, rule_set: rules.0, found: PerProcess::new() }
    }
}

impl Backings {
    fn of(&self, py: Python<'_>, rule_set: RuleSet) -> PyResult<Backing> {
        let found = self.found.get(py, || Ok(Mutex::default()))?;
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(backing) = found.get(&rule_set) {
            return Ok(backing.clone());
        }
        let backing = Tables::new(&self.root).for_rules(rule_set).or_raise()?;
        if backing.coverage() == Coverage::Missing {
            return Err(RulesError::new_err(format!(
                "the tables for {} cannot play a game with {rule_set}; give the game their rules, \
                 as in `Game(**tables.rules.keywords)`",
                self.rule_set
            )));
        }
        Ok(found.entry(rule_set).or_insert(backing).clone())
    }
}

/// The fields of a `merels.Engine`.
#[derive(FromPyObject)]
pub struct EngineFields {
    level: String,
    seed: u64,
    traps: bool,
    time: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

/// The engine's move, if the game goes on, and what it falls short of its level by.
#[pyfunction]
pub fn choose(
    py: Python<'_>,
    settings: EngineFields,
    tables: Option<&Backings>,
    game: PyGame,
) -> PyResult<(Option<String>, Option<String>)> {
    let bad = |error: &dyn ToString| PyValueError::new_err(error.to_string());
    let level: Level = settings.level.parse().map_err(|error| bad(&error))?;
    let mut engine = Engine::new(level).seed(settings.seed).traps(settings.traps);
    if let Some(seconds) = settings.time {
        engine = engine.time(Duration::try_from_secs_f64(seconds).map_err(|error| bad(&error))?);
    }
    engine = settings.nodes.into_iter().fold(engine, Engine::nodes);
    engine = settings.depth.into_iter().fold(engine, Engine::depth);
    let tables = tables.filter(|_| level.needs_tables());
    let backing = tables.map(|tables| tables.of(py, game.rules().0)).transpose()?;
    let notice = backing.as_ref().and_then(|backing| backing.notice_for(level).map(in_python));
    engine = backing.into_iter().fold(engine, Engine::tables);
    let game = game.game;
    let think = |stop| engine.clone().stop_flag(stop).choose(&game);
    let choice = watched(py, think, |_| Ok(()))?.or_raise()?;
    let outside =
        choice.filter(|it| engine.is_outside_its_proof(it)).map(|_| OUTSIDE_THE_PROOF.into());
    Ok((choice.map(|choice| choice.mv.to_string()), outside.or(notice)))
}
