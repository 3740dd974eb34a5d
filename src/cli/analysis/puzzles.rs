//! `merels export --puzzles`: its flags, its columns, and the hunt through games.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;

use super::export::range;
use super::rows::{Cell, Column};
use crate::cli::exit::Exit;
use crate::index::Sector;
use crate::puzzle::sheet::sheet;
use crate::puzzle::{Difficulty, LONGEST_WIN, Puzzle, Theme, Wanted, words};
use crate::review::verdict;
use crate::rules::Position;
use crate::sample::filter::{Filter, Label};
use crate::table::{Database, Outcome};

/// A game counts as so many of the tries that `--patience` allows, since it takes about as long.
const TRIES_A_GAME: u64 = 500;
/// The most games that are played at a time.
const PIECE: u64 = 64;
const MOST_ON_A_SHEET: u64 = 1000;

/// One of a list, or any.
#[derive(Clone, Copy)]
struct Pick<T>(Option<T>);

fn pick<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = Pick<T>> {
    PossibleValuesParser::new(all.iter().map(|&each| name(each)).chain(["any"]))
        .map(move |text| Pick(all.iter().copied().find(|&each| name(each) == text)))
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    En,
    De,
}

#[derive(clap::Args)]
pub(super) struct Puzzles {
    /// Only positions in which exactly one of several moves wins or holds, with that move
    #[arg(long = "puzzles")]
    wanted: bool,
    /// Only puzzles that are won in so many plies: short for --puzzles --outcome win --dtm RANGE.
    /// Those from games need no dtm for up to 9 plies
    #[arg(long, value_name = "RANGE", value_parser = range, conflicts_with_all = ["outcome", "dtm"])]
    win_in: Option<RangeInclusive<u32>>,
    /// Only puzzles of this theme. A sample is then taken from games
    #[arg(long, value_parser = pick(Theme::ALL, Theme::name))]
    theme: Option<Pick<Theme>>,
    /// Only puzzles that are estimated to be so hard. A sample is then taken from games
    #[arg(long, value_parser = pick(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Pick<Difficulty>>,
    /// The language of --to html
    #[arg(long, value_enum, default_value_t = Language::En)]
    language: Language,
}

/// A sample of puzzles from games.
pub(super) struct Hunt<'a> {
    pub tables: &'a Database,
    pub filter: &'a Filter,
    pub count: u64,
    pub seed: u64,
    pub patience: u64,
}

impl Puzzles {
    /// Whether a sample is taken from games.
    pub fn are_hunted(&self, is_sheet: bool) -> bool {
        self.theme.is_some() || self.difficulty.is_some() || is_sheet
    }

    /// Adds what these flags ask for to the other conditions.
    pub fn narrow(&self, filter: &mut Filter, is_sheet: bool) -> Result<()> {
        let mut wanted = Wanted {
            theme: self.theme.and_then(|pick| pick.0),
            difficulty: self.difficulty.and_then(|pick| pick.0),
            win_in: None,
        };
        if let Some(plies) = self.win_in.clone() {
            filter.outcome = Some(Outcome::Win);
            if self.are_hunted(is_sheet) && *plies.end() <= LONGEST_WIN {
                ensure!(plies.clone().any(|n| n % 2 == 1), "a win takes an odd number of plies");
                wanted.win_in = Some(plies);
            } else {
                filter.dtm = Some(plies);
            }
        }
        if let Some((theme, outcome)) = wanted.theme.zip(filter.outcome) {
            let own = theme.outcome().unwrap_or(outcome);
            ensure!(own == outcome, "a puzzle of the theme {theme} is a {own}, not a {outcome}");
        }
        let are_wanted = self.wanted || self.win_in.is_some() || self.are_hunted(is_sheet);
        ensure!(
            !are_wanted || filter.outcome != Some(Outcome::Loss),
            "a lost position is no puzzle: no move wins or holds"
        );
        filter.puzzles = are_wanted.then_some(wanted);
        Ok(())
    }

    pub fn write_sheet(&self, hunt: &Hunt) -> Result<()> {
        ensure!(hunt.count <= MOST_ON_A_SHEET, "a sheet takes at most {MOST_ON_A_SHEET} puzzles");
        let mut puzzles = Vec::new();
        hunt.run(|label| {
            puzzles.extend(label.puzzle);
            Ok(())
        })?;
        puzzles.sort_by_key(|puzzle| puzzle.difficulty);
        let words = [&words::ENGLISH, &words::GERMAN][self.language as usize];
        Ok(io::stdout().write_all(sheet(&puzzles, hunt.tables.rule_set(), words).as_bytes())?)
    }
}

impl Hunt<'_> {
    /// Hands over the puzzles in the order of their games. No two are images of each other.
    pub fn run(&self, mut take: impl FnMut(Label) -> Result<()>) -> Result<()> {
        let (mut seen, mut last_find, mut next) = (HashSet::new(), 0, 0);
        while (seen.len() as u64) < self.count {
            let games = next..next + next.clamp(4, PIECE);
            next = games.end;
            let found: Vec<_> = games.clone().into_par_iter().map(|it| self.in_game(it)).collect();
            for (game, label) in games.zip(found) {
                if seen.len() as u64 == self.count {
                    break;
                }
                if let Some(label) = label?.filter(|label| seen.insert(class(&label.position))) {
                    take(label)?;
                    last_find = game;
                } else if (game - last_find) * TRIES_A_GAME > self.patience {
                    bail!(Exit::Failed(format!(
                        "found {} of {} puzzles, then none in {} games; widen the conditions, or raise --patience",
                        seen.len(),
                        self.count,
                        game - last_find
                    )));
                }
            }
        }
        Ok(())
    }

    fn in_game(&self, game: u64) -> Result<Option<Label>> {
        let Hunt { tables, filter, .. } = self;
        let admits = |at: &Position| Ok(filter.fits(at) && filter.takes(tables.probe(at)?));
        let wanted = filter.puzzles.clone().unwrap_or_default();
        let Some(puzzle) = wanted.in_game(tables, [self.seed, game], admits)? else {
            return Ok(None);
        };
        let position = puzzle.position;
        let (value, moves) = (tables.probe(&position)?, tables.moves(&position)?);
        Ok(Some(Label { position, value, moves, puzzle: Some(puzzle) }))
    }
}

/// What a position shares with its images, whichever side is to move.
fn class(position: &Position) -> impl Eq + std::hash::Hash + use<> {
    let men = [position.turn(), !position.turn()].map(|side| position.men(side));
    (Sector::of(position), crate::index::symmetry::images(position.board(), men).min())
}

/// A cell of words with blanks between them.
fn list<T: Display>(label: &Label, of: fn(&Puzzle) -> &[T]) -> Cell {
    let words: Vec<_> = label.puzzle.iter().flat_map(of).map(T::to_string).collect();
    Cell::Text(words.join(" "))
}

pub(super) const COLUMNS: [Column; 2] = [
    ("puzzle", |Label { position, value, puzzle, .. }, _| {
        let side = position.turn();
        Cell::Text(match (value.outcome(), puzzle.as_ref().and_then(Puzzle::win_in)) {
            (_, Some(plies)) => format!("{side} wins in {plies}"),
            (Outcome::Win, None) => verdict(*value, side),
            _ => format!("{side} holds the draw"),
        })
    }),
    ("solution", |label, _| Cell::Move(label.puzzle.as_ref().map(Puzzle::solution))),
];

/// These come after all others, which so keep the places that they were released with.
pub(super) const LAST_COLUMNS: [Column; 5] = [
    ("themes", |label, _| list(label, |puzzle| &puzzle.themes)),
    ("difficulty", |label, _| list(label, |puzzle| std::slice::from_ref(&puzzle.difficulty))),
    ("line", |label, _| list(label, |puzzle| &puzzle.line)),
    ("other_last_moves", |label, _| list(label, |puzzle| &puzzle.other_last_moves)),
    ("reached_by", |label, _| list(label, |puzzle| &puzzle.reached_by)),
];
