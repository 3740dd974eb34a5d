//! A board as data: its points, its paths, and the edges and mills that follow from them.

use super::{Point, PointSet};

const LINES: [[Point; 3]; 16] = lines(LARGE_RINGS);
const EDGES: [[Point; 2]; 32] = edges(&LINES, &[]);

const LARGE_RINGS: &[[Point; 8]] = &[
    points(["a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"]),
    points(["b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"]),
    points(["c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"]),
];
const LINES_AND_DIAGONALS: [[Point; 3]; 20] = lines(LARGE_RINGS);

const SMALL_RINGS: &[[Point; 8]] = &[
    points(["a5", "c5", "e5", "e3", "e1", "c1", "a1", "a3"]),
    points(["b4", "c4", "d4", "d3", "d2", "c2", "b2", "b3"]),
];
const SMALL_LINES: [[Point; 3]; 8] = lines(SMALL_RINGS);
const SMALL_LINKS: [[Point; 2]; 4] =
    [points(["c5", "c4"]), points(["e3", "d3"]), points(["c1", "c2"]), points(["a3", "b3"])];

const LARGE_RANKS: &[&[Point]] = &[
    &points(["a7", "d7", "g7"]),
    &points(["b6", "d6", "f6"]),
    &points(["c5", "d5", "e5"]),
    &points(["a4", "b4", "c4", "e4", "f4", "g4"]),
    &points(["c3", "d3", "e3"]),
    &points(["b2", "d2", "f2"]),
    &points(["a1", "d1", "g1"]),
];
const SMALL_RANKS: &[&[Point]] = &[
    &points(["a5", "c5", "e5"]),
    &points(["b4", "c4", "d4"]),
    &points(["a3", "b3", "d3", "e3"]),
    &points(["b2", "c2", "d2"]),
    &points(["a1", "c1", "e1"]),
];

pub(super) static STANDARD: Board = Board::new(LARGE_RINGS, LARGE_RANKS, &LINES, &EDGES);
pub(super) static WITH_DIAGONALS: Board = Board::new(
    LARGE_RINGS,
    LARGE_RANKS,
    &LINES_AND_DIAGONALS,
    &edges::<40>(&LINES_AND_DIAGONALS, &[]),
);
pub(super) static TWO_RINGS: Board =
    Board::new(SMALL_RINGS, SMALL_RANKS, &SMALL_LINES, &edges::<20>(&SMALL_LINES, &SMALL_LINKS));

const fn points<const N: usize>(names: [&str; N]) -> [Point; N] {
    let (mut points, mut i) = ([Point::at(0); N], 0);
    while i < N {
        points[i] = Point::named(names[i]);
        i += 1;
    }
    points
}

/// The first `N` of: the sides of each ring, the spokes, and the diagonals.
const fn lines<const N: usize>(rings: &[[Point; 8]]) -> [[Point; 3]; N] {
    let (mut lines, mut i) = ([[Point::at(0); 3]; N], 0);
    while i < N {
        let corner = i % 4 * 2;
        lines[i] = if i / 4 < rings.len() {
            let ring = rings[i / 4];
            [ring[corner], ring[corner + 1], ring[(corner + 2) % 8]]
        } else {
            let place = if i / 4 == rings.len() { corner + 1 } else { corner };
            [rings[0][place], rings[1][place], rings[2][place]]
        };
        i += 1;
    }
    lines
}

/// The two halves of each line, then the `links`, which are part of no line.
const fn edges<const N: usize>(lines: &[[Point; 3]], links: &[[Point; 2]]) -> [[Point; 2]; N] {
    assert!(N == 2 * lines.len() + links.len());
    let (mut edges, mut i) = ([[Point::at(0); 2]; N], 0);
    while i < N {
        edges[i] = match i.checked_sub(2 * lines.len()) {
            None => [lines[i / 2][i % 2], lines[i / 2][i % 2 + 1]],
            Some(link) => links[link],
        };
        i += 1;
    }
    edges
}

/// The most lines through one point: a corner with its diagonal.
const MOST_LINES: usize = 3;

/// The points that a game is played on, and how they are joined.
///
/// ```
/// use merels::Variant;
///
/// let board = Variant::Six.board();
/// assert_eq!((board.points().len(), board.edges().len(), board.lines().len()), (16, 20, 8));
/// let c4 = board.point("c4").unwrap();
/// assert_eq!(board.neighbours(c4).len(), 3);
/// ```
#[derive(Debug)]
pub struct Board {
    rings: &'static [[Point; 8]],
    ranks: &'static [&'static [Point]],
    lines: &'static [[Point; 3]],
    edges: &'static [[Point; 2]],
    points: PointSet,
    neighbours: [PointSet; Point::COUNT],
    /// Places with no line hold a set that no men can fill, so that a mill needs no branch.
    through: [[PointSet; MOST_LINES]; Point::COUNT],
}

impl Board {
    const fn new(
        rings: &'static [[Point; 8]],
        ranks: &'static [&'static [Point]],
        lines: &'static [[Point; 3]],
        edges: &'static [[Point; 2]],
    ) -> Board {
        let mut board = Board {
            rings,
            ranks,
            lines,
            edges,
            points: PointSet::EMPTY,
            neighbours: [PointSet::EMPTY; Point::COUNT],
            through: [[PointSet::UNFILLABLE; MOST_LINES]; Point::COUNT],
        };
        let mut i = 0;
        while i < 2 * edges.len() {
            let (from, to) = (edges[i / 2][i % 2], edges[i / 2][1 - i % 2]);
            board.neighbours[from.index()] = board.neighbours[from.index()].with(to);
            board.points = board.points.with(from);
            i += 1;
        }
        let (mut i, mut counts) = (0, [0; Point::COUNT]);
        while i < 3 * lines.len() {
            let point = lines[i / 3][i % 3].index();
            // One line too many is out of bounds here, and stops the build.
            board.through[point][counts[point]] = set_of(lines[i / 3]);
            counts[point] += 1;
            i += 1;
        }
        board
    }

    /// Every point.
    pub const fn points(&self) -> PointSet {
        self.points
    }

    /// The points as one reads the board: the ranks from the top, each from left to right.
    pub const fn ranks(&self) -> &'static [&'static [Point]] {
        self.ranks
    }

    /// The lines of three, each from end to end.
    pub const fn lines(&self) -> &'static [[Point; 3]] {
        self.lines
    }

    /// The edges along which a man slides.
    pub const fn edges(&self) -> &'static [[Point; 2]] {
        self.edges
    }

    /// The squares from the outside in, each clockwise from its top left corner.
    pub(crate) const fn rings(&self) -> &'static [[Point; 8]] {
        self.rings
    }

    /// This board's point called `name`, such as `d6`, in either letter case.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.points.into_iter().find(|point| point.name().eq_ignore_ascii_case(name))
    }

    /// The points one edge away from `point`.
    #[inline]
    pub const fn neighbours(&self, point: Point) -> PointSet {
        self.neighbours[point.index()]
    }

    /// Whether `men` fill a line through `point`.
    #[inline]
    pub const fn has_mill_at(&self, men: PointSet, point: Point) -> bool {
        let [first, second, third] = self.through[point.index()];
        men.contains_all(first) | men.contains_all(second) | men.contains_all(third)
    }

    /// How many lines through `point` are filled by `men`.
    #[inline]
    pub(crate) fn mills_at(&self, men: PointSet, point: Point) -> u8 {
        self.through[point.index()].iter().map(|&line| u8::from(men.contains_all(line))).sum()
    }

    /// The most lines that one point has.
    pub(crate) fn most_lines(&self) -> u8 {
        self.mills_at(self.points, self.rings[0][0])
    }

    /// Whether the man of `men` on `from` stands in a mill, and would close another on `to`.
    #[inline]
    pub(crate) const fn is_shuttle(&self, men: PointSet, [from, to]: [Point; 2]) -> bool {
        self.has_mill_at(men, from) && self.has_mill_at(men.without(from).with(to), to)
    }

    /// Those of `men` that stand in a mill.
    #[inline]
    pub fn in_mills(&self, men: PointSet) -> PointSet {
        let full =
            self.lines.iter().map(|&line| set_of(line)).filter(|&line| men.contains_all(line));
        full.fold(PointSet::EMPTY, |all, line| all | line)
    }
}

#[inline]
const fn set_of([a, b, c]: [Point; 3]) -> PointSet {
    PointSet::EMPTY.with(a).with(b).with(c)
}
