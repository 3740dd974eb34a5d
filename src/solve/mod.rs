//! The retrograde solver.

use std::path::Path;

use crate::rules::RuleSet;

/// Builds one rule set's tables, or carries on with them.
#[derive(Debug)]
pub struct Solver;

// PENDING: the signatures are final; the bodies land with the solver.
impl Solver {
    /// A solver of all of `rule_set` under `root`.
    pub fn new(_root: impl AsRef<Path>, _rule_set: RuleSet) -> Solver {
        Solver
    }

    /// Adds distances to the end of the game. The rule set must have no draw limit.
    #[must_use]
    pub fn dtm(self, _dtm: bool) -> Solver {
        self
    }

    /// Solves.
    pub fn run(&self) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}
