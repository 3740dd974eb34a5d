//! A ply in two halves, as a person, a page or a protocol gives it: the move, and then its capture.
//!
//! A move that has closed a mill and has yet to take its man is *begun*.

use super::{Game, Move, Position};

/// The halves of `mv`, of which there is one unless it both moves and takes.
pub(crate) fn halves(mv: Move) -> impl Iterator<Item = Move> {
    let step = mv.to().map(|to| Move::new(mv.from(), to, None));
    step.into_iter().chain(mv.capture().map(Move::Capture))
}

/// The half of `mv` that is due, which is its capture if it is `begun`.
pub(crate) fn due(mv: Move, begun: bool) -> Move {
    halves(mv).nth(begun.into()).unwrap_or(mv)
}

/// The whole ply that ends with `last`.
pub(crate) fn complete(begun: Option<Move>, last: Move) -> Move {
    begun.zip(last.capture()).map_or(last, |(begun, victim)| begun.taking(victim))
}

/// The position on the board, which owes a capture if a move is `begun`.
pub(crate) fn position(game: &Game, begun: Option<Move>) -> Position {
    begun.and_then(|mv| game.position().play_in_part(mv).ok()).unwrap_or(*game.position())
}

/// The position within the legal move `mv` that owes its capture, if it both moves and takes.
pub(crate) fn owing(position: &Position, mv: Move) -> Option<Position> {
    halves(mv).nth(1).and_then(|_| position.play_in_part(due(mv, false)).ok())
}

/// The legal moves of `game` that start as `begun` does.
pub(crate) fn open_moves(game: &Game, begun: Option<Move>) -> Vec<Move> {
    let mut moves = game.legal_moves();
    moves.retain(|&mv| begun.is_none_or(|begun| due(mv, false) == begun));
    moves
}
