//! Positions wherever they stand in a text, each notation known by the shape of its board: ours,
//! Sanmill's FEN, Malom's clipboard, NMM_LLM's and MFEN.

use std::str::FromStr;

use super::text::{Cursor, fold};
use super::{ReadError, ReadErrorKind, sanmill};
use crate::rules::{Men, Point, PointSet, Setup, Side};

/// A position as read, before it is checked against the number of men.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    /// `startpos`, whatever the number of men.
    Start,
    /// With the move number, where the notation has one.
    Setup(Setup, Option<u32>),
}

/// Reads the position at the cursor, whose first sign is `first`, if there is one. Once the board
/// has shown which notation is meant, a fault in it is an error.
pub(super) fn position(at: &mut Cursor<'_>, first: char) -> Option<Result<Found, ReadError>> {
    match first {
        's' => (at.eat("startpos") && !at.sees(char::is_alphanumeric)).then_some(Ok(Found::Start)),
        'm' => at.eat("mfen/").then(|| mfen(&folded(at.take_while(|c| !"\n\"`".contains(c))))),
        '-' | '0' | '1' => malom_fields(at).map(|fields| malom(&fields)),
        'w' | 'b' | '.' | '…' | 'o' | '@' | '*' | 'x' => {
            let board = board_word(at)?;
            if at.sees(|c| c == '|') {
                let counts = at.take_while(|c| c == '|' || c.is_ascii_alphanumeric());
                return Some(nmm_llm(&board, &folded(counts)));
            }
            (board.contains('/') && !at.sees(char::is_alphanumeric)).then_some(())?;
            let is_fen = board.contains(['o', '@', '*']);
            let text = board + &fields(at, is_fen);
            Some(if is_fen {
                sanmill::read(&text)
            } else {
                text.parse().map(|setup| Found::Setup(setup, None)).map_err(ReadError::from)
            })
        }
        _ => None,
    }
}

/// Word processors turn three dots into one character.
fn folded(text: &str) -> String {
    text.chars().map(fold).collect::<String>().replace('…', "...")
}

/// A run of the signs that boards are made of, if it is about as long as one.
fn board_word(at: &mut Cursor<'_>) -> Option<String> {
    let start = *at;
    let mut length = 0;
    while let Some(sign) = at.peek().filter(|&c| length <= 48 && "wb.…o@*x/".contains(c)) {
        length += if sign == '…' { 3 } else { 1 };
        at.bump();
    }
    (16..=48).contains(&length).then(|| folded(at.since(start)))
}

/// The fields after a board, each after a blank: letters, integers and `key:value` pairs.
fn fields(at: &mut Cursor<'_>, is_fen: bool) -> String {
    let (mut text, mut count) = (String::new(), 1);
    while let Some(field) = at.attempt(|at| {
        at.skip_blanks();
        // A FEN may have been wrapped. Once it could be complete, only numbers can go on with it.
        if is_fen && count < 17 && at.eat("\n") {
            at.skip_blanks();
            let mut ahead = *at;
            ahead.take_while(|c| c.is_ascii_digit() || c == '-' || c == ' ');
            (!matches!(count, 11 | 12)
                || ahead.eat("ids:")
                || ahead.peek().is_none_or(|c| c == '\n'))
            .then_some(())?;
        }
        let field = folded(at.take_while(|c| c.is_ascii_alphanumeric() || "-?:|".contains(c)));
        let is_pair = field.split_once(':').is_some_and(|(_, value)| !value.is_empty());
        // `... w 9 9 1. d6` goes on with a move number, but a sentence may end in `... w 9 9.`
        let mut ahead = *at;
        let numbers_move = ahead.eat(".") && {
            ahead.take_while(|c| c == '.' || c == ' ');
            ahead.bump().is_some() && ahead.sees(|c| c.is_ascii_digit())
        };
        let is_integer = field.parse::<i128>().is_ok() && !numbers_move;
        // Only the first three fields and the mark of a capture are letters. Later ones are prose.
        let is_letter = field.len() == 1 && !numbers_move && (count <= 3 || field == "x");
        (is_integer || is_pair || is_letter).then_some(field)
    }) {
        (text, count) = (text + " " + &field, count + 1);
    }
    text
}

/// The men of a board whose signs are White's, Black's and the empty point's, in `order`.
pub(super) fn board<T: PartialEq>(
    signs: impl IntoIterator<Item = T>,
    [white, black, empty]: [T; 3],
    order: impl Fn(usize) -> Point,
) -> Option<[PointSet; 2]> {
    let signs: Vec<T> = signs.into_iter().collect();
    let of = |owner: &T| (0..24).filter(|&i| signs[i] == *owner).map(&order).collect::<PointSet>();
    let men = (signs.len() == 24).then(|| [of(&white), of(&black)])?;
    (men[0] | men[1] | of(&empty) == PointSet::ALL).then_some(men)
}

pub(super) fn field<T: FromStr>(text: &str, what: &str) -> Result<T, ReadError> {
    text.parse().map_err(|_| ReadError::expected(what, text))
}

pub(super) fn side(text: &str) -> Result<Side, ReadError> {
    match text {
        "w" => Ok(Side::White),
        "b" => Ok(Side::Black),
        _ => Err(ReadError::expected("w or b for the side to move", text)),
    }
}

pub(super) fn contradiction(cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Impossible, format_args!("impossible position: {cause}"))
}

/// Checks the counts of men on the board that a notation repeats.
pub(super) fn check_counts(men: [PointSet; 2], counts: [&str; 2]) -> Result<(), ReadError> {
    for side in Side::BOTH {
        let said: usize = field(counts[side as usize], "a number of men on the board")?;
        let shown = men[side as usize].len();
        if said != shown {
            let cause = format!("{side} is said to have {said} men on a board that shows {shown}");
            return Err(contradiction(cause));
        }
    }
    Ok(())
}

fn hand_after(placed: &str) -> Result<u8, ReadError> {
    let placed = field(placed, "a number of men placed")?;
    let hand = Men::NINE.get().checked_sub(placed);
    hand.ok_or_else(|| ReadError::other_game(format_args!("a side has placed {placed} men")))
}

/// NMM_LLM and MFEN go round the rings as [`Point::at`] does.
fn ring_board(text: &str) -> Result<[PointSet; 2], ReadError> {
    board(text.chars().filter(|&c| c != '/'), ['w', 'b', '.'], Point::at)
        .ok_or_else(|| ReadError::expected("a board of 24 signs W, B and .", text))
}

fn nmm_llm(men: &str, rest: &str) -> Result<Found, ReadError> {
    let ["", turn, white, black] = rest.split('|').collect::<Vec<_>>()[..] else {
        return Err(ReadError::expected("|SIDE|WHITE_PLACED|BLACK_PLACED after the board", rest));
    };
    let hands = [hand_after(white)?, hand_after(black)?];
    Ok(Found::Setup(
        Setup { men: ring_board(men)?, turn: side(turn)?, hands, ..Setup::default() },
        None,
    ))
}

/// `text` is what follows `MFEN/`.
fn mfen(text: &str) -> Result<Found, ReadError> {
    let fields: Vec<&str> = text.split_whitespace().take(12).collect();
    let [version, profile, men, turn, _phase, action, hands, owed, quiet, plies, _outcome, ..] =
        fields[..]
    else {
        return Err(ReadError::expected("the 11 fields of an MFEN", text));
    };
    if !version.starts_with("1.") || profile != "mill24-state-v1" {
        return Err(ReadError::expected(
            "MFEN/1.0 mill24-state-v1",
            &format!("MFEN/{version} {profile}"),
        ));
    }
    let (white, black) =
        hands.split_once(',').ok_or_else(|| ReadError::expected("hands like 9,9", hands))?;
    let counts = owed.split(',').map(|count| count.parse::<u8>().ok().map(u32::from));
    let owed = counts.sum::<Option<u32>>().unwrap_or((owed != "-").into());
    if owed > 1 {
        return Err(ReadError::other_game(format_args!("{owed} captures are owed at once")));
    }
    let setup = Setup {
        men: ring_board(men)?,
        turn: side(turn)?,
        hands: [field(white, "a number of men in hand")?, field(black, "a number of men in hand")?],
        quiet_plies: field(quiet, "a count of quiet plies")?,
        owes_capture: owed == 1 || action == "r",
    };
    let finished =
        field::<u32>(plies, "a count of plies")?.saturating_sub(setup.owes_capture.into());
    Ok(Found::Setup(setup, Some(finished / 2 + 1)))
}

/// A list with commas that opens like Malom's board. No list of moves has `-1` or `0` in it.
fn malom_fields(at: &mut Cursor<'_>) -> Option<Vec<String>> {
    let mut fields = Vec::new();
    loop {
        let start = *at;
        if fields.len() < 12 {
            (at.eat("-1") || at.eat("0") || at.eat("1")).then_some(())?;
        } else {
            at.take_while(|c| c.is_ascii_alphanumeric() || c == '-');
        }
        let field = folded(at.since(start));
        let is_last = field.starts_with("malom");
        fields.push(field);
        at.skip_blanks();
        if is_last || !at.eat(",") {
            return (fields.len() >= 12).then_some(fields);
        }
        at.take_while(|c| c == ' ' || c == '\n');
    }
}

fn malom(fields: &[String]) -> Result<Found, ReadError> {
    let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
    if fields.len() != 38 || fields[37] != "malom2" {
        let found = format!("{} fields, the last {}", fields.len(), fields[fields.len() - 1]);
        return Err(ReadError::expected("Malom's 38 fields, the last malom2", &found));
    }
    // Malom starts each ring one place before its top left corner.
    let order = |i: usize| Point::at(i / 8 * 8 + (i + 7) % 8);
    let men = board(fields[..24].iter().copied(), ["0", "1", "-1"], order)
        .ok_or_else(|| ReadError::expected("24 points of -1, 0 or 1", &fields[..24].join(",")))?;
    check_counts(men, [fields[30], fields[31]])?;
    let setup = Setup {
        men,
        turn: match fields[24] {
            "0" => Side::White,
            "1" => Side::Black,
            other => return Err(ReadError::expected("0 or 1 for the side to move", other)),
        },
        hands: [hand_after(fields[28])?, hand_after(fields[29])?],
        quiet_plies: field::<i32>(fields[34], "a count of quiet plies")?.max(0).unsigned_abs(),
        owes_capture: field(fields[32], "True or False for a capture owed")?,
    };
    Ok(Found::Setup(setup, None))
}
