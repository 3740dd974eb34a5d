//! Listing and removing whole sets of tables.

use std::fs;
use std::path::Path;

use super::TableError;
use super::catalog::{entries, folder, is_pack, present, rule_set_of};
use super::format::{Content, TableId};
use crate::rules::RuleSet;

/// One rule set's tables, as found on disk.
///
/// ```
/// use merels::{Men, RuleSet, Solver, TableSet};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
/// Solver::new(&root, rules).run()?;
/// assert!(TableSet::list(&root)?[0].complete);
///
/// TableSet::remove(&root, rules)?;
/// assert_eq!(TableSet::find(&root, rules)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSet {
    /// The rules that they are exact for.
    pub rule_set: RuleSet,
    /// The number of sectors that have their outcomes.
    pub sectors: usize,
    /// Whether every sector is there, with its dtc where that belongs.
    pub complete: bool,
    /// Whether they have distances to conversion.
    pub dtc: bool,
    /// Whether each of those sectors has its distances to the end.
    pub dtm: bool,
    /// Whether they are a compact copy, made by [`Database::pack`](super::Database::pack).
    pub packed: bool,
    /// The size of the files.
    pub bytes: u64,
}

impl TableSet {
    /// The rule sets under `root`, by game, then by men, then by draw limit.
    pub fn list(root: impl AsRef<Path>) -> Result<Vec<TableSet>, TableError> {
        let root = root.as_ref();
        let mut rule_sets: Vec<RuleSet> =
            entries(root)?.keys().filter_map(|name| rule_set_of(name)).collect();
        rule_sets.sort_unstable();
        rule_sets
            .into_iter()
            .filter_map(|rule_set| TableSet::find(root, rule_set).transpose())
            .collect()
    }

    /// The tables of `rule_set` under `root`, if there are any.
    pub fn find(root: impl AsRef<Path>, rule_set: RuleSet) -> Result<Option<TableSet>, TableError> {
        let root = root.as_ref();
        let (ids, folder) = (present(root, rule_set)?, folder(root, rule_set));
        let size =
            |id: &TableId| fs::metadata(folder.join(id.file_name())).map_or(0, |file| file.len());
        Ok(TableSet::of(rule_set, &ids, is_pack(root, rule_set), ids.iter().map(size).sum()))
    }

    /// What the tables `ids` amount to, if there are any.
    pub(super) fn of(rule_set: RuleSet, ids: &[TableId], packed: bool, bytes: u64) -> Option<Self> {
        let count = |content| ids.iter().filter(|id| id.content == content).count();
        let (sectors, all) = (count(Content::Outcomes), rule_set.sectors());
        let moving = all.iter().filter(|sector| sector.has_dtc()).count();
        let dtc = count(Content::Dtc) > 0 || !packed;
        let has_distances = match (dtc, rule_set.draw_limit.plies()) {
            (true, _) => count(Content::Dtc) == moving,
            (false, Some(_)) => count(Content::LateDtc) == moving,
            (false, None) => true,
        };
        (!ids.is_empty()).then(|| TableSet {
            rule_set,
            sectors,
            complete: sectors == all.len() && has_distances,
            dtc,
            dtm: count(Content::Dtm) >= sectors.max(1),
            packed,
            bytes,
        })
    }

    /// Deletes the tables of `rule_set` under `root`. Any other file in their folder is kept.
    ///
    /// # Errors
    ///
    /// [`TableError::Missing`] if there are none, and [`TableError::Busy`] during a solve.
    #[cfg(not(target_family = "wasm"))]
    pub fn remove(root: impl AsRef<Path>, rule_set: RuleSet) -> Result<(), TableError> {
        let root = root.as_ref();
        if !folder(root, rule_set).is_dir() {
            return Err(TableError::Missing { root: root.into(), rule_set, sector: None });
        }
        let folder = super::writer::Folder::lock(root, rule_set)?;
        folder.remove(present(root, rule_set)?)?;
        folder.remove_if_empty();
        if root.join(super::MANIFEST).exists() {
            super::write_manifest(root)?;
        }
        Ok(())
    }
}
