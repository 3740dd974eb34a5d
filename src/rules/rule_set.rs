//! What a set of tables depends on: the game, the number of men and the no-capture limit.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::ser::SerializeMap;

use super::{Morris, Rule, Scope, Stated, Variant};

/// A rule that merels does not have, or a value that a rule does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OutOfRange(pub(super) String);

/// The number of men that each side starts with, from 3 to 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Men(pub(super) u8);

impl Men {
    /// The standard game.
    pub const NINE: Men = Men(9);
    pub(super) const RANGE: RangeInclusive<u32> = 3..=12;

    /// Checks that `count` is from 3 to 12.
    pub fn new(count: u8) -> Result<Men, OutOfRange> {
        Rule::Men.at(count.into()).map(|_| Men(count)).ok_or_else(|| Rule::Men.out_of_range())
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
        Rule::Men.parse(text).map(|men| Men(men.code() as u8))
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
    pub(super) const RANGE: RangeInclusive<u32> = 1..=250;

    /// Checks that `plies` is from 1 to 250.
    pub fn new(plies: u32) -> Result<DrawLimit, OutOfRange> {
        let limit = DrawLimit::RANGE.contains(&plies).then_some(DrawLimit(plies as u8));
        limit.ok_or_else(|| Rule::DrawLimit.out_of_range())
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
        Ok(DrawLimit::new(Rule::DrawLimit.parse(text)?.code()).unwrap_or(DrawLimit::NONE))
    }
}

/// The rules that one set of tables is exact for. The default is Nine Men's Morris with a limit
/// of 50 plies.
///
/// ```
/// use merels::{RuleSet, Variant};
///
/// let rules = RuleSet::from(Variant::Twelve).with([("flying", "off"), ("men", "11")])?;
/// assert_eq!(rules.to_string(), "Twelve Men's Morris, flying off, 11 men, 50-ply draw limit");
/// # Ok::<(), merels::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleSet {
    morris: Morris,
    pub(crate) men: Men,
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
    pub fn of(morris: Morris, men: Men, draw_limit: DrawLimit) -> Result<RuleSet, OutOfRange> {
        let (title, most) = (morris.variant.title(), morris.variant.most_men());
        if men > most {
            return Err(OutOfRange(format!("in {title} men must be from 3 to {most}")));
        }
        Ok(RuleSet::unchecked(morris, men, draw_limit))
    }

    /// This rule set with some rules changed. Their names and values are those of the program's
    /// flags. Another variant brings its usual men and rules.
    ///
    /// # Errors
    ///
    /// There is no such rule or value, or the variant cannot have so many men.
    pub fn with<'a>(
        self,
        rules: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<RuleSet, OutOfRange> {
        Ok(Stated::parse(rules, Scope::Tables)?.over(self.into())?.rule_set())
    }

    /// The names and values that make this rule set of the default one, by [`RuleSet::with`].
    pub fn settings(self) -> impl Iterator<Item = (&'static str, String)> {
        let variant = self.morris.variant;
        let named = (variant != Variant::default()).then(|| variant.into());
        let settings = named.into_iter().chain(Stated::from(self).unusual(variant).iter());
        settings.map(|setting| (setting.rule.row().name, setting.to_string()))
    }

    pub(super) const fn unchecked(morris: Morris, men: Men, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { morris: morris.for_men(men), men, draw_limit }
    }

    /// The game. Where the men cannot fill the board, its rule for a full board is the default.
    pub const fn morris(self) -> Morris {
        self.morris
    }

    /// The men that each side starts with.
    pub const fn men(self) -> Men {
        self.men
    }

    /// The same game under another limit.
    #[must_use]
    pub const fn with_draw_limit(self, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { draw_limit, ..self }
    }
}

/// The standard game with so many men, under the default limit.
impl From<Men> for RuleSet {
    fn from(men: Men) -> RuleSet {
        RuleSet::new(men, DrawLimit::default())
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

/// A field for each rule, such as `"men": 9`, with `null` for no limit. `words` is how it prints.
impl serde::Serialize for RuleSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for setting in Stated::from(*self).iter() {
            fields.serialize_entry(setting.rule.row().name, &setting)?;
        }
        fields.serialize_entry("words", &self.to_string())?;
        fields.end()
    }
}
