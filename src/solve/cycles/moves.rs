//! The slides or flights of a single position, as a set of bits that takes no branch to find.

use std::array::from_fn;

use super::locator::Ids;
use crate::index::symmetry::rings;
use crate::rules::{Point, PointSet};
use crate::solve::geometry::Geometry;

/// One move of a man, in the forms that a sparse ply needs.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    /// What it [adds to the ids](Ids::change).
    pub change: u64,
    /// For each line that it may close, the two other points. With fewer, one comes again.
    partners: [PointSet; 3],
}

impl Shift {
    fn new(geometry: &Geometry, ends @ [from, to]: [Point; 2]) -> Shift {
        let lines = geometry.lines.iter().filter(|line| line.contains(to) && !line.contains(from));
        let mut partners = lines.map(|line| line.without(to)).cycle();
        // No side has a man on every point.
        let partners = from_fn(|_| partners.next().unwrap_or(geometry.points));
        Shift { change: Ids::change(ends), partners }
    }

    /// Whether it closes a mill, if it is one of `men` that moves.
    #[inline(always)]
    pub fn closes_mill(&self, men: PointSet) -> bool {
        let [a, b, c] = self.partners;
        (men & a == a) | (men & b == b) | (men & c == c)
    }
}

/// Numbers moves. A slide has the number of its edge, and a flight 32 times the number of its man
/// plus that of the point it lands on.
pub struct MoveNumbers {
    points: PointSet,
    slides: Box<[Shift; 128]>,
    /// If the men fly: by 32 times the index of the point that one leaves, plus that of the other.
    flights: Vec<Shift>,
    /// For either end, each ring and each set of its places: the slides with that end there.
    by_end: Box<[[[u128; 256]; 3]; 2]>,
}

impl MoveNumbers {
    pub fn new(geometry: &Geometry, is_flying: bool) -> MoveNumbers {
        let mut by_end = Box::new([[[0; 256]; 3]; 2]);
        let mut slides = Box::new([Shift::default(); _]);
        for (number, &ends) in geometry.slides.iter().enumerate() {
            slides[number] = Shift::new(geometry, ends);
            for (table, end) in by_end.iter_mut().zip(ends.map(Point::index)) {
                let with_it = (0..256).filter(|places| places >> (end % 8) & 1 != 0);
                with_it.for_each(|places| table[end / 8][places] |= 1 << number);
            }
        }
        let mut flights = vec![Shift::default(); if is_flying { 32 * 24 } else { 0 }];
        for from in geometry.points.into_iter().filter(|_| is_flying) {
            for to in geometry.points {
                flights[32 * from.index() + to.index()] = Shift::new(geometry, [from, to]);
            }
        }
        MoveNumbers { points: geometry.points, slides, flights, by_end }
    }

    /// The moves of `men` to points that are not `taken`.
    #[inline(always)]
    pub fn of(&self, men: PointSet, taken: PointSet) -> u128 {
        let empty = self.points - taken;
        if !self.flights.is_empty() {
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

    /// The move of `men` with this number.
    #[inline(always)]
    pub fn get(&self, number: u32, men: PointSet) -> &Shift {
        let number = number as usize;
        if self.flights.is_empty() {
            return &self.slides[number % 128];
        }
        let man = men.into_iter().nth(number / 32).expect("the moves are those of these men");
        &self.flights[32 * man.index() + number % 32]
    }
}
