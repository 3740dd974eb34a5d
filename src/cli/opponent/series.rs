//! `merels match`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::settings::{DrawRules, seed_or_fresh};
use crate::cli::Options;
use crate::cli::exit::{Exit, stop_on_interrupt};
use crate::cli::game_file::GameFile;
use crate::cli::input::ReadFlags;
use crate::cli::options::print_json;
use crate::cli::progress::{Progress, note};
use crate::engine::Tables;
use crate::notation::Record;
use crate::series::{Entrant, Series, Terms, Thinking};

const THINKING: &str = "Thinking, for both players";
const HELP: &str = "\
Players:
  easy, normal, hard   The levels, with limits of their own as in hard:nodes=20000 or hard:time=50
  skill:N              A step from 0 to 30, with easy at 3, normal at 10, hard at 20 and perfect at 30
  unbeatable           Searches as hard does, among the moves that the pocket knows to be safe
  perfect              Plays from the tables, and sets traps
  plain                Plays from the tables, and picks at random among equal moves
  random               Plays any legal move
  uci:COMMAND          Another program, which speaks Sanmill's dialect of UCI

Example:
  merels match perfect hard --games 100 --nodes 20000 --seed 1 --save games.pgn";

/// Play a series of games between two players, and report the score
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(in crate::cli) struct MatchArgs {
    /// The player whose score is reported. It has White in the odd games
    #[arg(default_value = "perfect")]
    first: Entrant,
    /// Its opponent
    #[arg(default_value = "normal")]
    second: Entrant,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Make the series repeatable [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Leave out the first N games of the series, to play it in pieces
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u32,
    /// Start each game from this position, in any notation
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    /// Add each game to this PGN file as it ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Set an option of the outside engines. May be given more than once
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
    /// Seconds that an outside engine may take beyond its time before it forfeits
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    grace: u32,
    #[command(flatten)]
    reading: ReadFlags,
    /// Milliseconds a ply [default: each level's own, and 1000 for an outside engine]
    #[arg(long, value_name = "MS", help_heading = THINKING)]
    time: Option<u32>,
    /// Positions searched a ply. Unlike a time, this gives the same games every run
    #[arg(long, value_name = "N", help_heading = THINKING)]
    nodes: Option<u32>,
    /// Plies searched ahead
    #[arg(long, value_name = "N", help_heading = THINKING)]
    depth: Option<u32>,
    #[command(flatten)]
    draws: DrawRules,
}

fn option(text: &str) -> Result<(String, String)> {
    ensure!(!text.contains(char::is_control), "an option must be one line of text");
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl MatchArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let start = self.draws.set_up(self.start.as_deref(), &self.reading, options)?;
        let mut backing = None;
        if let Some(level) = self.first.level_with_tables().max(self.second.level_with_tables()) {
            let found = Tables::new(options.root()?).for_rules(start.rules().rule_set())?;
            backing.insert(found).notice_for(level).inspect(|notice| note(notice));
        }
        let grace = Duration::from_secs(self.grace.into());
        let thinking = Thinking { time: self.time, nodes: self.nodes, depth: self.depth };
        let terms = Terms { backing, thinking, options: self.options, grace, note };
        let mut series =
            Series::new([self.first, self.second], &terms, start, seed_or_fresh(self.seed))?;
        let file = self.save.map(|path| GameFile::new(path, &self.reading));
        file.as_ref().map(GameFile::check).transpose()?;

        let interrupted = stop_on_interrupt()?;
        let progress = Progress::new();
        let mut outcome = Ok(());
        for played in 1..=self.games {
            let number = u64::from(self.skip) + u64::from(played);
            let save = |record: &Record| match file.as_ref().map(|file| file.append(record)) {
                Some(Err(cause)) => {
                    Err(Exit::Failed(format!("cannot save game {number}: {cause:#}")).into())
                }
                _ => Ok(()),
            };
            outcome = series.play(number, &interrupted, save);
            if outcome.is_err() && played == 1 {
                return outcome;
            }
            if outcome.is_err() || interrupted.load(Ordering::Relaxed) {
                break;
            }
            let fraction = f64::from(played) / f64::from(self.games);
            progress.set(fraction, &series.results().to_string());
        }
        drop(progress);

        let report = series.report();
        if options.json {
            print_json(&report)?;
        } else {
            writeln!(io::stdout(), "{report}")?;
        }
        outcome?;
        let cut_short =
            || Exit::Interrupted("interrupted; the score is of the finished games".into());
        ensure!(!interrupted.load(Ordering::Relaxed), cut_short());
        Ok(())
    }
}
