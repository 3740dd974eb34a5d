//! One rule set's tables, and the values of positions and moves that follow from them.

use std::path::{Path, PathBuf};

use super::{Outcome, RankedMove, TableError, Value};
use crate::rules::{Position, RuleSet};

/// The tables of one rule set. Any number of threads may share one.
#[derive(Debug)]
pub struct Database {
    root: PathBuf,
    rule_set: RuleSet,
}

// PENDING: the signatures are final; the bodies land with the file format.
impl Database {
    /// Opens the tables of `rule_set` under `root`. Files are mapped when they are first needed.
    pub fn open(root: impl AsRef<Path>, rule_set: RuleSet) -> Result<Database, TableError> {
        Err(Database { root: root.as_ref().into(), rule_set }.missing())
    }

    fn missing(&self) -> TableError {
        TableError::Missing { root: self.root.clone(), rule_set: self.rule_set, sector: None }
    }

    /// The root that it was opened under.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The rules that the values are exact for.
    pub fn rule_set(&self) -> RuleSet {
        self.rule_set
    }

    /// Whether every sector has its outcomes on disk.
    pub fn is_complete(&self) -> bool {
        false
    }

    /// Whether values carry a dtc. A pack of outcomes alone has none.
    pub fn has_dtc(&self) -> bool {
        false
    }

    /// Whether values carry a dtm.
    pub fn has_dtm(&self) -> bool {
        false
    }

    /// The outcome of [`Database::probe`], without reading distances that it does not need.
    pub fn outcome(&self, _position: &Position) -> Result<Outcome, TableError> {
        Err(self.missing())
    }

    /// The value for the side to move, given the position's quiet plies. Finished games and
    /// positions that owe a capture have values too.
    pub fn probe(&self, _position: &Position) -> Result<Value, TableError> {
        Err(self.missing())
    }

    /// Every legal move with its value, best first. A finished game has none.
    pub fn moves(&self, _position: &Position) -> Result<Vec<RankedMove>, TableError> {
        Err(self.missing())
    }
}
