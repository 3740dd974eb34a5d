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
mod tables;
mod threads;
mod wishes;

// Its guard against forks relies on the GIL: see `threads`.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        build::{default_root, solve, verify},
        engine::{Backings, choose},
        game::Game,
        pocket::Pocket,
        position::Position,
        record::{Record, decode, read_games},
        rules::Rules,
        tables::Tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
