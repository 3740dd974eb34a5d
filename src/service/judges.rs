//! The tables that answer probes, kept at hand.
//!
//! Looking on disk for tables that are missing or partial costs several probes, so it is done
//! only every few seconds. That is still often enough to notice a solve as it goes on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::engine::Tables;
use crate::rules::{DrawLimit, RuleSet};
use crate::table::{Database, TableError};

const FRESH_FOR: Duration = Duration::from_secs(10);

/// The tables of one rule set, and those with no draw limit if they lie beside them.
#[derive(Clone)]
pub(super) struct Judge {
    pub tables: Arc<Database>,
    pub unlimited: Option<Arc<Database>>,
}

pub(super) struct Judges {
    all: Tables,
    found: Mutex<HashMap<RuleSet, (Instant, Judge)>>,
}

impl Judges {
    pub fn new(all: Tables) -> Judges {
        Judges { all, found: Mutex::default() }
    }

    pub fn of(&self, rule_set: RuleSet) -> Result<Judge, TableError> {
        let found = || self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((since, judge)) = found().get(&rule_set)
            && since.elapsed() < FRESH_FOR
        {
            return Ok(judge.clone());
        }
        let tables = self.all.open(rule_set)?;
        let unlimited = match rule_set.draw_limit {
            DrawLimit::NONE => None,
            _ => unless_missing(self.all.open(rule_set.with_draw_limit(DrawLimit::NONE)))?,
        };
        let judge = Judge { tables, unlimited };
        found().insert(rule_set, (Instant::now(), judge.clone()));
        Ok(judge)
    }
}

pub(super) fn unless_missing<T>(found: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match found {
        Err(TableError::Missing { .. }) => Ok(None),
        found => found.map(Some),
    }
}
