//! What the tables say of one position.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::call::Call;
use super::error::{ApiError, Result};
use super::state::ProbeTables;
use super::wire::{RuleSetParams, WirePosition};
use crate::notation::Record;
use crate::review::{Answer, says_more, unless_missing};
use crate::rules::GameRules;
use crate::table::{RankedMove, Valuation};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PositionParam {
    /// A position in any notation, a game whose last position is meant, or `start`.
    #[param(example = ".../.W./.../....B./.../.../... w 8 8")]
    position: String,
}

impl PositionParam {
    /// The game that ends in the position.
    pub fn read(&self, call: &Call) -> Result<Record> {
        Ok(call.reader()?.typed(&self.position)?)
    }
}

/// The answer where `record` stops, with a verdict that follows the game as it was played.
fn answer(ProbeTables { tables, unlimited }: &ProbeTables, record: &Record) -> Result<Answer> {
    let answer = Answer::new(tables, unlimited.as_deref(), &record.current_position())?;
    Ok(answer.in_game(tables, record, record.moves().len())?)
}

/// Give the value of a position and of each of its moves.
#[utoipa::path(get, path = "/api/probe", tag = "analysis", params(PositionParam, RuleSetParams),
    responses((status = OK, description = "The values", body = Answer)))]
pub(super) fn probe(call: &Call) -> Result<Answer> {
    let record = call.query::<PositionParam>()?.read(call)?;
    answer(&call.service.open(record.rule_set())?, &record)
}

/// A position to draw and to move in, with its values in words.
#[derive(Serialize, ToSchema)]
pub(super) struct Analysis {
    /// The rules that it is judged by.
    rules: GameRules,
    now: WirePosition,
    values: Option<WordedValues>,
    /// Why there are no values.
    problem: Option<ApiError>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Values)]
struct WordedValues {
    /// The position's value in words, with the story without the draw limit where that is another.
    verdict: String,
    /// The tables' value of the position.
    value: Valuation,
    /// Its value with no draw limit, where those tables are there and say more.
    without_limit: Option<Valuation>,
    /// Every legal move, best first.
    moves: Vec<WordedMove>,
}

#[derive(Serialize, ToSchema)]
struct WordedMove {
    #[serde(flatten)]
    ranked: RankedMove,
    #[schema(example = "wins in 63")]
    words: String,
    /// What the move would do with no draw limit, where those tables are there and say more.
    words_without_limit: Option<String>,
    /// The value that those words tell.
    without_limit: Option<Valuation>,
}

impl WordedValues {
    fn new(opened: ProbeTables, record: &Record) -> Result<WordedValues> {
        let answer = answer(&opened, record)?;
        let Answer { verdict, value, without_limit, moves, .. } = answer.clone();
        let position = record.current_position();
        let free = opened.unlimited.map(|unlimited| unless_missing(unlimited.moves(&position)));
        let free = free.transpose()?.flatten().unwrap_or_default();
        let worded = |RankedMove { mv, value }| {
            let free = free.iter().find(|free| free.mv == mv).map(|free| free.value);
            let free = free.filter(|&free| says_more(free, value));
            WordedMove {
                ranked: RankedMove { mv, value },
                words: answer.as_played(RankedMove { mv, value }).value.to_string(),
                words_without_limit: free.map(|free| free.to_string()),
                without_limit: free,
            }
        };
        Ok(WordedValues {
            verdict,
            value,
            without_limit: without_limit.filter(|&free| says_more(free, value)),
            moves: moves.into_iter().flatten().map(worded).collect(),
        })
    }
}

/// Describe a position for an analysis board.
///
/// Unlike a probe, this succeeds without tables, and then says why it has no values.
#[utoipa::path(get, path = "/api/position", tag = "analysis",
    params(PositionParam, RuleSetParams),
    responses((status = OK, description = "The position", body = Analysis)))]
pub(super) fn position(call: &Call) -> Result<Analysis> {
    let record = call.query::<PositionParam>()?.read(call)?;
    let (position, rule_set) = (record.current_position(), record.rule_set());
    let now = WirePosition::new(&position, position.ending(rule_set.draw_limit));
    let opened = call.service.open(rule_set).map_err(ApiError::from);
    let (values, problem) =
        call.split(opened.and_then(|opened| WordedValues::new(opened, &record)))?;
    let rules = record.rules(rule_set.into()).with_rule_set(rule_set);
    Ok(Analysis { rules, now, values, problem })
}
