//! A sheet is a byte for every arrangement of some numbers of men, held in memory as whole tiles.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::atlas::{AtlasTile, Symmetry, TileAtlas};
use super::matrix::{ByteJoin, ByteRows, ByteRowsMut, Either, Greater, LANE, Replace, RowsBuffer};
use super::memory::{PooledMemory, SheetPool};
use super::ring::OwnRing;
use super::slots::{Decoded, SlotReader};
use super::vector::transpose;
use crate::verify::Run;
use crate::verify::board::BothSides;
use crate::verify::report::Abort;

/// About how many slots a thread decodes at once. A block at either end is decoded twice.
const RUN_SLOTS: u64 = 1 << 22;

/// A tile's number, a row and a column.
pub(super) type CellIndex = (usize, usize, usize);

pub(super) struct ByteSheet {
    pub atlas: Arc<TileAtlas>,
    memory: PooledMemory,
    spans: Vec<Range<usize>>,
    /// For each tile, whether it is all zeros, once that has been asked.
    blank: Vec<OnceLock<bool>>,
}

impl ByteSheet {
    /// A sheet with whatever the last one left in its memory.
    pub fn new(atlas: Arc<TileAtlas>, pool: &SheetPool) -> Result<ByteSheet, Abort> {
        let mut len = 0;
        let span = |tile: &AtlasTile| {
            let start = len;
            len += tile.rows.len() * tile.width();
            start..len
        };
        let spans = atlas.tiles.iter().map(span).collect();
        Ok(ByteSheet { memory: pool.take(len)?, atlas, spans, blank: Vec::new() })
    }

    fn parts(&mut self) -> Vec<(usize, &AtlasTile, ByteRowsMut<'_>)> {
        self.blank = vec![OnceLock::new(); self.spans.len()];
        let mut rest = self.memory.lanes_mut();
        let lanes = self.spans.iter().flat_map(|span| rest.split_off_mut(..span.len()));
        let part = |(number, (tile, lanes))| {
            (number, tile, ByteRowsMut { lanes, width: AtlasTile::width(tile) })
        };
        self.atlas.tiles.iter().zip(lanes).enumerate().map(part).collect()
    }

    /// Has `work` change each tile, in parallel, with a working space for each thread.
    pub fn update<W: Default>(
        &mut self,
        run: &Run,
        work: impl Fn(&mut W, usize, &AtlasTile, &mut ByteRowsMut) + Sync,
    ) -> Result<(), Abort> {
        let parts = self.parts().into_par_iter();
        parts.try_for_each_init(W::default, |space, (number, tile, mut cells)| {
            run.go_on().map(|()| work(space, number, tile, &mut cells))
        })
    }

    /// Gives each cell the byte of its slot, or else of an image that has one. The result is the
    /// slots of padding that differ from the one that they repeat, one for each tile at most.
    pub fn load(
        &mut self,
        run: &Run,
        slots: &SlotReader,
        scaled: bool,
    ) -> Result<Vec<CellIndex>, Abort> {
        let mut parts = self.parts();
        let runs = parts.chunk_by_mut(|a, b| share_a_run(a.1, b.1));
        // A bridge hands the runs out in order, so that few have to wait to be hashed.
        let odd = runs.par_bridge().map_init(
            <(Decoded, RowsBuffer)>::default,
            |(decoded, spare), parts| {
                run.go_on()?;
                let [first, last] = [0, parts.len() - 1].map(|i| parts[i].1.stored.slots());
                slots.decode(first.start..last.end, decoded)?;
                let mut odd = Vec::new();
                for (number, tile, cells) in parts {
                    let bytes = slots.bytes(tile.stored.slots(), decoded);
                    let copy = if scaled { copy_images::<Greater> } else { copy_images::<Either> };
                    odd.extend(
                        copy(tile, bytes, cells, spare).map(|(row, column)| (*number, row, column)),
                    );
                    // Stored images that disagree must each be seen as they are.
                    if !tile.own_symmetries.is_empty() {
                        copy_rows(tile, bytes, cells);
                    }
                }
                Ok(odd)
            },
        );
        Ok(odd.collect::<Result<Vec<_>, Abort>>()?.concat())
    }

    /// The numbers of each run's tiles, and its slots.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, Range<u64>)> + Send {
        self.atlas.tiles.chunk_by(share_a_run).scan(0, |next, tiles| {
            let [first, last] = [0, tiles.len() - 1].map(|i| tiles[i].stored.slots());
            *next += tiles.len();
            Some((*next - tiles.len()..*next, first.start..last.end))
        })
    }

    pub fn tile(&self, number: usize) -> ByteRows<'_> {
        ByteRows {
            lanes: &self.memory.lanes()[self.spans[number].clone()],
            width: self.atlas.tiles[number].width(),
        }
    }

    /// Whether a tile has nothing to add to any other, as is common where one side is far ahead.
    pub fn is_blank(&self, number: usize) -> bool {
        *self.blank[number]
            .get_or_init(|| self.tile(number).lanes.iter().all(|lane| *lane == [0; LANE]))
    }

    pub fn get(&self, men: BothSides) -> u8 {
        let rings = OwnRing::split(men);
        let (number, symmetry) = self.atlas.place(rings[1], rings[0].family());
        let [outer, _, inner] = symmetry.apply(rings);
        self.tile(number).row(outer.rank()).as_flattened()[inner.rank()]
    }

    /// Changes every cell that holds an image of `men`.
    pub fn set(&mut self, men: BothSides, byte: u8) {
        let rings = OwnRing::split(men);
        let (number, symmetry) = self.atlas.place(rings[1], rings[0].family());
        let (tile, rings) = (&self.atlas.tiles[number], symmetry.apply(rings));
        let lanes = &mut self.memory.lanes_mut()[self.spans[number].clone()];
        let mut cells = ByteRowsMut { lanes, width: tile.width() };
        for [outer, _, inner] in tile.own_symmetries.iter().map(|of| of.apply(rings)).chain([rings])
        {
            cells.row(outer.rank()).as_flattened_mut()[inner.rank()] = byte;
        }
        self.blank[number].take();
    }
}

fn share_a_run(a: &AtlasTile, b: &AtlasTile) -> bool {
    a.stored.first_slot / RUN_SLOTS == b.stored.first_slot / RUN_SLOTS
}

/// Gives each cell the join of its images' slots. The result is that of [`copy_rows`].
pub(super) fn copy_images<J: ByteJoin>(
    tile: &AtlasTile,
    bytes: &[u8],
    cells: &mut ByteRowsMut,
    spare: &mut RowsBuffer,
) -> Option<(usize, usize)> {
    cells.lanes.as_flattened_mut().fill(0);
    let odd = copy_rows(tile, bytes, cells);
    tile.own_symmetries.iter().for_each(|&image| join_image::<J>(tile, image, cells, spare));
    odd
}

/// Copies a tile's slots to their cells. Finds a slot of padding that differs from its row's last.
fn copy_rows(tile: &AtlasTile, bytes: &[u8], cells: &mut ByteRowsMut) -> Option<(usize, usize)> {
    let (mut odd, end) = (None, tile.columns.len());
    for row in tile.stored.stored_rows() {
        let stored = &bytes[row.offset..][..row.columns.len()];
        let (values, padding) = stored.split_at(end - row.columns.start);
        cells.row(row.rank).as_flattened_mut()[row.columns.start..end].copy_from_slice(values);
        if let Some(i) = padding.iter().position(|byte| Some(byte) != values.last()) {
            odd = Some((row.rank, end + i));
        }
    }
    odd
}

/// Joins to each cell the one that `symmetry` takes it to.
fn join_image<J: ByteJoin>(
    tile: &AtlasTile,
    symmetry: Symmetry,
    cells: &mut ByteRowsMut,
    spare: &mut RowsBuffer,
) {
    let rank = |ring: &OwnRing| ring.turned(symmetry.turn).rank();
    let mut once = spare.any(tile.columns.len(), tile.rows.len());
    let rows: Vec<_> = tile.rows.iter().map(|ring| cells.rows().row(rank(ring))).collect();
    let in_order: Vec<u16> = (0..tile.rows.len().max(tile.columns.len()) as u16).collect();
    transpose::<Replace>(&rows, &in_order[..tile.columns.len()], &mut once);
    let rows: Vec<_> = tile.columns.iter().map(|ring| once.rows().row(rank(ring))).collect();
    if !symmetry.flip {
        return transpose::<J>(&rows, &in_order[..tile.rows.len()], cells);
    }
    for (row, image) in rows.into_iter().enumerate() {
        for (cells, &image) in cells.row(row).iter_mut().zip(image) {
            *cells = J::lanes(*cells, image);
        }
    }
}
