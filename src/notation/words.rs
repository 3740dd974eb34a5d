//! The words of a move list: moves in their spellings, move numbers, results and tags.
//!
//! Each function reads one word at a cursor. Where it gives nothing, the cursor may be anywhere, so
//! callers go through [`Cursor::attempt`].

use super::sanmill;
use super::text::{Cursor, is_among, tidy};
use crate::rules::{Captures, Move, Point, Side};

/// How a move list spells its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// `d6`
    Names,
    /// `5`, as PlayOK does.
    Numbers,
    /// `(2,1)`, as Sanmill once did.
    Rings,
    /// `4` or `Point 4`, as OpenSpiel does.
    Actions,
}

impl Spelling {
    /// Whether digits alone are not a move, and so may be a move number.
    pub fn has_names(self) -> bool {
        matches!(self, Spelling::Names | Spelling::Rings)
    }
}

/// The point that PlayOK calls `number`.
pub(super) fn numbered_point(number: u32) -> Option<Point> {
    Point::ALL.get((number as usize).checked_sub(1)?).copied()
}

fn point(at: &mut Cursor<'_>, spelling: Spelling) -> Option<Point> {
    match spelling {
        Spelling::Names => {
            let name = [u8::try_from(at.bump()?).ok()?, u8::try_from(at.bump()?).ok()?];
            let mut points = (0..Point::COUNT).map(Point::at);
            points.find(|point| point.name().as_bytes() == name)
        }
        Spelling::Numbers => numbered_point(at.integer()?),
        Spelling::Actions => None,
        Spelling::Rings => {
            let (ring, index) = ring_pair(at)?;
            ((1..=3).contains(&ring) && (1..=8).contains(&index))
                .then(|| sanmill::point((ring * 8 + index - 9) as usize))
        }
    }
}

/// `(ring,index)`, whether or not the board has it.
pub(super) fn ring_pair(at: &mut Cursor<'_>) -> Option<(u32, u32)> {
    let mut number_after = |sign| {
        at.eat(sign).then(|| at.skip_blanks())?;
        at.integer().inspect(|_| at.skip_blanks())
    };
    let pair = (number_after("(")?, number_after(",")?);
    at.eat(")").then_some(pair)
}

/// One of `signs` inside a move, with any blanks around it. A line may break on either side, but a
/// dash that opens a line and has a blank after it is a bullet.
fn joint(at: &mut Cursor<'_>, signs: &[&str]) -> Option<()> {
    at.skip_blanks();
    let broken = at.eat("\n");
    signs.iter().find(|sign| at.eat(sign))?;
    if !broken {
        at.skip_blanks();
        at.eat("\n");
    }
    Some(())
}

fn capture(at: &mut Cursor<'_>, spelling: Spelling) -> Option<Point> {
    // GoldToken writes `e4, take g1`.
    joint(at, if spelling == Spelling::Rings { &["x", "-"] } else { &["x", ", take", ",take"] })?;
    point(at, spelling)
}

/// A move with any captures that follow it directly, or captures alone.
pub(super) fn a_move(at: &mut Cursor<'_>, spelling: Spelling) -> Option<Move> {
    const ARROWS: [&str; 7] = ["-->", "->", "=>", "→", ">", "--", "-"];
    let captures = |at: &mut Cursor<'_>| -> Captures {
        std::iter::from_fn(|| at.attempt(|at| capture(at, spelling))).collect()
    };
    if let Some(victims) = Some(captures(at)).filter(|victims| !victims.is_empty()) {
        return ends_move(*at).then_some(Move::Capture(victims));
    }
    let first = point(at, spelling)?;
    let second = at.attempt(|at| {
        // Among rings a plain dash is a capture, and only names can do without any sign.
        let signs = if spelling == Spelling::Rings { &ARROWS[..5] } else { &ARROWS[..] };
        let joined = at.attempt(|at| joint(at, signs)).is_some();
        (joined || spelling == Spelling::Names).then(|| point(at, spelling))?
    });
    let victims = captures(at);
    if victims.is_empty() {
        // `d1-a1x?`: the list stops before the capture is chosen.
        at.attempt(|at| {
            (at.eat("x?") || at.eat("x") && !at.sees(char::is_alphanumeric)).then_some(())
        });
    }
    let step = Move::new(second.map(|_| first), second.unwrap_or(first), None);
    ends_move(*at).then_some(step.with_captures(victims))
}

/// Whether a move may stop here. In `g46. f6` two rows have run together.
fn ends_move(mut at: Cursor<'_>) -> bool {
    match at.peek() {
        Some('0'..='9') => at.integer().is_some() && at.eat("."),
        Some('-') => at.eat("-") && ring_pair(&mut at).is_some(),
        Some(c) => !c.is_alphanumeric() && !matches!(c, '→' | '>'),
        None => true,
    }
}

/// A move number as written: `7.`, or `7...` to resume with Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    pub black: bool,
}

pub(super) fn number(at: &mut Cursor<'_>) -> Option<Number> {
    let value = at.integer()?;
    let mut dots = 0;
    while let Some(more) = at.attempt(|at| {
        at.skip_blanks();
        at.eat("\n");
        at.bump().and_then(|c| [('.', 1), ('…', 3)].into_iter().find(|dot| dot.0 == c))
    }) {
        dots += more.1;
    }
    (dots > 0).then_some(Number { value, black: dots > 1 })
}

/// The side that `word` names.
pub(super) fn side_named(word: &str) -> Option<Side> {
    let names =
        [["white", "w", "weiß", "weiss", "weiße"], ["black", "b", "schwarz", "s", "schwarze"]];
    Side::BOTH.into_iter().find(|&side| is_among(word, &names[side as usize]))
}

/// A date, a time or a version, whose digits are not moves.
pub(super) fn date(at: &mut Cursor<'_>) -> Option<()> {
    at.integer()?;
    let sign = at.bump().filter(|sign| matches!(sign, '-' | '.' | '/' | ':'))?;
    at.integer()?;
    (sign == ':' || at.bump() == Some(sign) && at.integer().is_some()).then_some(())
}

/// The `.3.2` of `v6.3.2`.
pub(super) fn version_tail(at: &mut Cursor<'_>) -> Option<()> {
    (at.previous()?.is_ascii_digit() && at.eat(".")).then(|| at.integer())??;
    at.take_while(|c| c.is_ascii_digit() || c == '.');
    Some(())
}

/// A result, in PGN's spelling.
pub(super) fn result(at: &mut Cursor<'_>) -> Option<&'static str> {
    let half_points = |at: &mut Cursor<'_>| {
        let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        scores.into_iter().find(|(score, _)| at.eat(score)).map(|(_, halves)| halves)
    };
    let white = half_points(at)?;
    joint(at, &["-", ":"])?;
    let black = half_points(at)?;
    (white + black == 2 && !at.sees(char::is_alphanumeric))
        .then(|| ["0-1", "1/2-1/2", "1-0"][white])
}

/// The marks that stand for PGN's glyphs `$1` to `$6`.
pub(super) const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A judgement of a move, as the number of its glyph.
pub(super) fn glyph(at: &mut Cursor<'_>) -> Option<u8> {
    if at.eat("$") {
        return at.integer()?.try_into().ok();
    }
    (1..=6).rev().find(|&glyph| at.eat(MARKS[usize::from(glyph) - 1]))
}

/// `[Name "value"]`. Quotes inside the value need not be escaped.
pub(super) fn tag<'a>(at: &mut Cursor<'a>) -> Option<(&'a str, String)> {
    at.eat("[").then(|| at.skip_blanks())?;
    let name = at.take_while(is_in_tag_name);
    at.skip_blanks();
    if name.eq_ignore_ascii_case("FEN") && !at.sees(|c| c == '"') {
        let value = at.take_while(|c| !matches!(c, '[' | ']' | '\n'));
        return at.eat("]").then(|| (name, tidy(value)));
    }
    (!name.is_empty() && name.is_ascii() && at.eat("\"")).then_some(())?;
    let (mut value, mut bare_quotes) = (String::new(), 0);
    // The bounds keep a line of unclosed tags from taking quadratic time.
    while value.len() <= MAX_TAG_BYTES && bare_quotes <= 8 {
        let raw = at.rest().chars().next()?;
        match at.bump()? {
            '\n' => return None,
            '\\' if raw == '\\' && at.sees(|c| matches!(c, '"' | '\\')) => {
                value.extend(at.rest().chars().next());
                at.bump();
            }
            '"' if at.attempt(closes_tag).is_some() => return Some((name, tidy(&value))),
            _ => {
                bare_quotes += u32::from(raw == '"');
                value.push(raw);
            }
        }
    }
    None
}

/// The longest value of a tag.
pub(super) const MAX_TAG_BYTES: usize = 4096;

pub(super) fn is_in_tag_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

fn closes_tag(at: &mut Cursor<'_>) -> Option<()> {
    at.skip_blanks();
    at.eat("]").then_some(())
}
