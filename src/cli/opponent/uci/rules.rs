//! The client's rules, as its options state them.
//!
//! They are set one at a time, and only together do they make a game. While they make none that we
//! have, no position has an answer.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::machine::{PROFILE, Refusal};
use super::setting::{SetOption, check, spin};
use crate::lines::quoted;
use crate::notation::SanmillOptions;
use crate::rules::{GameRules, Rule, RuleValues, Setting, Stated};
use crate::series::dialect::{
    EARLY_FLIGHTS, LIMIT, MOVES_IN_PLACING, own_rules, rule_of, rule_options,
};

/// The greatest length that is offered. Clients keep a number in 32 bits with a sign.
const LONGEST_GAME: u64 = 1_000_000;

pub(super) struct ClientRules {
    /// The rules that the flags give.
    base: GameRules,
    /// Those of the options that Sanmill does not have.
    own: Vec<Setting>,
    sanmills: SanmillOptions,
    /// Why an option's latest value could not be read, by its name.
    unread: BTreeMap<String, String>,
    /// Whether the draw limit is the client's, and not just our default.
    pub has_limit: bool,
    /// Whether it wants every fault as an error that a program can read, and no move after one.
    pub is_strict: bool,
    early_flights: Option<bool>,
    moves_as_sanmill: bool,
}

impl ClientRules {
    pub fn new(base: GameRules, has_limit: bool) -> ClientRules {
        ClientRules {
            base,
            own: Vec::new(),
            sanmills: SanmillOptions::default(),
            unread: BTreeMap::new(),
            has_limit,
            is_strict: false,
            early_flights: None,
            moves_as_sanmill: false,
        }
    }

    /// Each option's name, and its type and default.
    pub fn declarations(&self) -> Vec<(String, String)> {
        let declare = |(name, value): (String, String)| {
            let rule = rule_of(&name);
            let sanmills = |rule: Rule| rule.row().sanmill.filter(|it| it.0 == name);
            let kind = match rule.map(|rule| (&rule.row().values, sanmills(rule))) {
                Some((RuleValues::Named(names), None)) => {
                    format!("combo default {value} var {}", names.join(" var "))
                }
                _ if value.parse::<bool>().is_ok() => check(value),
                Some((RuleValues::Pair(_), _)) => format!("string default {value}"),
                Some((RuleValues::Named(_), Some((_, numbers)))) => {
                    // One that comes into play with other rules then has Sanmill's default.
                    let is_set = rule.is_some_and(|rule| (rule.row().matters)(&self.base));
                    let most = numbers.iter().max().copied().unwrap_or(0);
                    spin(if is_set { &value } else { "0" }, 0, most.into())
                }
                Some((RuleValues::Number(range), _)) => {
                    spin(value, (*range.start()).into(), (*range.end()).into())
                }
                Some((RuleValues::Limit(range), _)) => {
                    let value = rule.map_or(0, |rule| rule.of(&self.base).code());
                    spin(value, 0, LONGEST_GAME.min((*range.end()).into()))
                }
                _ => check(value),
            };
            (name, kind)
        };
        rule_options(self.base, true).into_iter().map(declare).collect()
    }

    /// Sets a rule, and says whether `setting` is one.
    pub fn set(&mut self, setting: &SetOption<'_>) -> Result<bool> {
        let read = self.read(setting);
        match &read {
            Ok(_) => self.unread.remove(&setting.key),
            Err(error) => self.unread.insert(setting.key.clone(), format!("{error:#}")),
        };
        read
    }

    fn read(&mut self, setting: &SetOption<'_>) -> Result<bool> {
        if let Some(rule) = own_rules().find(|rule| setting.is(&rule.tag())) {
            let is_none = matches!(rule.row().values, RuleValues::Limit(_)) && setting.value == "0";
            let value = rule.parse(if is_none { "none" } else { setting.value });
            self.own.retain(|earlier| earlier.rule != rule);
            self.own.push(
                value.with_context(|| format!("{} is {}", setting.name, quoted(setting.value)))?,
            );
        } else if setting.is("StrictRefereeProfile") {
            let value = quoted(setting.value);
            ensure!(
                setting.value == PROFILE,
                "{} is {value}, but there is only {PROFILE}",
                setting.name
            );
        } else if setting.is(EARLY_FLIGHTS) {
            self.early_flights = Some(setting.switch()?);
        } else if !self.sanmills.set(setting.name, setting.value)? {
            return Ok(false);
        }
        self.has_limit |= setting.is(LIMIT) || self.own.contains(&Setting::MORABARABA);
        self.moves_as_sanmill |= setting.is(MOVES_IN_PLACING);
        Ok(true)
    }

    /// The rules. An error names the options that make a game which we do not have.
    pub fn get(&self) -> Result<GameRules> {
        self.resolve(self.is_strict)
    }

    /// The rules that a referee goes by. A strict client has merels for its referee.
    pub fn as_referee(&self) -> Result<GameRules, Refusal> {
        self.resolve(true).map_err(|cause| Refusal::new("unsupported_rules", cause))
    }

    /// For a referee, a limit that the client has not set is Sanmill's.
    fn resolve(&self, is_referee: bool) -> Result<GameRules> {
        if let Some(cause) = self.unread.values().next() {
            bail!("{cause}");
        }
        let own = Stated::from_iter(self.own.iter().copied());
        // Sanmill's options cannot say these, so they do not undo them.
        let beyond =
            own.filter(|it| matches!(it.rule, Rule::Hands | Rule::Protection) && it.code() > 0);
        let limit = SanmillOptions::defaults()
            .filter(|it| it.rule == Rule::DrawLimit && is_referee && !self.has_limit);
        Ok(limit.over(beyond.over(self.sanmills.over(own.over(self.base)?)?)?)?)
    }

    pub fn sanmills(&self) -> &SanmillOptions {
        &self.sanmills
    }

    /// Whether the client takes a flight by a side that has a man in hand.
    pub fn takes_early_flights(&self) -> bool {
        self.early_flights.unwrap_or(!self.moves_as_sanmill)
    }

    /// Where a client written for Sanmill may expect other values under `rules`.
    pub fn caveats(&self, rules: GameRules) -> Vec<&'static str> {
        match self.own.iter().all(|it| it.rule != Rule::Variant)
            && self.sanmills != SanmillOptions::default()
        {
            true => self.sanmills.caveats(rules.rule_set()),
            false => Vec::new(),
        }
    }
}
