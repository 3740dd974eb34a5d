//! `merels verify` as users meet it. The faults that need the table writer are planted by the
//! unit tests in `src/verify`.

#[cfg(feature = "cli")]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod library;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A root of its own with a copy of the shared tables, and their folder in it.
fn copy(men: u8, limit: &str) -> (TempDir, PathBuf) {
    let (root, name) = (tempfile::tempdir().unwrap(), format!("men{men}-limit-{limit}"));
    let folder = root.path().join(&name);
    fs::create_dir(&folder).unwrap();
    for file in files(&common::root(men, limit).join(name)) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
    (root, folder)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}
