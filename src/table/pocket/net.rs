//! The model of a file of the pocket: a small neural network that guesses from a position's lines
//! whether it is in the set. It is in integers, so that every machine guesses alike.
//!
//! A *score* is the logarithm of the odds, to the base 16/15.

use std::array::from_fn;

use wide::{i16x8, i32x4};

use crate::index::ring::Ring;

/// The hidden units.
pub const UNITS: usize = 32;
/// Four sides of each ring, then four spokes.
pub const LINES: usize = 16;
/// An input for each line and each way to fill its three points.
pub const INPUTS: usize = LINES * 27;

/// What the hidden units have taken in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums([i16x8; UNITS / 8]);

impl std::ops::Add for Sums {
    type Output = Sums;

    #[inline(always)]
    fn add(mut self, other: Sums) -> Sums {
        self.0.iter_mut().zip(other.0).for_each(|(sum, other)| *sum += other);
        self
    }
}

#[derive(Debug)]
pub struct Net {
    inputs: Vec<Sums>,
    outputs: Sums,
}

impl Net {
    /// The bytes of a model.
    pub const LEN: usize = (INPUTS + 2) * UNITS;

    pub fn parse(model: &[u8]) -> Option<Net> {
        let (inputs, outputs) =
            (model.len() == Net::LEN).then(|| model.split_at(INPUTS * UNITS))?;
        let sums =
            |weight: &dyn Fn(usize) -> i16| Sums(bytemuck::cast(from_fn::<_, UNITS, _>(weight)));
        let inputs = inputs.chunks(UNITS).map(|row| sums(&|unit| (row[unit] as i8).into()));
        let outputs = sums(&|unit| i16::from_le_bytes(outputs.as_chunks().0[unit]));
        Some(Net { inputs: inputs.collect(), outputs })
    }

    /// What the sides of the ring with this number give, from the outer ring's 0.
    #[inline]
    pub fn sides(&self, number: usize, ring: Ring) -> Sums {
        self.sum(sides(number, ring))
    }

    #[inline(always)]
    pub fn spokes(&self, rings: [Ring; 3]) -> Sums {
        self.sum(spokes(rings))
    }

    #[inline(always)]
    fn sum(&self, [a, b, c, d]: [usize; 4]) -> Sums {
        self.inputs[a] + self.inputs[b] + self.inputs[c] + self.inputs[d]
    }

    #[inline(always)]
    pub fn score(&self, sums: Sums) -> i32 {
        let mut total = i32x4::ZERO;
        for (sums, weights) in sums.0.into_iter().zip(self.outputs.0) {
            total += sums.max(i16x8::ZERO).dot(weights);
        }
        total.reduce_add() >> 8
    }
}

/// 0 for an empty place, 1 for the mover's man and 2 for the opponent's.
#[inline(always)]
fn digit(ring: Ring, place: usize) -> usize {
    usize::from((ring.0[0] >> (place % 8) & 1) + 2 * (ring.0[1] >> (place % 8) & 1))
}

#[inline(always)]
fn input(line: usize, [a, b, c]: [usize; 3]) -> usize {
    27 * line + a + 3 * b + 9 * c
}

#[inline(always)]
pub fn sides(number: usize, ring: Ring) -> [usize; 4] {
    from_fn(|side| input(4 * number + side, from_fn(|i| digit(ring, 2 * side + i))))
}

#[inline(always)]
pub fn spokes(rings: [Ring; 3]) -> [usize; 4] {
    from_fn(|side| input(12 + side, from_fn(|i| digit(rings[i], 2 * side + 1))))
}

/// The chance of a one that `score` stands for, in 65,536ths.
#[inline(always)]
pub fn chance(score: i32) -> u16 {
    const SUREST: usize = 160;
    static CHANCES: [u16; 2 * SUREST + 1] = {
        let (mut chances, mut against, mut score) = ([0; _], 1u64 << 32, 0);
        while score <= SUREST {
            let chance = (1 << 48) / ((1 << 32) + against);
            chances[SUREST + score] = chance as u16;
            chances[SUREST - score] = ((1 << 16) - chance) as u16;
            (against, score) = (against * 15 / 16, score + 1);
        }
        chances
    };
    CHANCES[(score + SUREST as i32).clamp(0, 2 * SUREST as i32) as usize]
}
