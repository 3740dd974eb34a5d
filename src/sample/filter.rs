//! Labelled positions for export, and the conditions that choose them.

use std::ops::RangeInclusive;

use super::puzzle::is_puzzle;
use crate::index::{Sector, symmetry};
use crate::rules::{Move, Phase, Position};
use crate::table::{Database, Outcome, RankedMove, SectorStats, TableError, Value};

/// Which positions are wanted. Every condition is about the side to move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub phase: Option<Phase>,
    /// The men on the board: the mover's, then the opponent's.
    pub men: [Option<RangeInclusive<u32>>; 2],
    pub outcome: Option<Outcome>,
    pub dtc: Option<RangeInclusive<u32>>,
    pub dtm: Option<RangeInclusive<u32>>,
    /// Only positions with several moves, of which exactly one wins or holds.
    pub puzzles: bool,
}

/// A position with what the tables say about it.
pub(crate) struct Label {
    pub position: Position,
    pub value: Value,
    /// Its moves, best first, if they were asked for or it is a puzzle.
    pub moves: Vec<RankedMove>,
    /// The one move that wins or holds, if puzzles were asked for.
    pub solution: Option<Move>,
}

fn within(range: &Option<RangeInclusive<u32>>, value: Option<u32>) -> bool {
    range.as_ref().is_none_or(|range| value.is_some_and(|value| range.contains(&value)))
}

impl Filter {
    /// Whether `sector` can hold a position that is wanted.
    pub fn admits(&self, sector: Sector) -> bool {
        let moving = if sector.flies() { Phase::Flying } else { Phase::Moving };
        let phase = if sector.is_placing() { Phase::Placing } else { moving };
        self.phase.is_none_or(|wanted| wanted == phase)
            && self.men.iter().zip(sector.men()).all(|(range, men)| within(range, Some(men.into())))
            && (self.dtc.is_none() || sector.has_dtc())
    }

    /// Whether a sector with these counts can hold a position that is wanted.
    pub fn may_be_met(&self, stats: &SectorStats) -> bool {
        let counts = [
            (Outcome::Win, stats.wins),
            (Outcome::Draw, stats.draws),
            (Outcome::Loss, stats.losses),
        ];
        let has = |range: &Option<RangeInclusive<u32>>,
                   counts: &[u64],
                   fits: &dyn Fn(u32) -> bool| {
            let mut distances =
                (0..).zip(counts).filter(|&(plies, &count)| count > 0 && fits(plies));
            range.as_ref().is_none_or(|range| distances.any(|(plies, _)| range.contains(&plies)))
        };
        counts.into_iter().any(|(outcome, count)| {
            let wins = outcome == Outcome::Win;
            let is_decided = outcome != Outcome::Draw;
            // Only a blocked side has a dtc of 0, and no dtc is above its position's dtm.
            let longest = self.dtm.as_ref().map_or(u32::MAX, |dtm| *dtm.end());
            count > 0
                && self.outcome.is_none_or(|wanted| wanted == outcome)
                && !(self.puzzles && outcome == Outcome::Loss)
                && has(&self.dtc, &stats.by_dtc, &|dtc| {
                    is_decided && dtc >= wins.into() && dtc <= longest
                })
                && has(&self.dtm, &stats.by_dtm, &|dtm| is_decided && (dtm % 2 == 1) == wins)
        })
    }

    /// The label of `position`, of an admitted sector, if it is wanted.
    pub fn label(
        &self,
        tables: &Database,
        position: Position,
        with_moves: bool,
    ) -> Result<Option<Label>, TableError> {
        let value = tables.probe(&position)?;
        let outcome = value.outcome();
        let is_wanted = self.outcome.is_none_or(|wanted| wanted == outcome)
            && within(&self.dtc, value.dtc())
            && within(&self.dtm, value.dtm());
        if !is_wanted || self.puzzles && !is_puzzle(tables, &position, outcome)? {
            return Ok(None);
        }
        let moves = if with_moves || self.puzzles { tables.moves(&position)? } else { Vec::new() };
        let solution = moves.first().filter(|_| self.puzzles).map(|best| best.mv);
        Ok(Some(Label { position, value, moves, solution }))
    }
}

/// The arrangements that are `position` turned or mirrored, itself included, each once.
pub(crate) fn images(position: &Position) -> impl ExactSizeIterator<Item = Position> + use<> {
    let setup = position.setup();
    let mut images: Vec<_> = symmetry::images(position.board(), setup.men).collect();
    images.sort_unstable();
    images.dedup();
    let morris = position.morris();
    images
        .into_iter()
        .map(move |men| Position::unchecked(crate::rules::Setup { men, ..setup }, morris))
}
