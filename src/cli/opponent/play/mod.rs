//! `merels play`: a game in the terminal, against the engine or between two people.

mod entry;
mod save;
mod session;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use save::{SaveFile, SavedCopy, Seating};
use session::PlaySession;

use super::settings::{DrawRules, seed_or_fresh};
use crate::cli::Options;
use crate::cli::game_file::GameFile;
use crate::cli::input::ReadFlags;
use crate::engine::Level;
use crate::notation::Record;
use crate::rules::{GameRules, Side};

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  merels play --level normal --side black --save game.pgn\n  \
    merels play --resume game.pgn")]
pub(in crate::cli) struct PlayArgs {
    /// The opponent: easy, normal, hard, unbeatable, perfect, or skill:N from 0 to 30 [default: the best that --db allows]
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
    /// With --resume, take the Nth game of the file [default: the only one that is not over]
    #[arg(long, value_name = "N", requires = "resume")]
    game: Option<usize>,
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
    reading: ReadFlags,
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

impl PlayArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let resumed = self.resume.as_ref().map(|path| self.read(path, options)).transpose()?;
        let (record, text) = resumed.unzip();
        let game = match &record {
            Some(record) => record
                .to_game(self.draws.over(record.rules(GameRules::default()), options)?)
                .context("cannot resume under these draw rules")?,
            None => self.draws.set_up(self.start.as_deref(), &self.reading, options)?,
        };
        let saved = record.as_ref().map(Seating::read).transpose()?.flatten();
        let seating = Seating {
            people: self.side.or(saved.map(|it| it.people)).unwrap_or(People::White),
            level: self.level.or(saved.map(|it| it.level)).unwrap_or(Level::Perfect),
            seed: seed_or_fresh(self.seed.or(saved.map(|it| it.seed))),
            clock: self.clock.or(saved.map(|it| it.clock)).unwrap_or(0),
        };
        let held = self.resume.zip(text.flatten()).map(|(path, text)| SavedCopy {
            file: GameFile::new(path, &self.reading),
            text,
            is_ours: saved.is_some(),
        });
        let file = SaveFile::new(held, self.save, self.reading)?;
        PlaySession::new(game, record, seating, file, options)?.run()
    }

    /// The game to resume, and its text in the file unless that is a table.
    fn read(&self, path: &Path, options: &Options) -> Result<(Record, Option<String>)> {
        ensure!(path.as_os_str() != "-", "standard input is for the moves, so resume from a file");
        let (text, reader) = (self.reading.text(path)?, options.reader()?);
        let games = reader.games_in(&text, &self.reading.columns()?);
        let is_open = |game: Result<Record, _>| game.is_ok_and(|game| game.result().is_none());
        let open: Vec<bool> = games.map(is_open).collect();
        let number = match (self.game, open.iter().filter(|&&it| it).count(), open.len()) {
            (Some(number), ..) => number,
            (_, _, 1) => 1,
            (_, 1, _) => 1 + open.iter().take_while(|&&it| !it).count(),
            (.., games) => bail!("{} has {games} games; choose one with --game N", path.display()),
        };
        let record = self.reading.nth_game(path, &text, reader, number)?;
        let own = record.span.clone().map(|span| text[span].to_owned());
        Ok((record, own))
    }
}
