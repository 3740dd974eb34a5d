//! The grids that a thread has flipped lately.
//!
//! A move on the lane ring reads its source transposed. To flip it then costs less than to keep
//! every grid both ways round, which more than doubles the memory and its traffic. Slides read the
//! same source from several tiles, so the latest flips are kept.

use std::cell::RefCell;

use bytemuck::{cast_slice, cast_slice_mut};

use super::kernel::{Bits, Cell};
use super::memory::{LINE, first_line};

/// The [`Bits`] that are kept: several times the largest grid.
const ROOM: u64 = 1 << 17;
const ENTRIES: usize = 1 << 10;

/// Tells a grid from all others, and from what it was before it changed.
pub type GridKey = u64;

pub struct Flips {
    /// Written round and round.
    room: Vec<Bits>,
    /// Where the next grid goes, counting all the rounds.
    end: u64,
    /// By the hash of its key, where a grid went.
    entries: Box<[(GridKey, u64); ENTRIES]>,
}

thread_local!(static FLIPS: RefCell<Flips> = RefCell::new(Flips {
    room: vec![Bits::ZERO; ROOM as usize + LINE],
    end: 2 * ROOM,
    entries: Box::new([(0, 0); _]),
}));

impl Flips {
    #[inline(always)]
    pub fn with<R>(work: impl FnOnce(&mut Flips) -> R) -> R {
        FLIPS.with_borrow_mut(work)
    }

    /// Forgets them all, so that the next ones go where the cache is still warm.
    pub fn clear(&mut self) {
        self.end = self.end.next_multiple_of(ROOM) + 2 * ROOM;
    }

    #[inline(always)]
    fn entry(&mut self, key: GridKey) -> &mut (GridKey, u64) {
        &mut self.entries[key as usize % ENTRIES]
    }

    #[inline(always)]
    pub fn has(&mut self, key: GridKey) -> bool {
        let (found, start) = *self.entry(key);
        found == key && self.end - start <= ROOM
    }

    /// The grid of `len` cells with this key. If it is not kept, `flip` writes it.
    #[inline(always)]
    pub fn get<C: Cell>(&mut self, key: GridKey, len: usize, flip: impl FnOnce(&mut [C])) -> &[C] {
        let (is_kept, len) = (self.has(key), len * C::BITS);
        if !is_kept {
            let is_cut = self.end % ROOM + len as u64 > ROOM;
            let start = if is_cut { self.end.next_multiple_of(ROOM) } else { self.end };
            (*self.entry(key), self.end) =
                ((key, start), start + len.next_multiple_of(LINE) as u64);
        }
        let start = first_line(&self.room) + (self.entry(key).1 % ROOM) as usize;
        let cells = &mut self.room[start..start + len];
        if !is_kept {
            flip(cast_slice_mut(cells));
        }
        cast_slice(cells)
    }
}
