//! One pass over one game: where it ends, and which of its lines are prose.
//!
//! Nothing that could be a move is passed over in silence. It is played, or it is an error, or it
//! is kept out of the game with a warning.

mod fault;
mod moves;

use super::block::Block;
use super::draft::Draft;
use super::found::FoundPosition;
use super::lexer::{Lexeme, Lexer, Token, misplaced};
use super::prose::{self, Context};
use super::text::{Cursor, excerpt};
use super::variation::Brackets;
use super::words::Number;
use super::{ReadError, Reader};

/// How far a text has been read.
#[derive(Clone, Debug)]
pub(super) struct Place<'a> {
    lexer: Lexer<'a>,
    /// The end of the last tag, position, move or result.
    taken: Cursor<'a>,
    /// A move number that waits for its move.
    number: Option<Waiting<'a>>,
    /// The last line that had moves or numbers, and the last that had prose.
    line_of_play: Option<usize>,
    line_of_prose: Option<usize>,
    /// The bytes that may still be read again after unclosed brackets, so that time stays linear.
    patience: usize,
}

impl<'a> Place<'a> {
    pub fn start_of(text: &'a str) -> Place<'a> {
        let (taken, patience) = (Cursor::new(text), 16 * text.len());
        let lexer = Lexer::new(taken);
        Place { lexer, taken, number: None, line_of_play: None, line_of_prose: None, patience }
    }
}

pub(super) struct Pass<'a> {
    pub place: Place<'a>,
    pub draft: Draft,
    /// Settings stand after the first move, so the moves were played by other rules.
    pub has_late_settings: bool,
    /// The text has ended, and not only the game.
    pub is_at_end: bool,
    knows_settings: bool,
    is_done: bool,
    /// The last move, as written.
    last_move: &'a str,
    /// The round brackets that are open since a fault.
    depth: usize,
}

#[derive(Clone, Debug)]
struct Waiting<'a> {
    number: Number,
    lexeme: Lexeme<'a>,
    opens_line: bool,
}

/// The most plies that a sentence is taken to quote. More are a game, whatever stands around them.
const QUOTED_PLIES: usize = 6;

impl<'a> Pass<'a> {
    /// Reads the game at `place`. `known` are its settings, if an earlier pass has found them.
    pub fn read(
        place: Place<'a>,
        reader: Reader,
        inherited: &Block,
        known: Option<Block>,
    ) -> Pass<'a> {
        let mut pass = Pass {
            place,
            draft: Draft::new(reader),
            has_late_settings: false,
            is_at_end: false,
            knows_settings: known.is_some(),
            is_done: false,
            last_move: "",
            depth: 0,
        };
        pass.draft.header.inherited = inherited.clone();
        pass.draft.header.block = known.unwrap_or_default();
        while !pass.is_done {
            match pass.place.lexer.next() {
                Some(lexeme) => pass.step(&lexeme),
                None => {
                    pass.drop_number();
                    pass.take_settings(pass.place.lexer.at);
                    (pass.is_done, pass.is_at_end) = (true, true);
                }
            }
        }
        pass
    }

    fn step(&mut self, lexeme: &Lexeme<'a>) {
        if matches!(
            lexeme.token,
            Token::Tag(..) | Token::Position(_) | Token::Result(_) | Token::Number(_)
        ) {
            self.drop_number();
        }
        if self.draft.fault.is_some() {
            self.skip(lexeme);
        } else if let Err(error) = self.take(lexeme.clone()) {
            self.draft.fail(error.on_line(lexeme.start.line));
            self.place.number = None;
            if matches!(lexeme.token, Token::Open | Token::Unclosed(_)) {
                self.depth += usize::from(lexeme.token == Token::Open);
                self.go_back_into(lexeme);
            }
        }
    }

    /// Takes `lexeme` as part of this game, and so the settings before it too.
    fn commit(&mut self, lexeme: &Lexeme<'a>) {
        self.take_settings(lexeme.start);
        self.place.taken = self.place.lexer.at;
        self.cover(self.place.number.as_ref().map_or(lexeme.start, |it| it.lexeme.start));
    }

    /// Makes the text from `start` to here a part of the game, with any prose that it so encloses.
    fn cover(&mut self, start: Cursor<'a>) {
        let draft = &mut self.draft;
        let first = draft.span.as_ref().map_or(start.passed().len(), |span| span.start);
        draft.span = Some(first..self.place.lexer.at.passed().len());
        std::mem::take(&mut draft.asides).iter().for_each(|text| draft.comment(text));
    }

    fn take_settings(&mut self, end: Cursor<'a>) {
        let (start, draft) = (self.place.taken, &mut self.draft);
        if start.rest().len() <= end.rest().len() + 4 {
            return;
        }
        let heads_game = !draft.has_moves && (draft.has_header() || start.previous().is_none());
        let mut block = draft.header.block.clone();
        let read = block.read(end.since(start), start.line, heads_game);
        if let Err(error) = read {
            draft.fail(error);
        } else if block != draft.header.block && !self.knows_settings {
            draft.header.block = block;
            self.has_late_settings |= draft.has_moves;
            if !draft.has_moves {
                draft.reopen();
            }
        }
    }

    fn take(&mut self, lexeme: Lexeme<'a>) -> Result<(), ReadError> {
        let line = lexeme.start.line;
        let among_moves = self.place.line_of_play == Some(line);
        match lexeme.token {
            Token::Newline | Token::Colon => {}
            Token::Tag(name, _) if !self.draft.takes_tag(name) => {
                self.open_game(lexeme.start, true)
            }
            Token::Tag(name, ref value) => {
                self.commit(&lexeme);
                self.draft.tag(name, value.clone(), line)?;
            }
            Token::Position(ref found) if self.draft.takes_position() => {
                self.commit(&lexeme);
                self.draft.set_up(found.clone().unwrap_or(FoundPosition::START), line);
                (**found).clone()?;
            }
            Token::Position(ref found)
                if found.clone().is_ok_and(|it| self.draft.stands_at(it)) =>
            {
                self.commit(&lexeme);
            }
            Token::Position(_) => self.open_game(lexeme.start, false),
            Token::Unclosed('{') if self.draft.is_closed => self.open_game(lexeme.start, false),
            Token::Comment(_) | Token::LineComment(_)
                if self.draft.is_closed && self.heads_tags() =>
            {
                self.open_game(lexeme.start, false);
            }
            Token::Comment(text) | Token::LineComment(text) => {
                if lexeme.written.starts_with(';') {
                    self.note_unplayed(line, text);
                }
                self.cover(lexeme.start);
                self.draft.comment(text);
            }
            Token::Glyph(_) if self.draft.played().is_none() => {}
            Token::Glyph(glyph) => {
                self.cover(lexeme.start);
                self.draft.body()?.0.main.glyph(glyph);
            }
            Token::Result(_) if self.draft.is_empty() => {}
            Token::Result(result) => {
                self.commit(&lexeme);
                self.draft.result(result, line);
            }
            Token::Open => {
                let (body, warnings) = self.draft.body()?;
                let mut brackets =
                    Brackets { lexer: &mut self.place.lexer, numbering: &body.numbering, warnings };
                brackets.read(&lexeme, &mut body.main, 0)?;
                self.cover(lexeme.start);
            }
            // The bracket of `1) d6 f4`.
            Token::Close if self.place.number.is_some() => {}
            Token::Close | Token::Unclosed('[') | Token::Word if !among_moves => {
                self.prose_line(lexeme.start)
            }
            Token::Close | Token::Unclosed(_) => return Err(misplaced(&lexeme)),
            // In `1. xx yy *` the number and the result show that a game was meant.
            Token::Word
                if self.place.number.as_ref().is_some_and(|it| it.number == prose::FIRST)
                    && prose::last_result(lexeme.start).is_some() =>
            {
                self.play(&lexeme, false)?;
            }
            Token::Word => self.remark(lexeme.start)?,
            Token::Number(_) | Token::Integer(_) | Token::Move(..) | Token::BadMove => {
                if !among_moves
                    && self.with_context(line, |it| prose::is_sentence(lexeme.start, it))
                {
                    self.prose_line(lexeme.start);
                } else {
                    self.place.line_of_play = Some(line);
                    self.play(&lexeme, !among_moves)?;
                }
            }
        }
        // A comment or a move may span lines, and what follows it is still among the moves.
        if self.place.line_of_play == Some(line) && self.place.lexer.at.previous() != Some('\n') {
            self.place.line_of_play = Some(self.place.lexer.at.line);
        }
        Ok(())
    }

    fn with_context<T>(&self, line: usize, decide: impl FnOnce(&Context<'_>) -> T) -> T {
        decide(&Context {
            under_way: self.draft.played().is_some(),
            detached: self.draft.is_closed
                || self.place.line_of_play.is_none_or(|last| last + 1 < line),
            is_due: &|number| self.draft.is_due(number),
        })
    }

    /// Whether a tag comes next, on this line or the following one.
    fn heads_tags(&self) -> bool {
        let mut ahead = self.place.lexer.take(2).map(|next| next.token);
        self.place.line_of_play != Some(self.place.lexer.at.line)
            && ahead.any(|token| matches!(token, Token::Tag(..)))
    }

    /// Ends the game, so that the token at `next` is read again as part of a new one.
    ///
    /// If that one is `set_apart` and the old one was only part of a sentence, such as
    /// `I always play 1. d6 here`, the old one was never a game.
    fn open_game(&mut self, next: Cursor<'a>, set_apart: bool) {
        self.place.lexer.at = next;
        let old = &self.draft;
        let lines = old.played().filter(|body| body.main.end() <= QUOTED_PLIES);
        match lines.and_then(|body| body.lines) {
            Some((first, last))
                if set_apart && first == last && !old.has_header() && old.is_in_prose =>
            {
                let warning =
                    format!("line {first}: the moves in this sentence are not read as a game");
                self.draft.forget_moves(warning);
            }
            _ => self.is_done = true,
        }
    }

    /// Passes a line of prose, or as much of it as comes before a game.
    fn prose_line(&mut self, start: Cursor<'a>) {
        let mut end = start;
        match self.with_context(start.line, |context| prose::embedded_game(start, context)) {
            Some(game) => end = game,
            None => _ = end.rest_of_line(),
        }
        let text = end.since(start);
        let (interrupts, is_entry) = self.with_context(start.line, |context| {
            (context.under_way && !context.detached, prose::is_next_entry(text, context))
        });
        if is_entry && !self.draft.is_closed {
            self.draft.fail(prose::in_doubt(text).on_line(start.line));
        }
        if interrupts || prose::names_move(text) {
            self.warn_of_prose(start.line, text);
        }
        // A word by itself among the moves may be one that is misspelt.
        if self.draft.played().is_some()
            && (prose::names_move(text)
                || interrupts && text.trim().chars().all(char::is_alphabetic))
        {
            self.draft.doubt.get_or_insert(start.line);
        }
        self.draft.asides.extend(self.draft.span.as_ref().map(|_| text.to_owned()));
        if self.draft.has_header() && self.draft.stray.is_none() {
            self.draft.stray =
                Some(ReadError::expected("moves after the tags", text).on_line(start.line));
        }
        if is_play(end) {
            self.place.line_of_play = Some(start.line);
        }
        self.place.lexer.at = end;
        self.place.line_of_prose = Some(start.line);
    }

    /// Keeps the rest of a line of moves, up to any result, as a comment.
    fn remark(&mut self, start: Cursor<'a>) -> Result<(), ReadError> {
        self.place.lexer.at = prose::last_result(start).unwrap_or_else(|| {
            let mut end = start;
            end.rest_of_line();
            end
        });
        let text = self.place.lexer.at.since(start);
        // In `5. a1 b2/c3 were possible` the sentence has begun before its first word.
        let overruns = self.draft.played().is_some_and(|body| body.overruns());
        if overruns || self.with_context(start.line, |context| prose::is_among_moves(text, context))
        {
            let (body, _) = self.draft.body()?;
            let cause = "words stand among the moves; put a remark in {braces}, or take it out";
            return Err(ReadError::syntax(cause).at_ply(body.main.end() + 1, text));
        }
        self.warn_of_prose(start.line, text);
        self.cover(start);
        self.draft.comment(text);
        self.draft.is_in_prose = true;
        self.place.line_of_prose = Some(start.line);
        Ok(())
    }

    fn note_unplayed(&mut self, line: usize, text: &str) {
        if self.draft.unplayed.is_none() && prose::names_move(text) {
            self.draft.unplayed = Some((line, text.into()));
        }
    }

    fn warn_of_prose(&mut self, line: usize, text: &str) {
        self.note_unplayed(line, text);
        let text = excerpt(text);
        self.draft
            .warnings
            .push(format!("line {line}: \"{text}\" is read as a remark, not as moves"));
    }
}

/// Whether a move or its number stands at `at`, and not a position or a tag.
fn is_play(at: Cursor<'_>) -> bool {
    Lexer::line(at)
        .next()
        .is_some_and(|next| !matches!(next.token, Token::Position(_) | Token::Tag(..)))
}
