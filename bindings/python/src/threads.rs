//! Work on all cores, without the GIL, in a process that may fork or be interrupted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often the waiting thread looks for Ctrl-C, and reports progress.
const TICK: Duration = Duration::from_millis(50);

/// A value that each process makes for itself. The child of a fork, such as a data loader's worker,
/// has none of its parent's threads, so it can neither use their pool nor wait for their locks.
pub struct PerProcess<T>(Mutex<Option<(u32, Arc<T>)>>);

impl<T> PerProcess<T> {
    pub const fn new() -> PerProcess<T> {
        PerProcess(Mutex::new(None))
    }

    /// Python forks only under the GIL, so with the GIL held this lock is never copied shut.
    pub fn get(&self, _: Python<'_>, make: impl FnOnce() -> PyResult<T>) -> PyResult<Arc<T>> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = held.as_ref().filter(|(owner, _)| *owner == std::process::id()) {
            return Ok(value.clone());
        }
        let value = Arc::new(make()?);
        // To drop the parent's value would touch those threads and locks too.
        std::mem::forget(held.replace((std::process::id(), value.clone())));
        Ok(value)
    }
}

fn pool(py: Python<'_>) -> PyResult<Arc<ThreadPool>> {
    static POOL: PerProcess<ThreadPool> = PerProcess::new();
    let refused = |error| PyOSError::new_err(format!("cannot start threads: {error}"));
    POOL.get(py, || ThreadPoolBuilder::new().build().map_err(refused))
}

/// Runs `work`, whose parallel iterators get a thread for each core.
pub fn on_all_cores<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = pool(py)?;
    Ok(py.detach(|| pool.install(work)))
}

/// What `work` makes of each piece. A single one is not worth waking the threads for.
pub fn in_pieces<P: Send, T: Send>(
    py: Python<'_>,
    pieces: impl Iterator<Item = P>,
    work: impl Fn(P) -> T + Sync,
) -> PyResult<Vec<T>> {
    let pieces: Vec<P> = pieces.collect();
    match pieces.len() {
        0 | 1 => Ok(pieces.into_iter().map(work).collect()),
        _ => on_all_cores(py, || pieces.into_par_iter().map(&work).collect()),
    }
}

/// Runs `work` on a thread of its own, and calls `tick` while it waits. If that raises, or a signal
/// handler does, it sets the flag that `work` was given, waits for it to end, and raises too.
pub fn watched<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send,
    mut tick: impl FnMut(Python<'_>) -> PyResult<()> + Send,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    py.detach(|| {
        std::thread::scope(|scope| {
            let ((running, ended), flag) = (mpsc::channel::<()>(), stop.clone());
            let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(flag)
            })?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals().and_then(|()| tick(py)))
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// [`on_all_cores`] for work that takes long enough for Ctrl-C to matter.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send,
) -> PyResult<T> {
    let pool = pool(py)?;
    watched(py, |stop| pool.install(|| work(stop)), |_| Ok(()))
}
