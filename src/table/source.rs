//! Where tables come from: [a folder on disk](super::disk), or [a host](super::remote).

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use super::format::TableId;
use super::reader::TableFile;
use super::{TableError, TableSet};
use crate::rules::RuleSet;

/// The tables under one root.
pub(crate) trait Source: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// What messages call it.
    fn root(&self) -> &Path;

    /// Its rule sets, by game, then by men, then by draw limit.
    fn sets(&self) -> Result<Vec<TableSet>, TableError>;

    fn find(&self, rule_set: RuleSet) -> Result<Option<TableSet>, TableError>;

    fn open(&self, id: TableId) -> Result<TableFile, TableError>;
}
