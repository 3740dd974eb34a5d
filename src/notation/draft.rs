//! One game while it is being read. Its start is settled late, since tags come in any order.

use super::branch::{Branch, add_comment};
use super::foreign::Found;
use super::lexer::{Lexer, Token};
use super::numbering::Numbering;
use super::record::find_tag;
use super::text::Cursor;
use super::words::Number;
use super::{MAX_TAGS, ReadError, Record, other_game, prose, settings};
use crate::rules::{GameRules, Men, Position};

#[derive(Debug)]
pub(super) struct Draft {
    tags: Vec<(String, String)>,
    rules: GameRules,
    /// The set-up position, with its line.
    start: Option<(Found, usize)>,
    /// Comments before the first move.
    comments: Vec<String>,
    body: Option<Body>,
    /// A result has been read.
    pub is_closed: bool,
    /// Some of the moves share a line with prose.
    pub is_in_prose: bool,
    pub warnings: Vec<String>,
}

/// The moves of a [`Draft`].
#[derive(Debug)]
pub(super) struct Body {
    pub main: Branch,
    pub numbering: Numbering,
    /// The lines of the text that hold the first move and the last.
    pub lines: Option<(usize, usize)>,
}

impl Draft {
    pub fn new(men: Men) -> Draft {
        Draft {
            tags: Vec::new(),
            rules: GameRules { men, ..GameRules::default() },
            start: None,
            comments: Vec::new(),
            body: None,
            is_closed: false,
            is_in_prose: false,
            warnings: Vec::new(),
        }
    }

    /// The moves, if there are any.
    pub fn played(&self) -> Option<&Body> {
        self.body.as_ref().filter(|body| body.main.end() > 0)
    }

    pub fn has_header(&self) -> bool {
        !self.tags.is_empty() || self.start.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_header() && self.played().is_none()
    }

    pub fn is_due(&self, number: Number) -> bool {
        match self.played() {
            Some(body) => body.numbering.expects(number, body.main.end()),
            None => number == prose::FIRST || self.start.is_some(),
        }
    }

    /// Whether the tag `name` belongs to this game, and does not open the next.
    pub fn takes_tag(&self, name: &str) -> bool {
        self.played().is_none() && !self.is_closed && find_tag(&self.tags, name).is_none()
    }

    pub fn takes_position(&self) -> bool {
        self.played().is_none() && !self.is_closed && self.start.is_none()
    }

    /// Whether `found` only shows where the moves have led, as bug reports often do.
    pub fn stands_at(&self, found: Found) -> bool {
        let Found::Setup(setup, _) = found else { return false };
        let now =
            self.played().map(|body| body.main.position().with_quiet_plies(setup.quiet_plies));
        now.is_some_and(|now| now.setup() == setup)
    }

    pub fn tag(&mut self, name: &str, value: String, line: usize) -> Result<(), ReadError> {
        // The tags that a record adds by itself do not count, so that it can always be read back.
        let is_added = |name: &str| ["Result", "SetUp", "FEN", settings::MEN].contains(&name);
        if self.tags.len() >= MAX_TAGS && !is_added(name) {
            return Err(ReadError::too_large("tags in a game", MAX_TAGS));
        }
        other_game::check_tag(name, &value)?;
        settings::apply(&mut self.rules, name, &value)?;
        if name.eq_ignore_ascii_case("FEN") {
            let mut tokens = Lexer::line(Cursor::new(&value)).map(|lexeme| lexeme.token);
            match (tokens.next(), tokens.next()) {
                (Some(Token::Position(found)), None) => self.set_up((*found)?, line),
                (Some(Token::Position(found)), _) if found.is_err() => self.set_up((*found)?, line),
                (None, _) => return Ok(()),
                _ => return Err(ReadError::expected("a position in the tag FEN", &value)),
            }
        }
        self.tags.push((name.to_owned(), value));
        self.reopen();
        Ok(())
    }

    pub fn set_up(&mut self, found: Found, line: usize) {
        self.start = Some((found, line));
        self.reopen();
    }

    /// Forgets a start that was settled before any move, keeping the comments.
    fn reopen(&mut self) {
        if let Some(body) = self.body.take() {
            self.comments = body.main.line.comments;
        }
    }

    pub fn comment(&mut self, text: &str) {
        match &mut self.body {
            Some(body) => body.main.comment(text),
            None => add_comment(&mut self.comments, text),
        }
    }

    pub fn result(&mut self, result: &str, line: usize) {
        self.is_closed = true;
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case("Result")) {
            None => self.tags.push(("Result".into(), result.into())),
            Some(tag) if result == "*" || tag.1 == result => {}
            Some(tag) if matches!(tag.1.as_str(), "*" | "?" | "") => tag.1 = result.into(),
            Some(_) => self.warnings.push(format!(
                "line {line}: the result {result} differs from the tag Result, which is kept"
            )),
        }
    }

    /// The moves so far, and the warnings. The first call settles the start.
    pub fn body(&mut self) -> Result<(&mut Body, &mut Vec<String>), ReadError> {
        let body = self.take_body()?;
        Ok((self.body.insert(body), &mut self.warnings))
    }

    fn take_body(&mut self) -> Result<Body, ReadError> {
        if let Some(body) = self.body.take() {
            return Ok(body);
        }
        let standard = Position::start(self.rules.men);
        let start = match self.start {
            Some((Found::Setup(setup, _), line)) => {
                other_game::validate(setup, self.rules.men).map_err(|error| error.on_line(line))?
            }
            _ => standard,
        };
        let mut main = Branch::new(0, start, None);
        main.line.comments = std::mem::take(&mut self.comments);
        Ok(Body { main, numbering: Numbering::new(start.turn(), start != standard), lines: None })
    }

    pub fn finish(mut self) -> Result<Record, ReadError> {
        let Body { main, lines, .. } = self.take_body()?;
        if let Some((ply, (_, line))) =
            main.line.plies.last().zip(lines).filter(|_| main.is_unfinished())
        {
            self.warnings.push(format!(
                "line {line}, ply {}, \"{}\": the game stops before this mill's capture, so the ply is unfinished",
                main.end(),
                ply.mv
            ));
        }
        let number = match self.start {
            Some((Found::Setup(_, number), _)) => number,
            _ => None,
        };
        let record = Record::new(self.tags, self.rules.men, number, main.line, main.positions);
        Ok(Record { warnings: self.warnings, ..record })
    }
}
