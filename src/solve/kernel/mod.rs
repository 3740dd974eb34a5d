//! The inner loops. They are plain Rust over short arrays of words, which the compiler turns into
//! vector code once for each kind of [`Kernels`].

mod cpu;
mod rows;
#[cfg(test)]
mod tests;
mod transpose;
pub(super) mod values;

pub use cpu::Kernels;
pub(super) use rows::RowMerge;
pub(super) use transpose::{SKIP, Transpose};

/// The most words in a row of lanes.
pub(super) const MAX_WIDTH: usize = 10;

/// A bit for each lane of a row.
pub(super) type Mask = [u64; MAX_WIDTH];
