//! `merels worksheet`: a sheet to print, of one's own positions or of a pupil's errors.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::puzzles::{Language, MOST_ON_A_SHEET};
use crate::cli::progress::note;
use crate::cli::{Options, input};
use crate::notation::ReadError;
use crate::puzzle::Puzzle;
use crate::puzzle::sheet::sheet;
use crate::review::season::Scoresheet;
use crate::table::Database;

/// Write a page to print, which sets the positions of a file or the errors of its games
///
/// The solutions are on its last page. For puzzles that merels finds, see `export --to html`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels worksheet positions.txt > sheet.html
  merels worksheet season.pgn --errors --player Ada --language de > ada.html")]
pub(in crate::cli) struct WorksheetArgs {
    /// A file of positions or games in any notation, or - for standard input. Of a game, the last
    /// position is set
    file: PathBuf,
    /// Set each position in which a player threw away a win or a draw
    #[arg(long)]
    errors: bool,
    /// Only this player's errors
    #[arg(long, value_name = "NAME", requires = "errors")]
    player: Option<String>,
    /// The language of the sheet
    #[arg(long, value_enum, default_value_t = Language::En)]
    language: Language,
    #[command(flatten)]
    reading: input::ReadFlags,
}

impl WorksheetArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        ensure!(!options.json, "a sheet is HTML, so --json does not apply");
        let (mut open, mut puzzles, mut seen) = (None::<Database>, Vec::new(), HashSet::new());
        let skipped = self.reading.for_each_game(&self.file, options.reader()?, None, |number, record| {
            let tables = match &open {
                Some(tables) => tables,
                None => open.insert(Database::open(options.root()?, record.rule_set())?),
            };
            ensure!(
                record.rule_set() == tables.rule_set(),
                ReadError::other_game(format_args!(
                    "it has {}, but the sheet is for {}", record.rule_set(), tables.rule_set()
                ))
            );
            let positions = match self.errors {
                true => Scoresheet::new(tables, &record)?.errors_of(self.player.as_deref()),
                false => vec![record.current_position()],
            };
            for position in positions.into_iter().filter(|&it| seen.insert(it)) {
                match Puzzle::exercise(tables, &position)? {
                    Some(puzzle) => puzzles.push(puzzle),
                    None => note(&format!(
                        "merels: warning: number {number} is left out, since no move of {position} is better than another"
                    )),
                }
                ensure!(puzzles.len() as u64 <= MOST_ON_A_SHEET, "a sheet takes at most {MOST_ON_A_SHEET} positions");
            }
            Ok(())
        })?;
        let tables = open.filter(|_| !puzzles.is_empty()).with_context(|| match &self.player {
            Some(name) => format!("the file has no error of a player named {name}; `merels review --summary` lists the players"),
            None => "the file has nothing to set".into(),
        })?;
        io::stdout()
            .write_all(sheet(&puzzles, tables.rule_set(), self.language.words()).as_bytes())?;
        skipped.into_result()
    }
}
