//! A sheet is a byte for every arrangement of a sector, held in memory as whole tiles.

use std::ops::Range;

use rayon::prelude::*;

use super::atlas::{Atlas, Symmetry, Tile};
use super::matrix::{LANE, Lane, Matrix, Rows, raise};
use super::ring::Ring;
use super::scale::{Lookup, NOTHING};
use super::slots::Slots;
use crate::units::Bytes;
use crate::verify::Run;
use crate::verify::board::Arrangement;
use crate::verify::report::{Halt, VerifyError};

/// Memory for one sheet after another. Fresh pages would cost as much as a pass over them.
pub(super) type Memory = Vec<Lane>;

/// Its byte is the same for all the images of an arrangement.
pub(super) struct Sheet<'a> {
    atlas: &'a Atlas,
    memory: &'a [Lane],
    spans: Vec<Range<usize>>,
}

fn width(tile: &Tile) -> usize {
    tile.columns.len().div_ceil(LANE)
}

impl<'a> Sheet<'a> {
    /// Has `fill` work out each tile, in parallel. Each thread's `fill` comes from `worker`.
    pub fn new<F: FnMut(&Tile, &mut Matrix) -> Result<(), Halt>>(
        run: &Run,
        atlas: &'a Atlas,
        memory: &'a mut Memory,
        worker: impl Fn() -> F + Sync + Send,
    ) -> Result<Sheet<'a>, Halt> {
        let mut len = 0;
        let span = |tile: &Tile| {
            let start = len;
            len += tile.rows.len() * width(tile);
            start..len
        };
        let spans: Vec<Range<usize>> = atlas.tiles.iter().map(span).collect();
        grow(memory, len)?;
        let mut rest = &mut memory[..];
        let parts: Vec<_> =
            spans.iter().flat_map(|span| rest.split_off_mut(..span.len())).collect();
        parts.into_par_iter().zip(&atlas.tiles).try_for_each_init(
            || (worker(), Matrix::default()),
            |(fill, matrix), (part, tile)| {
                run.go_on()?;
                fill(tile, matrix)?;
                part.copy_from_slice(&matrix.rows().lanes[..part.len()]);
                Ok::<(), Halt>(())
            },
        )?;
        Ok(Sheet { atlas, memory, spans })
    }

    /// Reads a sector's files, and fills in the cells that have no slot from their images.
    pub fn load(
        run: &Run,
        atlas: &'a Atlas,
        memory: &'a mut Memory,
        slots: &Slots,
        lookup: &Lookup,
    ) -> Result<Sheet<'a>, Halt> {
        Sheet::new(run, atlas, memory, || {
            let (mut reader, mut spare) = (slots.reader(lookup), Default::default());
            move |tile: &Tile, matrix: &mut Matrix| {
                let bytes = reader.read(tile)?;
                matrix.reset(tile.rows.len(), tile.columns.len(), NOTHING);
                for row in tile.stored.stored_rows() {
                    let columns = row.columns.start..row.columns.end.min(tile.columns.len());
                    let cells = &mut matrix.row_mut(row.rank).as_flattened_mut()[columns];
                    cells.copy_from_slice(&bytes[row.offset..][..cells.len()]);
                }
                for &symmetry in &tile.own_symmetries {
                    raise_to_image(tile, symmetry, matrix, &mut spare);
                }
                Ok(())
            }
        })
    }

    fn tile(&self, number: usize) -> Rows<'a> {
        let lanes = &self.memory[self.spans[number].clone()];
        Rows { lanes, width: width(&self.atlas.tiles[number]) }
    }

    pub fn get(&self, men: Arrangement) -> u8 {
        let rings = Ring::split(men);
        let (number, symmetry) = self.atlas.place(rings[1], rings[0].family());
        let [outer, _, inner] = symmetry.apply(rings);
        self.tile(number).row(outer.rank()).as_flattened()[inner.rank()]
    }
}

fn grow(memory: &mut Memory, len: usize) -> Result<(), Halt> {
    if memory.len() < len {
        memory.try_reserve_exact(len - memory.len()).map_err(|_| {
            let text = format!("out of memory for a sector of {}", Bytes((len * LANE) as u64));
            Halt::Error(VerifyError::Resources(text))
        })?;
        memory.resize(len, [NOTHING; LANE]);
    }
    Ok(())
}

/// Raises each cell to its image. Stored images that disagree get one value by this, so the
/// check of their own sector finds fault with at least one of them.
fn raise_to_image(tile: &Tile, symmetry: Symmetry, matrix: &mut Matrix, spare: &mut [Matrix; 2]) {
    let rank = |ring: &Ring| ring.turned(symmetry.turn).rank();
    let [once, twice] = spare;
    once.transpose(matrix.rows(), tile.rows.iter().map(rank).map(Some));
    if !symmetry.flip {
        twice.transpose(once.rows(), tile.columns.iter().map(rank).map(Some));
    }
    for (row, ring) in tile.rows.iter().enumerate() {
        raise(
            matrix.row_mut(row),
            if symmetry.flip { once.row(rank(ring)) } else { twice.row(row) },
        );
    }
}

/// Some rows of a sheet for one middle ring, with the columns that the caller wants.
#[derive(Default)]
pub(super) struct View {
    matrix: Matrix,
    spare: Matrix,
    columns: Vec<Option<usize>>,
    rows: Vec<usize>,
    /// The rows of the tile that are copied, and for each row of the tile its place among them.
    copied: Vec<usize>,
    places: Vec<Option<usize>>,
}

impl View {
    /// For each of `outers`, which are of one family, the bytes with each of `inners`, and
    /// [`NOTHING`] for `None`.
    pub fn rows<'a>(
        &'a mut self,
        sheet: &Sheet<'a>,
        outers: &[Ring],
        middle: Ring,
        inners: &[Option<Ring>],
    ) -> impl Iterator<Item = &'a [Lane]> + use<'a> {
        let family = outers[0].family();
        let (number, Symmetry { turn, flip }) = sheet.atlas.place(middle, family);
        let (tile, rank) = (sheet.tile(number), |ring: &Ring| ring.turned(turn).rank());
        self.rows.clear();
        self.rows.extend(outers.iter().map(rank));
        self.columns.clear();
        self.columns.extend(inners.iter().map(|ring| ring.as_ref().map(rank)));
        let columns = self.columns.iter().copied();

        // Picking columns takes a transposition, so a tile that is the right way up takes two.
        let source = if flip {
            let lanes = self.rows.iter().fold(0, |lanes, row| lanes | 1 << (row / LANE));
            self.matrix.transpose_lanes(tile, columns, lanes);
            self.matrix.rows()
        } else if columns.clone().eq((0..inners.len()).map(Some)) {
            tile
        } else {
            self.copied.clear();
            self.places.clear();
            self.places.resize(family.rings().len(), None);
            for row in &mut self.rows {
                *row = *self.places[*row].get_or_insert_with(|| {
                    self.copied.push(*row);
                    self.copied.len() - 1
                });
            }
            self.spare.transpose(tile, self.copied.iter().copied().map(Some));
            self.matrix.transpose(self.spare.rows(), columns);
            self.matrix.rows()
        };
        self.rows.iter().map(move |&row| source.row(row))
    }
}
