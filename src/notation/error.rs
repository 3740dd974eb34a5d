//! Why a text could not be read, and where.

use std::fmt;

use super::ParseError;
use super::text::excerpt;
use crate::rules::OutOfRange;

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text follows no known notation, or can be read in more than one way.
    Syntax,
    /// The position is well formed, but no game has it.
    Impossible,
    /// A move is against the rules.
    Illegal,
    /// The text has a rule that merels does not, or is of another game than the one asked for.
    OtherGame,
    /// The text is beyond a limit of size or nesting.
    TooLarge,
}

/// Why a text could not be read. It prints the line, the ply, the move as written and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<usize>,
    /// The ply's number, and its move as written.
    ply: Option<(usize, String)>,
    cause: String,
}

impl ReadError {
    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line of the text, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The ply of the game, from 1.
    pub fn ply(&self) -> Option<usize> {
        self.ply.as_ref().map(|(ply, _)| *ply)
    }

    pub(super) fn new(kind: ReadErrorKind, cause: impl fmt::Display) -> ReadError {
        ReadError { kind, line: None, ply: None, cause: cause.to_string() }
    }

    pub(super) fn syntax(cause: impl fmt::Display) -> ReadError {
        ReadError::new(ReadErrorKind::Syntax, cause)
    }

    pub(super) fn expected(what: &str, found: &str) -> ReadError {
        ReadError::syntax(format_args!("expected {what}, found \"{}\"", excerpt(found)))
    }

    pub(super) fn nothing_in(text: &str) -> ReadError {
        match excerpt(text).as_str() {
            "" => ReadError::syntax("expected a position or moves, but the text is empty"),
            _ => ReadError::expected("a position or moves, such as \"1. d6 f4\"", text),
        }
    }

    pub(crate) fn undecodable(encoding: &'static encoding_rs::Encoding) -> ReadError {
        ReadError::syntax(format_args!(
            "this is not text in {}; save it as UTF-8 (or name its encoding: --encoding windows-1252)",
            encoding.name()
        ))
    }

    pub(crate) fn other_game(cause: impl fmt::Display) -> ReadError {
        ReadError::new(ReadErrorKind::OtherGame, cause)
    }

    /// The text shows `sign`, which takes Sanmill's `option`.
    pub(super) fn unknown_rule(sign: impl fmt::Display, option: &str) -> ReadError {
        ReadError::other_game(format_args!(
            "this is from another game: {sign}, and merels has no game with {option}"
        ))
    }

    pub(super) fn too_large(what: &str, limit: usize) -> ReadError {
        let cause = format_args!("over the limit of {limit} {what}");
        ReadError::new(ReadErrorKind::TooLarge, cause)
    }

    /// Names the line, unless a more exact one is known.
    pub(super) fn on_line(self, line: usize) -> ReadError {
        ReadError { line: self.line.or(Some(line)), ..self }
    }

    /// Adds a remark to the cause.
    pub(crate) fn noting(self, remark: impl fmt::Display) -> ReadError {
        ReadError { cause: format!("{} ({remark})", self.cause), ..self }
    }

    /// Names `line` in place of any other.
    pub(super) fn in_row(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self }
    }

    pub(super) fn without_line(self) -> ReadError {
        ReadError { line: None, ..self }
    }

    pub(super) fn at_ply(self, ply: usize, written: &str) -> ReadError {
        ReadError { ply: Some((ply, excerpt(written))), ..self }
    }
}

impl From<ParseError> for ReadError {
    fn from(error: ParseError) -> ReadError {
        match error {
            ParseError::Syntax(_) => ReadError::syntax(error),
            ParseError::Impossible(_) => ReadError::new(ReadErrorKind::Impossible, error),
        }
    }
}

impl From<OutOfRange> for ReadError {
    fn from(error: OutOfRange) -> ReadError {
        ReadError::other_game(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}{} ", if self.ply.is_some() { ',' } else { ':' })?;
        }
        if let Some((ply, written)) = &self.ply {
            write!(f, "ply {ply}, \"{written}\": ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}
