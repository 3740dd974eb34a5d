//! The rule sets under one root, each in a folder of its own.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::TableError;
use super::format::{Content, HEADER_LEN, Header, TableId};
use crate::rules::{Morris, RuleSet, Variant};

/// Where tables live unless told otherwise: `$MERELS_DB`, else the platform's data folder.
#[cfg(not(target_family = "wasm"))]
pub fn default_root() -> Option<PathBuf> {
    use etcetera::BaseStrategy;

    match std::env::var_os("MERELS_DB") {
        Some(root) if !root.is_empty() => Some(root.into()),
        _ => {
            let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
            // Windows copies its data folder between machines at logon, but not the local one.
            let data = if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() };
            Some(data.join("merels"))
        }
    }
}

/// The folder of `rule_set` under `root`.
pub(crate) fn folder(root: &Path, rule_set: RuleSet) -> PathBuf {
    root.join(folder_name(rule_set))
}

pub(super) fn folder_name(rule_set: RuleSet) -> String {
    format!("{}men{}-limit-{}", prefix(rule_set.morris()), rule_set.men, rule_set.draw_limit)
}

/// The rule set whose folder has this name.
pub(super) fn rule_set_of(name: &str) -> Option<RuleSet> {
    let (game, settings) = name.rsplit_once("men")?;
    let (men, limit) = settings.split_once("-limit-")?;
    let morris = Morris::all().find(|&morris| prefix(morris) == game)?;
    let rule_set = RuleSet::of(morris, men.parse().ok()?, limit.parse().ok()?).ok()?;
    (folder_name(rule_set) == name).then_some(rule_set)
}

/// What a folder's name says of its game, such as `twelve-flying-off-`: nothing for the standard one.
fn prefix(morris: Morris) -> String {
    let variant = (morris.variant != Variant::default()).then(|| format!("{}-", morris.variant));
    let house_rules = morris.house_rules().map(|(rule, value)| format!("{rule}-{value}-"));
    variant.into_iter().chain(house_rules).collect()
}

/// The names in a folder. One that does not exist has none.
fn entries(folder: &Path) -> Result<HashMap<String, fs::DirEntry>, TableError> {
    let named = |entry: io::Result<fs::DirEntry>| {
        entry.map(|entry| (entry.file_name().to_string_lossy().into(), entry))
    };
    match fs::read_dir(folder).and_then(|entries| entries.map(named).collect()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(HashMap::new()),
        entries => entries.map_err(TableError::io("read", folder)),
    }
}

/// The tables of `rule_set` that have a file under `root`, whole or not.
pub(crate) fn present(root: &Path, rule_set: RuleSet) -> Result<Vec<TableId>, TableError> {
    Ok(ids_among(rule_set, &entries(&folder(root, rule_set))?))
}

/// The tables of `rule_set` whose names are among `files`.
pub(super) fn ids_among<T>(rule_set: RuleSet, files: &HashMap<String, T>) -> Vec<TableId> {
    let ids = |sector| Content::ALL.map(|content| TableId { rule_set, sector, content });
    let all = rule_set.sectors().into_iter().flat_map(ids);
    all.filter(|id| files.contains_key(&id.file_name())).collect()
}

/// Whether the file of `id` is one of a pack, if its header is whole.
fn is_packed(root: &Path, id: TableId) -> Option<bool> {
    let mut bytes = [0; HEADER_LEN];
    fs::File::open(folder(root, id.rule_set).join(id.file_name()))
        .ok()?
        .read_exact(&mut bytes)
        .ok()?;
    Some(Header::parse(&bytes).ok()?.is_packed())
}

/// Whether the tables of `rule_set` under `root` are a pack, going by the first whole header.
pub(crate) fn is_pack(root: &Path, rule_set: RuleSet) -> bool {
    let outcomes = |sector| TableId { rule_set, sector, content: Content::Outcomes };
    rule_set.sectors().into_iter().find_map(|sector| is_packed(root, outcomes(sector)))
        == Some(true)
}

/// The same by every header. A folder that mixes a pack's files with solved ones is no pack.
pub(crate) fn is_pack_throughout(root: &Path, rule_set: RuleSet) -> Result<bool, TableError> {
    let is_solved = |id| is_packed(root, id) == Some(false);
    Ok(is_pack(root, rule_set) && !present(root, rule_set)?.into_iter().any(is_solved))
}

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
