//! Puzzles that are found in the tables as they are asked for.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::call::Call;
use super::error::Result;
use super::wire::RuleSetParams;
use crate::puzzle::{Difficulty, Puzzle, Theme, Wanted};

/// The most games that one request looks through.
const GAMES: u64 = 300;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PuzzleParams {
    /// `win-in`, `win`, `hold`, `open-mill`, `close-mill`, `block`, `shut-in`, `three`,
    /// `double-threat`, `running-mill` or `zugzwang`.
    #[param(value_type = Option<String>, example = "hold")]
    theme: Option<Theme>,
    /// `easy`, `medium` or `hard`.
    #[param(value_type = Option<String>)]
    difficulty: Option<Difficulty>,
    /// Decides which games are played. Without one, chance does.
    seed: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct FoundPuzzle {
    /// None if the games that were looked through have no such puzzle.
    puzzle: Option<Puzzle>,
}

/// Find a puzzle.
///
/// Plays games between fallible players until one has a puzzle of that theme and difficulty.
#[utoipa::path(get, path = "/api/puzzle", tag = "analysis", params(PuzzleParams, RuleSetParams),
    responses((status = OK, description = "The puzzle", body = FoundPuzzle)))]
pub(super) fn puzzle(call: &Call) -> Result<FoundPuzzle> {
    let PuzzleParams { theme, difficulty, seed } = call.query()?;
    let (tables, seed) = (call.service.open(call.rule_set()?)?.tables, seed.unwrap_or(call.seed));
    let wanted = Wanted { theme, difficulty, win_in: None };
    let in_game = |game| wanted.in_game(&tables, [seed, game], |_| Ok(true));
    let found = (0..GAMES).find_map(|game| in_game(game).transpose());
    Ok(FoundPuzzle { puzzle: found.transpose()? })
}
