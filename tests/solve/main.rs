//! Solving, storing and packing small games, and all that can go wrong on the way.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/positions.rs"]
mod positions;
#[path = "../common/textbook.rs"]
mod textbook;

mod advice;
mod commands;
mod damage;
mod family;
mod house;
#[cfg(unix)]
mod interruptions;
mod packs;
mod stats;
mod values;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The program, on the tables under `root`.
fn merels(root: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.args(arguments.split_whitespace()).arg("--db").arg(root);
    command
}

/// Checks a run's exit status, and that what it printed holds all of `words`.
#[track_caller]
fn expect(output: Output, status: i32, words: &[&str]) {
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{text}");
    assert!(words.iter().all(|word| text.contains(word)), "wanted {words:?} in: {text}");
}

/// Every file in the folder of `men` men and the default limit.
fn files(root: &Path, men: u8) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(folder(root, men)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into(), fs::read(entry.path()).unwrap())).collect()
}

/// The tables of four men, in a root that had none to share.
fn solved_alone() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    merels::Solver::new(&root, common::rule_set(4, "50")).run().unwrap();
    root
}

fn folder(root: &Path, men: u8) -> PathBuf {
    root.join(format!("men{men}-limit-50"))
}

/// A copy of the shared tables of `men` men and the default limit, to do harm to.
fn own_copy(men: u8) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(folder(root.path(), men)).unwrap();
    for (name, bytes) in files(&common::root(men, "50"), men) {
        fs::write(folder(root.path(), men).join(name), bytes).unwrap();
    }
    root
}
