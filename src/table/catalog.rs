//! The rule sets under one root, each in a folder of its own.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::TableError;
use crate::rules::RuleSet;

/// Where tables live unless told otherwise: `$MERELS_DB`, else the platform's data folder.
pub fn default_root() -> Option<PathBuf> {
    match std::env::var_os("MERELS_DB") {
        Some(root) if !root.is_empty() => Some(root.into()),
        _ => {
            Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("merels"))
        }
    }
}

/// One rule set's tables, as found on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSet {
    /// The rules that they are exact for.
    pub rule_set: RuleSet,
    /// Whether every sector is there.
    pub complete: bool,
}

impl TableSet {
    /// The rule sets under `root`, by men and then by draw limit.
    pub fn list(_root: &Path) -> Result<Vec<TableSet>, TableError> {
        // PENDING: lands with the file format.
        Ok(Vec::new())
    }
}
