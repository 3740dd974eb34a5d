//! Labelled positions for export, and the conditions that choose them.

use std::ops::RangeInclusive;

use super::Split;
use crate::index::{Sector, symmetry};
use crate::puzzle::{Puzzle, Wanted};
use crate::rules::{Phase, Position, RuleSet};
use crate::table::{Database, Outcome, RankedMove, SectorStats, TableError, Value};

/// Which positions are wanted. Every condition is about the side to move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub sector: Option<Sector>,
    pub split: Option<Split>,
    pub phase: Option<Phase>,
    /// The men on the board: the mover's, then the opponent's.
    pub men: [Option<RangeInclusive<u32>>; 2],
    pub outcome: Option<Outcome>,
    pub dtc: Option<RangeInclusive<u32>>,
    pub dtm: Option<RangeInclusive<u32>>,
    /// Only positions with several moves, of which exactly one wins or holds.
    pub puzzles: Option<Wanted>,
}

/// A position with what the tables say about it.
pub(crate) struct Label {
    pub position: Position,
    pub value: Value,
    /// Its moves, best first, if they were asked for.
    pub moves: Vec<RankedMove>,
    /// If puzzles were asked for.
    pub puzzle: Option<Puzzle>,
}

fn within(range: &Option<RangeInclusive<u32>>, value: Option<u32>) -> bool {
    range.as_ref().is_none_or(|range| value.is_some_and(|value| range.contains(&value)))
}

impl Filter {
    /// The sectors that can hold a position that is wanted.
    pub fn sectors(&self, rule_set: RuleSet) -> Vec<Sector> {
        rule_set.sectors().into_iter().filter(|&sector| self.admits(sector)).collect()
    }

    fn admits(&self, sector: Sector) -> bool {
        let moving = if sector.flies() { Phase::Flying } else { Phase::Moving };
        let phase = if sector.is_placing() { Phase::Placing } else { moving };
        self.phase.is_none_or(|wanted| wanted == phase)
            && self.men.iter().zip(sector.men()).all(|(range, men)| within(range, Some(men.into())))
            && (self.dtc.is_none() || sector.has_dtc())
            && self.sector.is_none_or(|wanted| wanted == sector)
    }

    /// Whether `position` meets the conditions that need no tables.
    pub fn fits(&self, position: &Position) -> bool {
        let sides = [position.turn(), !position.turn()];
        let men = sides.map(|side| position.men(side).len() as u32);
        self.phase.is_none_or(|wanted| wanted == position.phase(sides[0]))
            && self.men.iter().zip(men).all(|(range, men)| within(range, Some(men)))
            && self.sector.is_none_or(|wanted| Some(wanted) == Sector::of(position))
            && self.split.is_none_or(|split| split.holds(position))
    }

    fn needs_value(&self) -> bool {
        self.dtc.is_some() || self.dtm.is_some() || self.puzzles.is_some()
    }

    /// Whether the tables' counts show that `sectors` have nothing that is wanted, where a search
    /// would only end in time.
    pub fn is_ruled_out(&self, tables: &Database, sectors: &[Sector]) -> Result<bool, TableError> {
        let is_empty = sectors.is_empty() || self.split.is_some_and(Split::is_empty);
        if is_empty || self.outcome.is_none() && !self.needs_value() {
            return Ok(is_empty);
        }
        let mut stats = tables.stats()?;
        stats.retain(|stats| sectors.contains(&stats.sector));
        // A sector that is not built has no counts, and is reported when it is needed.
        Ok(stats.len() == sectors.len() && !stats.iter().any(|stats| self.may_be_met(stats)))
    }

    /// Whether a sector with these counts can hold a position that is wanted.
    pub(super) fn may_be_met(&self, stats: &SectorStats) -> bool {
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
                && !(self.puzzles.is_some() && outcome == Outcome::Loss)
                && has(&self.dtc, &stats.by_dtc, &|dtc| {
                    is_decided && dtc >= wins.into() && dtc <= longest
                })
                && has(&self.dtm, &stats.by_dtm, &|dtm| is_decided && (dtm % 2 == 1) == wins)
        })
    }

    /// Whether `position`, which [fits](Filter::fits), is wanted. It reads no more than it must.
    pub fn wants(&self, tables: &Database, position: &Position) -> Result<bool, TableError> {
        match self.outcome {
            _ if self.needs_value() => Ok(self.label(tables, *position, false)?.is_some()),
            Some(wanted) => Ok(tables.outcome(position)? == wanted),
            None => Ok(true),
        }
    }

    /// The label of `position`, which [fits](Filter::fits), if it is wanted.
    pub fn label(
        &self,
        tables: &Database,
        position: Position,
        with_moves: bool,
    ) -> Result<Option<Label>, TableError> {
        let value = tables.probe(&position)?;
        if !self.takes(value) {
            return Ok(None);
        }
        let puzzle = match &self.puzzles {
            None => None,
            Some(wanted) => match wanted.puzzle(tables, &position)? {
                None => return Ok(None),
                found => found,
            },
        };
        let moves = if with_moves { tables.moves(&position)? } else { Vec::new() };
        Ok(Some(Label { position, value, moves, puzzle }))
    }

    /// Whether a position may have this value.
    pub fn takes(&self, value: Value) -> bool {
        self.outcome.is_none_or(|wanted| wanted == value.outcome())
            && within(&self.dtc, value.dtc())
            && within(&self.dtm, value.dtm())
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
