//! Reads a solved sector back from its file, as the view of the player who moves into it.

use rayon::prelude::*;

use super::flip::{Flipper, opposite_ranks, original_ranks};
use super::kernel::SKIP;
use super::kernel::values::merge;
use super::lanes::Lanes;
use super::metric::Metric;
use super::planes::{Block, View};
use super::{Job, SolveError, TILES_AT_ONCE};
use crate::index::{Sector, Tile};

/// A view of `child`'s positions in the colours of the player who has just moved.
pub fn blank_view<const D: usize>(job: &Job, child: Sector) -> Result<View<D>, SolveError> {
    View::new(
        &job.pool,
        child.layout().tiles().iter().map(|tile| Block::of(tile).swapped().transposed()),
    )
}

/// What it is worth to move into each position of `child`.
pub fn load<const D: usize>(job: &Job, child: Sector) -> Result<View<D>, SolveError> {
    let mut view = blank_view::<D>(job, child)?;
    if child.men[0] + child.hands[0] < 3 {
        // The game is over: all ones is the best value there is.
        view.parts_mut().into_par_iter().for_each(|part| part.fill(u64::MAX));
        return Ok(view);
    }
    let file = job.open(child, Metric::<D>::CONTENT)?;
    view.parts_mut()
        .into_par_iter()
        .zip(child.layout().tiles())
        .with_max_len(TILES_AT_ONCE)
        .try_for_each_init(
            || (file.cursor(), Vec::new(), Unpacker::new(job)),
            |(cursor, bytes, unpacker), (part, tile)| {
                job.check_stop()?;
                cursor.read(tile.slots(), bytes)?;
                unpacker.unpack::<D>(tile, bytes, part);
                Ok::<(), SolveError>(())
            },
        )?;
    Ok(view)
}

struct Unpacker<'a> {
    job: &'a Job<'a>,
    flipper: Flipper,
    /// The stored rows, each at its full length and starting on a word.
    rows: Vec<u64>,
    /// Where the row of each rank starts, if it is stored.
    starts: Vec<u32>,
}

impl<'a> Unpacker<'a> {
    fn new(job: &'a Job) -> Unpacker<'a> {
        Unpacker { job, flipper: Flipper::new(job.kernels), rows: Vec::new(), starts: Vec::new() }
    }

    /// Fills a part of a view from the tile's stored values.
    fn unpack<const D: usize>(&mut self, tile: &Tile, bytes: &mut [u8], part: &mut [u64]) {
        let kernels = self.job.kernels;
        kernels.run(
            #[inline(always)]
            || bytes.iter_mut().for_each(|byte| *byte = Metric::<D>::from_child(*byte)),
        );
        self.spread::<D>(tile, bytes);

        // Transposing packed values gives a row for each bit of each column: the planes come apart.
        let (seen, other) = (Block::of(tile).swapped(), Block::of(tile).swapped().transposed());
        let (first, second) = part.split_at_mut(D * other.len());
        let into = if tile.is_diagonal() { &mut *first } else { &mut *second };
        into.fill(0);
        // What the file leaves out is zero, and an image of something that it keeps.
        for turn in tile.middle.swapped().info().to_leader.iter() {
            let (source_row, target_row) =
                (original_ranks(tile.rows, turn), opposite_ranks(tile.columns, turn));
            let (width, len) = (seen.width(), seen.len());
            let sources = Lanes::of(seen.lanes)
                .ranks
                .iter()
                .map(|&rank| self.starts[source_row(rank.into())]);
            let targets = (0..D * tile.columns.len())
                .map(|bit| (bit % D * len + target_row(bit / D) * width) as u32);
            self.flipper.plan(sources, targets).add(kernels, into, &self.rows);
        }
        if tile.is_diagonal() {
            self.rows.resize(first.len(), 0);
            self.flipper.transpose(seen, &mut self.rows, first);
            merge::<1>(kernels, first, &self.rows);
        } else {
            self.flipper.transpose(seen, first, second);
        }
    }

    fn spread<const D: usize>(&mut self, tile: &Tile, bytes: &[u8]) {
        let width = (D * tile.columns.len()).div_ceil(64);
        self.rows.clear();
        self.rows.resize(width * tile.stored_rows().len(), 0);
        self.starts.clear();
        self.starts.resize(tile.rows.len(), SKIP);
        for (number, (row, words)) in
            tile.stored_rows().iter().zip(self.rows.chunks_exact_mut(width)).enumerate()
        {
            self.starts[row.rank] = (number * width) as u32;
            let stored = &bytes[row.offset * D / 8..][..row.columns.len() * D / 8];
            let whole: &mut [u8] = bytemuck::cast_slice_mut(words);
            let len = stored.len().min(whole.len() - row.columns.start * D / 8);
            whole[row.columns.start * D / 8..][..len].copy_from_slice(&stored[..len]);
        }
    }
}
