//! The way in: a text is read as the game that it states, or else as the one that was expected.

use super::found::FoundPosition;
use super::{Columns, Games, ReadError, Record, is_start};
use crate::rules::{OutOfRange, Position, RuleSet, Scope, Stated};

/// Reads positions and games of any game of the family, in any notation.
///
/// ```
/// use merels::notation::Reader;
/// use merels::{RuleSet, Variant};
///
/// let text = "[Variant \"Lasker Morris\"] 1. d1 g7 2. d1-d2";
/// let record = Reader::new(RuleSet::default()).game(text)?;
/// assert_eq!(record.rule_set(), Variant::Lasker.into());
/// assert!(Reader::only(RuleSet::default()).game(text).is_err());
/// # Ok::<(), merels::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    /// The rules that hold where the text is silent, with those of `asked` among them.
    pub(super) defaults: RuleSet,
    pub(super) asked: Stated,
}

impl Reader {
    /// A reader that goes by the rules that a text states, and otherwise by `defaults`.
    pub fn new(defaults: RuleSet) -> Reader {
        Reader { defaults, asked: Stated::default() }
    }

    /// A reader that refuses a text of any game but that of `rule_set`, whose limit it keeps.
    pub fn only(rule_set: RuleSet) -> Reader {
        Reader { defaults: rule_set, asked: Stated::mattering(rule_set, Scope::Tables) }
    }

    /// A reader for the rules that somebody has `asked` for, over `defaults`. A text that
    /// contradicts their game is refused, and their limit replaces its limit.
    pub(crate) fn asking(defaults: RuleSet, asked: Stated) -> Result<Reader, OutOfRange> {
        Ok(Reader { defaults: asked.over(defaults.into())?.rule_set(), asked })
    }

    /// Reads each game or position in `text`, one at a time.
    ///
    /// There is at least one item. A game with a fault is an error in its place, and the rest
    /// follow. A text may have 256 MiB, and a game 200 tags, 20,000 plies in a line, and
    /// variations 32 deep.
    pub fn games(self, text: &str) -> Games<'_> {
        self.games_in(text, &Columns::default())
    }

    /// [`Reader::games`], with a choice of `columns` for a text that is a table.
    pub fn games_in<'a>(self, text: &'a str, columns: &Columns) -> Games<'a> {
        Games::new(text, self, columns)
    }

    /// Reads the one game in `text`. A position alone is a game with no moves.
    ///
    /// # Errors
    ///
    /// Those of [`Reader::games`], and a text with more than one game.
    pub fn game(self, text: &str) -> Result<Record, ReadError> {
        self.games(text).only()
    }

    /// Reads a position, or `start`. Given a game, it is the position where the game stops, which
    /// may owe a capture. To see its rule set and any warnings, use [`Reader::game`].
    ///
    /// # Errors
    ///
    /// Those of [`Reader::game`].
    pub fn position(self, text: &str) -> Result<Position, ReadError> {
        self.position_in_game(text).map(|(position, _)| position)
    }

    /// [`Reader::position`], with any record that it is the end of.
    pub(crate) fn position_in_game(
        self,
        text: &str,
    ) -> Result<(Position, Option<Record>), ReadError> {
        // Scripts send our own notation by the million, so it skips the general reader.
        let board = self.defaults.morris().board();
        if let Ok(setup) = board.parse_setup(text)
            && !text.contains('\t')
        {
            let found = FoundPosition { points: board.points(), ..FoundPosition::new(setup) };
            return Ok((found.position(self.defaults)?, None));
        }
        self.typed(text).map(|record| (record.current_position(), Some(record)))
    }

    /// [`Reader::game`] for an argument or a field, which may be `start`. Where there is only one
    /// line, errors do not name it.
    ///
    /// # Errors
    ///
    /// Those of [`Reader::game`].
    pub fn typed(self, text: &str) -> Result<Record, ReadError> {
        let text = if is_start(text) { "startpos" } else { text };
        let is_one_line = text.trim().lines().nth(1).is_none();
        self.game(text).map_err(|error| if is_one_line { error.without_line() } else { error })
    }
}
