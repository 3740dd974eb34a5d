//! Tells the lines of a game from the sentences around it, which may name moves too.
//!
//! These functions look ahead, and no further than the end of the line.

use super::ReadError;
use super::lexer::{Lexer, Token};
use super::text::{Cursor, excerpt};
use super::words::{Number, side_named};

/// What the reader knows as it comes to a line.
pub(super) struct Context<'r> {
    /// The game has moves already.
    pub under_way: bool,
    /// No line of moves comes directly before this one.
    pub detached: bool,
    /// Whether a move number is the one that is due.
    pub is_due: &'r dyn Fn(Number) -> bool,
}

pub(super) const QUOTES: [char; 2] = ['"', '\''];
pub(super) const FIRST: Number = Number { value: 1, black: false };

/// Whether a line that opens like moves is a sentence: `2. Tap Play`, `d6 was my mistake` set apart
/// from the game, or `b2/c3 were possible` right below it.
pub(super) fn is_sentence(start: Cursor<'_>, context: &Context<'_>) -> bool {
    // A number or a result shows that the moves before the words are the game's.
    let mut is_anchored = false;
    let (mut number, mut moves, mut sound_moves, mut has_words) = (None, 0, 0, false);
    let mut depth = 0usize;
    for lexeme in Lexer::line(start) {
        is_anchored |= depth == 0
            && match lexeme.token {
                Token::Integer(value) => {
                    moves == 0 && (context.is_due)(Number { value, black: false })
                }
                Token::Move(mv, _) => mv.to().is_none(),
                _ => matches!(lexeme.token, Token::Number(_) | Token::Result(_)),
            };
        match lexeme.token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Token::Word | Token::Position(_) => {
                has_words = true;
                break;
            }
            Token::Number(read) if moves == 0 => number = number.or(Some(read)),
            Token::Move(..) | Token::Integer(0..=24) => {
                (moves, sound_moves) = (moves + 1, sound_moves + 1)
            }
            Token::BadMove | Token::Integer(_) => moves += 1,
            _ => {}
        }
        if sound_moves > 8 {
            return false;
        }
    }
    match number {
        _ if has_words && moves == 0 => number != Some(FIRST) || last_result(start).is_none(),
        _ if !context.detached => has_words && context.under_way && !is_anchored,
        Some(number) => has_words && context.under_way && !(context.is_due)(number),
        None if has_words => sound_moves <= 1 || context.under_way,
        None => sound_moves == 0,
    }
}

/// Where a result stands that ends the line of `start`, or a game on it.
pub(super) fn last_result(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let mut result = None;
    for lexeme in Lexer::line(start) {
        if result.is_some() && matches!(lexeme.token, Token::Number(FIRST) | Token::Tag(..)) {
            break;
        }
        result = matches!(lexeme.token, Token::Result(_)).then_some(lexeme.start);
    }
    result
}

/// Where a game or a position starts inside a line of prose: `My game: 1. d6 f4`.
pub(super) fn embedded_game<'a>(start: Cursor<'a>, context: &Context<'_>) -> Option<Cursor<'a>> {
    // Moves after a colon or the word "moves" count if they fill the rest of the line.
    let (mut listed, mut moves) = (None, 0);
    let (mut introduced, mut names_side, mut first_number) = (false, false, None);
    for lexeme in Lexer::line(start) {
        let is_move = matches!(lexeme.token, Token::Move(..));
        match lexeme.token {
            Token::Position(_) | Token::Tag(..) if moves == 0 => return Some(lexeme.start),
            Token::Integer(_)
                if lexeme.start.since(start).trim_end_matches(QUOTES).ends_with('[') =>
            {
                return Some(lexeme.start);
            }
            _ if is_move && first_number.is_some() => return first_number,
            Token::Word => (listed, moves) = (None, 0),
            Token::Number(number)
                if introduced && (number == FIRST || (context.is_due)(number)) =>
            {
                listed = listed.or(Some(lexeme.start));
            }
            Token::Move(..) | Token::BadMove if introduced && !context.under_way => {
                listed = listed.or(Some(lexeme.start));
            }
            _ => {}
        }
        moves +=
            usize::from(listed.is_some() && (is_move || matches!(lexeme.token, Token::Integer(_))));
        let is = |word: &str| lexeme.written.eq_ignore_ascii_case(word);
        // After `White:` come one side's men or moves, which are not a game.
        introduced = lexeme.token == Token::Colon && !names_side || is("moves");
        names_side |= side_named(lexeme.written).is_some();
        first_number =
            (lexeme.token == Token::Number(FIRST) && !context.under_way).then_some(lexeme.start);
    }
    // One move after a game, as in `Better: 5... b2`, is talk about it.
    listed.filter(|_| moves > usize::from(context.under_way))
}

/// Whether `text` names a move, or is only something like one.
pub(super) fn names_move(text: &str) -> bool {
    let tokens = || Lexer::line(Cursor::new(text)).map(|lexeme| lexeme.token);
    tokens().any(|token| matches!(token, Token::Move(..))) || tokens().all(|token| token.is_move())
}

/// Whether `text`, a remark after moves, leaves in doubt which were played: it offers another for
/// the last, or has the game's next number and a move after it.
pub(super) fn is_among_moves(text: &str, context: &Context<'_>) -> bool {
    if Cursor::new(text).eat("or ") && names_move(text) {
        return true;
    }
    let mut after_number = false;
    Lexer::line(Cursor::new(text)).any(|lexeme| {
        let goes_on = after_number && lexeme.token.is_move();
        after_number = matches!(lexeme.token, Token::Number(number) if (context.is_due)(number));
        goes_on
    })
}

/// Whether the sentence `text` gives the game's next number and then a move, as a log does: `2. Black
/// f4`, or `Move 2: f4`.
pub(super) fn is_next_entry(text: &str, context: &Context<'_>) -> bool {
    let mut at = Cursor::new(text);
    let is_first = at.take_while(|c| !c.is_ascii_digit() && c != ':').is_empty();
    let number = at.integer().map(|value| Number { value, black: false });
    let is_log = is_first || Lexer::line(at).last().is_some_and(|it| it.token.is_move());
    context.under_way && is_log && number.is_some_and(context.is_due) && names_move(at.rest())
}

/// The error for words that name moves, where those may belong to the game.
pub(super) fn in_doubt(text: &str) -> ReadError {
    ReadError::syntax(format_args!(
        "\"{}\" may be moves of the game, a side's men or a remark; give the moves alone and in \
         order, and put a remark in {{braces}}",
        excerpt(text)
    ))
}
