//! After a fault, the search for the end of its game.

use super::Pass;
use crate::notation::found::FoundPosition;
use crate::notation::lexer::{Lexeme, Token};
use crate::notation::{MAX_TAGS, prose};

impl<'a> Pass<'a> {
    /// Passes a token of a game that has a fault, looking only for the game's end.
    pub(super) fn skip(&mut self, lexeme: &Lexeme<'a>) {
        let (start, ahead) = (lexeme.start, self.place.lexer);
        let is_first_number = match lexeme.token {
            Token::Number(prose::FIRST) => {
                (self.depth == 0 || start.starts_line())
                    && ahead.take(1).any(|next| next.token.is_move())
            }
            Token::Integer(1) => start.starts_line() && self.spelling_ahead().is_some(),
            _ => false,
        };
        let draft = &self.draft;
        let opens_game = match &lexeme.token {
            Token::Tag(name, _) => !draft.takes_tag(name),
            Token::Position(_) => !draft.takes_position(),
            // Settings may follow, and their numbers are not moves.
            Token::Word if draft.is_closed || start.starts_line() && !draft.has_moves => {
                return self.prose_line(start);
            }
            Token::Newline | Token::Colon => false,
            Token::Comment(_) | Token::LineComment(_) => draft.is_closed && self.heads_tags(),
            _ => draft.is_closed || is_first_number && draft.has_moves,
        };
        if opens_game {
            (self.place.lexer.at, self.place.line_of_play, self.is_done) = (start, None, true);
            return;
        }
        let draft = &mut self.draft;
        match &lexeme.token {
            Token::Tag(name, _) => draft.header.tags.push(((*name).into(), String::new())),
            Token::Position(_) => draft.set_up(FoundPosition::START, start.line),
            Token::Result(_) => draft.is_closed = true,
            Token::Integer(_) | Token::BadMove if draft.has_moves => return,
            Token::Move(..) | Token::Integer(_) | Token::BadMove => draft.has_moves = true,
            Token::Open => return self.depth += 1,
            Token::Close => return self.depth = self.depth.saturating_sub(1),
            Token::Unclosed(_) => return self.go_back_into(lexeme),
            _ => return,
        }
        // The tags of a game with a fault only mark its end, so a few of them are enough.
        self.draft.header.tags.truncate(2 * MAX_TAGS);
        self.commit(lexeme);
    }

    /// Goes on from just inside a bracket that was read in vain, since more games may follow it.
    pub(super) fn go_back_into(&mut self, bracket: &Lexeme<'a>) {
        let place = &mut self.place;
        if let Some(left) = place.patience.checked_sub(place.lexer.at.since(bracket.start).len()) {
            (place.patience, place.lexer.at) = (left, bracket.start);
            place.lexer.at.bump();
        }
    }
}
