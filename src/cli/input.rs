//! Where commands get their positions and games: an argument, a file or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use super::exit::{self, Exit};
use super::progress::note;
use crate::notation::{self, Columns, MAX_BYTES, ReadError, Reader, Record};
use crate::rules::Position;

/// How a command reads its files.
#[derive(Clone, clap::Args)]
pub(super) struct ReadFlags {
    /// The files' encoding, such as windows-1252 [default: UTF-8, or UTF-16 with its mark]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<String>,
    /// In a table, the column with the positions or the games, by name or by number from 1. A score
    /// sheet has two: FIRST,SECOND [default: the only one that fits]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    column: Option<String>,
    /// Read boards of 24 letters or numbers, whose points are in this order. It may go on with the
    /// side to move and the hands, for boards that give none: 'a7 d7 … g1 w 0 0'
    #[arg(long, value_name = "POINTS", help_heading = HEADING)]
    points: Option<String>,
}

const HEADING: &str = "Reading files";

/// The one position, or the many, that a command is asked about.
#[derive(clap::Args)]
pub(super) struct PositionFlags {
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
    /// Take a position from each line of standard input, or each row of a table there, and answer each with a line of JSON
    #[arg(long, conflicts_with = "position")]
    batch: bool,
    #[command(flatten)]
    pub reading: ReadFlags,
}

/// A position, as the one after so many plies of a record.
pub(super) struct AskedPosition {
    pub record: Record,
    pub plies: usize,
    pub position: Position,
}

impl PositionFlags {
    /// The position asked about. A batch has none.
    pub fn read(&self, reader: Reader) -> Result<Option<AskedPosition>> {
        let Some(argument) = &self.position else { return Ok(None) };
        let record = match self.game {
            Some(number) => {
                let path = Path::new(argument);
                self.reading.nth_game(path, &self.reading.text(path)?, reader, number)?
            }
            None => self.reading.record(argument, reader)?,
        };
        let last = record.moves().len();
        let Some(ply) = self.ply else {
            return Ok(Some(AskedPosition {
                position: record.current_position(),
                plies: last,
                record,
            }));
        };
        let position = record.positions().get(ply.get() - 1).copied();
        let position =
            position.with_context(|| format!("there is no ply {ply}: the game has {last}"))?;
        Ok(Some(AskedPosition { position, plies: ply.get() - 1, record }))
    }
}

impl ReadFlags {
    pub fn encoding(&self) -> Result<&'static Encoding> {
        Ok(notation::encoding_named(self.encoding.as_deref())?)
    }

    pub fn columns(&self) -> Result<Columns> {
        let columns = Columns::named(self.column.as_deref().unwrap_or_default());
        Ok(self.points.iter().try_fold(columns, |it, points| it.with_points(points))?)
    }

    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        Ok(notation::decode_as(bytes, self.encoding.as_deref())?)
    }

    /// The text of the file `path`, or of standard input for `-`.
    pub fn text(&self, path: &Path) -> Result<String> {
        let mut bytes = Vec::new();
        // One byte over the limit is enough to have the text refused.
        let mut fill =
            |source: &mut dyn Read| source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        match path.to_str() {
            Some("-") => fill(&mut io::stdin()),
            _ => File::open(path).and_then(|mut file| fill(&mut file)),
        }
        .with_context(|| format!("cannot read {}", name(path)))?;
        Ok(self.decode(&bytes).with_context(|| name(path))?.into_owned())
    }

    /// The game or position that `argument` gives: as text in any notation, as `start`, or as the
    /// name of a file.
    pub fn record(&self, argument: &str, reader: Reader) -> Result<Record> {
        let (path, columns) = (Path::new(argument), self.columns()?);
        let is_file = argument == "-" || path.exists() && !path.is_dir();
        let record = if is_file && !notation::is_start(argument) {
            reader.games_in(&self.text(path)?, &columns).only().with_context(|| name(path))?
        } else if is_like_a_file(path) {
            bail!("there is no file {}", name(path));
        } else if self.points.is_some() {
            reader.games_in(argument, &columns).only()?
        } else {
            reader.typed(argument)?
        };
        warn(&record);
        Ok(record)
    }

    /// The game numbered `number`, from 1, in the `text` of the file `path`, whatever faults the
    /// others have.
    pub fn nth_game(
        &self,
        path: &Path,
        text: &str,
        reader: Reader,
        number: usize,
    ) -> Result<Record> {
        let (name, columns) = (name(path), self.columns()?);
        let games = || reader.games_in(text, &columns);
        let game = number.checked_sub(1).and_then(|index| games().nth(index));
        let absent = || format!("there is no game {number}: {name} has {}", games().count());
        let record =
            game.with_context(absent)?.with_context(|| format!("{name}: game {number}"))?;
        warn(&record);
        Ok(record)
    }

    /// Calls `visit` with each game in the file `path` and its number from 1, or only with the game
    /// numbered `only`. A game that cannot be read or written, or has no tables, does not stop the
    /// rest.
    pub fn for_each_game(
        &self,
        path: &Path,
        reader: Reader,
        only: Option<usize>,
        mut visit: impl FnMut(usize, Record) -> Result<()>,
    ) -> Result<SkippedGames> {
        let (mut skipped, text) = (SkippedGames::default(), self.text(path)?);
        if let Some(number) = only {
            return visit(number, self.nth_game(path, &text, reader, number)?).map(|()| skipped);
        }
        let mut games = (1..).zip(reader.games_in(&text, &self.columns()?)).peekable();
        while let Some((number, record)) = games.next() {
            skipped.games = number;
            let is_alone = number == 1 && games.peek().is_none();
            let game = if is_alone { String::new() } else { format!("game {number}: ") };
            let done = record.map_err(anyhow::Error::from).and_then(|record| {
                record
                    .warnings()
                    .iter()
                    .for_each(|it| note(&format!("merels: warning: {game}{it}")));
                visit(number, record)
            });
            match done {
                Err(error) if !error.is::<ReadError>() && exit::status(&error) != 3 => {
                    return Err(error);
                }
                Err(error) if is_alone => return Err(error.context(name(path))),
                Err(error) => skipped.note(path, number, &error),
                Ok(()) => {}
            }
        }
        Ok(skipped)
    }
}

/// Whether `path` opens as a path does, or has an extension. Its name could be read as moves.
fn is_like_a_file(path: &Path) -> bool {
    let opens = path.components().next().is_some_and(|first| match first {
        Component::Normal(name) => name == "~",
        _ => true,
    });
    let end = path.extension().and_then(|end| end.to_str()).unwrap_or_default();
    let is_sentence = path.to_string_lossy().contains(['\n', '{', '|']);
    let is_extension = end.len() > 1 && end.bytes().all(|sign| sign.is_ascii_alphabetic());
    !is_sentence && (opens || is_extension || path.parent().is_some_and(Path::is_dir))
}

fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// The games of a file that were left out.
#[derive(Default)]
#[must_use]
pub(super) struct SkippedGames {
    games: usize,
    /// The number of each, and the cause.
    pub left_out: Vec<(usize, String)>,
    /// The highest exit status.
    gravest: Option<u8>,
}

impl SkippedGames {
    /// Reports that the game `number` of the file `path` is left out.
    pub fn note(&mut self, path: &Path, number: usize, error: &anyhow::Error) {
        self.left_out.push((number, format!("{error:#}")));
        self.gravest = self.gravest.max(Some(exit::status(error)));
        note(&format!("merels: {}: game {number}: {error:#}", name(path)));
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
pub(super) fn warn(record: &Record) {
    record.warnings().iter().for_each(|text| note(&format!("merels: warning: {text}")));
}
