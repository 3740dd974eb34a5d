//! `merels._native`: the library's types as Python classes. The package around it, in `python/`,
//! adds keywords, data classes and documentation.

mod actions;
mod batch;
mod build;
mod engine;
mod errors;
mod game;
mod position;
mod record;
mod rules;
mod tables;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        build::{default_root, solve, verify},
        engine::choose,
        game::Game,
        position::Position,
        record::{Record, decode, read_games},
        rules::Rules,
        tables::Tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Messages would otherwise suggest the program, which this package does not install.
    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        merels::set_solve_words(|root, rule_set, dtm| {
            let (root, dtm) = (root.to_string_lossy(), if dtm { ", dtm=True" } else { "" });
            format!("merels.solve({root:?}, {}{dtm})", Rules(rule_set).arguments())
        });
        Ok(())
    }
}
