//! Seeded samples of labelled positions.

pub(crate) mod filter;
mod puzzle;
pub(crate) mod shuffle;
