//! `merels export --puzzles`: its flags and its columns.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::rows::{ExportColumn, RowCell};
use crate::cli::exit::Exit;
use crate::cli::options::range;
use crate::puzzle::sheet::sheet;
use crate::puzzle::{Difficulty, LONGEST_WIN, Puzzle, Theme, Wanted, words};
use crate::review::verdict;
use crate::sample::SampleError;
use crate::sample::filter::{Filter, Label};
use crate::sample::hunt::Hunt;
use crate::table::Outcome;

pub(super) const MOST_ON_A_SHEET: u64 = 1000;

/// One of a list, or any.
#[derive(Clone, Copy)]
struct OrAny<T>(Option<T>);

fn pick<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = OrAny<T>> {
    PossibleValuesParser::new(all.iter().map(|&each| name(each)).chain(["any"]))
        .map(move |text| OrAny(all.iter().copied().find(|&each| name(each) == text)))
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Language {
    En,
    De,
}

impl Language {
    pub fn words(self) -> &'static words::Words {
        [&words::ENGLISH, &words::GERMAN][self as usize]
    }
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
    theme: Option<OrAny<Theme>>,
    /// Only puzzles that are estimated to be so hard. A sample is then taken from games
    #[arg(long, value_parser = pick(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<OrAny<Difficulty>>,
    /// The language of --to html
    #[arg(long, value_enum, default_value_t = Language::En)]
    language: Language,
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
        run(hunt, |label| {
            puzzles.extend(label.puzzle);
            Ok(())
        })?;
        puzzles.sort_by_key(|puzzle| puzzle.difficulty);
        let words = self.language.words();
        Ok(io::stdout().write_all(sheet(&puzzles, hunt.tables.rule_set(), words).as_bytes())?)
    }
}

/// Hands over the puzzles of `hunt`, and words its errors for the command line.
pub(super) fn run(hunt: &Hunt, take: impl FnMut(Label) -> Result<()>) -> Result<()> {
    hunt.run(take).map_err(|error| match error.downcast() {
        Ok(SampleError::TooRare { found, tries, .. }) => Exit::Failed(format!(
            "found {found} of {} puzzles, then none in {tries} games; widen the conditions, or raise --patience",
            hunt.count
        ))
        .into(),
        Ok(SampleError::Table(error)) => error.into(),
        Ok(error) => error.into(),
        Err(error) => error,
    })
}

/// A cell of words with blanks between them.
fn list<T: Display>(label: &Label, of: fn(&Puzzle) -> &[T]) -> RowCell {
    let words: Vec<_> = label.puzzle.iter().flat_map(of).map(T::to_string).collect();
    RowCell::Text(words.join(" "))
}

pub(super) const COLUMNS: [ExportColumn; 2] = [
    ("puzzle", |Label { position, value, puzzle, .. }, _| {
        let side = position.turn();
        RowCell::Text(match (value.outcome(), puzzle.as_ref().and_then(Puzzle::win_in)) {
            (_, Some(plies)) => format!("{side} wins in {plies}"),
            (Outcome::Win, None) => verdict(*value, side),
            _ => format!("{side} holds the draw"),
        })
    }),
    ("solution", |label, _| RowCell::Move(label.puzzle.as_ref().map(Puzzle::solution))),
];

/// These come after all others, which so keep the places that they were released with.
pub(super) const LAST_COLUMNS: [ExportColumn; 5] = [
    ("themes", |label, _| list(label, |puzzle| &puzzle.themes)),
    ("difficulty", |label, _| list(label, |puzzle| std::slice::from_ref(&puzzle.difficulty))),
    ("line", |label, _| list(label, |puzzle| &puzzle.line)),
    ("other_last_moves", |label, _| list(label, |puzzle| &puzzle.other_last_moves)),
    ("reached_by", |label, _| list(label, |puzzle| &puzzle.reached_by)),
];
