//! What a run of the verifier found.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{Serialize, Serializer};

use crate::rules::Side;
use crate::table::{TableError, Value};

/// The findings of a run that came to its end. The tables passed if [`Report::passed`] says so.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The files that are whole.
    pub files: usize,
    /// The names of the files that a complete set has and this one lacks.
    pub missing: Vec<String>,
    /// The command that builds those, unless the tables are a pack.
    pub build_command: Option<String>,
    /// Whether the files are a pack. Each stored table then decodes to its source's values.
    pub pack: bool,
    /// Whether the files are a [`Pocket`](crate::Pocket).
    pub pocket: bool,
    /// How many tables are derived from others. They have no values to hash, so the digest that
    /// they carry is taken as it is, unless a full check works their values out.
    pub derived: usize,
    /// Whether they are a pack without dtc, whose values cannot be checked against successors.
    pub outcomes_only: bool,
    /// A digest for each kind of table of which every file is whole.
    pub digests: Vec<Digest>,
    /// The sectors whose positions were checked against their successors.
    pub sectors: usize,
    /// The positions checked. In a full check, the arrangements with no symmetry removed.
    pub positions: u64,
    /// Whether their distances to the end were checked too.
    pub dtm: bool,
    /// The steps of a full check: one for each sector and distance, and those of the index.
    pub steps: usize,
    /// How many of the steps an earlier run had done.
    pub resumed_steps: usize,
    /// What is wrong. A full check stops at the first sector, or pair of sectors, with a fault.
    pub faults: Vec<Fault>,
    /// What is proved, after a full check of a complete set without a fault.
    pub proof: Option<Proof>,
    /// In its place for a pocket: the sides that it is proved never to lose for, from the start.
    pub unbeatable: Vec<Side>,
}

impl Report {
    /// Not `Default`, which would let anybody make a report that has passed.
    pub(super) fn new() -> Report {
        Report {
            files: 0,
            missing: Vec::new(),
            build_command: None,
            pack: false,
            pocket: false,
            derived: 0,
            outcomes_only: false,
            digests: Vec::new(),
            sectors: 0,
            positions: 0,
            dtm: false,
            steps: 0,
            resumed_steps: 0,
            faults: Vec::new(),
            proof: None,
            unbeatable: Vec::new(),
        }
    }

    /// Whether nothing is wrong and nothing is missing.
    pub fn passed(&self) -> bool {
        self.faults.is_empty() && self.missing.is_empty()
    }
}

/// The digest of one kind of table, as `docs/verification.md` defines it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Digest {
    /// `outcomes`, `dtc` or `dtm`.
    pub content: &'static str,
    /// The BLAKE3 hash, in hexadecimal.
    pub blake3: String,
    /// Whether it is the one on record, if this rule set has one.
    pub matches: Option<bool>,
}

/// The values under perfect play that a full check establishes, all for White.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The value of the start.
    pub start: Value,
    /// The value of each first move, by the name of its point.
    pub first_moves: BTreeMap<String, Value>,
}

/// Something that is wrong. It prints as a sentence with all of its fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The file, unless the fault lies in the program or in the set as a whole.
    #[serde(serialize_with = "lossy")]
    pub file: Option<PathBuf>,
    /// The position, as `merels probe` reads it.
    pub position: Option<String>,
    /// What the tables hold.
    pub found: Option<String>,
    /// What they should hold.
    pub expected: Option<String>,
    message: String,
}

fn lossy<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(serializer)
}

impl Fault {
    pub(super) fn new(file: Option<PathBuf>, text: String) -> Fault {
        let message = file.as_ref().map_or(text.clone(), |at| format!("{}: {text}", at.display()));
        Fault { file, position: None, found: None, expected: None, message }
    }

    /// `what` is `found` and should be `expected`.
    pub(super) fn mismatch(
        file: Option<PathBuf>,
        what: &str,
        found: String,
        expected: String,
    ) -> Fault {
        let fault = Fault::new(file, format!("{what}: found {found}, expected {expected}"));
        Fault { found: Some(found), expected: Some(expected), ..fault }
    }

    /// A position disagrees with its successors.
    pub(super) fn value(file: PathBuf, position: String, found: String, expected: String) -> Fault {
        let fault = Fault::mismatch(Some(file), &format!("`{position}`"), found, expected);
        Fault { position: Some(position), ..fault }
    }

    /// `text` is true of a position in `file`.
    pub(super) fn at(file: PathBuf, position: String, text: &str) -> Fault {
        let fault = Fault::new(Some(file), format!("`{position}` {text}"));
        Fault { position: Some(position), ..fault }
    }

    /// The program's index is wrong, whatever the files hold.
    pub(super) fn index([mover, opponent]: [u8; 2], text: &str) -> Fault {
        let text =
            format!("the index of {mover} against {opponent} {text}; this is a bug in merels");
        Fault::new(None, text)
    }
}

impl From<TableError> for Fault {
    fn from(error: TableError) -> Fault {
        let file = match &error {
            TableError::Damaged { path, .. }
            | TableError::NewerFormat { path, .. }
            | TableError::OtherRules { path, .. }
            | TableError::Io { path, .. } => Some(path.clone()),
            _ => None,
        };
        Fault { file, ..Fault::new(None, error.to_string()) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Why a run did not come to its end. A fault in the tables is no error, but part of the report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// There are no tables of the rule set, or their folder cannot be read.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A full check was asked of a pack, without a fit [source](super::Verifier::source).
    #[error(
        "a pack does not store every value, so its proof needs a source: all the tables that \
         `merels solve` builds for its rules, with dtm if the pack has dtm"
    )]
    Pack,
    /// The system refused the threads or the memory.
    #[error("{0}")]
    Resources(String),
    /// The stop flag was set.
    #[error("stopped")]
    Stopped,
}

/// Why a step of a run ended early.
#[derive(Debug)]
pub(super) enum Abort {
    Faults(Vec<Fault>),
    Error(VerifyError),
}

impl From<Fault> for Abort {
    fn from(fault: Fault) -> Abort {
        Abort::Faults(vec![fault])
    }
}

impl From<TableError> for Abort {
    fn from(error: TableError) -> Abort {
        Fault::from(error).into()
    }
}

impl Report {
    /// The result of a step that passed. The faults of one that failed join the report.
    pub(super) fn record<T>(&mut self, step: Result<T, Abort>) -> Result<Option<T>, VerifyError> {
        match step {
            Ok(value) => return Ok(Some(value)),
            Err(Abort::Error(error)) => return Err(error),
            Err(Abort::Faults(faults)) => {
                for fault in faults {
                    if !self.faults.contains(&fault) {
                        self.faults.push(fault);
                    }
                }
            }
        }
        Ok(None)
    }
}
