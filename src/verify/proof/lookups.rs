//! The check that a probe reads what was proved: the index takes every arrangement, with no
//! symmetry removed, to a slot that holds one of its images.

use rayon::prelude::*;

use super::atlas::{Atlas, Symmetry, Tile};
use super::ring::Ring;
use crate::index::Layout;
use crate::index::ring::{self, RingInfo};
use crate::index::symmetry::Turns;
use crate::rules::PointSet;
use crate::verify::Run;
use crate::verify::board::diagram;
use crate::verify::report::{Fault, Halt};

pub(super) fn check(run: &Run, men: [u8; 2]) -> Result<(), Halt> {
    Atlas::new(men)?.tiles.par_iter().try_for_each_init(Lookups::default, |slots, tile| {
        run.go_on()?;
        slots.check(tile, Layout::of(men)).map_err(|rings| {
            let [mover, opponent] = Ring::join(rings);
            Fault::index(men, &format!("gives a wrong slot for {}", diagram(mover, opponent)))
                .into()
        })
    })
}

/// The slots of one tile's cells.
#[derive(Default)]
pub(super) struct Lookups {
    by_row: Vec<u64>,
    by_column: Vec<u64>,
    /// For each slot of the tile, the row and column that it was checked as.
    held: Vec<(u16, u16)>,
    line: Vec<u64>,
}

impl Lookups {
    /// Fails with an image of a cell of `tile` whose slot does not hold an image of that cell.
    pub fn check(&mut self, tile: &Tile, layout: &Layout) -> Result<(), [Ring; 3]> {
        self.check_cells(tile, layout)?;
        let columns = tile.columns.len();
        self.by_column.clear();
        for column in 0..columns {
            self.by_column.extend(self.by_row.chunks_exact(columns).map(|row| row[column]));
        }
        tile.images[1..].iter().try_for_each(|&symmetry| self.check_image(tile, layout, symmetry))
    }

    /// Finds the slots of the cells themselves, and looks at what those hold.
    fn check_cells(&mut self, tile: &Tile, layout: &Layout) -> Result<(), [Ring; 3]> {
        let range = tile.stored.slots();
        self.held.clear();
        self.held.resize((range.end - range.start) as usize, (u16::MAX, u16::MAX));
        for row in tile.stored.stored_rows() {
            let cells = row.columns.clone().map(|column| column.min(tile.columns.len() - 1));
            for (slot, column) in self.held[row.offset..].iter_mut().zip(cells) {
                *slot = (row.rank as u16, column as u16);
            }
        }
        let ranks = |rings: &[Ring], turn| -> Vec<u16> {
            rings.iter().map(|ring| ring.turned(turn).rank() as u16).collect()
        };
        let images: Vec<_> = (tile.own_symmetries.iter())
            .map(|&Symmetry { turn, flip }| {
                (ranks(tile.rows, turn), ranks(tile.columns, turn), flip)
            })
            .collect();

        let inners: Vec<RingInfo> = tile.columns.iter().map(|&ring| info(ring)).collect();
        self.by_row.resize(tile.rows.len() * inners.len(), 0);
        for (row, slots) in self.by_row.chunks_exact_mut(inners.len()).enumerate() {
            look_up(layout, &info(tile.rows[row]), &info(tile.middle), &inners, slots);
            for (column, slot) in slots.iter().enumerate() {
                let offset = slot.checked_sub(range.start).and_then(|at| usize::try_from(at).ok());
                let held = offset.and_then(|offset| self.held.get(offset)).copied();
                let is_image = |(rows, columns, flip): &(Vec<u16>, Vec<u16>, bool)| {
                    let (row, column) = (rows[row], columns[column]);
                    held == Some(if *flip { (column, row) } else { (row, column) })
                };
                if held != Some((row as u16, column as u16)) && !images.iter().any(is_image) {
                    return Err(tile.cell(row, column));
                }
            }
        }
        // A probe reaches the same code through a split into rings, tried here on each ring.
        (0..tile.rows.len().max(inners.len())).try_for_each(|i| {
            let (row, column) = (i % tile.rows.len(), i % inners.len());
            let slot = layout.slot(Ring::join(tile.cell(row, column)).map(PointSet::from_bits));
            if slot == self.by_row[row * inners.len() + column] {
                Ok(())
            } else {
                Err(tile.cell(row, column))
            }
        })
    }

    /// Checks that one image of each cell has the cell's slot.
    fn check_image(
        &mut self,
        tile: &Tile,
        layout: &Layout,
        Symmetry { turn, flip }: Symmetry,
    ) -> Result<(), [Ring; 3]> {
        let (outers, inners, slots) = match flip {
            false => (tile.rows, tile.columns, &self.by_row),
            true => (tile.columns, tile.rows, &self.by_column),
        };
        let middle = info(tile.middle.turned(turn));
        let infos: Vec<RingInfo> = inners.iter().map(|ring| info(ring.turned(turn))).collect();
        self.line.resize(inners.len(), 0);
        for (&outer, slots) in outers.iter().zip(slots.chunks_exact(inners.len())) {
            look_up(layout, &info(outer.turned(turn)), &middle, &infos, &mut self.line);
            if self.line != slots {
                let agreeing = self.line.iter().zip(slots).take_while(|(a, b)| a == b).count();
                return Err([outer, tile.middle, inners[agreeing]].map(|ring| ring.turned(turn)));
            }
        }
        Ok(())
    }
}

fn info(ring: Ring) -> RingInfo {
    *ring::Ring(ring.0).info()
}

/// Asks the index for the slot of each inner ring. These loops run 143 billion times.
#[inline(never)]
fn look_up(
    layout: &Layout,
    outer: &RingInfo,
    middle: &RingInfo,
    inners: &[RingInfo],
    slots: &mut [u64],
) {
    let single = Turns(1 << (middle.to_leader.0.trailing_zeros() % 8));
    if middle.to_leader.0.count_ones() == 1 {
        // The same ring, written so that the compiler sees that the index has one turn to try.
        let middle = &RingInfo { to_leader: single, ..*middle };
        for (slot, inner) in slots.iter_mut().zip(inners) {
            *slot = layout.slot_of_rings([outer, middle, inner]);
        }
    } else {
        for (slot, inner) in slots.iter_mut().zip(inners) {
            *slot = layout.slot_of_rings([outer, middle, inner]);
        }
    }
}
