//! What is left to solve, and the time, memory and disk that it takes.

use std::collections::HashMap;
use std::path::Path;

use super::kernel::{Bits, Bytes, Outcomes};
use super::memory::CHUNK;
use super::metric::Metric;
use super::sheet::plane_bytes;
use super::{SolveError, cycles, shuttle};
use crate::index::{PlyKind, Sector};
use crate::rules::RuleSet;
use crate::table::TableError;
use crate::table::format::{Content, TableId};
use crate::table::reader::TableFile;

/// The memory that all tasks share: for the program and each thread, and for the index of a tile.
const PROGRAM_BYTES: u64 = 24 << 20;
const THREAD_BYTES: u64 = 6 << 20;
const TILE_BYTES: u64 = 160;

/// A sector, with its partner if it has one, for outcomes or for dtm.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub sector: Sector,
    pub dtm: bool,
    /// Whether it is of [the pocket's game](super::pocket), which keeps only outcomes.
    pub pocket: bool,
    /// Whether its derived table is there already, and it is solved only for its parents to read.
    pub is_repeat: bool,
}

impl Task {
    /// Every task in an order in which its children come before it.
    pub fn all(rule_set: RuleSet, up_to: Option<u8>, [dtm, pocket]: [bool; 2]) -> Vec<Task> {
        let wanted = |sector: &Sector| {
            let is_small = |most| sector.is_ending_up_to(most);
            sector.partner().is_none_or(|partner| *sector <= partner) && up_to.is_none_or(is_small)
        };
        let sectors = || rule_set.sectors().into_iter().filter(wanted);
        let passes = if dtm { &[false, true][..] } else { &[false] };
        let task = move |sector, dtm| Task { sector, dtm, pocket, is_repeat: false };
        passes.iter().flat_map(|&dtm| sectors().map(move |sector| task(sector, dtm))).collect()
    }

    pub fn sectors(self) -> Vec<Sector> {
        cycles::pair(self.sector)
    }

    /// The sectors that it reads.
    pub fn children(self) -> impl Iterator<Item = Sector> {
        let own = self.sectors();
        own.clone().into_iter().flat_map(Sector::children).filter(move |child| !own.contains(child))
    }

    pub fn tables(self, rule_set: RuleSet) -> Vec<TableId> {
        let tables = |sector| match self.dtm {
            true => vec![TableId { rule_set, sector, content: Content::Dtm }],
            false if self.pocket => vec![TableId { rule_set, sector, content: Content::Outcomes }],
            false => TableId::solved(rule_set, sector).collect(),
        };
        self.sectors().into_iter().flat_map(tables).collect()
    }

    /// Whether its table keeps no values.
    pub fn is_derived(self, rule_set: RuleSet) -> bool {
        self.tables(rule_set).iter().any(|id| id.is_derived_in_solves())
    }

    pub fn slots(self) -> u64 {
        self.sectors().iter().map(|sector| sector.layout().slots()).sum()
    }

    /// CPU nanoseconds and bytes on disk for each slot: means over the full games, measured as in
    /// `docs/performance.md`. Sectors with even forces cost more than lopsided ones.
    fn cost_per_slot(self) -> (f64, f64) {
        let [mover, opponent] = [0, 1].map(|side| self.sector.men[side] + self.sector.hands[side]);
        let evenness = [1.4, 1.4, 1.0, 0.6][usize::from(mover.abs_diff(opponent)).min(3)];
        let has_men_in_hand = self.sector.hands != [0; 2];
        let (nanoseconds, bytes) = match (self.dtm, self.sector.has_dtc(), has_men_in_hand) {
            (false, false, _) => (0.9, 0.048),
            (false, true, true) => (4.2, 0.105),
            (false, true, false) => (7.5, 0.165),
            (true, false, _) => (6.5, 0.26),
            (true, true, _) => (17.0, 0.3),
        };
        // On the board with diagonals, the searches between large and even forces outweigh the rest.
        let is_even = mover.min(opponent) >= 7 && mover.abs_diff(opponent) <= 2;
        let shuttles = match self.sectors().into_iter().any(shuttle::may_shuttle) {
            true if is_even && self.sector.morris.board().most_lines() > 2 => 8.0,
            true => 2.0,
            false => 1.0,
        };
        (shuttles * evenness * nanoseconds, evenness * bytes)
    }

    pub fn cpu_seconds(self) -> f64 {
        self.slots() as f64 * self.cost_per_slot().0 / 1e9
    }

    pub fn disk_bytes(self, rule_set: RuleSet) -> u64 {
        // About a third of the drafts are on disk at the peak.
        // In the pocket's game that is about the share of the outcomes, where there is a dtc.
        let share = if self.is_derived(rule_set) || (self.pocket && self.sector.has_dtc()) {
            0.3
        } else {
            1.0
        };
        (share * self.slots() as f64 * self.cost_per_slot().1) as u64
    }

    pub fn memory_bytes(self) -> u64 {
        let sheets = if self.dtm {
            self.sheet_bytes::<Bytes>(6 + u64::from(cycles::DUE_PLIES))
        } else {
            self.sheet_bytes::<Outcomes>(5)
        };
        // The sheets that bound a shuttle's worth come on top of the usual ones, as do its blocks.
        let blocks = sheets.min(shuttle::BLOCK_BYTES as u64);
        let is_searched = self.sectors().into_iter().any(shuttle::may_shuttle);
        let shuttles = if is_searched { sheets / if self.dtm { 1 } else { 3 } + blocks } else { 0 };
        // Chunks are not quite full, and sparse plies list their positions.
        sheets + sheets / if self.sector.has_dtc() { 12 } else { 20 } + shuttles
    }

    /// The sheets at their peak, where dense plies take this many planes of their own.
    fn sheet_bytes<M: Metric>(self, planes: u64) -> u64 {
        let part_of_chunk = (CHUNK * size_of::<Bits>()) as u64 / 2;
        let sheet = |bits: usize, sector: Sector| {
            bits as u64 * plane_bytes(sector.layout()) + part_of_chunk
        };
        let values = |sector| sheet(M::BITS, sector);
        // A sector is solved into two, and a sweep reads a sheet for each number of captures.
        let children = |sector: Sector, kind| {
            let (landed, captures) = (sector.after(kind), sector.after_captures(kind));
            let plain = u64::from(kind == PlyKind::Place || !sector.has_dtc());
            captures.map(|child| values(child) + values(landed)).sum::<u64>()
                + plain * values(landed)
        };
        let sectors = self.sectors();
        let sweeping = sectors
            .iter()
            .flat_map(|&sector| sector.kinds_of_ply().map(move |kind| children(sector, kind)));
        let (sweeping, own) = (sweeping.max().unwrap_or(0), values(self.sector));
        if !self.sector.has_dtc() {
            return sweeping + 2 * own;
        }
        let plies = (2 + planes) * sectors.len() as u64 * sheet(1, self.sector);
        sectors.len() as u64 * own + sweeping.max(plies)
    }

    /// Whether all its tables are there and a probe would find no fault in them.
    /// Damaged ones go in `damaged`.
    pub fn is_done(
        self,
        root: &Path,
        rule_set: RuleSet,
        damaged: &mut Vec<TableError>,
    ) -> Result<bool, SolveError> {
        let mut done = true;
        for id in self.tables(rule_set) {
            let check = |file: TableFile| {
                file.check_is_solved()?;
                if self.pocket {
                    return file.check_checksums();
                }
                // Outcomes that are missing or damaged are built again, and reported once.
                let outcomes = TableId { content: Content::Outcomes, ..id };
                let outcomes = (id != outcomes).then(|| TableFile::open(root, outcomes).ok());
                match file.check_blocks(outcomes.flatten().as_ref()) {
                    Err(TableError::Damaged { path, .. }) if path != file.path() => {
                        file.check_blocks(None)
                    }
                    checked => checked,
                }
            };
            match TableFile::open(root, id).and_then(check) {
                Ok(()) => continue,
                Err(TableError::Missing { .. }) => {}
                Err(error @ TableError::Damaged { .. }) => damaged.push(error),
                Err(error) => return Err(error.into()),
            }
            done = false;
        }
        Ok(done)
    }
}

/// What a solve is about to do.
#[derive(Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The slots still to solve. There are none if the tables are finished.
    pub slots: u64,
    /// The slots that earlier runs have finished.
    pub finished_slots: u64,
    /// The tables that are damaged, and will be built again.
    pub damaged: Vec<TableError>,
    /// The threads that it runs on.
    pub threads: usize,
    /// A rough estimate of the time, in seconds.
    pub seconds: f64,
    /// The least bytes of memory that it can do with.
    pub memory: u64,
    /// The bytes of memory that it may take.
    pub budget: u64,
    /// The part of either that belongs to no one task.
    pub(super) overhead: u64,
    /// The bytes of memory that the machine has free, if that is known.
    pub(super) free: Option<u64>,
    /// An estimate of the bytes still to write.
    pub disk: u64,
}

impl Plan {
    /// The plan for those of `tasks` that are not done.
    pub(super) fn new(
        rule_set: RuleSet,
        tasks: &[(Task, bool)],
        damaged: Vec<TableError>,
        budget: Option<u64>,
    ) -> Plan {
        let tasks = |done| tasks.iter().filter(move |it| it.1 == done).map(|(task, _)| task);
        let threads = rayon::current_num_threads();
        let cores =
            std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
        let layouts = tasks(false).flat_map(|task| task.sectors()).map(Sector::layout);
        let tiles: HashMap<_, _> =
            layouts.map(|it| (it.number(), it.tiles().len() as u64)).collect();
        let overhead = PROGRAM_BYTES
            + THREAD_BYTES * threads as u64
            + TILE_BYTES * tiles.values().sum::<u64>();
        let largest = tasks(false).map(|task| task.memory_bytes()).max();
        let (memory, free) = (largest.map_or(0, |it| it + overhead), available_memory());
        // Fresh pages are not free either, so by default it takes no more than its cores can use.
        let useful = ((5 + cores as u64) * memory / 4).min(free.map_or(u64::MAX, |it| it / 4 * 3));
        Plan {
            slots: tasks(false).map(|task| task.slots()).sum(),
            finished_slots: tasks(true).map(|task| task.slots()).sum(),
            damaged,
            threads,
            seconds: tasks(false).map(|task| task.cpu_seconds()).sum::<f64>() / cores as f64,
            memory,
            budget: budget.map_or(useful.max(memory), |it| it.min(free.unwrap_or(it).max(memory))),
            overhead,
            free,
            disk: tasks(false).map(|task| task.disk_bytes(rule_set)).sum(),
        }
    }

    /// Refuses a plan that this machine has no room for.
    pub(super) fn check_room(&self, folder: &Path) -> Result<(), SolveError> {
        if let Some(available) = self.free.filter(|&available| available < self.memory) {
            return Err(SolveError::Memory { needed: self.memory, available });
        }
        if self.budget < self.memory {
            return Err(SolveError::Budget { needed: self.memory, budget: self.budget });
        }
        match fs4::available_space(folder) {
            Ok(available) if available < self.disk => {
                Err(SolveError::Disk { folder: folder.into(), needed: self.disk, available })
            }
            _ => Ok(()),
        }
    }
}

/// The memory that this process can take, within the limits of its control group, if that is known.
fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        sysinfo::ProcessesToUpdate::Some(&[pid]),
        false,
        sysinfo::ProcessRefreshKind::nothing(),
    );
    let group = system
        .process(pid)
        .and_then(sysinfo::Process::cgroup_limits)
        .or_else(|| system.cgroup_limits());
    // A group's page cache counts as used, but gives way, so only its resident memory is taken off.
    let in_group = group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(in_group)).filter(|_| system.total_memory() > 0)
}
