//! `--batch`: an answer for each line of input, or each row of a table, in order.
//!
//! Whatever input has arrived is answered, on all cores, before more is asked for. So a file goes
//! through in large pieces, and a script that waits for each answer gets it at once.

use std::io::{self, Write};

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;

use super::rows::{RowFormat, RowLayout};
use crate::cli::exit::{self, Exit};
use crate::cli::input::{self, ReadFlags};
use crate::cli::progress::note;
use crate::lines::{PIECE_BYTES, Pieces};
use crate::notation::{EntryStream, ReadError, Reader, Record, RowEntry};
use crate::rules::{Position, RuleSet};
use crate::sample::filter::Filter;
use crate::table::Database;

const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(serde::Serialize)]
struct Answered<'a, T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
}

/// Answers the position on each line of standard input with `ask`, which is given any game that the
/// line holds too. All must be of the game of `rule_set`.
pub(super) fn run_as_json<T: serde::Serialize>(
    reading: &ReadFlags,
    rule_set: RuleSet,
    ask: impl Fn(&Position, Option<&Record>) -> Result<T> + Sync,
) -> Result<()> {
    let answer = |position: &Position, record: Option<&Record>| {
        let (answer, warnings) = (ask(position, record)?, record.map(Record::warnings));
        let mut line =
            serde_json::to_vec(&Answered { answer, warnings: warnings.unwrap_or_default() })?;
        line.push(b'\n');
        Ok(line)
    };
    run(reading, rule_set, answer, None)
}

/// Answers each line with the rows that `export` writes for its position.
pub(super) fn run_as_rows(
    reading: &ReadFlags,
    tables: &Database,
    form: RowFormat,
    with_moves: bool,
) -> Result<()> {
    let layout = RowLayout::new(form, tables.rule_set(), with_moves);
    let answer = |position: &Position, record: Option<&Record>| {
        record.into_iter().for_each(input::warn);
        layout.rows(Filter::default().label(tables, *position, with_moves)?.as_slice())
    };
    io::stdout().write_all(layout.header().as_bytes())?;
    run(reading, tables.rule_set(), answer, (form == RowFormat::Csv).then(|| layout.empty_row()))
}

/// A line with no answer gets its error as JSON, or `blank` and the error on standard error.
fn run(
    reading: &ReadFlags,
    rule_set: RuleSet,
    ask: impl Fn(&Position, Option<&Record>) -> Result<Vec<u8>> + Sync,
    blank: Option<String>,
) -> Result<()> {
    let (reader, encoding) = (Reader::only(rule_set), reading.encoding()?);
    let answer = |entry: &RowEntry| {
        let text = entry.written();
        ensure!(text.len() <= MAX_LINE_BYTES, "over the limit of {MAX_LINE_BYTES} bytes in a line");
        ensure!(!text.contains(['\u{fffd}', '\0']), ReadError::undecodable(encoding));
        let (position, record) = entry.position(reader)?;
        ask(&position, record.as_ref())
    };
    let (mut input, mut batch) =
        (Pieces::new(io::stdin().lock(), encoding), EntryStream::new(reading.columns()?));
    let mut out = io::BufWriter::with_capacity(PIECE_BYTES, io::stdout().lock());
    let (mut failures, mut is_open) = (Failures::default(), true);
    while is_open {
        let piece = input.next()?;
        is_open = piece.is_some();
        let entries = batch.take(piece.as_deref())?;
        let answers: Vec<_> = entries.par_iter().map(answer).collect();
        for (RowEntry { line, .. }, answered) in entries.iter().zip(answers) {
            failures.lines += 1;
            match (answered, &blank) {
                (Ok(answer), _) => out.write_all(&answer)?,
                (Err(error), None) => writeln!(out, "{}", failures.note(*line, &error))?,
                (Err(error), Some(blank)) => {
                    failures.note(*line, &error);
                    note(&format!("merels: line {line}: {error:#}"));
                    writeln!(out, "{blank}")?;
                }
            }
        }
        out.flush()?;
    }
    failures.into_result()
}

/// The lines that got no answer.
#[derive(Default)]
struct Failures {
    lines: u64,
    count: u64,
    /// The gravest: its exit status, and its line and message.
    gravest: Option<(u8, String)>,
}

impl Failures {
    /// Counts `line` as failed, and gives its JSON.
    fn note(&mut self, line: usize, error: &anyhow::Error) -> String {
        // A damaged table outweighs a missing one, and that outweighs a bad line.
        let gravity = |status| [2, 3, 1].iter().position(|&known| known == status);
        let (status, message) = (exit::status(error), format!("{error:#}"));
        self.count += 1;
        if self.gravest.as_ref().is_none_or(|(known, _)| gravity(status) > gravity(*known)) {
            self.gravest = Some((status, format!("line {line}: {message}")));
        }
        serde_json::json!({ "error": message, "line": line }).to_string()
    }

    fn into_result(self) -> Result<()> {
        let Some((status, example)) = self.gravest else { return Ok(()) };
        let message = format!("{} of {} lines got no answer; {example}", self.count, self.lines);
        Err(match status {
            1 => Exit::Failed(message).into(),
            3 => Exit::NoTables(message).into(),
            _ => anyhow!(message),
        })
    }
}
