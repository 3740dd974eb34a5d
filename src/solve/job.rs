//! What every part of a running solve shares: its settings, its folder and its stop flag.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use super::geometry::Geometry;
use super::kept::Kept;
use super::memory::Pool;
use super::pocket::Caution;
use super::{Kernels, SolveError};
use crate::index::Sector;
use crate::rules::RuleSet;
use crate::table::format::{Content, TableId};
use crate::table::reader::TableFile;
use crate::table::writer::Folder;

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
    pub kept: Kept,
    pub folder: &'a Folder,
    pub is_traced: bool,
    pub stop: &'a AtomicBool,
    /// The first error of any thread, which stops the others.
    pub failure: OnceLock<SolveError>,
    /// Where this solve wrote each table. It stays there until it is synced to disk.
    pub temporary_paths: Mutex<HashMap<TableId, PathBuf>>,
}

impl Job<'_> {
    #[inline]
    pub fn check_stop(&self) -> Result<(), SolveError> {
        let is_over = self.stop.load(Ordering::Relaxed) || self.failure.get().is_some();
        if is_over { Err(SolveError::Stopped) } else { Ok(()) }
    }

    /// Stops the solve if `result` is an error.
    pub fn halt_on(&self, result: Result<(), SolveError>) {
        if let Err(error) = result {
            self.failure.get_or_init(|| error);
        }
    }

    /// Whether following `count` positions one by one is quicker than a sweep of `sector`.
    pub fn is_few(&self, sector: Sector, count: u64) -> bool {
        count.saturating_mul(self.sparsity) <= sector.layout().slots()
    }

    /// Whether the pocket has lost by decree if its opponent is to move in `sector`.
    pub fn gives_up(&self, sector: Sector) -> bool {
        self.caution.is_some_and(|caution| caution.gives_up(self.rule_set, sector))
    }

    pub fn open(&self, sector: Sector, content: Content) -> Result<TableFile, SolveError> {
        let id = TableId { rule_set: self.rule_set, sector, content };
        let temporary = self.temporary_paths.lock().expect("no holder panics").get(&id).cloned();
        if let Some(path) = temporary {
            let file = TableFile::open_at(path.clone(), self.root, id);
            if file.is_ok() || path.exists() {
                return Ok(file?);
            }
        }
        Ok(TableFile::open(self.root, id)?)
    }
}
