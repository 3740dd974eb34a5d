//! The retrograde solver. `docs/solver.md` explains it.
//!
//! Positions are bits in matrices whose rows stand for one ring and whose lanes stand for another
//! ([`grid`], [`lanes`], [`sheet`]). A move then takes whole rows to whole rows ([`steps`],
//! [`sweep`]), and the only other operation is a transposition. Plies that cannot be undone take
//! one sweep ([`exits`]), and the others are followed ply by ply ([`cycles`]).

mod book;
mod cycles;
mod error;
mod exits;
mod geometry;
mod grid;
mod job;
mod kernel;
mod lanes;
mod load;
mod memory;
mod metric;
mod plan;
mod pocket;
mod save;
mod sheet;
mod shuttle;
mod steps;
mod stored;
mod sweep;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use error::SolveError;
pub(crate) use kernel::Kernels;
pub use plan::Plan;

use crate::index::Sector;
use crate::rules::{DrawLimit, Men, RuleSet};
use crate::table::TableError;
use crate::table::catalog::{folder, is_pack_throughout, present, rule_sets};
use crate::table::format::Content;
use crate::table::writer::Folder;
use exits::Exits;
use geometry::Geometry;
use job::Job;
use kernel::{Bytes, Outcomes};
use metric::Metric;
use plan::Task;
use pocket::Caution;

/// Below one new loss in this many slots, the wins that follow are quicker position by position.
const SPARSITY: u64 = 750;

/// The most tiles that a thread takes at once. They differ so much in size that rayon's own larger
/// shares would leave threads idle at the end of every pass.
const TILES_AT_ONCE: usize = 16;

/// What a solve tells whoever watches it.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolveEvent<'a> {
    /// The work is known, and is about to start if there is room for it.
    Planned(&'a Plan),
    /// A sector is starting, together with the one that its slides lead to.
    #[non_exhaustive]
    Solving {
        /// The sector.
        sector: Sector,
        /// Whether this is the pass for distances to the end.
        dtm: bool,
        /// The share of this run's expected time that is behind it, from 0 to 1.
        fraction: f64,
    },
}

/// Builds one rule set's tables, or carries on with them. Missing and damaged ones are built, and
/// the rest are left alone. [`Database`](crate::Database) has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    root: PathBuf,
    rule_set: RuleSet,
    dtm: bool,
    up_to: Option<u8>,
    threads: usize,
    stop: Arc<AtomicBool>,
    pub(crate) kernels: Kernels,
    pub(crate) sparsity: u64,
    longest: u8,
    pocket: bool,
    caution: Option<Caution>,
}

impl Solver {
    /// A solver of all of `rule_set` under `root`.
    pub fn new(root: impl AsRef<Path>, rule_set: RuleSet) -> Solver {
        let (root, kernels) = (root.as_ref().into(), Kernels::fastest());
        Solver {
            root,
            rule_set,
            dtm: false,
            up_to: None,
            threads: 0,
            stop: Arc::default(),
            kernels,
            sparsity: SPARSITY,
            longest: crate::table::format::LONGEST,
            pocket: false,
            caution: None,
        }
    }

    /// Adds distances to the end of the game. The rule set must have no draw limit.
    pub fn dtm(self, dtm: bool) -> Solver {
        Solver { dtm, ..self }
    }

    /// Builds only the endings in which both hands are empty, with at most `men` men a side.
    pub fn up_to(self, men: Men) -> Solver {
        Solver { up_to: Some(men.get()), ..self }
    }

    /// Builds the game's [`Pocket`](crate::Pocket) in place of its tables, and needs none of them.
    /// The draw limit, [`Solver::dtm`] and [`Solver::up_to`] then make no difference.
    pub fn pocket(self, pocket: bool) -> Solver {
        Solver { pocket, ..self }
    }

    /// Uses this many threads. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads, ..self }
    }

    /// Ends the solve with [`SolveError::Stopped`] soon after `stop` is set.
    pub fn stop_flag(self, stop: Arc<AtomicBool>) -> Solver {
        Solver { stop, ..self }
    }

    /// Solves.
    ///
    /// # Errors
    ///
    /// Refuses at once if the memory or the disk is too small, or another solve is running there.
    pub fn run(&self) -> Result<(), SolveError> {
        self.run_with(|_| {})
    }

    /// Solves, and tells `watch` how it goes.
    pub fn run_with(&self, mut watch: impl FnMut(SolveEvent<'_>) + Send) -> Result<(), SolveError> {
        if self.pocket { self.build_pocket(&mut watch) } else { self.solve(&mut watch) }
    }

    fn thread_pool(&self) -> Result<rayon::ThreadPool, SolveError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(|error| SolveError::Threads(error.to_string()))
    }

    fn check_stop(&self) -> Result<(), SolveError> {
        if self.stop.load(Ordering::Relaxed) { Err(SolveError::Stopped) } else { Ok(()) }
    }

    fn solve(&self, watch: &mut (dyn FnMut(SolveEvent<'_>) + Send)) -> Result<(), SolveError> {
        if self.dtm && self.rule_set.draw_limit != DrawLimit::NONE {
            return Err(SolveError::DtmUnderLimit);
        }
        self.rule_set.checked()?;
        if is_pack_throughout(&self.root, self.rule_set)? {
            return Err(TableError::Occupied(folder(&self.root, self.rule_set)).into());
        }
        let folder = Folder::lock(&self.root, self.rule_set)?;
        // Only a pack has these, so they are strays here.
        let mut strays = present(&self.root, self.rule_set)?;
        strays.retain(|id| id.content == Content::LateDtc);
        folder.remove(&strays)?;
        let pool = self.thread_pool()?;
        let job = Job {
            root: &self.root,
            rule_set: self.rule_set,
            kernels: self.kernels,
            sparsity: self.sparsity,
            longest: self.longest,
            caution: self.caution,
            geometry: Geometry::new(self.rule_set.morris()),
            pool: Default::default(),
            batches: Default::default(),
            folder: &folder,
            stop: &self.stop,
            drafts: Default::default(),
            syncing: Default::default(),
        };
        let solved = pool.install(|| self.plan_and_solve(&job, watch));
        solved.and(job.wait_for(|_, _| true))
    }

    fn plan_and_solve(
        &self,
        job: &Job,
        mut watch: impl FnMut(SolveEvent<'_>),
    ) -> Result<(), SolveError> {
        let (mut tasks, mut damaged, mut finished_slots) = (Vec::new(), Vec::new(), 0);
        // Parents first: a finished table that is derived is still solved for one that reads it.
        let (mut read, others) = (HashSet::new(), rule_sets(&self.root)?);
        for task in Task::all(self.rule_set, self.up_to, [self.dtm, self.caution.is_some()])
            .into_iter()
            .rev()
        {
            job.check_stop()?;
            // A sector's outcomes are the sign that it is there, so they come last.
            for id in task.tables(self.rule_set).into_iter().rev() {
                job.folder.share(&self.root, &others, id);
            }
            let is_wanted = task.is_derived(self.rule_set) && read.contains(&task.sector);
            if task.is_done(&self.root, self.rule_set, &mut damaged)? && !is_wanted {
                finished_slots += task.slots();
            } else {
                read.extend(task.sector.children());
                tasks.push(task);
            }
        }
        tasks.reverse();
        damaged.reverse();
        let cpu_seconds: f64 = tasks.iter().map(|task| task.cpu_seconds()).sum();
        let threads = rayon::current_num_threads();
        let cores =
            std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
        let plan = Plan {
            slots: tasks.iter().map(|task| task.slots()).sum(),
            finished_slots,
            damaged,
            threads,
            seconds: cpu_seconds / cores as f64,
            memory: tasks.iter().map(|task| task.memory_bytes()).max().unwrap_or(0),
            disk: tasks.iter().map(|task| task.disk_bytes(self.rule_set)).sum(),
        };
        watch(SolveEvent::Planned(&plan));
        plan.check_room(job.folder.path())?;

        let mut behind = 0.0;
        let mut announce = |task: &Task| {
            watch(SolveEvent::Solving {
                sector: task.sector,
                dtm: task.dtm,
                fraction: behind / cpu_seconds,
            });
            behind += task.cpu_seconds();
        };
        let (outcomes, dtm) = tasks.split_at(tasks.partition_point(|task| !task.dtm));
        solve_tasks::<Outcomes>(job, outcomes, &mut announce)?;
        solve_tasks::<Bytes>(job, dtm, &mut announce)
    }
}

fn solve_tasks<M: Metric>(
    job: &Job,
    tasks: &[Task],
    announce: &mut impl FnMut(&Task),
) -> Result<(), SolveError> {
    let mut exits = Exits::<M>::new();
    for task in tasks {
        announce(task);
        job.drop_drafts_before(task.sector);
        match job.caution {
            Some(_) if task.sector.partner().is_some() => {
                cycles::solve_for_pocket(job, task.sector)?;
            }
            None if task.sector.has_dtc() => cycles::solve::<M>(job, task.sector)?,
            _ => exits.solve(job, task.sector)?,
        }
    }
    Ok(())
}
