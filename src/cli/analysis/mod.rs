//! The commands that ask about positions and games.

mod batch;
mod conditions;
pub(super) mod convert;
pub(super) mod export;
pub(super) mod line;
pub(super) mod openings;
pub(super) mod probe;
mod puzzles;
pub(super) mod review;
mod rows;
mod season;
mod stream;
pub(super) mod worksheet;

/// The columns that running text is wrapped to.
const WIDTH: usize = 80;
const BOLD: anstyle::Style = anstyle::Style::new().bold();
