//! MFEN, the position of the Mill Interchange Format.

use super::ReadError;
use super::found::{FoundPosition, field, ring_board, side};
use super::text::{Cursor, excerpt, folded};
use crate::rules::{Setup, Side};

fn not_read(state: &str) -> ReadError {
    ReadError::other_game(format_args!("an MFEN cannot give merels {state}; give Sanmill's FEN"))
}

/// Reads what follows `MFEN/`: eleven fields, then any of the form `key=value`.
pub(super) fn read(at: &mut Cursor<'_>) -> Result<FoundPosition, ReadError> {
    let mut written = Vec::new();
    while let Some(word) = at.attempt(|at| {
        at.skip_blanks();
        let word = at.take_while(|c| !" \n\"`".contains(c));
        (!word.is_empty() && (written.len() < 11 || word.contains('='))).then_some(word)
    }) {
        written.push(word);
    }
    let fields: Vec<String> = written.iter().copied().map(folded).collect();
    let [version, profile, men, turn, phase, action, hands, owed, quiet, plies, outcome, more @ ..] =
        &fields[..]
    else {
        return Err(ReadError::expected("the 11 fields of an MFEN", &written.join(" ")));
    };
    if !version.starts_with("1.") || profile != "mill24-state-v1" {
        let found = format!("MFEN/{version} {profile}");
        return Err(ReadError::expected("MFEN/1.0 mill24-state-v1", &found));
    }
    if written[2].contains(['w', 'b']) && written[2].contains(['W', 'B']) {
        let sign = "the board has men marked for a later capture";
        return Err(ReadError::unknown_rule(sign, "millFormationActionInPlacingPhase"));
    }
    // A count of placements is no rule.
    if let Some(state) = more.iter().find(|state| !state.starts_with("pc=")) {
        let option = match state.split('=').next() {
            Some("lm") => {
                return Err(not_read("the last mills, of restrictRepeatedMillsFormation"));
            }
            Some("ul") => "oneTimeUseMill",
            _ => "that state",
        };
        return Err(ReadError::unknown_rule(format_args!("it has {}", excerpt(state)), option));
    }
    let is_owed = match owed.split(':').collect::<Vec<_>>()[..] {
        ["-" | "0" | "0,0"] => false,
        ["1" | "1,0" | "0,1"] => true,
        [actor, "mill", "b", owner, "1", _, _] if actor == turn && owner != turn => true,
        _ => return Err(not_read(&format!("the captures owed in {}", excerpt(owed)))),
    };
    let (white, black) =
        hands.split_once(',').ok_or_else(|| ReadError::expected("hands like 9,9", hands))?;
    let plies: u32 = field(plies, "a count of plies")?;
    let hands: [u8; 2] = [field(white, "men in hand")?, field(black, "men in hand")?];
    // A player or the game's history may have ended it, and then the board shows nothing.
    let by_board = ["fewer-than-minimum", "no-legal", "board-full"];
    let is_off_board = outcome != "-" && !by_board.iter().any(|reason| outcome.contains(reason));
    let is_over = (turn == "-" || phase == "o") && !is_off_board;
    let setup = Setup {
        men: ring_board(men)?,
        turn: match (turn.as_str(), outcome.get(..2)) {
            ("-", Some("w:")) if is_over => Side::Black,
            ("-", Some("b:")) if is_over => Side::White,
            ("-", _) if hands[0] == hands[1] + 1 && plies % 2 == 1 => Side::White,
            ("-", _) => Side::BOTH[plies as usize % 2],
            _ => side(turn)?,
        },
        hands,
        quiet_plies: field(quiet, "a count of quiet plies")?,
        owed: (is_owed || action == "r").into(),
        barred: [None; 2],
    };
    let number = Some(plies.saturating_sub(setup.owed.into()) / 2 + 1);
    let caveat = is_off_board.then_some(
        "the game is over, though not on the board; its count of plies gives the side to move",
    );
    Ok(FoundPosition {
        number,
        is_over,
        caveat,
        black_may_start: true,
        ..FoundPosition::new(setup)
    })
}
