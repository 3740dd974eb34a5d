//! Solving and verifying, which take minutes: they report progress, and Ctrl-C stops them.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use merels::verify::{Depth, Verifier, VerifyEvent};
use merels::{Men, SolveEvent, Solver};
use pyo3::prelude::*;

use crate::errors::{OrRaise, RulesError};
use crate::rules::Rules;
use crate::threads::watched;

/// Runs `work`, and calls `progress` from this thread with the news that `work` last gave.
fn reporting<T: Send>(
    py: Python<'_>,
    progress: Py<PyAny>,
    work: impl FnOnce(Arc<AtomicBool>, &(dyn Fn(f64, String) + Sync)) -> T + Send,
) -> PyResult<T> {
    let latest = Mutex::new(None);
    let swap =
        |news| std::mem::replace(&mut *latest.lock().unwrap_or_else(PoisonError::into_inner), news);
    watched(
        py,
        |stop| work(stop, &|fraction, doing| drop(swap(Some((fraction, doing))))),
        |py| swap(None).map_or(Ok(()), |news| progress.call1(py, news).map(drop)),
    )
}

#[pyfunction]
pub fn default_root() -> Option<PathBuf> {
    merels::default_root()
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    root: PathBuf,
    rules: Rules,
    kinds: (bool, bool),
    up_to: Option<i64>,
    room: (usize, Option<u64>),
    progress: Py<PyAny>,
) -> PyResult<()> {
    let up_to = up_to.map(|men| men.to_string().parse::<Men>()).transpose();
    let up_to = up_to.map_err(|error| RulesError::new_err(format!("up_to: {error}")))?;
    let ((dtm, pocket), (threads, memory)) = (kinds, room);
    let solver = Solver::new(root, rules.0).dtm(dtm).pocket(pocket).threads(threads);
    let solver = memory.into_iter().fold(solver, Solver::memory);
    let solver = up_to.into_iter().fold(solver, Solver::up_to);
    let solved = reporting(py, progress, |stop, tell| {
        solver.stop_flag(stop).run_with(|event| {
            if let SolveEvent::Solving { sector, fraction, .. } = event {
                tell(fraction, sector.to_string());
            }
        })
    });
    solved?.or_raise()
}

/// The report as JSON.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    root: PathBuf,
    rules: Rules,
    prove: bool,
    journal: Option<PathBuf>,
    threads: usize,
    progress: Py<PyAny>,
) -> PyResult<(bool, String)> {
    let verifier = Verifier::new(root, rules.0).threads(threads);
    let verifier = journal.into_iter().fold(verifier, Verifier::journal);
    let depth = if prove { Depth::All } else { Depth::Checksums };
    let report = reporting(py, progress, |stop, tell| {
        verifier.stop_flag(stop).run_with(depth, |event| {
            if let VerifyEvent::Checking { fraction, subject, .. } = event {
                tell(fraction, subject.into());
            }
        })
    });
    let report = report?.or_raise()?;
    Ok((report.passed(), serde_json::to_string(&report).expect("a report has only text as keys")))
}
