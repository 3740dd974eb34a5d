//! Checks tables without trusting the solver that made them.
//!
//! The verifier works forward from the files, with a board, moves and symmetries of its own.
//! `docs/verification.md` says why a full check is a proof, and what that proof still trusts.
//!
//! ```
//! use merels::verify::{Depth, Verifier};
//! use merels::{DrawLimit, Men, RuleSet, Solver};
//!
//! let root = tempfile::tempdir()?;
//! let rule_set = RuleSet::new(Men::new(3)?, DrawLimit::default());
//! Solver::new(root.path(), rule_set).run()?;
//!
//! let report = Verifier::new(root.path(), rule_set).run(Depth::All)?;
//! assert!(report.passed());
//! assert_eq!(report.proof.unwrap().first_moves.len(), 24);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bars;
mod board;
mod files;
mod game;
mod journal;
mod pack;
mod plain;
mod pocket;
mod proof;
mod report;
mod sample;
#[cfg(test)]
pub(crate) mod tests;
mod worth;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use files::Files;
use journal::Journal;
#[cfg(feature = "cli")]
pub(crate) use plain::OPENING_PLIES;
use report::Abort;
pub use report::{Digest, Fault, Proof, Report, VerifyError};

use crate::rules::{DrawLimit, RuleSet};
use crate::table::TableSet;
use crate::table::catalog::present;

/// How much to check. Each depth includes the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// That every file is there, whole and of the rule set, and that the digests are those on record.
    Checksums,
    /// Random positions of every sector, and all of the first four plies, against their successors.
    Sample {
        /// The same seed draws the same positions.
        seed: u64,
        /// How many positions to draw from each sector.
        per_sector: u32,
    },
    /// Every position against its successors, the counts in the files, and the index. A pack
    /// needs a [source](Verifier::source) for it.
    All,
}

/// A part of a run, with a progress of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Decoding and hashing the files.
    Files,
    /// Checking a sample.
    Sample,
    /// Checking every position.
    Values,
    /// Checking the slot of every arrangement.
    Index,
}

/// News from a run.
#[derive(Debug)]
#[non_exhaustive]
pub enum VerifyEvent<'a> {
    /// A piece of work starts.
    #[non_exhaustive]
    Checking {
        /// The part of the run.
        stage: Stage,
        /// How much of that part is done, from 0 to 1, leaving out what earlier runs did.
        fraction: f64,
        /// The file or sector.
        subject: &'a str,
    },
    /// The journal cannot be kept. The run goes on, but cannot be resumed.
    NoJournal(&'a io::Error),
}

/// A check of one rule set's tables. It never writes to their folder.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verifier {
    root: PathBuf,
    source: Option<PathBuf>,
    rule_set: RuleSet,
    threads: usize,
    stop: Arc<AtomicBool>,
    journal: Option<PathBuf>,
    restart: bool,
    pocket: bool,
}

impl Verifier {
    /// A check of the tables of `rule_set` under `root`, or if there are none, of its game's pocket.
    pub fn new(root: impl AsRef<Path>, rule_set: RuleSet) -> Verifier {
        let (source, threads, stop, journal, restart, pocket) = Default::default();
        Verifier {
            root: root.as_ref().into(),
            source,
            rule_set,
            threads,
            stop,
            journal,
            restart,
            pocket,
        }
    }

    /// The root of solved tables for [`Depth::All`] to prove, if the tables to check are a pack.
    /// The pack must then stand for the same values. They need not be the files it was made from.
    pub fn source(self, root: impl AsRef<Path>) -> Verifier {
        Verifier { source: Some(root.as_ref().into()), ..self }
    }

    /// Whether to check the pocket even if there are tables. No sample of a pocket is taken.
    pub fn pocket(self, pocket: bool) -> Verifier {
        Verifier { pocket, ..self }
    }

    /// The number of threads. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Verifier {
        Verifier { threads, ..self }
    }

    /// A flag that ends the run with [`VerifyError::Stopped`] soon after it is set.
    pub fn stop_flag(self, stop: Arc<AtomicBool>) -> Verifier {
        Verifier { stop, ..self }
    }

    /// Keeps a journal of [`Depth::All`] in `folder`, and skips the steps that the same program
    /// has passed on the same values. The journal is believed, so others must not write there.
    pub fn journal(self, folder: impl AsRef<Path>) -> Verifier {
        Verifier { journal: Some(folder.as_ref().into()), ..self }
    }

    /// Whether to empty the journal first.
    pub fn restart(self, restart: bool) -> Verifier {
        Verifier { restart, ..self }
    }

    /// Runs the check.
    ///
    /// # Errors
    ///
    /// Only if the check could not be made. What is wrong with the tables is in the report.
    pub fn run(&self, depth: Depth) -> Result<Report, VerifyError> {
        self.run_with(depth, |_| {})
    }

    /// As [`Verifier::run`], and tells `listener` how it goes, from any thread.
    pub fn run_with(
        &self,
        depth: Depth,
        listener: impl Fn(VerifyEvent) + Sync,
    ) -> Result<Report, VerifyError> {
        let folder = self.journal.as_ref().filter(|_| depth == Depth::All);
        let journal = folder.and_then(|folder| {
            let journal = Journal::open(folder, self.restart);
            journal.inspect_err(|error| listener(VerifyEvent::NoJournal(error))).ok()
        });
        let run = Run {
            root: &self.root,
            source: self.source.as_deref(),
            rule_set: self.rule_set,
            stop: &self.stop,
            journal: &journal.unwrap_or_default(),
            listener: &listener,
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let refused = |error| VerifyError::Resources(format!("cannot start threads: {error}"));
        let unlimited = self.rule_set.with_draw_limit(DrawLimit::NONE);
        let is_pocket = self.pocket
            || (self.source.is_none()
                && present(&self.root, self.rule_set)?.is_empty()
                && TableSet::find(&self.root, unlimited)?.is_some_and(|set| set.pocket.is_some()));
        let check = || if is_pocket { pocket::check(&run, depth) } else { run.check(depth) };
        pool.map_err(refused)?.install(check)
    }
}

/// What every part of a run needs.
struct Run<'a> {
    root: &'a Path,
    source: Option<&'a Path>,
    rule_set: RuleSet,
    stop: &'a AtomicBool,
    journal: &'a Journal,
    listener: &'a (dyn Fn(VerifyEvent) + Sync),
}

impl Run<'_> {
    fn go_on(&self) -> Result<(), Abort> {
        if self.stop.load(Ordering::Relaxed) {
            Err(Abort::Error(VerifyError::Stopped))
        } else {
            Ok(())
        }
    }

    fn tell(&self, stage: Stage, fraction: f64, subject: &str) {
        (self.listener)(VerifyEvent::Checking { stage, fraction, subject });
    }

    fn check(&self, depth: Depth) -> Result<Report, VerifyError> {
        let mut report = Report::new();
        let files = Files::check(self, &mut report)?;
        self.check_files(depth, &files, report)
    }

    fn check_files(
        &self,
        depth: Depth,
        files: &Files,
        mut report: Report,
    ) -> Result<Report, VerifyError> {
        // A full check hashes the values as it reads them, which saves decoding them twice.
        if depth != Depth::All || report.pack {
            files.hash(&mut report)?;
        }
        match depth {
            _ if !report.faults.is_empty() => {}
            Depth::All if report.pack => pack::check(self, files, &mut report)?,
            Depth::All => proof::check(self, files, &mut report)?,
            Depth::Sample { seed, per_sector } if !report.outcomes_only => {
                sample::check(self, &files.equations(report.dtm), (seed, per_sector), &mut report)?;
            }
            Depth::Sample { .. } | Depth::Checksums => {}
        }
        if depth == Depth::All && !report.pack {
            files.hash(&mut report)?;
        }
        report.dtm &= report.sectors > 0;
        // These come last, as a wrong position says more than a wrong digest.
        report.faults.extend(files::digest_faults(self.rule_set, &report.digests));
        if depth == Depth::All && report.passed() {
            let root = self.source.filter(|_| report.pack).unwrap_or(self.root);
            let proof = plain::Prober::new(root, self.rule_set).proof(report.dtm);
            report.proof = report.record(proof.map_err(Abort::from))?;
        }
        Ok(report)
    }
}
