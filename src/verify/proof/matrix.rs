//! Matrices of bytes, with the two operations that all the work comes down to: raising a row to
//! another, and transposing. Both are plain loops that the compiler turns into vector code.

pub(super) const LANE: usize = 16;

/// A piece of a row. Rows are padded to whole lanes, and the padding means nothing.
pub(super) type Lane = [u8; LANE];

/// A borrowed matrix.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub lanes: &'a [Lane],
    /// The lanes in a row.
    pub width: usize,
}

impl<'a> Rows<'a> {
    #[inline]
    pub fn row(self, row: usize) -> &'a [Lane] {
        &self.lanes[row * self.width..][..self.width]
    }
}

#[derive(Default)]
pub(super) struct Matrix {
    lanes: Vec<Lane>,
    width: usize,
}

impl Matrix {
    /// Makes it a matrix of this size, with `value` in every cell.
    pub fn reset(&mut self, rows: usize, columns: usize, value: u8) {
        self.width = columns.div_ceil(LANE);
        self.lanes.clear();
        self.lanes.resize(rows * self.width, [value; LANE]);
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows { lanes: &self.lanes, width: self.width }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[Lane] {
        self.rows().row(row)
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [Lane] {
        &mut self.lanes[row * self.width..][..self.width]
    }

    /// Makes its columns these rows of `source`, with zeros for `None`. Rows of padding may
    /// follow its last.
    pub fn transpose(&mut self, source: Rows, rows: impl ExactSizeIterator<Item = Option<usize>>) {
        self.transpose_lanes(source, rows, u64::MAX);
    }

    /// The same for the lanes of `source` that have a bit in `lanes`. Other rows mean nothing.
    pub fn transpose_lanes(
        &mut self,
        source: Rows,
        mut rows: impl ExactSizeIterator<Item = Option<usize>>,
        lanes: u64,
    ) {
        static ZEROS: [Lane; u64::BITS as usize] = [[0; LANE]; u64::BITS as usize];
        self.width = rows.len().div_ceil(LANE);
        let band_len = LANE * self.width;
        if self.lanes.len() < source.width * band_len {
            self.lanes.resize(source.width * band_len, [0; LANE]);
        }
        for lane in 0..self.width {
            let mut strip = [&ZEROS[..source.width]; LANE];
            for (place, row) in strip.iter_mut().zip(&mut rows) {
                *place = row.map_or(*place, |row| source.row(row));
            }
            let mut square = [[0; LANE]; LANE];
            for i in (0..source.width).filter(|i| lanes >> i & 1 != 0) {
                for (values, row) in square.iter_mut().zip(&strip) {
                    *values = row[i];
                }
                transpose_square(&mut square);
                let band = &mut self.lanes[i * band_len..][..band_len];
                for (row, values) in square.iter().enumerate() {
                    band[row * self.width + lane] = *values;
                }
            }
        }
    }
}

/// A perfect shuffle rotates the 8 bits of a cell's number by one, so four swap row and column.
#[inline(never)] // In its caller, the loops would be unrolled into single bytes.
fn transpose_square(square: &mut [Lane; LANE]) {
    #[inline(always)]
    fn shuffle(from: &[u8], to: &mut [u8]) {
        for i in 0..128 {
            to[2 * i] = from[i];
            to[2 * i + 1] = from[128 + i];
        }
    }
    let (square, other) = (square.as_flattened_mut(), &mut [0; LANE * LANE]);
    shuffle(square, other);
    shuffle(other, square);
    shuffle(square, other);
    shuffle(other, square);
}

/// Raises each byte of `best` to that of `values`.
#[inline]
pub(super) fn raise(best: &mut [Lane], values: &[Lane]) {
    for (best, values) in best.iter_mut().zip(values) {
        let (mut lane, values) = (*best, *values);
        (0..LANE).for_each(|i| lane[i] = lane[i].max(values[i]));
        *best = lane;
    }
}

/// As [`raise`], where `mask` has all its bits set.
#[inline]
pub(super) fn raise_where(best: &mut [Lane], values: &[Lane], mask: &[Lane]) {
    for ((best, values), mask) in best.iter_mut().zip(values).zip(mask) {
        let (mut lane, values, mask) = (*best, *values, *mask);
        (0..LANE).for_each(|i| lane[i] = lane[i].max(values[i] & mask[i]));
        *best = lane;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_picks_rows_and_makes_them_columns() {
        let value = |row: usize, column: usize| (1 + (row * 31 + column * 7) % 255) as u8;
        let (mut source, mut result) = (Matrix::default(), Matrix::default());
        for (rows, columns) in [(560, 560), (1, 1), (70, 28), (8, 168)] {
            source.reset(rows, columns, 0);
            let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            for (row, column) in cells.clone() {
                source.row_mut(row).as_flattened_mut()[column] = value(row, column);
            }
            let pick = |row: usize| (row % 5 != 4).then(|| rows - 1 - row);
            result.transpose(source.rows(), (0..rows).map(pick));
            for (row, column) in cells {
                let expected = pick(row).map_or(0, |row| value(row, column));
                assert_eq!(result.row(column).as_flattened()[row], expected);
            }
        }
    }
}
