//! A game's board and moves as masks, for sets of men that are one word.
//!
//! A word has a byte for each ring, from the outside in, so turning the bytes steps along the rings
//! and shifting by eight steps along the spokes. All mills and all moves are found at once that
//! way. A diagonal is one more spoke. On a board of two rings the third byte stays empty, so no
//! mill lies along a spoke there.

use crate::index::symmetry::{from_frame, from_rings, rings, to_frame};
use crate::rules::{Morris, PointSet, Protection};

const CORNERS: u32 = 0x55_5555;
const MIDPOINTS: u32 = 0xaa_aaaa;
/// The same place in every ring.
const SPOKE: u32 = 0x01_0101;

const fn clockwise(set: u32) -> u32 {
    (set << 1 & 0xfe_fefe) | (set >> 7 & SPOKE)
}

const fn anticlockwise(set: u32) -> u32 {
    (set >> 1 & 0x7f_7f7f) | (set << 7 & 0x80_8080)
}

/// The points that are the third of a ring's side whose other two are in `men`.
#[inline(always)]
const fn ring_pairs(men: u32) -> u32 {
    let (before, after) = (clockwise(men), anticlockwise(men));
    let corners = (before & clockwise(before)) | (after & anticlockwise(after));
    (before & after & MIDPOINTS) | (corners & CORNERS)
}

/// The members of `set`, each as a set of one.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// What the searches need to know of a [`Morris`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub points: u32,
    /// The points that are joined to the next ring.
    spokes: u32,
    pub morris: Morris,
    /// The `Morris` knows this too, but has to look it up.
    pub moves_with_men_in_hand: bool,
    /// Whether a house rule changes what a mill takes.
    pub has_own_captures: bool,
}

impl From<Morris> for Shape {
    fn from(morris: Morris) -> Shape {
        let (board, rings) = (morris.board(), morris.board().rings());
        let points = (1 << (8 * rings.len())) - 1;
        let joined = |&place: &usize| board.neighbours(rings[0][place]).contains(rings[1][place]);
        let spokes = (0..8).filter(joined).fold(0, |set, place| set | SPOKE << place) & points;
        let has_own_captures = morris.protection != Protection::Usual || morris.most_captures() > 1;
        let moves_with_men_in_hand = morris.moves_with_men_in_hand();
        Shape { points, spokes, morris, moves_with_men_in_hand, has_own_captures }
    }
}

impl Shape {
    const fn has_middle_ring(&self) -> bool {
        self.points >> 16 != 0
    }

    /// `set` as a word.
    pub fn word(&self, set: PointSet) -> u32 {
        let framed = to_frame(self.morris.board(), set);
        let [outer, _, inner] = rings(framed);
        if self.has_middle_ring() { framed } else { from_rings([outer, inner, 0]) }.bits()
    }

    /// The inverse of [`Shape::word`].
    pub fn set(&self, word: u32) -> PointSet {
        let set = PointSet::from_bits(word);
        let [outer, inner, _] = rings(set);
        let framed = if self.has_middle_ring() { set } else { from_rings([outer, 0, inner]) };
        from_frame(self.morris.board(), framed)
    }

    /// The points with four neighbours.
    pub const fn crossings(&self) -> u32 {
        self.spokes << 8 & self.spokes >> 8
    }

    const fn along_spokes(&self, set: u32) -> u32 {
        (set << 8 | set >> 8) & self.spokes
    }

    /// The points one edge away from any of `set`.
    pub const fn neighbours(&self, set: u32) -> u32 {
        clockwise(set) | anticlockwise(set) | self.along_spokes(set)
    }

    const fn spoke_pairs(&self, men: u32) -> u32 {
        (men << 8 | men >> 16) & (men >> 8 | men << 16) & self.spokes
    }

    /// The points that are the third of a line whose other two are in `men`.
    #[inline(always)]
    pub const fn pairs(&self, men: u32) -> u32 {
        ring_pairs(men) | self.spoke_pairs(men)
    }

    /// How many lines through the point `at` have their other two points in `men`.
    pub const fn lines_at(&self, men: u32, at: u32) -> u32 {
        (self.lines_closed_on(men & !at, at) & !at).count_ones() / 2
    }

    /// Whether the slide `moved` takes one of `men` from a mill into another.
    pub const fn is_shuttle(&self, men: u32, moved: u32) -> bool {
        let (from, after) = (moved & men, men ^ moved);
        self.pairs(men) & from != 0 && self.pairs(after) & moved & after != 0
    }

    /// Those of [`Shape::pairs`] that a man from outside the line can slide to.
    #[inline(always)]
    pub const fn slid_pairs(&self, men: u32) -> u32 {
        let (before, after) = (clockwise(men), anticlockwise(men));
        (ring_pairs(men) & (self.along_spokes(men) | (before & after & CORNERS)))
            | (self.spoke_pairs(men) & (before | after))
    }

    /// The lines that have one point in `thirds`, which holds none of `men`, and two in `men`.
    pub const fn lines_closed_on(&self, men: u32, thirds: u32) -> u32 {
        let (before, after) = (clockwise(men), anticlockwise(men));
        let at_an_end = (clockwise(thirds) & after) | (anticlockwise(thirds) & before);
        let sides = ((thirds & before & after) | (men & at_an_end)) & MIDPOINTS;
        let closed = self.spoke_pairs(men) & thirds;
        let spokes = ((closed | closed >> 8 | closed >> 16) & 0xff) * SPOKE;
        sides | clockwise(sides) | anticlockwise(sides) | spokes
    }

    /// The number of slides that `men` have to the points `empty`.
    #[inline(always)]
    pub const fn slides(&self, men: u32, empty: u32) -> u32 {
        let rings = (clockwise(men) & empty) as u64 | ((anticlockwise(men) & empty) as u64) << 32;
        // Inward slides start in the first two bytes, and outward ones are moved to the last two.
        let (men, empty) = (men & self.spokes, empty & self.spokes);
        let spokes = (men & empty >> 8) | (men & empty << 8) << 8;
        rings.count_ones() + spokes.count_ones()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::Variant;

    #[test]
    fn the_masks_agree_with_every_board() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for &variant in Variant::ALL {
            let (shape, board) = (Shape::from(Morris::from(variant)), variant.board());
            let crossings =
                board.points().into_iter().filter(|&it| board.neighbours(it).len() == 4);
            assert_eq!(shape.set(shape.crossings()), crossings.collect());
            for _ in 0..2000 {
                let men = rng.random::<u32>() & shape.points;
                let empty = rng.random::<u32>() & shape.points & !men;
                let [ours, free] = [men, empty].map(|word| shape.set(word));
                assert_eq!(shape.word(ours), men);

                let slides = ours.into_iter().map(|from| (board.neighbours(from) & free).len());
                assert_eq!(shape.slides(men, empty) as usize, slides.sum::<usize>());
                let lines = board.lines().iter().map(|&line| PointSet::from_iter(line));
                let closed = lines.filter(|&it| (it & ours).len() == 2 && !(it & free).is_empty());
                let closed: PointSet = closed.flatten().collect();
                assert_eq!(shape.set(shape.lines_closed_on(men, empty)), closed);
            }
        }
    }
}
