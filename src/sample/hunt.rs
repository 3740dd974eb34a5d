//! A sample of puzzles, each from a game of its own.

use std::collections::HashSet;

use rayon::prelude::*;

use super::SampleError;
use super::filter::{Filter, Label};
use crate::index::{Sector, symmetry};
use crate::rules::Position;
use crate::table::{Database, TableError};

/// A game counts as so many of the tries that patience allows, since it takes about as long.
const TRIES_A_GAME: u64 = 500;
/// The most games that are played at a time.
const PIECE: u64 = 64;

/// A sample of puzzles from games.
pub(crate) struct Hunt<'a> {
    pub tables: &'a Database,
    pub filter: &'a Filter,
    pub count: u64,
    pub seed: u64,
    pub patience: u64,
}

impl Hunt<'_> {
    /// Hands over the puzzles in the order of their games. No two are images of each other.
    /// It gives up as [`SampleError::TooRare`], with the games for tries.
    pub fn run<E: From<SampleError>>(
        &self,
        mut take: impl FnMut(Label) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut seen, mut last_find, mut next) = (HashSet::new(), 0, 0);
        while (seen.len() as u64) < self.count {
            let games = next..next + next.clamp(4, PIECE);
            next = games.end;
            let found: Vec<_> = games.clone().into_par_iter().map(|it| self.in_game(it)).collect();
            for (game, label) in games.zip(found) {
                if seen.len() as u64 == self.count {
                    break;
                }
                let label = label.map_err(SampleError::Table)?;
                if let Some(label) = label.filter(|label| seen.insert(class(&label.position))) {
                    take(label)?;
                    last_find = game;
                } else if (game - last_find) * TRIES_A_GAME > self.patience {
                    let (found, tries) = (seen.len() as u64, game - last_find);
                    return Err(SampleError::TooRare { found, tries, kind: String::new() }.into());
                }
            }
        }
        Ok(())
    }

    fn in_game(&self, game: u64) -> Result<Option<Label>, TableError> {
        let Hunt { tables, filter, .. } = self;
        let admits = |at: &Position| Ok(filter.fits(at) && filter.takes_value_of(tables, at)?);
        let wanted = filter.puzzles.clone().unwrap_or_default();
        let Some(puzzle) = wanted.in_game(tables, [self.seed, game], admits)? else {
            return Ok(None);
        };
        let position = puzzle.position;
        let (value, moves) = (tables.probe(&position)?, tables.moves(&position)?);
        Ok(Some(Label { position, value, moves, puzzle: Some(puzzle) }))
    }
}

/// What a position shares with its images, whichever side is to move.
fn class(position: &Position) -> impl Eq + std::hash::Hash + use<> {
    let men = [position.turn(), !position.turn()].map(|side| position.men(side));
    (Sector::of(position), symmetry::least_image(position.board(), men))
}
