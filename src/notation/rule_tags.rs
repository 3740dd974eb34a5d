//! Rules as a record's tags give them, and the names that games go by.

use super::ReadError;
use super::text::{excerpt, is_among};
use crate::rules::{Rule, Scope, Setting, Stated, Variant};

/// Other tags that may name the game.
pub(super) const GAME_TAGS: [&str; 4] = ["Game", "GameType", "Rules", "RuleSet"];

/// What each game is called, as [`stem`] gives it.
const ALIASES: [(&str, &str); 5] = [
    ("nine", "nine 9 9mm standard standard9mm normal classic mill mills merels mühle"),
    ("twelve", "twelve 12 12mm"),
    ("lasker", "lasker ten 10"),
    ("six", "six 6 6mm"),
    ("morabaraba", "morabaraba"),
];

/// Options that we do not have, each with Sanmill's presets that set it.
const REFUSED_PRESETS: [(&str, &str); 4] = [
    ("oneTimeUseMill", "russianmill onetimemill"),
    ("enableInterventionCapture", "mulmulan"),
    ("isDefenderMoveFirst", "nerenchi"),
    ("millFormationActionInPlacingPhase", "dooz chamgonu zhiqi chengsanqi dasanqi elfilja"),
];

/// The value of the tag that holds `setting`.
pub(super) fn tag_value(setting: Setting) -> String {
    match setting.rule {
        Rule::Variant => Variant::ALL[setting.code() as usize].title().into(),
        _ => setting.to_string(),
    }
}

impl Stated {
    /// Checks that these rules and `other` can be of one game. `who` introduces each in the error.
    pub(super) fn agree(self, other: Stated, [we, they]: [&str; 2]) -> Result<(), ReadError> {
        let mut both = Rule::within(Scope::Game).filter_map(|it| self.get(it).zip(other.get(it)));
        let Some((ours, theirs)) = both.find(|(ours, theirs)| ours != theirs) else {
            return Ok(());
        };
        let (tag, ours, theirs) = (ours.rule.tag(), tag_value(ours), tag_value(theirs));
        Err(ReadError::other_game(format_args!("{we} {tag} \"{ours}\", but {they} \"{theirs}\"")))
    }

    /// Takes the rule that the tag `name` holds, if it holds one.
    pub(super) fn read_tag(&mut self, name: &str, value: &str) -> Result<(), ReadError> {
        match Rule::named(name) {
            Some(Rule::Variant) => self.name_game(name, value)?,
            Some(rule) => self.set(rule.parse(value).map_err(|cause| {
                ReadError::syntax(format_args!("the tag {name} is \"{}\": {cause}", excerpt(value)))
            })?),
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
                "the {tag} \"{name}\" is not a game that merels has: nine, twelve, morabaraba, lasker or six"
            )));
        }
        let named = variant.and_then(|name| Rule::Variant.parse(name).ok()).into_iter().collect();
        self.agree(named, ["the record gives", "also"])?;
        *self = self.or(named);
        Ok(())
    }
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
        _ => named(&REFUSED_PRESETS, text).is_some() || stem(text) == "morabaraba",
    }
}
