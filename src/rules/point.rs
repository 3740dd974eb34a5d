//! Points, and sets of them.
//!
//! A point is a name on a grid, so a move reads and prints the same whatever the board. The
//! standard board's 24 are numbered ring by ring (outer, middle, inner), clockwise from the top
//! left corner. The six-men board shares nine names with them, and its other seven follow.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

#[rustfmt::skip]
const NAMES: [&str; Point::COUNT] = [
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",
    "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",
    "a5", "d4", "a3", "b3", "c2", "c1", "e1",
];

/// A point of a [`Board`](super::Board).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

impl Point {
    /// The bound on [`Point::index`].
    pub(crate) const COUNT: usize = 31;

    /// Every point of the standard board as one reads it: ranks 7 down to 1, each from left to right.
    #[rustfmt::skip]
    pub(crate) const ALL: [Point; 24] = [
        Point(0), Point(1), Point(2), Point(8), Point(9), Point(10),
        Point(16), Point(17), Point(18), Point(7), Point(15), Point(23),
        Point(19), Point(11), Point(3), Point(22), Point(21), Point(20),
        Point(14), Point(13), Point(12), Point(6), Point(5), Point(4),
    ];

    /// For tables that are made when the crate is built.
    pub(super) const fn named(name: &str) -> Point {
        let (name, mut index) = (name.as_bytes(), 0);
        while NAMES[index].as_bytes()[0] != name[0] || NAMES[index].as_bytes()[1] != name[1] {
            index += 1;
        }
        Point::at(index)
    }

    /// The point's name, such as `d6`.
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The column, from 0 for `a` to 6 for `g`.
    pub const fn file(self) -> u8 {
        self.name().as_bytes()[0] - b'a'
    }

    /// The row, from 0 for rank 1 to 6 for rank 7.
    pub const fn rank(self) -> u8 {
        self.name().as_bytes()[1] - b'1'
    }

    /// On a board of three rings: eight times the ring, plus the place in the ring.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn at(index: usize) -> Point {
        assert!(index < Point::COUNT);
        Point(index as u8)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of points.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointSet(u32);

impl PointSet {
    /// No points.
    pub const EMPTY: PointSet = PointSet(0);
    /// The whole standard board.
    pub(crate) const ALL: PointSet = PointSet(0x00ff_ffff);
    /// A set that no set of points contains.
    pub(super) const UNFILLABLE: PointSet = PointSet(1 << Point::COUNT);

    /// The set whose bit [`Point::index`] is set for each member.
    pub(crate) const fn from_bits(bits: u32) -> PointSet {
        PointSet(bits & !Self::UNFILLABLE.0)
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// Whether `point` is a member.
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.0 & 1 != 0
    }

    /// Whether every member of `other` is a member.
    pub const fn contains_all(self, other: PointSet) -> bool {
        self.0 & other.0 == other.0
    }

    /// This set with `point` in it.
    #[must_use]
    pub const fn with(self, point: Point) -> PointSet {
        PointSet(self.0 | 1 << point.0)
    }

    /// This set without `point`.
    #[must_use]
    pub const fn without(self, point: Point) -> PointSet {
        PointSet(self.0 & !(1 << point.0))
    }

    /// The number of members.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for PointSet {
    type Output = PointSet;
    fn bitor(self, other: PointSet) -> PointSet {
        PointSet(self.0 | other.0)
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;
    fn bitand(self, other: PointSet) -> PointSet {
        PointSet(self.0 & other.0)
    }
}

impl Sub for PointSet {
    type Output = PointSet;
    fn sub(self, other: PointSet) -> PointSet {
        PointSet(self.0 & !other.0)
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        points.into_iter().fold(PointSet::EMPTY, PointSet::with)
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;
    fn into_iter(self) -> Points {
        Points(self.0)
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The members of a [`PointSet`].
#[derive(Clone, Debug)]
pub struct Points(u32);

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let lowest = (self.0 != 0).then(|| Point(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Points {}
