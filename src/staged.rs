//! Files that are written under a temporary name, and then take their place whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A file that is removed when dropped, unless it was published.
pub(crate) struct Staged(NamedTempFile);

impl Staged {
    /// An empty file in `folder`, with a name that ends in `suffix`.
    pub fn new(folder: &Path, suffix: &str) -> io::Result<Staged> {
        Staged::with(&mut File::options(), folder, suffix)
    }

    /// The same, opened by `options`. Left to itself, `tempfile` would hide the file from other
    /// users and from a web server, and would drop the code of an error.
    pub fn with(options: &mut OpenOptions, folder: &Path, suffix: &str) -> io::Result<Staged> {
        let create = |path: &Path| options.read(true).write(true).create_new(true).open(path);
        tempfile::Builder::new().suffix(suffix).make_in(folder, create).map(Staged)
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Syncs the file to disk and only then renames it, so no crash leaves part of it in view.
    /// A power cut may undo the rename.
    pub fn publish(self, path: &Path) -> io::Result<()> {
        self.publish_over(path, || File::options().write(true).open(path))
    }

    /// The same. Some file systems of Windows cannot replace a file that is open. There `open` gives
    /// that file, and it is overwritten while this whole copy still stands beside it.
    pub fn publish_over(
        mut self,
        path: &Path,
        open: impl FnOnce() -> io::Result<File>,
    ) -> io::Result<()> {
        self.file().sync_all()?;
        // Unlike `persist`, this can replace an open file on the other file systems.
        match fs::rename(self.path(), path) {
            Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
                let mut old = open()?;
                // A full disk refuses this, before any byte has changed.
                old.set_len(self.file().metadata()?.len())?;
                self.0.disable_cleanup(true);
                old.rewind()?;
                self.file().rewind()?;
                io::copy(&mut self.file(), &mut old)?;
                old.sync_all().map(|()| self.0.disable_cleanup(false))
            }
            renamed => renamed.map(|()| self.0.disable_cleanup(true)),
        }
    }

    /// Writes `bytes`, and publishes the file.
    pub fn publish_with(self, bytes: &[u8], path: &Path) -> io::Result<()> {
        self.file().write_all(bytes)?;
        self.publish(path)
    }
}
