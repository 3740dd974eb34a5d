//! The solver's memory, all of which is used again and again: getting fresh pages from the system
//! costs several times as much as filling them.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Mutex};

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use super::SolveError;
use super::kernel::{Bits, Cell};

/// [`Bits`] in a chunk: 4 MiB, which is many times the largest part.
pub const CHUNK: usize = 1 << 18;
/// [`Bits`] in a cache line.
pub const LINE: usize = 4;

/// Where the first whole cache line of `room` starts.
#[inline(always)]
pub fn first_line(room: &[Bits]) -> usize {
    room.as_ptr().align_offset(LINE * size_of::<Bits>()).min(LINE)
}

/// The chunks that are not in use. They go back to the system with the last clone.
#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<Vec<MmapMut>>>);

impl Pool {
    /// Runs of [`Bits`] with these lengths, which hold anything at first.
    pub fn parts(&self, lengths: impl Iterator<Item = usize>) -> Result<Parts, SolveError> {
        let ranges = Vec::with_capacity(lengths.size_hint().0);
        let mut parts = Parts { pool: self.clone(), chunks: Vec::new(), ranges };
        let mut next = 0;
        for len in lengths {
            if next + len > CHUNK * parts.chunks.len() {
                next = CHUNK * parts.chunks.len();
                parts.chunks.push(self.chunk()?);
            }
            parts.ranges.push(next as u32..(next + len) as u32);
            next = (next + len).next_multiple_of(LINE);
        }
        Ok(parts)
    }

    fn chunk(&self) -> Result<MmapMut, SolveError> {
        if let Some(chunk) = self.0.lock().expect("no holder panics").pop() {
            return Ok(chunk);
        }
        let chunk = MmapMut::map_anon(size_of::<Bits>() * CHUNK).map_err(SolveError::Allocation)?;
        // Only advice: without huge pages the solver is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = chunk.advise(memmap2::Advice::HugePage);
        Ok(chunk)
    }
}

/// Numbered runs of [`Bits`], each of which starts on a cache line.
pub struct Parts {
    pool: Pool,
    chunks: Vec<MmapMut>,
    /// Counted through all the chunks.
    ranges: Vec<Range<u32>>,
}

impl Parts {
    pub fn bytes(&self) -> u64 {
        (self.chunks.len() * CHUNK * size_of::<Bits>()) as u64
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[Bits] {
        let Range { start, end } = self.ranges[number];
        let (start, len) = (start as usize, (end - start) as usize);
        &cast_slice(&self.chunks[start / CHUNK])[start % CHUNK..][..len]
    }

    /// The parts with these numbers, which must rise.
    pub fn pick(
        &mut self,
        numbers: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = &mut [Bits]> {
        let (mut chunks, ranges) = (self.chunks.iter_mut(), &self.ranges);
        // What is left of the current chunk, and where that ends.
        let (mut rest, mut rest_end): (&mut [Bits], usize) = (&mut [], 0);
        numbers.map(move |number| {
            let Range { start, end } = ranges[number];
            while start as usize >= rest_end {
                rest = cast_slice_mut(chunks.next().expect("every part lies in a chunk"));
                rest_end += CHUNK;
            }
            let through = rest.len() - (rest_end - end as usize);
            let taken = rest.split_off_mut(..through).expect("the numbers rise");
            &mut taken[through - (end - start) as usize..]
        })
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        if let Ok(mut free) = self.pool.0.lock() {
            free.append(&mut self.chunks);
        }
    }
}

thread_local!(static SPARE: RefCell<Vec<Vec<Bits>>> = const { RefCell::new(Vec::new()) });

/// A thread's room for working on one tile. The next one gets the same memory, still in the cache.
pub struct Scratch<C> {
    room: Vec<Bits>,
    used: Range<usize>,
    cell: PhantomData<C>,
}

impl<C: Cell> Scratch<C> {
    /// `len` cells that hold anything.
    pub fn new(len: usize) -> Scratch<C> {
        let (mut room, len) = (SPARE.with_borrow_mut(Vec::pop).unwrap_or_default(), len * C::BITS);
        room.resize(room.len().max(len + LINE), Bits::ZERO);
        let start = first_line(&room);
        Scratch { room, used: start..start + len, cell: PhantomData }
    }

    pub fn truncate(&mut self, len: usize) {
        self.used.end = self.used.end.min(self.used.start + len * C::BITS);
    }

    pub fn copy_of(cells: &[C]) -> Scratch<C> {
        let mut scratch = Scratch::new(cells.len());
        scratch.copy_from_slice(cells);
        scratch
    }

    pub fn zeroed(len: usize) -> Scratch<C> {
        let mut scratch = Scratch::new(len);
        bytemuck::fill_zeroes(&mut scratch);
        scratch
    }
}

impl<C: Cell> Deref for Scratch<C> {
    type Target = [C];
    #[inline]
    fn deref(&self) -> &[C] {
        cast_slice(&self.room[self.used.clone()])
    }
}

impl<C: Cell> DerefMut for Scratch<C> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [C] {
        cast_slice_mut(&mut self.room[self.used.clone()])
    }
}

impl<C> Drop for Scratch<C> {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.room)));
    }
}
