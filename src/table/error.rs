//! The ways in which the tables can fail to answer.

use std::io;
use std::path::{Path, PathBuf};

use super::catalog::folder;
use super::format::{LATE_PLIES, TableId};
use super::remote::FetchFault;
use crate::index::Sector;
use crate::rules::{Impossible, RuleSet, Variant};

/// Why the tables gave no answer. Each message names the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The position does not occur in the game that the tables are for.
    #[error("impossible position: {0}")]
    Impossible(#[from] Impossible),
    /// The tables that hold the position have not been built.
    #[error(
        "there {} in {} for {rule_set}; {}",
        sector.map_or("are no tables".into(), |sector| format!("is no table of {sector}")),
        root.display(),
        how_to_get(root, *rule_set)
    )]
    #[non_exhaustive]
    Missing {
        /// The tables' root.
        root: PathBuf,
        /// The rule set asked for.
        rule_set: RuleSet,
        /// The sector that was needed, if the rule set has others.
        sector: Option<Sector>,
    },
    /// The tables are a pack of outcomes alone, which cannot tell whether a win still fits in the
    /// draw limit after so many quiet plies.
    #[error(
        "a pack of outcomes alone answers up to {LATE_PLIES} quiet plies, but not {0} in this position; {GET_DTC}"
    )]
    NeedsDtc(u32),
    /// Writing here would replace tables, or mix a pack with solved ones.
    #[error("{} holds other tables, which are never overwritten; choose another folder, or remove them with `merels tables --remove`", .0.display())]
    Occupied(PathBuf),
    /// A pack was asked for from tables that are a pack already.
    #[error("{} is a pack already; pack the tables that `merels solve` wrote", .0.display())]
    AlreadyPacked(PathBuf),
    /// A file is cut short, altered, or not the table that its name says.
    #[error("{} is damaged: {fault}; {cure}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
        /// What to do about it.
        cure: String,
    },
    /// A file was written by a later release.
    #[error("{} has format version {version}, which is newer than this program; upgrade merels to read it", path.display())]
    #[non_exhaustive]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u16,
    },
    /// A file belongs to another rule set than its folder says.
    #[error("{} is a table for {found}, not for {wanted}; move it to that rule set's folder, or delete it", path.display())]
    #[non_exhaustive]
    OtherRules {
        /// The file.
        path: PathBuf,
        /// The rule set that it names.
        found: RuleSet,
        /// The rule set asked for.
        wanted: RuleSet,
    },
    /// Another process is solving, packing or removing these tables.
    #[error("another merels is writing to {}; wait for it to finish, or stop it", .0.display())]
    Busy(PathBuf),
    /// The operating system refused.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, such as `read`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// Tables on a host could not be read. That says nothing of whether they are there.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Fetch {
        /// The address of the file, or of the root.
        path: PathBuf,
        #[doc(hidden)]
        kind: FetchFault,
        /// What went wrong.
        cause: String,
    },
    #[doc(hidden)]
    #[error("the tables have yet to be fetched")]
    Pending,
}

impl TableError {
    pub(super) fn no_sector(root: &Path, id: TableId) -> TableError {
        TableError::Missing { root: root.into(), rule_set: id.rule_set, sector: Some(id.sector) }
    }

    /// For `map_err`: names what was being done to `path`.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> TableError {
        move |cause| TableError::Io { action, path: path.to_owned(), cause }
    }
}

/// The cure for a pack of outcomes alone, where distances are needed.
pub(crate) const GET_DTC: &str = "use the full tables, or `merels pack` without --outcomes-only";

/// The cure for a `root` that lacks tables of `rule_set`.
pub(crate) fn how_to_get(root: &Path, rule_set: RuleSet) -> String {
    if cfg!(target_family = "wasm") {
        return "use a pack that holds them".into();
    }
    let above = root.parent().filter(|above| folder(above, rule_set) == root);
    match above.filter(|_| !folder(root, rule_set).exists()) {
        Some(_) => format!("{} is one rule set's folder, so give the one above it", root.display()),
        None => format!("build the tables with `{}`", solve_command(root, rule_set)),
    }
}

/// The shell command that builds `rule_set` under `root`.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
pub(crate) fn solve_command(root: &Path, rule_set: RuleSet) -> String {
    let mut command = String::from("merels solve");
    let morris = rule_set.morris();
    if morris.variant != Variant::default() {
        command += &format!(" --variant {}", morris.variant);
    }
    if rule_set.men != morris.variant.usual_men() {
        command += &format!(" --men {}", rule_set.men);
    }
    command.extend(morris.house_rules().map(|(rule, value)| format!(" --{rule} {value}")));
    if rule_set.draw_limit != RuleSet::default().draw_limit {
        command += &format!(" --draw-limit {}", rule_set.draw_limit);
    }
    #[cfg(not(target_family = "wasm"))]
    if super::default_root().is_none_or(|default| default != root) {
        let root = root.to_string_lossy();
        // A path on Windows holds no double quote, and its shells read no other kind.
        let quoted = match cfg!(windows) {
            true => format!("\"{root}\"").into(),
            false => shlex::try_quote(&root).unwrap_or_default(),
        };
        command += &format!(" --db {quoted}");
    }
    command
}
