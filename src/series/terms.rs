//! How an outside engine is told the rules, going by the options that it declares.
//!
//! The rules of moving must be the match's. Those of drawing need only come close, since the
//! match has its own referee.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use crate::notation::{SanmillOptions, check_board};
use crate::rules::{GameRules, Rule, Scope};
use crate::series::dialect::{
    EARLY_FLIGHTS, LIMIT, MAX_PLIES, VARIANT, key, rule_of, rule_options,
};

const REPETITION: &str = "ThreefoldRepetitionRule";
/// The numbers of plies, for which 0 means no end.
const LENGTHS: [&str; 3] = [LIMIT, "EndgameNMoveRule", MAX_PLIES];

/// An engine's options, each with the numbers that it takes.
#[derive(Default)]
pub(super) struct Declared(HashMap<String, RangeInclusive<u32>>);

/// What to tell an engine.
#[derive(Default)]
pub(super) struct Agreement {
    /// Names and values for `setoption`.
    pub options: Vec<(String, String)>,
    /// Where the engine's rules will differ, in words.
    pub differences: Vec<String>,
    /// The options that set this game apart from the standard one, and whether it declares each.
    pub unusual: Vec<(String, bool)>,
}

impl Declared {
    /// Takes note of `line`, if it declares an option.
    pub fn read(&mut self, line: &str) {
        let declaration = line.strip_prefix("option name ").and_then(|it| it.split_once(" type "));
        let Some((name, kind)) = declaration else { return };
        let bound =
            |word| kind.split_whitespace().skip_while(|&it| it != word).nth(1)?.parse().ok();
        self.0.insert(key(name), bound("min").unwrap_or(0)..=bound("max").unwrap_or(u32::MAX));
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(&key(name))
    }

    /// The options for a match under `rules`. It is an error if the engine cannot play that game.
    pub fn agree(&self, rules: GameRules, early_flights: bool) -> Result<Agreement> {
        if !self.has(VARIANT) {
            check_board(rules.morris)?;
        }
        let mut agreement = Agreement::default();
        let standard = rule_options(GameRules::default(), early_flights);
        for (name, mut value) in rule_options(rules, early_flights) {
            let name = name.as_str();
            let range = self.0.get(&key(name));
            // Sanmill's own option says the rest, and a FEN the hands.
            if range.is_none() && matches!(Rule::named(name), Some(Rule::Protection | Rule::Hands))
            {
                ensure!(value != "always", "it has no option for protection always");
                continue;
            }
            let outside = range.zip(value.parse().ok()).filter(|(range, n)| !range.contains(n));
            if let Some((range, number)) = outside {
                let (&least, &most) = (range.start(), range.end());
                let takes = format!("takes {name} only from {least} to {most}");
                ensure!(LENGTHS.contains(&name), "it {takes}, and this game needs {number}");
                value = if (1..least).contains(&number) { least } else { most }.to_string();
                agreement.differences.push(format!("{takes}, so it is given {value}"));
            }
            let is_of_drawing = LENGTHS.contains(&name)
                || rule_of(name).is_some_and(|it| it.row().scope > Scope::Game);
            if !is_of_drawing
                && name != VARIANT
                && !standard.contains(&(name.into(), value.clone()))
            {
                agreement.unusual.push((name.into(), range.is_some()));
            }
            if range.is_some() || [LIMIT, REPETITION].contains(&name) {
                agreement.options.push((name.into(), value));
            }
        }
        // Otherwise Sanmill goes by depths that are meant for its developers' tests.
        agreement
            .options
            .extend(self.has("DeveloperMode").then(|| ("DeveloperMode".into(), "false".into())));
        Ok(agreement)
    }
}

/// Checks that the user's `options` leave an engine playing the game of `rules`.
pub(super) fn check_options(options: &[(String, String)], rules: GameRules) -> Result<()> {
    let mut stated = SanmillOptions::default();
    for (name, value) in options {
        if [VARIANT, EARLY_FLIGHTS].map(key).contains(&key(name)) {
            bail!("the match sets {name} itself");
        }
        if !LENGTHS.map(key).contains(&key(name)) {
            stated.set(name, value)?;
        }
    }
    let theirs = stated.over(rules)?.rule_set();
    ensure!(
        theirs == rules.rule_set(),
        "they make the game {theirs}, which is not the match's; choose a game with --variant \
         and the other rules' flags"
    );
    Ok(())
}
