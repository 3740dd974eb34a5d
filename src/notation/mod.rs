//! Text in and out: positions, moves and games, in every notation that people bring.
//!
//! Nothing needs to be told which notation a text is in. [`read_position`] gives one position,
//! [`read_game`] one [`Record`], and [`read_games`] any number, of any game of the family. A
//! [`Reader`] can also hold a text to one game. A record prints as PGN.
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
mod columns;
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
mod rule_tags;
mod sanmill;
mod settings;
mod text;
mod tree;
mod variation;
mod words;

pub use columns::Columns;
#[cfg(feature = "cli")]
pub(crate) use columns::{EntryStream, RowEntry, is_table};
pub use error::{ReadError, ReadErrorKind};
pub use games::Games;
pub use native::ParseError;
pub(crate) use options::SanmillOptions;
pub use reader::Reader;
pub use record::Record;
pub(crate) use record::{Line, Ply};
pub use sanmill::sanmill_fen;
#[cfg(feature = "cli")]
pub(crate) use sanmill::{check_board, sanmill_place};
#[cfg(all(feature = "service", target_family = "wasm"))]
pub(crate) use text::decoded_by_host;
#[cfg(feature = "cli")]
pub(crate) use text::encoding_named;
pub use text::{decode, decode_as};
#[cfg(feature = "service")]
pub(crate) use tree::{Notes, VariationNode, VariationTree};

use crate::rules::{Position, RuleSet};

/// The most bytes that one text may have.
pub(crate) const MAX_BYTES: usize = 256 << 20;
/// How deep variations may nest.
pub(crate) const MAX_NESTING: usize = 32;
/// The most plies in a game's main line, or in one variation.
pub(crate) const MAX_PLIES: usize = 20_000;
/// The most tags that one game may have.
pub(crate) const MAX_TAGS: usize = 200;

/// [`Reader::games`], where `rules` hold as far as a record states none. They may be a rule set, a
/// variant, or the men of the standard game.
///
/// ```
/// use merels::Men;
/// use merels::notation::read_games;
///
/// let plies = read_games("1. d6 f4 *\n1. b4 *", Men::NINE).map(|game| Ok(game?.moves().len()));
/// assert_eq!(plies.collect::<Result<Vec<_>, merels::notation::ReadError>>().unwrap(), [2, 1]);
/// ```
pub fn read_games(text: &str, rules: impl Into<RuleSet>) -> Games<'_> {
    Reader::new(rules.into()).games(text)
}

/// [`Reader::game`], with `rules` as for [`read_games`].
///
/// # Errors
///
/// Those of [`Reader::game`].
pub fn read_game(text: &str, rules: impl Into<RuleSet>) -> Result<Record, ReadError> {
    Reader::new(rules.into()).game(text)
}

/// [`Reader::position`], with `rules` as for [`read_games`].
///
/// # Errors
///
/// Those of [`read_game`].
pub fn read_position(text: &str, rules: impl Into<RuleSet>) -> Result<Position, ReadError> {
    Reader::new(rules.into()).position(text)
}

/// Whether `text` is the word for the empty board.
pub(crate) fn is_start(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("start")
}
