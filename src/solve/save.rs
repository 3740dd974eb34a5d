//! Writes a table, while its next tiles are being worked out.

use rayon::prelude::*;

use super::pocket::BREAKS;
use super::{Job, SolveError, TILES_AT_ONCE};
use crate::index::{Sector, Tile};
use crate::table::TableError;
use crate::table::format::{Content, TableId};
use crate::table::writer::{Purpose, TableWriter};

// Cells are read as bytes to pack and unpack them.
const _: () = assert!(cfg!(target_endian = "little"), "the solver needs a little-endian machine");

/// The bytes that are worked out before they are compressed, for each thread.
const BATCH_BYTES: u64 = 4 << 20;

/// Writes a table of `sector`. `fill` writes the slots of the tile with a given number, and adds
/// its arrangements to a count for each value, as far as `tally` lacks them.
pub fn save(
    job: &Job,
    sector: Sector,
    content: Content,
    mut tally: Vec<u64>,
    fill: impl Fn(usize, &mut [u8], &mut [u64]) + Sync,
) -> Result<(), SolveError> {
    let tiles = sector.layout().tiles();
    let bytes = |tile: &Tile| content.bytes(tile.slots().end - tile.slots().start) as usize;
    let batch_bytes = BATCH_BYTES * rayon::current_num_threads() as u64;
    let batch_of = |tile: &Tile| content.bytes(tile.first_slot) / batch_bytes;
    let gives_up = job.gives_up(sector);
    let fill = |number: usize, values: &mut [u8], tally: &mut [u64]| {
        fill(number, values, tally);
        if gives_up {
            values.iter_mut().for_each(|four| *four |= 0x55 * BREAKS);
        }
    };
    let sample = |number: usize| {
        let mut values = vec![0; bytes(&tiles[number])];
        fill(number, &mut values, &mut [0; 256]);
        Ok(values)
    };
    let id = TableId { rule_set: job.rule_set, sector, content };
    let is_draft = id.is_derived_in_solves() || job.caution.is_some();
    let purpose = if is_draft { Purpose::Draft } else { Purpose::Solve };
    let writer = job.folder.create(id, purpose, sample)?;
    let mut output = Output { writer, digest: id.is_derived_in_solves().then(blake3::Hasher::new) };
    let mut buffers = job.batches.lock().expect("no holder panics");
    let [ready, next] = &mut *buffers;
    let (mut first, mut ready_len) = (0, 0);
    for batch in tiles.chunk_by(|a, b| batch_of(a) == batch_of(b)) {
        job.check_stop()?;
        let len = batch.iter().map(bytes).sum();
        next.resize(next.len().max(len), 0);
        let mut rest = &mut next[..];
        let parts: Vec<_> = batch
            .iter()
            .map(|tile| rest.split_off_mut(..bytes(tile)).expect("the tiles fit"))
            .collect();
        let work_out = || {
            let parts = parts.into_par_iter().enumerate().with_max_len(TILES_AT_ONCE);
            let add = |mut tally: Vec<u64>, (i, part)| {
                fill(first + i, part, &mut tally);
                tally
            };
            parts.fold(|| vec![0; 1 << content.bits()], add).collect::<Vec<_>>()
        };
        // One thread at a time writes, so the others go on with the next batch meanwhile.
        let (written, tallies) = rayon::join(|| output.append(&ready[..ready_len]), work_out);
        written?;
        for part in tallies {
            tally.iter_mut().zip(part).for_each(|(sum, count)| *sum += count);
        }
        std::mem::swap(ready, next);
        (first, ready_len) = (first + batch.len(), len);
    }
    // A byte is the distance plus one.
    if tally.iter().skip(usize::from(job.longest) + 2).any(|&count| count > 0) {
        return Err(SolveError::TooLong(sector));
    }
    output.append(&ready[..ready_len])?;
    output.finish(job, &tally)
}

/// Where values go: to their table, or else to a draft, and their digest to a derived table.
struct Output {
    writer: TableWriter,
    digest: Option<blake3::Hasher>,
}

impl Output {
    fn append(&mut self, values: &[u8]) -> Result<(), TableError> {
        self.digest.as_mut().map(|digest| digest.update(values));
        self.writer.append(values)
    }

    fn finish(self, job: &Job, tally: &[u64]) -> Result<(), SolveError> {
        let table = self.writer.finish(tally)?;
        let Some(digest) = self.digest else { return job.publish(table) };
        let mut derived = job.folder.create_derived(table.id())?;
        derived.set_source_digest(digest.finalize().into());
        job.drafts.lock().expect("no holder panics").push(table);
        job.publish(derived.finish(tally)?)
    }
}
