//! Games on one screen. The client keeps the game, and asks how it stands and what to reply.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::call::Call;
use super::error::{Asker, Code, Result};
use super::limits::THINKING;
use super::wire::{GameState, RuleSetParams, WireGame, WireMove};
use crate::engine::{Backing, Basis, Coverage, Engine, Level, OUTSIDE_THE_PROOF};
use crate::rules::RuleSet;
use crate::table::{how_a_host_gets, how_to_get};

/// Referee a game.
///
/// Replays the moves, and gives the position with its legal moves, or the result.
#[utoipa::path(post, path = "/api/game", tag = "play", params(RuleSetParams), request_body = WireGame,
    responses((status = OK, description = "The game as it stands", body = GameState)))]
pub(super) fn game(call: &Call) -> Result<GameState> {
    Ok(GameState::from(&call.json::<WireGame>()?.replay_in_part(call.asked)?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReplyRequest {
    game: WireGame,
    level: Level,
    /// Decides among moves that are as good as each other. Without one, chance does.
    seed: Option<u64>,
    /// A move that has closed a mill and has yet to take a man. The answer completes it.
    #[schema(example = json!(null))]
    begun: Option<String>,
    /// The most milliseconds to think: up to 20,000, or for a server's visitor 1,000.
    #[schema(example = json!(null))]
    time: Option<u32>,
    /// The most positions to search. With this or `depth`, the level's own time does not apply.
    #[schema(example = json!(null))]
    nodes: Option<u32>,
    /// The most plies to look ahead.
    #[schema(example = json!(null))]
    depth: Option<u32>,
    /// With `true`, the answer says whether the move is an error.
    #[schema(example = json!(null))]
    coach: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Reply {
    #[serde(rename = "move")]
    mv: WireMove,
    /// The level that chose it: lower than the one asked for where the tables fall short.
    level: Level,
    /// For the levels above `hard`: what the tables lack, and the command that builds it.
    note: Option<String>,
    /// The positions that were searched, unless the tables chose it.
    nodes: Option<u64>,
    /// For a `coach` with exact tables: whether the move has handed the opponent a win.
    erred: Option<bool>,
}

/// Ask the computer for a move.
#[utoipa::path(post, path = "/api/reply", tag = "play", params(RuleSetParams), request_body = ReplyRequest,
    responses((status = OK, description = "The move", body = Reply)))]
pub(super) fn reply(call: &Call) -> Result<Reply> {
    let ReplyRequest { game, level, seed, begun, time, nodes, depth, coach } = call.json()?;
    let mut game = game.replay_in_part(call.asked)?;
    let before = *game.position();
    let begun = begun.map(|text| before.board().parse_move(&text)).transpose()?;
    if let Some(begun) = begun.filter(|_| game.ending().is_none()) {
        game.play_in_part(begun)?;
        if game.begun().is_none() {
            return Err(Code::BadRequest.because(format!("{begun} leaves no man to be taken")));
        }
    }
    let most = THINKING[usize::from(call.asker != Asker::Owner)];
    if time.is_some_and(|time| time > most) {
        return Err(Code::TooLarge.because(format!("`time` may be at most {most} milliseconds")));
    }
    let time =
        time.or(nodes.or(depth).map(|_| most)).map(|time| Duration::from_millis(time.into()));
    let mut engine =
        Engine::new(level).seed(seed.unwrap_or(call.seed)).stop_flag(call.stop.clone());
    engine = time.into_iter().fold(engine, Engine::time);
    engine = nodes.map(u64::from).into_iter().fold(engine, Engine::nodes);
    engine = depth.into_iter().fold(engine, Engine::depth);
    let (is_coached, rule_set) = (coach == Some(true), game.rules().rule_set());
    let backing =
        (level.needs_tables() || is_coached).then(|| backing_for(call, rule_set)).transpose()?;
    let mut note = backing.as_ref().and_then(|it| it.notice_for(level)).map(str::to_owned);
    // The levels that need no tables ignore them.
    engine = backing.iter().cloned().fold(engine, Engine::tables);
    let choice = engine.choose(&game)?.ok_or_else(|| Code::GameOver.because("the game is over"))?;
    if engine.is_outside_its_proof(&choice) {
        note = Some(OUTSIDE_THE_PROOF.into());
    }
    let mv = begun.map_or(choice.mv, |begun| begun.ended_by(choice.mv));
    let nodes = match choice.basis {
        Basis::Search { nodes, .. } => Some(nodes),
        Basis::Tables(_) => None,
    };
    let mut erred = None;
    if let Some(backing) = backing.filter(|it| is_coached && it.coverage() == Coverage::Exact) {
        game.play_in_part(choice.mv)?;
        erred = Some(Engine::new(Level::Perfect).tables(backing).has_just_erred(&game)?);
    }
    Ok(Reply { mv: WireMove::new(&before, mv), level: choice.level, note, nodes, erred })
}

/// What the Perfect level can promise.
#[derive(Serialize, ToSchema)]
pub(super) struct Perfect {
    coverage: Coverage,
    /// What the tables lack for the level, and the command that builds it.
    note: Option<String>,
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct LevelParams {
    /// The level that `note` is for, in place of `perfect`.
    level: Option<Level>,
}

/// Say whether the tables for perfect play are there.
#[utoipa::path(get, path = "/api/perfect", tag = "play", params(LevelParams, RuleSetParams),
    responses((status = OK, description = "What Perfect can promise", body = Perfect)))]
pub(super) fn perfect(call: &Call) -> Result<Perfect> {
    let backing = backing_for(call, call.rule_set()?)?;
    let level = call.query::<LevelParams>()?.level.unwrap_or(Level::Perfect);
    Ok(Perfect { coverage: backing.coverage(), note: backing.notice_for(level).map(str::to_owned) })
}

/// The tables to play from, with their notice as the asker may read it.
fn backing_for(call: &Call, rule_set: RuleSet) -> Result<Backing> {
    let how_to_get = if call.asker == Asker::Owner { how_to_get } else { how_a_host_gets };
    Ok(call.service.tables.advised(rule_set, how_to_get)?)
}
