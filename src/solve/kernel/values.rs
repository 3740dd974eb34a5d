//! Values as bit planes, 64 positions to a word.
//!
//! A value is a number of `D` bits that is greater the better it is for the mover, and plane `p`
//! holds bit `p` of it. Up to two bits are a thermometer code (0, 1, 3), so the greater of two
//! values is their OR.

use std::array::from_fn;

use super::Kernels;

/// Cuts `words` into its `D` planes.
#[inline(always)]
pub fn planes<const D: usize>(words: &[u64]) -> [&[u64]; D] {
    let len = words.len() / D;
    from_fn(|plane| &words[plane * len..][..len])
}

/// Cuts `words` into its `D` planes.
#[inline(always)]
pub fn planes_mut<const D: usize>(words: &mut [u64]) -> [&mut [u64]; D] {
    let len = words.len() / D;
    let mut rest = words;
    from_fn(|_| rest.split_off_mut(..len).expect("D planes fit"))
}

/// The lanes in which `a` is greater than `b`.
#[inline(always)]
pub fn greater<const D: usize>(a: [u64; D], b: [u64; D]) -> u64 {
    let mut greater = 0;
    for plane in 0..D {
        greater = (a[plane] & !b[plane]) | (greater & (a[plane] | !b[plane]));
    }
    greater
}

/// `value` in every lane.
#[inline(always)]
pub fn splat<const D: usize>(value: u8) -> [u64; D] {
    from_fn(|plane| 0u64.wrapping_sub(u64::from(value >> plane & 1)))
}

/// The greater value, lane by lane.
#[inline(always)]
pub fn best<const D: usize>(a: [u64; D], b: [u64; D]) -> [u64; D] {
    if D <= 2 {
        return from_fn(|plane| a[plane] | b[plane]);
    }
    let take_a = greater(a, b);
    from_fn(|plane| (a[plane] & take_a) | (b[plane] & !take_a))
}

/// Raises each value of `into` to that of `from`, where that is greater.
pub fn merge<const D: usize>(kernels: Kernels, into: &mut [u64], from: &[u64]) {
    kernels.run(
        #[inline(always)]
        || {
            let len = into.len() / D;
            let from = planes::<D>(&from[..into.len()]);
            let into = planes_mut::<D>(into);
            for i in 0..len {
                let best =
                    best::<D>(from_fn(|plane| into[plane][i]), from_fn(|plane| from[plane][i]));
                (0..D).for_each(|plane| into[plane][i] = best[plane]);
            }
        },
    );
}
