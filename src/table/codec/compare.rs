//! Finds for each piece of a block the row above that it is most like, and where the two differ.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::{cast, must_cast_slice};
use multiversion::multiversion;
use wide::{u8x16, u16x8};

use super::{ALPHABETS, Above, Effort, List, PIECE, Symbols};
use crate::table::format::TableId;

/// More than any place in a block, with eight to spare.
const ROOM_LEN: usize = (1 << 16) + 8;

/// A block, as far as it can be worked out with no model.
pub(super) struct Comparison {
    symbols: Symbols,
    /// Each byte's copy, times 256, plus the byte itself.
    pairs: Box<[u16; ROOM_LEN]>,
    /// Room for the places of the bytes that differ, which then give way to their pairs.
    places: Box<[u16; ROOM_LEN]>,
    count: usize,
}

impl Default for Comparison {
    fn default() -> Comparison {
        let room = || vec![0; ROOM_LEN].try_into().expect("the lengths agree");
        Comparison { symbols: Symbols::default(), pairs: room(), places: room(), count: 0 }
    }
}

impl Comparison {
    /// Calls `then` with the comparison of `values`, which are these slots of the table `id`, unless
    /// they are one byte throughout.
    pub fn with<R>(
        id: TableId,
        slots: Range<u64>,
        values: &[u8],
        effort: Effort,
        then: impl FnOnce(&mut Comparison) -> R,
    ) -> Option<R> {
        assert!(values.len() <= 1 << 15, "places and the lengths of streams fit in 16 bits");
        thread_local!(static ROOM: RefCell<Comparison> = RefCell::default());
        (values[1..] != values[..values.len() - 1]).then(|| {
            ROOM.with_borrow_mut(|comparison| {
                Above::list(id, slots, &mut comparison.symbols.above);
                match values.len() % PIECE {
                    0 => compare(values, effort, comparison),
                    tail => compare(&[values, &[0; PIECE][tail..]].concat(), effort, comparison),
                }
                then(comparison)
            })
        })
    }

    /// The lists, in which the guesses are still to make, and the *changes*: each byte that differs,
    /// with its copy.
    pub fn parts(&mut self) -> (&mut [Vec<u8>; 4], &[[u8; 2]]) {
        (&mut self.symbols.lists, must_cast_slice(&self.places[..self.count]))
    }
}

type Piece = [u8x16; 2];

/// A bit for each byte that differs.
#[inline(always)]
fn differences([a, b]: Piece, [c, d]: Piece) -> u32 {
    !(a.simd_eq(c).to_bitmask() | b.simd_eq(d).to_bitmask() << 16)
}

/// The lag up to `REACH` whose copy differs least from `piece`, which follows `before`.
#[inline(always)]
fn best_lag<const REACH: usize>(before: &[u8], piece: Piece, above: Above) -> u8 {
    const { assert!(REACH < ALPHABETS[List::Lags as usize]) };
    // Among equals the least lag wins, which is the likeliest.
    let rating = |copy: [u8; PIECE], lag: usize| {
        ((!differences(piece, cast(copy))).count_ones() as usize) << 8 | (255 - lag)
    };
    let mut best = rating([before.last().copied().unwrap_or(0); PIECE], 0);
    let mut start = before.len().wrapping_sub(above.distance(1));
    let starts = (before.len() + 1).saturating_sub(PIECE);
    for lag in 1..REACH + 1 {
        if start >= starts {
            break;
        }
        best = best.max(rating(*before[start..].first_chunk().expect("it starts in time"), lag));
        start = start.wrapping_sub(above.stride.into());
    }
    255 - best as u8
}

/// For each mask, the places of its bits.
static PLACES: [[u16; 8]; 256] = {
    let (mut places, mut mask) = ([[0; 8]; 256], 1);
    while mask < 256 {
        let [a, b, c, d, e, f, g, _] = places[mask & (mask - 1)];
        places[mask] = [mask.trailing_zeros() as u16, a, b, c, d, e, f, g];
        mask += 1;
    }
    places
};

/// Each step is a loop of its own, with no branch that depends on the values: such a branch would
/// be missed half the time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn compare(values: &[u8], effort: Effort, comparison: &mut Comparison) {
    let Comparison {
        symbols: Symbols { above, lists: [lags, quarters, masks, _] },
        pairs,
        places,
        count,
    } = comparison;
    let (pieces, pairs, places) = (values.as_chunks::<PIECE>().0, &mut **pairs, &mut **places);
    lags.resize(pieces.len(), 0);
    for (number, ((lag, &piece), &above)) in lags.iter_mut().zip(pieces).zip(&*above).enumerate() {
        let (before, piece) = (&values[..PIECE * number], cast(piece));
        *lag = match effort {
            Effort::Least => best_lag::<4>(before, piece, above),
            Effort::Usual => best_lag::<12>(before, piece, above),
            Effort::Most => best_lag::<47>(before, piece, above),
        };
    }

    masks.resize(4 * pieces.len(), 0);
    let outputs = masks.as_chunks_mut::<4>().0.iter_mut().zip(pairs.as_chunks_mut::<PIECE>().0);
    let inputs = pieces.iter().zip(&*above).zip(&*lags);
    for (number, (((&piece, above), &lag), (masks, pairs))) in inputs.zip(outputs).enumerate() {
        let copy = above.copy(values, PIECE * number, lag.into()).expect("the lag was tried");
        let (piece @ [a, b], copy @ [c, d]): (Piece, Piece) = (cast(piece), cast(copy));
        *pairs = cast([
            a.interleave_low(c),
            a.interleave_high(c),
            b.interleave_low(d),
            b.interleave_high(d),
        ]);
        *masks = differences(piece, copy).to_le_bytes();
    }

    quarters.clear();
    quarters.extend(masks.as_chunks::<4>().0.iter().map(|masks| {
        (0..4).fold(0, |quarters, quarter| quarters | u8::from(masks[quarter] != 0) << quarter)
    }));

    // Counts that are 16 bits wide need no checks as indices.
    let (mut first, mut found, mut with_bits, all) = (u16x8::ZERO, 0u16, 0, &mut masks[..]);
    for quarter in 0..all.len() {
        let mask = all[quarter];
        let new = first + u16x8::from_array(PLACES[usize::from(mask)]);
        places[usize::from(found)..][..8].copy_from_slice(new.as_array());
        (first, found) = (first + u16x8::splat(8), found + mask.count_ones() as u16);
        all[with_bits] = mask;
        with_bits += usize::from(mask != 0);
    }
    masks.truncate(with_bits);
    *count = found.into();
    places[..*count].iter_mut().for_each(|place| *place = pairs[usize::from(*place)]);
}
