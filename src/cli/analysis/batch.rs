//! `--batch`: an answer for each line of input, in order.
//!
//! Whatever input has arrived is answered, on all cores, before more is asked for. So a file goes
//! through in large pieces, and a script that waits for each answer gets it at once.

use std::io::{self, Read, Write};

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::rows::{Form, Layout};
use crate::cli::exit::{self, Exit};
use crate::cli::input;
use crate::notation::{Reader, Record};
use crate::rules::{Position, RuleSet};
use crate::sample::filter::Filter;
use crate::table::Database;

const PIECE_BYTES: usize = 1 << 18;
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
pub(super) fn run_in_games<T: serde::Serialize>(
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
    run(rule_set, answer, None)
}

/// Answers each line with the rows that `export` writes for its position.
pub(super) fn run_as_rows(tables: &Database, form: Form, with_moves: bool) -> Result<()> {
    let layout = Layout::new(form, tables.rule_set(), with_moves);
    let answer = |position: &Position, record: Option<&Record>| {
        record.map(input::warn).transpose()?;
        layout.rows(Filter::default().label(tables, *position, with_moves)?.as_slice())
    };
    io::stdout().write_all(layout.header().as_bytes())?;
    run(tables.rule_set(), answer, (form == Form::Csv).then(|| layout.empty_row()))
}

/// A line with no answer gets its error as JSON, or `blank` and the error on standard error.
fn run(
    rule_set: RuleSet,
    ask: impl Fn(&Position, Option<&Record>) -> Result<Vec<u8>> + Sync,
    blank: Option<String>,
) -> Result<()> {
    let reader = Reader::only(rule_set);
    let answer = |line: &str| {
        anyhow::ensure!(
            line.len() <= MAX_LINE_BYTES,
            "over the limit of {MAX_LINE_BYTES} bytes in a line"
        );
        let (position, record) = reader.position_in_game(line)?;
        ask(&position, record.as_ref())
    };
    let mut input = Lines::new(io::stdin().lock());
    let mut out = io::BufWriter::with_capacity(PIECE_BYTES, io::stdout().lock());
    let mut failures = Failures::default();
    while let Some(text) = input.next_piece()? {
        let lines: Vec<&str> = text.lines().collect();
        for answered in lines.into_par_iter().map(answer).collect::<Vec<_>>() {
            failures.lines += 1;
            match (answered, &blank) {
                (Ok(answer), _) => out.write_all(&answer)?,
                (Err(error), None) => writeln!(out, "{}", failures.note(&error))?,
                (Err(error), Some(blank)) => {
                    failures.note(&error);
                    writeln!(io::stderr(), "merels: line {}: {error:#}", failures.lines)?;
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
    /// Counts the current line as failed, and gives its JSON.
    fn note(&mut self, error: &anyhow::Error) -> String {
        // A damaged table outweighs a missing one, and that outweighs a bad line.
        let gravity = |status| [2, 3, 1].iter().position(|&known| known == status);
        let (status, message) = (exit::status(error), format!("{error:#}"));
        self.count += 1;
        if self.gravest.as_ref().is_none_or(|(known, _)| gravity(status) > gravity(*known)) {
            self.gravest = Some((status, format!("line {}: {message}", self.lines)));
        }
        serde_json::json!({ "error": message, "line": self.lines }).to_string()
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

/// A stream of UTF-8, or of UTF-16 with a byte-order mark, in pieces of whole lines. Any
/// line end becomes an LF.
struct Lines<R> {
    source: R,
    /// There is none after the end of the stream.
    decoder: Option<encoding_rs::Decoder>,
    bytes: Vec<u8>,
    /// The start of a line whose end has not arrived.
    partial: String,
    /// The last line ended in a CR, so an LF that comes next belongs to it.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    fn new(source: R) -> Lines<R> {
        let decoder = Some(encoding_rs::UTF_8.new_decoder());
        Lines {
            source,
            decoder,
            bytes: vec![0; PIECE_BYTES],
            partial: String::new(),
            after_return: false,
        }
    }

    /// The lines that one read completes.
    fn next_piece(&mut self) -> io::Result<Option<String>> {
        let Some(decoder) = &mut self.decoder else { return Ok(None) };
        let read = match self.source.read(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                return Ok(Some(String::new()));
            }
            read => read?,
        };
        let mut text = std::mem::take(&mut self.partial);
        text.reserve(decoder.max_utf8_buffer_length(read).unwrap_or_default());
        // With that much room the decoder takes every byte, and replaces those that are malformed.
        let _ = decoder.decode_to_string(&self.bytes[..read], &mut text, read == 0);
        if !text.is_empty() {
            let was_after_return = std::mem::replace(&mut self.after_return, text.ends_with('\r'));
            if was_after_return && text.starts_with('\n') {
                text.remove(0);
            }
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if read == 0 {
            self.decoder = None;
        } else {
            self.partial = text.split_off(text.rfind('\n').map_or(0, |end| end + 1));
            // Enough of an endless line is kept to see that it is too long.
            self.partial.truncate(self.partial.ceil_char_boundary(MAX_LINE_BYTES + 2));
        }
        Ok(Some(text))
    }
}
