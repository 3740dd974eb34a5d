//! A *grid* is a tile as the solver holds it: a row of cells for each ring of one family, and a
//! lane for each ring of another.

use std::sync::OnceLock;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::kernel::{Cell, Kernels, Transposition};
use super::lanes::{Lanes, Relabel};
use crate::index::ring::{CLASSES, Family, Ring};
use crate::index::{Layout, Tile};

/// The shape of a matrix of positions with one middle ring. The other two rings are called the
/// *row ring* and the *lane ring*: by symmetry it does not matter which is the outer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub middle: Ring,
    pub rows: Family,
    pub lanes: Family,
    /// Cells in a row.
    pub width: usize,
}

impl Grid {
    pub fn new(middle: Ring, rows: Family, lanes: Family) -> Grid {
        Grid { middle, rows, lanes, width: Lanes::of(lanes).width }
    }

    /// The grid of `tile` whose rows are long, and so waste few lanes. Its transpose is the tile
    /// as it is stored.
    pub fn of(tile: &Tile, relabel: Relabel) -> Grid {
        Grid::new(
            relabel.ring(tile.middle),
            relabel.family(tile.columns),
            relabel.family(tile.rows),
        )
    }

    pub fn transposed(self) -> Grid {
        Grid::new(self.middle, self.lanes, self.rows)
    }

    pub fn is_diagonal(self) -> bool {
        self.rows == self.lanes
    }

    /// The number of cells.
    #[inline]
    pub fn len(self) -> usize {
        self.rows.len() * self.width
    }

    /// The number of positions.
    pub fn positions(self) -> u32 {
        (self.rows.len() * self.lanes.len()) as u32
    }

    /// What shows these positions as the opponent sees them, with a leader on the middle ring.
    pub fn handover(middle: Ring) -> Relabel {
        Relabel::Opposite(middle.swapped().info().to_leader.first())
    }

    /// A *flip*: writes the transpose of `from`, which has this shape, with its rings relabelled.
    pub fn flip<C: Cell>(self, kernels: Kernels, relabel: Relabel, into: &mut [C], from: &[C]) {
        let (old, new) = (Lanes::of(self.lanes), Lanes::of(relabel.family(self.rows)));
        let sources = new.offsets(relabel.inverse(), old.width * C::BITS);
        let targets = old.offsets(relabel, new.width * C::BITS);
        let flip = Transposition {
            into: must_cast_slice_mut(into),
            from: must_cast_slice(from),
            sources,
            targets,
            strides: [C::BITS; 2],
        };
        flip.run::<C>(kernels);
    }
}

/// Whose men count as the mover's in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// Those of the side to move, as in the files.
    Own,
    /// Those of the side that has just moved, which is how a sweep needs them.
    HandedOver,
}

impl Colours {
    /// What takes the rings of `tile` to these colours.
    pub fn relabel(self, tile: &Tile) -> Relabel {
        if self == Colours::Own { Relabel::Same } else { Grid::handover(tile.middle) }
    }
}

/// By the [key](Atlas::key) of a grid: twice its tile's number, plus one if it is the transposed
/// grid. The length is a power of two, so that no key needs a check.
pub struct TileNumbers(Box<[u16; TileNumbers::LEN]>);

impl TileNumbers {
    const LEN: usize = (CLASSES * Family::INDEXES).next_power_of_two();

    #[inline(always)]
    pub fn find(&self, key: usize) -> (usize, bool) {
        let number = self.0[key % TileNumbers::LEN];
        (usize::from(number / 2), number % 2 == 1)
    }
}

/// The grids of a layout in one choice of colours, and the way to find them.
pub struct Atlas {
    /// For each tile, its grid with long rows.
    pub grids: Vec<Grid>,
    pub numbers: TileNumbers,
    /// For either side: the tiles in the best order for a sweep that changes only its men.
    orders: [OnceLock<Vec<u16>>; 2],
}

impl Atlas {
    pub fn of(layout: &'static Layout, colours: Colours) -> &'static Atlas {
        static ALL: [[OnceLock<Atlas>; 2]; Layout::COUNT] =
            [const { [const { OnceLock::new() }; 2] }; _];
        ALL[layout.number()][colours as usize].get_or_init(|| {
            let grid = |tile| Grid::of(tile, colours.relabel(tile));
            let grids: Vec<Grid> = layout.tiles().iter().map(grid).collect();
            let mut numbers = vec![0; TileNumbers::LEN];
            for (tile, grid) in grids.iter().enumerate() {
                let class = grid.middle.info().class;
                numbers[Atlas::key(class, grid.lanes)] = 2 * tile as u16 + 1;
                numbers[Atlas::key(class, grid.rows)] = 2 * tile as u16;
            }
            let numbers = TileNumbers(numbers.try_into().expect("the lengths agree"));
            Atlas { grids, numbers, orders: Default::default() }
        })
    }

    /// Numbers `parts`, one for each tile, and puts them in order for a sweep that changes the men
    /// of `side`. Tiles in which the other side stands alike read the same few sources, so taking
    /// them together brings each source from memory just once.
    pub fn in_order<T>(&self, side: usize, parts: impl IntoIterator<Item = T>) -> Vec<(usize, T)> {
        let order = self.orders[side].get_or_init(|| {
            let mut order: Vec<u16> = (0..self.grids.len() as u16).collect();
            order.sort_by_cached_key(|&tile| {
                let Grid { middle, rows, lanes, .. } = self.grids[usize::from(tile)];
                let counts = |family: Family| [1 - side, side].map(|of| family.counts()[of]);
                let [few, with_few] = counts(rows).min(counts(lanes));
                let still = Ring([middle.0[1 - side], 0]).info().class;
                (still, few, middle.0[side].count_ones(), with_few)
            });
            order
        });
        let mut parts: Vec<_> = parts.into_iter().map(Some).collect();
        let take = |tile: usize| (tile, parts[tile].take().expect("each tile comes once"));
        order.iter().map(|&tile| tile.into()).map(take).collect()
    }

    /// Stands for the grid with this class of middle ring and these rows.
    #[inline(always)]
    pub fn key(class: u16, rows: Family) -> usize {
        rows.index() * CLASSES + usize::from(class)
    }

    /// The tile with this class of middle ring and a ring of the family `rows`, and whether those
    /// are the rows of its transposed grid.
    #[inline(always)]
    pub fn find(&self, class: u16, rows: Family) -> (usize, bool) {
        self.numbers.find(Atlas::key(class, rows))
    }
}
