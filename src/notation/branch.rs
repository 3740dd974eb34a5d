//! A line while it is being read: its moves so far, each checked in the position that it meets.

use super::illegal::illegal;
use super::lexer::{Lexeme, Token};
use super::record::Ply;
use super::text::tidy;
use super::words::{Number, Spelling, numbered_point};
use super::{Line, MAX_PLIES, ReadError, openspiel};
use crate::rules::{Move, PointSet, Position};

#[derive(Clone, Debug)]
pub(super) struct Branch {
    /// The plies of the game before this line.
    pub first: usize,
    pub line: Line,
    /// The position before the line, then after each of its plies.
    pub positions: Vec<Position>,
    /// How the game spells its points, once that is known.
    pub spelling: Option<Spelling>,
    /// The plies by which its move numbers run ahead of the game's.
    pub drift: i64,
    /// Variations of the ply that comes next.
    sequels: Vec<Line>,
}

/// What a token among the moves turns out to be.
pub(super) enum NumberOrMove {
    Number(Number),
    Move(Move),
}

impl Branch {
    pub fn new(first: usize, start: Position, spelling: Option<Spelling>) -> Branch {
        let (line, positions) = (Line::default(), vec![start]);
        Branch { first, line, positions, spelling, drift: 0, sequels: Vec::new() }
    }

    /// Adds `variation`, which replaces one of this line's plies or the one that is to come.
    pub fn attach(&mut self, variation: Branch) {
        let ply = self.line.plies.get_mut(variation.first - self.first);
        ply.map_or(&mut self.sequels, |ply| &mut ply.variations).push(variation.finish().0);
    }

    /// The line and its positions. PGN has no sequels, so each that is left repeats the last ply.
    pub fn finish(mut self) -> (Line, Vec<Position>) {
        if let Some(last) = self.line.plies.last_mut() {
            for mut sequel in self.sequels {
                sequel.plies.insert(0, last.mv.into());
                last.variations.push(sequel);
            }
        }
        (self.line, self.positions)
    }

    /// The plies of the game up to the end of this line.
    pub fn end(&self) -> usize {
        self.first + self.line.plies.len()
    }

    pub fn position(&self) -> Position {
        self.positions[self.line.plies.len()]
    }

    /// Whether the last ply has closed a mill and waits for its capture.
    pub fn is_unfinished(&self) -> bool {
        !self.line.plies.is_empty() && self.position().owes_capture()
    }

    /// Plays `mv`. A capture alone goes on with the ply before it.
    pub fn play(&mut self, mv: Move) -> Result<(), ReadError> {
        let (index, mv) = match (mv, self.line.plies.last()) {
            (Move::Capture(_), Some(last)) => (self.line.plies.len() - 1, last.mv.ended_by(mv)),
            _ => (self.line.plies.len(), mv),
        };
        if self.spelling.is_some_and(|spelling| spelling != Spelling::Names)
            && self.position().board().points() != PointSet::ALL
        {
            return Err(ReadError::syntax("the points of this board have names, not numbers"));
        }
        if index == MAX_PLIES {
            return Err(ReadError::too_large("plies in a line", MAX_PLIES));
        }
        let before = self.positions[index];
        let after = before.play_in_part(mv).map_err(|fault| illegal(&before, mv, fault))?;
        self.positions.truncate(index + 1);
        self.positions.push(after);
        match self.line.plies.get_mut(index) {
            Some(ply) => ply.mv = mv,
            None => {
                let variations = std::mem::take(&mut self.sequels);
                self.line.plies.push(Ply { variations, ..mv.into() });
            }
        }
        Ok(())
    }

    /// Adds the place of `lexeme`, a move of this line, to `error`.
    pub fn locate(&self, error: ReadError, lexeme: &Lexeme<'_>) -> ReadError {
        let finishes =
            matches!(lexeme.token, Token::Move(Move::Capture(_), _)) && self.end() > self.first;
        error.at_ply(self.end() + usize::from(!finishes), lexeme.written).on_line(lexeme.start.line)
    }

    pub fn comment(&mut self, text: &str) {
        add_comment(
            self.line.plies.last_mut().map_or(&mut self.line.comments, |ply| &mut ply.comments),
            text,
        );
    }

    pub fn glyph(&mut self, glyph: u8) {
        if let Some(ply) = self.line.plies.last_mut() {
            ply.glyphs.push(glyph);
        }
    }
}

/// PGN cannot escape a closing brace, so a comment keeps it in its full-width form.
pub(super) fn add_comment(comments: &mut Vec<String>, text: &str) {
    comments.extend(Some(tidy(text).replace('}', "｝")).filter(|text| !text.is_empty()));
}

/// Reads `token` in a game that spells its points as `spelling`, which the first move settles.
///
/// A game keeps to one spelling: the `4` of `d6 4` is a slip, and not PlayOK's b6.
pub(super) fn interpret(
    token: &Token<'_>,
    spelling: &mut Option<Spelling>,
    owes_capture: bool,
) -> Result<NumberOrMove, ReadError> {
    let (mv, spelled) = match *token {
        Token::Number(number) => return Ok(NumberOrMove::Number(number)),
        Token::Integer(value) if spelling.is_some_and(Spelling::has_names) => {
            return Ok(NumberOrMove::Number(Number { value, black: false }));
        }
        Token::Integer(value) if *spelling == Some(Spelling::Actions) => {
            let beyond = || ReadError::syntax("OpenSpiel's actions are numbered 0 to 599");
            (openspiel::action(value).ok_or_else(beyond)?, Spelling::Actions)
        }
        Token::Integer(value) => {
            let to = numbered_point(value)
                .ok_or_else(|| ReadError::syntax("the points are numbered 1 to 24"))?;
            (Move::new(None, to, None), Spelling::Numbers)
        }
        Token::Move(mv, spelled) => (mv, spelled),
        _ => return Err(not_a_move()),
    };
    let known = *spelling.get_or_insert(spelled);
    if known != spelled && !(known.has_names() && spelled.has_names()) {
        return Err(ReadError::syntax("the game mixes two ways of naming or numbering points"));
    }
    Ok(NumberOrMove::Move(match mv {
        Move::Place { to, .. } if spelled == Spelling::Actions && owes_capture => Move::take(to),
        _ => mv,
    }))
}

pub(super) fn not_a_move() -> ReadError {
    ReadError::syntax(
        "this is not a move like d6, d6-d5 or d6-d5xb4, on points of the board (or numbered 1 to 24)",
    )
}
