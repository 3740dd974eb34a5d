//! All the positions that meet a filter, found by reading the tables through, a tile at a time.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use rayon::prelude::*;

use super::SampleError;
use super::filter::{Filter, View};
use crate::index::{Sector, Tile};
use crate::rules::Position;
use crate::table::format::Content;
use crate::table::{Database, Page, SectorStats, TableError};

/// How many positions meet a [`Filter`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Count {
    /// With no symmetry removed.
    pub arrangements: u64,
    /// With symmetric arrangements counted once.
    pub classes: u64,
}

impl std::ops::Add for Count {
    type Output = Count;
    fn add(self, other: Count) -> Count {
        Count {
            arrangements: self.arrangements + other.arrangements,
            classes: self.classes + other.classes,
        }
    }
}

impl Filter {
    /// Counts the positions with no quiet plies that meet it, on all cores. `goes_on` is told the
    /// share that is done, and may stop the count.
    ///
    /// # Errors
    ///
    /// Those of [`Filter::check`], a table cannot be read, or it was stopped.
    pub fn count(
        &self,
        tables: &Database,
        goes_on: impl Fn(f64) -> bool + Sync,
    ) -> Result<Count, SampleError> {
        self.check(tables)?;
        let sectors = self.sectors_to_read(tables)?;
        let all: u64 = sectors.iter().map(|it| it.layout().slots()).sum();
        let done = AtomicU64::new(0);
        let in_tile = |(sector, tile): (Sector, &Tile)| {
            let mut count = Count::default();
            self.scan(tables, sector, tile, |_, arrangements| {
                count = count + Count { arrangements: arrangements.into(), classes: 1 };
            })?;
            let done = done.fetch_add(tile.slots().end - tile.first_slot, Ordering::Relaxed);
            goes_on(done as f64 / all as f64).then_some(count).ok_or(SampleError::Stopped)
        };
        let tiles = sectors
            .par_iter()
            .flat_map(|&sector| sector.layout().tiles().par_iter().map(move |tile| (sector, tile)));
        tiles.map(in_tile).try_reduce(Count::default, |a, b| Ok(a + b))
    }

    /// This filter, narrowed to the longest distance of the positions that meet it: their dtm if
    /// the tables have that, and else their dtc.
    ///
    /// # Errors
    ///
    /// Those of [`Filter::check`], or a table cannot be read.
    pub fn longest(&self, tables: &Database) -> Result<Filter, SampleError> {
        let by_dtm = tables.has_dtm();
        let within = |least: u32, most: u32| {
            let mut narrowed = self.clone();
            let range = if by_dtm { &mut narrowed.dtm } else { &mut narrowed.dtc };
            let asked = range.take().unwrap_or(0..=u32::MAX);
            *range = Some(least.max(*asked.start())..=most.min(*asked.end()));
            narrowed
        };
        within(0, u32::MAX).check(tables)?;
        let bound = |it: &SectorStats| if by_dtm { it.by_dtm.len() } else { it.by_dtc.len() };
        let (sectors, mut stats) = (self.sectors(tables.rule_set()), tables.stats()?);
        if let Some(&absent) =
            sectors.iter().find(|&&it| stats.iter().all(|built| built.sector != it))
        {
            tables.store().file(absent, Content::Outcomes)?;
        }
        stats.retain(|it| sectors.contains(&it.sector));
        stats.sort_by_key(|it| std::cmp::Reverse(bound(it)));
        // One more than the longest so far.
        let next = AtomicU32::new(0);
        for stats in &stats {
            stats.sector.layout().tiles().par_iter().try_for_each(|tile| {
                let longer = within(next.load(Ordering::Relaxed), u32::MAX);
                let mut found = Vec::new();
                if longer.may_be_met(stats) {
                    longer.scan(tables, stats.sector, tile, |position, _| found.push(position))?;
                }
                found.iter().try_for_each(|position| {
                    let value = tables.probe(position)?;
                    let plies = if by_dtm { value.dtm() } else { value.dtc() };
                    next.fetch_max(plies.map_or(0, |plies| plies + 1), Ordering::Relaxed);
                    Ok::<_, TableError>(())
                })
            })?;
        }
        let longest = next.into_inner().saturating_sub(1);
        Ok(within(longest, longest))
    }

    /// One position of each class of `sector` that meets it, in the order of the files, and in
    /// pieces of a bounded size.
    pub(crate) fn classes<'a>(
        &'a self,
        tables: &'a Database,
        sector: Sector,
    ) -> impl Iterator<Item = Result<Vec<Position>, TableError>> + 'a {
        let in_tile = move |tile| {
            let mut found = Vec::new();
            self.scan(tables, sector, tile, |position, _| found.push(position)).map(|()| found)
        };
        let pieces = sector.layout().tiles().chunks(2 * rayon::current_num_threads());
        pieces.flat_map(move |tiles| tiles.par_iter().map(in_tile).collect::<Vec<_>>())
    }

    /// Visits one position of each class of `tile` that meets it, with the size of the class.
    fn scan(
        &self,
        tables: &Database,
        sector: Sector,
        tile: &Tile,
        mut visit: impl FnMut(Position, u8),
    ) -> Result<(), TableError> {
        let (rule_set, passed) = (tables.rule_set(), sector.passed());
        let mut own = Page::new(tables, sector, Content::Outcomes);
        // A change of sides takes a tile to a tile, so this page too is read only once.
        let mut opposite = Page::new(tables, passed, Content::Outcomes);
        let mut other = self.differs.as_deref().map(|it| Page::new(it, sector, Content::Outcomes));
        let mut distances = [Content::Dtc, Content::Dtm].map(|it| Page::new(tables, sector, it));
        let passed_layout = passed.layout();
        tile.try_for_each_class(|slot, men, size| {
            let position = rule_set.coloured(sector.framed_position(men));
            let outcome = |view| {
                let stored = match (view, &mut other) {
                    (View::Passed, _) => opposite.outcome(passed_layout.slot([men[1], men[0]]))?,
                    (View::OtherRules, Some(other)) => other.outcome(slot)?,
                    _ => own.outcome(slot)?,
                };
                stored.map_or_else(|| self.outcome_in(view, tables, &position), |it| Ok(Some(it)))
            };
            let distance = |is_dtm: bool| match distances[usize::from(is_dtm)].distance(slot)? {
                None => tables.probe(&position).map(|it| if is_dtm { it.dtm() } else { it.dtc() }),
                stored => Ok(stored),
            };
            if self.fits_board(&position)
                && self.takes(outcome, distance)?
                && self
                    .puzzles
                    .as_ref()
                    .map_or(Ok(true), |it| it.puzzle(tables, &position).map(|it| it.is_some()))?
            {
                visit(position, size);
            }
            Ok(())
        })
    }
}
