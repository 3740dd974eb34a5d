//! What all requests share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::engine::Tables;
use crate::review::unless_missing;
use crate::rules::{DrawLimit, RuleSet};
use crate::table::{Database, TableError};

/// Looking on disk for tables that are missing or partial costs several probes, so it is done
/// only this often. That is still often enough to notice a solve as it goes on.
const FRESH_FOR: Duration = Duration::from_secs(10);

/// Answers requests from one root of tables. It remembers no game, so any may be sent again.
pub struct Service {
    pub(super) tables: Tables,
    /// The rules of a request that names none.
    pub(super) rule_set: RuleSet,
    pub(super) public_url: Option<String>,
    pub(super) ply_time: Duration,
    cache: Mutex<HashMap<RuleSet, (Instant, ProbeTables)>>,
}

/// The tables of one rule set, and those with no draw limit if they lie beside them.
#[derive(Clone)]
pub(super) struct ProbeTables {
    pub tables: Arc<Database>,
    pub unlimited: Option<Arc<Database>>,
}

impl Service {
    /// `rule_set` is for requests that name none. Nothing is read yet.
    pub fn new(tables: Tables, rule_set: RuleSet) -> Service {
        let cache = Mutex::default();
        Service { tables, rule_set, public_url: None, ply_time: Duration::ZERO, cache }
    }

    /// Has its status tell of a server's online games.
    pub(crate) fn with_rooms(self, public_url: Option<String>, ply_time: Duration) -> Service {
        Service { public_url, ply_time, ..self }
    }

    /// The tables that answer probes under `rule_set`.
    pub(super) fn open(&self, rule_set: RuleSet) -> Result<ProbeTables, TableError> {
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((since, found)) = cache().get(&rule_set)
            && since.elapsed() < FRESH_FOR
        {
            return Ok(found.clone());
        }
        let tables = self.tables.open(rule_set)?;
        let unlimited = match rule_set.draw_limit {
            DrawLimit::NONE => None,
            _ => unless_missing(self.tables.open(rule_set.with_draw_limit(DrawLimit::NONE)))?,
        };
        let found = ProbeTables { tables, unlimited };
        cache().insert(rule_set, (Instant::now(), found.clone()));
        Ok(found)
    }
}
