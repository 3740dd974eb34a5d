//! Compresses a table and writes it, while its tiles are still in the cache.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::metric::Metric;
use super::sheet::Values;
use super::solved::{Solved, tile_bytes};
use super::{Job, SolveError};
use crate::index::Sector;
use crate::table::format::TableId;
use crate::table::writer::{Purpose, RUN, Unpublished};

// Cells are read as bytes to pack and unpack them.
const _: () = assert!(cfg!(target_endian = "little"), "the solver needs a little-endian machine");

/// [Saves](save) the sector whose tiles `fill` [fills](super::solved::Unfilled::fill), by their numbers.
pub fn fill_and_save<M: Metric>(
    job: &Job,
    sector: Sector,
    tally: &[u64],
    fill: impl Fn(usize, &mut [u8]) -> Option<Values<M>> + Sync,
) -> Result<Unpublished, SolveError> {
    let mut solved = Solved::new(job, sector)?;
    job.for_each(solved.unfilled(job).into_iter().enumerate(), |(number, tile)| {
        tile.fill(job, |slots| fill(*number, slots));
    })?;
    save(job, solved, tally)
}

/// Writes a sector's table, whose `tally` has the arrangements with each value, and keeps its sheet
/// for its parents. A derived table gets only the digest of the values, so if the sheet may have to
/// leave memory they go to a draft.
pub fn save<M: Metric>(
    job: &Job,
    solved: Solved<M>,
    tally: &[u64],
) -> Result<Unpublished, SolveError> {
    let id = TableId { rule_set: job.rule_set, sector: solved.sector, content: M::CONTENT };
    // A byte is the distance plus one.
    if tally.iter().skip(usize::from(job.longest) + 2).any(|&count| count > 0) {
        return Err(SolveError::TooLong(id.sector));
    }
    let write = || compress(job, id, tally, &|number, slots| solved.copy_tile(number, slots));
    let table = if id.is_derived_in_solves() {
        if !job.kept.pin(id.sector, solved.worth.bytes()) {
            job.kept.insert_draft(write()?);
        }
        let mut derived = job.folder.create_derived(id)?;
        derived.set_source_digest(digest(&solved));
        derived.finish(tally)?
    } else {
        write()?
    };
    job.kept.insert(id.sector, Arc::new(solved.worth));
    Ok(table)
}

fn digest<M: Metric>(solved: &Solved<M>) -> [u8; 32] {
    // The hash is several times as quick on long pieces.
    let (mut hasher, mut slots) = (blake3::Hasher::new(), Vec::new());
    let mut pieces = BufWriter::with_capacity(1 << 19, &mut hasher);
    for (number, tile) in solved.sector.layout().tiles().iter().enumerate() {
        slots.resize(tile_bytes::<M>(tile), 0);
        solved.copy_tile(number, &mut slots);
        pieces.write_all(&slots).expect("a hash takes any bytes");
    }
    drop(pieces);
    hasher.finalize().into()
}

/// Writes the slots of the tile with a given number.
type Fill<'a> = &'a (dyn Fn(usize, &mut [u8]) + Sync);

pub fn compress(
    job: &Job,
    id: TableId,
    tally: &[u64],
    fill: Fill,
) -> Result<Unpublished, SolveError> {
    let window = || TileWindow { id, fill, slots: 0..0, values: Vec::new() };
    let sample =
        |number: usize| Ok(window().read(id.sector.layout().tiles()[number].slots()).into());
    let is_draft = id.is_derived_in_solves() || job.caution.is_some();
    let purpose = if is_draft { Purpose::Draft } else { Purpose::Solve };
    let writer = job.folder.create(id, purpose, sample)?;
    let coder = writer.coder();
    let mut runs: Vec<usize> = (0..coder.header.blocks()).step_by(RUN).collect();

    let (writer, encoded) = (Mutex::new(writer), Mutex::new(BTreeMap::new()));
    // Runs must be written in order. No thread waits for that, or for another that is writing.
    let write_what_is_due = || {
        let Ok(mut writer) = writer.try_lock() else { return Ok(()) };
        let take = |first| encoded.lock().expect("no holder panics").remove(&first);
        while let Some(run) = take(writer.blocks()) {
            writer.write(run)?;
        }
        Ok::<_, SolveError>(())
    };
    job.pass(&mut runs, window, |window, &mut first, _| {
        let numbers = first..coder.header.blocks().min(first + RUN);
        let run = coder.encode(numbers, |slots, encode| encode(window.read(slots)));
        encoded.lock().expect("no holder panics").insert(first, run);
        write_what_is_due()
    })?;
    write_what_is_due()?;
    let table = writer.into_inner().expect("no holder panics").finish(tally)?;
    job.temporary_paths.lock().expect("no holder panics").insert(id, table.temporary_path().into());
    Ok(table)
}

/// The values of a few tiles, which are filled in as it moves along a table.
struct TileWindow<'a> {
    id: TableId,
    fill: Fill<'a>,
    /// They end where a tile does.
    slots: Range<u64>,
    values: Vec<u8>,
}

impl TileWindow<'_> {
    fn read(&mut self, slots: Range<u64>) -> &[u8] {
        let (layout, content) = (self.id.sector.layout(), self.id.content);
        let bytes = |from: u64, to: u64| content.bytes(to - from) as usize;
        if !(self.slots.start..=self.slots.end).contains(&slots.start) {
            let start = layout.tiles()[layout.tile_of(slots.start)].first_slot;
            self.slots = start..start;
        } else if self.slots.end < slots.end {
            let [from, to] = [slots.start, self.slots.end].map(|at| bytes(self.slots.start, at));
            self.values.copy_within(from..to, 0);
            self.slots.start = slots.start;
        }
        while self.slots.end < slots.end {
            let number = layout.tile_of(self.slots.end);
            let tile = layout.tiles()[number].slots();
            let [from, to] = [tile.start, tile.end].map(|at| bytes(self.slots.start, at));
            self.values.resize(self.values.len().max(to), 0);
            (self.fill)(number, &mut self.values[from..to]);
            self.slots.end = tile.end;
        }
        &self.values[bytes(self.slots.start, slots.start)..bytes(self.slots.start, slots.end)]
    }
}
