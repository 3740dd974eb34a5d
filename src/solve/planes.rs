//! Bit planes over all the positions of a sector, cut into a [`Block`] or two for each tile.

use super::SolveError;
use super::lanes::Lanes;
use super::memory::{Parts, Pool};
use crate::index::ring::{CLASSES, Family, Ring};
use crate::index::{Layout, Tile};

/// The shape of a matrix of positions with one middle ring. The other two rings are called the
/// *row ring* and the *lane ring*: by symmetry it does not matter which is the outer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub middle: Ring,
    pub rows: Family,
    pub lanes: Family,
}

impl Block {
    /// The block in which a tile is worked out. Its transpose is the tile as it is stored.
    pub fn of(tile: &Tile) -> Block {
        Block { middle: tile.middle, rows: tile.columns, lanes: tile.rows }
    }

    pub fn transposed(self) -> Block {
        Block { rows: self.lanes, lanes: self.rows, ..self }
    }

    pub fn is_diagonal(self) -> bool {
        self.rows == self.lanes
    }

    /// The block of the same positions as the opponent sees them.
    pub fn swapped(self) -> Block {
        let middle = self.middle.swapped();
        let middle = middle.turned(middle.info().to_leader.first());
        Block { middle, rows: self.rows.swapped(), lanes: self.lanes.swapped() }
    }

    /// Words in a row.
    #[inline]
    pub fn width(self) -> usize {
        Lanes::of(self.lanes).width
    }

    /// Words in one plane.
    #[inline]
    pub fn len(self) -> usize {
        self.rows.len() * self.width()
    }

    /// Words in one plane of this block and of its transpose, if that is another.
    fn pair_len(self) -> usize {
        self.len() + if self.is_diagonal() { 0 } else { self.transposed().len() }
    }
}

/// `depth` planes, with a block for each tile of `layout`. They hold anything at first.
pub fn planes_for(pool: &Pool, layout: &Layout, depth: usize) -> Result<Parts, SolveError> {
    pool.parts(layout.tiles().iter().map(|tile| depth * Block::of(tile).len()))
}

/// The bytes of one plane from [`planes_for`].
pub fn plane_bytes(layout: &Layout) -> u64 {
    layout.tiles().iter().map(|tile| 8 * Block::of(tile).len() as u64).sum()
}

/// What it is worth to the mover to reach each position, in `D` planes: the source of a sweep.
///
/// Every tile is there both ways round, so that moves on either ring are moves between rows.
pub struct View<const D: usize> {
    parts: Parts,
    /// Where each block starts, by the class of its middle ring and the family of its rows.
    starts: Vec<u32>,
}

impl<const D: usize> View<D> {
    /// A view with a part for each of `blocks`: that block, then its transpose. It holds anything
    /// at first.
    pub fn new(
        pool: &Pool,
        blocks: impl Iterator<Item = Block> + Clone,
    ) -> Result<View<D>, SolveError> {
        let parts = pool.parts(blocks.clone().map(|block| D * block.pair_len()))?;
        let mut starts = vec![0; CLASSES * Family::INDEXES];
        for (number, block) in blocks.enumerate() {
            let key = |rows| Self::key(block.middle.info().class, rows);
            starts[key(block.lanes)] = (parts.address(number) + D * block.len()) as u32;
            starts[key(block.rows)] = parts.address(number) as u32;
        }
        Ok(View { parts, starts })
    }

    /// The bytes that a view of `layout` takes.
    pub fn bytes(layout: &Layout) -> u64 {
        layout.tiles().iter().map(|tile| (8 * D * Block::of(tile).pair_len()) as u64).sum()
    }

    #[inline]
    fn key(class: u16, rows: Family) -> usize {
        usize::from(class) * Family::INDEXES + rows.index()
    }

    /// The words from the start of the block with this class of middle ring and these rows.
    #[inline]
    pub fn block(&self, class: u16, rows: Family) -> &[u64] {
        self.parts.from(self.starts[Self::key(class, rows)] as usize)
    }

    /// The part for each of the blocks that it was made with.
    pub fn parts_mut(&mut self) -> Vec<&mut [u64]> {
        self.parts.all_mut()
    }
}
