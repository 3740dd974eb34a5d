//! The 256-bit vector of x86-64.
//!
//! Its instructions need AVX2. That is sound because only the parent module can name the type, and
//! it does so only for a [`Kernels`](super::Kernels) that has detected the feature.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use crate::index::symmetry::Turn;
use crate::solve::kernel::Bits;
use crate::solve::kernel::vector::{TURNED_WORDS, Vector, Zip};

/// [`TURNED_WORDS`] as pairs of bytes, for both halves.
static TURNED_BYTES: [[u8; 32]; 8] = {
    let (mut bytes, mut i) = ([[0; 32]; 8], 0);
    while i < 8 * 32 {
        bytes[i / 32][i % 32] = (2 * TURNED_WORDS[i / 32][i % 16 / 2] + i % 2) as u8;
        i += 1;
    }
    bytes
};

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

impl Vector for Avx2 {
    const TURNS_FREELY: bool = true;

    #[inline(always)]
    fn new([low, high]: [Bits; 2]) -> Self {
        Avx2(unsafe { _mm256_set_m128i(cast(high), cast(low)) })
    }

    #[inline(always)]
    fn halves(self) -> [Bits; 2] {
        unsafe {
            [cast(_mm256_castsi256_si128(self.0)), cast(_mm256_extracti128_si256::<1>(self.0))]
        }
    }

    #[inline(always)]
    fn load(halves: &[Bits; 2]) -> Self {
        Avx2(unsafe { _mm256_loadu_si256(halves.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, halves: &mut [Bits; 2]) {
        unsafe { _mm256_storeu_si256(halves.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Avx2(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Avx2(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Avx2(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn up<const BITS: i32>(self) -> Self {
        Avx2(unsafe { _mm256_slli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn down<const BITS: i32>(self) -> Self {
        Avx2(unsafe { _mm256_srli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn crossed(self) -> [Bits; 2] {
        unsafe {
            let (low, mut high) =
                (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            // This hides where it came from. The compiler would else permute the whole vector
            // twice, which takes AMD's processors over twice as long.
            asm!("/* {0} */", inout(xmm_reg) high, options(pure, nomem, nostack, preserves_flags));
            [cast(_mm_unpacklo_epi64(low, high)), cast(_mm_unpackhi_epi64(low, high))]
        }
    }

    #[inline(always)]
    fn turned(self, turn: Turn) -> Self {
        Avx2(unsafe { _mm256_shuffle_epi8(self.0, cast(TURNED_BYTES[usize::from(turn.0 & 7)])) })
    }
}

impl Zip for Avx2 {
    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        unsafe {
            [
                Avx2(_mm256_unpacklo_epi8(self.0, other.0)),
                Avx2(_mm256_unpackhi_epi8(self.0, other.0)),
            ]
        }
    }
}
