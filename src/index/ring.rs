//! One ring of eight places, with the men on it. A position is three rings.
//!
//! There are 3⁸ = 6,561 rings. Those with the same counts of men form a [`Family`], in which each
//! has a *rank*. Those that turn into each other form a *class*, whose *leader* has the least rank.

use std::sync::LazyLock;

use super::symmetry::{Turn, Turns, from_rings, rings};
use crate::rules::PointSet;

/// The places of the mover's men and of the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ring(pub [u8; 2]);

/// The number of classes of rings.
pub(crate) const CLASSES: usize = 954;

/// A set of places read as the digits of a number in base 3.
const TERNARY: [u16; 256] = {
    let mut numbers = [0; 256];
    let mut places = 1;
    while places < 256 {
        numbers[places] = 3 * numbers[places >> 1] + (places & 1) as u16;
        places += 1;
    }
    numbers
};

impl Ring {
    /// The outer, middle and inner ring of an arrangement.
    #[inline]
    pub fn split(men: [PointSet; 2]) -> [Ring; 3] {
        let (mover, opponent) = (rings(men[0]), rings(men[1]));
        let ring = |number: usize| Ring([mover[number], opponent[number]]);
        [ring(0), ring(1), ring(2)]
    }

    /// The inverse of [`Ring::split`].
    #[inline]
    pub fn join(rings: [Ring; 3]) -> [PointSet; 2] {
        let [outer, middle, inner] = rings;
        let men = |side: usize| from_rings([outer.0[side], middle.0[side], inner.0[side]]);
        [men(0), men(1)]
    }

    pub fn turned(self, turn: Turn) -> Ring {
        Ring(self.0.map(|places| turn.apply(places)))
    }

    /// The same ring as the opponent sees it.
    pub const fn swapped(self) -> Ring {
        Ring([self.0[1], self.0[0]])
    }

    #[inline]
    pub fn info(self) -> &'static RingInfo {
        &TABLES.info[self.id()]
    }

    /// A number below 6,561 that no other ring has.
    #[inline]
    pub fn id(self) -> usize {
        usize::from(TERNARY[usize::from(self.0[0])] + 2 * TERNARY[usize::from(self.0[1])])
    }

    /// What ranks go by: the midpoints and then the corners, as a Gray code in base 3. A man on a
    /// midpoint matters more, so this order puts like positions together, and they compress.
    fn order(self) -> u32 {
        [1, 3, 5, 7, 0, 2, 4, 6].into_iter().fold(0, |number, place| {
            let digit = u32::from(1 + (self.0[0] >> place & 1) - (self.0[1] >> place & 1));
            3 * number + if number % 2 == 0 { digit } else { 2 - digit }
        })
    }
}

/// Where a ring stands among the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RingInfo {
    pub family: Family,
    /// The turns that take it to its class's leader.
    pub to_leader: Turns,
    /// Its class, as an index into [`leaders`].
    pub class: u16,
    /// The rank of its image under each turn. The first is its own.
    pub ranks: [u16; 8],
}

impl RingInfo {
    #[inline]
    pub fn rank(&self, turn: Turn) -> usize {
        self.ranks[usize::from(turn.0 & 7)].into()
    }
}

/// The rings with the same number of the mover's men and of the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Family(u8);

impl Family {
    /// The bound on [`Family::index`].
    pub const INDEXES: usize = 81;

    /// The family with these counts, if they fit on a ring.
    pub fn new([mover, opponent]: [u8; 2]) -> Option<Family> {
        (mover + opponent <= 8).then(|| Family(9 * mover + opponent))
    }

    pub fn all() -> impl Iterator<Item = Family> {
        (0..Family::INDEXES as u8).filter_map(|index| Family::new([index / 9, index % 9]))
    }

    /// A table with an entry for each family, to be read at [`Family::index`].
    pub fn table<T: Default>(entry: impl Fn(Family) -> T) -> Vec<T> {
        let mut table: Vec<T> = std::iter::repeat_with(T::default).take(Family::INDEXES).collect();
        Family::all().for_each(|family| table[family.index()] = entry(family));
        table
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn counts(self) -> [u8; 2] {
        [self.0 / 9, self.0 % 9]
    }

    /// The same family as the opponent sees it.
    pub const fn swapped(self) -> Family {
        Family(self.0 % 9 * 9 + self.0 / 9)
    }

    /// The members, by rank.
    #[inline]
    pub fn rings(self) -> &'static [Ring] {
        &TABLES.families[self.index()]
    }

    #[inline]
    pub fn len(self) -> usize {
        const LENGTHS: [u16; Family::INDEXES] = {
            const FACTORIALS: [u16; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
            let mut lengths = [0; Family::INDEXES];
            let mut index = 0;
            while index < Family::INDEXES {
                if let Some(empty) = 8usize.checked_sub(index / 9 + index % 9) {
                    lengths[index] = FACTORIALS[8]
                        / FACTORIALS[index / 9]
                        / FACTORIALS[index % 9]
                        / FACTORIALS[empty];
                }
                index += 1;
            }
            lengths
        };
        LENGTHS[self.index()].into()
    }
}

/// The leader of each class, by family and then by rank.
pub(crate) fn leaders() -> &'static [Ring] {
    &TABLES.leaders
}

struct RingTables {
    families: Vec<Vec<Ring>>,
    info: Vec<RingInfo>,
    leaders: Vec<Ring>,
}

static TABLES: LazyLock<RingTables> = LazyLock::new(|| {
    let mut families = vec![Vec::new(); Family::INDEXES];
    for mover in 0..=u8::MAX {
        for opponent in (0..=u8::MAX).filter(|opponent| opponent & mover == 0) {
            let family = Family(9 * mover.count_ones() as u8 + opponent.count_ones() as u8);
            families[family.index()].push(Ring([mover, opponent]));
        }
    }
    let mut info = vec![RingInfo::default(); 6561];
    let mut leaders = Vec::with_capacity(CLASSES);
    for family in Family::all() {
        let members = &mut families[family.index()];
        members.sort_by_cached_key(|ring| ring.order());
        for (rank, ring) in members.iter().enumerate() {
            info[ring.id()].ranks[0] = rank as u16;
        }
        for &ring in members.iter() {
            let ranks: [u16; 8] =
                std::array::from_fn(|turn| info[ring.turned(Turn(turn as u8)).id()].ranks[0]);
            let least = ranks.into_iter().fold(u16::MAX, u16::min);
            let class = if least == ranks[0] {
                leaders.push(ring);
                leaders.len() as u16 - 1
            } else {
                info[members[usize::from(least)].id()].class
            };
            let to_leader = Turns::matching(|turn| ranks[usize::from(turn.0)] == least);
            info[ring.id()] = RingInfo { family, to_leader, class, ranks };
        }
    }
    RingTables { families, info, leaders }
});
