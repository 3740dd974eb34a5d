//! What AVX-512 does better than two halves at a time: it transposes 8 by 8 bits in one
//! instruction, and a cell of bytes is just two of its vectors.
//!
//! That is sound for the same reason as [AVX2](super::avx).
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;

use bytemuck::{cast, must_cast_mut};

use super::avx::Avx2;
use crate::index::symmetry::Turn;
use crate::solve::kernel::transpose::Square;
use crate::solve::kernel::vector::{Instructions, TURNED_WORDS, Zip, zipped};
use crate::solve::kernel::{Bits, Bytes, Prefetcher};

/// [`TURNED_WORDS`] for a cell of bytes, in which a word has become two of 64 bits.
static TURNED_PARTS: [[u64; 16]; 8] = {
    let (mut parts, mut i) = ([[0; 16]; 8], 0);
    while i < 8 * 16 {
        parts[i / 16][i % 16] = (2 * TURNED_WORDS[i / 16][i % 16 / 2] + i % 2) as u64;
        i += 1;
    }
    parts
};

pub(super) struct Avx512;

/// Eight rows, each beside the three that follow it at this `gap`.
#[inline(always)]
fn gather(from: &Square<&[Bits]>, number: impl Fn(usize) -> usize, gap: usize) -> [__m512i; 8] {
    let mut all = [cast([0u64; 8]); 8];
    for (row, rows) in all.iter_mut().enumerate() {
        let part = |part: usize| cast(from.row(number(row) + part * gap));
        unsafe {
            *rows = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(part(0)), part(1));
            *rows = _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(*rows, part(2)), part(3));
        }
    }
    all
}

impl Zip for __m512i {
    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        unsafe { [_mm512_unpacklo_epi8(self, other), _mm512_unpackhi_epi8(self, other)] }
    }
}

/// Transposes each 8 by 8 bits of every fourth group of eight rows. A vector has 16 columns.
#[inline(always)]
fn squares(from: &Square<&[Bits]>, group: usize, prefetcher: &mut Prefetcher) -> [__m512i; 8] {
    prefetcher.fetch(1);
    // The instruction takes the rows of its matrix from the last to the first.
    let mut squares = zipped(zipped(zipped(gather(from, |row| 8 * group + 7 - row, 32))));
    for squares in &mut squares {
        let each_bit = cast([0x8040_2010_0804_0201u64; 8]);
        *squares = unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(each_bit, *squares) };
    }
    squares
}

impl Instructions for Avx512 {
    type Vector = Avx2;

    /// Brings the bytes of each 8 by 8 bits together, transposes those, and deals them out again.
    #[inline(always)]
    fn flip_bits(
        mut into: Square<&mut [Bits]>,
        from: Square<&[Bits]>,
        prefetcher: &mut Prefetcher,
    ) {
        let [a, b] = [squares(&from, 0, prefetcher), squares(&from, 1, prefetcher)];
        let [c, d] = [squares(&from, 2, prefetcher), squares(&from, 3, prefetcher)];
        for column in 0..8 {
            prefetcher.fetch(column % 2);
            for (i, words) in
                zipped(zipped([a[column], b[column], c[column], d[column]])).into_iter().enumerate()
            {
                let across = cast([0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]);
                let first = 16 * column + 4 * i;
                unsafe {
                    let rows = _mm512_permutexvar_epi32(across, words);
                    *into.row_mut(first) = cast(_mm512_castsi512_si128(rows));
                    *into.row_mut(first + 1) = cast(_mm512_extracti32x4_epi32::<1>(rows));
                    *into.row_mut(first + 2) = cast(_mm512_extracti32x4_epi32::<2>(rows));
                    *into.row_mut(first + 3) = cast(_mm512_extracti32x4_epi32::<3>(rows));
                }
            }
        }
    }

    #[inline(always)]
    fn flip_bytes(mut into: Square<&mut [Bits], 4>, from: Square<&[Bits]>, first: [usize; 2]) {
        let upper = zipped(zipped(zipped(gather(&from, |row| first[0] + row, 8))));
        let lower = zipped(zipped(zipped(gather(&from, |row| first[0] + 32 + row, 8))));
        for (pair, (&upper, &lower)) in upper.iter().zip(&lower).enumerate() {
            for (row, order) in
                [[0u64, 2, 4, 6, 8, 10, 12, 14], [1, 3, 5, 7, 9, 11, 13, 15]].iter().enumerate()
            {
                let new = unsafe { _mm512_permutex2var_epi64(upper, cast(*order), lower) };
                *into.row_mut(first[1] + 2 * pair + row) = cast(new);
            }
        }
    }

    #[inline(always)]
    fn raise_bytes(into: &mut Bytes, from: &Bytes, mask: &Bytes, turn: Turn) {
        let [[low, high], mask]: [[__m512i; 2]; 2] = [cast(*from), cast(*mask)];
        let order: [__m512i; 2] = cast(TURNED_PARTS[usize::from(turn.0 & 7)]);
        for (i, into) in must_cast_mut::<_, [[u8; 64]; 2]>(into).iter_mut().enumerate() {
            *into = cast(unsafe {
                let turned = _mm512_permutex2var_epi64(low, order[i], high);
                _mm512_max_epu8(cast(*into), _mm512_and_si512(turned, mask[i]))
            });
        }
    }
}
