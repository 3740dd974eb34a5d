//! The options that every command takes.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::notation::{Reader, Stated};
use crate::rules::{DrawLimit, FullBoard, GameRules, Men, RuleSet, Variant};
use crate::table::{Database, default_root};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Options {
    /// The tables' root [default: $MERELS_DB, else the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    db: Option<PathBuf>,
    /// The game: nine, twelve (or morabaraba), lasker or six [default: nine]
    #[arg(long, global = true, value_name = "GAME")]
    pub variant: Option<Variant>,
    /// Men a side: 3 to 12, in lasker to 10 and in six to 6 [default: 9, 12, 10 or 6, by the game]
    #[arg(long, global = true, value_name = "N")]
    pub men: Option<Men>,
    /// Whether a side with three men flies [default: on, but off in six]
    #[arg(long, global = true, value_name = "on|off", hide_possible_values = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub flying: Option<bool>,
    /// What a full board is for White, with twelve men a side [default: draw]
    #[arg(long, global = true, value_name = "draw|loss")]
    pub full_board: Option<FullBoard>,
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

    /// The rules, as far as the flags give them.
    pub fn stated(&self) -> Stated {
        let Options { variant, men, flying, full_board, draw_limit, .. } = *self;
        Stated { variant, men, flying, full_board, draw_limit, ..Stated::default() }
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
