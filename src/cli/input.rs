//! Where commands get their positions and games: an argument, a file or standard input.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::exit::{self, Exit};
use crate::notation::{self, MAX_BYTES, ReadError, Reader, Record};
use crate::rules::Position;

/// The one position, or the many, that a command is asked about.
#[derive(clap::Args)]
pub(super) struct Subject {
    /// A position or a game in any notation (in quotes), a file that holds one, - for standard
    /// input, or `start`
    #[arg(required_unless_present = "batch", allow_hyphen_values = true)]
    position: Option<String>,
    /// Take the Nth game of the file
    #[arg(long, value_name = "N", conflicts_with = "batch")]
    game: Option<usize>,
    /// Of a game, take the position in which ply N was played, as `review` counts, and not the last
    #[arg(long, value_name = "N", conflicts_with = "batch")]
    ply: Option<NonZeroUsize>,
    /// Take a position from each line of standard input, and answer each with a line of JSON
    #[arg(long, conflicts_with = "position")]
    batch: bool,
}

/// A position, as the one after so many plies of a record.
pub(super) struct Asked {
    pub record: Record,
    pub plies: usize,
    pub position: Position,
}

impl Subject {
    /// The position asked about. A batch has none.
    pub fn read(&self, reader: Reader) -> Result<Option<Asked>> {
        let Some(argument) = &self.position else { return Ok(None) };
        let record = match self.game {
            Some(number) => nth_game(Path::new(argument), reader, number)?,
            None => record(argument, reader)?,
        };
        let last = record.moves().len();
        let Some(ply) = self.ply else {
            return Ok(Some(Asked { position: record.current_position(), plies: last, record }));
        };
        let position = record.positions().get(ply.get() - 1).copied();
        let position =
            position.with_context(|| format!("there is no ply {ply}: the game has {last}"))?;
        Ok(Some(Asked { position, plies: ply.get() - 1, record }))
    }
}

/// The text of the file `path`, or of standard input for `-`.
pub(super) fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    // One byte over the limit is enough to have the text refused.
    let mut fill =
        |source: &mut dyn Read| source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    match path.to_str() {
        Some("-") => fill(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| fill(&mut file)),
    }
    .with_context(|| format!("cannot read {}", name(path)))?;
    Ok(notation::decode(&bytes).with_context(|| name(path))?.into_owned())
}

fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// The game or position that `argument` gives: as text in any notation, as `start`, or as the name
/// of a file.
pub(super) fn record(argument: &str, reader: Reader) -> Result<Record> {
    let path = Path::new(argument);
    let is_file = argument == "-" || path.exists() && !path.is_dir();
    let record = if is_file && !notation::is_start(argument) {
        reader.game(&read_text(path)?).with_context(|| name(path))?
    } else {
        let is_like_a_file = path.extension().is_some_and(|end| end == "txt" || end == "pgn");
        reader.typed(argument).map_err(|error| match is_like_a_file {
            true => anyhow::anyhow!("there is no file {}", name(path)),
            false => error.into(),
        })?
    };
    warn(&record)?;
    Ok(record)
}

/// The game numbered `number`, from 1, in the file `path`, whatever faults the others have.
fn nth_game(path: &Path, reader: Reader, number: usize) -> Result<Record> {
    let (text, name) = (read_text(path)?, name(path));
    let game = number.checked_sub(1).and_then(|index| reader.games(&text).nth(index));
    let absent =
        || format!("there is no game {number}: {name} has {}", reader.games(&text).count());
    let record = game.with_context(absent)?.with_context(|| format!("{name}: game {number}"))?;
    warn(&record)?;
    Ok(record)
}

/// Calls `visit` with each game in the file `path` and its number from 1, or only with the game
/// numbered `only`. A game that cannot be read or written, or has no tables, does not stop the rest.
pub(super) fn for_each_game(
    path: &Path,
    reader: Reader,
    only: Option<usize>,
    mut visit: impl FnMut(usize, Record) -> Result<()>,
) -> Result<Faults> {
    let mut faults = Faults::default();
    if let Some(number) = only {
        return visit(number, nth_game(path, reader, number)?).map(|()| faults);
    }
    let text = read_text(path)?;
    let mut games = (1..).zip(reader.games(&text)).peekable();
    while let Some((number, record)) = games.next() {
        faults.games = number;
        let is_alone = number == 1 && games.peek().is_none();
        let game = if is_alone { String::new() } else { format!("game {number}: ") };
        let done = record.map_err(anyhow::Error::from).and_then(|record| {
            for warning in record.warnings() {
                writeln!(io::stderr(), "merels: warning: {game}{warning}")?;
            }
            visit(number, record)
        });
        match done {
            Err(error) if !error.is::<ReadError>() && exit::status(&error) != 3 => {
                return Err(error);
            }
            Err(error) if is_alone => return Err(error.context(name(path))),
            Err(error) => faults.note(path, number, &error)?,
            Ok(()) => {}
        }
    }
    Ok(faults)
}

/// The games of a file that were left out.
#[derive(Default)]
#[must_use]
pub(super) struct Faults {
    games: usize,
    /// The number of each, and the cause.
    pub left_out: Vec<(usize, String)>,
    /// The highest exit status.
    gravest: Option<u8>,
}

impl Faults {
    /// Reports that the game `number` of the file `path` is left out.
    pub fn note(&mut self, path: &Path, number: usize, error: &anyhow::Error) -> io::Result<()> {
        self.left_out.push((number, format!("{error:#}")));
        self.gravest = self.gravest.max(Some(exit::status(error)));
        writeln!(io::stderr(), "merels: {}: game {number}: {error:#}", name(path))
    }

    pub fn into_result(self) -> Result<()> {
        let message = format!("left out {} of {} games", self.left_out.len(), self.games);
        match self.gravest {
            None => Ok(()),
            Some(3) => Err(Exit::NoTables(message).into()),
            Some(_) => Err(anyhow::anyhow!(message)),
        }
    }
}

/// Shows what the reader had to say about `record`.
pub(super) fn warn(record: &Record) -> io::Result<()> {
    record.warnings().iter().try_for_each(|text| writeln!(io::stderr(), "merels: warning: {text}"))
}
