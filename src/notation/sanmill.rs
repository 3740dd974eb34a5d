//! Sanmill's FEN, in today's form of 17 fields and the older forms of 11, 12 and 16.

use super::ReadError;
use super::found::{FoundPosition, board, check_counts, contradiction, field, side};
use crate::rules::{DrawLimit, Morris, Point, PointSet, Position, Setup, Side};

/// The point at `index` of the board string, which goes from the inner ring outward, each ring
/// clockwise from the middle of its top side.
pub(super) fn point(index: usize) -> Point {
    Point::at((2 - index / 8) * 8 + (index + 1) % 8)
}

/// The inverse of [`point`].
pub(crate) fn sanmill_place(of: Point) -> usize {
    (2 - of.index() / 8) * 8 + (of.index() + 7) % 8
}

/// Reads a FEN in lower case.
pub(super) fn read(text: &str) -> Result<FoundPosition, ReadError> {
    let (extras, fields): (Vec<&str>, Vec<&str>) =
        text.split(' ').partition(|field| field.contains(':'));
    if !matches!(fields.len(), 11 | 12 | 16 | 17) {
        let cause = format_args!(
            "a Sanmill FEN has 17, 16, 12 or 11 fields, but this has {}",
            fields.len()
        );
        return Err(ReadError::syntax(cause));
    }
    let caveat = check_rules(&fields, &extras)?;
    let men = board(fields[0].chars().filter(|&c| c != '/'), ['o', '@', '*'], point)
        .filter(|_| fields[0].split('/').all(|ring| ring.len() == 8))
        .ok_or_else(|| ReadError::expected("three rings of 8 signs O, @ and *", fields[0]))?;
    let (turn, phase, action) = (side(fields[1])?, fields[2], fields[3]);
    if !matches!(phase, "p" | "r" | "n" | "m" | "o") {
        return Err(ReadError::expected("p, m or o for the phase", phase));
    }
    if !matches!(action, "p" | "s" | "r" | "?") {
        return Err(ReadError::expected("p, s, r or ? for the next action", action));
    }
    check_counts(men, [fields[4], fields[6]])?;
    let hand = |text| field::<u8>(text, "a number of men in hand");
    let hands = [hand(fields[5])?, hand(fields[7])?];
    if phase == "m" && hands[turn as usize] > 0 {
        return Err(contradiction(format_args!("the phase is moving, but {turn} has men in hand")));
    }
    let setup = Setup {
        men,
        hands,
        turn,
        quiet_plies: field(fields[fields.len() - 2], "a count of quiet plies")?,
        owed: if phase == "o" { 0 } else { owed(&fields, turn)?.max((action == "r").into()) },
        barred: last_mills(&fields, !extras.is_empty()),
    };
    let number = Some(field(fields[fields.len() - 1], "a move number")?);
    Ok(FoundPosition {
        number,
        is_over: phase == "o",
        is_sanmills: true,
        caveat,
        ..FoundPosition::new(setup)
    })
}

/// Refuses the state that only another rule keeps, and gives a caveat for state that one may.
fn check_rules(fields: &[&str], extras: &[&str]) -> Result<Option<&'static str>, ReadError> {
    if let Some(token) = extras.iter().find(|token| !token.starts_with("ids:")) {
        let option = match token.split(':').next() {
            Some("c") => "enableCustodianCapture",
            Some("i" | "p") => "enableInterventionCapture",
            Some("l") => "enableLeapCapture",
            Some("s") => "stalemateAction",
            _ => "that token",
        };
        let sign = format_args!("the FEN has the variant token {}", super::text::excerpt(token));
        return Err(ReadError::unknown_rule(sign, option));
    }
    if fields[0].contains('x') {
        let sign = "the board has points marked X";
        return Err(ReadError::unknown_rule(sign, "millFormationActionInPlacingPhase"));
    }
    let mills = fields.get(10..fields.len() - 2).unwrap_or_default();
    match mills.iter().rposition(|field| !matches!(*field, "0" | "-1")) {
        // Before it wrote `ids:nodes`, Sanmill's app kept this state under any rules.
        Some(_) if extras.is_empty() => Ok(Some(
            "the FEN lists earlier mills, as older ones do in any game; it is read without \
             oneTimeUseMill, and restrictRepeatedMillsFormation needs --shuttle barred",
        )),
        Some(4) => {
            Err(ReadError::unknown_rule("field 15 holds the mills used so far", "oneTimeUseMill"))
        }
        _ => Ok(None),
    }
}

/// For each side, the slide back from its last mill. Older FENs number the points from 8.
fn last_mills(fields: &[&str], from_zero: bool) -> [Option<[Point; 2]>; 2] {
    let at = |field: usize| {
        let number: usize = fields.get(field).filter(|_| fields.len() >= 16)?.parse().ok()?;
        number.checked_sub(if from_zero { 0 } else { 8 }).filter(|&index| index < 24).map(point)
    };
    [10, 12].map(|from| Some([at(from + 1)?, at(from)?]))
}

fn owed(fields: &[&str], turn: Side) -> Result<u8, ReadError> {
    let owed = |index: usize| field::<i32>(fields[index], "a number of captures owed");
    let [mover, opponent] = match fields.len() {
        11 => [owed(8)?, 0],
        _ => [owed(8 + turn as usize)?, owed(8 + !turn as usize)?],
    };
    match [mover, opponent] {
        [0..=3, 0] => Ok(mover as u8),
        [0, 1..=3] => {
            Err(contradiction(format_args!("{} owes a capture, but {turn} is to act", !turn)))
        }
        _ => Err(ReadError::unknown_rule(
            "other captures are owed than the mover's of enemy men",
            "millFormationActionInPlacingPhase",
        )),
    }
}

/// Checks that Sanmill has the board of `morris`.
pub(crate) fn check_board(morris: Morris) -> Result<(), ReadError> {
    if morris.board().points() == PointSet::ALL {
        return Ok(());
    }
    let title = morris.variant.title();
    Err(ReadError::other_game(format_args!("Sanmill has no board for {title}, and so no notation")))
}

/// Writes `position` as Sanmill's FEN, at move `move_number` of its game. One on a board that
/// Sanmill does not have is written in our own notation.
///
/// ```
/// use merels::{Men, Position, notation::sanmill_fen};
///
/// assert_eq!(
///     sanmill_fen(&Position::start(Men::NINE), 1),
///     "********/********/******** w p p 0 9 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes",
/// );
/// ```
pub fn sanmill_fen(position: &Position, move_number: u32) -> String {
    if check_board(position.morris()).is_err() {
        return position.to_string();
    }
    let sign = |index| position.owner(point(index)).map_or('*', |side| ['O', '@'][side as usize]);
    let rings = [0, 8, 16].map(|first| (first..first + 8).map(sign).collect::<String>()).join("/");
    let turn = ['w', 'b'][position.turn() as usize];
    let (phase, action) = match position.ending(DrawLimit::NONE) {
        Some(_) => ('o', '?'),
        None if position.hand(position.turn()) > 0 => ('p', 'p'),
        None if position.owes_capture() && !position.counts_quiet_plies() => ('p', 'p'),
        None => ('m', 's'),
    };
    let action = if position.owes_capture() { 'r' } else { action };
    let [white, black] =
        Side::BOTH.map(|side| format!("{} {}", position.men(side).len(), position.hand(side)));
    let [white_owes, black_owes] =
        Side::BOTH.map(|side| position.setup().owed * u8::from(side == position.turn()));
    let [white_mill, black_mill] = position.setup().barred.map(|bar| {
        bar.map_or("-1 -1".into(), |[man, back]| {
            format!("{} {}", sanmill_place(back), sanmill_place(man))
        })
    });
    let quiet = position.quiet_plies();
    format!(
        "{rings} {turn} {phase} {action} {white} {black} {white_owes} {black_owes} \
         {white_mill} {black_mill} 0 {quiet} {move_number} ids:nodes"
    )
}
