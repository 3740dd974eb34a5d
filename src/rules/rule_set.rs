//! What a set of tables depends on: the game, the number of men and the no-capture limit.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::{Morris, Variant};

/// A setting that is outside its range, or is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OutOfRange(pub(super) &'static str);

/// The number of men that each side starts with, from 3 to 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Men(pub(super) u8);

impl Men {
    /// The standard game.
    pub const NINE: Men = Men(9);
    pub(super) const RANGE: OutOfRange = OutOfRange("the number of men must be from 3 to 12");

    /// Checks that `count` is from 3 to 12.
    pub const fn new(count: u8) -> Result<Men, OutOfRange> {
        if matches!(count, 3..=12) { Ok(Men(count)) } else { Err(Men::RANGE) }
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

/// The rules that one set of tables is exact for. The default is Nine Men's Morris with a limit
/// of 50 plies.
#[derive(Clone, Copy, Debug, Default, Eq)]
#[non_exhaustive]
pub struct RuleSet {
    morris: Morris,
    /// The men that each side starts with.
    pub men: Men,
    /// The no-capture limit.
    pub draw_limit: DrawLimit,
}

impl RuleSet {
    /// The rule set of the standard game with these settings.
    pub const fn new(men: Men, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { morris: Morris::STANDARD, men, draw_limit }
    }

    /// The rule set of any game of the family.
    ///
    /// # Errors
    ///
    /// `men` is more than [`Variant::most_men`].
    pub const fn of(
        morris: Morris,
        men: Men,
        draw_limit: DrawLimit,
    ) -> Result<RuleSet, OutOfRange> {
        match morris.variant.check(men) {
            Ok(()) => Ok(RuleSet::unchecked(morris, men, draw_limit)),
            Err(error) => Err(error),
        }
    }

    pub(super) const fn unchecked(morris: Morris, men: Men, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { morris: morris.for_men(men), men, draw_limit }
    }

    /// The game. Where the men cannot fill the board, its rule for a full board is the default.
    pub const fn morris(self) -> Morris {
        self.morris.for_men(self.men)
    }

    /// The same game under another limit.
    #[must_use]
    pub const fn with_draw_limit(self, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { draw_limit, ..self }
    }

    /// What it is compared by. `men` may have been set since it was made, and then the rule for a
    /// full board may no longer count.
    fn key(self) -> (Morris, Men, DrawLimit) {
        (self.morris(), self.men, self.draw_limit)
    }
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &RuleSet) -> bool {
        self.key() == other.key()
    }
}

impl Ord for RuleSet {
    fn cmp(&self, other: &RuleSet) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for RuleSet {
    fn partial_cmp(&self, other: &RuleSet) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for RuleSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// The variant as it is usually played, under the default limit.
impl From<Variant> for RuleSet {
    fn from(variant: Variant) -> RuleSet {
        RuleSet::unchecked(variant.into(), variant.usual_men(), DrawLimit::default())
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.morris() != Morris::STANDARD {
            write!(f, "{}, ", self.morris())?;
        }
        match self.draw_limit.plies() {
            Some(plies) => write!(f, "{} men, {plies}-ply draw limit", self.men),
            None => write!(f, "{} men, no draw limit", self.men),
        }
    }
}

#[test]
fn a_rule_that_fewer_men_make_void_does_not_tell_rule_sets_apart() {
    let morris = Morris { full_board: super::FullBoard::Loss, ..Variant::Twelve.into() };
    let of = |men| RuleSet::of(morris, Men(men), DrawLimit::NONE).unwrap();
    assert_eq!(RuleSet { men: Men(4), ..of(12) }, of(4));
}
