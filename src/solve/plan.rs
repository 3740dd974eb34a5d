//! What is left to solve, and the time, memory and disk that it takes.

use std::path::Path;

use super::kernel::{Bytes, Outcomes};
use super::metric::Metric;
use super::sheet::Ways;
use super::{SolveError, cycles, shuttle};
use crate::index::{PlyKind, Sector};
use crate::rules::RuleSet;
use crate::table::TableError;
use crate::table::format::{Content, TableId};
use crate::table::reader::TableFile;

/// Memory beside the planes: batches, lists of positions, and a child's index.
const OVERHEAD_BYTES: u64 = 16 << 20;

/// A sector, with its partner if it has one, for outcomes or for dtm.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub sector: Sector,
    pub dtm: bool,
    /// Whether it is of [the pocket's game](super::pocket), which keeps only outcomes.
    pub pocket: bool,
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
        passes
            .iter()
            .flat_map(|&dtm| sectors().map(move |sector| Task { sector, dtm, pocket }))
            .collect()
    }

    fn sectors(self) -> Vec<Sector> {
        cycles::pair(self.sector)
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
            (false, false, _) => (1.2, 0.048),
            (false, true, true) => (5.2, 0.105),
            (false, true, false) => (9.5, 0.165),
            (true, false, _) => (10.0, 0.26),
            (true, true, _) => (21.0, 0.3),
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
        let sheets =
            if self.dtm { self.sheet_bytes::<Bytes>(7) } else { self.sheet_bytes::<Outcomes>(4) };
        // The sheets that bound a shuttle's worth come on top of the usual ones, as do its blocks.
        let blocks = sheets.min(shuttle::BLOCK_BYTES as u64);
        let is_searched = self.sectors().into_iter().any(shuttle::may_shuttle);
        let shuttles = if is_searched { sheets / if self.dtm { 1 } else { 3 } + blocks } else { 0 };
        OVERHEAD_BYTES + sheets + sheets / 9 + shuttles
    }

    /// The sheets at their peak, where dense plies take this many planes of distances.
    fn sheet_bytes<M: Metric>(self, planes: u64) -> u64 {
        let plane = |ways: Ways, sector: Sector| ways.plane_bytes(sector.layout());
        let children = |sector: Sector, kind| {
            let landed = plane(Ways::Both, sector.after(kind));
            let captured = sector.after_captures(kind).map(|child| plane(Ways::Both, child));
            let (mills, captured) = captured.fold((0, 0), |(n, most), it| (n + 1, it.max(most)));
            let plain = if kind == PlyKind::Place || !sector.has_dtc() { landed } else { 0 };
            M::BITS as u64 * (mills.max(1) * landed + captured.max(plain))
        };
        let sectors = self.sectors();
        let sweeping = sectors
            .iter()
            .flat_map(|&sector| sector.kinds_of_ply().map(move |kind| children(sector, kind)));
        let sweeping = sweeping.max().unwrap_or(0);
        if !self.sector.has_dtc() {
            return sweeping;
        }
        let [one, both] = [Ways::One, Ways::Both]
            .map(|ways| sectors.iter().map(|&sector| plane(ways, sector)).sum::<u64>());
        M::BITS as u64 * one + sweeping.max(2 * both + planes * one)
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
    /// The bytes of memory at the peak.
    pub memory: u64,
    /// An estimate of the bytes still to write.
    pub disk: u64,
}

impl Plan {
    /// Refuses a plan that this machine has no room for.
    pub(super) fn check_room(&self, folder: &Path) -> Result<(), SolveError> {
        if let Some(available) = available_memory().filter(|&available| available < self.memory) {
            return Err(SolveError::Memory { needed: self.memory, available });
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
