//! The few vector operations that the kernels are made of.

use std::array::from_fn;

use bytemuck::cast;
use wide::{u8x16, u64x2};

use super::Bits;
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

/// Two [`Bits`] side by side.
pub trait Vector: Copy {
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
    /// Interleaves the bytes of two vectors, half by half: their first eight, then their last.
    fn zip(self, other: Self) -> [Self; 2];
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
    fn zip(self, other: Self) -> [Self; 2] {
        let ([a, b], [c, d]): ([u8x16; 2], [u8x16; 2]) = (cast(self.0), cast(other.0));
        let first = [a.interleave_low(c), b.interleave_low(d)];
        [Portable(cast(first)), Portable(cast([a.interleave_high(c), b.interleave_high(d)]))]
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
