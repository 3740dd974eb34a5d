//! Splits a text into tokens, whatever its notation. What they mean together is the reader's job.

use super::foreign;
use super::found::FoundPosition;
use super::text::Cursor;
use super::words::{self, Number, Spelling};
use super::{ReadError, openspiel};
use crate::rules::Move;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Newline,
    Tag(&'a str, String),
    /// A position in any notation, or something that can only have been meant as one.
    Position(Box<Result<FoundPosition, ReadError>>),
    Number(Number),
    /// Digits alone: PlayOK's placement, or a move number without its dot.
    Integer(u32),
    Move(Move, Spelling),
    /// A short word with a digit in it, such as `d9`: among moves, a slip of the hand.
    BadMove,
    Glyph(u8),
    Result(&'static str),
    /// Text in braces or square brackets.
    Comment(&'a str),
    /// Text from a sign such as `;` or `←` to the end of the line.
    LineComment(&'a str),
    Open,
    Close,
    Colon,
    /// A brace or square bracket that is never closed.
    Unclosed(char),
    Word,
}

impl Token<'_> {
    /// Whether it stands where a move would.
    pub fn is_move(&self) -> bool {
        matches!(self, Token::Move(..) | Token::Integer(_) | Token::BadMove)
    }
}

/// A token with its place in the text.
#[derive(Clone, Debug)]
pub(super) struct Lexeme<'a> {
    pub token: Token<'a>,
    pub start: Cursor<'a>,
    pub written: &'a str,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexer<'a> {
    pub at: Cursor<'a>,
    /// Inside round brackets, where a remark with no end sign of its own must not run past them.
    pub bracketed: bool,
    /// Stop at the end of the line, even in a comment: looking ahead must stay cheap.
    one_line: bool,
    /// Take `;` as a separator without looking ahead, so that looking ahead does not recurse.
    hasty: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(at: Cursor<'a>) -> Lexer<'a> {
        Lexer { at, bracketed: false, one_line: false, hasty: false }
    }

    /// The tokens from `at` to the end of its line.
    pub fn line(at: Cursor<'a>) -> Lexer<'a> {
        Lexer { one_line: true, ..Lexer::new(at) }
    }

    /// The tokens that follow on this line.
    pub fn to_end_of_line(self) -> Lexer<'a> {
        Lexer { one_line: true, ..self }
    }

    /// The token at the cursor, or nothing if what was passed only separates tokens.
    fn token(&mut self, first: char) -> Option<Token<'a>> {
        let at = &mut self.at;
        if let Some(found) = at.attempt(|at| foreign::position(at, first)) {
            return Some(Token::Position(Box::new(found)));
        }
        if let Some(token) = word_of_game(at, first) {
            return Some(token);
        }
        let start = *at;
        at.bump();
        Some(match first {
            '\n' => Token::Newline,
            '(' => Token::Open,
            ')' => Token::Close,
            ':' => Token::Colon,
            '{' => self.comment('{', '}'),
            // The brackets of a list, as in `["d6", "f4"]` or `[4, 13]`, which is a whole game.
            '[' if at.peek() == Some('"') && start.starts_line() => return None,
            '[' if openspiel::opens_list(start) && !self.bracketed && !follows_word(start) => {
                return None;
            }
            ']' if start.passed().trim_end().ends_with(|c| "0123456789\"'".contains(c)) => {
                Token::Result("*")
            }
            '[' => self.comment('[', ']'),
            '%' if start.starts_line() => self.line_comment(start),
            '`' | '~' if is_fence(start) => {
                at.rest_of_line();
                return None;
            }
            '#' if start.starts_line() => Token::Word,
            '#' if start.previous() == Some(' ') && at.peek() == Some(' ') => {
                self.line_comment(start)
            }
            '←' | '⬅' | '⟵' => self.line_comment(start),
            '<' if !at.take_while(|c| matches!(c, '-' | '=')).is_empty() => {
                self.line_comment(start)
            }
            ';' => return self.comment_or_separator(start),
            '/' if at.eat("/") => return self.comment_or_separator(start),
            '*' if is_unknown_result(start, *at) => Token::Result("*"),
            _ if is_separator(first) => return None,
            _ => {
                at.take_while(|c| !ends_word(c));
                let word = at.since(start);
                let is_version = at.attempt(words::version_tail).is_some();
                let slip =
                    !is_version && word.len() <= 16 && word.contains(|c: char| c.is_ascii_digit());
                if slip { Token::BadMove } else { Token::Word }
            }
        })
    }

    fn comment(&mut self, open: char, close: char) -> Token<'a> {
        let one_line = self.one_line || open == '[';
        // Only an ASCII brace closes an ASCII brace, since any other may be part of the comment.
        let exact = self.at.previous_raw() == Some('{');
        let start = self.at;
        let stops = [one_line.then_some('\n'), (self.bracketed && open == '[').then_some(')')];
        while let Some(c) = self.at.peek().filter(|&c| !stops.contains(&Some(c))) {
            if is_before_tags(self.at) {
                break;
            }
            let text = self.at.since(start);
            self.at.bump();
            if c == close && (!exact || self.at.previous_raw() == Some(close)) {
                return Token::Comment(text);
            }
        }
        Token::Unclosed(open)
    }

    /// In `(d6; a better move)` the sign is only part of a remark.
    fn line_comment(&mut self, sign: Cursor<'a>) -> Token<'a> {
        let may_close = self.bracketed && !sign.starts_line();
        let text = self.at.take_while(|c| c != '\n' && !(may_close && c == ')'));
        if self.at.peek() == Some(')') { Token::Word } else { Token::LineComment(text) }
    }

    /// In PGN `;` opens a comment, but people also type `1. d6 f4; 2. b4 d2`.
    fn comment_or_separator(&mut self, sign: Cursor<'a>) -> Option<Token<'a>> {
        if self.hasty {
            return None;
        }
        let mut ahead = Lexer { hasty: true, one_line: true, ..*self }.map(|next| next.token);
        let is_play = |token: &Token| token.is_move() || matches!(token, Token::Number(_));
        let moves_follow = ahead.next().as_ref().is_some_and(is_play)
            && !ahead.take(2).take_while(|it| *it != Token::Open).any(|it| it == Token::Word);
        let spaced = sign.previous() == Some(' ') && sign.peek() == Some(';');
        let separates = moves_follow && !spaced && !sign.starts_line();
        (!separates).then(|| self.line_comment(sign))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        loop {
            self.at.skip_blanks();
            let start = self.at;
            let first = start.peek().filter(|&c| !(self.one_line && c == '\n'))?;
            if let Some(token) = self.token(first) {
                return Some(Lexeme { token, start, written: self.at.since(start) });
            }
        }
    }
}

fn word_of_game<'a>(at: &mut Cursor<'a>, first: char) -> Option<Token<'a>> {
    let a_move = |at: &mut Cursor<'a>, spelling| {
        at.attempt(|at| words::a_move(at, spelling)).map(|mv| Token::Move(mv, spelling))
    };
    match first {
        'a'..='g' => a_move(at, Spelling::Names),
        'p' | 'm' => at
            .attempt(|at| at.eat("place to ").then(|| a_move(at, Spelling::Names))?)
            .or_else(|| at.attempt(openspiel::words).map(|mv| Token::Move(mv, Spelling::Actions))),
        'x' => [Spelling::Names, Spelling::Numbers, Spelling::Rings]
            .into_iter()
            .find_map(|spelling| a_move(at, spelling)),
        '(' | '-' => a_move(at, Spelling::Rings).or_else(|| {
            at.attempt(words::ring_pair)?;
            at.take_while(|c| !matches!(c, ' ' | '\n'));
            Some(Token::BadMove)
        }),
        '0'..='9' | '½' => at
            .attempt(words::result)
            .map(Token::Result)
            .or_else(|| at.attempt(words::date).map(|()| Token::Word))
            .or_else(|| at.attempt(words::number).map(Token::Number))
            .or_else(|| match a_move(at, Spelling::Numbers)? {
                Token::Move(Move::Place { to, captures }, _) if captures.is_empty() => {
                    (1..=24).find(|&n| words::numbered_point(n) == Some(to)).map(Token::Integer)
                }
                token => Some(token),
            })
            .or_else(|| {
                at.attempt(|at| at.integer().filter(|_| at.peek().is_none_or(ends_word)))
                    .map(Token::Integer)
            }),
        '!' | '?' | '$' => at.attempt(words::glyph).map(Token::Glyph),
        '[' => at.attempt(words::tag).map(|(name, value)| Token::Tag(name, value)),
        _ => None,
    }
}

/// Whether a letter or digit comes last before `at`, on its line.
fn follows_word(at: Cursor<'_>) -> bool {
    at.last_sign().is_some_and(char::is_alphanumeric)
}

/// Whether a blank line and a tag come next: a game begins, whatever bracket was left open.
pub(super) fn is_before_tags(mut at: Cursor<'_>) -> bool {
    at.eat("\n") && {
        at.skip_blanks();
        at.eat("\n") && words::tag(&mut at).is_some()
    }
}

/// A Markdown fence alone on its line, but for the name of a language.
fn is_fence(mut at: Cursor<'_>) -> bool {
    at.starts_line() && (at.eat("```") || at.eat("~~~")) && {
        at.take_while(|c| c.is_ascii_alphabetic() || matches!(c, '`' | '~' | ' '));
        at.peek().is_none_or(|c| c == '\n')
    }
}

/// A star is PGN's result when it stands alone, and is not the bullet of a list.
fn is_unknown_result(star: Cursor<'_>, mut after: Cursor<'_>) -> bool {
    let alone = [star.previous(), after.peek()].iter().flatten().all(|c| matches!(c, ' ' | '\n'));
    after.skip_blanks();
    alone && (!star.starts_line() || after.peek().is_none_or(|c| c == '\n'))
}

fn is_separator(c: char) -> bool {
    ",/|.…-+#*_=>→`~\"'•·\\".contains(c)
}

fn ends_word(c: char) -> bool {
    " \n,;:=/|.!?()[]{}\"'`*".contains(c)
}

/// The error for a token that has no place among moves.
pub(super) fn misplaced(lexeme: &Lexeme<'_>) -> ReadError {
    let error = match lexeme.token {
        Token::Unclosed(sign) => ReadError::syntax(format_args!("this \"{sign}\" is never closed")),
        Token::Open => ReadError::syntax("this \"(\" is never closed"),
        Token::Close => ReadError::syntax("this \")\" closes nothing"),
        _ => ReadError::expected("a move", lexeme.written),
    };
    error.on_line(lexeme.start.line)
}
