//! Rules as far as somebody has stated them: in a record's tags, in flags or in a request.
//!
//! Saved games depend on the tags' names and values, so they never change.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;

use super::ReadError;
use super::text::{excerpt, is_among};
use crate::rules::{DrawLimit, FullBoard, GameRules, Men, Morris, RuleSet, Variant};

pub(super) const VARIANT: &str = "Variant";
const MEN: &str = "Men";
const FLYING: &str = "Flying";
const FULL_BOARD: &str = "FullBoard";
const DRAW_LIMIT: &str = "DrawLimit";
const REPETITION: &str = "Repetition";
const MAX_PLIES: &str = "MaxPlies";
const COUNT_PLACEMENTS: &str = "CountPlacements";

/// The tags that hold a rule.
pub(super) const RULE_TAGS: [&str; 8] =
    [VARIANT, MEN, FLYING, FULL_BOARD, DRAW_LIMIT, REPETITION, MAX_PLIES, COUNT_PLACEMENTS];

/// Other tags that may name the game.
pub(super) const GAME_TAGS: [&str; 4] = ["Game", "GameType", "Rules", "RuleSet"];

/// What each game is called, as [`stem`] gives it.
const ALIASES: [(Variant, &str); 4] = [
    (Variant::Nine, "nine 9 9mm standard standard9mm normal classic mill mills merels mühle"),
    (Variant::Twelve, "twelve 12 12mm"),
    (Variant::Lasker, "lasker ten 10"),
    (Variant::Six, "six 6 6mm"),
];

/// Options that we do not have, each with Sanmill's presets that set it.
const REFUSED_PRESETS: [(&str, &str); 5] = [
    ("restrictRepeatedMillsFormation", "morabaraba"),
    ("oneTimeUseMill", "russianmill onetimemill"),
    ("enableInterventionCapture", "mulmulan"),
    ("isDefenderMoveFirst", "nerenchi"),
    ("millFormationActionInPlacingPhase", "dooz chamgonu zhiqi chengsanqi dasanqi elfilja"),
];

/// Some of a game's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    pub variant: Option<Variant>,
    pub men: Option<Men>,
    pub flying: Option<bool>,
    pub full_board: Option<FullBoard>,
    pub draw_limit: Option<DrawLimit>,
    pub repetition: Option<bool>,
    pub max_plies: Option<Option<u32>>,
    pub count_placements: Option<bool>,
}

impl From<RuleSet> for Stated {
    fn from(rule_set: RuleSet) -> Stated {
        let morris = rule_set.morris();
        let can_fill = 2 * usize::from(rule_set.men.get()) >= morris.board().points().len();
        Stated {
            variant: Some(morris.variant),
            men: Some(rule_set.men),
            flying: Some(morris.flying),
            full_board: can_fill.then_some(morris.full_board),
            draw_limit: Some(rule_set.draw_limit),
            ..Stated::default()
        }
    }
}

impl From<GameRules> for Stated {
    fn from(rules: GameRules) -> Stated {
        Stated {
            repetition: Some(rules.repetition),
            max_plies: Some(rules.max_plies),
            count_placements: Some(rules.count_placements),
            ..rules.rule_set().into()
        }
    }
}

impl Stated {
    /// These rules, and those of `other` where these are silent.
    pub fn or(self, other: Stated) -> Stated {
        Stated {
            variant: self.variant.or(other.variant),
            men: self.men.or(other.men),
            flying: self.flying.or(other.flying),
            full_board: self.full_board.or(other.full_board),
            draw_limit: self.draw_limit.or(other.draw_limit),
            repetition: self.repetition.or(other.repetition),
            max_plies: self.max_plies.or(other.max_plies),
            count_placements: self.count_placements.or(other.count_placements),
        }
    }

    /// `base` with these rules in place of its own. Another variant starts from its usual ones.
    pub fn over(self, base: GameRules) -> Result<GameRules, ReadError> {
        let other = self.variant.filter(|&variant| variant != base.morris.variant);
        let game = other.map_or(base.rule_set(), RuleSet::from);
        let morris = Morris {
            flying: self.flying.unwrap_or(game.morris().flying),
            full_board: self.full_board.unwrap_or(game.morris().full_board),
            ..game.morris()
        };
        let limit = self.draw_limit.unwrap_or(base.draw_limit);
        let rule_set = RuleSet::of(morris, self.men.unwrap_or(game.men), limit);
        Ok(self.draws_over(base).with_rule_set(rule_set.map_err(ReadError::other_game)?))
    }

    /// `base` with these rules of drawing in place of its own.
    pub(super) fn draws_over(self, base: GameRules) -> GameRules {
        GameRules {
            draw_limit: self.draw_limit.unwrap_or(base.draw_limit),
            repetition: self.repetition.unwrap_or(base.repetition),
            max_plies: self.max_plies.unwrap_or(base.max_plies),
            count_placements: self.count_placements.unwrap_or(base.count_placements),
            ..base
        }
    }

    /// The rules as tags, the four that say which game it is first.
    pub(super) fn tags(self) -> [(&'static str, Option<String>); 8] {
        let switch = |on| if on { "on" } else { "off" }.to_owned();
        let plies = |most: Option<u32>| most.map_or("none".into(), |plies| plies.to_string());
        [
            (VARIANT, self.variant.map(|variant| variant.title().to_owned())),
            (MEN, self.men.map(|men| men.to_string())),
            (FLYING, self.flying.map(switch)),
            (FULL_BOARD, self.full_board.map(|rule| rule.to_string())),
            (DRAW_LIMIT, self.draw_limit.map(|limit| limit.to_string())),
            (REPETITION, self.repetition.map(switch)),
            (MAX_PLIES, self.max_plies.map(plies)),
            (COUNT_PLACEMENTS, self.count_placements.map(switch)),
        ]
    }

    /// Checks that these rules and `other` can be of one game. `who` introduces each in the error.
    pub(super) fn agree(self, other: Stated, who: [&str; 2]) -> Result<(), ReadError> {
        for pair in self.tags().into_iter().zip(other.tags()).take(4) {
            if let ((name, Some(ours)), (_, Some(theirs))) = pair
                && ours != theirs
            {
                let [we, they] = who;
                let cause = format_args!("{we} {name} \"{ours}\", but {they} \"{theirs}\"");
                return Err(ReadError::other_game(cause));
            }
        }
        Ok(())
    }

    /// Takes the rule that the tag `name` holds, if it holds one.
    pub(super) fn read_tag(&mut self, name: &str, value: &str) -> Result<(), ReadError> {
        fn parse<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T, ReadError> {
            value.parse().map_err(|cause| {
                ReadError::syntax(format_args!("the tag {name} is \"{}\": {cause}", excerpt(value)))
            })
        }
        let wanted = || ReadError::expected(&format!("on or off in the tag {name}"), value);
        let switch = || switch(value).ok_or_else(wanted).map(Some);
        match RULE_TAGS.into_iter().find(|tag| tag.eq_ignore_ascii_case(name)) {
            Some(VARIANT) => self.name_game(name, value)?,
            Some(MEN) => self.men = Some(parse(name, value)?),
            Some(FLYING) => self.flying = switch()?,
            Some(FULL_BOARD) => self.full_board = Some(parse(name, value)?),
            Some(DRAW_LIMIT) => self.draw_limit = Some(parse(name, value)?),
            Some(REPETITION) => self.repetition = switch()?,
            Some(COUNT_PLACEMENTS) => self.count_placements = switch()?,
            Some(MAX_PLIES) if value.eq_ignore_ascii_case("none") => self.max_plies = Some(None),
            Some(MAX_PLIES) => self.max_plies = Some(Some(parse::<NonZeroU32>(name, value)?.get())),
            // PlayOK numbers its games, and the mill game is 70.
            _ if name.eq_ignore_ascii_case("GameType")
                && value
                    .split(',')
                    .next()
                    .is_some_and(|n| n.parse().is_ok_and(|n: u32| n != 70)) =>
            {
                let cause = format_args!("the GameType \"{}\" is another game", excerpt(value));
                return Err(ReadError::other_game(cause));
            }
            _ if is_among(name, &["Rules", "RuleSet"]) => self.name_game(name, value)?,
            // The others hold other things too, such as a game's number.
            _ if is_among(name, &GAME_TAGS)
                && value.contains(char::is_alphabetic)
                && (is_title(value) || named(&ALIASES, value).is_some()) =>
            {
                self.name_game(name, value)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the game called `name` in `tag`. Sanmill's `Custom` says only that a setting was changed.
    fn name_game(&mut self, tag: &str, name: &str) -> Result<(), ReadError> {
        let (variant, name) = (named(&ALIASES, name), excerpt(name));
        if let Some(option) = named(&REFUSED_PRESETS, &name) {
            return Err(ReadError::other_game(format_args!(
                "the {tag} \"{name}\", as Sanmill plays it, has a rule that merels does not: \
                 {option}; to judge it without, write nine, twelve, lasker or six in its place"
            )));
        }
        if variant.is_none() && !is_among(&stem(&name), &["", "custom", "default", "fromposition"])
        {
            return Err(ReadError::other_game(format_args!(
                "the {tag} \"{name}\" is not a game that merels has: nine, twelve, lasker or six"
            )));
        }
        let named = Stated { variant, ..Stated::default() };
        self.agree(named, ["the record gives", "also"])?;
        self.variant = self.variant.or(variant);
        Ok(())
    }
}

/// Whether `value` says that a rule is on.
pub(crate) fn switch(value: &str) -> Option<bool> {
    let is_on = is_among(value, &["on", "true", "yes", "1"]);
    (is_on || is_among(value, &["off", "false", "no", "0"])).then_some(is_on)
}

/// The letters and digits of a game's name, without `men's morris`.
fn stem(name: &str) -> String {
    let letters = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let ends = ["smorris", "morris", "mens", "men", "mans", "man"];
    ends.iter().fold(&*letters, |stem, end| stem.strip_suffix(end).unwrap_or(stem)).to_owned()
}

/// The entry of `table` that lists `name`.
fn named<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    let stem = stem(name);
    table.iter().find(|(_, names)| names.split(' ').any(|name| name == stem)).map(|entry| entry.0)
}

/// Whether `text` can only be the name of a game, ours or not.
pub(super) fn is_title(text: &str) -> bool {
    let lower = text.to_lowercase();
    match lower.split([' ', '_', '-']).collect::<Vec<_>>()[..] {
        [_, men, "morris"] if men.starts_with("men") => true,
        [_, "morris"] if named(&ALIASES, text).is_some() => true,
        _ => named(&REFUSED_PRESETS, text).is_some(),
    }
}
