//! The check that a probe reads what was proved: the index takes every arrangement, with no
//! symmetry removed, to a slot that holds one of its images.

use rayon::prelude::*;

use super::atlas::{Atlas, Symmetry, Tile};
use super::ring::Ring;
use crate::index::Layout;
use crate::index::ring::{self, RingInfo};
use crate::rules::PointSet;
use crate::verify::Run;
use crate::verify::board::diagram;
use crate::verify::report::{Fault, Halt};

pub(super) fn check(run: &Run, men: [u8; 2]) -> Result<(), Halt> {
    Atlas::new(men)?.tiles.par_iter().try_for_each(|tile| {
        run.go_on()?;
        let Some(rings) = misplaced(tile, Layout::of(men)) else { return Ok(()) };
        let [mover, opponent] = Ring::join(rings);
        let text = format!("gives a wrong slot for {}", diagram(mover, opponent));
        Err(Fault::index(men, &text).into())
    })
}

/// An image of a cell of `tile` whose slot does not hold an image of that cell.
pub(super) fn misplaced(tile: &Tile, layout: &Layout) -> Option<[Ring; 3]> {
    let range = tile.stored.slots();
    let mut held = vec![None; (range.end - range.start) as usize];
    for row in tile.stored.stored_rows() {
        for (slot, column) in held[row.offset..].iter_mut().zip(row.columns.clone()) {
            *slot = Some(tile.cell(row.rank, column));
        }
    }

    // The slots of the cells themselves, by row and by column.
    let (rows, columns) = (tile.rows.len(), tile.columns.len());
    let mut slots = [vec![0; rows * columns], vec![0; rows * columns]];
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = tile.cell(row, column);
        let slot = layout.slot(Ring::join(cell).map(PointSet::from_bits));
        let found = range.contains(&slot).then(|| held[(slot - range.start) as usize]).flatten();
        let is_image = |symmetry: &Symmetry| found == Some(symmetry.apply(cell));
        if found != Some(cell) && !tile.own_symmetries.iter().any(is_image) {
            return Some(cell);
        }
        (slots[0][row * columns + column], slots[1][column * rows + row]) = (slot, slot);
    }

    // The other images must get the same slots.
    tile.images[1..].iter().find_map(|&Symmetry { turn, flip }| {
        let info = |ring: Ring| ring::Ring(ring.turned(turn).0).info();
        let (outers, inners) =
            if flip { (tile.columns, tile.rows) } else { (tile.rows, tile.columns) };
        let infos: Vec<RingInfo> = inners.iter().map(|&ring| *info(ring)).collect();
        let mut rows = outers.iter().zip(slots[usize::from(flip)].chunks(inners.len()));
        rows.find_map(|(&outer, slots)| {
            let column = first_other(layout, info(outer), info(tile.middle), &infos, slots)?;
            Some([outer, tile.middle, inners[column]].map(|ring| ring.turned(turn)))
        })
    })
}

/// The first inner ring whose slot is not the one given. This loop runs 134 billion times.
#[inline(never)]
fn first_other(
    layout: &Layout,
    outer: &RingInfo,
    middle: &RingInfo,
    inners: &[RingInfo],
    slots: &[u64],
) -> Option<usize> {
    let mut pairs = inners.iter().zip(slots);
    pairs.position(|(inner, &slot)| layout.slot_of_rings([outer, middle, inner]) != slot)
}
