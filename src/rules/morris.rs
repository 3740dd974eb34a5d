//! The games of the family, and the switches that make up one game's rules of play.
//!
//! This is the one place that knows a game by its name. All other code asks a [`Morris`] what is
//! allowed.

use std::fmt;
use std::str::FromStr;

use super::board::{STANDARD, TWO_RINGS, WITH_DIAGONALS};
use super::{Board, GameRules, Men, OutOfRange, PointSet, Rule, RuleSet, Scope, Setting, Stated};

/// A game of the morris family. It reads from and prints as `nine`, `twelve`, `lasker` or `six`.
/// Tournament Morabaraba has limits of its own, so it is a [rule set](RuleSet::MORABARABA).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris.
    #[default]
    Nine,
    /// Twelve Men's Morris, or Morabaraba as Malom defines it: the board has diagonals.
    Twelve,
    /// Lasker Morris: a side with men in hand may place one or move one.
    Lasker,
    /// Six Men's Morris, on two squares.
    Six,
}

struct VariantDescription {
    title: &'static str,
    board: &'static Board,
    usual_men: u8,
    most_men: u8,
    usually_flying: bool,
    moves_with_men_in_hand: bool,
}

static DESCRIPTIONS: [VariantDescription; 4] = [
    VariantDescription {
        title: "Nine Men's Morris",
        board: &STANDARD,
        usual_men: 9,
        most_men: 12,
        usually_flying: true,
        moves_with_men_in_hand: false,
    },
    VariantDescription {
        title: "Twelve Men's Morris",
        board: &WITH_DIAGONALS,
        usual_men: 12,
        most_men: 12,
        usually_flying: true,
        moves_with_men_in_hand: false,
    },
    VariantDescription {
        title: "Lasker Morris",
        board: &STANDARD,
        usual_men: 10,
        most_men: 10,
        usually_flying: true,
        moves_with_men_in_hand: true,
    },
    VariantDescription {
        title: "Six Men's Morris",
        board: &TWO_RINGS,
        usual_men: 6,
        most_men: 6,
        usually_flying: false,
        moves_with_men_in_hand: false,
    },
];

impl Variant {
    /// Every game.
    pub const ALL: &[Variant] = &[Variant::Nine, Variant::Twelve, Variant::Lasker, Variant::Six];
    /// Their names, and then that of [`RuleSet::MORABARABA`].
    pub(super) const NAMES: [&str; 5] = ["nine", "twelve", "lasker", "six", "morabaraba"];

    #[inline]
    const fn description(self) -> &'static VariantDescription {
        &DESCRIPTIONS[self as usize]
    }

    /// The game's full name, such as `Lasker Morris`.
    pub const fn title(self) -> &'static str {
        self.description().title
    }

    /// The board that it is played on.
    #[inline]
    pub const fn board(self) -> &'static Board {
        self.description().board
    }

    /// The men that each side usually starts with.
    pub const fn usual_men(self) -> Men {
        Men(self.description().usual_men)
    }

    /// The most men that a side may start with. The fewest are three.
    pub const fn most_men(self) -> Men {
        Men(self.description().most_men)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Variant::NAMES[*self as usize])
    }
}

impl FromStr for Variant {
    type Err = OutOfRange;
    fn from_str(text: &str) -> Result<Variant, OutOfRange> {
        let variant = Variant::ALL.get(Rule::Variant.parse(text)?.code() as usize);
        variant.copied().ok_or_else(|| {
            OutOfRange("morabaraba is twelve with house rules: see RuleSet::MORABARABA".into())
        })
    }
}

/// What it means when every point is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// The game is drawn.
    #[default]
    Draw,
    /// The side to move is blocked, as on any other board, and loses.
    Loss,
}

/// Which men are safe from capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Protection {
    /// A man in a mill, unless all his side's men on the board are in mills.
    #[default]
    Usual,
    /// None.
    Never,
    /// Every man in a mill. Where all are, a mill takes nothing.
    Always,
}

/// What a ply takes that completes several lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DoubleMill {
    /// One man.
    #[default]
    One,
    /// A man for each line.
    Each,
}

/// Whether a man that has slid from one mill into another may go straight back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shuttle {
    /// He may.
    #[default]
    Allowed,
    /// Not on his side's next ply.
    Barred,
}

/// How men move and what ends the game: a [`Variant`] with its house rules. The default is the
/// standard game. It is the part of a [`RuleSet`] that a position knows, and
/// [`RuleSet::with`] changes it without naming it.
///
/// ```
/// use merels::{Morris, RuleSet, Variant};
///
/// let mut morris = Morris::from(Variant::Twelve);
/// morris.flying = false;
/// let rules = RuleSet::of(morris, Variant::Twelve.usual_men(), Default::default())?;
/// assert_eq!(rules.start().legal_moves().len(), 24);
/// # Ok::<(), merels::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Morris {
    /// The board, and whether men move while others are in hand.
    pub variant: Variant,
    /// Whether a side with three men in all moves them to any empty point.
    pub flying: bool,
    /// What a full board means.
    pub full_board: FullBoard,
    /// Which men are safe from capture.
    pub protection: Protection,
    /// What two mills at once take.
    pub double_mill: DoubleMill,
    /// Whether a man may go straight back from one mill to another.
    pub shuttle: Shuttle,
}

impl Morris {
    /// Nine Men's Morris, with flying.
    pub const STANDARD: Morris = Morris::usual(Variant::Nine);

    pub(super) const fn usual(variant: Variant) -> Morris {
        Morris {
            variant,
            flying: variant.description().usually_flying,
            full_board: FullBoard::Draw,
            protection: Protection::Usual,
            double_mill: DoubleMill::One,
            shuttle: Shuttle::Allowed,
        }
    }

    /// The board that it is played on.
    #[inline]
    pub const fn board(self) -> &'static Board {
        self.variant.board()
    }

    /// Whether a side with men in hand may move one on the board instead of placing.
    #[inline]
    pub const fn moves_with_men_in_hand(self) -> bool {
        self.variant.description().moves_with_men_in_hand
    }

    /// Whether a side with `hand` men in hand may move those on the board.
    #[inline]
    pub(crate) const fn may_move(self, hand: u8) -> bool {
        hand == 0 || self.moves_with_men_in_hand()
    }

    /// Whether a side with `total` men on the board and in hand flies, when it moves one.
    #[inline]
    pub(crate) const fn flies(self, total: usize) -> bool {
        self.flying && total == 3
    }

    /// Whether the game is drawn once `men` men stand on the board.
    #[inline]
    pub(crate) const fn is_drawn_with(self, men: usize) -> bool {
        matches!(self.full_board, FullBoard::Draw) && men == self.board().points().len()
    }

    /// Those of one side's `men` that a mill may take.
    #[inline]
    pub(crate) fn capturable(self, men: PointSet) -> PointSet {
        match (self.protection, men - self.board().in_mills(men)) {
            (Protection::Never, _) | (Protection::Usual, PointSet::EMPTY) => men,
            (_, loose) => loose,
        }
    }

    /// The most men that a ply takes.
    #[inline]
    pub(crate) fn most_captures(self) -> u8 {
        if self.double_mill == DoubleMill::Each { self.board().most_lines() } else { 1 }
    }

    /// Whether a position remembers the slides that are barred.
    #[inline]
    pub(crate) const fn bars_shuttle(self) -> bool {
        matches!(self.shuttle, Shuttle::Barred)
    }

    /// Whether so many men of both sides can fill the board.
    pub(super) const fn can_fill(self, men: u8) -> bool {
        men as usize >= self.board().points().len()
    }

    /// The same game with so many men of both sides, in its one form: the rule for a board that
    /// they cannot fill makes no other game.
    pub(crate) const fn for_men(self, men: u8) -> Morris {
        if self.can_fill(men) { self } else { Morris { full_board: FullBoard::Draw, ..self } }
    }

    /// Refuses the rules that do not go together.
    pub(super) fn check(self) -> Result<(), OutOfRange> {
        let other = match self.protection {
            _ if !self.bars_shuttle() => return Ok(()),
            _ if self.moves_with_men_in_hand() => self.variant.title(),
            Protection::Always => "protection always",
            _ => return Ok(()),
        };
        Err(OutOfRange(format!("merels has no game with shuttle barred and {other}")))
    }

    /// Its rules, beside the usual men and draws.
    fn rules(self) -> GameRules {
        GameRules { morris: self, ..RuleSet::from(self.variant).into() }
    }

    /// The rules that are not the variant's usual ones, as names of flags with their values.
    pub(crate) fn house_rules(self) -> impl Iterator<Item = (String, String)> {
        let unusual = Stated::of(self.rules(), Scope::Game).unusual(self.variant);
        unusual.iter().map(|setting| (setting.rule.flag(), setting.to_string()))
    }

    /// Every game with every choice of house rules.
    pub(crate) fn all() -> impl Iterator<Item = Morris> {
        let mut games = vec![Morris::STANDARD.rules()];
        for rule in Rule::within(Scope::Game).filter(|rule| !rule.counts_men()) {
            let choices = |&game: &GameRules| {
                rule.settings().filter(|&it| it != Setting::MORABARABA).map(move |setting| {
                    let mut game = game;
                    setting.apply(&mut game);
                    game
                })
            };
            games = games.iter().flat_map(choices).collect();
        }
        games.into_iter().map(|rules| rules.morris).filter(|morris| morris.check().is_ok())
    }
}

/// The variant as it is usually played.
impl From<Variant> for Morris {
    fn from(variant: Variant) -> Morris {
        Morris::usual(variant)
    }
}

impl Default for Morris {
    fn default() -> Morris {
        Morris::STANDARD
    }
}

/// The variant's title, and each house rule: `Twelve Men's Morris, flying off`.
impl fmt::Display for Morris {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.variant.title())?;
        self.house_rules()
            .try_for_each(|(rule, value)| write!(f, ", {} {value}", rule.replace('-', " ")))
    }
}
