//! Positions that are too rare to come upon in a shuffle, found by reading the tables through.
//!
//! They are put in the shuffle's order, so a sample is the same whenever it turns to them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::SampleError;
use super::filter::Filter;
use super::shuffle::Shuffle;
use crate::index::symmetry::arrangements;
use crate::rules::Position;
use crate::table::format::{Content, DRAW, LOSS, WIN};
use crate::table::{Database, Outcome, SectorStats};

/// More arrangements than this are not rare: even among all of Lasker Morris, a shuffle comes to
/// one well within its patience.
const MOST: usize = 1 << 23;
/// The most slots that are scanned for a sample, which takes some minutes.
const MOST_SCANNED: u64 = 1 << 33;

/// The places in `shuffle`, in order, of all the arrangements that `filter` takes. There is
/// no such list if they are not rare.
pub(super) fn places(
    tables: &Database,
    filter: &Filter,
    shuffle: &Shuffle,
    stop: &AtomicBool,
) -> Result<Option<Vec<u64>>, SampleError> {
    let (sectors, mut stats) = (filter.sectors(tables.rule_set()), tables.stats()?);
    stats.retain(|stats| sectors.contains(&stats.sector));
    if stats.len() < sectors.len() {
        return Ok(None);
    }
    let found = Mutex::new(Vec::new());
    let note = |position: Position| {
        let places: Vec<u64> = arrangements(&position).map(|it| shuffle.place(&it)).collect();
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        found.extend(places);
        found.len() > MOST
    };
    let is_too_much = |position: Position| {
        let is_wanted = filter.fits(&position) && filter.takes_value_of(tables, &position)?;
        Ok((is_wanted && note(position) || stop.load(Ordering::Relaxed)).then_some(()))
    };
    stats.retain(|stats| filter.may_be_met(stats));
    let scanned = stats.iter().filter(|it| rarest(filter, it).is_none());
    if scanned.map(|it| it.sector.layout().slots()).sum::<u64>() > MOST_SCANNED {
        return Ok(None);
    }
    let but_for_puzzles = Filter { puzzles: None, ..filter.clone() };
    for stats in &stats {
        if let Some((content, wanted)) = rarest(filter, stats) {
            if tables.search(stats.sector, content, &wanted, &is_too_much)?.is_some() {
                return Ok(None);
            }
            continue;
        }
        for piece in but_for_puzzles.classes(tables, stats.sector) {
            if piece?.into_iter().any(&note) || stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
        }
    }
    let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    found.sort_unstable();
    found.dedup();
    Ok(Some(found))
}

/// Of the conditions on a value, the one that the fewest arrangements of a sector meet, if they
/// are few enough to probe: its table, and the values wanted there.
fn rarest(filter: &Filter, stats: &SectorStats) -> Option<(Content, Vec<u8>)> {
    let outcome = filter.outcome.map(|outcome| match outcome {
        Outcome::Win => (stats.wins, Content::Outcomes, vec![WIN]),
        Outcome::Draw => (stats.draws, Content::Outcomes, vec![DRAW]),
        Outcome::Loss => (stats.losses, Content::Outcomes, vec![LOSS]),
    });
    let distances =
        [(Content::Dtc, &filter.dtc, &stats.by_dtc), (Content::Dtm, &filter.dtm, &stats.by_dtm)];
    let distances = distances.into_iter().filter_map(|(content, range, counts)| {
        let range = range.as_ref()?;
        let (values, counts): (Vec<u8>, Vec<u64>) =
            (1..=u8::MAX).zip(counts).filter(|it| range.contains(&(u32::from(it.0) - 1))).unzip();
        Some((counts.iter().sum(), content, values))
    });
    let (count, content, values) = distances.chain(outcome).min_by_key(|&(count, ..)| count)?;
    (count <= MOST as u64).then_some((content, values))
}
