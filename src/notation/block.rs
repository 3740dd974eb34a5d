//! Rules that stand in the text around a game: a block of Sanmill's settings, lines like
//! `Variant: Lasker`, or the name of a game as a title.

use super::rule_tags::{GAME_TAGS, is_title};
use super::text::{Cursor, fold, is_among, tidy};
use super::{ReadError, SanmillOptions};
use crate::rules::{Rule, Stated};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Block {
    pub options: SanmillOptions,
    pub stated: Stated,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn has_any(text: &str, signs: &str) -> bool {
    text.chars().any(|c| signs.contains(fold(c)))
}

/// Whether `name` is that of a tag that may hold a rule.
fn is_rule(name: &str) -> bool {
    Rule::named(name).is_some() || is_among(name, &GAME_TAGS)
}

impl Block {
    /// Takes each rule in `text`, which starts on `line`: as `A = 1`, `"a": 1`, `name A value 1` or
    /// a table's row. Unless it `heads_game`, it follows a move, so that its first line and its
    /// braces are remarks, where only Sanmill's names count.
    pub fn read(&mut self, text: &str, line: usize, heads_game: bool) -> Result<(), ReadError> {
        let (mut at, mut in_braces, mut word) = (Cursor::new(text), false, "");
        at.line = line;
        while at.peek().is_some() {
            let gap = at.take_while(|c| !is_in_word(c));
            if let Some(brace) = gap.rfind(['{', '}']) {
                in_braces = gap[brace..].starts_with('{');
            }
            let in_remark = !heads_game && (in_braces || at.line == line);
            let opens_line = word.is_empty() || has_any(gap, "\n");
            let opens_clause = opens_line || has_any(gap, ",;&{[");
            at.eat("setoption name ");
            let (mut ahead, line) = (at, at.line);
            word = at.take_while(is_in_word);
            // A name may be written as several words, as in `Pieces count: 12`.
            let words = ahead.take_while(|c| opens_clause && (is_in_word(c) || " '-".contains(c)));
            let joined = words.replace(|c: char| !c.is_alphanumeric(), "");
            let mut name = word;
            if SanmillOptions::knows(&joined) || is_rule(&joined) {
                (name, at) = (&joined, ahead);
            }
            let read = if SanmillOptions::knows(name) {
                self.option(name, &mut at, in_remark)
            } else if !opens_clause || in_remark {
                Ok(())
            } else if is_rule(name) {
                self.rule(name, at, gap.ends_with('['))
            } else if opens_line && is_title(words.trim_end()) && is_last(ahead) {
                self.stated.read_tag("Variant", words.trim_end())
            } else {
                Ok(())
            };
            read.map_err(|error| error.on_line(line))?;
        }
        Ok(())
    }

    /// Sets Sanmill's option `name` to the value at `at`. Only a remark may name one without a value.
    fn option(
        &mut self,
        name: &str,
        at: &mut Cursor<'_>,
        in_remark: bool,
    ) -> Result<(), ReadError> {
        let signs = at.take_while(|c| " \"'`\\*=:,;|".contains(c));
        let is_assigned = has_any(signs, "=:") | at.eat("value ");
        // A comment that holds settings may have been wrapped.
        at.take_while(|c| is_assigned && " \n\"".contains(c));
        let value = at.take_while(|c| is_in_word(c) || "-.".contains(c));
        // JSON leaves an option unset with `null`, and an engine offers one with `type`.
        let is_due = !matches!(value, "null" | "type") && (is_assigned || !in_remark);
        match self.options.set(name, value.trim_end_matches('.')) {
            Err(error) if is_due => Err(error),
            _ => Ok(()),
        }
    }

    /// Takes the rule `name`, whose value is at `at`. If nothing shows that one was meant, as in the
    /// head of a table, only a sound value counts.
    fn rule(&mut self, name: &str, mut at: Cursor<'_>, is_tag: bool) -> Result<(), ReadError> {
        let signs = at.take_while(|c| " \"'`*=:|-".contains(c));
        let is_variant = Rule::named(name) == Some(Rule::Variant);
        let is_assigned = at.eat("value ") || has_any(signs, "=:") || is_tag && is_variant;
        let value = tidy(clause(&mut at));
        // `Variant 6` and `Game six` may be headings.
        let may_be_bare =
            Rule::named(name).is_some() && (!is_variant || value.contains(char::is_alphabetic));
        if value.is_empty() || has_any(&value, "=:") || !is_assigned && !may_be_bare {
            return Ok(());
        }
        match self.stated.read_tag(name, &value) {
            Err(_) if !is_assigned && !is_title(&value) => Ok(()),
            read => read,
        }
    }
}

/// The rest of a clause, without the signs that close it or the number of a first move.
fn clause<'a>(at: &mut Cursor<'a>) -> &'a str {
    let text = at.take_while(|c| !"\n,;&|{}[]".contains(c)).trim_end();
    text.strip_suffix("1.").unwrap_or(text).trim_end_matches(|c| !is_in_word(c))
}

/// Whether no word follows on the line.
fn is_last(mut at: Cursor<'_>) -> bool {
    clause(&mut at).is_empty() && at.peek().is_none_or(|c| c == '\n')
}
