//! Listing and removing whole sets of tables.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::TableError;
use super::catalog::{entries, files_of, folder, ids_among, is_pack, pocket_among, rule_sets};
use super::format::{Content, TableId};
use crate::rules::{DrawLimit, RuleSet};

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
    /// If a [`Pocket`](super::Pocket) is there, whether it has all its files. It stands with the
    /// rule set that has no draw limit, which may have no sectors besides.
    pub pocket: Option<bool>,
    /// The size of the files.
    pub bytes: u64,
}

impl TableSet {
    /// The rule sets under `root`, by game, then by men, then by draw limit.
    pub fn list(root: impl AsRef<Path>) -> Result<Vec<TableSet>, TableError> {
        let root = root.as_ref();
        rule_sets(root)?
            .into_iter()
            .filter_map(|rule_set| TableSet::find(root, rule_set).transpose())
            .collect()
    }

    /// The tables of `rule_set` under `root`, if there are any.
    pub fn find(root: impl AsRef<Path>, rule_set: RuleSet) -> Result<Option<TableSet>, TableError> {
        let root = root.as_ref();
        let size = |entry: &fs::DirEntry| fs::metadata(entry.path()).map_or(0, |file| file.len());
        let files = entries(&folder(root, rule_set))?;
        Ok(TableSet::of(rule_set, &files, is_pack(root, rule_set), size))
    }

    /// What the `files` of a folder amount to, if any of them are tables.
    pub(super) fn of<T>(
        rule_set: RuleSet,
        files: &HashMap<String, T>,
        packed: bool,
        size: impl Fn(&T) -> u64,
    ) -> Option<TableSet> {
        let (ids, pocket) = (ids_among(rule_set, files), pocket_among(rule_set, files));
        let own = files_of(&[&ids[..], &pocket].concat(), files);
        let count = |content| ids.iter().filter(|id| id.content == content).count();
        let (sectors, all) = (count(Content::Outcomes), rule_set.sectors());
        let moving = all.iter().filter(|sector| sector.has_dtc()).count();
        let dtc = count(Content::Dtc) > 0 || !(packed || ids.is_empty());
        let has_distances = match (dtc, rule_set.draw_limit) {
            (true, _) => count(Content::Dtc) == moving,
            (false, DrawLimit::NONE) => true,
            (false, _) => count(Content::LateDtc) == moving,
        };
        let is_there = |id: &TableId| files.contains_key(&id.file_name());
        (!own.is_empty()).then(|| TableSet {
            rule_set,
            sectors,
            complete: sectors == all.len() && has_distances,
            dtc,
            dtm: count(Content::Dtm) >= sectors.max(1),
            packed,
            pocket: (!pocket.is_empty()).then(|| pocket.iter().all(is_there)),
            bytes: own.into_values().map(size).fold(0, u64::saturating_add),
        })
    }

    /// Whether it has tables of values, and not just a pocket.
    pub(crate) fn has_values(&self) -> bool {
        self.sectors > 0 || self.dtc || self.pocket.is_none()
    }

    /// Deletes the tables of `rule_set` under `root`, with any pocket among them. Any other file in their folder is kept.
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
        folder.remove(&super::catalog::all_among(rule_set, &entries(folder.path())?))?;
        folder.remove_drafts()?;
        folder.remove_if_empty();
        if root.join(super::MANIFEST).exists() {
            super::write_manifest(root)?;
        }
        Ok(())
    }
}
