//! The kernel that makes one move in a whole matrix of positions: it merges rows into rows.

use std::array::from_fn;

use super::values::{best, planes, planes_mut};
use super::{Kernels, Mask};
use crate::index::symmetry::Turn;

/// A turn of the ring that the lanes stand for. A byte of lanes is one ring under the eight
/// turns, so turning all the rings of a row is the same permutation within each of its bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shuffle {
    /// Two groups of bits move up and two move down. Each has a distance and the bits it lands on.
    up: [(u32, u64); 2],
    down: [(u32, u64); 2],
}

impl Shuffle {
    /// Makes the lane of each ring read the lane of its image under `turn`.
    pub const fn new(turn: Turn) -> Shuffle {
        let mut shuffle = Shuffle { up: [(0, 0); 2], down: [(0, 0); 2] };
        let mut to = 0u8;
        while to < 8 {
            let from = Turn(to).then(turn).0;
            let groups = if to >= from { &mut shuffle.up } else { &mut shuffle.down };
            let distance = to.abs_diff(from) as u32;
            let group = &mut groups[(groups[0].1 != 0 && groups[0].0 != distance) as usize];
            assert!(group.1 == 0 || group.0 == distance);
            *group = (distance, group.1 | 0x0101_0101_0101_0101 << to);
            to += 1;
        }
        shuffle
    }

    const ALL: [Shuffle; 8] = {
        let mut all = [Shuffle::new(Turn::IDENTITY); 8];
        let mut turn = 1;
        while turn < 8 {
            all[turn] = Shuffle::new(Turn(turn as u8));
            turn += 1;
        }
        all
    };

    #[inline(always)]
    fn apply(&self, word: u64) -> u64 {
        let Shuffle { up: [a, b], down: [c, d] } = *self;
        (word << a.0 & a.1) | (word << b.0 & b.1) | (word >> c.0 & c.1) | (word >> d.0 & d.1)
    }
}

/// For each pair `[to, from]`, raises row `to` of one matrix to row `from` of another, in the
/// lanes of `mask`. The source is stored under `turn`, which applies to rows and lanes alike.
pub struct RowMerge<'a> {
    /// Words in a row.
    pub width: usize,
    pub pairs: &'a [[u16; 2]],
    pub turn: Turn,
    /// Where `turn` takes each source row.
    pub turned_rows: &'a [u16],
    pub mask: &'a Mask,
}

impl RowMerge<'_> {
    /// Merges matrices of `D` planes.
    pub fn run<const D: usize>(&self, kernels: Kernels, into: &mut [u64], from: &[u64]) {
        if D == 2 {
            // The planes of a thermometer code do not depend on each other.
            for (into, from) in planes_mut::<D>(into).into_iter().zip(planes::<D>(from)) {
                self.run::<1>(kernels, into, from);
            }
            return;
        }
        match self.width {
            1 => self.run_at::<D, 1>(kernels, into, from),
            2 => self.run_at::<D, 2>(kernels, into, from),
            3 => self.run_at::<D, 3>(kernels, into, from),
            5 => self.run_at::<D, 5>(kernels, into, from),
            8 => self.run_at::<D, 8>(kernels, into, from),
            10 => self.run_at::<D, 10>(kernels, into, from),
            width => unreachable!("no family of rings takes {width} words"),
        }
    }

    fn run_at<const D: usize, const N: usize>(
        &self,
        kernels: Kernels,
        into: &mut [u64],
        from: &[u64],
    ) {
        kernels.run(
            #[inline(always)]
            || {
                if self.turn == Turn::IDENTITY {
                    self.rows::<D, N>(into, from, |row| row, |word| word);
                } else {
                    let (shuffle, rows) =
                        (Shuffle::ALL[usize::from(self.turn.0)], self.turned_rows);
                    self.rows::<D, N>(
                        into,
                        from,
                        |row| rows[row].into(),
                        |word| shuffle.apply(word),
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn rows<const D: usize, const N: usize>(
        &self,
        into: &mut [u64],
        from: &[u64],
        turn_row: impl Fn(usize) -> usize,
        turn_word: impl Fn(u64) -> u64,
    ) {
        let mask: [u64; N] = from_fn(|i| self.mask[i]);
        let into = planes_mut::<D>(into).map(|plane| plane.as_chunks_mut::<N>().0);
        let from = planes::<D>(from).map(|plane| plane.as_chunks::<N>().0);
        for &[to, source] in self.pairs {
            let (to, source) = (usize::from(to), turn_row(source.into()));
            if D == 1 {
                let (old, new) = (into[0][to], from[0][source]);
                into[0][to] = from_fn(|i| old[i] | turn_word(new[i]) & mask[i]);
                continue;
            }
            let (mut old, mut new) = ([[0; N]; D], [[0; N]; D]);
            for plane in 0..D {
                (old[plane], new[plane]) = (into[plane][to], from[plane][source]);
            }
            for i in 0..N {
                let (mut a, mut b) = ([0; D], [0; D]);
                for plane in 0..D {
                    (a[plane], b[plane]) = (old[plane][i], turn_word(new[plane][i]) & mask[i]);
                }
                let best = best(a, b);
                for plane in 0..D {
                    old[plane][i] = best[plane];
                }
            }
            for plane in 0..D {
                into[plane][to] = old[plane];
            }
        }
    }
}
