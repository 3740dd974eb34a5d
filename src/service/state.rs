//! What all requests share.

use std::time::Duration;

use super::judges::{Judge, Judges};
use crate::engine::Tables;
use crate::rules::RuleSet;
use crate::table::TableError;

/// Answers requests from one root of tables. It remembers no game, so any may be sent again.
pub struct Service {
    pub(super) tables: Tables,
    /// The rules of a request that names none.
    pub(super) rule_set: RuleSet,
    pub(super) public_url: Option<String>,
    pub(super) ply_time: Duration,
    judges: Judges,
}

impl Service {
    /// `rule_set` is for requests that name none. Nothing is read yet.
    pub fn new(tables: Tables, rule_set: RuleSet) -> Service {
        let judges = Judges::new(tables.clone());
        Service { tables, rule_set, public_url: None, ply_time: Duration::ZERO, judges }
    }

    /// Has its status tell of a server's online games.
    pub(crate) fn with_rooms(self, public_url: Option<String>, ply_time: Duration) -> Service {
        Service { public_url, ply_time, ..self }
    }

    pub(super) fn judge(&self, rule_set: RuleSet) -> Result<Judge, TableError> {
        self.judges.of(rule_set)
    }
}
