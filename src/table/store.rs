//! One rule set's files, each opened when it is first needed, behind a cache of decoded blocks.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::TableError;
use super::format::{Content, TableId};
use super::reader::TableFile;
use crate::index::Sector;
use crate::rules::RuleSet;

/// The bound on the decoded blocks that one store keeps.
const CACHE_BYTES: u64 = 32 << 20;

/// A file's place in [`Store::files`], and a block's number in that file.
type BlockKey = (u32, u32);

#[derive(Clone)]
struct ByLength;

impl Weighter<BlockKey, Arc<Vec<u8>>> for ByLength {
    fn weight(&self, _: &BlockKey, block: &Arc<Vec<u8>>) -> u64 {
        block.len() as u64 + 128
    }
}

pub(crate) struct Store {
    pub root: PathBuf,
    pub rule_set: RuleSet,
    /// A failure to open is not kept, so a table that a solve publishes later is found.
    files: Vec<OnceLock<Box<TableFile>>>,
    blocks: Cache<BlockKey, Arc<Vec<u8>>, ByLength>,
}

/// Numbers the files: 19 counts of men in hand, 10 by 10 on the board, and the contents.
fn place(Sector { men, hands }: Sector, content: Content) -> usize {
    let [mover, opponent] = men.map(usize::from);
    ((usize::from(hands[0] + hands[1]) * 10 + mover) * 10 + opponent) * Content::ALL.len()
        + content as usize
}

impl Store {
    pub fn new(root: &Path, rule_set: RuleSet) -> Store {
        Store {
            root: root.into(),
            rule_set,
            files: std::iter::repeat_with(OnceLock::new)
                .take(19 * 10 * 10 * Content::ALL.len())
                .collect(),
            blocks: Cache::with_weighter((CACHE_BYTES / 4096) as usize, CACHE_BYTES, ByLength),
        }
    }

    pub fn file(&self, sector: Sector, content: Content) -> Result<&TableFile, TableError> {
        let cell = &self.files[place(sector, content)];
        if let Some(file) = cell.get() {
            return Ok(file);
        }
        let file =
            TableFile::open(&self.root, TableId { rule_set: self.rule_set, sector, content })?;
        Ok(cell.get_or_init(|| Box::new(file)))
    }

    /// The stored value of one slot.
    pub fn value(&self, sector: Sector, content: Content, slot: u64) -> Result<u8, TableError> {
        let file = self.file(sector, content)?;
        let number = (slot >> file.header().block_shift) as usize;
        let key = (place(sector, content) as u32, number as u32);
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
        Ok(content.value(&block, (slot - file.block_slots(number).start) as usize))
    }
}
