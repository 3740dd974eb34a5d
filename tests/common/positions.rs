//! Positions of a given sector, for tests and benchmarks.
#![allow(dead_code, reason = "the tests and the benchmarks each use their own share")]

use merels::{Men, PointSet, Position, Sector, Setup, Side};
use rand::seq::SliceRandom;

/// The position of `sector` with the mover's men, then the opponent's, on these points.
pub fn position_in(sector: Sector, men: [PointSet; 2]) -> Position {
    let mut setup = Setup { men, hands: sector.hands(), ..Setup::default() };
    if setup.hands[0] != setup.hands[1] {
        setup.turn = Side::Black;
        setup.men.reverse();
        setup.hands.reverse();
    }
    let start = Men::new(sector.hands()[0]).ok().filter(|_| sector.men() == [0, 0]);
    setup.validate(start.unwrap_or(Men::NINE)).unwrap()
}

pub fn random_position(sector: Sector, rng: &mut impl rand::Rng) -> Position {
    let (mut points, [mover, opponent]) =
        (merels::Variant::Nine.board().ranks().concat(), sector.men().map(usize::from));
    points.shuffle(rng);
    let men = [&points[..mover], &points[mover..mover + opponent]];
    position_in(sector, men.map(|men| men.iter().copied().collect()))
}
