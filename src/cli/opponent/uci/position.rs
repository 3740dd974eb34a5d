//! The `position` command, in which a capture is a token of its own.
//!
//! The client is the referee. Where its rules may go on though ours have drawn the game, the game
//! goes on.

use anyhow::{Context, Result, bail};

use super::rules::ClientRules;
use crate::cli::opponent::dialect::is_early_flight;
use crate::cli::opponent::lines::quoted;
use crate::notation::Reader;
use crate::rules::half_ply;
use crate::rules::{Ending, Game, GameRules, Move, Position};

/// The client's game.
pub(super) struct Situation {
    pub game: Game,
    /// A last move that has closed a mill, and has yet to take a man.
    pub begun: Option<Move>,
    /// The moves to choose from, which start as `begun` does.
    pub moves: Vec<Move>,
}

impl Situation {
    /// Reads `startpos [moves ...]` or `fen FEN [moves ...]`.
    pub fn parse(text: &str, client: &ClientRules) -> Result<Situation> {
        let rules = client.get()?;
        let mut words = text.split_whitespace();
        let head: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let mut position = match head[..] {
            ["startpos"] => rules.rule_set().start(),
            ["fen", ref fen @ ..] => Reader::only(rules.rule_set()).position(&fen.join(" "))?,
            _ => bail!("expected `startpos` or `fen FEN`, then `moves`, found {}", quoted(text)),
        };
        let (mut game, mut begun) = (Game::from_position(rules, position)?, None);
        for (i, word) in words.enumerate() {
            let context = || format!("move {} {}", i + 1, quoted(word));
            let token = position.board().parse_move(word).with_context(context)?;
            position = position.play_in_part(token).with_context(context)?;
            if game.ending().is_some() {
                game = afresh(&game);
            }
            if position.owes_capture() {
                begun = Some(token);
            } else {
                game.play(half_ply::complete(begun.take(), token)).with_context(context)?;
                game = without_first_visit(&game).unwrap_or(game);
            }
        }
        if game.ending() == Some(Ending::DrawLimit) && !client.has_limit {
            game = afresh(&game);
        }
        let mut moves = half_ply::open_moves(&game, begun);
        if begun.is_none() && !client.takes_early_flights() {
            moves.retain(|&mv| !is_early_flight(game.position(), mv));
        }
        Ok(Situation { game, begun, moves })
    }

    /// The position on the board, which after half a ply owes its capture.
    pub fn position(&self) -> Position {
        half_ply::position(&self.game, self.begun)
    }

    /// The part of `mv` that the client is waiting for.
    pub fn token(&self, mv: Move) -> Move {
        half_ply::due(mv, self.begun.is_some())
    }
}

/// `game` from its last position on, with no history and the count at zero.
fn afresh(game: &Game) -> Game {
    Game::starting_at(*game.rules(), game.position().with_quiet_plies(0))
}

/// Sanmill does not count the position that a placement or a capture leaves. If `game` is drawn by
/// repetition only with that visit, this is the game from the next ply on.
fn without_first_visit(game: &Game) -> Option<Game> {
    game.ending().filter(|&ending| ending == Ending::Repetition)?;
    let is_quiet = |mv: &Move| mv.from().is_some() && mv.capture().is_none();
    let first = game.moves().iter().rposition(|mv| !is_quiet(mv))? + 1;
    let [then, now] = [&game.positions()[first], game.position()].map(|it| it.with_quiet_plies(0));
    if then != now {
        return None;
    }
    let max_plies = game.rules().max_plies.map(|most| most.saturating_sub(first as u32 + 1));
    let rules = GameRules { max_plies, ..*game.rules() };
    let mut later = Game::starting_at(rules, game.positions()[first + 1]);
    game.moves()[first + 1..].iter().try_for_each(|&mv| later.play(mv)).ok()?;
    Some(later)
}
