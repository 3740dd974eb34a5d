//! Text as people save it: its bytes, and the many characters that stand for the same sign.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{MAX_BYTES, ReadError};

/// Turns a file's bytes into text: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
///
/// The bytes are more than 256 MiB, or are not such text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    decode_as(bytes, None)
}

/// [`decode`], with another `encoding` for bytes that have no byte-order mark, such as
/// `windows-1252`. Its names are those of the web.
///
/// # Errors
///
/// Those of [`decode`], and an encoding that is unknown.
pub fn decode_as<'a>(bytes: &'a [u8], encoding: Option<&str>) -> Result<Cow<'a, str>, ReadError> {
    check_size(bytes.len())?;
    let (text, encoding, is_malformed) = encoding_named(encoding)?.decode(bytes);
    accepted(text, encoding, is_malformed)
}

/// [`decode_as`] for bytes that a browser has turned from `encoding` into UTF-8. It follows the same
/// standard, and spares the module the tables of the encodings.
#[cfg(all(feature = "service", target_family = "wasm"))]
pub(crate) fn decoded_by_host<'a>(
    bytes: &'a [u8],
    encoding: Option<&str>,
) -> Result<Cow<'a, str>, ReadError> {
    let text = String::from_utf8_lossy(bytes);
    let is_malformed = matches!(text, Cow::Owned(_));
    accepted(text, encoding_named(encoding)?, is_malformed)
}

fn accepted<'a>(
    text: Cow<'a, str>,
    encoding: &'static Encoding,
    is_malformed: bool,
) -> Result<Cow<'a, str>, ReadError> {
    if is_malformed || text.trim_end_matches('\0').contains('\0') {
        return Err(ReadError::undecodable(encoding));
    }
    Ok(text)
}

pub(crate) fn encoding_named(name: Option<&str>) -> Result<&'static Encoding, ReadError> {
    let unknown = |name| ReadError::expected("an encoding such as windows-1252 or utf-16le", name);
    name.map_or(Ok(UTF_8), |it| {
        Encoding::for_label_no_replacement(it.as_bytes()).ok_or(unknown(it))
    })
}

pub(super) fn check_size(bytes: usize) -> Result<(), ReadError> {
    if bytes > MAX_BYTES { Err(ReadError::too_large("MiB", MAX_BYTES >> 20)) } else { Ok(()) }
}

/// The lower-case ASCII sign that `c` stands for, or else `c`. Every line end is `\n`, every other
/// space is a blank, and every arrow to the right is `→`.
pub(super) fn fold(c: char) -> char {
    match c {
        '!'..='~' => c.to_ascii_lowercase(),
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        '‐'..='―' | '−' => '-',
        '×' | '✕' | '✖' | '⨯' | 'х' | 'Х' => 'x',
        '⇒' | '⟶' | '➔' | '➜' | '➝' | '➞' | '➡' => '→',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '。' => '.',
        _ if c.is_whitespace() || is_invisible(c) => ' ',
        _ => c,
    }
}

/// `text` through [`fold`]. Word processors turn three dots into one character.
pub(super) fn folded(text: &str) -> String {
    text.chars().map(fold).collect::<String>().replace('…', "...")
}

/// Whether `name` is one of `names`, in any letter case.
pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Controls, marks of writing direction, and spaces of no width.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line with single blanks, and with nothing that a terminal would act on.
pub(super) fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || is_invisible(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The start of `text`, fit to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim_start();
    match text.char_indices().nth(60) {
        Some((cut, _)) => tidy(&text[..cut]) + "...",
        None => tidy(text),
    }
}

/// A place in a text, which is read through [`fold`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
    /// The line of this place, from 1.
    pub line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { text, at: 0, line: 1 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The text before here.
    pub fn passed(&self) -> &'a str {
        &self.text[..self.at]
    }

    /// The text from `start` to here, as written.
    pub fn since(&self, start: Cursor<'a>) -> &'a str {
        &self.text[start.at..self.at]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(fold)
    }

    pub fn previous_raw(&self) -> Option<char> {
        self.text[..self.at].chars().next_back()
    }

    pub fn previous(&self) -> Option<char> {
        self.previous_raw().map(fold)
    }

    pub fn sees(&self, wanted: impl Fn(char) -> bool) -> bool {
        self.peek().is_some_and(wanted)
    }

    /// The last sign before here that is not a blank.
    pub fn last_sign(&self) -> Option<char> {
        self.text[..self.at].chars().rev().map(fold).find(|&c| c != ' ')
    }

    /// Whether only blanks stand between the start of the line and here.
    pub fn starts_line(&self) -> bool {
        self.last_sign().is_none_or(|c| c == '\n')
    }

    pub fn bump(&mut self) -> Option<char> {
        let raw = self.rest().chars().next()?;
        self.at += raw.len_utf8();
        let c = fold(raw);
        if c == '\n' {
            // CR LF is one line end, and so is the CR CR LF of a file converted twice.
            let ends = ["\n", "\r\n"].into_iter();
            let tail = ends.filter(|_| raw == '\r').find(|end| self.rest().starts_with(end));
            self.at += tail.map_or(0, str::len);
            self.line += 1;
        }
        Some(c)
    }

    /// Runs `read`, and goes back if it gives nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Passes `signs`, which are given folded, if they come next.
    pub fn eat(&mut self, signs: &str) -> bool {
        self.attempt(|at| signs.chars().all(|c| at.bump() == Some(c)).then_some(())).is_some()
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = *self;
        while self.sees(&wanted) {
            self.bump();
        }
        self.since(start)
    }

    pub fn skip_blanks(&mut self) {
        self.take_while(|c| c == ' ');
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        self.take_while(|c| c != '\n')
    }

    /// A run of digits. One too long for the type gives its greatest value.
    pub fn integer(&mut self) -> Option<u32> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        let values = digits.chars().filter_map(|c| fold(c).to_digit(10));
        values.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }
}
