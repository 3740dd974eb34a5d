//! Small tables and the built program, for the integration tests.
#![allow(dead_code, reason = "each test binary uses its own share")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use merels::{Database, Men, RuleSet, Solver, Variant};

/// The rule set of `men` men and `limit`, as `--draw-limit` takes it.
pub fn rule_set(men: u8, limit: &str) -> RuleSet {
    RuleSet::new(Men::new(men).unwrap(), limit.parse().unwrap())
}

/// A root with that rule set's tables in it, with dtm if there is no limit. Tests share it, and
/// must not change it. Each build of a test binary solves its own afresh, whether its tests are
/// threads or processes.
pub fn root(men: u8, limit: &str) -> PathBuf {
    root_of(rule_set(men, limit))
}

fn root_of(rules: RuleSet) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
    let lock = File::create(root.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    // The log names the build, and then each rule set that it has solved.
    let log = root.with_extension("solved");
    let built = std::env::current_exe().and_then(|it| it.metadata()?.modified()).unwrap();
    let build = format!("{built:?}\n");
    let solved = fs::read_to_string(&log).ok().filter(|it| it.starts_with(&build) && root.exists());
    if solved.is_none() && root.exists() {
        fs::remove_dir_all(&root).unwrap();
    }
    let solved = solved.unwrap_or(build);
    if !solved.lines().any(|line| line == rules.to_string()) {
        Solver::new(&root, rules).dtm(rules.draw_limit.plies().is_none()).run().unwrap();
        fs::write(log, format!("{solved}{rules}\n")).unwrap();
    }
    root
}

/// The tables in [`root`].
pub fn tables(men: u8, limit: &str) -> Database {
    tables_of(rule_set(men, limit))
}

/// The same for any game.
pub fn tables_of(rules: RuleSet) -> Database {
    Database::open(root_of(rules), rules).unwrap()
}

/// Those of Six Men's Morris under its usual rules.
pub fn six() -> Database {
    tables_of(RuleSet::of(Variant::Six.into(), Men::new(6).unwrap(), Default::default()).unwrap())
}
