//! What to do about tables that are missing or damaged, in words that the user can run.

use std::path::Path;
use std::sync::OnceLock;

use super::catalog::folder;
use crate::rules::RuleSet;

/// The cure for a pack of outcomes alone, where distances are needed.
pub(crate) const GET_DTC: &str = "use the full tables, or `merels pack` without --outcomes-only";

/// Writes what solves a rule set under a root, with dtm or without.
type SolveWords = fn(&Path, RuleSet, bool) -> String;

static SOLVE_WORDS: OnceLock<SolveWords> = OnceLock::new();

/// Makes every message suggest these words in place of `merels solve`. It is for a binding whose
/// users do not have the program, and only the first call counts.
pub fn set_solve_words(words: SolveWords) {
    SOLVE_WORDS.get_or_init(|| words);
}

/// The cure for a `root` that lacks tables of `rule_set`.
pub(crate) fn how_to_get(root: &Path, rule_set: RuleSet) -> String {
    if cfg!(target_family = "wasm") {
        return "use a pack that holds them".into();
    }
    let above = root.parent().filter(|above| folder(above, rule_set) == root);
    match above.filter(|_| !folder(root, rule_set).exists()) {
        Some(_) => format!("{} is one rule set's folder, so give the one above it", root.display()),
        None => format!("build the tables with `{}`", solve_command(root, rule_set, false)),
    }
}

/// What builds `rule_set` under `root`.
pub(crate) fn solve_command(root: &Path, rule_set: RuleSet, dtm: bool) -> String {
    if let Some(words) = SOLVE_WORDS.get() {
        return words(root, rule_set, dtm);
    }
    let mut command = String::from("merels solve");
    let flag = |(name, value): (&str, String)| format!(" --{} {value}", name.replace('_', "-"));
    command.extend(rule_set.settings().map(flag));
    #[cfg(not(target_family = "wasm"))]
    if super::default_root().is_none_or(|default| default != root) {
        command += &format!(" --db {}", crate::shell::word(root));
    }
    command + if dtm { " --dtm" } else { "" }
}
