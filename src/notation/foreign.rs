//! Positions wherever they stand in a text, each notation known by the shape of its board: ours,
//! Sanmill's FEN, Malom's clipboard, NMM_LLM's and MFEN.

use super::found::{FoundPosition, board, check_counts, field, ring_board, side};
use super::text::{Cursor, folded};
use super::{ReadError, mfen, sanmill};
use crate::rules::{Point, Setup, Side, Variant};

/// Reads the position at the cursor, whose first sign is `first`, if there is one. Once the board
/// has shown which notation is meant, a fault in it is an error.
pub(super) fn position(
    at: &mut Cursor<'_>,
    first: char,
) -> Option<Result<FoundPosition, ReadError>> {
    match first {
        's' => (at.eat("startpos") && !at.sees(char::is_alphanumeric))
            .then_some(Ok(FoundPosition::START)),
        'm' => at.eat("mfen/").then(|| mfen::read(at)),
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
            Some(if is_fen { sanmill::read(&text) } else { native(&text) })
        }
        _ => None,
    }
}

/// Our own notation, on the board that has as many ranks.
fn native(text: &str) -> Result<FoundPosition, ReadError> {
    let mut boards = Variant::ALL.iter().map(|variant| variant.board());
    let board = boards.find(|board| board.ranks().len() == text.split('/').count());
    let board = board.unwrap_or(Variant::default().board());
    Ok(FoundPosition { points: board.points(), ..FoundPosition::new(board.parse_setup(text)?) })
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
            (!matches!(count, 11 | 12 | 16)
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
        let is_letter = (field.len() == 1 && count <= 3 || ["x", "xx", "xxx"].contains(&&*field))
            && !numbers_move;
        (is_integer || is_pair || is_letter).then_some(field)
    }) {
        (text, count) = (text + " " + &field, count + 1);
    }
    text
}

fn placed(counts: [&str; 2]) -> Result<[u8; 2], ReadError> {
    let [white, black] = counts.map(|count| field(count, "a number of men placed"));
    Ok([white?, black?])
}

fn nmm_llm(men: &str, rest: &str) -> Result<FoundPosition, ReadError> {
    let ["", turn, white, black] = rest.split('|').collect::<Vec<_>>()[..] else {
        return Err(ReadError::expected("|SIDE|WHITE_PLACED|BLACK_PLACED after the board", rest));
    };
    let (men, turn, hands) = (ring_board(men)?, side(turn)?, placed([white, black])?);
    Ok(FoundPosition {
        counts_placed: true,
        ..FoundPosition::new(Setup { men, turn, hands, ..Setup::default() })
    })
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

fn malom(fields: &[String]) -> Result<FoundPosition, ReadError> {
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
        hands: placed([fields[28], fields[29]])?,
        quiet_plies: field::<i32>(fields[34], "a count of quiet plies")?.max(0).unsigned_abs(),
        owed: field::<bool>(fields[32], "True or False for a capture owed")?.into(),
        barred: [None; 2],
    };
    Ok(FoundPosition { counts_placed: true, ..FoundPosition::new(setup) })
}

/// The error for a text whose points are all named as in Morabaraba. A few of those names are ours
/// too, for other points, so it must have one that is on none of our boards.
pub(super) fn ring_names(text: &str) -> Option<ReadError> {
    let text = folded(&text[..text.floor_char_boundary(4096)]);
    let words = text.split(|c: char| c == 'x' || !c.is_alphanumeric());
    let names: Vec<_> =
        words.filter(|it| matches!(it.as_bytes(), [b'a'..=b'z', b'1'..=b'8'])).collect();
    let is_ours = |name: &&str| Variant::ALL.iter().any(|it| it.board().point(name).is_some());
    let is_by_rings = names.iter().all(|name| name.starts_with(['e', 'a', 'r']));
    (is_by_rings && names.len() > 1 && !names.iter().all(is_ours)).then(|| {
        ReadError::syntax(
            "these are Morabaraba's ring names (E1 to E8, A1 to A8, R1 to R8), which merels does \
             not read; name the points by file and rank, from a1 to g7",
        )
    })
}
