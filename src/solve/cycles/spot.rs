//! Where a single position is in a sheet.

use crate::index::ring::Ring;
use crate::index::symmetry::{Turn, Turns};
use crate::rules::PointSet;
use crate::solve::grid::{Atlas, Grid};
use crate::solve::kernel::{Bits, Cell, LANES, prefetch_all};
use crate::solve::lanes::{Lanes, Relabel};
use crate::solve::sheet::Sheet;

/// The men of both sides, in the frame of the index. As in a sheet that is handed over, those of
/// the side that has just moved come first.
pub type Arrangement = [PointSet; 2];

/// Positions, in the lists that the threads have made.
pub type Lists = Vec<Vec<Arrangement>>;

/// A position as a tile, and the ranks of its row ring and its lane ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub tile: u16,
    pub row: u16,
    pub lane: u16,
}

impl Spot {
    /// A spot that holds `men` or one of their images.
    pub fn of(atlas: &Atlas, men: Arrangement) -> Spot {
        let [outer, middle, inner] = Ring::split(men).map(Ring::info);
        let (tile, transposed) = atlas.find(middle.class, outer.family);
        let [row, lane] = if transposed { [inner, outer] } else { [outer, inner] };
        let turn = usize::from(middle.to_leader.first().0);
        Spot { tile: tile as u16, row: row.ranks[turn], lane: lane.ranks[turn] }
    }

    pub fn arrangement(self, atlas: &Atlas) -> Arrangement {
        let Grid { middle, rows, lanes, .. } = atlas.grids[usize::from(self.tile)];
        Ring::join([
            rows.rings()[usize::from(self.row)],
            middle,
            lanes.rings()[usize::from(self.lane)],
        ])
    }

    /// The value that `sheet` has here.
    pub fn value<C: Cell>(self, sheet: &Sheet<C>) -> u8 {
        let (cell, lane) = self.cell(sheet);
        cell.value(lane)
    }

    /// Its cell of `sheet`, which is then on its way from memory, and its lane in that.
    #[inline(always)]
    pub fn cell<C: Cell>(self, sheet: &Sheet<C>) -> (&C, usize) {
        let (cell, lane) = self.place(&sheet.atlas.grids[usize::from(self.tile)]);
        let cell = &sheet.cells(self.tile.into())[cell];
        prefetch_all(std::slice::from_ref(cell));
        (cell, lane)
    }

    /// The number of its cell in `grid`, and its lane in that.
    #[inline(always)]
    pub fn place(self, grid: &Grid) -> (usize, usize) {
        let lane = usize::from(Lanes::of(grid.lanes).places[usize::from(self.lane)].0);
        (usize::from(self.row) * grid.width + lane / LANES, lane % LANES)
    }

    /// Calls `add` with the positions that are set in `cells`. They have the shape `grid`, of `tile`.
    pub fn list(
        tile: usize,
        grid: Grid,
        cells: impl Iterator<Item = Bits>,
        mut add: impl FnMut(Spot),
    ) {
        let lanes = Lanes::of(grid.lanes);
        for (index, cell) in cells.enumerate().filter(|&(_, cell)| cell != Bits::ZERO) {
            let (row, cell_number) = (index / grid.width, index % grid.width);
            let mut bits: u128 = bytemuck::cast(cell & lanes.distinct[cell_number]);
            while bits != 0 {
                let lane =
                    lanes.by_lane(Relabel::Same)[cell_number][bits.trailing_zeros() as usize];
                add(Spot { tile: tile as u16, row: row as u16, lane });
                bits &= bits - 1;
            }
        }
    }
}

/// Calls `visit` with the ranks of the row ring and the lane ring of each image in `grid` of the
/// position with these. Some come more than once.
#[inline(always)]
pub fn for_each_image(
    grid: &Grid,
    symmetries: Turns,
    ranks: [u16; 2],
    mut visit: impl FnMut(usize, usize),
) {
    let [row, lane] = ranks.map(usize::from);
    for turn in symmetries.iter() {
        let (row, lane) = match turn {
            Turn::IDENTITY => (row, lane),
            _ => (
                Lanes::of(grid.rows).turned(turn)[row].into(),
                Lanes::of(grid.lanes).turned(turn)[lane].into(),
            ),
        };
        visit(row, lane);
        if grid.is_diagonal() {
            visit(lane, row);
        }
    }
}
