//! What a set of tables depends on: the number of men and the no-capture limit.

use std::fmt;
use std::str::FromStr;

/// A setting that is outside its range, or is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OutOfRange(&'static str);

/// The number of men that each side starts with, from 3 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Men(u8);

impl Men {
    /// The standard game.
    pub const NINE: Men = Men(9);
    const RANGE: OutOfRange = OutOfRange("the number of men must be from 3 to 9");

    /// Checks that `count` is from 3 to 9.
    pub const fn new(count: u8) -> Result<Men, OutOfRange> {
        if matches!(count, 3..=9) { Ok(Men(count)) } else { Err(Men::RANGE) }
    }

    /// The number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl Default for Men {
    fn default() -> Men {
        Men::NINE
    }
}

impl fmt::Display for Men {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Men {
    type Err = OutOfRange;
    fn from_str(text: &str) -> Result<Men, OutOfRange> {
        text.parse().map_or(Err(Men::RANGE), Men::new)
    }
}

/// How many plies in a row without a capture draw the game: 1 to 250, or no limit.
///
/// Limits are ordered by length, and no limit is the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrawLimit(u8);

impl DrawLimit {
    /// No limit, as in the literature.
    pub const NONE: DrawLimit = DrawLimit(u8::MAX);
    const RANGE: OutOfRange = OutOfRange("the draw limit must be from 1 to 250 plies, or `none`");

    /// Checks that `plies` is from 1 to 250.
    pub const fn new(plies: u32) -> Result<DrawLimit, OutOfRange> {
        if matches!(plies, 1..=250) { Ok(DrawLimit(plies as u8)) } else { Err(DrawLimit::RANGE) }
    }

    /// The limit in plies, if there is one.
    pub const fn plies(self) -> Option<u32> {
        if self.0 == Self::NONE.0 { None } else { Some(self.0 as u32) }
    }

    /// Whether a run of `plies` plies, of which the last captures or wins, fits in the limit.
    pub fn allows(self, plies: u32) -> bool {
        self.plies().is_none_or(|limit| plies <= limit)
    }
}

impl Default for DrawLimit {
    fn default() -> DrawLimit {
        DrawLimit(50)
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
        if text.eq_ignore_ascii_case("none") {
            return Ok(DrawLimit::NONE);
        }
        text.parse().map_or(Err(DrawLimit::RANGE), DrawLimit::new)
    }
}

/// The rules that one set of tables is exact for. The default is nine men and 50 plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct RuleSet {
    /// The men that each side starts with.
    pub men: Men,
    /// The no-capture limit.
    pub draw_limit: DrawLimit,
}

impl RuleSet {
    /// The rule set with these settings.
    pub const fn new(men: Men, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { men, draw_limit }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.draw_limit.plies() {
            Some(plies) => write!(f, "{} men, {plies}-ply draw limit", self.men),
            None => write!(f, "{} men, no draw limit", self.men),
        }
    }
}
