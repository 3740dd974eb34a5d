//! The table of rules. Each rule is described here and nowhere else: flags, queries, JSON, tags,
//! columns, folder names, engine options, Python's keywords and the page's form all follow from
//! its row.

use std::fmt;
use std::ops::RangeInclusive;

use super::{
    DoubleMill, DrawLimit, FullBoard, GameRules, Men, OutOfRange, Protection, Shuttle, Variant,
};

/// A rule that can be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Variant,
    Men,
    Hands,
    Flying,
    FullBoard,
    Protection,
    DoubleMill,
    Shuttle,
    DrawLimit,
    EndgameLimit,
    Repetition,
    MaxPlies,
    CountPlacements,
    SanmillDraws,
}

/// The values that a rule takes. Each is kept as a number, its *code*.
pub(crate) enum RuleValues {
    /// One of these names, whose place in the list is its code.
    Named(&'static [&'static str]),
    /// `off` or `on`, which are 0 and 1.
    Switch,
    Number(RangeInclusive<u32>),
    /// A number, or `none`, which is 0.
    Limit(RangeInclusive<u32>),
    /// Two numbers, as in `9,8`, in the code's two bytes. Or `none`, which is 0.
    Pair(RangeInclusive<u32>),
}

/// What a rule bears on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(crate) enum Scope {
    /// Which game it is. A record that gives it another value is of another game.
    Game,
    /// The tables, but not the moves: any game can be judged under any value.
    Tables,
    /// A game with its history, which the tables do not see.
    History,
}

/// A row of the table. Released flags, files and requests hold its names, so they never change.
pub(crate) struct RuleRow {
    /// Its name in queries, JSON and Python. Its flag and its tag are this in another case.
    pub name: &'static str,
    /// What it means, for `--help` and the API's description.
    pub about: &'static str,
    pub values: RuleValues,
    pub scope: Scope,
    /// Its column in an export, where that is not `rules_` and its name.
    column: Option<&'static str>,
    /// Sanmill's option, with its number for each of our codes where those differ.
    pub sanmill: Option<(&'static str, &'static [u32])>,
    /// Whether it makes a difference beside the other rules. If not, records leave it out.
    pub matters: fn(&GameRules) -> bool,
    /// Whether it is seldom set. Records and rows then name it only where it is not as usual.
    pub is_rare: bool,
    get: fn(&GameRules) -> u32,
    set: fn(&mut GameRules, u32),
}

/// What most rows have.
const PLAIN: RuleRow = RuleRow {
    name: "",
    about: "",
    values: RuleValues::Switch,
    scope: Scope::Game,
    column: None,
    sanmill: None,
    matters: |_| true,
    is_rare: false,
    get: |_| 0,
    set: |_, _| {},
};

/// The default of each is that of the variant, from `GameRules::from`.
static TABLE: [(Rule, RuleRow); Rule::COUNT] = [
    (
        Rule::Variant,
        RuleRow {
            name: "variant",
            about: "The game. Each brings its usual men and rules. morabaraba is twelve with the \
                    shuttle barred, a draw limit of 100 and an endgame limit of 10",
            values: RuleValues::Named(&Variant::NAMES),
            get: |rules| rules.morris.variant as u32,
            set: |rules, code| rules.morris.variant = Variant::ALL[code as usize],
            ..PLAIN
        },
    ),
    (
        Rule::Men,
        RuleRow {
            name: "men",
            about: "Men a side: at most 12, in lasker 10 and in six 6",
            values: RuleValues::Number(Men::RANGE),
            column: Some("rules_men_per_side"),
            sanmill: Some(("PiecesCount", &[])),
            get: |rules| rules.rule_set().men().0.into(),
            set: |rules, code| rules.hands = [Men(code as u8); 2],
            ..PLAIN
        },
    ),
    (
        Rule::Hands,
        RuleRow {
            name: "hands",
            about: "The men of White and of Black, for a handicap",
            values: RuleValues::Pair(Men::RANGE),
            is_rare: true,
            get: |rules| match rules.hands.map(Men::get) {
                [white, black] if white == black => 0,
                hands => u16::from_be_bytes(hands).into(),
            },
            set: |rules, code| match (code as u16).to_be_bytes() {
                [0, 0] => rules.hands = [rules.rule_set().men(); 2],
                hands => rules.hands = hands.map(Men),
            },
            ..PLAIN
        },
    ),
    (
        Rule::Flying,
        RuleRow {
            name: "flying",
            about: "Whether a side with three men moves them to any empty point",
            sanmill: Some(("MayFly", &[])),
            get: |rules| rules.morris.flying.into(),
            set: |rules, code| rules.morris.flying = code == 1,
            ..PLAIN
        },
    ),
    (
        Rule::FullBoard,
        RuleRow {
            name: "full_board",
            about: "What a full board is for White, with twelve men a side",
            values: RuleValues::Named(&["draw", "loss"]),
            sanmill: Some(("BoardFullAction", &[4, 0])),
            matters: |rules| rules.morris.can_fill(rules.hands[0].0 + rules.hands[1].0),
            get: |rules| rules.morris.full_board as u32,
            set: |rules, code| {
                rules.morris.full_board = [FullBoard::Draw, FullBoard::Loss][code as usize];
            },
            ..PLAIN
        },
    ),
    (
        Rule::Protection,
        RuleRow {
            name: "protection",
            about: "When a man in a mill is safe: unless all are in mills, never, or always",
            values: RuleValues::Named(&["usual", "never", "always"]),
            sanmill: Some(("MayRemoveFromMillsAlways", &[0, 1])),
            is_rare: true,
            get: |rules| rules.morris.protection as u32,
            set: |rules, code| {
                let all = [Protection::Usual, Protection::Never, Protection::Always];
                rules.morris.protection = all[code as usize];
            },
            ..PLAIN
        },
    ),
    (
        Rule::DoubleMill,
        RuleRow {
            name: "double_mill",
            about: "Whether a ply that closes several mills takes one man, or a man for each",
            values: RuleValues::Named(&["one", "each"]),
            sanmill: Some(("MayRemoveMultiple", &[])),
            is_rare: true,
            get: |rules| rules.morris.double_mill as u32,
            set: |rules, code| {
                rules.morris.double_mill = [DoubleMill::One, DoubleMill::Each][code as usize];
            },
            ..PLAIN
        },
    ),
    (
        Rule::Shuttle,
        RuleRow {
            name: "shuttle",
            about: "Whether a man that has slid from one mill into another may go straight back",
            values: RuleValues::Named(&["allowed", "barred"]),
            sanmill: Some(("RestrictRepeatedMillsFormation", &[])),
            is_rare: true,
            get: |rules| rules.morris.shuttle as u32,
            set: |rules, code| {
                rules.morris.shuttle = [Shuttle::Allowed, Shuttle::Barred][code as usize];
            },
            ..PLAIN
        },
    ),
    (
        Rule::DrawLimit,
        RuleRow {
            name: "draw_limit",
            about: "Plies in a row without a capture that draw the game",
            values: RuleValues::Limit(DrawLimit::RANGE),
            scope: Scope::Tables,
            column: Some("rules_draw_limit_plies"),
            sanmill: Some(("NMoveRule", &[])),
            get: |rules| rules.draw_limit.plies().unwrap_or(0),
            set: |rules, code| rules.draw_limit.plies = limit(code),
            ..PLAIN
        },
    ),
    (
        Rule::EndgameLimit,
        RuleRow {
            name: "endgame_limit",
            about: "A shorter draw limit while a side has three men on the board",
            values: RuleValues::Limit(DrawLimit::RANGE),
            scope: Scope::Tables,
            column: Some("rules_endgame_limit_plies"),
            sanmill: Some(("EndgameNMoveRule", &[])),
            is_rare: true,
            get: |rules| rules.draw_limit.endgame().plies().unwrap_or(0),
            set: |rules, code| rules.draw_limit.endgame = limit(code),
            ..PLAIN
        },
    ),
    (
        Rule::Repetition,
        RuleRow {
            name: "repetition",
            about: "The draw when a position stands for the third time",
            scope: Scope::History,
            sanmill: Some(("ThreefoldRepetitionRule", &[])),
            get: |rules| rules.repetition.into(),
            set: |rules, code| rules.repetition = code == 1,
            ..PLAIN
        },
    ),
    (
        Rule::MaxPlies,
        RuleRow {
            name: "max_plies",
            about: "Plies after which the whole game is drawn",
            values: RuleValues::Limit(1..=u32::MAX),
            scope: Scope::History,
            get: |rules| rules.max_plies.unwrap_or(0),
            set: |rules, code| rules.max_plies = (code > 0).then_some(code),
            ..PLAIN
        },
    ),
    (
        Rule::CountPlacements,
        RuleRow {
            name: "count_placements",
            about: "Placements count toward the draw limit too",
            scope: Scope::History,
            get: |rules| rules.count_placements.into(),
            set: |rules, code| rules.count_placements = code == 1,
            ..PLAIN
        },
    ),
    (
        Rule::SanmillDraws,
        RuleRow {
            name: "sanmill_draws",
            about: "Draws are called as Sanmill calls them: repetition does not count the position \
                    that a placement or a capture leaves, and a block on the limit's last ply draws",
            scope: Scope::History,
            matters: |rules| rules.sanmill_draws,
            get: |rules| rules.sanmill_draws.into(),
            set: |rules, code| rules.sanmill_draws = code == 1,
            ..PLAIN
        },
    ),
];

fn limit(code: u32) -> u8 {
    DrawLimit::new(code).unwrap_or(DrawLimit::NONE).plies
}

impl Rule {
    pub const COUNT: usize = 14;

    /// Whether it is one of the two ways to give the men.
    pub fn counts_men(self) -> bool {
        matches!(self, Rule::Men | Rule::Hands)
    }

    /// The rules that bear on `scope`, or on a narrower one.
    pub fn within(scope: Scope) -> impl Iterator<Item = Rule> {
        Rule::all().filter(move |rule| rule.row().scope <= scope)
    }

    pub fn all() -> impl Iterator<Item = Rule> {
        TABLE.iter().map(|(rule, _)| *rule)
    }

    /// The rule with this name, flag or tag, in any letter case.
    pub fn named(name: &str) -> Option<Rule> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|sign| !b"_-".contains(sign)).map(|sign| sign.to_ascii_lowercase())
        }
        Rule::all().find(|rule| letters(rule.row().name).eq(letters(name)))
    }

    pub fn row(self) -> &'static RuleRow {
        &TABLE[self as usize].1
    }

    /// Its flag, without the dashes that open it: `draw-limit`.
    pub fn flag(self) -> String {
        self.row().name.replace('_', "-")
    }

    /// Its tag in a record: `DrawLimit`.
    pub fn tag(self) -> String {
        let words = self.row().name.split('_');
        words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }

    /// Its column in an export.
    pub fn column(self) -> String {
        self.row().column.map_or_else(|| format!("rules_{}", self.row().name), str::to_owned)
    }

    /// Its value in `rules`.
    pub fn of(self, rules: &GameRules) -> Setting {
        Setting { rule: self, code: (self.row().get)(rules) }
    }

    /// The value with this code, if there is one.
    pub fn at(self, code: u32) -> Option<Setting> {
        let is_value = match &self.row().values {
            RuleValues::Named(names) => (code as usize) < names.len(),
            RuleValues::Switch => code < 2,
            RuleValues::Number(range) => range.contains(&code),
            RuleValues::Limit(range) => code == 0 || range.contains(&code),
            RuleValues::Pair(range) => {
                code == 0 || range.contains(&(code >> 8)) && range.contains(&(code & 0xff))
            }
        };
        is_value.then_some(Setting { rule: self, code })
    }

    /// Every value. A limit has too many to go through, and a pair gives only `none`.
    pub fn settings(self) -> impl Iterator<Item = Setting> {
        (0..).map(move |code| self.at(code)).skip_while(Option::is_none).map_while(|it| it)
    }

    /// Reads a value as flags, queries and tags spell it, in any letter case.
    pub fn parse(self, text: &str) -> Result<Setting, OutOfRange> {
        let is = |word: &str| word.eq_ignore_ascii_case(text);
        let code = match &self.row().values {
            RuleValues::Named(names) => (0..).zip(*names).find(|it| is(it.1)).map(|it| it.0),
            RuleValues::Switch => switch(text).map(u32::from),
            RuleValues::Limit(_) | RuleValues::Pair(_) if is("none") => Some(0),
            RuleValues::Pair(_) => text
                .trim_matches(['(', ')', '[', ']'])
                .split_once(',')
                .and_then(|(first, second)| {
                    let [first, second] = [first, second].map(|number| number.trim().parse().ok());
                    Some(u16::from_be_bytes([first?, second?]).into()).filter(|&code| code > 0)
                }),
            RuleValues::Number(_) | RuleValues::Limit(_) => {
                text.parse().ok().filter(|&code| code > 0)
            }
        };
        code.and_then(|code| self.at(code)).ok_or_else(|| self.out_of_range())
    }

    pub(super) fn out_of_range(self) -> OutOfRange {
        OutOfRange(format!("{} must be {}", self.row().name.replace('_', " "), self.row().values))
    }
}

/// The values in words: `on or off`.
impl fmt::Display for RuleValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RuleValues::Named([others @ .., last]) => write!(f, "{} or {last}", others.join(", ")),
            RuleValues::Named([]) | RuleValues::Switch => f.write_str("on or off"),
            RuleValues::Number(range) => write!(f, "from {} to {}", range.start(), range.end()),
            RuleValues::Limit(range) => {
                write!(f, "from {} to {}, or none", range.start(), range.end())
            }
            RuleValues::Pair(range) => {
                write!(f, "two numbers from {} to {}, as in 9,8", range.start(), range.end())
            }
        }
    }
}

/// Whether `text` says that something is on.
pub(crate) fn switch(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 6]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_on = is_among(["on", "true", "yes", "1", "t", "y"]);
    (is_on || is_among(["off", "false", "no", "0", "f", "n"])).then_some(is_on)
}

/// A rule with one of its values. It prints as the value, the way that [`Rule::parse`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub rule: Rule,
    code: u32,
}

impl Setting {
    /// The name that stands for several rules. A [`Stated`](super::Stated) holds those in its place.
    pub const MORABARABA: Setting =
        Setting { rule: Rule::Variant, code: Variant::ALL.len() as u32 };

    pub const fn code(self) -> u32 {
        self.code
    }

    /// Sets it in `rules`, which may then no longer make a game.
    pub(super) fn apply(self, rules: &mut GameRules) {
        (self.rule.row().set)(rules, self.code);
    }
}

impl From<Variant> for Setting {
    fn from(variant: Variant) -> Setting {
        Setting { rule: Rule::Variant, code: variant as u32 }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule.row().values {
            RuleValues::Named(names) => f.pad(names[self.code as usize]),
            RuleValues::Switch => f.pad(["off", "on"][self.code as usize]),
            RuleValues::Limit(_) | RuleValues::Pair(_) if self.code == 0 => f.pad("none"),
            RuleValues::Pair(_) => f.pad(&format!("{},{}", self.code >> 8, self.code & 0xff)),
            RuleValues::Number(_) | RuleValues::Limit(_) => self.code.fmt(f),
        }
    }
}

/// In JSON a switch is `true` or `false`, and no limit is `null`.
impl serde::Serialize for Setting {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.rule.row().values {
            RuleValues::Limit(_) | RuleValues::Pair(_) if self.code == 0 => {
                serializer.serialize_none()
            }
            RuleValues::Named(_) | RuleValues::Pair(_) => serializer.collect_str(self),
            RuleValues::Switch => serializer.serialize_bool(self.code == 1),
            RuleValues::Number(_) | RuleValues::Limit(_) => serializer.serialize_u32(self.code),
        }
    }
}

#[test]
fn each_row_reads_back_what_it_sets_and_touches_no_other_rule() {
    for (place, rule) in Rule::all().enumerate() {
        assert_eq!((rule as usize, Rule::named(&rule.tag())), (place, Some(rule)));
        for setting in rule.settings().take(260).filter(|&it| it != Setting::MORABARABA) {
            let (before, mut after) = (GameRules::default(), GameRules::default());
            setting.apply(&mut after);
            assert_eq!(rule.parse(&rule.of(&after).to_string()), Ok(setting));
            assert!(
                Rule::all().all(|other| other == rule || other.of(&after) == other.of(&before))
            );
        }
    }
}
