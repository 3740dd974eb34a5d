//! `merels convert`: any notation in, one of four out.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::Options;
use crate::cli::input;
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
    #[arg(long, value_enum, default_value_t = Form::Pgn)]
    to: Form,
    /// Convert only the Nth game of the file
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    reading: input::Reading,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    /// The main line, on one line
    Moves,
    /// The last position
    Position,
    /// The last position, as Sanmill writes it
    SanmillFen,
    /// The whole game, with its tags, comments and variations
    Pgn,
}

impl Form {
    fn write(self, record: &Record) -> Result<String> {
        Ok(match self {
            Form::Moves => record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" "),
            Form::Position => record.last_position().to_string(),
            Form::SanmillFen => {
                check_board(record.rule_set().morris())?;
                sanmill_fen(&record.last_position(), record.move_number(record.moves().len()))
            }
            Form::Pgn => record.to_string(),
        })
    }

    fn json(self, record: &Record) -> Result<serde_json::Value> {
        let (key, value): (_, serde_json::Value) = match self {
            Form::Moves => ("moves", record.moves().map(|mv| mv.to_string()).collect()),
            Form::Position => ("position", self.write(record)?.into()),
            Form::SanmillFen => ("sanmill_fen", self.write(record)?.into()),
            Form::Pgn => ("pgn", self.write(record)?.into()),
        };
        Ok(
            serde_json::json!({ key: value, "rules": record.rule_set(), "warnings": record.warnings() }),
        )
    }
}

impl ConvertArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let faults =
            self.reading.for_each_game(&self.file, options.reader()?, self.game, |_, record| {
                match options.json {
                    true => writeln!(out, "{}", self.to.json(&record)?)?,
                    false => writeln!(out, "{}", self.to.write(&record)?)?,
                }
                Ok(())
            })?;
        out.flush()?;
        faults.into_result()
    }
}
