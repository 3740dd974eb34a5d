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

    /// Transposes the first `N` words of every source row, 64 rows at a time, and returns `N`.
    fn words<const ADD: bool, const N: usize>(
        &self,
        kernels: Kernels,
        into: &mut [u64],
        from: &[u64],
    ) -> usize {
        kernels.run(
            #[inline(always)]
            || {
                let mut square = [[0; N]; 64];
                for (strip, sources) in self.sources.chunks(64).enumerate() {
                    for (row, &source) in square.iter_mut().zip(sources) {
                        *row = match source {
                            SKIP => [0; N],
                            _ => *from[source as usize..].first_chunk().expect("a whole row"),
                        };
                    }
                    square[sources.len()..].fill([0; N]);
                    transpose_squares(&mut square);
                    let into = &mut into[strip..];
                    for (word, targets) in self.targets.chunks(64).take(N).enumerate() {
                        for (row, &target) in square.iter().zip(targets) {
                            // `SKIP` is out of range, so one test serves for both.
                            if let Some(cell) = into.get_mut(target as usize) {
                                *cell = if ADD { *cell | row[word] } else { row[word] };
                            }
                        }
                    }
                }
            },
        );
        N
    }
}

/// Transposes `N` squares of 64 by 64 bits that lie side by side, by swapping ever smaller
/// quarters across the diagonal. Three rounds go at once, on eight rows held in registers.
#[inline(always)]
fn transpose_squares<const N: usize>(square: &mut [[u64; N]; 64]) {
    // Rows 8 apart are 8 runs of words, and the loop runs along them.
    let words = square.as_flattened_mut();
    for i in 0..8 * N {
        three_rounds::<8>(words, i, 8 * N);
    }
    for rows in square.as_chunks_mut::<8>().0 {
        for i in 0..N {
            three_rounds::<1>(rows.as_flattened_mut(), i, N);
        }
    }
}

#[inline(always)]
fn three_rounds<const STEP: usize>(words: &mut [u64], first: usize, stride: usize) {
    let mut rows = [0; 8];
    for i in 0..8 {
        rows[i] = words[first + i * stride];
    }
    let mut swap = |low: usize, gap: usize| {
        let shift = gap * STEP;
        let moved = (rows[low] >> shift ^ rows[low + gap]) & (u64::MAX / ((1 << shift) + 1));
        rows[low] ^= moved << shift;
        rows[low + gap] ^= moved;
    };
    for low in [0, 1, 2, 3] {
        swap(low, 4);
    }
    for low in [0, 1, 4, 5] {
        swap(low, 2);
    }
    for low in [0, 2, 4, 6] {
        swap(low, 1);
    }
    for i in 0..8 {
        words[first + i * stride] = rows[i];
    }
}
