//! The options that every command takes.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::rules::{DrawLimit, Men, RuleSet};
use crate::table::{Database, default_root};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Options {
    /// The tables' root [default: $MERELS_DB, else the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    db: Option<PathBuf>,
    /// Men a side, 3 to 9 [default: 9]
    #[arg(long, global = true, value_name = "N")]
    pub men: Option<Men>,
    /// Plies without a capture that draw the game, 1 to 250 or `none` [default: 50]
    #[arg(long, global = true, value_name = "N|none")]
    pub draw_limit: Option<DrawLimit>,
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

    pub fn rule_set(&self) -> RuleSet {
        RuleSet::new(self.men.unwrap_or_default(), self.draw_limit.unwrap_or_default())
    }

    pub fn open(&self) -> Result<Database> {
        Ok(Database::open(self.root()?, self.rule_set())?)
    }
}

/// Writes `value` to standard output as one line of JSON.
pub(super) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}
