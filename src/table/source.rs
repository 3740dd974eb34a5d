//! Where tables come from: [a folder on disk](super::disk), or [a host](super::remote).

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Range;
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

/// The bytes of one file.
pub(crate) trait Bytes: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn len(&self) -> u64;

    /// The bytes of `range`, which lies within the file.
    fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, TableError>;

    /// The error that tells of `fault` in these bytes, and how to mend it.
    fn damaged(&self, fault: String) -> TableError;
}
