//! Finds single positions in a sheet of bits. A sparse ply does little else, so this is made of as
//! few instructions as will do.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use bytemuck::must_cast_slice;

use super::spot::{Arrangement, Spot};
use crate::index::ring::{Family, Ring};
use crate::rules::Point;
use crate::solve::grid::{Atlas, TileNumbers};
use crate::solve::kernel::{Bits, LANES, prefetch};
use crate::solve::lanes::Lanes;
use crate::solve::sheet::Sheet;

/// An arrangement as the [ids](Ring::id) of its three rings, in 16 bits each. An id is a sum over
/// the ring's men, so a move only adds to it.
#[derive(Clone, Copy)]
pub struct Ids(u64);

impl Ids {
    #[inline(always)]
    pub fn of(men: Arrangement) -> Ids {
        let [outer, middle, inner] = Ring::split(men).map(|ring| ring.id() as u64);
        Ids(outer | middle << 16 | inner << 32)
    }

    /// What a move of the first side between these points adds. The second side's adds twice that.
    pub fn change([from, to]: [Point; 2]) -> u64 {
        let worth = |point: Point| 3u64.pow(point.index() as u32 % 8) << (16 * (point.index() / 8));
        worth(to).wrapping_sub(worth(from))
    }

    #[inline(always)]
    pub fn moved(self, side: u64, change: u64) -> Ids {
        Ids(self.0.wrapping_add(change << side))
    }
}

/// A bit that is on its way from memory. Finding many before reading any lets their misses overlap.
#[derive(Clone, Copy)]
pub struct Bit<'a>(&'a u8, u8);

impl Bit<'_> {
    pub const SET: Bit<'static> = Bit(&1, 0);

    #[inline(always)]
    pub fn read(self) -> bool {
        self.0 >> (self.1 % 8) & 1 != 0
    }
}

/// All that addressing needs of one ring, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct RingEntry {
    /// Under each turn: its rank, and its first lane.
    ranks: [u16; 8],
    lanes: [u16; 8],
    /// The lanes in a row of its family.
    row_lanes: u16,
    /// Its parts of a [key](Atlas::key), as the middle ring and as another.
    class: u16,
    family: u32,
    to_leader: u8,
    ring: Ring,
}

/// A power of two above every id, so that no index needs a check.
const IDS: usize = 1 << 13;

static ENTRIES: LazyLock<Box<[RingEntry; IDS]>> = LazyLock::new(|| {
    let mut entries = vec![RingEntry::default(); IDS];
    for ring in Family::all().flat_map(Family::rings) {
        let (info, lanes) = (ring.info(), Lanes::of(ring.info().family));
        entries[ring.id()] = RingEntry {
            ranks: info.ranks,
            lanes: from_fn(|turn| lanes.places[usize::from(info.ranks[turn])].0),
            row_lanes: (LANES * lanes.width) as u16,
            class: info.class,
            family: Atlas::key(0, info.family) as u32,
            ring: *ring,
            to_leader: info.to_leader.first().0,
        };
    }
    entries.try_into().ok().expect("the lengths agree")
});

/// The bytes of each tile of a sheet.
pub fn grids_of(sheet: &Sheet<Bits>) -> Vec<&[u8]> {
    (0..sheet.atlas.grids.len()).map(|tile| must_cast_slice(sheet.cells(tile))).collect()
}

#[derive(Clone, Copy)]
pub struct Locator<'a> {
    entries: &'static [RingEntry; IDS],
    numbers: &'static TileNumbers,
    grids: &'a [&'a [u8]],
}

impl<'a> Locator<'a> {
    pub fn new(atlas: &'static Atlas, grids: &'a [&'a [u8]]) -> Locator<'a> {
        Locator { entries: &ENTRIES, numbers: &atlas.numbers, grids }
    }

    #[inline(always)]
    fn entries(&self, Ids(ids): Ids) -> [&'static RingEntry; 3] {
        let entry = |ring: u32| &self.entries[(ids >> (16 * ring)) as usize % IDS];
        [entry(0), entry(1), entry(2)]
    }

    #[inline(always)]
    pub fn arrangement(&self, ids: Ids) -> Arrangement {
        let [outer, middle, inner] = self.entries(ids);
        Ring::join([outer.ring, middle.ring, inner.ring])
    }

    /// The tile, its row ring and lane ring, and the turn to get there.
    #[inline(always)]
    fn find(&self, ids: Ids) -> (usize, [&'static RingEntry; 2], usize) {
        let [outer, middle, inner] = self.entries(ids);
        let (tile, transposed) =
            self.numbers.find(outer.family as usize + usize::from(middle.class));
        let pick = |a, b| select_unpredictable(transposed, a, b);
        (tile, [pick(inner, outer), pick(outer, inner)], usize::from(middle.to_leader % 8))
    }

    /// A spot that holds the arrangement or one of its images.
    #[inline(always)]
    pub fn spot(&self, ids: Ids) -> Spot {
        let (tile, [row, lane], turn) = self.find(ids);
        Spot { tile: tile as u16, row: row.ranks[turn], lane: lane.ranks[turn] }
    }

    #[inline(always)]
    pub fn bit(&self, ids: Ids) -> Bit<'a> {
        let (tile, [row, lane], turn) = self.find(ids);
        let bit = usize::from(row.ranks[turn]) * usize::from(lane.row_lanes)
            + usize::from(lane.lanes[turn]);
        let byte = &self.grids[tile][bit / 8];
        prefetch(byte);
        Bit(byte, bit as u8)
    }
}
