//! The moves of the main line, and the numbers between them.

use super::{Pass, Waiting};
use crate::notation::branch::{NumberOrMove, interpret, not_a_move};
use crate::notation::lexer::{Lexeme, Lexer, Token};
use crate::notation::text::{Cursor, excerpt};
use crate::notation::words::Spelling;
use crate::notation::{ReadError, ReadErrorKind, prose};
use crate::rules::Move;

impl<'a> Pass<'a> {
    pub(super) fn play(&mut self, lexeme: &Lexeme<'a>, opens_line: bool) -> Result<(), ReadError> {
        let line = lexeme.start.line;
        let main = self.draft.played().filter(|_| !self.draft.is_closed).map(|body| &body.main);
        let mut spelling = main.and_then(|main| main.spelling);
        let is_bare_number = spelling.is_none() && matches!(lexeme.token, Token::Integer(_));
        if is_bare_number {
            spelling = self.spelling_ahead();
        }
        let is_number = match lexeme.token {
            Token::Integer(_) => spelling.is_some_and(Spelling::has_names),
            _ => matches!(lexeme.token, Token::Number(_)),
        };
        let waiting =
            self.place.number.as_ref().map(|waiting| (waiting.number, waiting.opens_line));
        let restart = waiting.filter(|&(number, opened_line)| {
            number == prose::FIRST
                && self.draft.played().is_some()
                && (opened_line && self.draft.is_in_prose || !self.draft.is_due(number))
        });
        if (!is_number || waiting.is_some()) && (self.draft.is_closed || restart.is_some()) {
            self.open_game(lexeme.start, restart.is_some_and(|(_, opened_line)| opened_line));
            return Ok(());
        }
        if is_number && waiting.is_none() {
            if let Ok(NumberOrMove::Number(number)) = interpret(&lexeme.token, &mut spelling, false)
            {
                self.place.number = Some(Waiting { number, lexeme: lexeme.clone(), opens_line });
            }
            return Ok(());
        }
        let before = lexeme.start.since(self.place.taken);
        self.commit(lexeme);
        self.draft.has_moves = true;
        if is_bare_number
            && spelling.is_none()
            && waiting.is_none()
            && are_actions(lexeme.start, before, self.draft.header.start.is_some())?
        {
            spelling = Some(Spelling::Actions);
        }
        if let Some(doubt) = self.draft.doubt.take().filter(|_| waiting.is_none()) {
            let cause = "this line may be moves or a remark, and more moves follow; put the remark \
                         in {braces}";
            return Err(ReadError::syntax(cause).on_line(doubt));
        }
        let main = &self.draft.body()?.0.main;
        let mv = match interpret(&lexeme.token, &mut spelling, main.position().owes_capture()) {
            Ok(NumberOrMove::Move(mv)) => mv,
            Ok(NumberOrMove::Number(_)) => return Err(main.locate(not_a_move(), lexeme)),
            Err(error) => return Err(main.locate(error, lexeme)),
        };
        self.draft.is_in_prose |= self.place.line_of_prose == Some(line);
        let (body, _) = self.draft.body()?;
        let finishes = matches!(mv, Move::Capture(_)) && body.main.end() > 0;
        let before = std::mem::replace(&mut self.last_move, lexeme.written);
        if let Some((_, line)) = body.lines.filter(|_| body.main.is_unfinished() && !finishes) {
            let cause = format_args!(
                "it closes a mill, but \"{}\" follows with no capture",
                excerpt(lexeme.written)
            );
            return Err(ReadError::new(ReadErrorKind::Illegal, cause)
                .at_ply(body.main.end(), before)
                .on_line(line));
        }
        let numbered = match self.place.number.take().filter(|_| !finishes) {
            Some(waiting) => body.numbering.check(waiting.number, body.main.end()),
            None => Ok(()),
        };
        body.main.spelling = spelling;
        body.lines = Some((body.lines.map_or(line, |(first, _)| first), line));
        // The rules name points by their letters, which such a text does not have.
        let in_letters = |error: ReadError| match spelling {
            Some(Spelling::Numbers) => error.noting(format_args!("in letters the move is {mv}")),
            Some(Spelling::Actions) => {
                error.noting(format_args!("as OpenSpiel's action it is {mv}"))
            }
            _ => error,
        };
        numbered
            .and_then(|()| body.main.play(mv).map_err(in_letters))
            .map_err(|error| body.main.locate(error, lexeme))
    }

    /// Forgets a number that no move has followed. One that is not due may have been meant as a move.
    pub(super) fn drop_number(&mut self) {
        if let (Some(Waiting { number, lexeme, .. }), Some(body)) =
            (self.place.number.take(), self.draft.played())
            && !self.draft.is_due(number)
            && !self.draft.is_closed
            && (body.main.spelling == Some(Spelling::Numbers)
                || matches!(lexeme.token, Token::Integer(_)))
        {
            let cause = "this is neither a move nor the number of the next one";
            self.draft.fail(body.main.locate(ReadError::syntax(cause), &lexeme));
        }
    }

    /// The spelling of the move that directly follows, as in `1 d6 f4` or `1) d6 f4`.
    pub(super) fn spelling_ahead(&self) -> Option<Spelling> {
        Lexer::line(self.place.lexer.at).take(2).find_map(|next| match next.token {
            Token::Move(_, spelling) => Some(spelling),
            _ => None,
        })
    }
}

/// Whether the bare numbers from `start` on are OpenSpiel's actions, and not PlayOK's points.
/// `before` is the text that leads up to them. Where nothing shows which, or that they are moves at
/// all, it is an error.
fn are_actions(start: Cursor<'_>, before: &str, is_set_up: bool) -> Result<bool, ReadError> {
    let before = before.trim_end_matches(prose::QUOTES).trim_end().to_lowercase().replace('_', "");
    let (mut seen, mut rows, mut is_playoks) = (Vec::new(), Vec::new(), false);
    for lexeme in Lexer::new(start) {
        match lexeme.token {
            Token::Integer(number) if !is_playoks => {
                rows.extend((seen.is_empty() || lexeme.start.starts_line()).then_some(number));
                seen.push(number);
            }
            Token::Newline => {}
            Token::Move(..) => is_playoks = true,
            _ => break,
        }
    }
    // PlayOK has no such point, and no second placement on one without an `x` between.
    let is_foreign = |(i, n): (usize, &u32)| !(1..=24).contains(n) || seen[..i].contains(n);
    let is_numbered = rows.starts_with(&[1, 2]) && seen.len() > rows.len();
    let is_named = ["openspiel", "ninemensmorris("].iter().any(|name| before.contains(name));
    let is_plain = is_playoks || !is_set_up && seen.iter().enumerate().any(is_foreign);
    if before.ends_with('[') || is_named || is_plain && !is_numbered {
        Ok(!is_playoks)
    } else {
        Err(ReadError::syntax(
            "these numbers may be OpenSpiel's, from 0, or PlayOK's, from 1, or no moves at all; put \
             the list in [brackets] for OpenSpiel, or number the moves for PlayOK, as in \"1. 5 14\"",
        ))
    }
}
