//! Tables in a folder.
//!
//! Files are read and never mapped, since a process dies if a file that it has mapped is cut short,
//! as `cp` onto it does. Here the worst that can come of that is a block that fails its checksum.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::advice::how_to_mend;
use super::catalog::folder;
use super::format::TableId;
use super::reader::{FileBytes, TableFile, path};
use super::source::Source;
use super::{TableError, TableSet};
use crate::rules::RuleSet;

/// The tables that the process holds open, and how many it may for probes: half of macOS's default
/// limit. Nine men have nearly all their positions in fewer.
static HELD: AtomicUsize = AtomicUsize::new(0);
const MOST_HELD: usize = 128;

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

    /// A program may probe more tables than it may have files open, so only the first are held.
    fn open(&self, id: TableId) -> Result<TableFile, TableError> {
        let folder = folder(&self.0, id.rule_set);
        open(&self.0, id, |name| folder.join(name), HELD.load(Ordering::Relaxed) < MOST_HELD)
    }
}

#[cfg(not(target_family = "wasm"))]
impl TableFile {
    /// Opens the table `id` under `root`, and checks its header and its trailer. The file stays
    /// open, to be read through.
    pub fn open(root: &Path, id: TableId) -> Result<TableFile, TableError> {
        open(root, id, |name| folder(root, id.rule_set).join(name), true)
    }

    /// The same for a table that is not in its place yet.
    pub fn open_at(path: PathBuf, root: &Path, id: TableId) -> Result<TableFile, TableError> {
        open(root, id, |_| path.clone(), true)
    }
}

fn open(
    root: &Path,
    id: TableId,
    path: impl Fn(&str) -> PathBuf,
    hold: bool,
) -> Result<TableFile, TableError> {
    let file = |id, name: &str| Ok(Box::new(OnDisk::open(path(name), root, id, hold)?) as _);
    let table = TableFile::new(&file, root, id)?;
    table.tally()?;
    Ok(table)
}

#[derive(Debug)]
struct OnDisk {
    path: PathBuf,
    root: PathBuf,
    id: TableId,
    len: u64,
    /// Without one, the file is opened for each read.
    held: Option<File>,
}

impl OnDisk {
    fn open(path: PathBuf, root: &Path, id: TableId, hold: bool) -> Result<OnDisk, TableError> {
        let mut bytes = OnDisk { path, root: root.into(), id, len: 0, held: None };
        let file = File::open(&bytes.path).map_err(|error| bytes.failure(error))?;
        bytes.len = file.metadata().map_err(|error| bytes.failure(error))?.len();
        bytes.held = hold.then_some(file);
        HELD.fetch_add(hold.into(), Ordering::Relaxed);
        Ok(bytes)
    }

    fn failure(&self, error: io::Error) -> TableError {
        match error.kind() {
            io::ErrorKind::NotFound => TableError::no_sector(&self.root, self.id),
            io::ErrorKind::UnexpectedEof => self.damaged("it is cut short".into()),
            _ => TableError::io("read", &self.path)(error),
        }
    }
}

impl Drop for OnDisk {
    fn drop(&mut self) {
        HELD.fetch_sub(self.held.is_some().into(), Ordering::Relaxed);
    }
}

impl FileBytes for OnDisk {
    fn len(&self) -> u64 {
        self.len
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, TableError> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let read = match &self.held {
            Some(file) => read_at(file, &mut bytes, range.start),
            None => File::open(&self.path).and_then(|file| read_at(&file, &mut bytes, range.start)),
        };
        read.map(|()| bytes).map_err(|error| self.failure(error))
    }

    fn damaged(&self, fault: String) -> TableError {
        let (path, advice) = (path(&self.root, self.id), how_to_mend(&self.root, self.id));
        TableError::Damaged { path, fault, cure: advice }
    }
}

/// Fills `bytes` from `offset` on, whatever other threads read meanwhile.
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    cfg_select! {
        unix => std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset),
        windows => {
            let read = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
            if read == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
        }
        _ => {
            // WebAssembly has no other threads.
            io::Seek::seek(&mut &*file, io::SeekFrom::Start(offset))?;
            io::Read::read_exact(&mut &*file, bytes)
        }
    }
}
