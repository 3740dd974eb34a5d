//! The options that every command takes.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::rule_flags::RuleFlags;
use crate::notation::Reader;
use crate::rules::{GameRules, RuleSet, Scope, Stated};
use crate::table::{Database, default_root};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Options {
    /// The tables' root [default: $MERELS_DB, else the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    db: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags<false>,
    /// Print JSON alone on standard output
    #[arg(long, global = true)]
    pub json: bool,
}

impl Options {
    pub fn root(&self) -> Result<PathBuf> {
        self.db
            .clone()
            .or_else(default_root)
            .context("there is no home folder to keep tables in; give --db DIR")
    }

    /// The rules, as far as the flags give them.
    pub fn stated(&self) -> Stated {
        self.rules.0
    }

    /// The draw limits among them. A record that is read does not take these into its tags.
    pub fn limits(&self) -> Stated {
        self.stated().filter(|it| it.rule.row().scope == Scope::Tables)
    }

    /// The rule set that the flags choose.
    pub fn rule_set(&self) -> Result<RuleSet> {
        Ok(self.stated().over(GameRules::default())?.rule_set())
    }

    /// A reader that goes by a record's own rules, and refuses one that contradicts a flag.
    pub fn reader(&self) -> Result<Reader> {
        Ok(Reader::asking(RuleSet::default(), self.stated())?)
    }

    pub fn open(&self) -> Result<Database> {
        Ok(Database::open(self.root()?, self.rule_set()?)?)
    }
}

/// Writes `value` to standard output as one line of JSON.
pub(super) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// Reads a flag's `RANGE`.
pub(super) fn range(text: &str) -> Result<RangeInclusive<u32>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let ends =
        low.parse().ok().zip(if high.is_empty() { Some(u32::MAX) } else { high.parse().ok() });
    let (low, high) =
        ends.filter(|(low, high)| low <= high).context("expected N, N-M with N up to M, or N-")?;
    Ok(low..=high)
}
