//! Where a single position's bits are.

use std::sync::LazyLock;

use super::Men;
use crate::index::ring::{Family, Ring};
use crate::index::symmetry::{Turn, Turns};
use crate::index::{Layout, Tile};
use crate::solve::lanes::Lanes;
use crate::solve::planes::{Block, View};

/// A position of a sector, as a tile's number and a bit of that tile's block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(u64);

impl Spot {
    fn new(tile: usize, bit: usize) -> Spot {
        Spot((tile as u64) << 32 | bit as u64)
    }

    pub fn tile(self) -> usize {
        (self.0 >> 32) as usize
    }

    fn bit(self) -> usize {
        self.0 as u32 as usize
    }

    /// This spot in `plane`, a plane of its tile.
    #[inline]
    pub fn of(self, plane: &[u64]) -> Bit<'_> {
        Bit::new(plane, self.bit())
    }

    pub fn men(self, tile: &Tile) -> Men {
        let lanes = Lanes::of(tile.rows);
        let (row, lane) = (self.bit() / (64 * lanes.width), self.bit() % (64 * lanes.width));
        tile.arrangement(lanes.ranks[lane].into(), row)
    }

    /// The positions that are set in `words`, a plane of the tile with this number.
    pub fn all_in(
        number: usize,
        tile: &Tile,
        words: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Spot> {
        let lanes = Lanes::of(tile.rows);
        words.enumerate().filter(|&(_, word)| word != 0).flat_map(move |(index, word)| {
            let rest = |bits: u64| (bits != 0).then_some(bits);
            let bits = std::iter::successors(
                rest(word & lanes.distinct[index % lanes.width]),
                move |bits| rest(bits & (bits - 1)),
            );
            bits.map(move |bits| Spot::new(number, 64 * index + bits.trailing_zeros() as usize))
        })
    }
}

/// A bit that has been found but not read. Reading many in a row lets their cache misses overlap.
#[derive(Clone, Copy)]
pub struct Bit<'a>(&'a u64, u8);

impl<'a> Bit<'a> {
    #[inline]
    fn new(words: &'a [u64], bit: usize) -> Bit<'a> {
        Bit(&words[bit / 64], (bit % 64) as u8)
    }

    #[inline]
    pub fn read(self) -> bool {
        self.0 >> self.1 & 1 != 0
    }
}

/// All that addressing needs of one ring, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entry {
    /// Under each turn: its rank, its first lane, and its lanes within that lane's byte.
    ranks: [u16; 8],
    lanes: [u16; 8],
    lane_bits: [u8; 8],
    /// The lanes in a row of its family, padding included.
    row_bits: u16,
    class: u16,
    family: Family,
    to_leader: Turns,
}

/// Finds positions in planes.
#[derive(Clone, Copy)]
pub struct Locator {
    entries: &'static [Entry],
    layout: &'static Layout,
}

/// The first bit of the rings `row` and `lane` in their block, under `turn`.
#[inline(always)]
fn bit(row: &Entry, lane: &Entry, turn: Turn) -> usize {
    let turn = usize::from(turn.0 & 7);
    usize::from(row.ranks[turn]) * usize::from(lane.row_bits) + usize::from(lane.lanes[turn])
}

impl Locator {
    pub fn new(layout: &'static Layout) -> Locator {
        static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
            let mut entries = vec![Entry::default(); 6561];
            for ring in Family::all().flat_map(Family::rings) {
                let (info, lanes) = (ring.info(), Lanes::of(ring.info().family));
                let places = info.ranks.map(|rank| lanes.place(rank.into()));
                entries[ring.id()] = Entry {
                    ranks: info.ranks,
                    lanes: places.map(|place| place.0),
                    lane_bits: places.map(|place| place.1),
                    row_bits: 64 * lanes.width as u16,
                    class: info.class,
                    family: info.family,
                    to_leader: info.to_leader,
                };
            }
            entries
        });
        Locator { entries: &ENTRIES, layout }
    }

    #[inline(always)]
    fn entries(self, men: Men) -> [&'static Entry; 3] {
        let [outer, middle, inner] = Ring::split(men);
        [&self.entries[outer.id()], &self.entries[middle.id()], &self.entries[inner.id()]]
    }

    /// A spot that holds `men` or one of its images.
    #[inline(always)]
    pub fn spot(self, men: Men) -> Spot {
        let [outer, middle, inner] = self.entries(men);
        let upright = Tile::is_upright(outer.family, inner.family);
        let (row, lane) = std::hint::select_unpredictable(upright, (inner, outer), (outer, inner));
        Spot::new(
            self.layout.tile_number(middle.class, outer.family),
            bit(row, lane, middle.to_leader.first()),
        )
    }

    /// The first spot that holds the same position as `spot`.
    pub fn first(self, spot: Spot) -> Spot {
        let tile = &self.layout.tiles()[spot.tile()];
        if !tile.is_diagonal() && tile.symmetries().0.is_power_of_two() {
            return spot;
        }
        let mut first = spot;
        self.for_each_image(Block::of(tile), spot.men(tile), |word, bits| {
            first = first.min(Spot::new(spot.tile(), 64 * word + bits.trailing_zeros() as usize));
        });
        first
    }

    #[inline(always)]
    pub fn in_view(self, view: &View<1>, men: Men) -> Bit<'_> {
        let [outer, middle, inner] = self.entries(men);
        Bit::new(
            view.block(middle.class, inner.family),
            bit(inner, outer, middle.to_leader.first()),
        )
    }

    /// Calls `visit` with the word and the bits of each image of `men` that `block` holds.
    #[inline]
    pub fn for_each_image(self, block: Block, men: Men, mut visit: impl FnMut(usize, u64)) {
        let [outer, middle, inner] = self.entries(men);
        for (row, lane) in [(inner, outer), (outer, inner)] {
            if row.family != block.rows {
                continue;
            }
            for turn in middle.to_leader.iter() {
                let first = bit(row, lane, turn);
                visit(first / 64, u64::from(lane.lane_bits[usize::from(turn.0)]) << (first & 56));
            }
        }
    }
}
