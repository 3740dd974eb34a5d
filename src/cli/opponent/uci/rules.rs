//! The client's rules, as its options state them.
//!
//! They are set one at a time, and only together do they make a game. While they make none that we
//! have, no position has an answer.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::setting::{Setting, check, spin};
use crate::cli::opponent::dialect::{
    COUNT_PLACEMENTS, EARLY_FLIGHTS, LIMIT, MAX_PLIES, MOVES_IN_PLACING, VARIANT, rule_options,
};
use crate::notation::{SanmillOptions, Stated};
use crate::rules::{GameRules, Variant};

const LONGEST_GAME: u64 = 1_000_000;

pub(super) struct ClientRules {
    /// The rules that the flags give.
    base: GameRules,
    /// Those of the options that Sanmill does not have.
    own: Stated,
    sanmills: SanmillOptions,
    /// Why an option's latest value could not be read, by its name.
    unread: BTreeMap<String, String>,
    /// Whether the draw limit is the client's, and not just our default.
    pub has_limit: bool,
    early_flights: Option<bool>,
    moves_as_sanmill: bool,
}

impl ClientRules {
    pub fn new(base: GameRules, has_limit: bool) -> ClientRules {
        ClientRules {
            base,
            own: Stated::default(),
            sanmills: SanmillOptions::default(),
            unread: BTreeMap::new(),
            has_limit,
            early_flights: None,
            moves_as_sanmill: false,
        }
    }

    /// Each option's name, and its type and default.
    pub fn declarations(&self) -> Vec<(&'static str, String)> {
        let base = self.base;
        let declare = |(name, value): (&'static str, String)| {
            let kind = match name {
                VARIANT => {
                    let choices = Variant::ALL.iter().map(|variant| format!(" var {variant}"));
                    format!("combo default {value}{}", choices.collect::<String>())
                }
                "PiecesCount" => spin(value, 3, 12),
                // It comes into play with more men, and then has Sanmill's default.
                "BoardFullAction" if base.men < base.morris.variant.most_men() => spin(0, 0, 4),
                "BoardFullAction" => spin(value, 0, 4),
                "EndgameNMoveRule" => spin(0, 0, 250),
                LIMIT => spin(value, 0, 250),
                MAX_PLIES => spin(value, 0, LONGEST_GAME),
                _ => check(value),
            };
            (name, kind)
        };
        rule_options(base, true).into_iter().map(declare).collect()
    }

    /// Sets a rule, and says whether `setting` is one.
    pub fn set(&mut self, setting: &Setting<'_>) -> Result<bool> {
        let read = self.read(setting);
        match &read {
            Ok(_) => self.unread.remove(&setting.key),
            Err(error) => self.unread.insert(setting.key.clone(), error.to_string()),
        };
        read
    }

    fn read(&mut self, setting: &Setting<'_>) -> Result<bool> {
        if setting.is(VARIANT) {
            self.own.variant = Some(setting.value.parse()?);
        } else if setting.is(MAX_PLIES) {
            let plies = setting.number(LONGEST_GAME)? as u32;
            self.own.max_plies = Some((plies > 0).then_some(plies));
        } else if setting.is(COUNT_PLACEMENTS) {
            self.own.count_placements = Some(setting.switch()?);
        } else if setting.is(EARLY_FLIGHTS) {
            self.early_flights = Some(setting.switch()?);
        } else if !self.sanmills.set(setting.name, setting.value)? {
            return Ok(false);
        }
        self.has_limit |= setting.is(LIMIT);
        self.moves_as_sanmill |= setting.is(MOVES_IN_PLACING);
        Ok(true)
    }

    /// The rules. An error names the options that make a game which we do not have.
    pub fn get(&self) -> Result<GameRules> {
        if let Some(cause) = self.unread.values().next() {
            bail!("{cause}");
        }
        Ok(self.sanmills.over(self.own.over(self.base)?)?)
    }

    /// Whether the client takes a flight by a side that has a man in hand.
    pub fn takes_early_flights(&self) -> bool {
        self.early_flights.unwrap_or(!self.moves_as_sanmill)
    }

    /// Where a client written for Sanmill may expect other values under `rules`.
    pub fn caveats(&self, rules: GameRules) -> Vec<&'static str> {
        match self.own.variant.is_none() && self.sanmills != SanmillOptions::default() {
            true => self.sanmills.caveats(rules.rule_set()),
            false => Vec::new(),
        }
    }
}
