//! One rule set's files, each opened when it is first needed, behind a cache of decoded blocks.

use std::sync::{Arc, OnceLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::format::{Content, TableId};
use super::reader::TableFile;
use super::{Source, TableError};
use crate::index::Sector;
use crate::rules::RuleSet;

/// The bound on the decoded blocks that one store keeps.
const CACHE_BYTES: u64 = 32 << 20;

/// A sector's place in [`Store::files`], one of its files, and a block's number in that file.
type BlockKey = (u32, Content, u32);

type SectorFiles = [OnceLock<TableFile>; Content::ALL.len()];

#[derive(Clone)]
struct ByLength;

impl Weighter<BlockKey, Arc<Vec<u8>>> for ByLength {
    fn weight(&self, _: &BlockKey, block: &Arc<Vec<u8>>) -> u64 {
        block.len() as u64 + 128
    }
}

pub(crate) struct Store {
    pub source: Arc<dyn Source>,
    pub rule_set: RuleSet,
    /// A failure to open is not kept, so a table that a solve publishes later is found.
    files: Vec<OnceLock<Box<SectorFiles>>>,
    blocks: Cache<BlockKey, Arc<Vec<u8>>, ByLength>,
}

impl Store {
    pub fn new(source: Arc<dyn Source>, rule_set: RuleSet) -> Store {
        Store {
            source,
            rule_set,
            files: std::iter::repeat_with(OnceLock::new).take(rule_set.sector_places()).collect(),
            blocks: Cache::with_weighter((CACHE_BYTES / 4096) as usize, CACHE_BYTES, ByLength),
        }
    }

    pub fn set_cache_size(&self, bytes: u64) {
        self.blocks.set_capacity(bytes);
    }

    pub fn file(&self, sector: Sector, content: Content) -> Result<&TableFile, TableError> {
        let files = self.files[self.rule_set.place_of(sector)].get_or_init(Box::default);
        let cell = &files[content as usize];
        if let Some(file) = cell.get() {
            return Ok(file);
        }
        let sector = Sector { morris: self.rule_set.morris(), ..sector };
        let file = self.source.open(TableId { rule_set: self.rule_set, sector, content })?;
        Ok(cell.get_or_init(|| file))
    }

    /// The stored value of one slot.
    pub fn value(&self, sector: Sector, content: Content, slot: u64) -> Result<u8, TableError> {
        let file = self.file(sector, content)?;
        let number = (slot >> file.header().block_shift) as usize;
        let key = (self.rule_set.place_of(sector) as u32, content, number as u32);
        let block = match self.blocks.get(&key) {
            Some(block) => block,
            None => {
                let mut block = Vec::new();
                file.read_block(number, &mut block)?;
                let block = Arc::new(block);
                self.blocks.insert(key, block.clone());
                block
            }
        };
        Ok(content.value(&block, (slot - file.header().block_slots(number).start) as usize))
    }
}
