//! `merels line`: best play to the end of the game.

use std::io::{self, Write};

use anyhow::Result;

use super::{BOLD, WIDTH, batch};
use crate::cli::Options;
use crate::cli::board::TextBoard;
use crate::cli::exit::Exit;
use crate::cli::input;
use crate::cli::options::print_json;
use crate::engine::LONGEST_FINISH;
use crate::notation::Record;
use crate::review::{Answer, BestLine, LineError, numbered, wrap};
use crate::rules::Position;
use crate::table::{Database, GET_DTC};

/// Play a position out to the end of the game, with best play on both sides
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels line 'WW./BB./.../W....B/.../.../... b 0 0'
  merels line game.txt --pgn")]
pub(in crate::cli) struct LineArgs {
    #[command(flatten)]
    subject: input::PositionFlags,
    /// Write the line as a game in PGN
    #[arg(long, conflicts_with_all = ["batch", "json"])]
    pgn: bool,
}

impl LineArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let asked = self.subject.read(options.reader()?)?;
        let rule_set = asked.as_ref().map_or(options.rule_set()?, |it| it.record.rule_set());
        let tables = Database::open(options.root()?, rule_set)?;
        let Some(input::AskedPosition { position, record, plies }) = asked else {
            return batch::run_as_json(&self.subject.reading, rule_set, |position, record| {
                let mut line = best_line(&tables, position)?;
                if let Some(record) = record {
                    heed_game(&mut line, &tables, record, record.moves().len())?;
                }
                Ok(line)
            });
        };
        let mut line = best_line(&tables, &position)?;
        let differs = heed_game(&mut line, &tables, &record, plies)?;
        if options.json {
            print_json(&line)
        } else if self.pgn {
            let mut record = Record::from(line.game());
            record.line.comments.extend(differs.then(|| format!("{}.", line.verdict)));
            record.line.comments.extend(caveat(&line));
            Ok(write!(io::stdout(), "{record}")?)
        } else {
            show(&line, differs, record.move_number(plies), &tables)
        }
    }
}

fn best_line(tables: &Database, position: &Position) -> Result<BestLine> {
    BestLine::new(tables, position).map_err(|error| match error {
        LineError::Table(error) => error.into(),
        LineError::NoDistances => Exit::NoTables(format!("{error}; {GET_DTC}")).into(),
    })
}

/// A line knows no history. Where the game of `record` stands otherwise after `plies` plies, this
/// puts that first in the line's verdict, and says so.
fn heed_game(
    line: &mut BestLine,
    tables: &Database,
    record: &Record,
    plies: usize,
) -> Result<bool> {
    let alone = Answer::brief(tables, None, &line.position)?;
    let played = alone.clone().in_game(tables, record, plies)?;
    let differs = played.verdict != alone.verdict;
    if differs {
        let words = played.ending.map_or(played.verdict, |ending| ending.to_string());
        line.verdict = format!("{words}. From the position alone: {}", line.verdict);
    }
    Ok(differs)
}

fn show(line: &BestLine, differs: bool, number: u32, tables: &Database) -> Result<()> {
    let mut out = anstream::stdout().lock();
    writeln!(out, "{}", TextBoard::new(&line.position))?;
    writeln!(out, "{}  ({})", line.position, tables.rule_set())?;
    if line.moves.is_empty() {
        let words = if differs { line.verdict.clone() } else { line.ending.to_string() };
        return Ok(writeln!(out, "{BOLD}{words}.{BOLD:#}")?);
    }
    writeln!(out, "{BOLD}{}.{BOLD:#}\n", line.verdict)?;

    let moves = numbered(number, line.position.turn(), line.moves.iter().map(|played| played.mv));
    for row in wrap(&moves, WIDTH) {
        writeln!(out, "{row}")?;
    }
    let plies = if line.moves.len() == 1 { "ply" } else { "plies" };
    writeln!(out, "\n{}, after {} {plies}.", line.ending, line.moves.len())?;
    Ok(caveat(line).map_or(Ok(()), |words| writeln!(out, "{words}"))?)
}

/// What a line lacks, if it is of a win.
fn caveat(line: &BestLine) -> Option<String> {
    (!line.shortest && line.ending.winner().is_some()).then(|| {
        format!(
            "This line may not be the shortest: no win within {LONGEST_FINISH} plies was found."
        )
    })
}
