//! The slides or flights of a single position, as a set of bits that takes no branch to find.

use std::array::from_fn;

use crate::index::symmetry::rings;
use crate::rules::PointSet;
use crate::solve::geometry::Geometry;

/// Numbers moves. A slide has the number of its edge, and a flight 32 times the number of its man
/// plus that of the point it lands on.
pub struct Moves {
    points: PointSet,
    is_flying: bool,
    /// For each slide, the indices of the point that it leaves and the one that it reaches.
    slides: [[u8; 2]; 128],
    /// For either end, each ring and each set of its places: the slides with that end there.
    by_end: Box<[[[u128; 256]; 3]; 2]>,
}

impl Moves {
    pub fn new(geometry: &Geometry, is_flying: bool) -> Moves {
        let slides: Vec<_> =
            geometry.slides.iter().map(|ends| ends.map(|end| PointSet::EMPTY.with(end))).collect();
        let mut by_end = Box::new([[[0; 256]; 3]; 2]);
        for (end, ring) in (0..2).flat_map(|end| (0..3).map(move |ring| (end, ring))) {
            let at_place: [u128; 8] = from_fn(|place| {
                let is_there =
                    |(_, ends): &(usize, &[PointSet; 2])| rings(ends[end])[ring] == 1 << place;
                slides.iter().enumerate().filter(is_there).map(|(number, _)| 1 << number).sum()
            });
            let table = &mut by_end[end][ring];
            for places in 1..256usize {
                table[places] =
                    table[places & (places - 1)] | at_place[places.trailing_zeros() as usize];
            }
        }
        let ends = |number: usize| {
            geometry.slides.get(number).map(|ends| ends.map(|end| end.index() as u8))
        };
        let slides = from_fn(|number| ends(number).unwrap_or_default());
        Moves { points: geometry.points, is_flying, slides, by_end }
    }

    /// The moves of `men` to points that are not `taken`.
    #[inline(always)]
    pub fn of(&self, men: PointSet, taken: PointSet) -> u128 {
        let empty = self.points - taken;
        if self.is_flying {
            return (0..men.len()).fold(0, |moves, _| moves << 32 | u128::from(empty.bits()));
        }
        let with_end = |table: &[[u128; 256]; 3], set: PointSet| {
            let [outer, middle, inner] = rings(set);
            table[0][usize::from(outer)]
                | table[1][usize::from(middle)]
                | table[2][usize::from(inner)]
        };
        with_end(&self.by_end[0], men) & with_end(&self.by_end[1], empty)
    }

    /// Takes one of the `moves` of `men`, and gives the indices of its two points.
    #[inline(always)]
    pub fn take(&self, moves: &mut u128, men: PointSet) -> [u8; 2] {
        let number = moves.trailing_zeros() as usize;
        *moves &= *moves - 1;
        if !self.is_flying {
            return self.slides[number % 128];
        }
        let man = men.into_iter().nth(number / 32).expect("the moves are those of these men");
        [man.index() as u8, number as u8 % 32]
    }
}

/// `men`, after one has moved between the points with these indices.
#[inline(always)]
pub fn after(men: PointSet, [from, to]: [u8; 2]) -> PointSet {
    PointSet::from_bits(men.bits() ^ 1 << (from % 32) ^ 1 << (to % 32))
}
