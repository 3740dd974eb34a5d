//! Labelled positions for export, and the conditions that choose them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Pattern, SampleError, Split};
use crate::engine::Feature;
use crate::index::Sector;
use crate::puzzle::{Puzzle, Wanted};
use crate::rules::{Phase, Position, RuleSet};
use crate::table::{
    Database, GET_DTC, Outcome, RankedMove, SectorStats, TableError, Value, how_to_get_dtm,
};

/// Which positions are wanted: those that meet every condition. Pairs hold the mover's, then the
/// opponent's.
///
/// ```
/// use merels::sample::{Filter, Pattern};
/// use merels::{Database, Men, RuleSet, Solver, Variant};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let mut filter = Filter::default();
/// filter.sector = rules.sector([3, 3], [0, 0]);
/// filter.pattern = Some(Pattern::new(Variant::Nine.board(), "WWW/???/???/??????/???/???/???")?);
/// assert_eq!(filter.count(&tables, |_| true)?.arrangements, 8 * 1330);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// The sector.
    pub sector: Option<Sector>,
    /// The mover's phase.
    pub phase: Option<Phase>,
    /// The men on the board.
    pub men: [Option<RangeInclusive<u32>>; 2],
    /// What stands on some of the points.
    pub pattern: Option<Pattern>,
    /// How many of each of these features a side has.
    pub features: [Vec<(Feature, RangeInclusive<u32>)>; 2],
    /// The mover's outcome.
    pub outcome: Option<Outcome>,
    /// The [dtc](Value::dtc).
    pub dtc: Option<RangeInclusive<u32>>,
    /// The [dtm](Value::dtm).
    pub dtm: Option<RangeInclusive<u32>>,
    /// Whether the mover must be in [zugzwang](Database::is_zugzwang).
    pub zugzwang: bool,
    /// The tables of other rules, which have the position too and give it another outcome.
    pub differs: Option<Arc<Database>>,
    pub(crate) split: Option<Split>,
    /// Only positions with several moves, of which exactly one wins or holds.
    pub(crate) puzzles: Option<Wanted>,
}

/// A position's men, as they are asked about.
#[derive(Clone, Copy)]
pub(super) enum View {
    Own,
    /// With the opponent to move.
    Passed,
    OtherRules,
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
    /// Checks that `tables` can tell what it asks.
    ///
    /// # Errors
    ///
    /// The conditions contradict each other or the rules, or the tables lack a distance, which
    /// would match nothing and look like an answer.
    pub fn check(&self, tables: &Database) -> Result<(), SampleError> {
        let (root, rule_set) = (tables.root(), tables.rule_set());
        self.check_rules(rule_set)?;
        if self.dtm.is_some() && !tables.has_dtm() {
            let advice = how_to_get_dtm(root, rule_set);
            return Err(SampleError::NoDistances(format!(
                "the tables for {rule_set} have no dtm; {advice}, and ask with --draw-limit none"
            )));
        }
        match self.dtc.is_some() && !tables.has_dtc() {
            true => Err(SampleError::NoDistances(format!(
                "these tables hold outcomes alone; {GET_DTC}"
            ))),
            false => Ok(()),
        }
    }

    /// The part of [`Filter::check`] that needs no tables.
    pub(crate) fn check_rules(&self, rule_set: RuleSet) -> Result<(), SampleError> {
        let points = |rule_set: RuleSet| rule_set.morris().board().points();
        let other = self.differs.as_ref().map(|it| it.rule_set());
        Err(SampleError::Conditions(match () {
            () if self.outcome == Some(Outcome::Draw) && (self.dtc.is_some() || self.dtm.is_some()) => {
                "a draw has no distance"
            }
            () if other.is_some_and(|other| points(other) != points(rule_set)) => {
                "the other rules are for another board"
            }
            () if other == Some(rule_set) => "the other rules are the same rules",
            () if !self.sectors(rule_set).is_empty() => return Ok(()),
            () if !rule_set.sectors().into_iter().any(|it| self.admits(it)) => {
                "no sector has that phase and those men (and there is no dtc before men can move)"
            }
            () if self.zugzwang => "with those hands the opponent cannot be to move, so there is no zugzwang",
            () => "the other rules have no such sector",
        }.into()))
    }

    /// The sectors that can hold a position that is wanted.
    pub(crate) fn sectors(&self, rule_set: RuleSet) -> Vec<Sector> {
        let all = rule_set.sectors();
        let other = self.differs.as_ref().map(|it| it.rule_set().sectors());
        let is_among = |sector: Sector, all: &[Sector]| {
            all.iter().any(|it| (it.men, it.hands) == (sector.men, sector.hands))
        };
        let admits = |&it: &Sector| {
            self.admits(it)
                && (!self.zugzwang || is_among(it.passed(), &all))
                && other.as_ref().is_none_or(|other| is_among(it, other))
        };
        all.iter().copied().filter(admits).collect()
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
    pub(crate) fn fits(&self, position: &Position) -> bool {
        let sides = [position.turn(), !position.turn()];
        let men = sides.map(|side| position.men(side).len() as u32);
        self.phase.is_none_or(|wanted| wanted == position.phase(sides[0]))
            && self.men.iter().zip(men).all(|(range, men)| within(range, Some(men)))
            && self.sector.is_none_or(|wanted| Some(wanted) == Sector::of(position))
            && self.fits_board(position)
    }

    /// The same, for a position of one of its [sectors](Filter::sectors).
    #[inline]
    pub(super) fn fits_board(&self, position: &Position) -> bool {
        let mut features = [position.turn(), !position.turn()].into_iter().zip(&self.features);
        self.pattern.as_ref().is_none_or(|pattern| pattern.matches(position))
            && features.all(|(side, all)| {
                all.iter().all(|(it, range)| range.contains(&it.count(position, side)))
            })
            && self.split.is_none_or(|split| split.holds(position))
    }

    /// Whether it asks for anything that the tables count.
    fn is_counted(&self) -> bool {
        self.outcome.is_some() || self.dtc.is_some() || self.dtm.is_some()
    }

    /// Its sectors, without those that the tables' counts rule out.
    pub(crate) fn sectors_to_read(&self, tables: &Database) -> Result<Vec<Sector>, TableError> {
        let mut sectors = self.sectors(tables.rule_set());
        if self.split.is_some_and(Split::is_empty) {
            sectors.clear();
        } else if self.is_counted() || self.puzzles.is_some() {
            // A sector that is not built has no counts, and is reported when it is needed.
            let barren = tables.stats()?.into_iter().filter(|it| !self.may_be_met(it));
            barren.for_each(|stats| sectors.retain(|&it| it != stats.sector));
        }
        Ok(sectors)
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
    pub(super) fn wants(&self, tables: &Database, position: &Position) -> Result<bool, TableError> {
        match self.puzzles {
            Some(_) => Ok(self.label(tables, *position, false)?.is_some()),
            None => self.takes_value_of(tables, position),
        }
    }

    /// The label of `position`, which [fits](Filter::fits), if it is wanted.
    pub(crate) fn label(
        &self,
        tables: &Database,
        position: Position,
        with_moves: bool,
    ) -> Result<Option<Label>, TableError> {
        if !self.takes_value_of(tables, &position)? {
            return Ok(None);
        }
        let value = tables.probe(&position)?;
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

    /// Whether `position` meets the conditions on values, by probes.
    pub(super) fn takes_value_of(
        &self,
        tables: &Database,
        position: &Position,
    ) -> Result<bool, TableError> {
        let distance =
            |is_dtm| tables.probe(position).map(|it| if is_dtm { it.dtm() } else { it.dtc() });
        self.takes(|view| self.outcome_in(view, tables, position), distance)
    }

    /// Whether a position does, given the mover's outcome in each view that there is, and its dtc
    /// or its dtm.
    #[inline]
    pub(super) fn takes(
        &self,
        mut outcome: impl FnMut(View) -> Result<Option<Outcome>, TableError>,
        mut distance: impl FnMut(bool) -> Result<Option<u32>, TableError>,
    ) -> Result<bool, TableError> {
        if !self.is_counted() && !self.zugzwang && self.differs.is_none() {
            return Ok(true);
        }
        let own = outcome(View::Own)?;
        let is_decided = own != Some(Outcome::Draw);
        Ok((self.outcome.is_none() || self.outcome == own)
            && (self.dtc.is_none() || is_decided && within(&self.dtc, distance(false)?))
            && (self.dtm.is_none() || is_decided && within(&self.dtm, distance(true)?))
            && (!self.zugzwang
                || own != Some(Outcome::Win) && outcome(View::Passed)?.map(|it| -it) > own)
            && (self.differs.is_none()
                || outcome(View::OtherRules)?.is_some_and(|it| Some(it) != own)))
    }

    pub(super) fn outcome_in(
        &self,
        view: View,
        tables: &Database,
        position: &Position,
    ) -> Result<Option<Outcome>, TableError> {
        let (tables, position) = match (view, &self.differs) {
            (View::Passed, _) => (tables, tables.rule_set().passed(position)),
            (View::OtherRules, Some(other)) => {
                let setups = [position.unbarred().setup(), position.unbarred().setup().swapped()];
                let setups = [position.setup()].into_iter().chain(setups);
                (&**other, setups.flat_map(|it| it.validate(other.rule_set())).next())
            }
            _ => (tables, Some(*position)),
        };
        position.map(|it| tables.outcome(&it)).transpose()
    }
}
