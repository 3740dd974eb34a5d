//! The three loops that all the work comes down to: joining rows, transposing, and translating
//! bytes. Each has a plain form, and one for AVX2 that is taken if the processor has it. What AVX-512
//! adds is in [`gather`](super::gather).

use super::matrix::{Both, ByteJoin, ByteRowsMut, LANE, Lane, WIDEST};

/// In a transposition, a column that goes nowhere.
pub(super) const UNWANTED: u16 = u16::MAX;

/// How many rows ahead of its use a row is fetched.
pub(super) const AHEAD: usize = 6;

/// The mask that lets a whole row through.
pub(super) static EVERY: [Lane; WIDEST] = [[u8::MAX; LANE]; WIDEST];

/// The columns that are transposed together.
const STRIP: usize = LANE / 2;

/// Asks for a lane to be brought into the cache. Rows are read in an order that the processor
/// cannot foresee, and waiting for them would take most of the time.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(super) fn prefetch(lane: *const Lane) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it is harmless at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(lane.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

/// Joins `values` to `cells` where `mask` is set, after clearing the cells unless `keep`.
#[inline(always)]
pub(super) fn join_row<J: ByteJoin>(
    cells: &mut [Lane],
    keep: bool,
    values: &[Lane],
    mask: &[Lane],
) {
    let keep = [0_u8.wrapping_sub(keep.into()); LANE];
    for ((cells, values), mask) in cells.iter_mut().zip(values).zip(mask) {
        *cells = J::lanes(Both::lanes(*cells, keep), Both::lanes(*values, *mask));
    }
}

/// Joins cell `c` of `rows[r]` to cell `r` of row `targets[c]`. An empty row stands for zeros.
pub(super) fn transpose<J: ByteJoin>(rows: &[&[Lane]], targets: &[u16], out: &mut ByteRowsMut) {
    #[cfg(target_arch = "x86_64")]
    if avx2::transpose::<J>(rows, targets, out) {
        return;
    }
    by_blocks::<J>(rows, targets, out, plain_block);
}

/// Has `block` turn each strip of each band of rows into a lane for each of its columns.
#[inline(always)]
fn by_blocks<J: ByteJoin>(
    rows: &[&[Lane]],
    targets: &[u16],
    out: &mut ByteRowsMut,
    block: impl Fn(&[&[[u8; STRIP]]; LANE], usize) -> [Lane; STRIP],
) {
    static ZEROS: [Lane; WIDEST] = [[0; LANE]; WIDEST];
    let strips = targets.len().div_ceil(STRIP);
    let is_wanted = |targets: &[u16]| u64::from(targets.iter().any(|&row| row != UNWANTED));
    let wanted = targets.chunks(STRIP).rfold(0, |bits, strip| bits << 1 | is_wanted(strip));
    for (lane, these) in rows.chunks(LANE).enumerate() {
        let (rows, next) = (these, rows.get((lane + 1) * LANE..).unwrap_or_default());
        if J::KEEPS && rows.iter().all(|row| row.is_empty()) {
            continue;
        }
        let mut band = [&ZEROS.as_flattened().as_chunks().0[..strips]; LANE];
        for (place, &row) in band.iter_mut().zip(rows) {
            let row = std::hint::select_unpredictable(row.is_empty(), &ZEROS[..], row);
            *place = &row.as_flattened().as_chunks().0[..strips];
        }
        next.iter().take(LANE).filter(|row| !row.is_empty()).for_each(|row| prefetch(row.as_ptr()));
        for (strip, targets) in targets.chunks(STRIP).enumerate() {
            // Four strips share a line of the cache, and each fetches it for a quarter of the rows.
            if wanted >> (strip & !3) & 15 != 0 {
                let end = if strip + 1 < strips { strip % 4 * 8 + 8 } else { LANE };
                for row in next.get(strip % 4 * 8..end.min(next.len())).unwrap_or_default() {
                    let row = std::hint::select_unpredictable(row.is_empty(), &ZEROS[..], row);
                    prefetch(row.as_ptr().wrapping_add(strip / 4 * 2 + 1));
                }
            }
            if wanted >> strip & 1 == 0 {
                continue;
            }
            if J::KEEPS && lane % 2 == 0 {
                for &row in targets {
                    prefetch(
                        out.lanes.as_ptr().wrapping_add(usize::from(row) * out.width + lane + 1),
                    );
                }
            }
            for (column, &row) in block(&band, strip).iter().zip(targets) {
                // An unwanted column's row is past the end.
                if let Some(cells) = out.lanes.get_mut(usize::from(row) * out.width + lane) {
                    *cells = J::lanes(*cells, *column);
                }
            }
        }
    }
}

/// A perfect shuffle rotates the 9 bits of a cell's number by one, so five swap row and column.
#[inline(never)] // In its caller, the loops would be unrolled into single bytes.
fn plain_block(band: &[&[[u8; STRIP]]; LANE], strip: usize) -> [Lane; STRIP] {
    #[inline(always)]
    fn shuffle(from: &[u8], to: &mut [u8]) {
        for i in 0..256 {
            to[2 * i] = from[i];
            to[2 * i + 1] = from[256 + i];
        }
    }
    let (mut rows, mut columns) = (band.map(|row| row[strip]), [[0; LANE]; STRIP]);
    let (first, second) = (rows.as_flattened_mut(), columns.as_flattened_mut());
    shuffle(first, second);
    shuffle(second, first);
    shuffle(first, second);
    shuffle(second, first);
    shuffle(first, second);
    columns
}

/// Sets each byte of `to` to the table's entry for that of `from`.
pub(super) fn translate(table: &[u8; 256], from: &[u8], to: &mut [u8]) {
    #[cfg(target_arch = "x86_64")]
    let done = match super::gather::Gatherer::detect() {
        Some(gatherer) => gatherer.translate(table, from, to),
        None => avx2::translate(table, from, to),
    };
    #[cfg(not(target_arch = "x86_64"))]
    let done = 0;
    for (to, &from) in to[done..].iter_mut().zip(&from[done..]) {
        *to = table[usize::from(from)];
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{ByteJoin, ByteRowsMut, LANE, Lane, STRIP, by_blocks};

    /// Whether it could be done.
    pub fn transpose<J: ByteJoin>(
        rows: &[&[Lane]],
        targets: &[u16],
        out: &mut ByteRowsMut,
    ) -> bool {
        #[target_feature(enable = "avx2")]
        fn run<J: ByteJoin>(rows: &[&[Lane]], targets: &[u16], out: &mut ByteRowsMut) {
            by_blocks::<J>(rows, targets, out, |band, strip| block(band, strip));
        }
        is_x86_feature_detected!("avx2") && {
            // SAFETY: the processor has AVX2.
            unsafe { run::<J>(rows, targets, out) };
            true
        }
    }

    /// Two squares of 16 by 16, one in each half of the vectors.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn block(band: &[&[[u8; STRIP]]; LANE], strip: usize) -> [Lane; STRIP] {
        let mut rows = [_mm256_setzero_si256(); STRIP];
        for i in 0..STRIP {
            rows[i] = _mm256_set_m128i(cast(band[STRIP + i][strip]), cast(band[i][strip]));
        }
        for _ in 0..4 {
            let from = rows;
            for i in 0..STRIP / 2 {
                rows[2 * i] = _mm256_unpacklo_epi8(from[i], from[STRIP / 2 + i]);
                rows[2 * i + 1] = _mm256_unpackhi_epi8(from[i], from[STRIP / 2 + i]);
            }
        }
        cast(rows)
    }

    /// How many bytes were done.
    pub fn translate(table: &[u8; 256], from: &[u8], to: &mut [u8]) -> usize {
        #[target_feature(enable = "avx2")]
        fn run(table: &[[u8; 16]], from: &[[Lane; 4]], to: &mut [[Lane; 4]]) {
            let used = table.iter().rposition(|part| *part != [0; 16]).map_or(0, |last| last + 1);
            for (from, to) in from.iter().zip(to) {
                let (mut bytes, mut entries): ([__m256i; 4], _) =
                    (cast(*from), [_mm256_setzero_si256(); 4]);
                for &part in &table[..used] {
                    let part = _mm256_broadcastsi128_si256(cast(part));
                    for i in 0..4 {
                        // Bytes from 16 up get their top bit set, for which a shuffle gives zero.
                        let index = _mm256_adds_epu8(bytes[i], _mm256_set1_epi8(0x70));
                        entries[i] = _mm256_or_si256(entries[i], _mm256_shuffle_epi8(part, index));
                        bytes[i] = _mm256_sub_epi8(bytes[i], _mm256_set1_epi8(16));
                    }
                }
                *to = cast(entries);
            }
        }
        if !is_x86_feature_detected!("avx2") {
            return 0;
        }
        let from = from.as_chunks().0.as_chunks().0;
        // SAFETY: the processor has AVX2.
        unsafe { run(table.as_chunks().0, from, to.as_chunks_mut().0.as_chunks_mut().0) };
        size_of_val(from)
    }
}

#[cfg(test)]
mod tests {
    use super::super::matrix::{Greater, RowsBuffer};
    use super::*;

    #[test]
    fn both_transpositions_pick_rows_and_make_them_columns() {
        let value = |row: usize, column: usize| (1 + (row * 31 + column * 7) % 255) as u8;
        let [mut source, mut fast, mut plain] = <[RowsBuffer; 3]>::default();
        for (rows, columns) in [(560, 560), (1, 1), (70, 28), (8, 168)] {
            let mut source = source.zeros(rows, columns);
            let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            for (row, column) in cells.clone() {
                source.row(row).as_flattened_mut()[column] = value(row, column);
            }
            let pick = |i: usize, of: usize| (i % 5 != 4 && i / 40 != 1).then(|| of - 1 - i);
            let row = |row| pick(row, rows).map_or(&[][..], |row| source.rows().row(row));
            let picked: Vec<_> = (0..rows).map(row).collect();
            let target = |column| pick(column, columns).map_or(UNWANTED, |row| row as u16);
            let targets: Vec<_> = (0..columns).map(target).collect();
            let [mut fast, mut plain] = [&mut fast, &mut plain].map(|out| out.zeros(columns, rows));
            transpose::<Greater>(&picked, &targets, &mut fast);
            by_blocks::<Greater>(&picked, &targets, &mut plain, plain_block);
            assert_eq!(fast.lanes, plain.lanes);
            for (row, column) in cells {
                let both = pick(row, rows).zip(pick(column, columns));
                let expected = both.map_or(0, |(row, _)| value(row, column));
                assert_eq!(fast.row(columns - 1 - column).as_flattened()[row], expected);
            }
        }
    }

    #[test]
    fn every_byte_is_translated_however_short_the_table() {
        let from: Vec<u8> = (0..=255).cycle().take(700).collect();
        for used in [0, 17, 256] {
            let table = std::array::from_fn(|i| if i < used { !(i as u8) } else { 0 });
            let mut to = vec![7; from.len()];
            translate(&table, &from, &mut to);
            assert!(from.iter().zip(&to).all(|(&from, &to)| table[usize::from(from)] == to));
            #[cfg(target_arch = "x86_64")]
            {
                let mut narrow = vec![7; from.len()];
                let done = avx2::translate(&table, &from, &mut narrow);
                assert_eq!(narrow[..done], to[..done]);
            }
        }
    }
}
