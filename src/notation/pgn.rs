//! Writes a record as PGN: its tags, then numbered moves in lines of under 80 columns.

use std::fmt::{self, Write};

use super::text::{fold, is_among};
use super::words::MARKS;
use super::{Line, Record};
use crate::rules::Side;

const WIDTH: usize = 79;

/// PGN's Seven Tag Roster, with the value of each when it is unknown.
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl Record {
    /// The roster, then the other tags by name, as the standard's export format has them.
    pub(super) fn written_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster = ROSTER.into_iter().map(|(name, unknown)| match (name, self.tag(name)) {
            // Sanmill takes exactly this tag to mean that the points are numbered.
            ("Site", Some("PlayOK")) => (name, "PlayOK.com"),
            (_, value) => (name, value.unwrap_or(unknown)),
        });
        let is_in_roster = |name| is_among(name, &ROSTER.map(|tag| tag.0));
        let mut others: Vec<_> = self.tags().filter(|tag| !is_in_roster(tag.0)).collect();
        others.sort_by_key(|tag| tag.0);
        roster.chain(others)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.written_tags() {
            write!(f, "[{name} \"")?;
            for c in value.chars() {
                // The reader would take even a curly quote before a bracket for the end.
                if matches!(c, '"' | '\\')
                    || fold(c) == '"' && value.chars().any(|c| fold(c) == ']')
                {
                    f.write_char('\\')?;
                }
                f.write_char(c)?;
            }
            f.write_str("\"]\n")?;
        }
        let mut text =
            MoveText { record: self, text: String::new(), column: 0, glued: true, opening: false };
        text.line(&self.line, 0);
        text.word(super::settings::result(self.result()));
        writeln!(f, "\n{}", text.text)
    }
}

struct MoveText<'a> {
    record: &'a Record,
    text: String,
    column: usize,
    /// The next word follows with no blank.
    glued: bool,
    /// The next word opens a variation.
    opening: bool,
}

impl MoveText<'_> {
    /// Writes `line`, which starts after `first` plies of the game.
    fn line(&mut self, line: &Line, first: usize) {
        self.comments(&line.comments);
        let mut resumes = true;
        for (index, ply) in (first..).zip(&line.plies) {
            let number = self.record.move_number(index);
            let is_white = (self.record.positions[0].turn() == Side::White) == (index % 2 == 0);
            let mut word = match (is_white, resumes) {
                (true, _) => format!("{number}. {}", ply.mv),
                (false, true) => format!("{number}... {}", ply.mv),
                (false, false) => ply.mv.to_string(),
            };
            for (nth, &glyph) in ply.glyphs.iter().enumerate() {
                match glyph {
                    1..=6 if nth == 0 => word += MARKS[usize::from(glyph) - 1],
                    _ => word += &format!(" ${glyph}"),
                }
            }
            self.word(&word);
            self.comments(&ply.comments);
            for variation in &ply.variations {
                self.opening = true;
                self.line(variation, index);
                self.text.push(')');
                (self.column, self.glued) = (self.column + 1, false);
            }
            resumes = !ply.comments.is_empty() || !ply.variations.is_empty();
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            format!("{{{comment}}}").split(' ').for_each(|word| self.word(word));
        }
    }

    fn break_line(&mut self) {
        if self.column > 0 {
            self.text.push('\n');
        }
        (self.column, self.glued) = (0, true);
    }

    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opening) { "(" } else { "" };
        let width = bracket.len() + word.chars().count();
        if self.column + usize::from(!self.glued) + width > WIDTH {
            self.break_line();
        }
        if !std::mem::take(&mut self.glued) {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += bracket;
        self.text += word;
        self.column += width;
    }
}
