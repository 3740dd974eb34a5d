//! `merels play`: a game in the terminal, against the engine or between two people.

mod entry;
mod save;
mod session;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use save::{SaveFile, Seating};
use session::Session;

use super::settings::{DrawRules, seed_or_fresh};
use crate::cli::Options;
use crate::cli::input;
use crate::engine::Level;
use crate::notation::Record;
use crate::rules::{GameRules, Side};

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  merels play --level normal --side black --save game.pgn\n  \
    merels play --resume game.pgn")]
pub(in crate::cli) struct Args {
    /// The opponent: easy, normal, hard or perfect [default: perfect, or hard without tables]
    #[arg(long)]
    level: Option<Level>,
    /// The side that you play; `both` is for two people [default: white]
    #[arg(long, ignore_case = true)]
    side: Option<People>,
    /// Start from this position, in any notation or file
    #[arg(long, value_name = "POSITION", conflicts_with = "resume")]
    start: Option<String>,
    /// Go on with a saved game, under its settings unless others are given
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Keep the game in this PGN file, after every ply
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Allow so many seconds a ply (40 if not given), after which an assistant plays it; 0 is off
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "40")]
    clock: Option<u32>,
    /// Make the opponent's choice among equal moves repeatable [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    draws: DrawRules,
}

/// The sides that people play.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum People {
    White,
    Black,
    Both,
}

impl People {
    fn play(self, side: Side) -> bool {
        self == People::Both || self == [People::White, People::Black][side as usize]
    }
}

impl Args {
    pub fn run(self, options: &Options) -> Result<()> {
        let record = self.resume.as_ref().map(|path| read(path, options)).transpose()?;
        let game = match &record {
            Some(record) => record
                .to_game(self.draws.over(record.rules(GameRules::default()), options)?)
                .context("cannot resume under these draw rules")?,
            None => self.draws.set_up(self.start.as_deref(), options)?,
        };
        let saved = record.as_ref().map(Seating::read).transpose()?.flatten();
        let seating = Seating {
            people: self.side.or(saved.map(|it| it.people)).unwrap_or(People::White),
            level: self.level.or(saved.map(|it| it.level)).unwrap_or(Level::Perfect),
            seed: seed_or_fresh(self.seed.or(saved.map(|it| it.seed))),
            clock: self.clock.or(saved.map(|it| it.clock)).unwrap_or(0),
        };
        // Somebody else's file is rewritten as our PGN only on request.
        let own = self.resume.filter(|_| saved.is_some());
        let file = SaveFile::new(own, self.save)?;
        Session::new(game, record, seating, file, options)?.run()
    }
}

fn read(path: &Path, options: &Options) -> Result<Record> {
    ensure!(path.as_os_str() != "-", "standard input is for the moves, so resume from a file");
    let record = options
        .reader()?
        .game(&input::read_text(path)?)
        .with_context(|| path.display().to_string())?;
    input::warn(&record)?;
    Ok(record)
}
