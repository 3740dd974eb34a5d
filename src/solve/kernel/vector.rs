//! The few vector operations that the kernels are made of.

use std::array::from_fn;

use bytemuck::{cast, must_cast_mut, must_cast_ref};
use wide::{u8x16, u64x2};

use super::transpose::{self, Square};
use super::{Bits, Bytes, Prefetcher};
use crate::index::symmetry::Turn;

/// For each turn: the word of a cell that each word reads, so that the lane of every ring gets
/// what the lane of its image had.
pub const TURNED_WORDS: [[usize; 8]; 8] = {
    let (mut words, mut i) = ([[0; 8]; 8], 0);
    while i < 64 {
        words[i / 8][i % 8] = Turn(i as u8 % 8).then(Turn(i as u8 / 8)).0 as usize;
        i += 1;
    }
    words
};

/// An instruction set. One with wider vectors may have its own way to do these.
pub trait Instructions {
    type Vector: Vector;

    /// Transposes 128 by 128 bits.
    #[inline(always)]
    fn flip_bits(into: Square<&mut [Bits]>, from: Square<&[Bits]>, prefetcher: &mut Prefetcher) {
        transpose::bits::<Self::Vector>(into, from, prefetcher);
    }

    /// Transposes the 64 rows of 16 bytes from `first[0]` on, into the 16 rows from `first[1]` on.
    #[inline(always)]
    fn flip_bytes(into: Square<&mut [Bits], 4>, from: Square<&[Bits]>, first: [usize; 2]) {
        transpose::bytes::<Self::Vector>(into, from, first);
    }

    /// Raises `into` to `from`, which is stored under `turn`, in the lanes of `mask`.
    #[inline(always)]
    fn raise_bytes(into: &mut Bytes, from: &Bytes, mask: &Bytes, turn: Turn) {
        let (order, mut turned) = (&TURNED_WORDS[usize::from(turn.0 & 7)], *from);
        for (part, &source) in turned.iter_mut().zip(order) {
            *part = from[source % 8];
        }
        // As plain bytes, so that the compiler takes the widest vectors that there are.
        let (from, mask): ([u8; 128], &[u8; 128]) = (cast(turned), must_cast_ref(mask));
        let all = must_cast_mut::<_, [u8; 128]>(into).iter_mut().zip(from).zip(mask);
        all.for_each(|((into, from), mask)| *into = (from & mask).max(*into));
    }
}

impl<V: Vector> Instructions for V {
    type Vector = V;
}

/// Zips the first half of `rows` with the second. That moves one bit of a row's number into the
/// number of a byte within it, so four times over it transposes 16 by 16 bytes.
#[inline(always)]
pub fn zipped<V: Zip, const N: usize>(old: [V; N]) -> [V; N] {
    let mut rows = old;
    for i in 0..N / 2 {
        [rows[2 * i], rows[2 * i + 1]] = old[i].zip(old[i + N / 2]);
    }
    rows
}

pub trait Zip: Copy {
    /// Interleaves the bytes of two vectors, 16 by 16: their first eight, then their last.
    fn zip(self, other: Self) -> [Self; 2];
}

/// Two [`Bits`] side by side.
pub trait Vector: Zip {
    /// Whether [`Vector::turned`] is as quick for a turn that is only known at run time.
    const TURNS_FREELY: bool;

    fn new(halves: [Bits; 2]) -> Self;
    fn halves(self) -> [Bits; 2];
    #[inline(always)]
    fn load(halves: &[Bits; 2]) -> Self {
        Self::new(*halves)
    }
    #[inline(always)]
    fn store(self, halves: &mut [Bits; 2]) {
        *halves = self.halves();
    }
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Shifts each 16-bit word up.
    fn up<const BITS: i32>(self) -> Self;
    /// Shifts each 16-bit word down.
    fn down<const BITS: i32>(self) -> Self;
    /// The first quarter with the third, and the second with the fourth.
    #[inline(always)]
    fn crossed(self) -> [Bits; 2] {
        let [low, high]: [u64x2; 2] = cast(self.halves());
        cast([low.interleave_low(high), low.interleave_high(high)])
    }
    /// Reorders the words of each half by [`TURNED_WORDS`].
    fn turned(self, turn: Turn) -> Self;
}

/// Two of the 128-bit vectors that the build's target always has.
#[derive(Clone, Copy)]
pub struct Portable([Bits; 2]);

impl Vector for Portable {
    const TURNS_FREELY: bool = false;

    #[inline(always)]
    fn new(halves: [Bits; 2]) -> Self {
        Portable(halves)
    }

    #[inline(always)]
    fn halves(self) -> [Bits; 2] {
        self.0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Portable([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Portable([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Portable([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }

    #[inline(always)]
    fn up<const BITS: i32>(self) -> Self {
        Portable([self.0[0] << BITS, self.0[1] << BITS])
    }

    #[inline(always)]
    fn down<const BITS: i32>(self) -> Self {
        Portable([self.0[0] >> BITS, self.0[1] >> BITS])
    }

    #[inline(always)]
    fn turned(self, turn: Turn) -> Self {
        let order = TURNED_WORDS[usize::from(turn.0 & 7)];
        let [low, high]: [[u16; 8]; 2] = cast(self.0);
        Portable([
            Bits::from_array(from_fn(|i| low[order[i]])),
            Bits::from_array(from_fn(|i| high[order[i]])),
        ])
    }
}

impl Zip for Portable {
    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let ([a, b], [c, d]): ([u8x16; 2], [u8x16; 2]) = (cast(self.0), cast(other.0));
        let first = [a.interleave_low(c), b.interleave_low(d)];
        [Portable(cast(first)), Portable(cast([a.interleave_high(c), b.interleave_high(d)]))]
    }
}
