//! The options that a client sets, and the engine that follows from them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::remark;
use crate::cli::opponent::lines::quoted;
use crate::cli::opponent::settings::seed_or_fresh;
use crate::engine::{Backing, Coverage, Engine, Level, Tables};
use crate::rules::{DrawLimit, GameRules};
use crate::table::TableError;

/// The highest `SkillLevel` of each of [`Level::ALL`].
const SKILLS: [u64; 4] = [4, 14, 29, 30];
const LONGEST_MOVE_TIME: u64 = 3_600_000;
const LONGEST_GAME: u64 = 1_000_000;

pub(super) struct Settings {
    pub rules: GameRules,
    pub move_time: Option<Duration>,
    level: Level,
    /// `UsePerfectDatabase`, which outweighs the level once it is set.
    use_tables: Option<bool>,
    shuffling: bool,
    fixed_seed: Option<u64>,
    seed: u64,
    own_tables: Tables,
    client_tables: Option<Tables>,
    /// The tables for the present rules, once they have been looked for.
    backing: Option<Backing>,
}

impl Settings {
    pub fn new(rules: GameRules, level: Level, fixed_seed: Option<u64>, root: PathBuf) -> Settings {
        Settings {
            rules,
            move_time: None,
            level,
            use_tables: None,
            shuffling: true,
            fixed_seed,
            seed: seed_or_fresh(fixed_seed),
            own_tables: Tables::new(root),
            client_tables: None,
            backing: None,
        }
    }

    pub fn new_game(&mut self) {
        self.seed = seed_or_fresh(self.fixed_seed);
        self.backing = None;
    }

    /// The `option` lines.
    pub fn declarations(&self) -> String {
        let spin = |value: u64, most: u64| format!("spin default {value} min 0 max {most}");
        let check = |value: bool| format!("check default {value}");
        let plies = |plies: Option<u32>| u64::from(plies.unwrap_or(0));
        [
            ("SkillLevel", spin(SKILLS[self.level as usize], 30)),
            ("MoveTimeMs", spin(0, LONGEST_MOVE_TIME)),
            ("Shuffling", check(true)),
            ("NMoveRule", spin(plies(self.rules.draw_limit.plies()), 250)),
            ("ThreefoldRepetitionRule", check(self.rules.repetition)),
            ("UsePerfectDatabase", check(self.level == Level::Perfect)),
            ("PerfectDatabasePath", "string default <empty>".into()),
            ("MaxPlies", spin(plies(self.rules.max_plies), LONGEST_GAME)),
            ("CountPlacements", check(self.rules.count_placements)),
        ]
        .map(|(name, kind)| format!("option name {name} type {kind}\n"))
        .concat()
    }

    /// Obeys the words after `setoption`.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let named = text.trim().strip_prefix("name").context("expected `name NAME value VALUE`")?;
        let (name, value) = named.split_once(" value").unwrap_or((named, ""));
        let (name, value) = (name.trim(), value.trim());
        let number = |most: u64| match value.parse() {
            Ok(number) if number <= most => Ok(number),
            _ => bail!("{name} must be a number from 0 to {most}, not {}", quoted(value)),
        };
        let switch = || match value.to_ascii_lowercase().as_str() {
            "true" | "on" | "1" => Ok(true),
            "false" | "off" | "0" => Ok(false),
            _ => bail!("{name} must be true or false, not {}", quoted(value)),
        };
        match name.to_ascii_lowercase().as_str() {
            "skilllevel" => {
                let skill = number(30)?;
                self.level = Level::ALL[SKILLS.partition_point(|&highest| highest < skill)];
            }
            "movetimems" => {
                let millis = number(LONGEST_MOVE_TIME)?;
                self.move_time = (millis > 0).then(|| Duration::from_millis(millis));
            }
            "shuffling" => self.shuffling = switch()?,
            "nmoverule" => {
                let limit = DrawLimit::new(number(250)? as u32).unwrap_or(DrawLimit::NONE);
                (self.rules.draw_limit, self.backing) = (limit, None);
            }
            "threefoldrepetitionrule" => self.rules.repetition = switch()?,
            "useperfectdatabase" => self.use_tables = Some(switch()?),
            "perfectdatabasepath" => {
                let given = !matches!(value, "" | "<empty>");
                (self.client_tables, self.backing) = (given.then(|| Tables::new(value)), None);
            }
            "maxplies" => {
                self.rules.max_plies = Some(number(LONGEST_GAME)? as u32).filter(|&it| it > 0);
            }
            "countplacements" => self.rules.count_placements = switch()?,
            _ => remark(&format!("the option {} is ignored", quoted(name)))?,
        }
        Ok(())
    }

    /// The engine as it is now set, and what the user should be told of it.
    pub fn engine(&mut self) -> (Engine, Vec<String>) {
        let level = match self.use_tables {
            Some(true) => Level::Perfect,
            Some(false) => self.level.min(Level::Hard),
            None => self.level,
        };
        let seed = if self.shuffling { self.seed } else { self.fixed_seed.unwrap_or(0) };
        let (engine, mut remarks) = (Engine::new(level).seed(seed), Vec::new());
        if level == Level::Perfect && self.backing.is_none() {
            match self.find_tables(&mut remarks) {
                Ok(backing) => {
                    remarks.extend(backing.notice().map(str::to_owned));
                    self.backing = Some(backing);
                }
                Err(error) => remarks.push(format!("error: {error}; the engine plays as Hard")),
            }
        }
        (self.backing.clone().into_iter().fold(engine, Engine::tables), remarks)
    }

    /// A client written for Sanmill names a folder of Malom's files, so ours are the fallback.
    fn find_tables(&self, remarks: &mut Vec<String>) -> Result<Backing, TableError> {
        if let Some(tables) = &self.client_tables {
            let backing = tables.for_rules(self.rules.rule_set())?;
            if backing.coverage() != Coverage::Missing {
                return Ok(backing);
            }
            let (theirs, ours) = (tables.root().display(), self.own_tables.root().display());
            remarks.push(format!("{theirs} holds no tables for these rules; looking in {ours}"));
        }
        self.own_tables.for_rules(self.rules.rule_set())
    }
}
