//! The men that one ply takes.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Point, PointSet};

/// The men that a ply takes, in order. Only [`DoubleMill::Each`](super::DoubleMill::Each) takes
/// more than one. The same men in another order are equal.
///
/// It holds four at most, which is one more than any ply may take.
#[derive(Clone, Copy, Default)]
pub struct Captures([u8; 4]);

impl Captures {
    /// Those of a ply that takes nothing.
    pub const NONE: Captures = Captures([0; 4]);

    /// These, and then `victim`.
    #[must_use]
    pub const fn then(mut self, victim: Point) -> Captures {
        let place = if self.len() < 4 { self.len() } else { 3 };
        self.0[place] = victim.index() as u8 + 1;
        self
    }

    /// The man taken first.
    pub const fn first(self) -> Option<Point> {
        if self.is_empty() { None } else { Some(Point::at(self.0[0] as usize - 1)) }
    }

    /// How many they are.
    pub const fn len(self) -> usize {
        4 - u32::from_le_bytes(self.0).leading_zeros() as usize / 8
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    /// Each in turn.
    pub fn iter(self) -> impl Iterator<Item = Point> {
        self.0.into_iter().map_while(|code| Some(Point::at(code.checked_sub(1)?.into())))
    }

    /// Their points.
    pub fn points(self) -> PointSet {
        self.iter().collect()
    }

    fn key(self) -> (usize, PointSet) {
        (self.len(), self.points())
    }
}

impl FromIterator<Point> for Captures {
    fn from_iter<I: IntoIterator<Item = Point>>(victims: I) -> Captures {
        victims.into_iter().fold(Captures::NONE, Captures::then)
    }
}

impl PartialEq for Captures {
    fn eq(&self, other: &Captures) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Captures {}

impl Ord for Captures {
    fn cmp(&self, other: &Captures) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Captures {
    fn partial_cmp(&self, other: &Captures) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Captures {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Debug for Captures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
