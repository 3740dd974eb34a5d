//! A ring of eight points with its men. An arrangement is an outer, a middle and an inner ring.

use std::sync::{LazyLock, OnceLock};

use super::matrix::{LANE, Lane};
use crate::index;
use crate::verify::board::{BothSides, OwnTurn};

/// The points of the mover's men and of the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OwnRing(pub [u8; 2]);

/// The rings with the same numbers of men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OwnFamily(pub [u8; 2]);

struct OwnRingTables {
    families: [[Vec<OwnRing>; 9]; 9],
    /// For each turn, the image of each set of points.
    turned: [[u8; 256]; 8],
    /// For each ring, at [`OwnRing::id`], its place in its family.
    ranks: Vec<u16>,
}

static TABLES: LazyLock<OwnRingTables> = LazyLock::new(|| {
    let mut families: [[Vec<OwnRing>; 9]; 9] = Default::default();
    for ring in (0..=u16::MAX).map(|id| OwnRing(id.to_le_bytes())).filter(|r| r.0[0] & r.0[1] == 0)
    {
        let [mover, opponent] = ring.family().0.map(usize::from);
        families[mover][opponent].push(ring);
    }
    let mut ranks = vec![0; 1 << 16];
    for members in families.as_flattened_mut() {
        // Only the order is the index's, so that stored rows can be copied as they are.
        members.sort_by_key(|ring| index::ring::Ring(ring.0).info().ranks[0]);
        members.iter().zip(0..).for_each(|(ring, rank)| ranks[ring.id()] = rank);
    }
    let images = |turn| std::array::from_fn(|set| OwnTurn(turn as u8).apply(set as u8));
    OwnRingTables { families, turned: std::array::from_fn(images), ranks }
});

impl OwnRing {
    pub fn all() -> impl Iterator<Item = OwnRing> {
        TABLES.families.as_flattened().iter().flatten().copied()
    }

    pub fn split(men: BothSides) -> [OwnRing; 3] {
        let ring = |shift: u32| OwnRing([(men[0] >> shift) as u8, (men[1] >> shift) as u8]);
        [ring(0), ring(8), ring(16)]
    }

    pub fn join([outer, middle, inner]: [OwnRing; 3]) -> BothSides {
        let men =
            |side: usize| u32::from_le_bytes([outer.0[side], middle.0[side], inner.0[side], 0]);
        [men(0), men(1)]
    }

    #[inline]
    pub fn id(self) -> usize {
        u16::from_le_bytes(self.0).into()
    }

    #[inline]
    pub fn family(self) -> OwnFamily {
        OwnFamily([self.0[0].count_ones() as u8, self.0[1].count_ones() as u8])
    }

    /// Its place in its family.
    #[inline]
    pub fn rank(self) -> usize {
        TABLES.ranks[self.id()].into()
    }

    #[inline]
    pub fn turned(self, turn: OwnTurn) -> OwnRing {
        let images = &TABLES.turned[usize::from(turn.0)];
        OwnRing([images[usize::from(self.0[0])], images[usize::from(self.0[1])]])
    }
}

/// What a change does to one ring: the point that the mover's man leaves and the one that he
/// reaches, either of which may be none, and whether the turn then passes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    pub from: u8,
    pub to: u8,
    pub hands_over: bool,
}

/// A ring that allows an edit.
pub(super) struct Edited {
    pub rank: u16,
    /// The points of the side that was edited, afterwards.
    pub men: u8,
    /// The rank of what it becomes, under each turn.
    pub images: [u16; 8],
}

impl Edit {
    /// What becomes of `ring`, if its men allow the edit, with the edited side's points.
    pub fn apply(self, OwnRing([own, other]): OwnRing) -> Option<(OwnRing, u8)> {
        let men = own ^ self.from ^ self.to;
        let ring = OwnRing(if self.hands_over { [other, men] } else { [men, other] });
        (own & self.from == self.from && (own | other) & self.to == 0).then_some((ring, men))
    }

    /// What becomes of a family, if the counts allow it.
    pub fn family(self, OwnFamily([own, other]): OwnFamily) -> Option<OwnFamily> {
        let men = own.checked_sub((self.from != 0).into())? + u8::from(self.to != 0);
        (men + other <= 8).then_some(OwnFamily(if self.hands_over {
            [other, men]
        } else {
            [men, other]
        }))
    }

    /// The members of `family` that allow the edit.
    pub fn all(self, family: OwnFamily) -> &'static [Edited] {
        static ALL: [OnceLock<Vec<Vec<Edited>>>; 2 * 81] = [const { OnceLock::new() }; _];
        let edited = |ring: &OwnRing| {
            let (next, men) = self.apply(*ring)?;
            let images = std::array::from_fn(|turn| next.turned(OwnTurn(turn as u8)).rank() as u16);
            Some(Edited { rank: ring.rank() as u16, men, images })
        };
        let of_family = |rings: &Vec<OwnRing>| rings.iter().filter_map(edited).collect();
        let [from, to] = [self.from, self.to].map(|point| point.trailing_zeros() as usize);
        let lists = &ALL[(from * 9 + to) * 2 + usize::from(self.hands_over)];
        &lists.get_or_init(|| TABLES.families.as_flattened().iter().map(of_family).collect())
            [family.id()]
    }
}

impl OwnFamily {
    /// The bound on [`OwnFamily::id`].
    pub const IDS: usize = 81;

    pub fn id(self) -> usize {
        usize::from(9 * self.0[0] + self.0[1])
    }

    /// Its members, by rank.
    pub fn rings(self) -> &'static [OwnRing] {
        &TABLES.families.as_flattened()[self.id()]
    }

    /// Two masks with a byte for each member: those in which `side` has no man on `point`, and
    /// those in which it has.
    pub fn masks(self, side: usize, point: u8) -> &'static [Vec<Lane>; 2] {
        static ALL: [OnceLock<[Vec<Lane>; 2]>; OwnFamily::IDS * 16] =
            [const { OnceLock::new() }; _];
        let mask = |wanted| {
            let mut lanes = vec![[0; LANE]; self.rings().len().div_ceil(LANE)];
            for (byte, ring) in lanes.as_flattened_mut().iter_mut().zip(self.rings()) {
                *byte = if ring.0[side] & point == wanted { u8::MAX } else { 0 };
            }
            lanes
        };
        let masks = &ALL[(self.id() * 2 + side) * 8 + point.trailing_zeros() as usize];
        masks.get_or_init(|| [0, point].map(mask))
    }
}
