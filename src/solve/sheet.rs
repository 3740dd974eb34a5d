//! A *sheet* has a value for every position of a sector, in a grid or two for each tile.
//!
//! Whole tiles often have the worst value throughout, or the best. Those are only marked, and cost
//! neither work nor traffic to memory.

use std::marker::PhantomData;
use std::sync::{LazyLock, OnceLock};

use bytemuck::{cast_slice, cast_slice_mut, must_cast_slice};

use super::grid::{Atlas, Grid};
use super::kernel::{Bits, Bytes, Cell, Kernels, MAX_WIDTH, put_away, raise};
use super::lanes::Relabel;
use super::memory::{Parts, Scratch};
use super::{Job, SolveError};
use crate::index::Layout;
use crate::index::ring::Family;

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

/// Which grids a sheet has for each tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ways {
    One,
    /// The transposed grid too, so that moves on either ring are moves between rows. It takes this
    /// to be the source of a sweep.
    Both,
}

impl Ways {
    fn cells(self, grid: Grid) -> usize {
        grid.len()
            + if self == Ways::One || grid.is_diagonal() { 0 } else { grid.transposed().len() }
    }

    /// The bytes of a sheet of bits with this layout.
    pub fn plane_bytes(self, layout: &'static Layout) -> u64 {
        static ALL: [[OnceLock<u64>; 2]; Layout::COUNT] =
            [const { [const { OnceLock::new() }; 2] }; _];
        let cells = |tile| self.cells(Grid::of(tile, Relabel::Same));
        let bytes = || (layout.tiles().iter().map(cells).sum::<usize>() * size_of::<Bits>()) as u64;
        *ALL[layout.number()][self as usize].get_or_init(bytes)
    }
}

pub struct Sheet<C> {
    pub atlas: &'static Atlas,
    /// The value of each tile that has just one. Its part then holds anything.
    uniform: Vec<Option<Uniform>>,
    parts: Parts,
    cell: PhantomData<C>,
}

impl<C: Cell> Sheet<C> {
    pub fn new(
        job: &Job,
        atlas: &'static Atlas,
        ways: Ways,
        value: Uniform,
    ) -> Result<Sheet<C>, SolveError> {
        let parts = job.pool.parts(atlas.grids.iter().map(|&grid| ways.cells(grid) * C::BITS))?;
        Ok(Sheet { atlas, uniform: vec![Some(value); atlas.grids.len()], parts, cell: PhantomData })
    }

    pub fn uniform(&self, tile: usize) -> Option<Uniform> {
        self.uniform[tile]
    }

    /// The cells from the start of the first grid of `tile`.
    #[inline(always)]
    pub fn cells(&self, tile: usize) -> &[C] {
        match self.uniform[tile] {
            Some(value) => value.cells(),
            None => cast_slice(self.parts.get(tile)),
        }
    }

    /// The cells from the start of the grid with this class of middle ring and these rows, unless
    /// all have the worst value, or its tile is `spent`.
    #[inline(always)]
    pub fn source(&self, class: u16, rows: Family, spent: &[bool]) -> Option<&[C]> {
        let (tile, transposed) = self.atlas.find(class, rows);
        match self.uniform[tile] {
            _ if spent.get(tile) == Some(&true) => None,
            Some(Uniform::Worst) => None,
            None if transposed => Some(&self.cells(tile)[self.atlas.grids[tile].len()..]),
            _ => Some(self.cells(tile)),
        }
    }

    /// The tiles with these numbers, which must rise.
    pub fn pick(&mut self, tiles: impl Iterator<Item = usize> + Clone) -> Vec<TileMut<'_, C>> {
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
    /// The shape of its first grid.
    pub grid: &'a Grid,
    uniform: &'a mut Option<Uniform>,
    cells: &'a mut [C],
}

impl<C: Cell> TileMut<'_, C> {
    pub fn uniform(&self) -> Option<Uniform> {
        *self.uniform
    }

    /// The first grid.
    pub fn cells(&self) -> &[C] {
        &self.uniform.map_or(&*self.cells, |value| value.cells())[..self.grid.len()]
    }

    /// The first grid, and the transposed one if there is one, for a caller that keeps them alike.
    pub fn grids_mut(&mut self) -> (&mut [C], &mut [C]) {
        if let Some(value) = self.uniform.take() {
            self.cells.fill(C::from_mask(value.bits()));
        }
        self.cells.split_at_mut(self.grid.len())
    }

    pub fn set(&mut self, kernels: Kernels, values: &Values<C>) {
        match values {
            Values::All(value) => *self.uniform = Some(*value),
            Values::Mixed(cells) => {
                *self.uniform = None;
                let (first, second) = self.cells.split_at_mut(self.grid.len());
                put_away(first, cells);
                if !second.is_empty() {
                    // Memory takes rows in order much faster than in the order of a flip.
                    let mut flipped = Scratch::new(second.len());
                    self.grid.flip(kernels, Relabel::Same, &mut flipped, cells);
                    put_away(second, &flipped);
                }
            }
        }
    }

    /// Raises each value to that of `values`, in a sheet of [`Ways::One`].
    pub fn raise(&mut self, kernels: Kernels, values: &Values<C>) {
        match (*self.uniform, values) {
            (Some(Uniform::Best), _) | (_, Values::All(Uniform::Worst)) => {}
            (Some(Uniform::Worst), _) | (_, Values::All(Uniform::Best)) => {
                self.set(kernels, values)
            }
            (None, Values::Mixed(cells)) => raise(self.cells, cells),
        }
    }
}
