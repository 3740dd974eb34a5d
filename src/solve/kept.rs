//! The sheets of finished sectors, which stay in memory while there is room, so that their parents
//! need not read them back.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::metric::Metric;
use super::sheet::Sheet;
use crate::index::Sector;
use crate::table::writer::Unpublished;

#[derive(Default)]
struct KeptSheet {
    sheet: Option<Arc<dyn Any + Send + Sync>>,
    bytes: u64,
    /// Whether no file has its values.
    is_pinned: bool,
    /// A derived table's values on disk, unless they are pinned.
    draft: Option<Unpublished>,
}

/// The sectors that unfinished ones lead to.
#[derive(Default)]
pub struct Kept {
    entries: Mutex<HashMap<Sector, KeptSheet>>,
    /// The bytes that no task will need, and that may therefore be pinned.
    pub spare: u64,
}

impl Kept {
    fn entries(&self) -> MutexGuard<'_, HashMap<Sector, KeptSheet>> {
        self.entries.lock().expect("no holder panics")
    }

    pub fn get<M: Metric>(&self, sector: Sector) -> Option<Arc<Sheet<M>>> {
        self.entries().get(&sector)?.sheet.clone()?.downcast().ok()
    }

    /// Keeps `sheet` while there is room.
    pub fn insert<M: Metric>(&self, sector: Sector, sheet: Arc<Sheet<M>>) {
        let mut entries = self.entries();
        let entry = entries.entry(sector).or_default();
        entry.bytes = sheet.bytes();
        entry.sheet = Some(sheet);
    }

    /// Keeps the file for as long as its sector is needed.
    pub fn insert_draft(&self, draft: Unpublished) {
        let sector = draft.id().sector;
        self.entries().entry(sector).or_default().draft = Some(draft);
    }

    /// Sees to it that the sheet of `sector` stays, if so many `bytes` can be spared.
    pub fn pin(&self, sector: Sector, bytes: u64) -> bool {
        let mut entries = self.entries();
        let pinned = entries.values().filter(|entry| entry.is_pinned).map(|entry| entry.bytes);
        let fits = pinned.sum::<u64>() + bytes <= self.spare;
        if fits {
            entries.insert(sector, KeptSheet { bytes, is_pinned: true, ..KeptSheet::default() });
        }
        fits
    }

    pub fn retain(&self, is_needed: impl Fn(Sector) -> bool) {
        self.entries().retain(|&sector, _| is_needed(sector));
    }

    /// The bytes of the sectors that `counts` picks, which is also told whether each is pinned.
    pub fn bytes(&self, counts: impl Fn(Sector, bool) -> bool) -> u64 {
        let entries = self.entries();
        let counted = entries.iter().filter(|(sector, entry)| counts(**sector, entry.is_pinned));
        counted.map(|(_, entry)| entry.bytes).sum()
    }

    /// Drops the sheet that is used last, if any can go. One with no `next_use` stays.
    pub fn drop_one(&self, next_use: impl Fn(Sector) -> Option<usize>) -> bool {
        let mut entries = self.entries();
        let free =
            entries.iter_mut().filter(|(_, entry)| !entry.is_pinned && entry.sheet.is_some());
        let last = free
            .filter_map(|(&sector, entry)| Some((next_use(sector)?, entry)))
            .max_by_key(|it| it.0);
        last.map(|(_, entry)| (entry.sheet, entry.bytes) = (None, 0)).is_some()
    }
}
