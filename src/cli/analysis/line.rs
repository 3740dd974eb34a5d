//! `merels line`: best play to the end of the game.

use std::io::{self, Write};

use anyhow::Result;

use super::board::Board;
use super::{BOLD, WIDTH, batch, input};
use crate::cli::Options;
use crate::cli::exit::Exit;
use crate::cli::options::print_json;
use crate::notation::Record;
use crate::review::{BestLine, LineError, numbered, wrap};
use crate::rules::Position;
use crate::table::{Database, solve_command};

/// Play a position out to the end of the game, with best play on both sides
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels line 'WW./BB./.../W....B/.../.../... b 0 0'
  merels line game.txt --pgn")]
pub(in crate::cli) struct Args {
    /// A position or a game in any notation (in quotes), a file that holds one, - for standard
    /// input, or `start`
    #[arg(required_unless_present = "batch", allow_hyphen_values = true)]
    position: Option<String>,
    /// Play out a position for each line of standard input, with a line of JSON each
    #[arg(long, conflicts_with = "position")]
    batch: bool,
    /// Write the line as a game in PGN
    #[arg(long, conflicts_with_all = ["batch", "json"])]
    pgn: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result<()> {
        let men = options.rule_set().men;
        let record = self.position.map(|argument| input::record(&argument, men)).transpose()?;
        let tables = options.open()?;
        let Some(record) = record else {
            return batch::run(men, |position| best_line(&tables, position));
        };
        let line = best_line(&tables, &record.current_position())?;
        if options.json {
            print_json(&line)
        } else if self.pgn {
            Ok(write!(io::stdout(), "{}", Record::from(line.game()))?)
        } else {
            show(&line, record.move_number(record.moves().len()), &tables)
        }
    }
}

fn best_line(tables: &Database, position: &Position) -> Result<BestLine> {
    BestLine::new(tables, position).map_err(|error| match error {
        LineError::Table(error) => error.into(),
        LineError::NoDistances => Exit::NoTables(format!(
            "{error}; use the full tables, or build them with `{}`",
            solve_command(tables.root(), tables.rule_set())
        ))
        .into(),
    })
}

fn show(line: &BestLine, number: u32, tables: &Database) -> Result<()> {
    let mut out = anstream::stdout().lock();
    writeln!(out, "{}", Board::new(&line.position))?;
    writeln!(out, "{}  ({})", line.position, tables.rule_set())?;
    if line.moves.is_empty() {
        return Ok(writeln!(out, "{BOLD}{}.{BOLD:#}", line.ending)?);
    }
    writeln!(out, "{BOLD}{}.{BOLD:#}\n", line.verdict)?;

    let moves = numbered(number, line.position.turn(), line.moves.iter().map(|played| played.mv));
    for row in wrap(&moves, WIDTH) {
        writeln!(out, "{row}")?;
    }
    let plies = if line.moves.len() == 1 { "ply" } else { "plies" };
    Ok(writeln!(out, "\n{}, after {} {plies}.", line.ending, line.moves.len())?)
}
