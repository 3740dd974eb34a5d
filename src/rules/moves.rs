//! A move, and its parts.

use std::fmt::{self, Write};

use super::{Captures, Point};

/// One ply, its capture included. It reads from and prints as `d6`, `d6-d5`, `d6xb4`,
/// `d6-d5xb4` or `d6xb4xf2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A man from the hand.
    Place {
        /// Where it goes.
        to: Point,
        /// The men taken, if it closes a mill.
        captures: Captures,
    },
    /// A man that slides or flies.
    Slide {
        /// Where it stood.
        from: Point,
        /// Where it goes.
        to: Point,
        /// The men taken, if it closes a mill.
        captures: Captures,
    },
    /// The rest of a ply, in a position that owes a capture: `xb4`.
    Capture(Captures),
}

impl Move {
    /// The placement on `to`, or the slide there if there is a `from`.
    pub const fn new(from: Option<Point>, to: Point, capture: Option<Point>) -> Move {
        let step = match from {
            Some(from) => Move::Slide { from, to, captures: Captures::NONE },
            None => Move::Place { to, captures: Captures::NONE },
        };
        if let Some(victim) = capture { step.taking(victim) } else { step }
    }

    /// The capture of `victim` alone, in a position that owes one.
    pub const fn take(victim: Point) -> Move {
        Move::Capture(Captures::NONE.then(victim))
    }

    /// The point that a man leaves.
    pub const fn from(self) -> Option<Point> {
        if let Move::Slide { from, .. } = self { Some(from) } else { None }
    }

    /// The point that a man lands on.
    pub const fn to(self) -> Option<Point> {
        match self {
            Move::Place { to, .. } | Move::Slide { to, .. } => Some(to),
            Move::Capture(_) => None,
        }
    }

    /// The man taken, or the first of several.
    pub const fn capture(self) -> Option<Point> {
        self.captures().first()
    }

    /// The men taken.
    pub const fn captures(self) -> Captures {
        let (Move::Place { captures, .. } | Move::Slide { captures, .. } | Move::Capture(captures)) =
            self;
        captures
    }

    /// The same move, with these captures in place of its own.
    #[must_use]
    pub const fn with_captures(self, captures: Captures) -> Move {
        match self {
            Move::Place { to, .. } => Move::Place { to, captures },
            Move::Slide { from, to, .. } => Move::Slide { from, to, captures },
            Move::Capture(_) => Move::Capture(captures),
        }
    }

    /// The same move, taking `victim` after any men that it takes already.
    #[must_use]
    pub const fn taking(self, victim: Point) -> Move {
        self.with_captures(self.captures().then(victim))
    }

    /// The move without its captures, if it has a step, and then each capture.
    pub fn parts(self) -> impl Iterator<Item = Move> {
        let step = self.to().map(|_| self.with_captures(Captures::NONE));
        step.into_iter().chain(self.captures().iter().map(Move::take))
    }

    /// The first of its [parts](Move::parts).
    #[must_use]
    pub fn first_part(self) -> Move {
        self.parts().next().unwrap_or(self)
    }

    /// The points that it names, in order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        self.from().into_iter().chain(self.to()).chain(self.captures().iter())
    }

    /// The ply that this move begins and `rest` goes on with.
    pub(crate) fn ended_by(self, rest: Move) -> Move {
        rest.captures().iter().fold(self, Move::taking)
    }

    /// Whether it captures or places, which cannot be undone.
    pub(crate) const fn converts(self) -> bool {
        self.from().is_none() || !self.captures().is_empty()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<17>::new();
        self.from().map_or(Ok(()), |from| write!(text, "{from}-"))?;
        self.to().map_or(Ok(()), |to| write!(text, "{to}"))?;
        self.captures().iter().try_for_each(|victim| write!(text, "x{victim}"))?;
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
