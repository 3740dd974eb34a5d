//! The 16 symmetries of the board: the square's 8, which act on every ring alike, each with or
//! without swapping the outer and inner rings.
//!
//! The index works in one *frame* for all boards: the three rings of the standard board. A board
//! of two rings takes the outer and the inner one, and so has the same symmetries.

use crate::rules::{Board, Point, PointSet, Position, Setup};

/// One of the square's 8 symmetries: bits 0 and 1 count quarter turns, then bit 2 mirrors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn(pub u8);

impl Turn {
    pub const IDENTITY: Turn = Turn(0);

    pub fn all() -> impl Iterator<Item = Turn> + Clone {
        (0..8).map(Turn)
    }

    /// The image of one ring's set of places. The mirror takes place `i` to place `-i`.
    pub const fn apply(self, places: u8) -> u8 {
        let turned = places.rotate_left(2 * (self.0 & 3) as u32);
        if self.0 & 4 != 0 { turned.reverse_bits().rotate_left(1) } else { turned }
    }

    /// This turn followed by `next`.
    pub const fn then(self, next: Turn) -> Turn {
        // Behind a mirror, quarter turns run backward.
        let quarters = if self.0 & 4 != 0 { self.0 + 8 - next.0 } else { self.0 + next.0 };
        Turn(quarters & 3 | (self.0 ^ next.0) & 4)
    }
}

/// A set of turns, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turns(pub u8);

impl Turns {
    pub fn matching(test: impl Fn(Turn) -> bool) -> Turns {
        Turns(Turn::all().filter(|&turn| test(turn)).fold(0, |bits, turn| bits | 1 << turn.0))
    }

    /// The lowest turn of a set that is not empty.
    pub const fn first(self) -> Turn {
        Turn(self.0.trailing_zeros() as u8 & 7)
    }

    pub fn iter(self) -> impl Iterator<Item = Turn> + Clone {
        let rest = |bits: u8| (bits != 0).then_some(bits);
        std::iter::successors(rest(self.0), move |bits| rest(bits & (bits - 1)))
            .map(|bits| Turns(bits).first())
    }
}

/// Each point of a board of two rings, with its point in the frame.
fn two_rings(board: &Board) -> impl Iterator<Item = (Point, Point)> {
    board.rings().as_flattened().iter().copied().zip((0..8).chain(16..24).map(Point::at))
}

/// Where `set`, which is on `board`, lies in the frame.
#[inline]
pub(crate) fn to_frame(board: &Board, set: PointSet) -> PointSet {
    if board.rings().len() == 3 {
        return set;
    }
    two_rings(board).filter_map(|(point, framed)| set.contains(point).then_some(framed)).collect()
}

/// The inverse of [`to_frame`].
pub(crate) fn from_frame(board: &Board, set: PointSet) -> PointSet {
    if board.rings().len() == 3 {
        return set;
    }
    two_rings(board).filter_map(|(point, framed)| set.contains(framed).then_some(point)).collect()
}

/// The outer, middle and inner ring's part of `set`.
pub(crate) const fn rings(set: PointSet) -> [u8; 3] {
    let [outer, middle, inner, _] = set.bits().to_le_bytes();
    [outer, middle, inner]
}

/// The inverse of [`rings`].
pub(crate) const fn from_rings([outer, middle, inner]: [u8; 3]) -> PointSet {
    PointSet::from_bits(u32::from_le_bytes([outer, middle, inner, 0]))
}

impl Board {
    /// The board's 16 symmetries, the identity first. Each lists the image of every point, in the
    /// order of [`Board::ranks`]. Symmetric positions have the same value.
    pub fn symmetries(&self) -> Vec<Vec<Point>> {
        let mut symmetries = vec![Vec::new(); 16];
        for point in self.ranks().concat() {
            let images = images(self, [PointSet::EMPTY.with(point), PointSet::EMPTY]);
            symmetries.iter_mut().zip(images).for_each(|(all, [image, _])| all.extend(image));
        }
        symmetries
    }
}

/// The positions that are `position` turned or mirrored, itself included, each once and in order.
pub(crate) fn arrangements(position: &Position) -> impl ExactSizeIterator<Item = Position> + use<> {
    let (board, setup, morris) = (position.board(), position.setup(), position.morris());
    // A barred slide turns with the men.
    let ends = |end: usize| setup.barred.map(|bar| bar.iter().map(|slide| slide[end]).collect());
    let [men, from, to] = [setup.men, ends(0), ends(1)].map(|sets| images(board, sets));
    let mut all: Vec<_> = men.zip(from.zip(to)).collect();
    all.sort_unstable();
    all.dedup();
    all.into_iter().map(move |(men, (from, to))| {
        let barred = [0, 1].map(|side| from[side].into_iter().zip(to[side]).next().map(Into::into));
        Position::unchecked(Setup { men, barred, ..setup }, morris)
    })
}

/// The first of the [`arrangements`], which stands for them all.
pub(crate) fn canonical(position: &Position) -> Position {
    if position.has_bars() {
        return arrangements(position).next().expect("a position is its own image");
    }
    let men = least_image(position.board(), position.setup().men);
    Position::unchecked(Setup { men, ..position.setup() }, position.morris())
}

/// The image that stands for them all.
pub(crate) fn least_image(board: &Board, men: [PointSet; 2]) -> [PointSet; 2] {
    images(board, men).fold(men, Ord::min)
}

/// The 16 images of a pair of sets on `board`, itself first. A symmetric pair has some of them twice.
pub(crate) fn images(board: &Board, men: [PointSet; 2]) -> impl Iterator<Item = [PointSet; 2]> {
    Turn::all().flat_map(move |turn| {
        let turned = men.map(|set| rings(to_frame(board, set)).map(|ring| turn.apply(ring)));
        [
            turned.map(from_rings),
            turned.map(|[outer, middle, inner]| from_rings([inner, middle, outer])),
        ]
        .map(|men| men.map(|set| from_frame(board, set)))
    })
}
