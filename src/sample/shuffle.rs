//! A seeded sample of positions: every arrangement of some sectors, once each, in a shuffled order.
//!
//! The arrangements are numbered, and a keyed permutation of those numbers is the shuffle. So the
//! sample needs no memory, has no repeats, can be drawn on many threads, and is the same for a seed
//! on every machine.

use crate::index::Sector;
use crate::rules::{Point, PointSet, Position};

pub(crate) struct Shuffle {
    /// Each sector with the number of its first arrangement.
    sectors: Vec<(u64, Sector)>,
    len: u64,
    key: u64,
}

impl Shuffle {
    pub fn new(sectors: &[Sector], seed: u64) -> Shuffle {
        let mut len = 0;
        let numbered = sectors.iter().map(|&sector| {
            len += sector.arrangements();
            (len - sector.arrangements(), sector)
        });
        Shuffle { sectors: numbered.collect(), len, key: mix(seed) }
    }

    /// The number of arrangements.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// The arrangement at `place`, which is below [`Shuffle::len`].
    pub fn get(&self, place: u64) -> Position {
        // The permutation is of a power of two, so it is applied until it lands in range.
        let mut number = self.permute(place, false);
        while number >= self.len {
            number = self.permute(number, false);
        }
        let (first, sector) =
            self.sectors[self.sectors.partition_point(|&(first, _)| first <= number) - 1];
        let [mover, opponent] = sector.men().map(usize::from);
        let points = sector.morris.board().points();
        let (number, ways) = (number - first, CHOOSE[points.len()][mover]);
        let ours = subset(points, mover, number % ways);
        sector.position([ours, subset(points - ours, opponent, number / ways)])
    }

    /// Where [`Shuffle::get`] gives `position`, which is of one of the sectors.
    pub fn place(&self, position: &Position) -> u64 {
        let (sector, points) = (Sector::of(position), position.board().points());
        let (first, _) = self.sectors.iter().find(|it| Some(it.1) == sector).expect("it is here");
        let [ours, theirs] = [position.turn(), !position.turn()].map(|side| position.men(side));
        let ways = CHOOSE[points.len()][ours.len()];
        let mut place = first + rank(points, ours) + ways * rank(points - ours, theirs);
        loop {
            place = self.permute(place, true);
            if place < self.len {
                return place;
            }
        }
    }

    /// A Feistel network on the least even number of bits that holds every number.
    fn permute(&self, number: u64, backwards: bool) -> u64 {
        let half = (u64::BITS - self.len.leading_zeros()).div_ceil(2);
        let mask = (1 << half) - 1;
        let (mut left, mut right) = (number >> half, number & mask);
        let scramble = |round: u64, half: u64| mix(self.key ^ round << 56 ^ half) & mask;
        for round in 0..6 {
            (left, right) = match backwards {
                false => (right, left ^ scramble(round, right)),
                true => (right ^ scramble(5 - round, left), left),
            };
        }
        left << half | right
    }
}

/// The output function of SplitMix64.
pub(super) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// `bits` as a number from 0 up to 1, with no rounding.
pub(super) fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// Pascal's triangle: the ways to choose `[k]` of `[n]` points.
const CHOOSE: [[u64; 13]; 25] = {
    let mut table = [[0; 13]; 25];
    let mut i = 0;
    while i < 25 * 13 {
        let (n, k) = (i / 13, i % 13);
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        i += 1;
    }
    table
};

/// The subset of `points` with `size` members that has the number `rank`.
fn subset(points: PointSet, mut size: usize, mut rank: u64) -> PointSet {
    let mut left = points.len();
    let is_member = |_: &Point| {
        left -= 1;
        let without = CHOOSE[left][size];
        let is_member = rank >= without;
        if is_member {
            (rank, size) = (rank - without, size - 1);
        }
        is_member
    };
    points.into_iter().filter(is_member).collect()
}

/// The number by which [`subset`] gives `members`.
fn rank(points: PointSet, members: PointSet) -> u64 {
    let after = (0..points.len()).rev().zip(points).filter(|&(_, point)| members.contains(point));
    after.zip((1..=members.len()).rev()).map(|((left, _), size)| CHOOSE[left][size]).sum()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Men;

    #[test]
    fn a_shuffle_gives_every_arrangement_once() {
        let mut sectors = Sector::all(Men::NINE);
        sectors.retain(|sector| sector.arrangements() < 100_000);
        let shuffle = Shuffle::new(&sectors, 7);
        let all: HashSet<Position> = (0..shuffle.len()).map(|place| shuffle.get(place)).collect();
        assert_eq!(
            all.len() as u64,
            sectors.iter().map(|sector| sector.arrangements()).sum::<u64>()
        );
        assert!(all.iter().all(|position| sectors.contains(&Sector::of(position).unwrap())));
        assert!((0..shuffle.len()).all(|place| shuffle.place(&shuffle.get(place)) == place));
    }

    #[test]
    fn the_start_of_a_shuffle_is_spread_over_sectors_and_points() {
        let sectors = Sector::all(Men::NINE);
        let shuffle = Shuffle::new(&sectors, 0);
        let sample: Vec<Position> = (0..20_000).map(|place| shuffle.get(place)).collect();
        let share = |holds: &dyn Fn(&Position) -> bool| {
            sample.iter().filter(|position| holds(position)).count() as f64 / sample.len() as f64
        };
        let placing =
            sectors.iter().filter(|sector| sector.is_placing()).map(|sector| sector.arrangements());
        assert!(
            (share(&Position::is_placing) - placing.sum::<u64>() as f64 / shuffle.len() as f64)
                .abs()
                < 0.02
        );
        let taken = Point::ALL.map(|point| share(&|position| position.owner(point).is_some()));
        assert!(taken.iter().all(|share| (share - taken[0]).abs() < 0.03), "{taken:?}");
    }
}
