//! Small tables and the built program, for the integration tests.
#![allow(dead_code, reason = "each test binary uses its own share")]

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use merels::{Database, Men, RuleSet, Solver};

/// The rule set of `men` men and `limit`, as `--draw-limit` takes it.
pub fn rule_set(men: u8, limit: &str) -> RuleSet {
    RuleSet::new(Men::new(men).unwrap(), limit.parse().unwrap())
}

/// A root with that rule set's tables in it, with dtm if there is no limit. Tests share it, and
/// must not change it. Each test binary solves its own afresh.
pub fn root(men: u8, limit: &str) -> PathBuf {
    static SOLVED: Mutex<Vec<RuleSet>> = Mutex::new(Vec::new());
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
    let (rules, mut solved) = (rule_set(men, limit), SOLVED.lock().unwrap());
    if solved.is_empty() && root.exists() {
        std::fs::remove_dir_all(&root).unwrap();
    }
    if !solved.contains(&rules) {
        Solver::new(&root, rules).dtm(limit == "none").run().unwrap();
        solved.push(rules);
    }
    root
}

/// The tables in [`root`].
pub fn tables(men: u8, limit: &str) -> Database {
    Database::open(root(men, limit), rule_set(men, limit)).unwrap()
}
