//! Ranked draws and the opening explorer. They take hundreds of probes, so they are requests of
//! their own, which a position's plain values do not wait for.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::analysis::PositionParam;
use super::call::{Call, FileParams};
use super::error::Result;
use super::wire::RuleSetParams;
use crate::notation::Reader;
use crate::study::{Book, Opening, Ranking};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct EstimateParam {
    /// With `true`, each move that draws has an `estimate` too.
    estimate: Option<bool>,
}

/// Count the replies that lose after each move of a position.
#[utoipa::path(get, path = "/api/traps", tag = "analysis",
    params(PositionParam, EstimateParam, RuleSetParams),
    responses((status = OK, description = "The moves", body = Ranking)))]
pub(super) fn traps(call: &Call) -> Result<Ranking> {
    let record = call.query::<PositionParam>()?.read(call)?;
    let estimate = call.query::<EstimateParam>()?.estimate == Some(true);
    let tables = call.service.open(record.rule_set())?.tables;
    let ranking = Ranking::new(&tables, &record.current_position())?;
    Ok(if estimate { ranking.estimated(&tables)? } else { ranking })
}

/// One position of the opening explorer.
#[derive(Serialize, ToSchema)]
pub(super) struct Explored {
    #[serde(flatten)]
    opening: Opening,
    /// The games counted, if any text was sent.
    games: Option<u32>,
    /// The games left out, because they cannot be read or are of another game.
    skipped: usize,
}

/// Explore an opening position.
///
/// The body is empty, or a file of games in any known notation. Games count while men are in hand.
#[utoipa::path(post, path = "/api/openings", tag = "analysis", params(PositionParam, FileParams, RuleSetParams),
    request_body(content = String, content_type = "text/plain", example = "1. d6 f4 2. b4 1-0"),
    responses((status = OK, description = "The position's moves", body = Explored)))]
pub(super) fn openings(call: &Call) -> Result<Explored> {
    let record = call.query::<PositionParam>()?.read(call)?;
    let (rule_set, position) = (record.rule_set(), record.current_position());
    // The tables come first, so that a request which must wait for them has not read the file.
    let opening = Opening::new(&call.service.open(rule_set)?.tables, &position)?;
    let (text, columns) = call.file()?;
    if text.trim().is_empty() {
        return Ok(Explored { opening, games: None, skipped: 0 });
    }
    let mut book = Book::near(rule_set, &position, 1);
    let added = Reader::new(rule_set).games_in(&text, &columns).map(|game| book.add(&game?));
    let skipped = added.filter(|added| added.is_err()).count();
    Ok(Explored { opening: opening.with_games(&book), games: Some(book.games()), skipped })
}
