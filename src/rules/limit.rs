//! The limit of plies without a capture.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{OutOfRange, Position, Rule};

/// How many plies in a row without a capture draw the game: 1 to 250, or no limit. It may have a
/// shorter [limit for the endgame](DrawLimit::with_endgame), and prints without that.
///
/// Limits are ordered by length, and no limit is the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrawLimit {
    pub(super) plies: u8,
    pub(super) endgame: u8,
}

impl DrawLimit {
    /// No limit, as in the literature.
    pub const NONE: DrawLimit = DrawLimit::of(u8::MAX);
    pub(super) const RANGE: RangeInclusive<u32> = 1..=250;

    pub(super) const fn of(plies: u8) -> DrawLimit {
        DrawLimit { plies, endgame: u8::MAX }
    }

    /// Checks that `plies` is from 1 to 250.
    pub fn new(plies: u32) -> Result<DrawLimit, OutOfRange> {
        let limit = DrawLimit::RANGE.contains(&plies).then_some(DrawLimit::of(plies as u8));
        limit.ok_or_else(|| Rule::DrawLimit.out_of_range())
    }

    /// This limit, and `endgame` while a side has three men on the board, if that is shorter.
    #[must_use]
    pub const fn with_endgame(self, endgame: DrawLimit) -> DrawLimit {
        let endgame = if endgame.plies < self.plies { endgame.plies } else { u8::MAX };
        DrawLimit { endgame, ..self }
    }

    /// The shorter limit of the endgame, or none.
    #[must_use]
    pub const fn endgame(self) -> DrawLimit {
        DrawLimit::of(self.endgame)
    }

    /// The one limit that holds in `position`.
    #[must_use]
    #[inline]
    pub const fn at(self, position: &Position) -> DrawLimit {
        let [white, black] = position.setup().men;
        self.with_men([white.len() as u8, black.len() as u8])
    }

    /// The one limit that holds while the sides have so many men on the board.
    #[inline]
    pub(crate) const fn with_men(self, men: [u8; 2]) -> DrawLimit {
        let is_endgame = self.endgame < self.plies && (men[0] == 3 || men[1] == 3);
        DrawLimit::of(if is_endgame { self.endgame } else { self.plies })
    }

    /// Whether it is nowhere shorter than `other`.
    pub(crate) fn covers(self, other: DrawLimit) -> bool {
        [[3; 2], [4; 2]].iter().all(|&men| self.with_men(men) >= other.with_men(men))
    }

    /// The limit in plies, if there is one, outside the endgame.
    pub const fn plies(self) -> Option<u32> {
        if self.plies == u8::MAX { None } else { Some(self.plies as u32) }
    }

    /// Whether a run of `plies` plies outside the endgame, of which the last captures or wins, fits
    /// in the limit.
    pub fn allows(self, plies: u32) -> bool {
        self.plies().is_none_or(|limit| plies <= limit)
    }
}

impl Default for DrawLimit {
    fn default() -> DrawLimit {
        DrawLimit::of(50)
    }
}

impl fmt::Display for DrawLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) => plies.fmt(f),
            None => f.pad("none"),
        }
    }
}

impl FromStr for DrawLimit {
    type Err = OutOfRange;
    fn from_str(text: &str) -> Result<DrawLimit, OutOfRange> {
        Ok(DrawLimit::new(Rule::DrawLimit.parse(text)?.code()).unwrap_or(DrawLimit::NONE))
    }
}
