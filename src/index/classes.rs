//! Classes of symmetric arrangements: how many a sector has, and which slots stand for them.

use std::ops::Range;

use super::ring::Ring;
use super::symmetry::{Turn, images};
use super::{Layout, Sector, Tile};
use crate::rules::PointSet;

impl Sector {
    /// The number of its classes. By Burnside's lemma it is the mean, over the symmetries,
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

impl Tile {
    /// Visits the first slot of each of its classes, with its men and the arrangements of the class.
    #[inline]
    pub fn try_for_each_class<E>(
        &self,
        mut visit: impl FnMut(u64, [PointSet; 2], u8) -> Result<(), E>,
    ) -> Result<(), E> {
        let (turns, inners) = (self.symmetries(), self.columns.rings());
        let is_plain = turns.0 == 1 && !self.is_diagonal();
        for row in self.stored_rows() {
            let outer = self.rows.rings()[row.rank];
            'cells: for (column, &inner) in inners.iter().enumerate().skip(row.columns.start) {
                let (cell, mut fixed) = ((row.rank, column), u8::from(is_plain));
                for turn in turns.iter().filter(|_| !is_plain) {
                    let (a, b) = (outer.info().rank(turn), inner.info().rank(turn));
                    for image in
                        [(a, b), (b, a)].into_iter().take(1 + usize::from(self.is_diagonal()))
                    {
                        if image < cell {
                            continue 'cells;
                        }
                        fixed += u8::from(image == cell);
                    }
                }
                let slot = self.first_slot + (row.offset + column - row.columns.start) as u64;
                visit(slot, Ring::join([outer, self.middle, inner]), 16 >> fixed.ilog2())?;
            }
        }
        Ok(())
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
