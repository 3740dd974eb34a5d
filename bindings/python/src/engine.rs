//! The opponent.

use std::time::Duration;

use merels::engine::{Engine, Level};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{OrRaise, in_python};
use crate::game::Game;
use crate::tables::Tables;
use crate::threads::watched;

/// The fields of a `merels.Engine`.
#[derive(FromPyObject)]
pub struct Settings {
    level: String,
    seed: u64,
    traps: bool,
    time: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

/// The engine's move, if the game goes on, and what is short of perfect about the tables.
#[pyfunction]
pub fn choose(
    py: Python<'_>,
    settings: Settings,
    tables: Option<&Tables>,
    game: Game,
) -> PyResult<(Option<String>, Option<String>)> {
    let bad = |error: &dyn ToString| PyValueError::new_err(error.to_string());
    let level: Level = settings.level.parse().map_err(|error| bad(&error))?;
    let mut engine = Engine::new(level).seed(settings.seed).traps(settings.traps);
    if let Some(seconds) = settings.time {
        engine = engine.time(Duration::try_from_secs_f64(seconds).map_err(|error| bad(&error))?);
    }
    engine = settings.nodes.into_iter().fold(engine, Engine::nodes);
    engine = settings.depth.into_iter().fold(engine, Engine::depth);
    let tables = tables.filter(|_| level == Level::Perfect);
    let backing = tables.map(|tables| tables.backing(py, game.rules().0)).transpose()?;
    let notice = backing.as_ref().and_then(|backing| backing.notice().map(in_python));
    engine = backing.into_iter().fold(engine, Engine::tables);
    let game = game.game;
    let choice = watched(py, |stop| engine.stop_flag(stop).choose(&game), |_| Ok(()))?;
    Ok((choice.or_raise()?.map(|choice| choice.mv.to_string()), notice))
}
