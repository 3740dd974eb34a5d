//! `merels convert`: any notation in, one of four out.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::Options;
use crate::cli::input;
use crate::cli::progress::note;
use crate::notation::{Record, check_board, sanmill_fen};

/// Rewrite games or positions from any notation; needs no tables
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  merels convert game.txt --to pgn\n  echo '1. 5 14 2. 11 20' | merels convert - --to moves"
)]
pub(in crate::cli) struct ConvertArgs {
    /// A file of games or positions, or - for standard input
    file: PathBuf,
    /// What to write for each game
    #[arg(long, value_enum, default_value_t = ConvertFormat::Pgn)]
    to: ConvertFormat,
    /// Convert only the Nth game of the file
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    reading: input::ReadFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ConvertFormat {
    /// The main line, on one line
    Moves,
    /// The last position
    Position,
    /// The last position, as Sanmill writes it
    SanmillFen,
    /// The whole game, with its tags, comments and variations
    Pgn,
}

impl ConvertFormat {
    fn write(self, record: &Record) -> Result<String> {
        Ok(match self {
            ConvertFormat::Moves => {
                record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
            }
            ConvertFormat::Position => record.last_position().to_string(),
            ConvertFormat::SanmillFen => {
                check_board(record.rule_set().morris())?;
                sanmill_fen(&record.last_position(), record.move_number(record.moves().len()))
            }
            ConvertFormat::Pgn => record.to_string(),
        })
    }

    fn json(self, record: &Record) -> Result<serde_json::Value> {
        let (key, value): (_, serde_json::Value) = match self {
            ConvertFormat::Moves => ("moves", record.moves().map(|mv| mv.to_string()).collect()),
            ConvertFormat::Position => ("position", self.write(record)?.into()),
            ConvertFormat::SanmillFen => ("sanmill_fen", self.write(record)?.into()),
            ConvertFormat::Pgn => ("pgn", self.write(record)?.into()),
        };
        Ok(
            serde_json::json!({ key: value, "rules": record.rule_set(), "warnings": record.warnings() }),
        )
    }
}

impl ConvertArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        // Bare moves are read as a game from here.
        let start = options.rule_set()?.start();
        let mut others = 0;
        let skipped = self.reading.for_each_game(
            &self.file,
            options.reader()?,
            self.game,
            |_, mut record| {
                record.state(options.limits());
                others += usize::from(record.positions()[0] != start);
                match options.json {
                    true => writeln!(out, "{}", self.to.json(&record)?)?,
                    false => writeln!(out, "{}", self.to.write(&record)?)?,
                }
                Ok(())
            },
        )?;
        out.flush()?;
        if self.to == ConvertFormat::Moves && others > 0 {
            note(&format!(
                "merels: warning: the moves alone leave out the set-up position or the rules of \
                 {others} of the games; --to pgn keeps them"
            ));
        }
        skipped.into_result()
    }
}
