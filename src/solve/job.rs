//! What every part of a running solve shares: its settings, its folder and its stop flag.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::geometry::Geometry;
use super::memory::Pool;
use super::pocket::Caution;
use super::{Kernels, SolveError};
use crate::index::Sector;
use crate::rules::RuleSet;
use crate::table::TableError;
use crate::table::format::{Content, TableId};
use crate::table::reader::TableFile;
use crate::table::writer::{Folder, Unpublished};

type Publisher = JoinHandle<Result<(), TableError>>;

pub struct Job<'a> {
    pub root: &'a Path,
    pub rule_set: RuleSet,
    pub kernels: Kernels,
    /// Positions count as few if they are less than one slot in this many.
    pub sparsity: u64,
    /// The longest distance that may be stored. One ply more still fits a byte, so it is noticed.
    pub longest: u8,
    /// The caution, if the game is [the pocket's](super::pocket).
    pub caution: Option<Caution>,
    pub geometry: Geometry,
    pub pool: Pool,
    /// Room for the values that are being compressed, and for those being worked out.
    pub batches: Mutex<[Vec<u8>; 2]>,
    pub folder: &'a Folder,
    pub stop: &'a AtomicBool,
    /// The values of derived tables, for as long as other sectors lead to them.
    pub drafts: Mutex<Vec<Unpublished>>,
    /// The tables that are being synced to disk while the solve goes on, oldest first.
    pub syncing: Mutex<Vec<(TableId, Publisher)>>,
}

/// The most tables that wait for the disk at once.
const MAX_SYNCING: usize = 4;

impl Job<'_> {
    #[inline]
    pub fn check_stop(&self) -> Result<(), SolveError> {
        if self.stop.load(Ordering::Relaxed) { Err(SolveError::Stopped) } else { Ok(()) }
    }

    /// Whether following `count` positions one by one is quicker than a sweep of `sector`.
    pub fn is_few(&self, sector: Sector, count: u64) -> bool {
        count.saturating_mul(self.sparsity) <= sector.layout().slots()
    }

    /// Whether the pocket has lost by decree if its opponent is to move in `sector`.
    pub fn gives_up(&self, sector: Sector) -> bool {
        self.caution.is_some_and(|caution| caution.gives_up(self.rule_set, sector))
    }

    /// Deletes the drafts that no sector from `sector` on leads to.
    pub fn drop_drafts_before(&self, sector: Sector) {
        let in_hand = |sector: Sector| sector.hands[0] + sector.hands[1];
        let mut drafts = self.drafts.lock().expect("no holder panics");
        drafts.retain(|draft| in_hand(draft.id().sector) + 1 >= in_hand(sector));
    }

    /// Publishes `table` in the background.
    pub fn publish(&self, table: Unpublished) -> Result<(), SolveError> {
        let id = table.id();
        self.wait_for(|age, _| age >= MAX_SYNCING)?;
        let mut syncing = self.syncing.lock().expect("no holder panics");
        // A sector's files appear in the order in which they were written.
        let earlier = syncing.pop_if(|(other, _)| other.sector == id.sector);
        let thread = thread::Builder::new().spawn(|| {
            earlier
                .map_or(Ok(()), |(_, thread)| thread.join().expect("publishing does not panic"))?;
            table.publish()
        });
        syncing.push((id, thread.map_err(|error| SolveError::Threads(error.to_string()))?));
        Ok(())
    }

    pub fn open(&self, sector: Sector, content: Content) -> Result<TableFile, SolveError> {
        let id = TableId { rule_set: self.rule_set, sector, content };
        let drafts = self.drafts.lock().expect("no holder panics");
        if let Some(draft) = drafts.iter().find(|draft| draft.id() == id) {
            return Ok(TableFile::open_at(draft.temporary_path().into(), self.root, id)?);
        }
        self.wait_for(|_, other| other == id)?;
        Ok(TableFile::open(self.root, id)?)
    }

    /// Waits until the tables that `wanted` picks, by age and name, are published.
    pub fn wait_for(&self, wanted: impl Fn(usize, TableId) -> bool) -> Result<(), SolveError> {
        let mut syncing = self.syncing.lock().expect("no holder panics");
        let mut ages = (1..=syncing.len()).rev();
        let due: Vec<_> =
            syncing.extract_if(.., |(id, _)| wanted(ages.next().unwrap_or(0), *id)).collect();
        let results: Vec<_> = due
            .into_iter()
            .map(|(_, thread)| thread.join().expect("publishing does not panic"))
            .collect();
        Ok(results.into_iter().collect::<Result<(), TableError>>()?)
    }
}
