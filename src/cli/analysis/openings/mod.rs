//! `merels openings`: the tree of openings, with values, traps and what was played.

mod data;
mod words;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::conditions::one_of;
use crate::cli::Options;
use crate::cli::input::{self, SkippedGames};
use crate::notation::Record;
use crate::rules::{Game, RuleSet, Side};
use crate::study::Book;
use crate::study::tree::{MAX_PLIES, OpeningTree, TreeError, TreeShape};
use crate::table::Database;

/// Explore the openings: values, traps, the shortest ways to go wrong, and what was played
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels openings '1. d6 f4'
  merels openings --side white --to pgn > repertoire.pgn
  merels openings --plies 3 --to csv > openings.csv
  merels openings --plies 8 --games club.pgn --min-games 5 --to pgn > book.pgn")]
pub(in crate::cli) struct OpeningsArgs {
    /// Where to begin: a placing position or a game in any notation (in quotes), a file that holds
    /// one, or - for standard input [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// How deep the tree goes, 1 to 24. It ends where placing does [default: 1; with --side 24]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    plies: Option<u32>,
    /// Give a repertoire: one move for this side against each sensible reply
    #[arg(long, ignore_case = true, value_parser = one_of([("white", Side::White), ("black", Side::Black)]))]
    side: Option<Side>,
    /// The most lines of a repertoire, which go to the likeliest replies
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "side")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=5000))]
    lines: u32,
    /// Count how often each move was played in this file of games, and how it scored
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// Keep only the moves that were played in N games or more
    #[arg(long, value_name = "N", requires = "games")]
    min_games: Option<u32>,
    /// Keep only the best N moves of each position
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// What to write
    #[arg(long, value_enum, default_value_t = OpeningsFormat::Text, conflicts_with = "json")]
    to: OpeningsFormat,
    #[command(flatten)]
    reading: input::ReadFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OpeningsFormat {
    /// An outline
    Text,
    /// One game, with the other moves as variations
    Pgn,
    /// A row for each move
    Csv,
    /// One nested object, as --json gives
    Json,
}

impl OpeningsArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let reader = options.reader()?;
        let given =
            self.position.as_deref().map(|text| self.reading.record(text, reader)).transpose()?;
        let (mut start, book, skipped) = match &self.games {
            Some(path) => self.read_book(path, options, given)?,
            None => (given, None, SkippedGames::default()),
        };
        let start = start.get_or_insert(empty_board(options.rule_set()?));
        let position = start.current_position();
        ensure!(
            position.is_placing(),
            "no man is in hand, so the opening is over; `merels probe --traps` ranks the moves"
        );
        let tables = Database::open(options.root()?, start.rule_set())?;
        let shape = TreeShape {
            plies: self.plies(),
            repertoire: self.side.map(|side| (side, self.lines)),
            top: self.top.map(NonZeroUsize::get),
            book: book.as_ref(),
            min_games: self.min_games.unwrap_or(0),
        };
        let tree = match OpeningTree::new(&tables, &position, shape) {
            Ok(tree) => tree,
            Err(TreeError::Table(error)) => return Err(error.into()),
            Err(error) => bail!("{error}; ask for fewer, or narrow it with --top or --min-games"),
        };
        let report = OpeningsReport { tree, start, games: book.as_ref().map(Book::games) };
        let mut out = io::BufWriter::new(io::stdout().lock());
        match if options.json { OpeningsFormat::Json } else { self.to } {
            OpeningsFormat::Text => report.write_text(&mut out)?,
            OpeningsFormat::Pgn => write!(out, "{}", report.to_record())?,
            OpeningsFormat::Csv => report.write_csv(&mut out)?,
            OpeningsFormat::Json => report.write_json(&mut out)?,
        }
        out.flush()?;
        skipped.into_result()
    }

    fn plies(&self) -> u32 {
        self.plies.unwrap_or(if self.side.is_some() { MAX_PLIES } else { 1 })
    }

    /// The games of `path`. With no `start`, the first of them says which game is meant.
    fn read_book(
        &self,
        path: &Path,
        options: &Options,
        mut start: Option<Record>,
    ) -> Result<(Option<Record>, Option<Book>, SkippedGames)> {
        let mut book = None;
        let skipped = self.reading.for_each_game(path, options.reader()?, None, |_, record| {
            let start = start.get_or_insert_with(|| empty_board(record.rule_set()));
            let empty = || Book::near(start.rule_set(), &start.current_position(), self.plies());
            Ok(book.get_or_insert_with(empty).add(&record)?)
        })?;
        Ok((start, book, skipped))
    }
}

fn empty_board(rule_set: RuleSet) -> Record {
    Record::from(&Game::new(rule_set.into()))
}

/// A tree, with what its forms say about it.
struct OpeningsReport<'a> {
    tree: OpeningTree,
    /// The game that leads to its first position.
    start: &'a Record,
    /// The games counted, if a file was given.
    games: Option<u32>,
}
