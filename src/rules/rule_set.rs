//! What a set of tables depends on: the game, the number of men and the no-capture limit.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::ser::SerializeMap;

use super::{DrawLimit, Morris, Rule, Scope, Setting, Shuttle, Side, Stated, Variant};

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
    pub(crate) hands: [Men; 2],
    /// The no-capture limit.
    pub draw_limit: DrawLimit,
}

impl RuleSet {
    /// Morabaraba as it is played in tournaments: Twelve Men's Morris with the shuttle barred, and
    /// limits of 100 plies, and of 10 in the endgame.
    pub const MORABARABA: RuleSet = RuleSet {
        morris: Morris { shuttle: Shuttle::Barred, ..Morris::usual(Variant::Twelve) },
        hands: [Men(12); 2],
        draw_limit: DrawLimit { plies: 100, endgame: 10 },
    };

    /// The rule set of the standard game with these settings.
    pub const fn new(men: Men, draw_limit: DrawLimit) -> RuleSet {
        RuleSet { morris: Morris::STANDARD, hands: [men; 2], draw_limit }
    }

    /// The rule set of any game of the family.
    ///
    /// # Errors
    ///
    /// `men` is more than [`Variant::most_men`], or the house rules do not go together.
    pub fn of(morris: Morris, men: Men, draw_limit: DrawLimit) -> Result<RuleSet, OutOfRange> {
        RuleSet { morris, hands: [men; 2], draw_limit }.checked()
    }

    /// The same game, in which White and Black start with these men.
    ///
    /// # Errors
    ///
    /// Either is more than [`Variant::most_men`].
    pub fn with_hands(self, hands: [Men; 2]) -> Result<RuleSet, OutOfRange> {
        RuleSet { hands, ..self }.checked()
    }

    pub(crate) fn checked(self) -> Result<RuleSet, OutOfRange> {
        let (title, most) = (self.morris.variant.title(), self.morris.variant.most_men());
        if self.men() > most {
            return Err(OutOfRange(format!("in {title} men must be from 3 to {most}")));
        }
        self.morris.check()?;
        Ok(RuleSet::unchecked(self.morris, self.hands, self.draw_limit))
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
        let (named, usual) = match self.is_morabaraba() {
            true => (Some(Setting::MORABARABA), RuleSet::MORABARABA),
            false => ((variant != Variant::default()).then(|| variant.into()), variant.into()),
        };
        let settings = named.into_iter().chain(Stated::from(self).unlike(usual).iter());
        settings.map(|setting| (setting.rule.row().name, setting.to_string()))
    }

    /// Whether it is [`RuleSet::MORABARABA`], with any men.
    pub(crate) fn is_morabaraba(self) -> bool {
        RuleSet { hands: RuleSet::MORABARABA.hands, ..self } == RuleSet::MORABARABA
    }

    pub(super) const fn unchecked(morris: Morris, hands: [Men; 2], limit: DrawLimit) -> RuleSet {
        let morris = morris.for_men(hands[0].0 + hands[1].0);
        RuleSet { morris, hands, draw_limit: limit.with_endgame(limit.endgame()) }
    }

    /// The game. Where the men cannot fill the board, its rule for a full board is the default.
    pub const fn morris(self) -> Morris {
        self.morris
    }

    /// The men that each side starts with, or with a handicap the stronger side.
    pub const fn men(self) -> Men {
        self.hands[(self.hands[0].0 < self.hands[1].0) as usize]
    }

    /// The men that `side` starts with.
    pub const fn hand(self, side: Side) -> Men {
        self.hands[side as usize]
    }

    /// Whether the sides start with different numbers of men.
    pub const fn has_handicap(self) -> bool {
        self.hands[0].0 != self.hands[1].0
    }

    /// Its men in a few signs: `9`, or `9v8` for White and Black.
    pub(crate) fn men_in_short(self) -> String {
        let [white, black] = self.hands;
        if self.has_handicap() { format!("{white}v{black}") } else { white.to_string() }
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
        RuleSet::unchecked(variant.into(), [variant.usual_men(); 2], DrawLimit::default())
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_morabaraba() {
            f.write_str("Morabaraba, ")?;
        } else if self.morris() != Morris::STANDARD {
            write!(f, "{}, ", self.morris())?;
        }
        write!(f, "{} men", self.hands[0])?;
        if self.has_handicap() {
            write!(f, " against {}", self.hands[1])?;
        }
        match self.draw_limit.plies() {
            Some(plies) => write!(f, ", {plies}-ply draw limit")?,
            None => f.write_str(", no draw limit")?,
        }
        let endgame = self.draw_limit.endgame().plies();
        endgame.map_or(Ok(()), |plies| write!(f, ", {plies}-ply endgame limit"))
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
