//! Tables in a folder, each file mapped into memory and read with no copy.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::catalog::is_pack_throughout;
use super::format::{Content, TableId};
use super::reader::{Bytes, TableFile, path};
use super::source::Source;
use super::{TableError, TableSet, solve_command};
use crate::rules::RuleSet;

#[derive(Debug)]
pub(crate) struct Disk(pub PathBuf);

impl Source for Disk {
    fn root(&self) -> &Path {
        &self.0
    }

    fn sets(&self) -> Result<Vec<TableSet>, TableError> {
        TableSet::list(&self.0)
    }

    fn find(&self, rule_set: RuleSet) -> Result<Option<TableSet>, TableError> {
        TableSet::find(&self.0, rule_set)
    }

    fn open(&self, id: TableId) -> Result<TableFile, TableError> {
        TableFile::open(&self.0, id)
    }
}

impl TableFile {
    /// Opens the table `id` under `root`, and checks its header and its trailer.
    pub fn open(root: &Path, id: TableId) -> Result<TableFile, TableError> {
        TableFile::open_at(path(root, id), root, id)
    }

    /// The same for a table that is not in its place yet.
    pub fn open_at(path: PathBuf, root: &Path, id: TableId) -> Result<TableFile, TableError> {
        let map = map(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => TableError::no_sector(root, id),
            _ => TableError::io("read", &path)(error),
        })?;
        let file = TableFile::new(Box::new(Mapped { root: root.into(), id, map }), root, id)?;
        file.tally()?;
        Ok(file)
    }
}

#[derive(Debug)]
struct Mapped {
    root: PathBuf,
    id: TableId,
    map: Map,
}

impl Bytes for Mapped {
    fn len(&self) -> u64 {
        self.map.len() as u64
    }

    fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, TableError> {
        Ok(Cow::Borrowed(&self.map[range.start as usize..range.end as usize]))
    }

    fn damaged(&self, fault: String) -> TableError {
        let Mapped { root, id, .. } = self;
        let cure = if is_pack_throughout(root, id.rule_set).unwrap_or(false) {
            "copy it again, or delete it and run `merels pack` again".into()
        } else {
            let dtm = id.content == Content::Dtm;
            format!("run `{}` to rebuild it", solve_command(root, id.rule_set, dtm))
        };
        TableError::Damaged { path: path(root, *id), fault, cure }
    }
}

#[cfg(not(target_family = "wasm"))]
type Map = memmap2::Mmap;
#[cfg(target_family = "wasm")]
type Map = Vec<u8>;

#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code)]
fn map(path: &Path) -> io::Result<Map> {
    let file = std::fs::File::open(path)?;
    // SAFETY: the mapping is sound as long as the file does not change. merels publishes a table
    // by renaming it and never writes to it again, and `docs/tables.md` asks the same of others.
    unsafe { Map::map(&file) }
}

#[cfg(target_family = "wasm")]
fn map(path: &Path) -> io::Result<Map> {
    std::fs::read(path)
}
