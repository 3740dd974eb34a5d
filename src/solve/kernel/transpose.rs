//! The kernel that transposes a matrix of bits. It takes its rows from anywhere and puts the new
//! rows anywhere, so the same pass also reorders, turns and recolours both rings of a tile, and
//! interleaves planes into packed values.

use super::Kernels;

/// In place of an offset: a source row of zeros, or a column that is not wanted.
pub const SKIP: u32 = u32::MAX;

/// Bit `c` of the source row at `sources[r]` becomes bit `r` of the row at `targets[c]`. Offsets
/// count words, and a new row is padded with zeros to a whole word.
pub struct Transpose<'a> {
    pub sources: &'a [u32],
    pub targets: &'a [u32],
}

impl Transpose<'_> {
    /// Replaces the target rows.
    pub fn write(&self, kernels: Kernels, into: &mut [u64], from: &[u64]) {
        self.run::<false>(kernels, into, from);
    }

    /// ORs into the target rows.
    pub fn add(&self, kernels: Kernels, into: &mut [u64], from: &[u64]) {
        self.run::<true>(kernels, into, from);
    }

    fn run<const ADD: bool>(&self, kernels: Kernels, into: &mut [u64], from: &[u64]) {
        let width = self.targets.len().div_ceil(64);
        let mut done = 0;
        while done < width {
            let part = Transpose { sources: self.sources, targets: &self.targets[64 * done..] };
            let from = &from[done..];
            done += match width - done {
                1 => part.words::<ADD, 1>(kernels, into, from),
                2 | 3 => part.words::<ADD, 2>(kernels, into, from),
                4..8 => part.words::<ADD, 4>(kernels, into, from),
                _ => part.words::<ADD, 8>(kernels, into, from),
            };
        }
    }

    /// Transposes the first `N` words of every source row, and returns `N`. That is a grid of
    /// squares, `N` to each strip of 64 rows, of which [`SQUARES`] go at once.
    fn words<const ADD: bool, const N: usize>(
        &self,
        kernels: Kernels,
        into: &mut [u64],
        from: &[u64],
    ) -> usize {
        kernels.run(
            #[inline(always)]
            || {
                let mut squares = Squares([[0; SQUARES]; 64]);
                for (batch, sources) in self.sources.chunks(64 * SQUARES / N).enumerate() {
                    for (strip, sources) in sources.chunks(64).enumerate() {
                        for (row, &source) in squares.0.iter_mut().zip(sources) {
                            // `SKIP` is out of range, so one test serves for both.
                            let words = from.get(source as usize..source as usize + N);
                            row[strip * N..][..N].copy_from_slice(words.unwrap_or(&[0; N]));
                        }
                        for row in &mut squares.0[sources.len()..] {
                            row[strip * N..][..N].fill(0);
                        }
                    }
                    squares.transpose();
                    for strip in 0..sources.len().div_ceil(64) {
                        let into = &mut into[batch * SQUARES / N + strip..];
                        for (word, targets) in self.targets.chunks(64).take(N).enumerate() {
                            squares.scatter::<ADD>(strip * N + word, targets, into);
                        }
                    }
                }
            },
        );
        N
    }
}

const SQUARES: usize = 8;

/// Squares of 64 by 64 bits, side by side, so that one row of them all is a vector.
#[repr(align(64))]
struct Squares([[u64; SQUARES]; 64]);

impl Squares {
    /// Swaps ever smaller quarters across the diagonal, in six rounds.
    #[inline(always)]
    fn transpose(&mut self) {
        for first in 0..8 {
            self.three_rounds::<8>(first);
        }
        for first in 0..8 {
            self.three_rounds::<1>(8 * first);
        }
    }

    /// Three rounds on eight rows that are `STEP` apart, which stay in registers meanwhile.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "this is the loop that becomes vector code")]
    fn three_rounds<const STEP: usize>(&mut self, first: usize) {
        let rows = &mut self.0[first..=first + 7 * STEP];
        for square in 0..SQUARES {
            let mut words = [0; 8];
            for i in 0..8 {
                words[i] = rows[i * STEP][square];
            }
            let mut round = |gap: usize, lows: [usize; 4]| {
                let shift = gap * STEP;
                for low in lows {
                    let moved =
                        (words[low] >> shift ^ words[low + gap]) & (u64::MAX / ((1 << shift) + 1));
                    words[low] ^= moved << shift;
                    words[low + gap] ^= moved;
                }
            };
            round(4, [0, 1, 2, 3]);
            round(2, [0, 1, 4, 5]);
            round(1, [0, 2, 4, 6]);
            for i in 0..8 {
                rows[i * STEP][square] = words[i];
            }
        }
    }

    #[inline(always)]
    fn scatter<const ADD: bool>(&self, square: usize, targets: &[u32], into: &mut [u64]) {
        let mut put = |row: &[u64; SQUARES], target: u32| {
            if let Some(cell) = into.get_mut(target as usize) {
                *cell = if ADD { *cell | row[square % SQUARES] } else { row[square % SQUARES] };
            }
        };
        // Eight at a time, which the compiler unrolls.
        let (eights, rest) = targets.as_chunks::<8>();
        for (rows, targets) in self.0.as_chunks::<8>().0.iter().zip(eights) {
            (0..8).for_each(|i| put(&rows[i], targets[i]));
        }
        self.0[8 * eights.len()..].iter().zip(rest).for_each(|(row, &target)| put(row, target));
    }
}
