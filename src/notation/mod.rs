//! Text in and out: positions, moves and games, in every notation that people bring.
//!
//! Nothing needs to be told which notation a text is in. [`read_position`] gives one position,
//! [`read_game`] one [`Record`], and [`read_games`] any number. A record prints as PGN.
//!
//! ```
//! use merels::notation::{decode, read_game, read_position};
//! use merels::Men;
//!
//! let record = read_game(&decode(b"1.D6 F4 / 2.B4 D2 (a quiet start)")?, Men::NINE)?;
//! assert!(record.to_string().ends_with("1. d6 f4 2. b4 d2 {a quiet start} *\n"));
//!
//! let fen = "********/O*@*@*O*/******** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes";
//! assert_eq!(read_position(fen, Men::NINE)?, record.last_position());
//! # Ok::<(), merels::notation::ReadError>(())
//! ```

mod branch;
mod draft;
mod error;
mod foreign;
mod lexer;
mod native;
mod numbering;
mod other_game;
mod pgn;
mod prose;
mod reader;
mod record;
mod sanmill;
mod settings;
mod text;
mod variation;
mod words;

pub use error::{ReadError, ReadErrorKind};
pub use native::ParseError;
pub use reader::Games;
pub(crate) use record::Line;
pub use record::Record;
pub use sanmill::sanmill_fen;
pub use text::decode;

use crate::rules::{Men, Position, Setup};

/// The most bytes that one text may have.
pub(crate) const MAX_BYTES: usize = 256 << 20;
/// How deep variations may nest.
pub(crate) const MAX_NESTING: usize = 32;
/// The most plies in a game's main line, or in one variation.
pub(crate) const MAX_PLIES: usize = 20_000;
/// The most tags that one game may have.
pub(crate) const MAX_TAGS: usize = 200;

/// Reads each game or position in `text`, one at a time. `men` holds for those with no `Men` tag.
///
/// There is at least one item, and none after an error. A text may have 256 MiB, and a game 200
/// tags, 20,000 plies in a line, and variations 32 deep.
///
/// ```
/// use merels::Men;
/// use merels::notation::read_games;
///
/// let plies = read_games("1. d6 f4 *\n1. b4 *", Men::NINE).map(|game| Ok(game?.moves().len()));
/// assert_eq!(plies.collect::<Result<Vec<_>, merels::notation::ReadError>>().unwrap(), [2, 1]);
/// ```
pub fn read_games(text: &str, men: Men) -> Games<'_> {
    Games::new(text, men)
}

/// Reads the one game in `text`. A position alone is a game with no moves.
///
/// # Errors
///
/// Those of [`read_games`], and a text with more than one game.
pub fn read_game(text: &str, men: Men) -> Result<Record, ReadError> {
    let mut games = read_games(text, men);
    let first = games.next().unwrap_or_else(|| Err(ReadError::nothing_in(text)))?;
    match games.next().transpose()? {
        None => Ok(first),
        Some(_) => Err(ReadError::syntax("there are several games or positions here; give one")),
    }
}

/// Reads a position in any notation, or `start`. Given a game, it is the position where the game stops, which
/// may owe a capture. To see the warnings about a messy game, use [`read_game`].
///
/// # Errors
///
/// Those of [`read_game`].
pub fn read_position(text: &str, men: Men) -> Result<Position, ReadError> {
    read_position_with_warnings(text, men).map(|(position, _)| position)
}

/// [`read_position`], with the [`Record::warnings`] of a game.
pub(crate) fn read_position_with_warnings(
    text: &str,
    men: Men,
) -> Result<(Position, Vec<String>), ReadError> {
    // Scripts send our own notation by the million, so it skips the general reader.
    if let Ok(setup) = text.parse::<Setup>() {
        return Ok((other_game::validate(setup, men)?, Vec::new()));
    }
    read_typed(text, men).map(|record| (record.current_position(), record.warnings))
}

/// Whether `text` is the word for the empty board.
pub(crate) fn is_start(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("start")
}

/// [`read_game`] for an argument or a field, which may be `start`. Where there is only one line,
/// errors do not name it.
pub(crate) fn read_typed(text: &str, men: Men) -> Result<Record, ReadError> {
    let text = if is_start(text) { "startpos" } else { text };
    let is_one_line = text.trim().lines().nth(1).is_none();
    read_game(text, men).map_err(|error| if is_one_line { error.without_line() } else { error })
}
