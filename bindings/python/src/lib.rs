//! `merels._native`: the library's types as Python classes. The package around it, in `python/`,
//! adds keywords, data classes and documentation.

mod actions;
mod batch;
mod build;
mod engine;
mod errors;
mod game;
mod pocket;
mod position;
mod record;
mod rules;
mod sample;
mod tables;
mod threads;

// Its guard against forks relies on the GIL: see `threads`.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::PyBatch,
        build::{default_root, solve, verify},
        engine::{Backings, choose},
        game::PyGame,
        pocket::PyPocket,
        position::PyPosition,
        record::{PyRecord, decode, read_games},
        rules::Rules,
        tables::PyTables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
