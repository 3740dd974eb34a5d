//! Between a tile as its file has it, with its values packed row by row, and its grid.
//!
//! Either way is one transposition. It takes each bit of each column as a row of its own, which is
//! how planes of bits come apart, and together again.

use std::array::from_fn;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::grid::Grid;
use super::kernel::{
    Bits, Bytes, Cell, Kernels, LANES, Merge, Offsets, RowMerge, Transposition, raise,
};
use super::lanes::{ALL_LANES, Lanes, Relabel};
use super::memory::Scratch;
use crate::index::Tile;
use crate::index::symmetry::Turn;

/// How the values of a grid lie in memory.
#[derive(Clone, Copy)]
pub struct Planes {
    /// The bits of a value.
    bits: usize,
    /// The planes that they are spread over: as many, or one if the cells hold whole bytes.
    count: usize,
    /// The distances in [`Bits`] from one cell of a row to the next, and from plane to plane.
    cell_stride: usize,
    plane_stride: usize,
}

impl Planes {
    /// Those of a grid of cells.
    pub fn of<C: Cell>() -> Planes {
        Planes {
            bits: C::BITS,
            count: if C::IS_BYTES { 1 } else { C::BITS },
            cell_stride: C::BITS,
            plane_stride: 1,
        }
    }

    /// Eight grids of bits, one after the other, that make up bytes.
    pub fn eight(grid: Grid) -> Planes {
        Planes { bits: 8, count: 8, cell_stride: 1, plane_stride: grid.len() }
    }

    /// The [`Bits`] in one piece of a packed row.
    fn piece(self) -> usize {
        self.bits / self.count
    }

    /// Where the grid has each bit, or each byte, of a packed row. `rows` gives the row of each
    /// column, and `beyond` the row for columns past the last.
    fn offsets(self, grid: Grid, rows: &[u16], beyond: u16) -> Vec<Offsets> {
        let mut all =
            vec![[0; LANES]; (rows.len().next_multiple_of(4) * self.count).div_ceil(LANES)];
        let row_stride = (grid.width * self.cell_stride) as u16;
        let mut fill = |count: usize| {
            let columns = all.as_flattened_mut().chunks_exact_mut(count);
            for (column, offsets) in columns.enumerate() {
                let start = rows.get(column).unwrap_or(&beyond) * row_stride;
                for (plane, offset) in offsets.iter_mut().enumerate() {
                    *offset = start + (plane * self.plane_stride) as u16;
                }
            }
        };
        // Constants let the inner loop be unrolled.
        match self.count {
            1 => fill(1),
            2 => fill(2),
            _ => fill(8),
        }
        all.iter().map(|offsets| Offsets::new(offsets, 1)).collect()
    }

    fn transpose(
        self,
        kernels: Kernels,
        into: &mut [Bits],
        from: &[Bits],
        [sources, targets]: [&[Offsets]; 2],
        strides: [usize; 2],
    ) {
        let flip = Transposition { into, from, sources, targets, strides };
        if self.piece() == 1 { flip.run::<Bits>(kernels) } else { flip.run::<Bytes>(kernels) }
    }
}

/// Copies the first `len` bytes, and a few more where there is room: rows are too short for a
/// call to be worth it.
#[inline(always)]
fn copy_at_least(into: &mut [u8], from: &[u8], len: usize) {
    const PIECE: usize = 32;
    if into.len().min(from.len()) < len + PIECE {
        return into[..len].copy_from_slice(&from[..len]);
    }
    let mut done = 0;
    while done < len {
        let piece: [u8; PIECE] = from[done..done + PIECE].try_into().expect("the lengths agree");
        into[done..done + PIECE].copy_from_slice(&piece);
        done += PIECE;
    }
}

/// Every row of a tile, stored or not, as packed values.
pub struct PackedRows<'a> {
    tile: &'a Tile,
    rows: Scratch<Bits>,
    /// The bits of a value.
    bits: usize,
    /// The bytes from one row to the next.
    stride: usize,
}

impl<'a> PackedRows<'a> {
    /// Packs the grid of `tile`, whose rings are the tile's after `relabel`.
    pub fn new(
        kernels: Kernels,
        tile: &'a Tile,
        relabel: Relabel,
        planes: Planes,
        cells: &[Bits],
    ) -> Self {
        let grid = Grid::of(tile, relabel);
        let columns = Lanes::of(tile.columns).by_rank(relabel);
        let sources = planes.offsets(grid, columns, columns[columns.len() - 1]);
        let stride = sources.len() * planes.piece();
        let targets = Lanes::of(grid.lanes).offsets(relabel.inverse(), stride);
        let mut rows = Scratch::new(stride * tile.rows.len());
        planes.transpose(
            kernels,
            &mut rows,
            cells,
            [&sources, targets],
            [planes.piece(), planes.cell_stride],
        );
        PackedRows { tile, rows, bits: planes.bits, stride: stride * size_of::<Bits>() }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        must_cast_slice_mut(&mut self.rows)
    }

    /// The rows of a table of bytes, without their padding.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let rows = must_cast_slice::<Bits, u8>(&self.rows).chunks_exact(self.stride);
        rows.map(|row| &row[..self.tile.columns.len()])
    }

    /// Sets one value in a table of bytes, and the padding that repeats it.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, value: u8) {
        let (start, columns) = (row * self.stride, self.tile.columns.len());
        self.bytes_mut()[start + column] = value;
        if column + 1 == columns {
            self.bytes_mut()[start + column..start + columns.next_multiple_of(4)].fill(value);
        }
    }

    /// Writes the tile's slots.
    pub fn store(&self, stored: &mut [u8]) {
        let (bytes, in_bytes) =
            (must_cast_slice::<Bits, u8>(&self.rows), |slots| slots * self.bits / 8);
        for row in self.tile.each_row() {
            let from = &bytes[row.rank * self.stride + in_bytes(row.columns.start)..];
            copy_at_least(&mut stored[in_bytes(row.offset)..], from, in_bytes(row.columns.len()));
        }
    }
}

/// The grid of `tile`, handed over, from the values of its slots.
pub fn unpack<C: Cell>(kernels: Kernels, tile: &Tile, stored: &[u8]) -> Scratch<C> {
    let (planes, relabel) = (Planes::of::<C>(), Grid::handover(tile.middle));
    let grid = Grid::of(tile, relabel);
    // The padding goes to a spare row.
    let targets =
        planes.offsets(grid, Lanes::of(tile.columns).by_rank(relabel), grid.rows.len() as u16);

    // What the file leaves out is an image of something that it keeps, and is 0 at first. A row
    // has room at its end for what is copied beyond it.
    let stride = targets.len() * planes.piece() + 2;
    let has_images = tile.is_diagonal() || tile.each_row().len() < tile.rows.len();
    let len = stride * tile.rows.len();
    let mut rows: Scratch<Bits> = if has_images { Scratch::zeroed(len) } else { Scratch::new(len) };
    let (bytes, in_bytes) =
        (must_cast_slice_mut::<Bits, u8>(&mut rows), |slots| slots * C::BITS / 8);
    for row in tile.each_row() {
        let into =
            &mut bytes[row.rank * stride * size_of::<Bits>() + in_bytes(row.columns.start)..];
        copy_at_least(into, &stored[in_bytes(row.offset)..], in_bytes(row.columns.len()));
    }
    let sources = Lanes::of(grid.lanes).offsets(relabel.inverse(), stride);
    let mut cells = Scratch::<C>::new(grid.len() + grid.width);
    planes.transpose(
        kernels,
        must_cast_slice_mut(&mut cells),
        &rows,
        [sources, &targets],
        [planes.cell_stride, planes.piece()],
    );
    cells.truncate(grid.len());
    if has_images { with_images(kernels, grid, &cells) } else { cells }
}

/// Gives each position the best value among its images in `grid`.
fn with_images<C: Cell>(kernels: Kernels, grid: Grid, cells: &[C]) -> Scratch<C> {
    static SAME_ROWS: std::sync::LazyLock<[[u16; 2]; 560]> =
        std::sync::LazyLock::new(|| from_fn(|row| [row as u16; 2]));
    let mut all = Scratch::copy_of(cells);
    let image = |turn: Turn| {
        let (pairs, turned_rows) =
            (&SAME_ROWS[..grid.rows.len()], Lanes::of(grid.rows).turned(turn));
        Merge { from: cells, pairs, turn, turned_rows, mask: &ALL_LANES }
    };
    let turns = grid.middle.info().to_leader.iter().filter(|&turn| turn != Turn::IDENTITY);
    for merge in turns.map(image) {
        kernels.launch(RowMerge { into: &mut all, width: grid.width, merge });
    }
    if grid.is_diagonal() {
        let mut mirrored = Scratch::new(grid.len());
        grid.flip(kernels, Relabel::Same, &mut mirrored, &all);
        raise(&mut all, &mirrored);
    }
    all
}
