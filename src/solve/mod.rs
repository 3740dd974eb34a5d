//! The retrograde solver. `docs/solver.md` explains it.
//!
//! Positions are bits in matrices whose rows stand for one ring and whose lanes stand for another
//! ([`grid`], [`lanes`], [`sheet`]). A move then takes whole rows to whole rows ([`steps`],
//! [`sweep`]), and the only other operation is a transposition. Plies that cannot be undone take
//! one sweep ([`exits`]), and the others are followed ply by ply ([`cycles`]). Several sectors are
//! solved at once ([`schedule`]).

mod book;
mod cycles;
mod error;
mod exits;
mod flips;
mod geometry;
mod grid;
mod job;
mod kept;
mod kernel;
mod lanes;
mod load;
mod memory;
mod metric;
mod pass;
mod plan;
mod pocket;
mod save;
mod schedule;
mod sheet;
mod shuttle;
mod solved;
mod steps;
mod stored;
mod sweep;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub use error::SolveError;
pub(crate) use kernel::Kernels;
pub use plan::Plan;

use crate::index::Sector;
use crate::rules::{DrawLimit, Men, RuleSet};
use crate::table::TableError;
use crate::table::catalog::{folder, is_pack_throughout, present, rule_sets};
use crate::table::format::Content;
use crate::table::writer::Folder;
use geometry::Geometry;
use job::Job;
use kernel::{Bytes, Outcomes};
use plan::Task;
use pocket::Caution;
use schedule::{TaskEvent, Trace};

/// Below one new loss in this many slots, the wins that follow are quicker position by position.
const SPARSITY: u64 = 750;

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
    memory: Option<u64>,
    /// Where to collect what each task took.
    pub(crate) traces: Option<Arc<Mutex<Vec<Trace>>>>,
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
            memory: None,
            traces: None,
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

    /// Takes at most about this many bytes of memory. With more, it solves more sectors at once, and
    /// reads fewer back from their files. The default goes by the threads, and by what is free.
    pub fn memory(self, bytes: u64) -> Solver {
        Solver { memory: Some(bytes), ..self }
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
        self.thread_pool()?.install(|| {
            let (tasks, plan) = self.plan(&folder)?;
            watch(SolveEvent::Planned(&plan));
            plan.check_room(folder.path())?;
            self.solve_tasks(&folder, &tasks, &plan, watch)
        })
    }

    /// Every task, with whether it is done.
    fn plan(&self, folder: &Folder) -> Result<(Vec<(Task, bool)>, Plan), SolveError> {
        let (mut tasks, mut damaged) = (Vec::new(), Vec::new());
        // Parents first: a finished table that is derived is still solved for one that reads it.
        let (mut read, others) = (HashSet::new(), rule_sets(&self.root)?);
        let all = Task::all(self.rule_set, self.up_to, [self.dtm, self.caution.is_some()]);
        for task in all.into_iter().rev() {
            self.check_stop()?;
            // A sector's outcomes are the sign that it is there, so they come last.
            for id in task.tables(self.rule_set).into_iter().rev() {
                folder.share(&self.root, &others, id);
            }
            let is_wanted = task.is_derived(self.rule_set) && read.contains(&task.sector);
            let is_whole = task.is_done(&self.root, self.rule_set, &mut damaged)?;
            let (is_done, is_repeat) = (is_whole && !is_wanted, is_whole && is_wanted);
            read.extend(task.children().filter(|_| !is_done));
            tasks.push((Task { is_repeat, ..task }, is_done));
        }
        tasks.reverse();
        damaged.reverse();
        let plan = Plan::new(self.rule_set, &tasks, damaged, self.memory);
        Ok((tasks, plan))
    }

    fn solve_tasks(
        &self,
        folder: &Folder,
        tasks: &[(Task, bool)],
        plan: &Plan,
        watch: &mut (dyn FnMut(SolveEvent<'_>) + Send),
    ) -> Result<(), SolveError> {
        let mut job = Job {
            root: &self.root,
            rule_set: self.rule_set,
            kernels: self.kernels,
            sparsity: self.sparsity,
            longest: self.longest,
            caution: self.caution,
            geometry: Geometry::new(self.rule_set.morris()),
            pool: Default::default(),
            kept: Default::default(),
            folder,
            is_traced: self.traces.is_some(),
            stop: &self.stop,
            failure: Default::default(),
            temporary_paths: Default::default(),
        };
        job.kept.spare = plan.budget - plan.memory;
        let left = tasks.iter().filter(|(_, is_done)| !is_done);
        let (total, mut behind) = (left.map(|(task, _)| task.cpu_seconds()).sum::<f64>(), 0.0);
        let mut report = |report: TaskEvent| match report {
            TaskEvent::Starting(task @ &Task { sector, dtm, .. }) => {
                watch(SolveEvent::Solving { sector, dtm, fraction: behind / total });
                behind += task.cpu_seconds();
            }
            TaskEvent::Finished(trace) => {
                if let Some(all) = &self.traces {
                    all.lock().expect("no holder panics").push(trace);
                }
            }
        };
        let (outcomes, dtm) = tasks.split_at(tasks.partition_point(|(task, _)| !task.dtm));
        let budget = plan.budget.saturating_sub(plan.overhead);
        schedule::run::<Outcomes>(&job, outcomes, budget, &mut report);
        schedule::run::<Bytes>(&job, dtm, budget, &mut report);
        job.failure.take().map_or(Ok(()), Err)
    }
}
