//! `merels export --puzzles`: its flags and its columns.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::export::range;
use super::rows::{Cell, Column};
use crate::review::verdict;
use crate::sample::filter::{Filter, Label};
use crate::table::Outcome;

#[derive(clap::Args)]
pub(super) struct Puzzles {
    /// Only positions in which exactly one of several moves wins or holds, with that move
    #[arg(long = "puzzles")]
    wanted: bool,
    /// Only puzzles that are won in so many plies: short for --puzzles --outcome win --dtm RANGE
    #[arg(long, value_name = "RANGE", value_parser = range, conflicts_with_all = ["outcome", "dtm"])]
    win_in: Option<RangeInclusive<u32>>,
}

impl Puzzles {
    /// Adds what these flags ask for to the other conditions.
    pub fn narrow(&self, filter: &mut Filter) -> Result<()> {
        if let Some(plies) = &self.win_in {
            (filter.outcome, filter.dtm) = (Some(Outcome::Win), Some(plies.clone()));
        }
        filter.puzzles = self.wanted || self.win_in.is_some();
        ensure!(
            !filter.puzzles || filter.outcome != Some(Outcome::Loss),
            "a lost position is no puzzle: no move wins or holds"
        );
        Ok(())
    }
}

pub(super) const COLUMNS: [Column; 2] = [
    ("puzzle", |Label { position, value, .. }, _| match value.outcome() {
        Outcome::Win => Cell::Text(verdict(*value, position.turn())),
        _ => Cell::Text(format!("{} holds the draw", position.turn())),
    }),
    ("solution", |label, _| Cell::Move(label.solution)),
];
