//! Tables whose bytes must be fetched, such as a pack on a web host.
//!
//! Nothing here waits. A read of bytes that are not at hand fails with [`TableError::Pending`], and
//! the [`Fetcher`] notes them. Its owner then fetches all that were noted, at once, and asks the
//! whole question again. So the engine and the review stay plain code, and the round trips are as
//! few as the reads that depend on each other, wherever loops use [`together`].

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::catalog::{folder_name, ids_among, rule_set_of};
use super::format::{Content, TableId};
use super::reader::{FileBytes, TableFile};
use super::source::Source;
use super::{FetchFault, TableError, TableSet};
use crate::rules::RuleSet;

/// What fetches files. They are named from the root, as in `men9-limit-50/3-3_0-0.wdl`.
pub trait Fetcher: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Every file with its length.
    fn list(&self) -> Result<Vec<(String, u64)>, Unfetched>;

    /// Exactly the bytes of `range`. Unless they are `needed`, the answer is right without them.
    fn read(&self, file: &str, range: Range<u64>, needed: bool) -> Result<Vec<u8>, Unfetched>;

    /// Some bytes were not what they should be, so none should be kept.
    fn distrust(&self);
}

/// Why a [`Fetcher`] has no answer.
#[derive(Debug)]
pub enum Unfetched {
    /// It has noted the question.
    Pending,
    /// It has tried, and these are the kind of failure and its cause in words.
    Failed(FetchFault, String),
}

impl Unfetched {
    fn at(self, path: PathBuf) -> TableError {
        match self {
            Unfetched::Pending => TableError::Pending,
            Unfetched::Failed(kind, cause) => TableError::Fetch { path, kind, cause },
        }
    }
}

/// An error that may only say that bytes have yet to be fetched.
pub(crate) trait MayWait {
    fn is_pending(&self) -> bool;
}

impl MayWait for TableError {
    fn is_pending(&self) -> bool {
        matches!(self, TableError::Pending)
    }
}

/// Collects `results`, going on past those that wait for bytes, so that one round trip serves all.
pub(crate) fn together<T, E: MayWait>(
    results: impl IntoIterator<Item = Result<T, E>>,
) -> Result<Vec<T>, E> {
    let results = results.into_iter();
    let (mut all, mut pending) = (Vec::with_capacity(results.size_hint().0), None);
    for result in results {
        match result {
            Ok(value) => all.push(value),
            Err(error) if error.is_pending() => pending = Some(error),
            Err(error) => return Err(error),
        }
    }
    pending.map_or(Ok(all), Err)
}

thread_local!(static NEEDED: Cell<bool> = const { Cell::new(true) });

/// The result of `work` that an answer can do without, or none if its bytes are not at hand. They
/// are fetched only while there is time to spare.
pub(crate) fn if_at_hand<T, E: MayWait>(
    work: impl FnOnce() -> Result<T, E>,
) -> Result<Option<T>, E> {
    let outer = NEEDED.replace(false);
    let result = work();
    NEEDED.set(outer);
    match result {
        Err(error) if error.is_pending() => Ok(None),
        result => result.map(Some),
    }
}

#[derive(Debug)]
pub(crate) struct Remote {
    root: PathBuf,
    fetcher: Arc<dyn Fetcher>,
    listed: OnceLock<BTreeMap<RuleSet, FolderListing>>,
}

/// One rule set's files.
#[derive(Debug, Default)]
struct FolderListing {
    lengths: HashMap<String, u64>,
    found: OnceLock<Option<TableSet>>,
}

impl Remote {
    pub fn new(root: &str, fetcher: Arc<dyn Fetcher>) -> Remote {
        Remote { root: root.into(), fetcher, listed: OnceLock::new() }
    }

    fn listed(&self) -> Result<&BTreeMap<RuleSet, FolderListing>, TableError> {
        if let Some(listed) = self.listed.get() {
            return Ok(listed);
        }
        let mut folders = HashMap::<String, FolderListing>::new();
        for (path, length) in self.fetcher.list().map_err(|why| why.at(self.root.clone()))? {
            if let Some((folder, file)) = path.split_once('/') {
                folders.entry(folder.into()).or_default().lengths.insert(file.into(), length);
            }
        }
        let named = |(name, listed): (String, _)| Some((rule_set_of(&name)?, listed));
        Ok(self.listed.get_or_init(|| folders.into_iter().filter_map(named).collect()))
    }
}

impl Source for Remote {
    fn root(&self) -> &Path {
        &self.root
    }

    fn sets(&self) -> Result<Vec<TableSet>, TableError> {
        let found = together(self.listed()?.keys().map(|&rule_set| self.find(rule_set)))?;
        Ok(found.into_iter().flatten().collect())
    }

    fn find(&self, rule_set: RuleSet) -> Result<Option<TableSet>, TableError> {
        let Some(FolderListing { lengths, found }) = self.listed()?.get(&rule_set) else {
            return Ok(None);
        };
        if let Some(found) = found.get() {
            return Ok(found.clone());
        }
        let ids = ids_among(rule_set, lengths);
        let first = ids.iter().find(|id| id.content == Content::Outcomes);
        let packed = first.map_or(Ok(false), |&id| self.open(id).map(|it| it.header().is_packed()));
        let set = TableSet::of(rule_set, lengths, packed?, |&length| length);
        Ok(found.get_or_init(|| set).clone())
    }

    fn open(&self, id: TableId) -> Result<TableFile, TableError> {
        let lengths = self.listed()?.get(&id.rule_set).map(|set| &set.lengths);
        let open = |id: TableId, file: &str| {
            let length = lengths.and_then(|lengths| lengths.get(file));
            let mut bytes = Fetched {
                len: *length.ok_or_else(|| TableError::no_sector(&self.root, id))?,
                name: format!("{}/{file}", folder_name(id.rule_set)),
                root: self.root.clone(),
                fetcher: self.fetcher.clone(),
                whole: None,
            };
            // A pocket's files are small, and a reply reads all over a few of them.
            bytes.whole =
                id.content.is_of_pocket().then(|| bytes.read(0..bytes.len)).transpose()?;
            Ok(Box::new(bytes) as _)
        };
        TableFile::new(&open, &self.root, id)
    }
}

#[derive(Debug)]
struct Fetched {
    root: PathBuf,
    name: String,
    len: u64,
    fetcher: Arc<dyn Fetcher>,
    whole: Option<Vec<u8>>,
}

impl FileBytes for Fetched {
    fn len(&self) -> u64 {
        self.len
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, TableError> {
        if let Some(whole) = &self.whole {
            return Ok(whole[range.start as usize..range.end as usize].to_vec());
        }
        match self.fetcher.read(&self.name, range.clone(), NEEDED.get()) {
            Ok(bytes) if bytes.len() as u64 == range.end - range.start => Ok(bytes),
            Ok(_) => Err(self.damaged("a part of it has the wrong length".into())),
            Err(Unfetched::Pending) => Err(TableError::Pending),
            Err(why) => Err(why.at(self.root.join(&self.name))),
        }
    }

    fn damaged(&self, fault: String) -> TableError {
        self.fetcher.distrust();
        let cause = format!("{fault}, so the pack is damaged or has changed");
        TableError::Fetch { path: self.root.join(&self.name), kind: FetchFault::Changed, cause }
    }
}
