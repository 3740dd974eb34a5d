//! What a player types: a move, loosely written, or a command.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::lines::quoted;
use crate::rules::{Board, Captures, Move, Point, Position};

/// Points for examples on `board`: one, its neighbour, and a third.
fn examples(board: &Board) -> [Point; 3] {
    let [.., outer, inner] = board.rings() else { unreachable!("a board has two rings or more") };
    [outer[1], inner[1], outer[7]]
}

/// A placement and a slide on `board`.
pub(super) fn example_moves(board: &Board) -> String {
    let [from, to, _] = examples(board);
    format!("{from} or {from}-{to}")
}

pub(super) fn help(board: &Board) -> String {
    let [a, b, c] = examples(board);
    format!(
        "  {a}          place a man on {a}
  {a}-{b}       move a man from {a} to {b}
  {a}-{b}x{c}    close a mill and take {c}; leave the capture out to be asked for it
  moves       list the legal moves
  hint        ask for the best move
  undo        take back your last ply
  board       show the board again
  save FILE   save the game; `save! FILE` replaces a file that is there
  resign      give up the game
  quit        leave"
    )
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum PlayerEntry {
    Move(Move),
    Moves,
    Hint,
    Undo,
    Board,
    Save { path: Option<PathBuf>, replace: bool },
    Resign,
    Help,
    Quit,
    Nothing,
}

impl PlayerEntry {
    /// Reads `line`. If `position` owes a capture, a point alone is the man to take.
    pub fn parse(line: &str, position: &Position) -> Result<PlayerEntry> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim().trim_matches(['"', '\'']);
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("", _) => PlayerEntry::Nothing,
            ("moves" | "m", "") => PlayerEntry::Moves,
            ("hint" | "h", "") => PlayerEntry::Hint,
            ("undo" | "u", "") => PlayerEntry::Undo,
            ("board", "") => PlayerEntry::Board,
            ("resign", "") => PlayerEntry::Resign,
            ("help" | "?", _) => PlayerEntry::Help,
            ("quit" | "q" | "exit", "") => PlayerEntry::Quit,
            (save @ ("save" | "save!"), path) => PlayerEntry::Save {
                path: (!path.is_empty()).then(|| path.into()),
                replace: save != "save",
            },
            _ => PlayerEntry::Move(loose_move(line, position.board(), position.owes_capture())?),
        })
    }
}

fn loose_move(line: &str, board: &Board, owed: bool) -> Result<Move> {
    let text = line.to_lowercase();
    let mut parts = text.split(['x', '×']).map(|part| points(part, line, board));
    let step = parts.next().transpose()?.unwrap_or_default();
    let victims = parts.collect::<Result<Vec<_>>>()?;
    let captures: Captures = victims.iter().flatten().copied().collect();
    Ok(match step[..] {
        _ if victims.iter().any(|points| points.len() > 1) => return Err(not_a_move(line, board)),
        [victim] if owed && captures.is_empty() => Move::take(victim),
        [] if !captures.is_empty() => Move::Capture(captures),
        [to] => Move::Place { to, captures },
        [from, to] => Move::Slide { from, to, captures },
        _ => return Err(not_a_move(line, board)),
    })
}

/// The points in `text`, a part of `line`, with any dashes, arrows or blanks between them.
fn points(text: &str, line: &str, board: &Board) -> Result<Vec<Point>> {
    let letters: Vec<char> =
        text.chars().filter(|&c| !c.is_whitespace() && !"-–>→".contains(c)).collect();
    let point = |pair: &[char]| match (pair, board.point(&String::from_iter(pair))) {
        (_, Some(point)) => Ok(point),
        ([file @ 'a'..='z', rank @ '0'..='9'], _) => {
            bail!("{file}{rank} is not a point of the board")
        }
        _ => Err(not_a_move(line, board)),
    };
    letters.chunks(2).map(point).collect()
}

fn not_a_move(line: &str, board: &Board) -> anyhow::Error {
    let (line, moves) = (quoted(line), example_moves(board));
    anyhow::anyhow!("{line} is no move like {moves}, and no command; try `help`")
}

#[cfg(test)]
mod tests {
    use super::PlayerEntry;

    #[test]
    fn reads_moves_as_people_type_them() {
        let positions =
            ["WW./.../.../....../.../.../B.. b 7 8", "WWW/.../.../....../.../B../B.. w 6 7 0 x"];
        let read = |line, owed: bool| {
            let position = positions[usize::from(owed)].parse().unwrap();
            PlayerEntry::parse(line, &position).map_err(|error| error.to_string())
        };
        let mv = |text: &str| Ok(PlayerEntry::Move(text.parse().unwrap()));
        for line in ["D6-D5xB4", "d6 d5 x b4", "d6d5xb4", "d6 → d5 × b4", "d6->d5 xb4"] {
            assert_eq!(read(line, false), mv("d6-d5xb4"), "{line}");
        }
        assert_eq!(read("b4", false), mv("b4"));
        assert_eq!(read("b4", true), mv("xb4"));
        assert_eq!(read("d4", false), Err("d4 is not a point of the board".into()));
        for line in ["d", "x", "d6 d5 d7", "d6xb4b2", "hint me", "é1"] {
            assert!(read(line, false).unwrap_err().contains("is no move"), "{line}");
        }
    }
}
