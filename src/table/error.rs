//! The ways in which the tables can fail to answer.

use std::io;
use std::path::{Path, PathBuf};

use super::advice::{GET_DTC, how_to_get, how_to_get_pocket, remove_command};
use super::format::{LATE_PLIES, TableId};
use crate::index::Sector;
use crate::rules::{Impossible, RuleSet};

/// Why the tables gave no answer. Each message names the cause and what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The position does not occur in the game that the tables are for.
    #[error("impossible position: {0}")]
    Impossible(#[from] Impossible),
    /// The tables that hold the position have not been built.
    #[error(
        "there {} in {} for {rule_set}; {}",
        lacking(*sector),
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
    /// There is no pocket of this game, or it lacks files.
    #[error("there is no whole pocket in {} for {rule_set}; {}", root.display(), how_to_get_pocket(root, *rule_set))]
    #[non_exhaustive]
    NoPocket {
        /// The root.
        root: PathBuf,
        /// The game asked for, with no draw limit.
        rule_set: RuleSet,
    },
    /// The tables are a pack of outcomes alone, which cannot tell whether a win still fits in the
    /// draw limit after so many quiet plies.
    #[error(
        "a pack of outcomes alone answers up to {LATE_PLIES} quiet plies, but not {0} in this position; {GET_DTC}"
    )]
    NeedsDtc(u32),
    /// Writing here would replace tables, or mix a pack with solved ones. The path is their folder.
    #[error("{} holds other tables, which are never overwritten; choose another root, or remove them with `{}`", .0.display(), remove_command(.0))]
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
        /// How its host has failed.
        kind: FetchFault,
        /// What went wrong.
        cause: String,
    },
    /// A [`Fetcher`](crate::Fetcher) lacks bytes that it has now been asked for. Ask again once it has them.
    #[error("the tables have yet to be fetched")]
    Pending,
}

/// What "there" lacks: the table of `sector`, or all.
pub(crate) fn lacking(sector: Option<Sector>) -> String {
    sector.map_or("are no tables".into(), |sector| format!("is no table of {sector}"))
}

impl TableError {
    pub(super) fn no_sector(root: &Path, id: TableId) -> TableError {
        let (root, rule_set) = (root.into(), id.rule_set);
        match id.content.is_of_pocket() {
            true => TableError::NoPocket { root, rule_set },
            false => TableError::Missing { root, rule_set, sector: Some(id.sector) },
        }
    }

    /// For `map_err`: names what was being done to `path`.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> TableError {
        move |cause| TableError::Io { action, path: path.to_owned(), cause }
    }
}

/// The kinds of failure to fetch, for a page to word in its own language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FetchFault {
    /// No answer came.
    Offline,
    /// The host does not let the page's origin read it.
    NoCors,
    /// The host does not send the bytes that are asked for.
    NoRange,
    /// A reply ended early.
    Cut,
    /// The files are not those that were listed, or are damaged.
    Changed,
    /// There is no pack there.
    NotFound,
    /// The host answered with an error.
    Refused,
    /// One question would fetch more than it may.
    TooMuch,
}
