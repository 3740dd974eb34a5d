//! The perfect hash: a *slot* for each arrangement of a sector, shared with its 15 images.
//!
//! Turn the board until the middle ring is its class's leader. What is left is a pair of rings,
//! and the arrangements with the same pair of families form a matrix, a [`Tile`]. Swapping the
//! outer and inner rings transposes that matrix, so only one of the two is kept. A tile also
//! leaves out the rows, and the triangle, that its own symmetry repeats.

use std::ops::Range;
use std::sync::OnceLock;

use super::ring::{CLASSES, Family, Ring, RingInfo, leaders};
use super::symmetry::{Turn, Turns};
use crate::rules::{Board, PointSet};

/// Stored rows are padded to a multiple of this, so that their outcomes fill whole bytes.
const ROW_ALIGNMENT: usize = 4;

/// The arrangements with one middle ring and one pair of families on the other two rings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    /// The middle ring, the leader of its class.
    pub middle: Ring,
    /// The family of the outer ring, whose rank is the row.
    pub rows: Family,
    /// The family of the inner ring, whose rank is the column.
    pub columns: Family,
    pub first_slot: u64,
    stored: &'static StoredRows,
}

/// One row of a tile, as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The outer ring's rank.
    pub rank: usize,
    /// The inner ring's ranks. Those past the family's last are padding, and repeat the last.
    pub columns: Range<usize>,
    /// Slots from the start of the tile to this row.
    pub offset: usize,
}

/// Which rows a tile stores, and where. Tiles share these, of which there are a few thousand.
#[derive(Debug)]
struct StoredRows {
    /// For each rank that is stored, where its column 0 would be.
    origins: Vec<u32>,
    slots: usize,
    /// Listed on demand, since a probe has no need of them and must start quickly.
    rows: OnceLock<Vec<Row>>,
}

/// The ranks of `family` that none of `symmetries` lowers.
fn kept_ranks(symmetries: Turns, family: Family) -> &'static [u16] {
    static ALL: [OnceLock<Vec<Vec<u16>>>; 256] = [const { OnceLock::new() }; 256];
    let is_least = |info: &&RingInfo| {
        symmetries.iter().all(|turn| info.rank(turn) >= info.rank(Turn::IDENTITY))
    };
    let kept = |family: Family| {
        let infos = family.rings().iter().map(|ring| ring.info());
        infos.filter(is_least).map(|info| info.ranks[0]).collect()
    };
    &ALL[usize::from(symmetries.0)].get_or_init(|| Family::table(kept))[family.index()]
}

#[inline]
fn rows_of(symmetries: Turns, rows: Family, columns: Family) -> impl ExactSizeIterator<Item = Row> {
    let (end, mut next) = (columns.len().next_multiple_of(ROW_ALIGNMENT), 0);
    kept_ranks(symmetries, rows).iter().map(move |&rank| {
        let (rank, offset) = (usize::from(rank), next);
        let first = if rows == columns { rank - rank % ROW_ALIGNMENT } else { 0 };
        next += end - first;
        Row { rank, columns: first..end, offset }
    })
}

impl StoredRows {
    fn of(symmetries: Turns, rows: Family, columns: Family) -> &'static StoredRows {
        static ALL: [OnceLock<Vec<OnceLock<Box<StoredRows>>>>; 256] =
            [const { OnceLock::new() }; 256];
        let pairs = ALL[usize::from(symmetries.0)].get_or_init(|| {
            std::iter::repeat_with(OnceLock::new).take(Family::INDEXES.pow(2)).collect()
        });
        pairs[rows.index() * Family::INDEXES + columns.index()].get_or_init(|| {
            let (mut origins, mut slots) = (vec![0; rows.len()], 0);
            for Row { rank, columns, offset } in rows_of(symmetries, rows, columns) {
                origins[rank] = (offset as u32).wrapping_sub(columns.start as u32);
                slots = offset + columns.len();
            }
            Box::new(StoredRows { origins, slots, rows: OnceLock::new() })
        })
    }
}

impl Tile {
    /// Whether a tile has `rows` on its outer ring rather than on its inner one.
    #[inline]
    pub fn is_upright(rows: Family, columns: Family) -> bool {
        (rows.len(), rows) >= (columns.len(), columns)
    }

    /// Whether the tile is its own transpose.
    pub fn is_diagonal(&self) -> bool {
        self.rows == self.columns
    }

    /// The turns that leave the middle ring as it is.
    pub fn symmetries(&self) -> Turns {
        self.middle.info().to_leader
    }

    /// The number of arrangements that each cell of the whole matrix stands for.
    #[inline]
    pub fn weight(&self) -> u64 {
        let turns = 8 / u64::from(self.symmetries().0.count_ones());
        if self.is_diagonal() { turns } else { 2 * turns }
    }

    /// The slots of a whole row.
    pub fn padded_columns(&self) -> usize {
        self.columns.len().next_multiple_of(ROW_ALIGNMENT)
    }

    /// The rows that have slots, in order.
    #[inline]
    pub fn each_row(&self) -> impl ExactSizeIterator<Item = Row> {
        rows_of(self.symmetries(), self.rows, self.columns)
    }

    /// The same as a list, which is slower to go through but can be searched.
    pub fn stored_rows(&self) -> &'static [Row] {
        self.stored.rows.get_or_init(|| self.each_row().collect())
    }

    pub fn slots(&self) -> Range<u64> {
        self.first_slot..self.first_slot + self.stored.slots as u64
    }

    /// The mover's men and the opponent's in a cell of the matrix.
    pub fn arrangement(&self, row: usize, column: usize) -> [PointSet; 2] {
        let inner = self.columns.rings();
        Ring::join([self.rows.rings()[row], self.middle, inner[column.min(inner.len() - 1)]])
    }
}

/// The tiles, and so the slots, of all sectors with the same numbers of men on the board.
/// Its arrangements are in [the frame](super::symmetry).
#[derive(Debug)]
pub(crate) struct Layout {
    number: usize,
    tiles: Vec<Tile>,
    /// The tile for each class of the middle ring and each family of either other ring.
    numbers: Vec<u16>,
}

impl Layout {
    /// The bound on [`Layout::number`].
    pub const COUNT: usize = 2 * 13 * 13;

    /// The layout for these counts of the mover's men and the opponent's, twelve at most.
    pub fn of(board: &Board, men: [u8; 2]) -> &'static Layout {
        static ALL: [OnceLock<Layout>; Layout::COUNT] = [const { OnceLock::new() }; _];
        let has_middle = board.rings().len() == 3;
        let number = (usize::from(men[0]) * 13 + usize::from(men[1])) * 2 + usize::from(has_middle);
        // The first leader is the empty ring.
        ALL[number].get_or_init(|| {
            Layout::new(number, if has_middle { leaders() } else { &leaders()[..1] }, men)
        })
    }

    fn new(number: usize, middles: &[Ring], men: [u8; 2]) -> Layout {
        let mut layout = Layout {
            number,
            tiles: Vec::new(),
            numbers: vec![u16::MAX; CLASSES * Family::INDEXES],
        };
        // Tiles of the same three families lie together: moves on the middle ring stay among them.
        for middles in middles.chunk_by(|a, b| a.info().family == b.info().family) {
            for rows in Family::all() {
                let used = [middles[0].info().family.counts(), rows.counts()];
                let [mover, opponent] =
                    [0, 1].map(|side| men[side].checked_sub(used[0][side] + used[1][side]));
                let columns = mover.zip(opponent).and_then(|counts| Family::new(counts.into()));
                if let Some(columns) = columns.filter(|&columns| Tile::is_upright(rows, columns)) {
                    middles.iter().for_each(|&middle| layout.push(middle, rows, columns));
                }
            }
        }
        layout
    }

    fn push(&mut self, middle: Ring, rows: Family, columns: Family) {
        for family in [rows, columns] {
            self.numbers[usize::from(middle.info().class) * Family::INDEXES + family.index()] =
                self.tiles.len() as u16;
        }
        let stored = StoredRows::of(middle.info().to_leader, rows, columns);
        self.tiles.push(Tile { middle, rows, columns, first_slot: self.slots(), stored });
    }

    /// A number that no other layout has.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The tiles in the order of their slots.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Which tile has this class of middle ring, and `family` on one of its other rings.
    #[inline]
    pub fn tile_number(&self, class: u16, family: Family) -> usize {
        self.numbers[usize::from(class) * Family::INDEXES + family.index()].into()
    }

    /// Which tile holds `slot`.
    pub fn tile_of(&self, slot: u64) -> usize {
        self.tiles.partition_point(|tile| tile.first_slot <= slot) - 1
    }

    pub fn slots(&self) -> u64 {
        self.tiles.last().map_or(0, |tile| tile.slots().end)
    }

    /// The slot of the mover's men and the opponent's: the first that holds one of their images.
    #[inline]
    pub fn slot(&self, men: [PointSet; 2]) -> u64 {
        self.slot_of_rings(Ring::split(men).map(Ring::info))
    }

    /// [`Layout::slot`] for the outer, middle and inner ring.
    #[inline(always)]
    pub fn slot_of_rings(&self, [mut outer, middle, mut inner]: [&RingInfo; 3]) -> u64 {
        let tile = &self.tiles[self.tile_number(middle.class, outer.family)];
        if outer.family != tile.rows {
            (outer, inner) = (inner, outer);
        }
        let cell = |turn: Turn| {
            let (row, column) = (outer.rank(turn), inner.rank(turn));
            if tile.is_diagonal() && column < row { (column, row) } else { (row, column) }
        };
        let (row, column) = middle.to_leader.iter().map(cell).fold((usize::MAX, 0), Ord::min);
        tile.first_slot + u64::from(tile.stored.origins[row].wrapping_add(column as u32))
    }

    /// The arrangement that `slot` holds.
    pub fn arrangement(&self, slot: u64) -> [PointSet; 2] {
        let tile = &self.tiles[self.tile_of(slot)];
        let (offset, rows) = ((slot - tile.first_slot) as usize, tile.stored_rows());
        let row = &rows[rows.partition_point(|row| row.offset <= offset) - 1];
        tile.arrangement(row.rank, row.columns.start + offset - row.offset)
    }

    /// The arrangement of every slot, in order.
    #[cfg(test)]
    pub fn arrangements(&self) -> impl Iterator<Item = [PointSet; 2]> {
        self.tiles.iter().flat_map(|tile| {
            let cells = |row: &'static Row| {
                row.columns.clone().map(|column| tile.arrangement(row.rank, column))
            };
            tile.stored_rows().iter().flat_map(cells)
        })
    }
}
