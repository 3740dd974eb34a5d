//! The board as the verifier knows it, written from the rules and shared with no other module.
//!
//! A set of points is a `u32` with a bit for each point, in the order of [`NAMES`]. Its three low
//! bytes are the outer, middle and inner ring.

use std::sync::LazyLock;

/// The mover's men, then the opponent's.
pub(super) type Arrangement = [u32; 2];

pub(super) const ALL_POINTS: u32 = (1 << 24) - 1;

#[rustfmt::skip]
pub(super) const NAMES: [&str; 24] = [
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",
    "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",
];

/// The eight lines across, in reading order, then the eight down. An edge joins two points that
/// follow each other in a line.
#[rustfmt::skip]
const LINE_NAMES: [[&str; 3]; 16] = [
    ["a7", "d7", "g7"], ["b6", "d6", "f6"], ["c5", "d5", "e5"], ["a4", "b4", "c4"],
    ["e4", "f4", "g4"], ["c3", "d3", "e3"], ["b2", "d2", "f2"], ["a1", "d1", "g1"],
    ["a7", "a4", "a1"], ["b6", "b4", "b2"], ["c5", "c4", "c3"], ["d7", "d6", "d5"],
    ["d3", "d2", "d1"], ["e5", "e4", "e3"], ["f6", "f4", "f2"], ["g7", "g4", "g1"],
];

static LINES: LazyLock<[[u32; 3]; 16]> = LazyLock::new(|| LINE_NAMES.map(|line| line.map(named)));

/// The point with this name, as a set of one.
pub(super) fn named(name: &str) -> u32 {
    1 << NAMES.iter().position(|&known| known == name).expect("the name of a point")
}

/// The points of `set`, each as a set of one.
pub(super) fn points(set: u32) -> impl Iterator<Item = u32> {
    (0..24).map(|bit| 1 << bit).filter(move |point| set & point != 0)
}

/// For each of the two lines through `point`, its other two points.
pub(super) fn partners(point: u32) -> impl Iterator<Item = u32> {
    LINES.iter().filter(move |line| line.contains(&point)).map(move |[a, b, c]| (a | b | c) ^ point)
}

/// Whether `point` makes a line of three with two of `men`.
pub(super) fn in_mill(point: u32, men: u32) -> bool {
    partners(point).any(|pair| men & pair == pair)
}

/// The points one edge away from `point`.
pub(super) fn neighbours(point: u32) -> u32 {
    let edges = LINES.iter().flat_map(|&[a, b, c]| [a | b, b | c]);
    edges.filter(|edge| edge & point != 0).fold(0, |set, edge| set | (edge ^ point))
}

/// The ranks from 7 down to 1, with `W` and `B` for the men.
pub(super) fn diagram(white: u32, black: u32) -> String {
    let man = |point: &u32| match (white & point, black & point) {
        (0, 0) => '.',
        (0, _) => 'B',
        _ => 'W',
    };
    let ranks = [0..1, 1..2, 2..3, 3..5, 5..6, 6..7, 7..8];
    ranks.map(|lines| LINES[lines].as_flattened().iter().map(man).collect::<String>()).join("/")
}

/// One of the square's eight symmetries. It moves the points of every ring alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn(pub u8);

impl Turn {
    pub fn all() -> impl Iterator<Item = Turn> {
        (0..8).map(Turn)
    }

    /// The image of a set of one ring's points, which are numbered clockwise from a corner.
    pub fn apply(self, ring: u8) -> u8 {
        let corner = self.0 & 6;
        let image = |place: u8| if self.0 & 1 == 0 { corner + place } else { corner + 8 - place };
        (0..8).fold(0, |set, place| set | (ring >> place & 1) << (image(place) % 8))
    }

    /// The turn that undoes this one. A mirror undoes itself.
    pub fn inverse(self) -> Turn {
        if self.0 & 1 == 0 { Turn((8 - self.0) % 8) } else { self }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_board_has_32_edges_and_two_lines_through_each_point() {
        assert_eq!(points(ALL_POINTS).map(|point| neighbours(point).count_ones()).sum::<u32>(), 64);
        assert!(points(ALL_POINTS).all(|point| partners(point).count() == 2));
        assert_eq!(neighbours(named("d7")), named("a7") | named("g7") | named("d6"));
        assert_eq!(diagram(named("d6"), named("f4")), ".../.W./.../....B./.../.../...");
    }

    #[test]
    fn the_16_symmetries_differ_and_keep_lines_and_edges() {
        let mut seen = BTreeSet::new();
        for (turn, flip) in Turn::all().flat_map(|turn| [(turn, false), (turn, true)]) {
            let image = |set: u32| {
                let [outer, middle, inner, _] = set.to_le_bytes().map(|ring| turn.apply(ring));
                let [outer, inner] = if flip { [inner, outer] } else { [outer, inner] };
                u32::from_le_bytes([outer, middle, inner, 0])
            };
            for point in points(ALL_POINTS) {
                assert_eq!(image(neighbours(point)), neighbours(image(point)));
                assert!(partners(point).all(|pair| in_mill(image(point), image(pair))));
            }
            assert!(seen.insert(points(ALL_POINTS).map(image).collect::<Vec<_>>()));
            assert!((0..=255).all(|ring| turn.inverse().apply(turn.apply(ring)) == ring));
        }
    }
}
