//! A family of rings laid along the lanes of a row.
//!
//! Each class of rings takes eight lanes of one [cell](super::kernel::Cell), one for each turn of
//! its leader. So a symmetric ring has several lanes, and the last class also takes the lanes that
//! are left over. All the lanes of one ring always agree.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use bytemuck::must_cast_slice;

use super::kernel::{Bits, LANES, MAX_WIDTH, Mask, Offsets};
use crate::index::ring::{Family, Ring};
use crate::index::symmetry::Turn;

/// A way to see every ring anew: as it is, or as the opponent sees it and then turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relabel {
    Same,
    Opposite(Turn),
}

impl Relabel {
    const COUNT: usize = 9;

    fn number(self) -> usize {
        if let Relabel::Opposite(turn) = self { turn.0.into() } else { 8 }
    }

    pub fn inverse(self) -> Relabel {
        match self {
            // A mirrored turn undoes itself.
            Relabel::Opposite(Turn(quarters @ 0..4)) => Relabel::Opposite(Turn((4 - quarters) % 4)),
            other => other,
        }
    }

    pub fn family(self, family: Family) -> Family {
        if self == Relabel::Same { family } else { family.swapped() }
    }

    pub fn ring(self, ring: Ring) -> Ring {
        if let Relabel::Opposite(turn) = self { ring.swapped().turned(turn) } else { ring }
    }
}

#[derive(Debug, Default)]
pub struct Lanes {
    /// Cells in a row.
    pub width: usize,
    /// For each relabelling: the rank that it gives the ring of each rank, and of each lane.
    by_rank: [Vec<u16>; Relabel::COUNT],
    by_lane: [Vec<[u16; LANES]>; Relabel::COUNT],
    /// [`Lanes::offsets`] by stride and relabelling, as far as they have been asked for.
    offsets: Vec<[OnceLock<Vec<Offsets>>; Relabel::COUNT]>,
    /// For each turn: the rank of each rank's image.
    turned: [Vec<u16>; 8],
    /// For each rank: its first lane in the row, and all its lanes in that one's cell.
    pub places: Vec<(u16, Bits)>,
    /// The first lane of each ring.
    pub distinct: Mask,
    /// The same for many rows, one after the other.
    distinct_rows: Vec<Bits>,
    /// For each side and place: the lanes with a man there.
    pub has: [[Mask; 8]; 2],
    /// And those with none.
    pub lacks: [[Mask; 8]; 2],
    /// For each place: the lanes with an opponent's man there that is in no mill of this ring.
    pub loose: [Mask; 8],
}

/// The most [`Bits`] from one row to the next: in a grid of bytes, with room to spare.
const MAX_STRIDE: usize = 8 * MAX_WIDTH + 2;

/// Every lane.
pub static ALL_LANES: Mask = [Bits::MAX; MAX_WIDTH];

/// Those of one side's `places` on a ring that stand in a mill along the ring.
#[inline(always)]
pub const fn in_ring_mills(places: u8) -> u8 {
    let midpoints = places & places.rotate_left(1) & places.rotate_right(1) & 0xaa;
    midpoints | midpoints.rotate_left(1) | midpoints.rotate_right(1)
}

fn bit(lane: usize) -> Bits {
    bytemuck::cast(1u128 << (lane % LANES))
}

impl Lanes {
    #[inline]
    pub fn of(family: Family) -> &'static Lanes {
        static ALL: LazyLock<Vec<Lanes>> = LazyLock::new(|| Family::table(Lanes::new));
        &ALL[family.index()]
    }

    fn new(family: Family) -> Lanes {
        let members = family.rings();
        let is_leader = |ring: &&Ring| ring.info().to_leader.first() == Turn::IDENTITY;
        let leaders: Vec<&Ring> = members.iter().filter(is_leader).collect();
        let cell = |leaders: &[&Ring]| {
            from_fn(|lane| leaders[(lane % 16).min(leaders.len() - 1)].info().ranks[lane / 16])
        };
        let cells: Vec<[u16; LANES]> = leaders.chunks(16).map(cell).collect();
        let ranks = || cells.as_flattened().iter().map(|&rank| usize::from(rank)).enumerate();

        let mut places = vec![(0, Bits::ZERO); members.len()];
        for (lane, rank) in ranks().rev() {
            places[rank] = (lane as u16, places[rank].1 | bit(lane));
        }
        let mask = |test: &dyn Fn(usize, usize) -> bool| {
            let mut mask = Mask::default();
            ranks()
                .filter(|&(lane, rank)| test(lane, rank))
                .for_each(|(lane, _)| mask[lane / LANES] |= bit(lane));
            mask
        };
        let by_place = |places: &dyn Fn(Ring) -> u8| {
            from_fn(|place| mask(&|_, rank| places(members[rank]) >> place & 1 != 0))
        };
        let by_rank: [Vec<u16>; Relabel::COUNT] = from_fn(|number| {
            let relabel =
                if number < 8 { Relabel::Opposite(Turn(number as u8)) } else { Relabel::Same };
            members.iter().map(|&ring| relabel.ring(ring).info().ranks[0]).collect()
        });
        let distinct = mask(&|lane, rank| usize::from(places[rank].0) == lane);
        Lanes {
            distinct,
            distinct_rows: distinct[..cells.len()].repeat(16),
            width: cells.len(),
            by_lane: by_rank.each_ref().map(|new| {
                cells.iter().map(|cell| cell.map(|rank| new[usize::from(rank)])).collect()
            }),
            by_rank,
            offsets: vec![Default::default(); MAX_STRIDE + 1],
            turned: from_fn(|turn| members.iter().map(|ring| ring.info().ranks[turn]).collect()),
            has: [0, 1].map(|side| by_place(&|ring| ring.0[side])),
            lacks: [0, 1].map(|side| by_place(&|ring| !ring.0[side])),
            loose: by_place(&|ring| ring.0[1] & !in_ring_mills(ring.0[1])),
            places,
        }
    }

    /// The positions that are set in a grid.
    #[inline(always)]
    pub fn count(&self, cells: &[Bits]) -> u32 {
        let [cells, distinct]: [&[u64]; 2] =
            [must_cast_slice(cells), must_cast_slice(&self.distinct_rows)];
        let mut total = 0;
        for rows in cells.chunks(distinct.len()) {
            for (word, distinct) in rows.iter().zip(distinct) {
                total += u64::from((word & distinct).count_ones());
            }
        }
        total as u32
    }

    /// For each rank, the rank of its ring after `relabel`.
    pub fn by_rank(&self, relabel: Relabel) -> &[u16] {
        &self.by_rank[relabel.number()]
    }

    /// For each lane of each cell, the rank of its ring after `relabel`.
    pub fn by_lane(&self, relabel: Relabel) -> &[[u16; LANES]] {
        &self.by_lane[relabel.number()]
    }

    /// For each cell, where the rows of [`Lanes::by_lane`] start if they are `stride` apart.
    #[inline]
    pub fn offsets(&self, relabel: Relabel, stride: usize) -> &[Offsets] {
        self.offsets[stride][relabel.number()].get_or_init(|| {
            self.by_lane(relabel).iter().map(|ranks| Offsets::new(ranks, stride)).collect()
        })
    }

    /// The rank of each rank's image under `turn`.
    pub fn turned(&self, turn: Turn) -> &[u16] {
        &self.turned[usize::from(turn.0)]
    }
}
