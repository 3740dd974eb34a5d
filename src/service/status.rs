//! What is on offer: the games, the tables, and online play.

use serde::Serialize;
use utoipa::ToSchema;

use super::call::Call;
use super::error::{ApiError, Result};
use super::wire::{RuleSetParams, WireVariant};
use crate::rules::{GameRules, RuleSet, Stated, Variant};

/// How the server is set up.
#[derive(Serialize, ToSchema)]
pub(super) struct Status {
    version: &'static str,
    /// The rules that it was started with, and any that the query asks for in their place.
    rules: GameRules,
    /// Every rule set that it has tables of.
    #[schema(value_type = Vec<RuleSet>)]
    tables: Vec<Stated>,
    /// Why the tables cannot be listed.
    problem: Option<ApiError>,
    /// The games that it plays.
    variants: Vec<WireVariant>,
    /// The address that links start with, if it was given one.
    public_url: Option<String>,
    /// The time for each ply of an online game. It is 0 where there are none.
    ply_seconds: u64,
}

/// Describe the server.
#[utoipa::path(get, path = "/api/status", tag = "server", params(RuleSetParams),
    responses((status = OK, description = "How it is set up", body = Status)))]
pub(super) fn status(call: &Call) -> Result<Status> {
    let (service, rule_set) = (call.service, call.rule_set()?);
    let (sets, problem) = call.split(service.tables.sets().map_err(ApiError::from))?;
    let sets = sets.iter().flatten().filter(|set| set.has_values()).map(|set| set.rule_set);
    Ok(Status {
        version: env!("CARGO_PKG_VERSION"),
        rules: rule_set.into(),
        tables: sets.map(Into::into).collect(),
        problem,
        variants: Variant::ALL.iter().map(|&variant| variant.into()).collect(),
        public_url: service.public_url.clone(),
        ply_seconds: service.ply_time.as_secs(),
    })
}
