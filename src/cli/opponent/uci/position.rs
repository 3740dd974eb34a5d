//! The `position` command, in which a capture is a token of its own.

use anyhow::{Context, Result, bail};

use super::go::Among;
use crate::cli::opponent::half_ply;
use crate::cli::opponent::lines::quoted;
use crate::notation;
use crate::rules::{Game, GameRules, Men, Move, Position};

/// A game as the client gave it. Its rules may still change before the next `go`.
pub(super) struct Moves {
    start: Position,
    plies: Vec<Move>,
    /// A last move that has closed a mill, and has yet to take a man.
    begun: Option<Move>,
}

impl Moves {
    pub fn start(men: Men) -> Moves {
        Moves { start: Position::start(men), plies: Vec::new(), begun: None }
    }

    /// Reads `startpos [moves ...]` or `fen FEN [moves ...]`.
    pub fn parse(text: &str, men: Men) -> Result<Moves> {
        let mut words = text.split_whitespace();
        let head: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let mut moves = Moves::start(men);
        match head[..] {
            ["startpos"] => {}
            ["fen", ref fen @ ..] => moves.start = notation::read_position(&fen.join(" "), men)?,
            _ => bail!("expected `startpos` or `fen FEN`, then `moves`, found {}", quoted(text)),
        }
        let mut position = moves.start;
        for (i, word) in words.enumerate() {
            let context = || format!("move {} {}", i + 1, quoted(word));
            let token: Move = word.parse().with_context(context)?;
            position = position.play_in_part(token).with_context(context)?;
            if position.owes_capture() {
                moves.begun = Some(token);
            } else {
                moves.plies.push(half_ply::complete(moves.begun.take(), token));
            }
        }
        Ok(moves)
    }

    /// The game under `rules`, and the moves that are open in it.
    pub fn replay(&self, rules: GameRules) -> (Game, Among) {
        let mut game = Game::starting_at(rules, self.start);
        for &mv in &self.plies {
            // The client is the referee. Where it plays on past a draw, the history starts afresh.
            if game.play(mv).is_err() {
                game = Game::starting_at(rules, game.position().after(mv));
            }
        }
        if self.begun.is_some() && game.ending().is_some() {
            game = Game::starting_at(rules, game.position().with_quiet_plies(0));
        }
        let moves = half_ply::open_moves(&game, self.begun);
        (game, Among { moves, begun: self.begun.is_some() })
    }
}

/// The command that gives an engine `game`, and after it any move that has yet to take its man.
pub(in crate::cli::opponent) fn command(game: &Game, begun: Option<Move>) -> String {
    let start = game.positions()[0];
    let mut command = if start == Position::start(Men::NINE) {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", notation::sanmill_fen(&start, 1))
    };
    for (i, token) in
        game.moves().iter().copied().chain(begun).flat_map(half_ply::halves).enumerate()
    {
        command += &format!("{} {token}", if i == 0 { " moves" } else { "" });
    }
    command
}
