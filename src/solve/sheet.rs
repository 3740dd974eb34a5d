//! A *sheet* has a value for every position of a sector, in a grid for each tile.
//!
//! Whole tiles often have the worst value throughout, or the best. Those are only marked, and cost
//! neither work nor traffic to memory.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, OnceLock};

use bytemuck::{cast_slice, cast_slice_mut, must_cast_slice};

use super::flips::{Flips, GridKey};
use super::grid::{Atlas, Grid};
use super::kernel::{Bits, Bytes, Cell, Kernels, MAX_WIDTH, put_away, raise};
use super::lanes::Relabel;
use super::memory::{LINE, Parts, Scratch};
use super::{Job, SolveError};
use crate::index::Layout;
use crate::index::ring::{Family, Ring};

/// A value that fills a whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniform {
    Worst,
    Best,
}

impl Uniform {
    pub fn bits(self) -> Bits {
        if self == Uniform::Best { Bits::MAX } else { Bits::ZERO }
    }

    /// Enough such cells for any grid.
    #[inline]
    pub fn cells<C: Cell>(self) -> &'static [C] {
        static CELLS: LazyLock<[Vec<Bits>; 2]> = LazyLock::new(|| {
            let len = Family::all().map(Family::len).fold(0, Ord::max) * MAX_WIDTH * Bytes::BITS;
            [Uniform::Worst, Uniform::Best].map(|value| vec![value.bits(); len])
        });
        cast_slice(&CELLS[self as usize])
    }

    /// Whether all of `cells` have this value.
    pub fn fills<C: Cell>(self, cells: &[C]) -> bool {
        must_cast_slice::<C, u8>(cells) == must_cast_slice::<C, u8>(&self.cells()[..cells.len()])
    }
}

/// The values of one grid, while they are worked on.
pub enum Values<C> {
    All(Uniform),
    Mixed(Scratch<C>),
}

impl<C: Cell> Values<C> {
    pub fn of(cells: Scratch<C>) -> Values<C> {
        let uniform = [Uniform::Worst, Uniform::Best].into_iter().find(|value| value.fills(&cells));
        uniform.map_or(Values::Mixed(cells), Values::All)
    }

    /// The better of the two in each position.
    pub fn max(self, other: Values<C>) -> Values<C> {
        match (self, other) {
            (Values::Mixed(mut cells), Values::Mixed(others)) => {
                raise(&mut cells, &others);
                Values::of(cells)
            }
            (Values::All(Uniform::Worst), values) | (values, Values::All(Uniform::Worst)) => values,
            _ => Values::All(Uniform::Best),
        }
    }

    /// The cells of `grid`, which is their shape.
    pub fn into_cells(self, grid: Grid) -> Scratch<C> {
        match self {
            Values::All(value) => Scratch::copy_of(&value.cells()[..grid.len()]),
            Values::Mixed(cells) => cells,
        }
    }
}

/// The bytes of a sheet of bits with this layout.
pub fn plane_bytes(layout: &'static Layout) -> u64 {
    static ALL: [OnceLock<u64>; Layout::COUNT] = [const { OnceLock::new() }; _];
    let cells = |tile| Grid::of(tile, Relabel::Same).len().next_multiple_of(LINE);
    let bytes = || (layout.tiles().iter().map(cells).sum::<usize>() * size_of::<Bits>()) as u64;
    *ALL[layout.number()].get_or_init(bytes)
}

pub struct Sheet<C> {
    pub atlas: &'static Atlas,
    /// The value of each tile that has just one. Its part then holds anything.
    uniform: Vec<Option<Uniform>>,
    parts: Parts,
    /// The [key](GridKey) of its first tile. It gets new ones whenever it may change.
    key: GridKey,
    cell: PhantomData<C>,
}

impl<C: Cell> Sheet<C> {
    pub fn new(job: &Job, atlas: &'static Atlas, value: Uniform) -> Result<Sheet<C>, SolveError> {
        let parts = job.pool.parts(atlas.grids.iter().map(|grid| grid.len() * C::BITS))?;
        let uniform = vec![Some(value); atlas.grids.len()];
        Ok(Sheet { atlas, uniform, parts, key: 0, cell: PhantomData })
    }

    pub fn bytes(&self) -> u64 {
        self.parts.bytes()
    }

    pub fn uniform(&self, tile: usize) -> Option<Uniform> {
        self.uniform[tile]
    }

    /// The cells of `tile`, and maybe more after them.
    #[inline(always)]
    pub fn cells(&self, tile: usize) -> &[C] {
        match self.uniform[tile] {
            Some(value) => value.cells(),
            None => cast_slice(self.parts.get(tile)),
        }
    }

    /// The tile with this class of middle ring and a ring of the family `rows`, and whether it
    /// must be flipped to have those rows. There is none if it is the worst throughout, or `spent`.
    #[inline(always)]
    fn find(&self, class: u16, rows: Family, spent: &[bool]) -> Option<(usize, bool)> {
        let (tile, transposed) = self.atlas.find(class, rows);
        let counts = self.uniform[tile] != Some(Uniform::Worst) && spent.get(tile) != Some(&true);
        counts.then_some((tile, transposed && self.uniform[tile].is_none()))
    }

    /// The cells of [that tile](Sheet::find), with those rows and lanes.
    #[inline(always)]
    pub fn source<'a>(
        &'a self,
        (kernels, flips): (Kernels, &'a mut Flips),
        class: u16,
        [rows, lanes]: [Family; 2],
        spent: &[bool],
    ) -> Option<&'a [C]> {
        let (tile, must_flip) = self.find(class, rows, spent)?;
        if !must_flip {
            return Some(self.cells(tile));
        }
        // A flip goes by the shape alone, and to look the grid up would miss the cache.
        let grid = Grid::new(Ring::default(), rows, lanes);
        let flip =
            |into: &mut [C]| grid.transposed().flip(kernels, Relabel::Same, into, self.cells(tile));
        Some(flips.get(self.key + tile as GridKey, grid.len(), flip))
    }

    /// What that will read of the sheet's memory.
    #[inline(always)]
    pub fn memory_of_source(
        &self,
        flips: &mut Flips,
        class: u16,
        rows: Family,
        spent: &[bool],
    ) -> Option<&[C]> {
        let (tile, must_flip) = self.find(class, rows, spent)?;
        let is_at_hand =
            self.uniform[tile].is_some() || must_flip && flips.has(self.key + tile as GridKey);
        (!is_at_hand).then(|| self.cells(tile))
    }

    /// The tiles with these numbers, which must rise.
    pub fn pick(&mut self, tiles: impl Iterator<Item = usize> + Clone) -> Vec<TileMut<'_, C>> {
        static KEYS: AtomicU64 = AtomicU64::new(0);
        self.key = KEYS.fetch_add(self.uniform.len() as GridKey, Ordering::Relaxed);
        let uniform = pick(&mut self.uniform, tiles.clone());
        let parts = self.parts.pick(tiles.clone()).zip(uniform).zip(tiles);
        let tile = |((part, uniform), tile)| TileMut {
            grid: &self.atlas.grids[tile],
            uniform,
            cells: cast_slice_mut(part),
        };
        parts.map(tile).collect()
    }

    pub fn tiles_mut(&mut self) -> Vec<TileMut<'_, C>> {
        self.pick(0..self.uniform.len())
    }

    /// The first tile of each of `sheets`, which have one atlas, then the second, and so on.
    pub fn side_by_side<'a>(sheets: impl IntoIterator<Item = &'a mut Self>) -> Vec<TileMut<'a, C>> {
        let mut all: Vec<_> = sheets.into_iter().map(|it| it.tiles_mut().into_iter()).collect();
        let mut tiles = Vec::with_capacity(all.iter().map(ExactSizeIterator::len).sum());
        for _ in 0..all.first().map_or(0, ExactSizeIterator::len) {
            tiles.extend(all.iter_mut().filter_map(Iterator::next));
        }
        tiles
    }
}

/// The items with these numbers, which must rise.
pub fn pick<T>(
    items: &mut [T],
    numbers: impl Iterator<Item = usize>,
) -> impl Iterator<Item = &mut T> {
    let (mut items, mut next) = (items.iter_mut(), 0);
    numbers.map(move |number| {
        let skipped = number - std::mem::replace(&mut next, number + 1);
        items.nth(skipped).expect("the numbers are in range")
    })
}

/// One tile of a sheet.
pub struct TileMut<'a, C> {
    pub grid: &'a Grid,
    uniform: &'a mut Option<Uniform>,
    cells: &'a mut [C],
}

impl<C: Cell> TileMut<'_, C> {
    pub fn uniform(&self) -> Option<Uniform> {
        *self.uniform
    }

    pub fn cells(&self) -> &[C] {
        &self.uniform.map_or(&*self.cells, |value| value.cells())[..self.grid.len()]
    }

    pub fn cells_mut(&mut self) -> &mut [C] {
        if let Some(value) = self.uniform.take() {
            self.cells.fill(C::from_mask(value.bits()));
        }
        self.cells
    }

    pub fn set(&mut self, values: &Values<C>) {
        *self.uniform = match values {
            Values::All(value) => Some(*value),
            Values::Mixed(cells) => {
                put_away(self.cells, cells);
                None
            }
        };
    }

    /// Raises each value to that of `values`.
    pub fn raise(&mut self, kernels: Kernels, values: &Values<C>) {
        match (*self.uniform, values) {
            (Some(Uniform::Best), _) | (_, Values::All(Uniform::Worst)) => {}
            (Some(Uniform::Worst), _) | (_, Values::All(Uniform::Best)) => self.set(values),
            (None, Values::Mixed(cells)) => kernels.run(
                #[inline(always)]
                || raise(self.cells, cells),
            ),
        }
    }
}
