//! The rule sets under one root, each in a folder of its own.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::TableError;
use super::format::{Content, HEADER_LEN, Header, TableId};
use super::parts::table_name;
use crate::rules::{DrawLimit, Morris, RuleSet, Variant};

const ENDGAME: &str = "-endgame-";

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
    let (game, men, limit) =
        (prefix(rule_set.morris()), rule_set.men_in_short(), rule_set.draw_limit);
    let endgame = limit.endgame().plies().map(|plies| format!("{ENDGAME}{plies}"));
    format!("{game}men{men}-limit-{limit}{}", endgame.unwrap_or_default())
}

/// The rule set whose folder has this name.
pub(super) fn rule_set_of(name: &str) -> Option<RuleSet> {
    let (game, settings) = name.rsplit_once("men")?;
    let (men, limit) = settings.split_once("-limit-")?;
    let morris = Morris::all().find(|&morris| prefix(morris) == game)?;
    let (white, black) = men.split_once('v').unwrap_or((men, men));
    let (limit, endgame) = limit.split_once(ENDGAME).unwrap_or((limit, "none"));
    let limit = limit.parse::<DrawLimit>().ok()?.with_endgame(endgame.parse().ok()?);
    let hands = [white.parse().ok()?, black.parse().ok()?];
    let rule_set = RuleSet::of(morris, hands[0], limit).and_then(|it| it.with_hands(hands)).ok()?;
    (folder_name(rule_set) == name).then_some(rule_set)
}

/// The rule sets that have a folder under `root`, in order.
pub(crate) fn rule_sets(root: &Path) -> Result<Vec<RuleSet>, TableError> {
    let mut all: Vec<_> = entries(root)?.keys().filter_map(|name| rule_set_of(name)).collect();
    all.sort_unstable();
    Ok(all)
}

/// What a folder's name says of its game, such as `twelve-flying-off-`: nothing for the standard one.
fn prefix(morris: Morris) -> String {
    let variant = (morris.variant != Variant::default()).then(|| format!("{}-", morris.variant));
    let house_rules = morris.house_rules().map(|(rule, value)| format!("{rule}-{value}-"));
    variant.into_iter().chain(house_rules).collect()
}

/// The names in a folder. One that does not exist has none.
pub(super) fn entries(folder: &Path) -> Result<HashMap<String, fs::DirEntry>, TableError> {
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
    // Every probe by the program comes here, and most sets have just two kinds of table.
    let occurs = |content: &Content| files.keys().any(|name| name.ends_with(content.extension()));
    let contents: Vec<Content> = Content::ALL.into_iter().filter(occurs).collect();
    let ids = |sector| contents.iter().map(move |&content| TableId { rule_set, sector, content });
    let all = rule_set.sectors().into_iter().flat_map(ids);
    all.filter(|id| files.contains_key(&id.file_name())).collect()
}

/// The files that a whole pocket has in the folder of `rule_set`, unless `files` has none of them.
pub(super) fn pocket_among<T>(rule_set: RuleSet, files: &HashMap<String, T>) -> Vec<TableId> {
    let is_set = |name: &String| Content::POCKET.iter().any(|it| name.ends_with(it.extension()));
    let has_some = rule_set.draw_limit == DrawLimit::NONE && files.keys().any(is_set);
    if has_some { TableId::pocket(rule_set) } else { Vec::new() }
}

/// Those of `files` that are the tables `ids` or parts of them, by name.
pub(super) fn files_of<'a, T>(
    ids: &[TableId],
    files: &'a HashMap<String, T>,
) -> BTreeMap<&'a str, &'a T> {
    let names: HashSet<String> = ids.iter().map(|id| id.file_name()).collect();
    let files = files.iter().map(|(name, file)| (name.as_str(), file));
    files.filter(|(name, _)| names.contains(table_name(name))).collect()
}

/// The tables among `files`, and what a pocket there has or lacks.
#[cfg(not(target_family = "wasm"))]
pub(super) fn all_among<T>(rule_set: RuleSet, files: &HashMap<String, T>) -> Vec<TableId> {
    [ids_among(rule_set, files), pocket_among(rule_set, files)].concat()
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
