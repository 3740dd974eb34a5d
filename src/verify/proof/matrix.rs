//! Matrices of bytes, and the ways to combine their rows.

pub(super) const LANE: usize = 32;
/// The lanes in the longest row, which has 560 cells.
pub(super) const WIDEST: usize = 18;

/// A piece of a row. Rows are padded with zeros to whole lanes.
pub(super) type Lane = [u8; LANE];

/// How a byte joins the one that a cell has.
pub(super) trait ByteJoin {
    /// Whether joining zero leaves a cell as it is.
    const KEEPS: bool = true;

    fn join(cell: u8, byte: u8) -> u8;

    #[inline(always)]
    fn lanes(mut cells: Lane, bytes: Lane) -> Lane {
        (0..LANE).for_each(|i| cells[i] = Self::join(cells[i], bytes[i]));
        cells
    }
}

/// The better of two bytes of a [scale](super::scale).
pub(super) struct Greater;
/// The better of two outcomes, in each of a byte's four [channels](super::slots).
pub(super) struct Either;
/// The bits that a mask lets through.
pub(super) struct Both;
/// The new byte alone.
pub(super) struct Replace;

impl ByteJoin for Greater {
    #[inline(always)]
    fn join(cell: u8, byte: u8) -> u8 {
        cell.max(byte)
    }
}

impl ByteJoin for Either {
    #[inline(always)]
    fn join(cell: u8, byte: u8) -> u8 {
        cell | byte
    }
}

impl ByteJoin for Both {
    const KEEPS: bool = false;

    #[inline(always)]
    fn join(cell: u8, byte: u8) -> u8 {
        cell & byte
    }
}

impl ByteJoin for Replace {
    const KEEPS: bool = false;

    #[inline(always)]
    fn join(_: u8, byte: u8) -> u8 {
        byte
    }
}

/// A borrowed matrix.
#[derive(Clone, Copy)]
pub(super) struct ByteRows<'a> {
    pub lanes: &'a [Lane],
    /// The lanes in a row.
    pub width: usize,
}

impl<'a> ByteRows<'a> {
    #[inline(always)]
    pub fn row(self, row: usize) -> &'a [Lane] {
        &self.lanes[row * self.width..][..self.width]
    }
}

pub(super) struct ByteRowsMut<'a> {
    pub lanes: &'a mut [Lane],
    pub width: usize,
}

impl ByteRowsMut<'_> {
    pub fn rows(&self) -> ByteRows<'_> {
        ByteRows { lanes: self.lanes, width: self.width }
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [Lane] {
        &mut self.lanes[row * self.width..][..self.width]
    }
}

/// Room for one matrix after another.
#[derive(Default)]
pub(super) struct RowsBuffer(Vec<u8>);

impl RowsBuffer {
    /// A matrix of this size, with whatever the last one left in its cells.
    pub fn any(&mut self, rows: usize, columns: usize) -> ByteRowsMut<'_> {
        let width = columns.div_ceil(LANE);
        self.0.resize(self.0.len().max((rows * width + 1) * LANE), 0);
        // No lane then lies across two lines of the cache.
        let start = self.0.as_ptr().addr().wrapping_neg() % LANE;
        ByteRowsMut { lanes: &mut self.0[start..].as_chunks_mut().0[..rows * width], width }
    }

    pub fn zeros(&mut self, rows: usize, columns: usize) -> ByteRowsMut<'_> {
        let matrix = self.any(rows, columns);
        matrix.lanes.as_flattened_mut().fill(0);
        matrix
    }
}
