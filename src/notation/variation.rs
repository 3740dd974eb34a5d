//! What stands in round brackets: a variation if it is all moves, and otherwise a remark.

use super::branch::{Branch, NumberOrMove, add_comment, interpret};
use super::lexer::{Lexeme, Lexer, Token, is_before_tags, misplaced};
use super::numbering::Numbering;
use super::text::Cursor;
use super::words::Number;
use super::{MAX_NESTING, ReadError, ReadErrorKind};
use crate::rules::{Move, Side};

/// Reads the brackets of one game.
pub(super) struct Brackets<'r, 'a> {
    pub lexer: &'r mut Lexer<'a>,
    pub numbering: &'r Numbering,
    pub warnings: &'r mut Vec<String>,
}

/// Why the text in a bracket is not a variation.
enum NotMoves {
    Prose,
    /// It is all moves, but they cannot be played.
    Unplayable(ReadError),
    /// The whole text must be refused.
    Fatal(ReadError),
}

impl<'a> Brackets<'_, 'a> {
    /// Reads from just after `open` to its closing bracket, and adds what it finds to `parent`,
    /// which is itself `depth` variations deep.
    pub fn read(
        &mut self,
        open: &Lexeme<'a>,
        parent: &mut Branch,
        depth: usize,
    ) -> Result<(), ReadError> {
        let was_bracketed = std::mem::replace(&mut self.lexer.bracketed, true);
        let read = self.read_inside(open, parent, depth);
        self.lexer.bracketed = was_bracketed;
        read
    }

    fn read_inside(
        &mut self,
        open: &Lexeme<'a>,
        parent: &mut Branch,
        depth: usize,
    ) -> Result<(), ReadError> {
        let inside = self.lexer.at;
        if self.bracketed_capture(parent) {
            return Ok(());
        }
        let warned = self.warnings.len();
        let fault = match self.variations(open, parent, depth) {
            Ok(branches) => {
                branches.into_iter().for_each(|branch| parent.attach(branch));
                return Ok(());
            }
            Err(NotMoves::Fatal(error)) => return Err(error),
            Err(NotMoves::Unplayable(error)) => Some(error),
            Err(NotMoves::Prose) => None,
        };
        self.warnings.truncate(warned);
        self.lexer.at = inside;
        let text = raw_bracket(&mut self.lexer.at).ok_or_else(|| misplaced(open))?;
        let has_words = || Lexer::new(Cursor::new(text)).any(|next| next.token == Token::Word);
        if let Some(error) = fault.filter(|_| !has_words()) {
            self.warnings.push(format!("{error}; this variation is kept as a comment"));
        }
        parent.comment(text);
        Ok(())
    }

    /// In `b2 (xf6)` the bracket holds the capture that the move lacks.
    fn bracketed_capture(&mut self, parent: &mut Branch) -> bool {
        let mut ahead = self.lexer.to_end_of_line();
        let is_capture = parent.is_unfinished()
            && matches!(
                [ahead.next(), ahead.next()].map(|next| next.map(|next| next.token)),
                [Some(Token::Move(mv @ Move::Capture(_), _)), Some(Token::Close)] if parent.play(mv).is_ok()
            );
        if is_capture {
            self.lexer.at = ahead.at;
        }
        is_capture
    }

    /// The lines in a bracket. There may be several, since a move number can go back.
    fn variations(
        &mut self,
        open: &Lexeme<'a>,
        parent: &Branch,
        depth: usize,
    ) -> Result<Vec<Branch>, NotMoves> {
        let too_deep = || {
            NotMoves::Fatal(
                ReadError::too_large("nested variations", MAX_NESTING).on_line(open.start.line),
            )
        };
        let mut lines = Lines { parent, open: Vec::new(), done: Vec::new(), comments: Vec::new() };
        let (mut number, mut spelling) = (None, parent.spelling);
        while let Some(lexeme) = self.lexer.next() {
            match lexeme.token {
                Token::Close if lines.open.is_empty() => return Err(NotMoves::Prose),
                Token::Close => {
                    lines.close_from(0);
                    return Ok(lines.done);
                }
                Token::Open => {
                    let depth = depth + lines.open.len();
                    let branch = lines.open.last_mut().ok_or(NotMoves::Prose)?;
                    self.read(&lexeme, branch, depth).map_err(NotMoves::Fatal)?;
                }
                Token::Comment(text) | Token::LineComment(text) => match lines.open.last_mut() {
                    Some(branch) => branch.comment(text),
                    None => add_comment(&mut lines.comments, text),
                },
                Token::Glyph(glyph) => lines.open.last_mut().ok_or(NotMoves::Prose)?.glyph(glyph),
                Token::Newline | Token::Result(_) => {}
                Token::Number(_) | Token::Integer(_) | Token::Move(..) | Token::BadMove => {
                    let played =
                        interpret(&lexeme.token, &mut spelling, false).and_then(
                            |play| match play {
                                NumberOrMove::Number(read) => {
                                    number = Some(read);
                                    Ok(())
                                }
                                NumberOrMove::Move(mv) => {
                                    lines.play(mv, number.take(), self.numbering)
                                }
                            },
                        );
                    match played {
                        Err(error) if error.kind() == ReadErrorKind::TooLarge => {
                            return Err(NotMoves::Fatal(error.on_line(lexeme.start.line)));
                        }
                        Err(error) => {
                            return Err(NotMoves::Unplayable(
                                lines.open.last().unwrap_or(parent).locate(error, &lexeme),
                            ));
                        }
                        Ok(()) if depth + lines.open.len() > MAX_NESTING => return Err(too_deep()),
                        Ok(()) => {}
                    }
                }
                _ => return Err(NotMoves::Prose),
            }
        }
        Err(NotMoves::Prose)
    }
}

/// The lines of one bracket.
struct Lines<'p> {
    parent: &'p Branch,
    /// The lines that may go on, each a variation of the one before.
    open: Vec<Branch>,
    /// The finished variations of `parent`.
    done: Vec<Branch>,
    /// Comments that wait for the first move.
    comments: Vec<String>,
}

impl Lines<'_> {
    fn play(
        &mut self,
        mut mv: Move,
        number: Option<Number>,
        numbering: &Numbering,
    ) -> Result<(), ReadError> {
        let astray =
            || ReadError::syntax("its number fits no move that it could follow or replace");
        let end = self.open.last().map(Branch::end);
        let finishes =
            matches!(mv, Move::Capture(_)) && self.open.last().is_some_and(Branch::is_unfinished);
        let (plies, drift) = match number.filter(|_| !finishes) {
            Some(number) => self.place_of(number, numbering),
            None => (end.or(self.parent.end().checked_sub(1)), self.current().drift),
        };
        let plies = plies.ok_or_else(astray)?;
        if Some(plies) != end {
            self.close_from(plies);
            let base = self.current();
            // Inside a variation, Sanmill writes the alternatives to a move before that move.
            let may_follow = base.end() > base.first && !base.is_unfinished();
            let is_within = plies < base.end() + usize::from(may_follow);
            let index = plies.checked_sub(base.first).filter(|_| is_within).ok_or_else(astray)?;
            // `b2 xf6 (xd6)` varies only the capture.
            if let (Move::Capture(victims), Some(ply)) = (mv, base.line.plies.get(index)) {
                mv = ply.mv.with_captures(victims);
            }
            let mut branch = Branch::new(plies, base.positions[index], base.spelling);
            branch.line.comments = std::mem::take(&mut self.comments);
            self.open.push(branch);
        }
        let branch = self.open.last_mut().ok_or_else(astray)?;
        branch.drift = drift;
        branch.play(mv)
    }

    fn current(&self) -> &Branch {
        self.open.last().unwrap_or(self.parent)
    }

    /// The plies before the move with `number`, and the drift of the numbers from there on.
    ///
    /// Sanmill counts a move too many for a bracket that follows Black's capture in a variation,
    /// and a move too few after a bracket has opened with another capture for Black's move.
    fn place_of(&self, number: Number, numbering: &Numbering) -> (Option<usize>, i64) {
        let line = self.current();
        let Some(plies) = numbering.plies_before(number) else { return (None, 0) };
        let plies = plies - line.drift;
        let last = line.line.plies.last().map(|ply| ply.mv);
        let black_took =
            last.is_some_and(|mv| mv.capture().is_some()) && line.position().turn() == Side::White;
        let step = |mv: Move| (mv.from(), mv.to());
        let replaced = line.first.checked_sub(self.parent.first);
        let varies_capture =
            replaced.and_then(|index| self.parent.line.plies.get(index)).map(|ply| step(ply.mv))
                == last.map(step);
        let slip = match (plies - line.end() as i64, &self.open[..]) {
            (1 | 2, []) if black_took => 2,
            (-2, [only]) if black_took && varies_capture && only.line.plies.len() == 1 => -2,
            _ => 0,
        };
        ((plies - slip).try_into().ok(), line.drift + slip)
    }

    /// Finishes the lines that start after `plies` plies or more.
    fn close_from(&mut self, plies: usize) {
        while let Some(branch) = self.open.pop_if(|branch| branch.first >= plies) {
            match self.open.last_mut() {
                Some(base) => base.attach(branch),
                None => self.done.push(branch),
            }
        }
    }
}

/// The text up to the bracket that closes the one just passed.
fn raw_bracket<'a>(at: &mut Cursor<'a>) -> Option<&'a str> {
    let start = *at;
    let (mut depth, mut in_braces) = (1usize, false);
    loop {
        let text = at.since(start);
        if is_before_tags(*at) {
            return None;
        }
        match at.bump()? {
            sign @ ('{' | '}') => in_braces = sign == '{',
            '(' if !in_braces => depth += 1,
            ')' if !in_braces && depth == 1 => return Some(text),
            ')' if !in_braces => depth -= 1,
            _ => {}
        }
    }
}
