//! `merels match`: a seeded series of games between two players, refereed and scored.

mod outside;
mod player;
mod score;
mod terms;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use player::{Entrant, Fault, Player, Terms, Thinking};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use score::Tally;

use super::settings::{DrawRules, seed_or_fresh};
use crate::cli::Options;
use crate::cli::exit::{Exit, stop_on_interrupt};
use crate::cli::game_file::GameFile;
use crate::cli::input::Reading;
use crate::cli::options::print_json;
use crate::cli::progress::{Progress, note};
use crate::engine::Tables;
use crate::notation::Record;
use crate::rules::{Game, Side};

const HELP: &str = "\
Players:
  easy, normal, hard   The levels, with limits of their own as in hard:nodes=20000 or hard:time=50
  perfect              Plays from the tables, and sets traps
  plain                Plays from the tables, and picks at random among equal moves
  random               Plays any legal move
  uci:COMMAND          Another program, which speaks Sanmill's dialect of UCI

Example:
  merels match perfect hard --games 100 --nodes 20000 --seed 1 --save games.pgn";

/// Play a series of games between two players, and report the score
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(in crate::cli) struct Args {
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
    reading: Reading,
    #[command(flatten)]
    thinking: Thinking,
    #[command(flatten)]
    draws: DrawRules,
}

fn option(text: &str) -> Result<(String, String)> {
    ensure!(!text.contains(char::is_control), "an option must be one line of text");
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Args {
    pub fn run(self, options: &Options) -> Result<()> {
        let start = self.draws.set_up(self.start.as_deref(), &self.reading, options)?;
        let rules = *start.rules();
        terms::check_options(&self.options, rules).context("cannot use these options")?;
        let mut backing = None;
        if self.first.needs_tables() || self.second.needs_tables() {
            let found = Tables::new(options.root()?).for_rules(rules.rule_set())?;
            backing.insert(found).notice().inspect(|notice| note(notice));
        }
        let grace = Duration::from_secs(self.grace.into());
        let terms = Terms { backing, thinking: self.thinking, options: self.options, grace };
        let mut players = [self.first.seat(&terms)?, self.second.seat(&terms)?];
        Player::agree(&mut players, &rules)?;
        let file = self.save.map(|path| GameFile::new(path, &self.reading));
        file.as_ref().map(GameFile::check).transpose()?;
        let seed = seed_or_fresh(self.seed);
        let mut series = Series { players, start, seed, file, tally: Tally::default() };

        let interrupted = stop_on_interrupt()?;
        let progress = Progress::new();
        let mut outcome = Ok(());
        for played in 1..=self.games {
            outcome = series.play(u64::from(self.skip) + u64::from(played), &interrupted);
            if outcome.is_err() && played == 1 {
                return outcome;
            }
            if outcome.is_err() || interrupted.load(Ordering::Relaxed) {
                break;
            }
            let fraction = f64::from(played) / f64::from(self.games);
            progress.set(fraction, &series.tally.results.to_string());
        }
        drop(progress);

        let report = series.tally.report(series.players.map(|it| it.name), &rules, seed);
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

struct Series {
    players: [Player; 2],
    start: Game,
    seed: u64,
    file: Option<GameFile>,
    tally: Tally,
}

impl Series {
    /// Plays, saves and counts game `number`, which depends on no other, unless it is interrupted.
    fn play(&mut self, number: u64, interrupted: &AtomicBool) -> Result<()> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let first_plays = if number % 2 == 1 { Side::White } else { Side::Black };
        let seat = |side: Side| usize::from(side != first_plays);
        let mut game = self.start.clone();
        for player in &mut self.players {
            player.new_game(game.rules(), rng.random())?;
        }
        let mut tags = vec![
            ("Event", "merels match".to_owned()),
            ("Round", number.to_string()),
            ("White", self.players[seat(Side::White)].name.clone()),
            ("Black", self.players[seat(Side::Black)].name.clone()),
            ("Seed", self.seed.to_string()),
        ];
        let ending = loop {
            if let Some(ending) = game.ending() {
                break ending;
            }
            let (mover, started) = (game.position().turn(), Instant::now());
            let player = &mut self.players[seat(mover)];
            let chosen = player.choose(&game, &mut rng);
            self.tally.paces[seat(mover)].add(started.elapsed());
            match chosen {
                // Ctrl-C reaches an outside engine too, which must not lose by it.
                _ if interrupted.load(Ordering::Relaxed) => return Ok(()),
                Ok(mv) => game.play(mv)?,
                Err(Fault::Fatal(error)) => return Err(error),
                Err(Fault::Forfeit(cause)) => {
                    note(&format!("game {number}: {} forfeits: {cause:#}", player.name));
                    tags.push(("Forfeit", format!("{cause:#}")));
                    game.resign(mover);
                }
            }
        };
        if let Some(file) = &self.file {
            let tag = |record: Record, (name, value): &(&str, String)| record.with_tag(name, value);
            let record = tags.iter().fold(Record::from(&game), tag);
            let saved = file.append(&record);
            saved.map_err(|cause| Exit::Failed(format!("cannot save game {number}: {cause:#}")))?;
        }
        self.tally.add(&game, ending, first_plays);
        Ok(())
    }
}
