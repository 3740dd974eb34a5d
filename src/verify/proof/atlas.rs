//! The index's tiles, read with the verifier's own symmetries.
//!
//! A tile is a matrix of arrangements: one middle ring, a row for each outer ring of a family and
//! a column for each inner ring of another. The atlas takes every arrangement of a sector to a
//! cell that holds one of its images, and refuses tiles that overlap or leave a gap.

use super::matrix::{ByteRowsMut, LANE};
use super::ring::{OwnFamily, OwnRing};
use crate::index::{self, Layout};
use crate::rules::Morris;
use crate::verify::board::OwnTurn;
use crate::verify::game::board;
use crate::verify::report::Fault;

/// A turn, then perhaps a swap of the outer and inner rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry {
    pub turn: OwnTurn,
    pub flip: bool,
}

impl Symmetry {
    /// All 16, the identity first.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        OwnTurn::all().flat_map(|turn| [false, true].map(|flip| Symmetry { turn, flip }))
    }

    pub fn apply(self, rings: [OwnRing; 3]) -> [OwnRing; 3] {
        let turned = |ring: usize| rings[ring].turned(self.turn);
        let [outer, middle, inner] = [turned(0), turned(1), turned(2)];
        if self.flip { [inner, middle, outer] } else { [outer, middle, inner] }
    }
}

pub(super) struct AtlasTile {
    pub middle: OwnRing,
    pub rows: &'static [OwnRing],
    pub columns: &'static [OwnRing],
    /// A symmetry for each different image of the tile, the identity first.
    pub images: Vec<Symmetry>,
    /// The symmetries, other than the identity, that take the tile to itself.
    pub own_symmetries: Vec<Symmetry>,
    /// Which cells have slots.
    pub stored: &'static index::Tile,
}

impl AtlasTile {
    /// The arrangement in a cell. The columns that pad a stored row repeat the last.
    pub fn cell(&self, row: usize, column: usize) -> [OwnRing; 3] {
        [self.rows[row], self.middle, self.columns[column.min(self.columns.len() - 1)]]
    }

    /// The slot of a cell, or of a column of padding, if it has one.
    pub fn slot(&self, row: usize, column: usize) -> Option<u64> {
        let rows = self.stored.stored_rows();
        let row = &rows[rows.binary_search_by_key(&row, |stored| stored.rank).ok()?];
        let offset = row.offset + column.checked_sub(row.columns.start)?;
        Some(self.stored.first_slot + offset as u64)
    }

    /// The cells of one row of a matrix of its shape, without the padding.
    pub fn cells<'a>(&self, matrix: &'a mut ByteRowsMut, row: usize) -> &'a mut [u8] {
        &mut matrix.row(row).as_flattened_mut()[..self.columns.len()]
    }

    /// The lanes in one of its rows.
    pub fn width(&self) -> usize {
        self.columns.len().div_ceil(LANE)
    }

    /// The arrangements that it stands for.
    pub fn arrangements(&self) -> u64 {
        (self.images.len() * self.rows.len() * self.columns.len()) as u64
    }
}

pub(super) struct TileAtlas {
    pub tiles: Vec<AtlasTile>,
    /// For each middle ring, where its entries start in `places`.
    middles: Vec<u32>,
    /// For a middle ring and the outer ring's family: the tile, and the symmetry that leads there.
    places: Vec<Option<(u16, Symmetry)>>,
}

/// The ways to stand these numbers of men on the board.
pub(super) fn arrangements(morris: Morris, men: [u8; 2]) -> u64 {
    let choose =
        |of: u8, men: u8| (0..men).fold(1, |n, i| n * u64::from(of - i) / u64::from(i + 1));
    let points = board(morris).points.count_ones() as u8;
    choose(points, men[0]) * choose(points - men[0], men[1])
}

impl TileAtlas {
    pub fn new(morris: Morris, men: [u8; 2]) -> Result<TileAtlas, Fault> {
        let mut middles = vec![0; 1 << 16];
        OwnRing::all()
            .zip(0..)
            .for_each(|(ring, i)| middles[ring.id()] = i * OwnFamily::IDS as u32);
        let places = vec![None; OwnRing::all().count() * OwnFamily::IDS];
        let mut atlas = TileAtlas { tiles: Vec::new(), middles, places };
        for (stored, number) in Layout::of(morris.board(), men).tiles().iter().zip(0..) {
            let [rows, columns] =
                [stored.rows, stored.columns].map(|of| OwnFamily(of.counts()).rings());
            let (middle, images, own_symmetries) =
                (OwnRing(stored.middle.0), Vec::new(), Vec::new());
            let mut tile = AtlasTile { middle, rows, columns, images, own_symmetries, stored };
            let corner = tile.cell(0, 0);
            if OwnRing::join(corner).map(|set| set.count_ones() as u8) != men {
                return Err(Fault::index(men, "has a tile with other numbers of men"));
            }
            if OwnRing::join(corner).iter().any(|set| set & !board(morris).points != 0) {
                return Err(Fault::index(men, "has a tile with men off the board"));
            }
            for symmetry in Symmetry::all() {
                let [outer, middle, _] = symmetry.apply(corner);
                let image = atlas.key(middle, outer.family());
                match atlas.places[image] {
                    None => {
                        let back = Symmetry { turn: symmetry.turn.inverse(), ..symmetry };
                        atlas.places[image] = Some((number, back));
                        tile.images.push(symmetry);
                    }
                    Some((other, _)) if other != number => {
                        return Err(Fault::index(men, "has tiles that overlap"));
                    }
                    Some(_) if image == atlas.key(tile.middle, rows[0].family()) => {
                        tile.own_symmetries.push(symmetry);
                    }
                    Some(_) => {}
                }
            }
            atlas.tiles.push(tile);
        }
        if atlas.tiles.iter().map(AtlasTile::arrangements).sum::<u64>() != arrangements(morris, men)
        {
            return Err(Fault::index(men, "leaves arrangements out"));
        }
        Ok(atlas)
    }

    fn key(&self, middle: OwnRing, outer: OwnFamily) -> usize {
        self.middles[middle.id()] as usize + outer.id()
    }

    /// The tile of the arrangements with this middle ring and this family on the outer ring, and
    /// the symmetry that takes them into it.
    pub fn place(&self, middle: OwnRing, outer: OwnFamily) -> (usize, Symmetry) {
        let (number, symmetry) = self.places[self.key(middle, outer)].expect("it has no gaps");
        (number.into(), symmetry)
    }
}
