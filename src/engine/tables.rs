//! Which tables a game is played from, and what may be promised of them.
//!
//! Tables of the game's own draw limit are exact. Those of a longer limit are safe: who follows
//! them never loses a position that they call drawn or won. Those of a shorter limit are not safe,
//! and like those of another game are never used.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::rules::{GameRules, RuleSet};
use crate::table::remote::{Fetcher, Remote};
use crate::table::{Database, Disk, GET_DTC, Source, TableError, TableSet, how_to_get};

/// The tables under one root, each rule set opened once. Clones share them, across threads too.
#[derive(Clone, Debug)]
pub struct Tables {
    source: Arc<dyn Source>,
    opened: Arc<Mutex<HashMap<RuleSet, Arc<Database>>>>,
}

/// What Perfect can promise from a [`Backing`], the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Coverage {
    /// The tables are those of the game's rules.
    Exact,
    /// The tables have a longer draw limit. It never loses a position that they call drawn or won.
    /// It may miss a win, and lose one that they call lost though the shorter limit could save it.
    Safe,
    /// The tables have no distances, so it cannot promise to convert a win.
    OutcomesOnly,
    /// Some sectors are missing, and there it plays as Hard.
    Partial,
    /// There are no tables that it can use, and it plays as Hard.
    Missing,
}

/// The best tables that there are for one rule set, which may be none. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Backing {
    database: Option<Arc<Database>>,
    coverage: Coverage,
    notice: Option<Arc<str>>,
}

impl Tables {
    /// The tables under `root`, which need not exist. Nothing is read yet.
    pub fn new(root: impl AsRef<Path>) -> Tables {
        Tables { source: Arc::new(Disk(root.as_ref().into())), opened: Arc::default() }
    }

    /// The tables that `fetcher` gives, which messages call `root`. For the WebAssembly shell.
    pub fn fetched(root: &str, fetcher: Arc<dyn Fetcher>) -> Tables {
        Tables { source: Arc::new(Remote::new(root, fetcher)), opened: Arc::default() }
    }

    /// Its rule sets, in the order of [`TableSet::list`].
    pub(crate) fn sets(&self) -> Result<Vec<TableSet>, TableError> {
        self.source.sets()
    }

    /// The root.
    pub fn root(&self) -> &Path {
        self.source.root()
    }

    /// The tables of exactly `rule_set`, shared with every other user of them. This lists their
    /// folder, and opens them afresh if a solve has added to it.
    ///
    /// # Errors
    ///
    /// As [`Database::open`].
    pub fn open(&self, rule_set: RuleSet) -> Result<Arc<Database>, TableError> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(database) = opened.get(&rule_set)
            && !database.is_stale()?
        {
            return Ok(database.clone());
        }
        opened.remove(&rule_set);
        let database = Arc::new(Database::from_source(self.source.clone(), rule_set)?);
        opened.insert(rule_set, database.clone());
        Ok(database)
    }

    /// The tables to play a game of `rules` from. This lists the root, so ask once a game.
    ///
    /// # Errors
    ///
    /// The root or a table cannot be read. Having no tables is no error.
    pub fn for_rules(&self, rules: RuleSet) -> Result<Backing, TableError> {
        self.advised(rules, how_to_get)
    }

    /// The same, with a notice that says `how_to_get` what is missing.
    pub(crate) fn advised(
        &self,
        rules: RuleSet,
        how_to_get: fn(&Path, RuleSet) -> String,
    ) -> Result<Backing, TableError> {
        let sets = self.sets()?;
        let same_game = || sets.iter().map(|set| set.rule_set).filter(|&set| same_game(set, rules));
        let (mut coverage, mut best) = (Coverage::Missing, None);
        for rule_set in same_game().filter(|set| set.draw_limit >= rules.draw_limit) {
            let database = match self.open(rule_set) {
                Err(TableError::Missing { .. }) => continue,
                opened => opened?,
            };
            let offered = Coverage::of(&database, rules);
            if offered < coverage {
                (coverage, best) = (offered, Some(database));
            }
            if coverage <= Coverage::Safe {
                break;
            }
        }
        let found = best.as_ref().map(|database| database.rule_set());
        let shorter = same_game().rfind(|set| set.draw_limit < rules.draw_limit);
        let notice = coverage.shortfall(rules, found, shorter).map(|shortfall| {
            let cure = match coverage {
                Coverage::OutcomesOnly => GET_DTC.into(),
                _ => how_to_get(self.root(), rules),
            };
            format!("{shortfall} For perfect play, {cure}.").into()
        });
        Ok(Backing { database: best, coverage, notice })
    }
}

/// Whether the two differ in nothing but their draw limits.
fn same_game(one: RuleSet, other: RuleSet) -> bool {
    (one.morris(), one.men) == (other.morris(), other.men)
}

impl Coverage {
    fn of(database: &Database, rules: RuleSet) -> Coverage {
        if !database.is_complete() {
            Coverage::Partial
        } else if !database.has_dtc() {
            Coverage::OutcomesOnly
        } else if database.rule_set() != rules {
            Coverage::Safe
        } else {
            Coverage::Exact
        }
    }

    /// What is short of perfect in a game of `rules` played from the tables `found`.
    fn shortfall(
        self,
        rules: RuleSet,
        found: Option<RuleSet>,
        shorter: Option<RuleSet>,
    ) -> Option<String> {
        let found = found.unwrap_or(rules);
        Some(match (self, shorter) {
            (Coverage::Exact, _) => return None,
            (Coverage::Safe, _) => format!(
                "The tables for {found} are safe, not exact, for {rules}: the engine never loses a \
                 position that they call drawn or won, but may miss a win, and may lose a position \
                 that only the shorter limit saves."
            ),
            (Coverage::OutcomesOnly, _) => format!(
                "The tables for {found} hold outcomes alone: the engine cannot promise to convert \
                 a win, or to hold a draw that only the limit saves."
            ),
            (Coverage::Partial, _) => format!(
                "The tables for {found} are partial: where they have no answer, the engine plays \
                 as Hard."
            ),
            (Coverage::Missing, Some(shorter)) => format!(
                "There are no tables for {rules}, and those for {shorter} are not safe under a \
                 longer limit: the engine plays as Hard."
            ),
            (Coverage::Missing, None) => {
                format!("There are no tables for {rules}: the engine plays as Hard.")
            }
        })
    }
}

impl Backing {
    /// What Perfect can promise.
    pub const fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Unless the tables are exact, sentences for the user: what is short, and the command that
    /// builds what is missing. The command may name the root.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// The tables, unless they are missing.
    pub fn database(&self) -> Option<&Arc<Database>> {
        self.database.as_ref()
    }

    /// The tables, unless they were chosen for other rules and would mislead under these.
    pub(super) fn safe_for(&self, rules: &GameRules) -> Option<&Database> {
        self.database.as_deref().filter(|database| {
            let solved = database.rule_set();
            same_game(solved, rules.rule_set()) && solved.draw_limit >= rules.draw_limit
        })
    }
}
