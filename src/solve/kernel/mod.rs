//! The inner loops: [merging rows](RowMerge) and [transposing](Transposition). Each is written
//! once over a [`Vector`](vector::Vector), and compiled for each kind of [`Kernels`]. AVX-512
//! has versions of its own where it can do better.

mod cell;
mod cpu;
mod prefetcher;
mod rows;
#[cfg(test)]
mod tests;
mod transpose;
mod vector;

pub(super) use cell::{Bits, Bytes, Cell, LANES, Outcomes, count, raise};
pub use cpu::Kernels;
pub(super) use cpu::{prefetch, prefetch_all, put_away};
pub(super) use prefetcher::Prefetcher;
pub(super) use rows::{Merge, RowMerge};
pub(super) use transpose::{Offsets, Transposition};

/// The most cells in a row.
pub(super) const MAX_WIDTH: usize = 5;

/// A bit for each lane of a row.
pub(super) type Mask = [Bits; MAX_WIDTH];
