//! A ring of eight points with its men. An arrangement is an outer, a middle and an inner ring.

use std::sync::LazyLock;

use crate::index;
use crate::verify::board::{Arrangement, Turn};

/// The points of the mover's men and of the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ring(pub [u8; 2]);

/// The rings with the same numbers of men.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Family(pub [u8; 2]);

struct Tables {
    families: [[Vec<Ring>; 9]; 9],
    /// For each turn, the image of each set of points.
    turned: [[u8; 256]; 8],
    /// For each ring, at [`Ring::id`], its place in its family.
    ranks: Vec<u16>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut families: [[Vec<Ring>; 9]; 9] = Default::default();
    for ring in (0..=u16::MAX).map(|id| Ring(id.to_le_bytes())).filter(|r| r.0[0] & r.0[1] == 0) {
        let [mover, opponent] = ring.family().0.map(usize::from);
        families[mover][opponent].push(ring);
    }
    let mut ranks = vec![0; 1 << 16];
    for members in families.as_flattened_mut() {
        // Only the order is the index's, so that stored rows can be copied as they are.
        members.sort_by_key(|ring| index::ring::Ring(ring.0).info().ranks[0]);
        members.iter().zip(0..).for_each(|(ring, rank)| ranks[ring.id()] = rank);
    }
    let images = |turn| std::array::from_fn(|set| Turn(turn as u8).apply(set as u8));
    Tables { families, turned: std::array::from_fn(images), ranks }
});

impl Ring {
    pub fn split(men: Arrangement) -> [Ring; 3] {
        [0, 1, 2].map(|ring| Ring(men.map(|set| set.to_le_bytes()[ring])))
    }

    pub fn join([outer, middle, inner]: [Ring; 3]) -> Arrangement {
        [0, 1].map(|side| u32::from_le_bytes([outer.0[side], middle.0[side], inner.0[side], 0]))
    }

    #[inline]
    fn id(self) -> usize {
        u16::from_le_bytes(self.0).into()
    }

    #[inline]
    pub fn family(self) -> Family {
        Family([self.0[0].count_ones() as u8, self.0[1].count_ones() as u8])
    }

    /// Its place in its family.
    #[inline]
    pub fn rank(self) -> usize {
        TABLES.ranks[self.id()].into()
    }

    #[inline]
    pub fn turned(self, turn: Turn) -> Ring {
        let images = &TABLES.turned[usize::from(turn.0)];
        Ring([images[usize::from(self.0[0])], images[usize::from(self.0[1])]])
    }

    /// The same ring, once the other side is to move.
    pub fn handed_over(self) -> Ring {
        Ring([self.0[1], self.0[0]])
    }
}

impl Family {
    /// Its members, by rank.
    pub fn rings(self) -> &'static [Ring] {
        &TABLES.families[usize::from(self.0[0])][usize::from(self.0[1])]
    }
}
