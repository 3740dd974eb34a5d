//! One game while it is being read. Its start is settled late, since tags come in any order.

use std::ops::Range;

use super::branch::{Branch, add_comment};
use super::found::FoundPosition;
use super::header::{RecordHeader, Settled};
use super::numbering::Numbering;
use super::record::find_tag;
use super::words::Number;
use super::{ReadError, Reader, Record, prose};

#[derive(Debug, Default)]
pub(super) struct Draft {
    reader: Reader,
    pub header: RecordHeader,
    /// Comments before the first move.
    comments: Vec<String>,
    body: Option<DraftMoves>,
    /// The first fault. What follows it is only searched for the end of the game.
    pub fault: Option<ReadError>,
    /// A move has been met, legal or not.
    pub has_moves: bool,
    /// The line of a remark that may have been moves, since the last move.
    pub doubt: Option<usize>,
    /// The first words that name a move and are not played, with their line.
    pub unplayed: Option<(usize, String)>,
    /// Lines of prose since the last move or tag. They are comments if the game goes on.
    pub asides: Vec<String>,
    /// The bytes of the text that the game has come from so far.
    pub span: Option<Range<usize>>,
    /// The fault that words after the tags are, if no move ever follows.
    pub stray: Option<ReadError>,
    /// A result has been read.
    pub is_closed: bool,
    /// Some of the moves share a line with prose.
    pub is_in_prose: bool,
    pub warnings: Vec<String>,
}

/// The moves of a [`Draft`].
#[derive(Debug)]
pub(super) struct DraftMoves {
    settled: Settled,
    pub main: Branch,
    pub numbering: Numbering,
    /// The lines of the text that hold the first move and the last.
    pub lines: Option<(usize, usize)>,
}

impl DraftMoves {
    /// Whether moves have gone on past the row of the last move number.
    pub fn overruns(&self) -> bool {
        self.numbering.is_overrun(self.main.end())
    }
}

impl Draft {
    pub fn new(reader: Reader) -> Draft {
        Draft { reader, ..Draft::default() }
    }

    pub fn fail(&mut self, fault: ReadError) {
        self.fault.get_or_insert(fault);
    }

    /// Starts afresh, since the moves so far were no game.
    pub fn forget_moves(&mut self, warning: String) {
        let header = std::mem::take(&mut self.header);
        *self = Draft { header, warnings: vec![warning], ..Draft::new(self.reader) };
    }

    /// The moves, if there are any.
    pub fn played(&self) -> Option<&DraftMoves> {
        self.body.as_ref().filter(|body| body.main.end() > 0)
    }

    pub fn has_header(&self) -> bool {
        !self.header.tags.is_empty() || self.header.start.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_header() && !self.has_moves && self.fault.is_none()
    }

    pub fn is_due(&self, number: Number) -> bool {
        match self.played() {
            Some(body) => body.numbering.expects(number, body.main.end()),
            None => number == prose::FIRST || self.header.start.is_some(),
        }
    }

    /// Whether the tag `name` belongs to this game, and does not open the next.
    pub fn takes_tag(&self, name: &str) -> bool {
        !self.has_moves && !self.is_closed && find_tag(&self.header.tags, name).is_none()
    }

    pub fn takes_position(&self) -> bool {
        !self.has_moves && !self.is_closed && self.header.start.is_none()
    }

    /// Whether `found` only shows where the moves have led, as bug reports often do.
    pub fn stands_at(&self, found: FoundPosition) -> bool {
        self.played().is_some_and(|body| {
            let shown = FoundPosition { is_over: false, ..found }.position(body.settled.rule_set);
            let now = body.main.position();
            found.setup.is_some()
                && shown.is_ok_and(|shown| shown.with_quiet_plies(now.quiet_plies()) == now)
        })
    }

    pub fn tag(&mut self, name: &str, value: String, line: usize) -> Result<(), ReadError> {
        self.reopen();
        self.header.tag(name, value, line)
    }

    pub fn set_up(&mut self, found: FoundPosition, line: usize) {
        self.header.start = Some((found, line));
        self.reopen();
    }

    /// Forgets a start that was settled before any move, keeping the comments.
    pub fn reopen(&mut self) {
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
        match self.header.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case("Result")) {
            None => self.header.tags.push(("Result".into(), result.into())),
            Some(tag) if result == "*" || tag.1 == result => {}
            Some(tag) if matches!(tag.1.as_str(), "*" | "?" | "") => tag.1 = result.into(),
            Some(_) => self.warnings.push(format!(
                "line {line}: the result {result} differs from the tag Result, which is kept"
            )),
        }
    }

    /// The moves so far, and the warnings. The first call settles the start.
    pub fn body(&mut self) -> Result<(&mut DraftMoves, &mut Vec<String>), ReadError> {
        let body = self.take_body()?;
        Ok((self.body.insert(body), &mut self.warnings))
    }

    fn take_body(&mut self) -> Result<DraftMoves, ReadError> {
        if let Some(body) = self.body.take() {
            return Ok(body);
        }
        let settled = self.header.settle(self.reader)?;
        let start = settled.start;
        let mut main = Branch::new(0, start, None);
        main.line.comments = std::mem::take(&mut self.comments);
        let numbering = Numbering::new(start.turn(), start != settled.rule_set.start());
        Ok(DraftMoves { settled, main, numbering, lines: None })
    }

    pub fn finish(mut self) -> Result<Record, ReadError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        if !self.has_moves && self.header.start.is_none() {
            self.stray.take().map_or(Ok(()), Err)?;
            self.warnings.extend((!self.is_closed).then(|| "there are tags, but no moves".into()));
        }
        let body = self.take_body()?;
        // Moves that were picked out of a sentence are the game only if numbers or silence show it.
        if let Some((line, text)) = self.unplayed.filter(|_| self.is_in_prose)
            && (!body.numbering.has_begun()
                || body.main.end() <= 2 && body.lines.is_some_and(|it| it.0 != line))
        {
            return Err(prose::in_doubt(&text).on_line(line));
        }
        if let Some((_, line)) = body.lines.filter(|_| body.overruns()) {
            let warning =
                "the last moves have no numbers, unlike the first, but are read as played";
            self.warnings.push(format!("line {line}: {warning}"));
        }
        let DraftMoves { settled, main, lines, .. } = body;
        if let Some((ply, (_, line))) =
            main.line.plies.last().zip(lines).filter(|_| main.is_unfinished())
        {
            self.warnings.push(format!(
                "line {line}, ply {}, \"{}\": the game stops before this mill's capture, so the ply is unfinished",
                main.end(),
                ply.mv
            ));
        }
        let Settled { rule_set, stated, mut warnings, .. } = settled;
        let RecordHeader { tags, start, .. } = self.header;
        let number = start.and_then(|(found, _)| found.number);
        let (line, positions) = main.finish();
        let record = Record::new(tags, rule_set, stated, number, line, positions);
        warnings.append(&mut self.warnings);
        Ok(Record { warnings, span: self.span, ..record })
    }
}
