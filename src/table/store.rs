//! One rule set's files, each opened when it is first needed, behind a cache of decoded blocks.
//!
//! A file may be replaced at any time. What is read of it then fails its checksum, so a file with a
//! fault is forgotten and opened afresh.

use std::sync::{Arc, PoisonError, RwLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::format::{Content, Encoding, TableId, by_parity};
use super::reader::TableFile;
use super::{Source, TableError};
use crate::index::Sector;
use crate::rules::RuleSet;

/// The bound on the decoded blocks that one store keeps.
const CACHE_BYTES: u64 = 32 << 20;

/// A sector's place in [`TableStore::files`], one of its files, the checksum of that file's index,
/// which tells it from any that it replaces, and a block's number in it.
type BlockKey = (u32, Content, u32, u32);

type SectorFiles = RwLock<[Option<Arc<TableFile>>; Content::ALL.len() + Content::POCKET.len()]>;

#[derive(Clone)]
struct ByLength;

impl Weighter<BlockKey, Arc<Vec<u8>>> for ByLength {
    fn weight(&self, _: &BlockKey, block: &Arc<Vec<u8>>) -> u64 {
        block.len() as u64 + 128
    }
}

pub(crate) struct TableStore {
    pub source: Arc<dyn Source>,
    pub rule_set: RuleSet,
    /// A failure to open is not kept, so a table that a solve publishes later is found.
    files: Vec<SectorFiles>,
    blocks: Cache<BlockKey, Arc<Vec<u8>>, ByLength>,
}

impl TableStore {
    pub fn new(source: Arc<dyn Source>, rule_set: RuleSet) -> TableStore {
        TableStore {
            source,
            rule_set,
            files: std::iter::repeat_with(RwLock::default).take(rule_set.sector_places()).collect(),
            blocks: Cache::with_weighter((CACHE_BYTES / 4096) as usize, CACHE_BYTES, ByLength),
        }
    }

    pub fn set_cache_size(&self, bytes: u64) {
        self.blocks.set_capacity(bytes);
    }

    pub fn file(&self, sector: Sector, content: Content) -> Result<Arc<TableFile>, TableError> {
        let files = &self.files[self.rule_set.place_of(sector)];
        let known = files.read().unwrap_or_else(PoisonError::into_inner)[content as usize].clone();
        known.map_or_else(|| self.file_afresh(sector, content), Ok)
    }

    /// The file as it is now.
    pub fn file_afresh(
        &self,
        sector: Sector,
        content: Content,
    ) -> Result<Arc<TableFile>, TableError> {
        let sector = Sector { morris: self.rule_set.morris(), ..sector };
        let file = self.source.open(TableId { rule_set: self.rule_set, sector, content });
        let (file, files) = (file.map(Arc::new), &self.files[self.rule_set.place_of(sector)]);
        files.write().unwrap_or_else(PoisonError::into_inner)[content as usize] =
            file.as_ref().ok().cloned();
        file
    }

    /// The error for a `fault` in the values of a file. Mending it may replace any of its sector's.
    pub fn damaged(&self, sector: Sector, content: Content, fault: String) -> TableError {
        let error = self.file(sector, content).map_or_else(|error| error, |it| it.damaged(fault));
        let files = &self.files[self.rule_set.place_of(sector)];
        *files.write().unwrap_or_else(PoisonError::into_inner) = Default::default();
        error
    }

    /// The stored value of one slot.
    pub fn value(&self, sector: Sector, content: Content, slot: u64) -> Result<u8, TableError> {
        match self.value_in(&*self.file(sector, content)?, slot) {
            Err(TableError::Damaged { .. }) => {
                self.value_in(&*self.file_afresh(sector, content)?, slot)
            }
            value => value,
        }
    }

    fn value_in(&self, file: &TableFile, slot: u64) -> Result<u8, TableError> {
        let (TableId { sector, content, .. }, edition) =
            (file.header().id, file.header().trailer_checksum);
        let number = (slot >> file.header().block_shift) as usize;
        let key = (self.rule_set.place_of(sector) as u32, content, edition, number as u32);
        let block = match self.blocks.get(&key) {
            Some(block) => Ok(block),
            None => {
                let mut block = Vec::new();
                let block = file.decode_block(number, &mut block).map(|()| Arc::new(block));
                block.inspect(|block| self.blocks.insert(key, block.clone()))
            }
        };
        // Both are asked for before either fails, so that one round trip fetches them.
        let suggested = match file.header().encoding {
            Encoding::BesideDtc => self.value(sector, Content::Dtc, slot).map(by_parity),
            _ => Ok(0),
        };
        let offset = slot - file.header().block_slots(number).start;
        Ok(content.value(&block?, offset as usize) ^ suggested?)
    }
}
