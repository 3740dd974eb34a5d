//! A worker pool: a few threads that take one kind of blocking job in turn, from a short queue.
//!
//! Each kind has threads of its own, so none can hold up another. The runtime's own pool would
//! also pass the large buffers of searches around all its threads, and the allocator keeps a heap
//! for each.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::limits::lock;
use crate::service::{ApiError, Code, Result};

type BlockingJob = Box<dyn FnOnce() + Send>;

/// Clones share the pool. Its threads end when the last is dropped.
#[derive(Clone)]
pub(super) struct WorkerPool {
    queue: mpsc::Sender<BlockingJob>,
    places: Arc<Semaphore>,
}

impl WorkerPool {
    /// There are more threads than cores, because a probe may be waiting for the disk.
    pub fn probes() -> io::Result<WorkerPool> {
        WorkerPool::new(2 * thread::available_parallelism().map_or(1, usize::from), 1024)
    }

    pub fn saves() -> io::Result<WorkerPool> {
        WorkerPool::new(8, 1024)
    }

    /// A search takes up to a second, so the queue holds about eight seconds of them.
    pub fn searches(at_once: usize) -> io::Result<WorkerPool> {
        WorkerPool::new(at_once, 8 * at_once)
    }

    fn new(threads: usize, waiting: usize) -> io::Result<WorkerPool> {
        let (queue, jobs) = mpsc::channel::<BlockingJob>();
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..threads {
            let (jobs, runtime) = (jobs.clone(), Handle::current());
            thread::Builder::new().spawn(move || {
                let _may_spawn_tasks = runtime.enter();
                for job in std::iter::from_fn(|| lock(&jobs).recv().ok()) {
                    // A panic has been printed, and fails its own request by sending no answer.
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            })?;
        }
        Ok(WorkerPool { queue, places: Arc::new(Semaphore::new(threads + waiting)) })
    }

    /// Runs `job` in its turn, or refuses if the queue is full.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = self.places.clone().try_acquire_owned();
        self.enqueue(Some(place.map_err(|_| Code::Busy.because("the server is busy"))?), job).await
    }

    /// Runs `job` in its turn however long the queue is, for work that something else bounds.
    pub async fn run_without_fail<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.enqueue(None, job).await
    }

    /// The job keeps its `place` until its turn is over, even if the client has hung up.
    async fn enqueue<T: Send + 'static>(
        &self,
        place: Option<OwnedSemaphorePermit>,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let job = move || {
            let result = (!reply.is_closed()).then(job);
            drop(place);
            if let Some(result) = result {
                let _ = reply.send(result);
            }
        };
        self.queue.send(Box::new(job)).map_err(ApiError::internal)?;
        answer.await.map_err(|_| ApiError::internal("a request was lost to a panic"))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_pool_refuses_and_a_panic_is_one_error() {
        let pool = WorkerPool::new(1, 0).unwrap();
        let (release, held) = mpsc::channel();
        let (first, second) = tokio::join!(pool.run(move || Ok(held.recv())), async {
            let refused = pool.run(|| Ok(())).await;
            release.send(()).unwrap();
            refused
        });
        assert!(first.is_ok());
        assert_eq!(second.unwrap_err().code, Code::Busy);
        let panicked = pool.run::<()>(|| panic!("planted")).await;
        assert_eq!(panicked.unwrap_err().code, Code::Internal);
        assert!(pool.run_without_fail(|| Ok(())).await.is_ok());
    }
}
