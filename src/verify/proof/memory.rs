//! Memory for one sheet after another. Fresh pages would cost as much as a pass over them.

use std::sync::{Arc, Mutex};

use memmap2::MmapMut;

use super::matrix::{LANE, Lane};
use crate::units::ByteSize;
use crate::verify::report::{Abort, VerifyError};

/// The memory that is not in use. There are never more pieces than were in use at once.
#[derive(Clone, Default)]
pub(super) struct SheetPool(Arc<Mutex<Vec<MmapMut>>>);

/// A piece that goes back to its pool when it is dropped.
pub(super) struct PooledMemory(Option<MmapMut>, SheetPool);

impl SheetPool {
    /// At least this many lanes, with whatever their last user left in them.
    pub fn take(&self, lanes: usize) -> Result<PooledMemory, Abort> {
        let (bytes, used) = (lanes * LANE, self.0.lock().expect("no thread panics").pop());
        let map = match used.filter(|map| map.len() >= bytes) {
            Some(map) => map,
            // Pages that are never touched cost nothing, and some to spare save starting anew.
            None => MmapMut::map_anon(bytes.max((8 * bytes).min(1 << 30))).map_err(|_| {
                let text = format!("out of memory for a sector of {}", ByteSize(bytes as u64));
                Abort::Error(VerifyError::Resources(text))
            })?,
        };
        // It is only advice: without huge pages the check is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(PooledMemory(Some(map), self.clone()))
    }
}

impl PooledMemory {
    pub fn lanes(&self) -> &[Lane] {
        self.0.as_deref().unwrap_or_default().as_chunks().0
    }

    pub fn lanes_mut(&mut self) -> &mut [Lane] {
        self.0.as_deref_mut().unwrap_or_default().as_chunks_mut().0
    }
}

impl Drop for PooledMemory {
    fn drop(&mut self) {
        if let Ok(mut unused) = self.1.0.lock() {
            unused.extend(self.0.take());
        }
    }
}
