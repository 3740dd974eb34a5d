//! Finds for each piece of a block the row above that it is most like, and where the two differ.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::ops::Range;

use bytemuck::{cast, must_cast_slice};
use multiversion::multiversion;
use multiversion::target::match_target;
use wide::u8x16;

use super::{ALPHABETS, Above, EncoderEffort, PIECE, SymbolList, Symbols};
use crate::table::format::TableId;

/// Any place of 16 bits is in a room, with a piece to spare. So such places need no checks.
type BlockBuffer<T> = Box<[T; (1 << 16) + PIECE]>;
/// The most pieces in a block, and a few so that rows of that length fall apart in the cache.
const PIECES: usize = (1 << 15) / PIECE + 16;
const LAGS: usize = 48;

/// A block, as far as it can be worked out with no model.
pub(super) struct Comparison {
    symbols: Symbols,
    values: BlockBuffer<u8>,
    /// For each lag and each piece, its [`likeness`] to that copy.
    alike: Vec<[u32; PIECES]>,
    /// For each byte that differs: its copy, times 256, plus the byte itself.
    changes: BlockBuffer<u16>,
    count: usize,
}

impl Default for Comparison {
    fn default() -> Comparison {
        fn room<T: Clone + Default + std::fmt::Debug>() -> BlockBuffer<T> {
            vec![T::default(); (1 << 16) + PIECE].try_into().expect("the lengths agree")
        }
        Comparison {
            symbols: Symbols::default(),
            values: room(),
            alike: vec![[0; _]; LAGS],
            changes: room(),
            count: 0,
        }
    }
}

impl Comparison {
    /// Calls `then` with the comparison of `values`, which are these slots of the table `id`, unless
    /// they are one byte throughout.
    pub fn with<R>(
        id: TableId,
        slots: Range<u64>,
        values: &[u8],
        effort: EncoderEffort,
        then: impl FnOnce(&mut Comparison) -> R,
    ) -> Option<R> {
        assert!(values.len() <= 1 << 15, "places and the lengths of streams fit in 16 bits");
        thread_local!(static ROOM: RefCell<Comparison> = RefCell::default());
        (values[1..] != values[..values.len() - 1]).then(|| {
            ROOM.with_borrow_mut(|comparison| {
                Above::list(id, slots, &mut comparison.symbols.above);
                comparison.values[..values.len()].copy_from_slice(values);
                comparison.values[values.len()..][..PIECE].fill(0);
                compare(effort, comparison);
                then(comparison)
            })
        })
    }

    /// The lists, in which the guesses are still to make, and the *changes*: each byte that differs,
    /// with its copy.
    pub fn parts(&mut self) -> (&mut [Vec<u8>; 4], &[[u8; 2]]) {
        (&mut self.symbols.lists, must_cast_slice(&self.changes[..self.count]))
    }
}

type Piece = [u8x16; 2];

#[inline(always)]
fn piece_at(values: &BlockBuffer<u8>, place: u16) -> Piece {
    cast(*values[place.into()..].first_chunk::<PIECE>().expect("there is a piece to spare"))
}

/// The copy of lag 0. Before the first piece comes the end of the room, which stays 0.
#[inline(always)]
fn run_before(values: &BlockBuffer<u8>, start: u16) -> Piece {
    cast([values[usize::from(start.wrapping_sub(1))]; PIECE])
}

/// A bit for each byte that is the same.
#[inline(always)]
fn likeness([a, b]: Piece, [c, d]: Piece) -> u32 {
    a.simd_eq(c).to_bitmask() | b.simd_eq(d).to_bitmask() << 16
}

/// Replaces `lags` with the one below `REACH` whose copy differs least from each piece.
#[inline(always)]
fn choose_lags<const REACH: usize>(
    values: &BlockBuffer<u8>,
    above: &[Above],
    alike: &mut [[u32; PIECES]],
    lags: &mut Vec<u8>,
) {
    const { assert!(REACH <= LAGS && LAGS <= ALPHABETS[SymbolList::Lags as usize]) };
    let [best, alike @ ..] = &mut alike[..REACH] else { unreachable!("there is a lag") };
    for (number, above) in (0..PIECES).zip(above) {
        let start = (PIECE * number) as u16;
        let (piece, mut from) = (piece_at(values, start), start.wrapping_sub(above.nearest));
        best[number] = likeness(piece, run_before(values, start));
        for alike in &mut *alike {
            alike[number] = likeness(piece, piece_at(values, from));
            from = from.wrapping_sub(above.stride);
        }
    }
    // These loops take whole vectors of pieces. Among equals the least lag wins, which is the likeliest.
    let rating = |alike: u32, lag: u32| alike.count_ones() << 8 | (255 - lag);
    let best = &mut best[..above.len()];
    best.iter_mut().for_each(|best| *best = rating(*best, 0));
    for (alike, lag) in alike.iter().zip(1..) {
        for (number, ((best, &alike), above)) in best.iter_mut().zip(alike).zip(above).enumerate() {
            let distance = u32::from(above.nearest) + (lag - 1) * u32::from(above.stride);
            let is_in_block = distance <= PIECE as u32 * number as u32;
            *best = if is_in_block { rating(alike, lag) } else { 0 }.max(*best);
        }
    }
    lags.clear();
    lags.extend(best.iter().map(|&best| 255 - best as u8));
}

/// For each mask, the bytes of the 16-bit words that it marks.
static MARKED: [[u8; 16]; 256] = {
    let (mut marked, mut mask) = ([[0; 16]; 256], 1);
    while mask < 256 {
        let rest = u128::from_le_bytes(marked[mask & (mask - 1)]) << 16;
        marked[mask] = (rest | (0x0100 + 0x0202 * mask.trailing_zeros() as u128)).to_le_bytes();
        mask += 1;
    }
    marked
};

/// Puts the changes of a piece at the start of `into`, eight bytes at a time.
#[inline(always)]
fn list_changes(
    [[a, b], [c, d]]: [Piece; 2],
    mask: u32,
    into: &mut [u16; PIECE],
    shuffle: impl Fn(u8x16, u8x16) -> u8x16,
) {
    let all =
        [a.interleave_low(c), a.interleave_high(c), b.interleave_low(d), b.interleave_high(d)];
    let mut count = 0;
    for (pairs, mask) in all.into_iter().zip(mask.to_le_bytes()) {
        let changes: [u16; 8] = cast(shuffle(pairs, cast(MARKED[usize::from(mask)])));
        into[count..][..8].copy_from_slice(&changes);
        count += mask.count_ones() as usize;
    }
}

/// Each step is a loop of its own, with no branch that depends on the values: such a branch would
/// be missed half the time.
#[multiversion(targets(
    "x86_64+avx512bw+avx512vl+avx512vbmi2+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn compare(effort: EncoderEffort, comparison: &mut Comparison) {
    let Comparison {
        symbols: Symbols { above, lists: [lags, quarters, masks, _] },
        values,
        alike,
        changes,
        count,
    } = comparison;
    match effort {
        EncoderEffort::Least => choose_lags::<5>(values, above, alike, lags),
        EncoderEffort::Usual => choose_lags::<13>(values, above, alike, lags),
        EncoderEffort::Most => choose_lags::<LAGS>(values, above, alike, lags),
    }

    masks.resize(4 * above.len(), 0);
    let (mut found, pieces) = (0u16, above.iter().zip(&*lags).zip(masks.as_chunks_mut().0));
    for (number, ((above, &lag), masks)) in pieces.enumerate() {
        let start = (PIECE * number) as u16;
        let row = start.wrapping_sub(above.distance(lag.into()) as u16);
        let run: [u8; PIECE] = cast(run_before(values, start));
        let copy = *select_unpredictable(
            lag == 0,
            &run,
            values[row.into()..].first_chunk().unwrap_or(&run),
        );
        let (piece, copy) = (piece_at(values, start), cast(copy));
        let mask = !likeness(piece, copy);
        *masks = mask.to_le_bytes();
        let into: &mut [u16; PIECE] =
            changes[found.into()..].first_chunk_mut().expect("there is a piece to spare");
        match_target! {
            "x86_64+avx512vbmi2" => {
                use std::arch::x86_64::*;
                let (piece, copy) = (_mm512_cvtepu8_epi16(cast(piece)), _mm512_cvtepu8_epi16(cast(copy)));
                let pairs = _mm512_or_si512(piece, _mm512_slli_epi16::<8>(copy));
                *into = cast(_mm512_mask_compress_epi16(pairs, mask, pairs));
            },
            "x86_64+avx2" => list_changes([piece, copy], mask, into, |bytes, order| {
                cast(std::arch::x86_64::_mm_shuffle_epi8(cast(bytes), cast(order)))
            }),
            _ => list_changes([piece, copy], mask, into, u8x16::shuffle),
        }
        found += mask.count_ones() as u16;
    }
    *count = found.into();

    quarters.clear();
    quarters.extend(masks.as_chunks::<4>().0.iter().map(|masks| {
        (0..4).fold(0, |quarters, quarter| quarters | u8::from(masks[quarter] != 0) << quarter)
    }));
    let all = &mut masks[..];
    let (mut with_bits, done) = match_target! {
        "x86_64+avx512vbmi2" => {
            use std::arch::x86_64::*;
            let (mut with_bits, done) = (0, all.len() / 64 * 64);
            for start in (0..done).step_by(64) {
                let some = bytemuck::pod_read_unaligned(&all[start..][..64]);
                let kept = _mm512_test_epi8_mask(some, some);
                let some: [u8; 64] = cast(_mm512_mask_compress_epi8(some, kept, some));
                all[with_bits..][..64].copy_from_slice(&some);
                with_bits += kept.count_ones() as usize;
            }
            (with_bits, done)
        }
        _ => (0, 0),
    };
    for quarter in done..all.len() {
        let mask = all[quarter];
        all[with_bits] = mask;
        with_bits += usize::from(mask != 0);
    }
    masks.truncate(with_bits);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The codec's other tests run only the best form of [`compare`] that the processor has.
    #[test]
    fn changes_are_listed_in_order_without_avx512() {
        let [piece, copy] = [0, 100].map(|first| std::array::from_fn(|i| first + i as u8));
        for mask in (0..=u32::MAX).step_by(1_000_003).chain([u32::MAX]) {
            let (pieces, mut listed) = (cast::<[[u8; PIECE]; 2], _>([piece, copy]), [0; PIECE]);
            list_changes(pieces, mask, &mut listed, u8x16::shuffle);
            let marked = (0..PIECE).filter(|i| mask >> i & 1 == 1);
            let expected: Vec<_> = marked.map(|i| [piece[i], copy[i]]).collect();
            assert_eq!(must_cast_slice::<_, [u8; 2]>(&listed[..expected.len()]), expected);
        }
    }
}
