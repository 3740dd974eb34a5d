//! The options that a client sets, and the engine that follows from them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::remark;
use super::rules::ClientRules;
use super::setting::{SetOption, check, spin};
use crate::cli::opponent::settings::seed_or_fresh;
use crate::engine::{Backing, Coverage, Engine, Level, Tables};
use crate::lines::quoted;
use crate::rules::{GameRules, RuleSet};
use crate::table::TableError;

const LONGEST_MOVE_TIME: u64 = 3_600_000;

pub(super) struct UciSettings {
    pub rules: ClientRules,
    pub move_time: Option<Duration>,
    level: Level,
    /// `UsePerfectDatabase`, which outweighs the level once it is set.
    use_tables: Option<bool>,
    shuffling: bool,
    fixed_seed: Option<u64>,
    seed: u64,
    /// Whether the seed has been played with.
    is_seed_used: bool,
    own_tables: Tables,
    client_tables: Option<Tables>,
    /// The tables that were last looked for, with the rules that they are for.
    backing: Option<(RuleSet, Backing)>,
}

impl UciSettings {
    pub fn new(
        rules: ClientRules,
        level: Level,
        fixed_seed: Option<u64>,
        root: PathBuf,
    ) -> UciSettings {
        UciSettings {
            rules,
            move_time: None,
            level,
            use_tables: None,
            shuffling: true,
            fixed_seed,
            seed: seed_or_fresh(fixed_seed),
            is_seed_used: false,
            own_tables: Tables::new(root),
            client_tables: None,
            backing: None,
        }
    }

    pub fn new_game(&mut self) {
        if std::mem::take(&mut self.is_seed_used) {
            self.seed = ChaCha8Rng::seed_from_u64(self.seed).random();
        }
        self.backing = None;
    }

    /// The `option` lines.
    pub fn declarations(&self) -> String {
        let playing = [
            ("SkillLevel", spin(self.level.step().unwrap_or(30), 0, 30)),
            ("MoveTime", spin(0, 0, LONGEST_MOVE_TIME / 1000)),
            ("MoveTimeMs", spin(0, 0, LONGEST_MOVE_TIME)),
            ("Shuffling", check(true)),
            ("StrictFailurePolicy", check(false)),
        ];
        let tables = [
            ("UsePerfectDatabase", check(self.level.needs_tables())),
            ("PerfectDatabasePath", "string default <empty>".into()),
        ];
        let own = |(name, kind): (&str, String)| (name.to_owned(), kind);
        let all =
            playing.map(own).into_iter().chain(self.rules.declarations()).chain(tables.map(own));
        all.map(|(name, kind)| format!("option name {name} type {kind}\n")).collect()
    }

    /// Obeys the words after `setoption`.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let setting = SetOption::parse(text)?;
        match setting.key.as_str() {
            "skilllevel" => {
                self.level = Level::skill(setting.number(30)? as u8).unwrap_or(Level::Perfect);
            }
            "strictfailurepolicy" => self.rules.is_strict = setting.switch()?,
            name @ ("movetime" | "movetimems") => {
                let unit = if name == "movetime" { 1000 } else { 1 };
                let millis = unit * setting.number(LONGEST_MOVE_TIME / unit)?;
                self.move_time = (millis > 0).then(|| Duration::from_millis(millis));
            }
            "shuffling" => self.shuffling = setting.switch()?,
            "useperfectdatabase" => self.use_tables = Some(setting.switch()?),
            "perfectdatabasepath" => {
                let given = !matches!(setting.value, "" | "<empty>");
                self.client_tables = given.then(|| Tables::new(setting.value));
                self.backing = None;
            }
            _ => {
                let was_refused = self.rules.get().is_err();
                if !self.rules.set(&setting)? {
                    remark(&format!("the option {} is ignored", quoted(setting.name)))?;
                } else if !was_refused {
                    self.rules.get()?;
                }
            }
        }
        Ok(())
    }

    /// The engine as it is now set for a game under `rules`, and what the user should be told of it.
    pub fn engine(&mut self, rules: GameRules) -> (Engine, Vec<String>) {
        let level = match self.use_tables {
            Some(true) if self.level.needs_tables() => self.level,
            Some(true) => Level::Perfect,
            Some(false) => self.level.min(Level::Hard),
            None => self.level,
        };
        self.is_seed_used = true;
        let seed = if self.shuffling { self.seed } else { self.fixed_seed.unwrap_or(0) };
        let (engine, mut remarks) = (Engine::new(level).seed(seed), Vec::new());
        let rule_set = rules.rule_set();
        self.backing.take_if(|(found_for, _)| *found_for != rule_set);
        if level.needs_tables() && self.backing.is_none() {
            match self.find_tables(rule_set, &mut remarks) {
                Ok(backing) => {
                    remarks.extend(backing.notice_for(level).map(str::to_owned));
                    remarks.extend(self.rules.caveats(rules).into_iter().map(str::to_owned));
                    self.backing = Some((rule_set, backing));
                }
                Err(error) => remarks.push(format!("error: {error}; the engine plays as Hard")),
            }
        }
        (self.backing.iter().map(|(_, it)| it.clone()).fold(engine, Engine::tables), remarks)
    }

    /// A client written for Sanmill names a folder of Malom's files, so ours are the fallback.
    fn find_tables(
        &self,
        rules: RuleSet,
        remarks: &mut Vec<String>,
    ) -> Result<Backing, TableError> {
        if let Some(tables) = &self.client_tables {
            let backing = tables.for_rules(rules)?;
            if backing.coverage() != Coverage::Missing {
                return Ok(backing);
            }
            let (theirs, ours) = (tables.root().display(), self.own_tables.root().display());
            remarks.push(format!("{theirs} holds no tables for these rules; looking in {ours}"));
        }
        self.own_tables.for_rules(rules)
    }
}
