//! The `position` command, in which a capture is a token of its own.
//!
//! The client is the referee. Where its rules may go on though ours have drawn the game, the game
//! goes on.

use anyhow::{Context, Result, bail};

use super::rules::ClientRules;
use crate::lines::quoted;
use crate::notation::Reader;
use crate::rules::{Ending, Game, Move};
use crate::series::dialect::is_early_flight;

/// The client's game.
pub(super) struct Situation {
    pub game: Game,
    /// The moves to choose from.
    pub moves: Vec<Move>,
}

impl Situation {
    /// Reads `startpos [moves ...]` or `fen FEN [moves ...]`.
    pub fn parse(text: &str, client: &ClientRules) -> Result<Situation> {
        let rules = client.get()?;
        let mut words = text.split_whitespace();
        let head: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let start = match head[..] {
            ["startpos"] => rules.rule_set().start(),
            ["fen", ref fen @ ..] => Reader::only(rules.rule_set()).position(&fen.join(" "))?,
            _ => bail!("expected `startpos` or `fen FEN`, then `moves`, found {}", quoted(text)),
        };
        let mut game = Game::from_position(rules, start)?;
        for (i, word) in words.enumerate() {
            let context = || format!("move {} {}", i + 1, quoted(word));
            if game.ending().is_some() {
                game = afresh(&game);
            }
            let token = start.board().parse_move(word).with_context(context)?;
            game.play_in_part(token).with_context(context)?;
        }
        let is_endgame = rules.draw_limit.at(game.position()).plies() != rules.draw_limit.plies();
        if game.ending() == Some(Ending::DrawLimit) && !client.has_limit && !is_endgame {
            game = afresh(&game);
        }
        let mut moves = game.legal_moves();
        moves.retain(|&mv| client.takes_early_flights() || !is_early_flight(game.position(), mv));
        Ok(Situation { game, moves })
    }
}

/// `game` from its last position on, with no history and the count at zero.
fn afresh(game: &Game) -> Game {
    Game::starting_at(*game.rules(), game.position().with_quiet_plies(0))
}
