//! Bit planes over all the positions of a sector, cut into a [`Block`] or two for each tile.

use memmap2::MmapMut;

use super::SolveError;
use super::lanes::Lanes;
use crate::index::ring::{Family, Ring};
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

    /// The word of a plane, and the bits in it, for the rings of these ranks.
    #[inline]
    pub fn locate(self, row: usize, lane_rank: usize) -> (usize, u64) {
        let lanes = Lanes::of(self.lanes);
        let (word, bits) = lanes.locate(lane_rank);
        (row * lanes.width + word, bits)
    }
}

/// Zeroed words from the operating system, with a part for each tile of a layout.
pub struct Planes {
    map: MmapMut,
    starts: Vec<usize>,
}

impl Planes {
    /// `depth` planes, with one block for each tile.
    pub fn new(layout: &Layout, depth: usize) -> Result<Planes, SolveError> {
        Planes::with_parts(layout.tiles().iter().map(|tile| depth * Block::of(tile).len()))
    }

    /// The bytes that [`Planes::new`] takes for each plane.
    pub fn bytes(layout: &Layout) -> u64 {
        layout.tiles().iter().map(|tile| 8 * Block::of(tile).len() as u64).sum()
    }

    fn with_parts(lengths: impl Iterator<Item = usize>) -> Result<Planes, SolveError> {
        let mut starts = vec![0];
        lengths.for_each(|len| starts.push(starts[starts.len() - 1] + len));
        let bytes = 8 * starts[starts.len() - 1];
        let map = MmapMut::map_anon(bytes)
            .map_err(|cause| SolveError::Allocation { bytes: bytes as u64, cause })?;
        // Only advice: without huge pages the solver is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Planes { map, starts })
    }

    #[inline]
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.map)
    }

    /// One tile's part: its planes, one after another.
    #[inline]
    pub fn tile(&self, number: usize) -> &[u64] {
        &self.words()[self.starts[number]..self.starts[number + 1]]
    }

    pub fn tiles_mut(&mut self) -> Vec<&mut [u64]> {
        let mut rest: &mut [u64] = bytemuck::cast_slice_mut(&mut self.map);
        let part = |ends: &[usize]| rest.split_off_mut(..ends[1] - ends[0]).expect("the parts fit");
        self.starts.windows(2).map(part).collect()
    }
}

/// What it is worth to the mover to reach each position, in `D` planes: the source of a sweep.
///
/// Every tile is there both ways round, so that moves on either ring are moves between rows.
pub struct View<const D: usize> {
    planes: Planes,
    /// Where each block starts, by the class of its middle ring and the family of its rows.
    starts: Vec<u32>,
}

impl<const D: usize> View<D> {
    /// A view of zeros with a part for each of `blocks`: that block, then its transpose.
    pub fn new(blocks: impl Iterator<Item = Block> + Clone) -> Result<View<D>, SolveError> {
        let planes = Planes::with_parts(blocks.clone().map(|block| D * block.pair_len()))?;
        let mut starts = vec![0; crate::index::ring::CLASSES * Family::INDEXES];
        for (block, &start) in blocks.zip(&planes.starts) {
            starts[Self::key(block.transposed())] = (start + D * block.len()) as u32;
            starts[Self::key(block)] = start as u32;
        }
        Ok(View { planes, starts })
    }

    /// The bytes that a view of `layout` takes.
    pub fn bytes(layout: &Layout) -> u64 {
        layout.tiles().iter().map(|tile| (8 * D * Block::of(tile).pair_len()) as u64).sum()
    }

    #[inline]
    fn key(block: Block) -> usize {
        usize::from(block.middle.info().class) * Family::INDEXES + block.rows.index()
    }

    /// The planes of `block`, turned so that its middle ring is its class's leader.
    #[inline]
    pub fn block(&self, block: Block) -> &[u64] {
        &self.planes.words()[self.starts[Self::key(block)] as usize..][..D * block.len()]
    }

    /// The part for each of the blocks that it was made with.
    pub fn parts_mut(&mut self) -> Vec<&mut [u64]> {
        self.planes.tiles_mut()
    }
}
