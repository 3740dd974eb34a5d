//! What Sanmill's machine clients ask for: `statejson`, `go logical`, and errors that a program can
//! read. Names and digests are those of version 1 of its bridge protocol.

use std::fmt;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::position::{PositionCommand, Situation};
use super::report;
use super::rules::ClientRules;
use crate::engine::{Choice, Engine};
use crate::notation::{SanmillOptions, sanmill_fen, sanmill_place};
use crate::rules::{Ending, Game, GameRules, Move, Point, Position, Side};

pub(super) const PROFILE: &str = "sanmill-live-v1";
const LOGICAL: &str = "go logical";

/// Why a command has no answer.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct Refusal {
    pub code: &'static str,
    pub message: String,
    /// The token of the history that is at fault, and its number from 0.
    pub action: Option<(usize, String)>,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl fmt::Display) -> Refusal {
        Refusal { code, message: format!("{message:#}"), action: None }
    }

    /// The refusal of a later command, for want of the position that this one refused.
    pub fn later(self) -> Refusal {
        Refusal::new(
            "position_unavailable",
            format!("there is no position: {self} ({})", self.code),
        )
    }

    pub fn line(&self, command: &str) -> String {
        let mut fields = json!({
            "status": "error", "code": self.code, "command": command, "message": self.message,
        });
        if let Some((index, token)) = &self.action {
            (fields["action_index"], fields["token"]) = (json!(index), json!(token));
        }
        line("error", fields, json!({}))
    }
}

/// Clients look for a keyword anywhere in a line, so one within the JSON is escaped.
fn line(kind: &str, mut fields: Value, more: Value) -> String {
    fields["protocol_version"] = json!(1);
    more.as_object().into_iter().flatten().for_each(|(name, value)| fields[name] = value.clone());
    let text = fields.to_string().replace("bestmove", r"best\u006dove");
    let text = text.replace("uciok", r"uci\u006fk").replace("readyok", r"ready\u006fk");
    format!("info string sanmill_{kind} {text}")
}

/// The digest of `tag` and of `parts`, each after its length if it is counted.
fn digest<'a>(tag: &str, parts: impl IntoIterator<Item = (bool, &'a [u8])>) -> String {
    let mut hasher = Sha256::new_with_prefix(tag);
    for (is_counted, bytes) in parts {
        hasher.update(&(bytes.len() as u64).to_le_bytes()[..if is_counted { 8 } else { 0 }]);
        hasher.update(bytes);
    }
    format!("{:x}", hasher.finalize())
}

/// The fields that tell how `game` stands.
fn outcome(game: &Game) -> Value {
    let (ending, position) = (game.ending(), game.position());
    let limit = game.rules().draw_limit;
    let reason = match ending {
        None => "ongoing",
        Some(Ending::TwoMen { .. }) => "loseFewerThanThree",
        Some(Ending::Blocked { .. }) if position.empty_points().is_empty() => "loseFullBoard",
        Some(Ending::Blocked { .. }) => "loseNoLegalMoves",
        Some(Ending::FullBoard) => "drawFullBoard",
        Some(_) if game.rules().repetition && game.occurrences(position) >= 3 => {
            "drawThreefoldRepetition"
        }
        Some(Ending::DrawLimit) if limit.at(position).plies() != limit.plies() => {
            "drawEndgameFiftyMove"
        }
        Some(Ending::DrawLimit) => "drawFiftyMove",
        Some(_) => "draw",
    };
    let winner = ending.and_then(Ending::winner);
    json!({
        "terminal": ending.is_some(),
        "winner": winner,
        "winner_code": winner.map(|side| side as u8),
        "outcome_reason": reason,
    })
}

/// The side to move, which a game that is over has only if that side is blocked.
fn side_to_move(game: &Game) -> Option<Side> {
    let is_blocked = |ending| matches!(ending, Ending::Blocked { .. });
    let is_stuck =
        game.ending().is_some_and(is_blocked) && !game.position().empty_points().is_empty();
    (game.ending().is_none() || is_stuck).then(|| game.position().turn())
}

/// The fields of the FEN of `game`, with those that Sanmill takes from its history.
fn fen(game: &Game, first_number: u32) -> Vec<String> {
    let plies = game.moves().len() + game.positions()[0].turn() as usize;
    let (position, begun) = (game.position(), game.begun());
    // A slide counts as quiet until its man is taken.
    let is_slid = begun.is_some_and(|mv| !mv.converts() && position.counts_quiet_plies());
    let quiet =
        if begun.is_some() && !is_slid { 0 } else { position.quiet_plies() + u32::from(is_slid) };
    let text = sanmill_fen(&position.with_quiet_plies(quiet), first_number + plies as u32 / 2);
    let mut fields: Vec<String> = text.split(' ').map(str::to_owned).collect();
    if fields.len() < 17 {
        return fields;
    }
    if let Some(ending) = game.ending() {
        let action = if matches!(ending, Ending::TwoMen { .. }) { "r" } else { "?" };
        (fields[2], fields[3]) = ("o".into(), action.into());
        if side_to_move(game).is_none() {
            fields[1] = "w".into();
        }
    } else if begun.is_some_and(|mv| mv.from().is_none()) {
        fields[2] = "p".into();
    }
    let plies = game.positions().iter().zip(game.moves().iter().copied().chain(begun));
    for (before, mv) in plies.filter(|it| position.morris().bars_shuttle() && it.1.to().is_some()) {
        let (closes, at) = (before.earned(mv) > 0, 10 + 2 * before.turn() as usize);
        for (field, end) in fields[at..].iter_mut().zip([mv.from(), mv.to()]) {
            if closes || mv.from().is_some() {
                *field =
                    end.filter(|_| closes).map_or("-1".into(), |it| sanmill_place(it).to_string());
            }
        }
    }
    fields
}

/// The answer to `statejson`, where `words` are those of the last `position`.
pub(super) fn state(client: &ClientRules, words: Result<&str, Refusal>) -> String {
    let rules = client.as_referee();
    let options = client.sanmills().json(*rules.as_ref().unwrap_or(&GameRules::default()));
    let as_value: Value = serde_json::from_str(&options).expect("the options are JSON");
    let mut identity = json!({
        "format": "SANMILL-STRICT-REFEREE-RULES/1", "profile": PROFILE,
        "repetitionObservation": "post-move-only-v1", "originCounted": false,
    });
    let mut meaning = identity.clone();
    meaning["rulesOptions"] = as_value.clone();
    meaning["repetitionResetEvents"] = json!(["board-remove", "place"]);
    meaning["logicalTurn"] = json!("primary-with-required-removal-v1");
    // With its keys in order, and no numbers but small integers, this JSON is that of RFC 8785.
    identity["semanticDigest"] = json!(format!("sha256:{}", digest(&meaning.to_string(), [])));

    let mut history = Vec::new();
    let replayed = words.and_then(|words| {
        let command = PositionCommand::parse(words, rules?)?;
        let record = |game: &Game, token: Move| {
            let index = (history.len() as u64 / 3).to_le_bytes().to_vec();
            let before = fen(game, command.first_number).join(" ").into_bytes();
            history.extend([(true, before), (true, token.to_string().into()), (false, index)]);
        };
        Ok((command.replay_strictly(record)?, command))
    });
    let (game, command) = match replayed {
        Ok(replayed) => replayed,
        Err(Refusal { code, message, .. }) => {
            let fields = json!({
                "status": "position_unavailable", "code": "position_unavailable",
                "message": message, "position_error_code": code,
            });
            return line("state", fields, json!({ "strict_referee_identity": identity }));
        }
    };
    let (position, now, tokens) =
        (game.position(), fen(&game, command.first_number), history.len() / 3);
    history.push((true, now.join(" ").into()));
    let (is_over, turn, owed) = (game.ending().is_some(), position.turn(), position.setup().owed);
    let mut actions = if is_over { Vec::new() } else { position.legal_parts() };
    actions.sort_by_key(|mv| mv.points().map(sanmill_place).collect::<Vec<_>>());
    let (phase, action) = match now.get(2).map(String::as_str) {
        _ if is_over => ("game_over", "game_over"),
        Some("p") => ("placing", "place"),
        _ => ("moving", "select"),
    };
    let plies = |side: Side| {
        let movers = game.positions().iter().map(Position::turn).take(game.moves().len());
        movers.filter(|&mover| mover == side).count()
    };
    let is_afresh = game.begun().is_some_and(Move::converts);
    let last = &game.positions()[game.moves().len()];
    let counted = (game.moves().len() + 1).saturating_sub(game.first_counted());
    let (repeated, repeats) = if is_afresh { (0, 0) } else { (counted, game.occurrences(last)) };
    let outcome = outcome(&game);
    let in_snakes = |sign: char| match sign.is_ascii_uppercase() {
        true => format!("_{}", sign.to_ascii_lowercase()),
        false => sign.into(),
    };
    let reason = outcome["outcome_reason"].as_str().unwrap_or_default().chars().map(in_snakes);
    let parts = history.iter().map(|(is_counted, bytes)| (*is_counted, &bytes[..]));
    let fields = json!({
        "status": if is_over { "terminal" } else { "ok" },
        "ruleset_id": if options == SanmillOptions::usual_json() { "nmm" } else { "custom" },
        "rules_identity": {
            "format_version": 1,
            "sha256": digest("sanmill.uci.rules.v1\0", [(true, options.as_bytes())]),
        },
        "strict_referee_identity": identity,
        "rules_options": as_value,
        "history_origin": if command.is_start { "game_start" } else { "fresh_setup" },
        "fen": now.join(" "),
        "side_to_move": side_to_move(&game),
        "phase": phase,
        "action": if owed > 0 || now[3] == "r" { "remove" } else { action },
        "pending_removal": owed > 0,
        "pending_removal_count": owed,
        "pending_removals": Side::BOTH.map(|side| if side == turn { owed } else { 0 }),
        "legal_actions": actions.iter().map(Move::to_string).collect::<Vec<_>>(),
        "action_token_count": tokens,
        "logical_ply_count": game.moves().len(),
        "logical_plies_by_side": Side::BOTH.map(plies),
        "no_capture_count": now.get(15).map_or(Some(position.quiet_plies()), |it| it.parse().ok()),
        "repetition_current_count": repeats,
        "repetition_history_length": repeated,
        "snapshot_history_length": tokens,
        "history_sha256": digest("sanmill.data-query.history.v1\0", parts),
        "outcome_reason_code": reason.collect::<String>(),
    });
    line("state", fields, outcome)
}

/// The node budget and any depth in the words after `go logical`.
fn logical_limits(words: &str) -> Option<(u64, Option<u32>)> {
    let count = |word: &str| word.parse::<u64>().ok().filter(|&count| count > 0);
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["nodes", nodes] => Some((count(nodes)?, None)),
        ["nodes", nodes, "depth", depth] | ["depth", depth, "nodes", nodes] => {
            Some((count(nodes)?, Some(count(depth)?.try_into().ok()?)))
        }
        _ => None,
    }
}

/// The answer to `go logical`, with these `words` after it: a whole ply.
pub(super) fn logical(
    words: &str,
    is_strict: bool,
    task: Result<(Engine, Situation), Refusal>,
) -> String {
    let answer = || {
        let (engine, Situation { mut game, moves, first_number, .. }) =
            task.map_err(Refusal::later)?;
        if !is_strict {
            return Err(Refusal::new("strict_policy_required", "set StrictFailurePolicy first"));
        }
        let unfit = || Refusal::new("logical_go_protocol_error", "expected nodes N [depth N]");
        let (budget, depth) = logical_limits(words).ok_or_else(unfit)?;
        let mut fields = json!({
            "status": "terminal", "full_turn_actions": [], "logical_ply_delta": 0,
            "node_budget": budget, "primary_nodes": 0, "removal_nodes": 0, "total_nodes": 0,
            "search_calls": 0,
        });
        if game.ending().is_some() {
            return Ok(line("logical_turn", fields, outcome(&game)));
        }
        if game.position().owes_capture() {
            return Err(Refusal::new("logical_turn_unstable_position", "a capture is owed"));
        }
        // A search first looks at every move, and notices its limit one position late.
        let too_few = || Refusal::new("logical_turn_budget_exhausted", "the nodes are too few");
        let nodes = budget.checked_sub(moves.len() as u64 + 1).ok_or_else(too_few)?;
        let engine = depth.into_iter().fold(engine.nodes(nodes), Engine::depth);
        let failed = |cause| Refusal::new("logical_search_missing_primary", cause);
        let Choice { mv, basis, .. } =
            engine.rank(&game, moves, 1, &mut |_| {}).map_err(failed)?[0];
        let (reached, nodes) = report::depth_and_nodes(basis);
        let (score, name) = (report::score(basis, game.position().turn()), Point::name);
        game.play(mv).map_err(|cause| Refusal::new("logical_turn_illegal_action", cause))?;
        let (kind, score) = score.split_once(' ').unwrap_or_default();
        fields = json!({
            "status": "ok",
            "full_turn_actions": mv.parts().map(|part| part.to_string()).collect::<Vec<_>>(),
            "logical_move_id": mv.to_string(),
            "model_action":
                { "from": mv.from().map(name), "to": mv.to().map(name), "capture": mv.capture().map(name) },
            "logical_ply_delta": 1,
            "resulting_fen": fen(&game, first_number).join(" "),
            "resulting_side_to_move": side_to_move(&game),
            "effective_depth": depth.unwrap_or(reached),
            "completed_depth": reached,
            "score_kind": kind, "score": score.parse::<i32>().ok(), "score_perspective": "white",
            "node_budget": budget, "primary_nodes": nodes, "removal_nodes": 0, "total_nodes": nodes,
            "search_calls": reached,
        });
        Ok(line("logical_turn", fields, outcome(&game)))
    };
    answer().unwrap_or_else(|refusal: Refusal| refusal.line(LOGICAL))
}
