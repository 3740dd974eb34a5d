//! A game with its history: as a client sends it, and as it stands.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{WireMove, WirePosition};
use crate::notation::Reader;
use crate::rules::{Ending, Game, GameRules, Side, Stated};
use crate::service::error::{Code, Result};
use crate::service::limits::GAME_PLIES;

pub(crate) fn check_length(plies: usize) -> Result<()> {
    if plies > GAME_PLIES as usize {
        return Err(Code::TooLarge.because(format!("a game may have at most {GAME_PLIES} plies")));
    }
    Ok(())
}

/// A game from its start. The server remembers none outside rooms, so requests carry all of it.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Game")]
#[schema(as = Game)]
pub(crate) struct WireGame {
    pub rules: Stated,
    /// The position that it starts from, if not the empty board.
    #[schema(example = json!(null))]
    pub start: Option<String>,
    /// The plies so far, at most 5,000. A capture may follow its move by itself, as in `g7`, `xa1`.
    #[schema(example = json!(["d6", "f4"]))]
    pub moves: Vec<String>,
    /// The side that has given up.
    pub resigned: Option<Side>,
}

impl WireGame {
    /// Plays it out. `asked` has what its own rules leave out.
    pub fn replay(&self, asked: Stated) -> Result<Game> {
        let game = self.replay_in_part(asked)?;
        match game.begun() {
            Some(mv) => Err(Code::IllegalMove.because(format!("{mv} has yet to take a man"))),
            None => Ok(game),
        }
    }

    /// The same, but its last move may still owe a capture.
    pub fn replay_in_part(&self, asked: Stated) -> Result<Game> {
        check_length(self.moves.len())?;
        let rules = self.rules.validate(asked)?;
        let reader = Reader::only(rules.rule_set());
        let start = self.start.as_ref().map(|text| reader.position(text)).transpose()?;
        let start = start.unwrap_or(rules.rule_set().start());
        let mut game = Game::from_position(rules, start)
            .map_err(|cause| Code::ImpossiblePosition.because(cause))?;
        for text in &self.moves {
            let (ply, mv) = (game.moves().len() + 1, start.board().parse_move(text)?);
            let illegal = |cause| Code::IllegalMove.because(format!("ply {ply}, {mv}: {cause}"));
            game.play_in_part(mv).map_err(illegal)?;
        }
        if let Some(side) = self.resigned {
            game.resign(side);
        }
        Ok(game)
    }
}

impl From<&Game> for WireGame {
    fn from(game: &Game) -> WireGame {
        let start = game.positions()[0];
        WireGame {
            rules: (*game.rules()).into(),
            start: (start != game.rules().rule_set().start()).then(|| start.to_string()),
            moves: game.moves().iter().chain(&game.begun()).map(ToString::to_string).collect(),
            resigned: match game.ending() {
                Some(Ending::Resignation { winner }) => Some(!winner),
                _ => None,
            },
        }
    }
}

/// A game as it stands.
#[derive(Serialize, ToSchema)]
pub(crate) struct GameState {
    rules: GameRules,
    moves: Vec<String>,
    resigned: Option<Side>,
    /// White, unless the game starts from a set-up position.
    first_to_move: Side,
    /// The last ply.
    last: Option<WireMove>,
    now: WirePosition,
}

impl GameState {
    pub fn drawn_by_agreement(self) -> GameState {
        GameState { now: self.now.ended(Ending::Agreement), ..self }
    }
}

impl From<&Game> for GameState {
    fn from(game: &Game) -> GameState {
        let WireGame { moves, resigned, .. } = game.into();
        let last = game.moves().iter().zip(game.positions()).next_back();
        GameState {
            rules: *game.rules(),
            moves,
            resigned,
            first_to_move: game.positions()[0].turn(),
            last: last.map(|(&mv, before)| WireMove::new(before, mv)),
            now: WirePosition::new(game.position(), game.ending()),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Pgn {
    pub pgn: String,
}
