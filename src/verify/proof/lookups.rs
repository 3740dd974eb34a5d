//! The check that a probe reads what was proved: the index takes every arrangement, with no
//! symmetry removed, to a slot that holds one of its images.
//!
//! The index sees a ring only through its entry in a table of 6,561, and every entry is checked.
//! The entries lead to a tile, and within it to a slot that depends on the tile's *shape* alone:
//! its two families and the turns that keep its middle ring. So every cell is tried in one tile of
//! each shape, and every row in every tile, taking the tile's images in turn.

use std::collections::HashSet;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::atlas::{AtlasTile, Symmetry, TileAtlas};
use super::ring::{OwnFamily, OwnRing};
use crate::index::Layout;
use crate::index::ring::{self, RingInfo};
use crate::index::symmetry::to_frame;
use crate::rules::{Morris, PointSet};
use crate::verify::Run;
use crate::verify::board::OwnTurn;
use crate::verify::game::board;
use crate::verify::report::{Abort, Fault};

/// The shapes of which every cell has been tried.
pub(super) type Shapes = HashSet<([OwnFamily; 2], u8)>;

pub(super) fn check(run: &Run, men: [u8; 2], shapes: &mut Shapes) -> Result<(), Abort> {
    static ENTRIES_ARE_RIGHT: LazyLock<bool> = LazyLock::new(|| entries_are_right(info));
    let morris = run.rule_set.morris();
    if !*ENTRIES_ARE_RIGHT || !points_are_in_place(morris) {
        return Err(Fault::index(men, "describes a ring or a point wrongly").into());
    }
    let shape = |tile: &AtlasTile| {
        ([tile.rows[0].family(), tile.columns[0].family()], info(tile.middle).to_leader.0)
    };
    let atlas = TileAtlas::new(morris, men)?;
    let tiles: Vec<_> = atlas.tiles.iter().map(|tile| (tile, shapes.insert(shape(tile)))).collect();
    tiles.into_par_iter().try_for_each(|(tile, is_new)| {
        run.go_on()?;
        check_tile(tile, Layout::of(morris.board(), men), is_new).map_err(|rings| {
            let [mover, opponent] = OwnRing::join(rings);
            let diagram = board(morris).diagram(mover, opponent);
            Fault::index(men, &format!("gives a wrong slot for {diagram}")).into()
        })
    })
}

fn info(ring: OwnRing) -> RingInfo {
    *ring::Ring(ring.0).info()
}

/// Whether the index puts each named point where the verifier does.
fn points_are_in_place(morris: Morris) -> bool {
    board(morris).names.iter().all(|&(name, bit)| {
        to_frame(morris.board(), morris.board().point(name).into_iter().collect()).bits() == bit
    })
}

/// Whether each ring's entry has its family, its images' ranks, the class of all its images, and
/// just the turns that take it to the image of least rank.
pub(super) fn entries_are_right(info: impl Fn(OwnRing) -> RingInfo) -> bool {
    // The index numbers the turns in its own way.
    let is_numbered = |turn: OwnTurn, number: usize| {
        OwnRing::all().all(|ring| usize::from(info(ring).ranks[number]) == ring.turned(turn).rank())
    };
    OwnTurn::all().all(|turn| (0..8).any(|number| is_numbered(turn, number)))
        && OwnRing::all().all(|ring| {
            let RingInfo { family, to_leader, class, ranks, .. } = info(ring);
            let is_least = |number: usize| ranks.iter().all(|&rank| ranks[number] <= rank);
            family.counts() == ring.family().0
                && (0..8).all(|number| is_least(number) == (to_leader.0 >> number & 1 != 0))
                && OwnTurn::all().all(|turn| info(ring.turned(turn)).class == class)
        })
}

/// Fails with an image of a cell of `tile` whose slot does not hold an image of that cell.
pub(super) fn check_tile(
    tile: &AtlasTile,
    layout: &Layout,
    every_cell: bool,
) -> Result<(), [OwnRing; 3]> {
    let length = tile.columns.len();
    // For each row, its first column that has a slot, and that slot.
    let mut starts = vec![(length, 0); tile.rows.len()];
    for row in tile.stored.stored_rows() {
        starts[row.rank] = (row.columns.start, tile.stored.first_slot + row.offset as u64);
    }
    let mut images = tile.images.iter().cycle();
    for row in 0..tile.rows.len() {
        let columns = if every_cell { 0..length } else { row % length..row % length + 1 };
        for (column, symmetry) in columns.zip(&mut images) {
            let image = symmetry.apply(tile.cell(row, column));
            let [mover, opponent] = OwnRing::join(image);
            let slot = layout.slot([PointSet::from_bits(mover), PointSet::from_bits(opponent)]);
            let is_held = |row: usize, column: usize| {
                let (first, start) = starts[row];
                column >= first && slot == start + (column - first) as u64
            };
            let is_image_held = |symmetry: &Symmetry| {
                let [outer, _, inner] = symmetry.apply(tile.cell(row, column));
                is_held(outer.rank(), inner.rank())
            };
            if !is_held(row, column) && !tile.own_symmetries.iter().any(is_image_held) {
                return Err(image);
            }
        }
    }
    Ok(())
}
