//! Which tables a game is played from, and what may be promised of them.
//!
//! Tables of the game's own draw limit are exact. Those of a longer limit are safe: who follows
//! them never loses a position that they call drawn or won. Those of a shorter limit are not safe,
//! and like those of another game are never used. A pocket is safe under any limit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::Level;
use crate::rules::{DrawLimit, GameRules, RuleSet};
use crate::table::remote::{Fetcher, Remote};
use crate::table::{Database, Disk, GET_DTC, Pocket, Source, TableError, TableSet, how_to_get};

/// The tables under one root, each rule set opened once. Clones share them, across threads too.
#[derive(Clone, Debug)]
pub struct Tables {
    source: Arc<dyn Source>,
    opened: Arc<Mutex<HashMap<RuleSet, Arc<Database>>>>,
    pockets: Arc<Mutex<HashMap<RuleSet, Arc<Pocket>>>>,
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
    /// There is just a [`Pocket`], so it plays as Unbeatable.
    Pocket,
    /// Some sectors are missing, and there it plays as Hard.
    Partial,
    /// There are no tables that it can use, and it plays as Hard.
    Missing,
}

/// The best tables that there are for one rule set, which may be none. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Backing {
    database: Option<Arc<Database>>,
    pocket: Option<Arc<Pocket>>,
    coverage: Coverage,
    notice: Option<Arc<str>>,
}

impl Tables {
    /// The tables under `root`, which need not exist. Nothing is read yet.
    pub fn new(root: impl AsRef<Path>) -> Tables {
        Tables::of(Arc::new(Disk(root.as_ref().into())))
    }

    /// The tables that `fetcher` gives, which messages call `root`.
    pub fn fetched(root: &str, fetcher: Arc<dyn Fetcher>) -> Tables {
        Tables::of(Arc::new(Remote::new(root, fetcher)))
    }

    fn of(source: Arc<dyn Source>) -> Tables {
        Tables { source, opened: Arc::default(), pockets: Arc::default() }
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

    /// The pocket of `rule_set`, which has no draw limit, shared with every other user of it.
    fn pocket(&self, rule_set: RuleSet) -> Result<Arc<Pocket>, TableError> {
        let mut pockets = self.pockets.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match pockets.entry(rule_set) {
            Entry::Occupied(pocket) => pocket.get().clone(),
            Entry::Vacant(place) => {
                place.insert(Arc::new(Pocket::from_source(self.source.clone(), rule_set)?)).clone()
            }
        })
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
        let with_values = || sets.iter().filter(|set| set.has_values());
        let same_game =
            || with_values().map(|set| set.rule_set).filter(|&set| same_game(set, rules));
        let (mut coverage, mut best) = (Coverage::Missing, None);
        for rule_set in same_game().filter(|set| set.draw_limit.covers(rules.draw_limit)) {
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
        let unlimited = rules.with_draw_limit(DrawLimit::NONE);
        let is_whole = sets.iter().find(|set| set.rule_set == unlimited).and_then(|set| set.pocket);
        let pocket = (is_whole == Some(true)).then(|| self.pocket(unlimited)).transpose()?;
        if pocket.is_some() && coverage > Coverage::Pocket {
            (coverage, best) = (Coverage::Pocket, None);
        }
        let found = best.as_ref().map(|database| database.rule_set());
        let shorter = same_game().rfind(|set| !set.draw_limit.covers(rules.draw_limit));
        let notice = coverage.shortfall(rules, found, shorter).map(|shortfall| {
            let advice = match coverage {
                Coverage::OutcomesOnly => GET_DTC.into(),
                _ => how_to_get(self.root(), rules),
            };
            let lacks = if is_whole == Some(false) { " The pocket there lacks files." } else { "" };
            format!("{shortfall}{lacks} For perfect play, {advice}.").into()
        });
        Ok(Backing { database: best, pocket, coverage, notice })
    }
}

/// Whether the two differ in nothing but their draw limits.
fn same_game(one: RuleSet, other: RuleSet) -> bool {
    (one.morris(), one.hands) == (other.morris(), other.hands)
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
            (Coverage::Pocket, _) => format!(
                "There is only the pocket for {rules}: the engine plays as Unbeatable, and may \
                 miss a win."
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

    /// The pocket, if there is one for the game of `rules`.
    pub(super) fn pocket_for(&self, rules: &GameRules) -> Option<&Pocket> {
        self.pocket.as_deref().filter(|pocket| same_game(pocket.rule_set(), rules.rule_set()))
    }

    /// The level that an engine of `level` plays at from these tables, as far as they reach.
    pub fn level(&self, level: Level) -> Level {
        level.min(match self.coverage {
            Coverage::Missing => Level::Hard,
            Coverage::Pocket => Level::Unbeatable,
            _ => Level::Perfect,
        })
    }

    /// The [notice](Backing::notice), unless an engine of `level` lacks nothing.
    pub fn notice_for(&self, level: Level) -> Option<&str> {
        let is_safe = self.pocket.is_some() || self.coverage <= Coverage::Safe;
        self.notice().filter(|_| level == Level::Perfect || (level.needs_tables() && !is_safe))
    }

    /// The tables, unless they were chosen for other rules and would mislead under these.
    pub(super) fn safe_for(&self, rules: &GameRules) -> Option<&Database> {
        self.database.as_deref().filter(|database| {
            let solved = database.rule_set();
            same_game(solved, rules.rule_set()) && solved.draw_limit.covers(rules.draw_limit)
        })
    }
}
