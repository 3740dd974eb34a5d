//! The best of a set of changes to the board, for all the arrangements of a tile at once.
//!
//! A change to the outer or middle ring leaves the column alone, so it compares two whole rows.
//! A change to the inner ring is the same change to the outer ring of the transposed tile, since
//! swapping those rings is a symmetry. Rings are seen as the successor sees them: side 1 has just
//! moved, and side 0 is the one that may lose a man.

use arrayvec::ArrayVec;

use super::matrix::{Matrix, raise, raise_where};
use super::ring::Ring;
use super::sheet::{Sheet, View};
use crate::verify::board::{ALL_POINTS, partners, points};

const OUTER: usize = 0;
const MIDDLE: usize = 1;
const INNER: usize = 2;

/// A set of points, by ring.
type Parts = [u8; 4];

/// One man put on the board, moved or taken off.
#[derive(Clone, Copy)]
struct Change {
    side: usize,
    from: Parts,
    to: Parts,
    /// The pairs with which that man is in a mill: where he arrives, or where he is taken.
    partners: [Parts; 2],
}

impl Change {
    fn new(side: usize, from: u32, to: u32) -> Change {
        let mut pairs = partners(if to == 0 { from } else { to }).map(u32::to_le_bytes);
        let partners = [(); 2].map(|()| pairs.next().expect("two lines meet at a point"));
        Change { side, from: from.to_le_bytes(), to: to.to_le_bytes(), partners }
    }

    /// What becomes of one of the three rings, if its men allow the change.
    #[inline]
    fn apply(&self, part: usize, Ring(men): Ring) -> Option<Ring> {
        let (from, to) = (self.from[part], self.to[part]);
        let changed = |side| if side == self.side { men[side] ^ from ^ to } else { men[side] };
        let own = if self.side == 0 { men[0] } else { men[1] };
        (own & from == from && (men[0] | men[1]) & to == 0).then(|| Ring([changed(0), changed(1)]))
    }

    /// Whether one of the three rings has its share of a pair of partners.
    #[inline]
    fn has(&self, pair: &Parts, part: usize, Ring(men): Ring) -> bool {
        (if self.side == 0 { men[0] } else { men[1] }) & pair[part] == pair[part]
    }

    fn touches(&self, part: usize) -> bool {
        self.from[part] | self.to[part] != 0
    }

    /// Changes that agree in this read the same view of a sheet.
    fn beyond_outer(&self) -> [u8; 4] {
        [self.from[MIDDLE], self.to[MIDDLE], self.from[INNER], self.to[INNER]]
    }
}

/// A set of changes that the board's symmetries keep, in two halves: those to try on a tile, and
/// those to try on its transpose.
pub(super) struct Changes([Vec<Change>; 2]);

impl Changes {
    /// The moves along these paths.
    pub fn moves(paths: &[(u32, u32)]) -> Changes {
        Changes::new(paths.iter().map(|&(from, to)| Change::new(1, from, to)))
    }

    /// The removal of each man.
    pub fn captures() -> Changes {
        Changes::new(points(ALL_POINTS).map(|man| Change::new(0, man, 0)))
    }

    fn new(changes: impl Iterator<Item = Change>) -> Changes {
        // Each change left out is the flipped image of one that both halves have.
        let kept = |change: &Change| change.to[OUTER] != 0 || !change.touches(INNER);
        let mut transposed: Vec<Change> = changes.filter(kept).collect();
        transposed.sort_by_key(Change::beyond_outer);
        // One that stays on the middle ring is its own image. Its views cost less when transposed.
        let upright = transposed.iter().filter(|change| change.touches(OUTER)).copied().collect();
        Changes([upright, transposed])
    }
}

/// Where a change's worth is read.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    /// If its man is in no mill.
    pub plain: &'a Sheet<'a>,
    /// If he is. With none, such a change does not count.
    pub mill: Option<&'a Sheet<'a>>,
}

/// The rows that a group of changes raises from one sheet.
#[derive(Default)]
struct Batch {
    /// The outer ring that each row has after its change.
    outers: Vec<Ring>,
    /// Each row, and the mask of its columns unless it is all of them.
    targets: Vec<(usize, Option<usize>)>,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Chooser {
    view: View,
    /// The inner rings after a change.
    inner: Vec<Option<Ring>>,
    /// Two rows for each change: the columns that lack their man of a mill, and those with him.
    masks: Matrix,
    /// For [`Sources::plain`] and for [`Sources::mill`].
    batches: [Batch; 2],
    transposed: Matrix,
}

impl Chooser {
    /// Fills `best` with each cell's greatest byte over `changes`, and `floor` at least.
    pub fn choose(
        &mut self,
        (rows, middle, columns): (&[Ring], Ring, &[Ring]),
        changes: &Changes,
        sources: Sources,
        floor: u8,
        best: &mut Matrix,
    ) {
        let mut transposed = std::mem::take(&mut self.transposed);
        transposed.reset(columns.len(), rows.len(), floor);
        self.half((columns, middle, rows), &changes.0[1], sources, &mut transposed);
        best.transpose(transposed.rows(), (0..columns.len()).map(Some));
        self.half((rows, middle, columns), &changes.0[0], sources, best);
        self.transposed = transposed;
    }

    fn half(
        &mut self,
        (rows, middle, columns): (&[Ring], Ring, &[Ring]),
        changes: &[Change],
        sources: Sources,
        best: &mut Matrix,
    ) {
        for group in changes.chunk_by(|a, b| a.beyond_outer() == b.beyond_outer()) {
            let Some(middle) = group[0].apply(MIDDLE, middle) else { continue };
            self.inner.clear();
            self.inner.extend(columns.iter().map(|&ring| group[0].apply(INNER, ring)));
            if self.inner.iter().all(Option::is_none) {
                continue;
            }
            self.masks.reset(2 * group.len(), columns.len(), 0);
            for (number, change) in group.iter().enumerate() {
                self.plan(change, 2 * number, rows, middle);
            }
            for (batch, sheet) in self.batches.iter_mut().zip([Some(sources.plain), sources.mill]) {
                if let Some(sheet) = sheet.filter(|_| !batch.outers.is_empty()) {
                    let values = self.view.rows(sheet, &batch.outers, middle, &self.inner);
                    for (&(row, mask), values) in batch.targets.iter().zip(values) {
                        match mask {
                            None => raise(best.row_mut(row), values),
                            Some(at) => raise_where(best.row_mut(row), values, self.masks.row(at)),
                        }
                    }
                }
                batch.outers.clear();
                batch.targets.clear();
            }
        }
    }

    /// Adds the rows that allow `change` to the batches. It has been made to `middle` and to
    /// `self.inner`, and has the two masks from `masks` on.
    fn plan(&mut self, change: &Change, masks: usize, rows: &[Ring], middle: Ring) {
        // No change ends on the inner ring, so only a line across the rings has a point there.
        let open = change.partners.iter().filter(|pair| change.has(pair, MIDDLE, middle));
        let across = open.clone().find(|pair| pair[INNER] != 0);
        let along: ArrayVec<&Parts, 2> = open.filter(|pair| pair[INNER] == 0).collect();
        if let Some(pair) = across {
            for (column, ring) in self.inner.iter().enumerate() {
                let closed = ring.is_some_and(|ring| change.has(pair, INNER, ring));
                self.masks.row_mut(masks + usize::from(closed)).as_flattened_mut()[column] =
                    u8::MAX;
            }
        }
        let [plain, mill] = &mut self.batches;
        for (row, &outer) in rows.iter().enumerate() {
            let Some(outer) = change.apply(OUTER, outer) else { continue };
            let has = |pair: &Parts| change.has(pair, OUTER, outer);
            let add = |batch: &mut Batch, mask| {
                batch.outers.push(outer);
                batch.targets.push((row, mask));
            };
            if along.iter().copied().any(has) {
                add(mill, None);
            } else if across.is_some_and(has) {
                add(plain, Some(masks));
                add(mill, Some(masks + 1));
            } else {
                add(plain, None);
            }
        }
    }
}
