//! The solver's memory: large chunks that are used again and again, because getting fresh pages
//! from the system costs several times as much as filling them.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use memmap2::MmapMut;

use super::SolveError;

/// Words in a chunk: 16 MiB, which is many times the largest part.
const CHUNK: usize = 1 << 21;

/// The chunks that are not in use. They go back to the system with the last clone.
#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<Vec<MmapMut>>>);

impl Pool {
    /// Runs of words with these lengths, which hold anything at first.
    pub fn parts(&self, lengths: impl Iterator<Item = usize>) -> Result<Parts, SolveError> {
        let mut parts = Parts { pool: self.clone(), chunks: Vec::new(), ranges: Vec::new() };
        let mut next = 0;
        for len in lengths {
            if next + len > CHUNK * parts.chunks.len() {
                next = CHUNK * parts.chunks.len();
                parts.chunks.push(self.chunk()?);
            }
            parts.ranges.push(next..next + len);
            // Each part starts on a cache line.
            next = (next + len).next_multiple_of(8);
        }
        Ok(parts)
    }

    fn chunk(&self) -> Result<MmapMut, SolveError> {
        if let Some(chunk) = self.0.lock().expect("no holder panics").pop() {
            return Ok(chunk);
        }
        let chunk = MmapMut::map_anon(8 * CHUNK).map_err(SolveError::Allocation)?;
        // Only advice: without huge pages the solver is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = chunk.advise(memmap2::Advice::HugePage);
        Ok(chunk)
    }
}

/// Numbered runs of words, one for each tile. An *address* counts words through all the chunks.
pub struct Parts {
    pool: Pool,
    chunks: Vec<MmapMut>,
    ranges: Vec<Range<usize>>,
}

impl Parts {
    #[inline]
    pub fn address(&self, number: usize) -> usize {
        self.ranges[number].start
    }

    /// The words from `address` on, at least to the end of its part.
    #[inline]
    pub fn from(&self, address: usize) -> &[u64] {
        &bytemuck::cast_slice(&self.chunks[address / CHUNK])[address % CHUNK..]
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.from(self.address(number))[..self.ranges[number].len()]
    }

    pub fn all_mut(&mut self) -> Vec<&mut [u64]> {
        let mut parts = Vec::with_capacity(self.ranges.len());
        let by_chunk = self.ranges.chunk_by(|a, b| a.start / CHUNK == b.start / CHUNK);
        for (chunk, ranges) in self.chunks.iter_mut().zip(by_chunk) {
            let mut rest: &mut [u64] = bytemuck::cast_slice_mut(chunk);
            for range in ranges {
                let (part, after) = rest.split_at_mut(range.len().next_multiple_of(8));
                parts.push(&mut part[..range.len()]);
                rest = after;
            }
        }
        parts
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        if let Ok(mut free) = self.pool.0.lock() {
            free.append(&mut self.chunks);
        }
    }
}
