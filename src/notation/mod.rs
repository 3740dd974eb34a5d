//! Text in and out: positions, moves and games, in every notation that people bring.
//!
//! Nothing needs to be told which notation a text is in. A [`Reader`] reads any game of the family.
//! For the standard game, [`read_position`] gives one position, [`read_game`] one [`Record`], and
//! [`read_games`] any number. A record prints as PGN.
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

mod block;
mod branch;
mod draft;
mod error;
mod foreign;
mod found;
mod games;
mod header;
mod illegal;
mod lexer;
mod mfen;
mod native;
mod numbering;
mod openspiel;
mod options;
mod pass;
mod pgn;
mod prose;
mod reader;
mod record;
mod sanmill;
mod settings;
mod stated;
mod text;
mod tree;
mod variation;
mod words;

pub use error::{ReadError, ReadErrorKind};
pub use games::Games;
pub use native::ParseError;
pub(crate) use options::SanmillOptions;
pub use reader::Reader;
pub use record::Record;
pub(crate) use record::{Line, Ply};
pub use sanmill::{sanmill_fen, try_sanmill_fen};
pub(crate) use stated::Stated;
#[cfg(feature = "service")]
pub(crate) use stated::switch;
pub use text::decode;
#[cfg(feature = "service")]
pub(crate) use tree::{Node, Notes, Tree};

use crate::rules::{DrawLimit, Men, Position, RuleSet};

/// The most bytes that one text may have.
pub(crate) const MAX_BYTES: usize = 256 << 20;
/// How deep variations may nest.
pub(crate) const MAX_NESTING: usize = 32;
/// The most plies in a game's main line, or in one variation.
pub(crate) const MAX_PLIES: usize = 20_000;
/// The most tags that one game may have.
pub(crate) const MAX_TAGS: usize = 200;

/// [`Reader::games`] for the standard game, with no item after an error. `men` holds for records
/// that do not give theirs.
///
/// ```
/// use merels::Men;
/// use merels::notation::read_games;
///
/// let plies = read_games("1. d6 f4 *\n1. b4 *", Men::NINE).map(|game| Ok(game?.moves().len()));
/// assert_eq!(plies.collect::<Result<Vec<_>, merels::notation::ReadError>>().unwrap(), [2, 1]);
/// ```
pub fn read_games(text: &str, men: Men) -> Games<'_> {
    standard(men).games(text).until_fault()
}

/// [`Reader::game`] for the standard game.
///
/// # Errors
///
/// Those of [`Reader::game`], and a text of another game.
pub fn read_game(text: &str, men: Men) -> Result<Record, ReadError> {
    standard(men).game(text)
}

/// [`Reader::position`] for the standard game.
///
/// # Errors
///
/// Those of [`read_game`].
pub fn read_position(text: &str, men: Men) -> Result<Position, ReadError> {
    standard(men).position(text)
}

fn standard(men: Men) -> Reader {
    let defaults = RuleSet::new(men, DrawLimit::default());
    Reader { defaults, asked: Stated { men: None, draw_limit: None, ..defaults.into() } }
}

/// Whether `text` is the word for the empty board.
pub(crate) fn is_start(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("start")
}
