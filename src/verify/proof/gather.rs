//! Joining rows whose cells are in another order. A processor that permutes the bytes of a wide
//! vector does that directly, and so spares most of the transpositions.

use super::matrix::{ByteJoin, ByteRows, ByteRowsMut, LANE, Lane, WIDEST};

/// The cells that one permutation picks from.
const PART: usize = 4 * LANE;

/// A ring, and the one that a change makes of it in another tile.
pub(super) struct Pick {
    pub rank: u16,
    pub image: u16,
    /// The rings of the other family for which it counts, unless it is all of them.
    pub mask: Option<&'static [Lane]>,
}

/// For each column of the result, the part of a row that its cell comes from, and where in that.
pub(super) struct ColumnOrder {
    parts: [Lane; WIDEST],
    places: [Lane; WIDEST],
}

impl ColumnOrder {
    /// From pairs of a rank and its image. Other columns get nothing.
    pub fn new(pairs: impl Iterator<Item = (u16, u16)>) -> ColumnOrder {
        let mut columns = ColumnOrder { parts: [[u8::MAX; LANE]; _], places: [[0; LANE]; _] };
        for (rank, image) in pairs.map(|(rank, image)| (usize::from(rank), usize::from(image))) {
            columns.parts.as_flattened_mut()[rank] = (image / PART) as u8;
            columns.places.as_flattened_mut()[rank] = (image % PART) as u8;
        }
        columns
    }
}

/// Evidence that the processor can gather.
#[derive(Clone, Copy)]
pub(super) struct Gatherer(());

impl Gatherer {
    pub fn detect() -> Option<Gatherer> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi") {
            return Some(Gatherer(()));
        }
        None
    }

    /// Joins to the cell at each pair of ranks that of `tile` at their images.
    #[allow(unsafe_code, unused_variables)]
    pub fn join<J: ByteJoin>(
        self,
        tile: ByteRows,
        rows: &[Pick],
        columns: &ColumnOrder,
        out: &mut ByteRowsMut,
    ) {
        #[cfg(target_arch = "x86_64")]
        {
            let join = match (tile.width * LANE).div_ceil(PART) {
                1 => avx512::join::<J, 1>,
                2 => avx512::join::<J, 2>,
                3 => avx512::join::<J, 3>,
                4 => avx512::join::<J, 4>,
                _ => avx512::join::<J, 5>,
            };
            // SAFETY: only `detect` makes a gatherer, if the processor has these instructions.
            unsafe { join(tile, rows, columns, out) };
        }
    }

    /// [Translates](super::vector::translate) whole vectors, and says how many bytes that is.
    #[allow(unsafe_code)]
    #[cfg(target_arch = "x86_64")]
    pub fn translate(self, table: &[u8; 256], from: &[u8], to: &mut [u8]) -> usize {
        let from = from.as_chunks().0;
        // SAFETY: only `detect` makes a gatherer, if the processor has these instructions.
        unsafe { avx512::translate(table, from, to.as_chunks_mut().0) };
        size_of_val(from)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::super::matrix::Both;
    use super::super::vector::{AHEAD, EVERY, prefetch};
    use super::{ByteJoin, ByteRows, ByteRowsMut, ColumnOrder, Lane, Pick, WIDEST};

    #[inline]
    #[target_feature(enable = "avx512bw,avx512vbmi")]
    fn pair(low: Lane, high: Lane) -> __m512i {
        _mm512_inserti64x4::<1>(_mm512_castsi256_si512(cast(low)), cast(high))
    }

    #[target_feature(enable = "avx512bw,avx512vbmi")]
    pub fn translate(table: &[u8; 256], from: &[[u8; 64]], to: &mut [[u8; 64]]) {
        let [a, b, c, d]: [__m512i; 4] = cast(*table);
        for (&from, to) in from.iter().zip(to) {
            let bytes = cast(from);
            let low = _mm512_permutex2var_epi8(a, bytes, b);
            let high = _mm512_permutex2var_epi8(c, bytes, d);
            *to = cast(_mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), low, high));
        }
    }

    #[target_feature(enable = "avx512bw,avx512vbmi")]
    pub fn join<J: ByteJoin, const PARTS: usize>(
        tile: ByteRows,
        rows: &[Pick],
        columns: &ColumnOrder,
        out: &mut ByteRowsMut,
    ) {
        let mut recipes = [(_mm512_setzero_si512(), [0; PARTS]); WIDEST / 2];
        let recipes = &mut recipes[..out.width.div_ceil(2)];
        for (i, (places, masks)) in recipes.iter_mut().enumerate() {
            *places = pair(columns.places[2 * i], columns.places[2 * i + 1]);
            let parts = pair(columns.parts[2 * i], columns.parts[2 * i + 1]);
            for (part, mask) in masks.iter_mut().enumerate() {
                *mask = _mm512_cmpeq_epi8_mask(parts, _mm512_set1_epi8(part as i8));
            }
        }
        let last = tile.width - 1;
        for (i, &Pick { rank, image, mask }) in rows.iter().enumerate() {
            if let Some(soon) = rows.get(i + AHEAD) {
                let row = tile.lanes.as_ptr().wrapping_add(usize::from(soon.image) * tile.width);
                for lane in 0..=2 * PARTS {
                    prefetch(row.wrapping_add(last.min(2 * lane)));
                }
            }
            // No place lies past the row's end, so any lane may stand in there.
            let (row, mut parts) = (tile.row(image.into()), [[_mm512_setzero_si512(); 2]; PARTS]);
            for (i, vector) in parts.as_flattened_mut().iter_mut().enumerate() {
                *vector = pair(row[last.min(2 * i)], row[last.min(2 * i + 1)]);
            }
            let gathered = |&(places, masks): &(__m512i, [u64; PARTS])| -> [Lane; 2] {
                let mut all = _mm512_setzero_si512();
                for ([low, high], mask) in parts.into_iter().zip(masks) {
                    let some = _mm512_maskz_permutex2var_epi8(mask, low, places, high);
                    all = _mm512_or_si512(all, some);
                }
                cast([_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64::<1>(all)])
            };
            let (pairs, odd) = out.row(rank.into()).as_chunks_mut::<2>();
            let (mask, whole) = (mask.unwrap_or(&EVERY), pairs.len());
            for ((cells, recipe), mask) in
                pairs.iter_mut().zip(&*recipes).zip(mask.as_chunks::<2>().0)
            {
                let [low, high] = gathered(recipe);
                cells[0] = J::lanes(cells[0], Both::lanes(low, mask[0]));
                cells[1] = J::lanes(cells[1], Both::lanes(high, mask[1]));
            }
            if let [cells] = odd {
                *cells =
                    J::lanes(*cells, Both::lanes(gathered(&recipes[whole])[0], mask[2 * whole]));
            }
        }
    }
}
