//! What a cell holds, as far as its words show without playing them.

use super::board;
use crate::notation::lexer::{Lexer, Token};
use crate::notation::prose::FIRST;
use crate::notation::text::Cursor;
use crate::notation::words::Spelling;

/// Enough tokens to know a cell by.
const ENOUGH: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    /// Nothing, or only a result or a comment, which running text has too.
    Nothing,
    /// Digits alone, or with a dot: a count, a label, a move number or PlayOK's placement.
    Number(u32),
    /// A position, or a board of 24 signs.
    Position,
    /// Moves, with nothing else but their numbers, notes and result.
    Moves {
        plies: usize,
        /// Its points have names, and not numbers.
        named: bool,
        /// It has no move number, tag or result.
        bare: bool,
        /// It has a number, tags or a list's brackets that show a game to begin here.
        begins: bool,
    },
    Text,
}

impl Holds {
    pub fn of(cell: &str) -> Holds {
        if board::signs(cell).is_some() {
            return Holds::Position;
        }
        let cell = cell.trim_end_matches(';');
        let (mut plies, mut named, mut bare, mut depth) = (0, false, true, 0usize);
        let (mut first, mut tokens) = (None, 0);
        for token in Lexer::new(Cursor::new(cell)).take(ENOUGH).map(|lexeme| lexeme.token) {
            match token {
                Token::Open => depth += 1,
                Token::Close if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                Token::Move(mv, spelling) => {
                    plies += usize::from(mv.to().is_some() || plies == 0);
                    named |= spelling != Spelling::Numbers;
                }
                Token::Integer(_) if named => bare = false,
                Token::Integer(_) => plies += 1,
                Token::Number(_) | Token::Tag(..) | Token::Result(_) => bare = false,
                Token::Position(ref found) if found.is_ok() => bare = false,
                Token::Comment(_) | Token::Glyph(_) | Token::Newline => {}
                _ => return Holds::Text,
            }
            (first, tokens) = (first.or(Some(token)), tokens + 1);
        }
        let is_digits = cell.starts_with(|c: char| c.is_ascii_digit());
        match first {
            _ if depth > 0 && tokens < ENOUGH => Holds::Text,
            None if cell.is_empty() => Holds::Nothing,
            Some(Token::Result(_) | Token::Comment(_)) if tokens == 1 => Holds::Nothing,
            Some(Token::Position(_)) => Holds::Position,
            Some(Token::Integer(value)) if tokens == 1 && is_digits => Holds::Number(value),
            Some(Token::Number(number)) if tokens == 1 => Holds::Number(number.value),
            // A date or a decimal number may look like numbered moves.
            _ if plies == 0 || !named && !bare && !cell.contains([' ', ',']) => Holds::Text,
            first => {
                let begins = matches!(first, Some(Token::Number(FIRST) | Token::Tag(..)));
                Holds::Moves { plies, named, bare, begins: begins || cell.starts_with('[') }
            }
        }
    }

    /// Whether it can only be a position or a whole game, and not one row of a list of moves.
    pub fn is_game(self) -> bool {
        match self {
            Holds::Moves { plies, begins: true, .. } => plies >= 2,
            Holds::Moves { plies, bare, .. } => plies >= 3 && bare,
            _ => self == Holds::Position,
        }
    }

    pub fn is_moves(self) -> bool {
        matches!(self, Holds::Moves { .. })
    }

    /// Whether it is moves whose points have names.
    pub fn is_named(self) -> bool {
        matches!(self, Holds::Moves { named: true, .. })
    }
}
