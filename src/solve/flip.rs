//! Flips: the transpositions that exchange a block's two rings, and may hand it to the opponent.

use super::kernel::{Kernels, Transpose};
use super::lanes::Lanes;
use super::planes::Block;
use crate::index::ring::Family;
use crate::index::symmetry::Turn;

/// Transposes blocks, with room for the offsets that it takes.
pub struct Flipper {
    kernels: Kernels,
    sources: Vec<u32>,
    targets: Vec<u32>,
}

/// For each rank of `family`, the rank of its ring with the colours swapped, and then turned.
pub fn opposite_ranks(family: Family, turn: Turn) -> impl Fn(usize) -> usize {
    let (swapped, turned) = (&Lanes::of(family).swapped, Lanes::of(family.swapped()).turned(turn));
    move |rank| turned[usize::from(swapped[rank])].into()
}

/// The same as [`opposite_ranks`], from the opposite family back to `family`.
pub fn original_ranks(family: Family, turn: Turn) -> impl Fn(usize) -> usize {
    // A mirrored turn undoes itself.
    let inverse = if turn.0 < 4 { Turn((4 - turn.0) % 4) } else { turn };
    opposite_ranks(family.swapped(), inverse)
}

impl Flipper {
    pub fn new(kernels: Kernels) -> Flipper {
        Flipper { kernels, sources: Vec::new(), targets: Vec::new() }
    }

    /// The transposition with these offsets. See [`Transpose`].
    pub fn plan(
        &mut self,
        sources: impl Iterator<Item = u32>,
        targets: impl Iterator<Item = u32>,
    ) -> Transpose<'_> {
        self.sources.clear();
        self.sources.extend(sources);
        self.targets.clear();
        self.targets.extend(targets);
        Transpose { sources: &self.sources, targets: &self.targets }
    }

    /// Writes the transpose of each plane of `from`, which has the shape `block`.
    pub fn transpose(&mut self, block: Block, into: &mut [u64], from: &[u64]) {
        self.flip(block, block.transposed(), |rank| rank, |rank| rank, into, from);
    }

    /// Fills the second block of a view's part from the first, which has the shape `block`.
    pub fn complete<const D: usize>(&mut self, block: Block, part: &mut [u64]) {
        if !block.is_diagonal() {
            let (first, second) = part.split_at_mut(D * block.len());
            self.transpose(block, second, first);
        }
    }

    /// Writes one plane of the shape `block` to its part of the opponent's view.
    pub fn hand_over(&mut self, block: Block, part: &mut [u64], from: &[u64]) {
        let turn = block.middle.swapped().info().to_leader.first();
        let seen = block.swapped().transposed();
        let (source_row, target_row) =
            (original_ranks(block.rows, turn), opposite_ranks(block.lanes, turn));
        self.flip(block, seen, source_row, target_row, &mut part[..seen.len()], from);
        self.complete::<1>(seen, part);
    }

    /// `source_row` says which row a new lane's rank comes from, and `target_row` which row an old
    /// lane's rank goes to.
    fn flip(
        &mut self,
        old: Block,
        new: Block,
        source_row: impl Fn(usize) -> usize,
        target_row: impl Fn(usize) -> usize,
        into: &mut [u64],
        from: &[u64],
    ) {
        let (kernels, old_lanes, new_lanes) =
            (self.kernels, Lanes::of(old.lanes), Lanes::of(new.lanes));
        let transpose = self.plan(
            new_lanes.ranks.iter().map(|&rank| (source_row(rank.into()) * old_lanes.width) as u32),
            old_lanes.ranks.iter().map(|&rank| (target_row(rank.into()) * new_lanes.width) as u32),
        );
        for (into, from) in into.chunks_exact_mut(new.len()).zip(from.chunks_exact(old.len())) {
            transpose.write(kernels, into, from);
        }
    }
}
