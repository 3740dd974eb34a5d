//! Runs the tasks of a solve, as many at once as their children and the memory allow.
//!
//! A thread with nothing to do *leads* the first task that can start. If none can, it helps in the
//! [passes](super::pass) of those that run. So whatever one task must do on a single thread, the
//! others go on meanwhile.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use rayon::Scope;

use super::metric::Metric;
use super::pass::TIMINGS;
use super::plan::Task;
use super::{Job, SolveError, cycles, exits};
use crate::index::Sector;
use crate::table::writer::Unpublished;

/// The threads that sync tables to disk, and the most tasks whose tables wait for one.
const SYNCING: usize = 4;
/// How far beyond the first unfinished task one may start.
const LOOKAHEAD: usize = 256;
/// Kept sheets give way to a task for every so many threads, and one more. Others need spare room.
const THREADS_FOR_A_TASK: usize = 4;

/// What a task took, for `tools/benchmark` to replay on any number of cores.
#[derive(Debug, serde::Serialize)]
pub struct Trace {
    number: usize,
    sector: String,
    dtm: bool,
    waits_for: Vec<usize>,
    memory: u64,
    /// For each pass, in seconds: the work on one thread before it, its own, and its longest item.
    passes: Vec<[f32; 3]>,
}

/// What a schedule tells of a task.
pub enum TaskEvent<'a> {
    Starting(&'a Task),
    Finished(Trace),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TaskStage {
    Waiting,
    Running,
    Finished,
}

struct ScheduledTask {
    task: Task,
    /// An earlier run finished it. Its children must still be ready before its parents start.
    is_done: bool,
    waits_for: Vec<usize>,
    memory: u64,
}

struct ScheduleState<'a> {
    stages: Vec<TaskStage>,
    first_unfinished: usize,
    running: usize,
    /// The bytes that the running tasks may take.
    reserved: u64,
    report: &'a mut (dyn FnMut(TaskEvent) + Send),
}

struct Schedule<'a> {
    job: &'a Job<'a>,
    budget: u64,
    entries: Vec<ScheduledTask>,
    /// The tasks that read each sector, in order.
    readers: HashMap<Sector, Vec<usize>>,
    state: Mutex<ScheduleState<'a>>,
    finished_tables: SyncSender<Vec<Unpublished>>,
}

/// Solves `tasks`, each of which comes after its children and says whether it is done already.
/// An error goes to the job.
pub fn run<M: Metric>(
    job: &Job,
    tasks: &[(Task, bool)],
    budget: u64,
    report: &mut (dyn FnMut(TaskEvent) + Send),
) {
    let (mut numbers, mut readers) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    let mut entries = Vec::<ScheduledTask>::new();
    for (number, &(task, is_done)) in tasks.iter().enumerate() {
        let children = task.children().filter_map(|child| numbers.get(&child).copied());
        let waits_for = children.collect();
        for child in task.children().filter(|_| !is_done) {
            readers.entry(child).or_default().push(number);
        }
        numbers.extend(task.sectors().into_iter().map(|sector| (sector, number)));
        let memory = if is_done { 0 } else { task.memory_bytes() };
        entries.push(ScheduledTask { task, is_done, waits_for, memory });
    }
    let (finished_tables, to_publish) = sync_channel::<Vec<Unpublished>>(SYNCING);
    let to_publish = Mutex::new(to_publish);
    let publish = || {
        let next = || to_publish.lock().expect("no holder panics").recv().ok();
        for tables in std::iter::from_fn(next) {
            job.halt_on(tables.into_iter().try_for_each(|table| Ok(table.publish()?)));
        }
    };
    thread::scope(|threads| {
        let stages = vec![TaskStage::Waiting; entries.len()];
        let state = ScheduleState { stages, first_unfinished: 0, running: 0, reserved: 0, report };
        let state = Mutex::new(state);
        let schedule = Schedule { job, budget, entries, readers, state, finished_tables };
        for _ in 0..SYNCING {
            let started = thread::Builder::new().spawn_scoped(threads, publish);
            job.halt_on(started.map(drop).map_err(|error| SolveError::Threads(error.to_string())));
        }
        rayon::scope(|scope| schedule.offer::<M>(scope));
    });
    job.kept.retain(|_| false);
}

impl Schedule<'_> {
    /// Tells every thread that a task can start.
    fn offer<'s, M: Metric>(&'s self, scope: &Scope<'s>) {
        thread_local!(static IS_LEADING: Cell<bool> = const { Cell::new(false) });
        scope.spawn_broadcast(|scope, _| {
            // A leader gets here while it waits for its helpers, and must not leave its task.
            if !IS_LEADING.replace(true) {
                self.job.halt_on(self.lead::<M>(scope));
                IS_LEADING.set(false);
            }
        });
    }

    /// Solves one task after another, as long as any can start.
    fn lead<'s, M: Metric>(&'s self, scope: &Scope<'s>) -> Result<(), SolveError> {
        let (job, mut last) = (self.job, None);
        loop {
            job.check_stop()?;
            let mut state = self.state.lock().expect("no holder panics");
            last.inspect(|&number| self.finish(&mut state, number));
            let Some(number) = self.choose(&mut state) else { return Ok(()) };
            self.start(&mut state, number);
            if self.choose(&mut state).is_some() {
                self.offer::<M>(scope);
            }
            drop(state);

            let (sector, started) = (self.entries[number].task.sector, Instant::now());
            let tables = match job.caution {
                Some(_) if sector.partner().is_some() => cycles::solve_for_pocket(job, sector),
                None if sector.has_dtc() => cycles::solve::<M>(job, sector),
                _ => exits::solve::<M>(job, sector).map(|table| vec![table]),
            };
            if job.is_traced {
                let trace = TaskEvent::Finished(self.trace(number, started));
                (self.state.lock().expect("no holder panics").report)(trace);
            }
            let tables = tables?;
            // Another program may have the earlier file open.
            if !self.entries[number].task.is_repeat {
                self.finished_tables.send(tables).expect("the receiver outlives the schedule");
            }
            last = Some(number);
        }
    }

    /// The first task that can start.
    fn choose(&self, state: &mut ScheduleState) -> Option<usize> {
        let is_short_of_tasks =
            state.running <= rayon::current_num_threads().div_ceil(THREADS_FOR_A_TASK);
        let mut number = state.first_unfinished;
        while number < self.entries.len().min(state.first_unfinished + LOOKAHEAD) {
            match self.is_ready(state, number) {
                true if self.entries[number].is_done => self.mark_finished(state, number),
                true if self.fits(state, number, is_short_of_tasks) => return Some(number),
                _ => {}
            }
            number += 1;
        }
        None
    }

    fn is_ready(&self, ScheduleState { stages, .. }: &ScheduleState, number: usize) -> bool {
        let mut waits_for = self.entries[number].waits_for.iter();
        stages[number] == TaskStage::Waiting
            && waits_for.all(|&it| stages[it] == TaskStage::Finished)
    }

    fn fits(&self, state: &ScheduleState, number: usize, may_drop_sheets: bool) -> bool {
        let stays =
            |sector, is_pinned| (is_pinned || !may_drop_sheets) && self.is_idle(state, sector);
        let kept = self.job.kept.bytes(stays);
        state.running == 0 || state.reserved + self.entries[number].memory + kept <= self.budget
    }

    fn start(&self, state: &mut ScheduleState, number: usize) {
        state.stages[number] = TaskStage::Running;
        state.running += 1;
        state.reserved += self.entries[number].memory;
        let room = self.budget.saturating_sub(state.reserved);
        let (kept, is_idle) = (&self.job.kept, |sector| self.is_idle(state, sector));
        let next_use = |sector| self.next_reader(state, sector).filter(|_| is_idle(sector));
        while kept.bytes(|sector, _| is_idle(sector)) > room && kept.drop_one(next_use) {}
        (state.report)(TaskEvent::Starting(&self.entries[number].task));
    }

    fn finish(&self, state: &mut ScheduleState, number: usize) {
        state.running -= 1;
        state.reserved -= self.entries[number].memory;
        self.mark_finished(state, number);
        self.job.kept.retain(|sector| self.next_reader(state, sector).is_some());
    }

    fn mark_finished(&self, state: &mut ScheduleState, number: usize) {
        state.stages[number] = TaskStage::Finished;
        while state.stages.get(state.first_unfinished) == Some(&TaskStage::Finished) {
            state.first_unfinished += 1;
        }
    }

    /// Whether the sheet of `sector` is no part of a running task's memory. A task with cycles has
    /// room for its children only at its start.
    fn is_idle(&self, state: &ScheduleState, sector: Sector) -> bool {
        let mut readers = self.readers.get(&sector).into_iter().flatten();
        readers.all(|&it| {
            state.stages[it] != TaskStage::Running || self.entries[it].task.sector.has_dtc()
        })
    }

    fn next_reader(&self, state: &ScheduleState, sector: Sector) -> Option<usize> {
        let mut readers = self.readers.get(&sector)?.iter().copied();
        readers.find(|&reader| state.stages[reader] != TaskStage::Finished)
    }

    fn trace(&self, number: usize, mut since: Instant) -> Trace {
        let (ScheduledTask { task, waits_for, memory, .. }, now) =
            (&self.entries[number], Instant::now());
        let pass = |(start, end, longest): (Instant, Instant, f64)| {
            let before = start - std::mem::replace(&mut since, end);
            [before.as_secs_f32(), (end - start).as_secs_f32(), longest as f32]
        };
        let passes = TIMINGS.take().into_iter().chain([(now, now, 0.0)]).map(pass).collect();
        let (sector, waits_for) = (task.sector.to_string(), waits_for.clone());
        Trace { number, sector, dtm: task.dtm, waits_for, memory: *memory, passes }
    }
}
