//! Games on one screen. The client keeps the game, and asks how it stands and what to reply.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::call::Call;
use super::error::{Asker, Code, Result};
use super::wire::{Game, GameState, Move, RuleSetParams};
use crate::engine::{Backing, Basis, Coverage, Engine, Level};
use crate::rules::RuleSet;
use crate::table::{how_a_host_gets, how_to_get};

/// Referee a game.
///
/// Replays the moves, and gives the position with its legal moves, or the result.
#[utoipa::path(post, path = "/api/game", tag = "play", params(RuleSetParams), request_body = Game,
    responses((status = OK, description = "The game as it stands", body = GameState)))]
pub(super) fn game(call: &Call) -> Result<GameState> {
    Ok(GameState::from(&call.json::<Game>()?.replay(call.asked)?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReplyRequest {
    game: Game,
    level: Level,
    /// Decides among moves that are as good as each other. Without one, chance does.
    seed: Option<u64>,
    /// A move that has closed a mill and has yet to take a man. The answer completes it.
    #[schema(example = json!(null))]
    begun: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Reply {
    #[serde(rename = "move")]
    mv: Move,
    /// The level that chose it: `hard` where `perfect` was asked for and the tables are missing.
    level: Level,
    /// For `perfect`: what the tables lack, and the command that builds it.
    note: Option<String>,
    /// The positions that were searched, unless the tables chose it.
    nodes: Option<u64>,
}

/// Ask the computer for a move.
#[utoipa::path(post, path = "/api/reply", tag = "play", params(RuleSetParams), request_body = ReplyRequest,
    responses((status = OK, description = "The move", body = Reply)))]
pub(super) fn reply(call: &Call) -> Result<Reply> {
    let ReplyRequest { game, level, seed, begun } = call.json()?;
    let mut game = game.replay(call.asked)?;
    let before = *game.position();
    let begun = begun.map(|text| before.board().parse_move(&text)).transpose()?;
    if let Some(begun) = begun.filter(|_| game.ending().is_none()) {
        game.play_in_part(begun)?;
        if game.begun().is_none() {
            return Err(Code::BadRequest.because(format!("{begun} leaves no man to be taken")));
        }
    }
    let mut engine = Engine::new(level).seed(seed.unwrap_or(call.seed));
    let mut note = None;
    if level == Level::Perfect {
        let backing;
        (backing, note) = backing_for(call, game.rules().rule_set())?;
        engine = engine.tables(backing);
    }
    let choice = engine.choose(&game)?.ok_or_else(|| Code::GameOver.because("the game is over"))?;
    let level = if choice.value().is_none() { level.min(Level::Hard) } else { level };
    let mv = begun.map_or(choice.mv, |begun| begun.ended_by(choice.mv));
    let nodes = match choice.basis {
        Basis::Search { nodes, .. } => Some(nodes),
        Basis::Tables(_) => None,
    };
    Ok(Reply { mv: Move::new(&before, mv), level, note, nodes })
}

/// What the Perfect level can promise.
#[derive(Serialize, ToSchema)]
pub(super) struct Perfect {
    coverage: Coverage,
    /// Unless it is `exact`: what the tables lack, and the command that builds it.
    note: Option<String>,
}

/// Say whether the tables for perfect play are there.
#[utoipa::path(get, path = "/api/perfect", tag = "play", params(RuleSetParams),
    responses((status = OK, description = "What Perfect can promise", body = Perfect)))]
pub(super) fn perfect(call: &Call) -> Result<Perfect> {
    let (backing, note) = backing_for(call, call.rule_set()?)?;
    Ok(Perfect { coverage: backing.coverage(), note })
}

/// The tables to play from, and their notice as the asker may read it.
fn backing_for(call: &Call, rule_set: RuleSet) -> Result<(Backing, Option<String>)> {
    let how_to_get = if call.asker == Asker::Owner { how_to_get } else { how_a_host_gets };
    let backing = call.service.tables.advised(rule_set, how_to_get)?;
    let note = backing.notice().map(str::to_owned);
    Ok((backing, note))
}
