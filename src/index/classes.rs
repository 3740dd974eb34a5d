//! Classes of symmetric arrangements: how many a sector has, and which slots stand for them.

use std::ops::Range;

use super::ring::Ring;
use super::symmetry::{Turn, images};
use super::{Layout, Sector, Tile};
use crate::rules::PointSet;

impl Sector {
    /// The number of [`Sector::classes`]. By Burnside's lemma it is the mean, over the symmetries,
    /// of the arrangements that each leaves as they are: those with one owner to each of its cycles.
    pub(crate) fn class_count(self) -> u64 {
        let (board, [mover, opponent]) = (self.morris.board(), self.men.map(usize::from));
        let fixed = |symmetry: usize| {
            let image = |set| images(board, [set; 2]).nth(symmetry).expect("there are 16")[0];
            let mut ways = vec![vec![0; opponent + 1]; mover + 1];
            ways[0][0] = 1;
            let mut rest = board.points();
            while let Some(point) = rest.into_iter().next() {
                let mut cycle = PointSet::EMPTY.with(point);
                while image(cycle) != cycle {
                    cycle = cycle | image(cycle);
                }
                rest = rest - cycle;
                for own in (0..=mover).rev() {
                    for other in (0..=opponent).rev() {
                        let less = |men: usize| men.checked_sub(cycle.len());
                        ways[own][other] += less(own).map_or(0, |own| ways[own][other])
                            + less(other).map_or(0, |other| ways[own][other]);
                    }
                }
            }
            ways[mover][opponent]
        };
        (0..16).map(fixed).sum::<u64>() / 16
    }
}

impl Layout {
    /// Calls `visit` with runs of slots, counted from the start of `tile`, that hold each of its
    /// classes once. The other slots are padding or repeats.
    pub fn class_runs(&self, tile: &Tile, mut visit: impl FnMut(Range<usize>)) {
        for row in tile.stored_rows() {
            let outer = tile.rows.rings()[row.rank].info();
            let slot = |column| row.offset + column - row.columns.start;
            let columns = if tile.is_diagonal() { row.rank } else { 0 }..tile.columns.len();
            // Only a turn that can keep a cell in its row, or transpose it, makes a repeat.
            let may_repeat = |turn| {
                turn != Turn::IDENTITY && (tile.is_diagonal() || outer.rank(turn) == row.rank)
            };
            if !tile.symmetries().iter().any(may_repeat) {
                visit(slot(columns.start)..slot(columns.end));
                continue;
            }
            for column in columns {
                let [middle, inner] = [tile.middle, tile.columns.rings()[column]].map(Ring::info);
                let slot = slot(column);
                if self.slot_of_rings([outer, middle, inner]) == tile.first_slot + slot as u64 {
                    visit(slot..slot + 1);
                }
            }
        }
    }
}
