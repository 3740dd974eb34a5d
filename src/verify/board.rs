//! The boards as the verifier knows them, written from the rules and shared with no other module.
//!
//! A set of points is a `u32` whose three low bytes are the outer, middle and inner ring, each
//! clockwise from its top left corner. A board of two squares has no middle ring.

use std::sync::LazyLock;

/// The mover's men, then the opponent's.
pub(super) type BothSides = [u32; 2];

const THREE_RINGS: [&str; 3] =
    ["a7 d7 g7 g4 g1 d1 a1 a4", "b6 d6 f6 f4 f2 d2 b2 b4", "c5 d5 e5 e4 e3 d3 c3 c4"];
const TWO_RINGS: [&str; 3] = ["a5 c5 e5 e3 e1 c1 a1 a3", "", "b4 c4 d4 d3 d2 c2 b2 b3"];

// A path of three points is a line. An edge joins two points that follow each other in any path.
const ACROSS: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1";
const DOWN: &str = "a7 a4 a1,b6 b4 b2,c5 c4 c3,d7 d6 d5,d3 d2 d1,e5 e4 e3,f6 f4 f2,g7 g4 g1";
const DIAGONALS: &str = "a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";
const SIDES: &str = "a5 c5 e5,b4 c4 d4,b2 c2 d2,a1 c1 e1,a5 a3 a1,b4 b3 b2,d4 d3 d2,e5 e3 e1";
const LINKS: &str = "c5 c4,a3 b3,d3 e3,c2 c1";

pub(super) static STANDARD: LazyLock<OwnBoard> =
    LazyLock::new(|| OwnBoard::new(THREE_RINGS, &[ACROSS, DOWN]));
pub(super) static WITH_DIAGONALS: LazyLock<OwnBoard> =
    LazyLock::new(|| OwnBoard::new(THREE_RINGS, &[ACROSS, DOWN, DIAGONALS]));
pub(super) static TWO_SQUARES: LazyLock<OwnBoard> =
    LazyLock::new(|| OwnBoard::new(TWO_RINGS, &[SIDES, LINKS]));

pub(super) struct OwnBoard {
    pub points: u32,
    /// Each point's name, and the point as a set of one.
    pub names: Vec<(&'static str, u32)>,
    lines: Vec<u32>,
    edges: Vec<u32>,
    /// For each point, those one edge away.
    adjacent: [u32; 32],
    /// For each point, its [`OwnBoard::partners`], and then sets that no men fill.
    pairs: [[u32; 3]; 32],
    /// For each set of one ring's points, those in a line along it. All rings are alike.
    along: [u8; 256],
    /// The points of the outer ring at which a line crosses the rings.
    across: u32,
}

/// The points of `set`, each as a set of one.
pub(super) fn points(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let point = set & set.wrapping_neg();
        set ^= point;
        (point != 0).then_some(point)
    })
}

fn number(point: u32) -> usize {
    point.trailing_zeros() as usize % 32
}

impl OwnBoard {
    fn new(rings: [&'static str; 3], paths: &[&str]) -> OwnBoard {
        let ring =
            |number: usize| rings[number].split_whitespace().zip(points(255 << (8 * number)));
        let names: Vec<_> = (0..3).flat_map(ring).collect();
        let all = names.iter().map(|&(_, point)| point).sum();
        let (lines, edges, adjacent, across) = Default::default();
        let (pairs, along) = ([[u32::MAX; 3]; _], [0; _]);
        let mut board =
            OwnBoard { points: all, names, lines, edges, adjacent, pairs, along, across };
        for path in paths.iter().flat_map(|paths| paths.split(',')) {
            let path: Vec<u32> = path.split(' ').map(|name| board.named(name)).collect();
            board.edges.extend(path.windows(2).map(|ends| ends[0] | ends[1]));
            board.lines.extend((path.len() == 3).then(|| path.iter().sum::<u32>()));
        }
        for &edge in &board.edges {
            points(edge).for_each(|end| board.adjacent[number(end)] |= edge ^ end);
        }
        for &line in &board.lines {
            for point in points(line) {
                let pairs = &mut board.pairs[number(point)];
                *pairs = [line ^ point, pairs[0], pairs[1]];
            }
            board.across |= line & line >> 16;
            for set in (0..256).filter(|set| set & line == line) {
                board.along[set as usize] |= line as u8;
            }
        }
        board
    }

    /// The point with this name, as a set of one.
    pub fn named(&self, name: &str) -> u32 {
        self.names.iter().find(|known| known.0 == name).expect("the name of a point").1
    }

    /// For each line through `point`, its other two points.
    pub fn partners(&self, point: u32) -> impl Iterator<Item = u32> {
        self.lines.iter().filter(move |&line| line & point != 0).map(move |line| line ^ point)
    }

    /// How many lines a man on `point` makes with `men`.
    #[inline]
    pub fn lines_through(&self, point: u32, men: u32) -> u8 {
        self.pairs[number(point)].iter().map(|&pair| u8::from(men & pair == pair)).sum()
    }

    /// The most lines through any one point.
    pub fn most_lines(&self) -> u8 {
        points(self.points).fold(0, |most, point| most.max(self.lines_through(point, self.points)))
    }

    /// Those of `men` that stand in a line of three.
    #[inline]
    pub fn in_mills(&self, men: u32) -> u32 {
        let along = u32::from_le_bytes(men.to_le_bytes().map(|ring| self.along[usize::from(ring)]));
        along | ((men & men >> 8 & men >> 16 & self.across) * 0x01_0101)
    }

    /// The points one edge away from any of `set`, and not in it.
    #[inline]
    pub fn neighbours(&self, set: u32) -> u32 {
        points(set).fold(0, |all, point| all | self.adjacent[number(point)]) & !set
    }

    /// The ranks from the top down, with `W` and `B` for the men.
    pub fn diagram(&self, white: u32, black: u32) -> String {
        let mut names = self.names.clone();
        names.sort_by_key(|&(name, _)| (std::cmp::Reverse(&name[1..]), name));
        let man = |(_, point): &(&str, u32)| match (white & point, black & point) {
            (0, 0) => '.',
            (0, _) => 'B',
            _ => 'W',
        };
        let ranks = names.chunk_by(|a, b| a.0[1..] == b.0[1..]);
        ranks.map(|rank| rank.iter().map(man).collect()).collect::<Vec<String>>().join("/")
    }
}

/// One of the square's eight symmetries. It moves the points of every ring alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OwnTurn(pub u8);

impl OwnTurn {
    pub fn all() -> impl Iterator<Item = OwnTurn> {
        (0..8).map(OwnTurn)
    }

    /// The image of a set of one ring's points, which are numbered clockwise from a corner.
    pub fn apply(self, ring: u8) -> u8 {
        let corner = self.0 & 6;
        let image = |place: u8| if self.0 & 1 == 0 { corner + place } else { corner + 8 - place };
        (0..8).fold(0, |set, place| set | (ring >> place & 1) << (image(place) % 8))
    }

    /// The turn that undoes this one. A mirror undoes itself.
    pub fn inverse(self) -> OwnTurn {
        if self.0 & 1 == 0 { OwnTurn((8 - self.0) % 8) } else { self }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_boards_have_their_points_edges_and_lines() {
        let sizes = |of: &OwnBoard| (of.points.count_ones(), of.edges.len(), of.lines.len());
        assert_eq!(sizes(&STANDARD), (24, 32, 16));
        assert_eq!(sizes(&WITH_DIAGONALS), (24, 40, 20));
        assert_eq!(sizes(&TWO_SQUARES), (16, 20, 8));
        let diagram = |of: &OwnBoard, white, black| of.diagram(of.named(white), of.named(black));
        assert_eq!(diagram(&STANDARD, "d6", "f4"), ".../.W./.../....B./.../.../...");
        assert_eq!(diagram(&TWO_SQUARES, "c4", "d3"), ".../.W./..B./.../...");
    }

    #[test]
    fn men_are_in_mills_just_where_they_fill_a_line() {
        for board in [&STANDARD, &WITH_DIAGONALS, &TWO_SQUARES] {
            for men in (0..1 << 24).step_by(1009).map(|set| set & board.points) {
                let filled = || board.lines.iter().filter(|&&line| men & line == line);
                assert_eq!(board.in_mills(men), filled().fold(0, |all, line| all | line));
                let through: u8 = points(men).map(|man| board.lines_through(man, men)).sum();
                assert_eq!(usize::from(through), 3 * filled().count());
            }
        }
    }

    #[test]
    fn the_16_symmetries_differ_and_keep_lines_and_edges() {
        for board in [&STANDARD, &WITH_DIAGONALS, &TWO_SQUARES] {
            let mut seen = BTreeSet::new();
            for (turn, flip) in OwnTurn::all().flat_map(|turn| [(turn, false), (turn, true)]) {
                let image = |set: u32| {
                    let [outer, middle, inner, _] = set.to_le_bytes().map(|ring| turn.apply(ring));
                    let [outer, inner] = if flip { [inner, outer] } else { [outer, inner] };
                    u32::from_le_bytes([outer, middle, inner, 0])
                };
                for sets in [&board.lines, &board.edges] {
                    assert!(sets.iter().all(|&set| sets.contains(&image(set))));
                }
                assert!(seen.insert(points(board.points).map(image).collect::<Vec<_>>()));
                assert!((0..=255).all(|ring| turn.inverse().apply(turn.apply(ring)) == ring));
            }
        }
    }
}
