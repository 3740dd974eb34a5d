//! A flip of bits keeps the processor busy and leaves memory idle. So between its steps it fetches
//! what its thread has wished for, which then costs no wait.

use std::cell::Cell;

use super::cpu::prefetch_address;

/// The bytes of a cache line.
const LINE: usize = 64;

/// Ranges of addresses. They are never read, so it does no harm if they go stale.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    ranges: [[usize; 2]; 6],
    /// The range to go on with.
    next: usize,
}

thread_local!(static WISHES: Cell<Wishes> = Cell::default());

impl Wishes {
    /// Replaces the thread's wishes with the first few of `all`.
    pub fn make<'a>(all: impl IntoIterator<Item = &'a [u8]>) {
        let mut wishes = Wishes::default();
        for (range, bytes) in wishes.ranges.iter_mut().zip(all) {
            *range = [bytes.as_ptr().addr(), bytes.as_ptr().addr() + bytes.len()];
        }
        wishes.leave();
    }

    #[inline(always)]
    pub(super) fn take() -> Wishes {
        WISHES.get()
    }

    /// Leaves what remains to the next flip.
    #[inline(always)]
    pub(super) fn leave(self) {
        WISHES.set(self);
    }

    /// Asks for about as many lines as memory can send during a sixteenth of a square.
    #[inline(always)]
    pub(super) fn fetch_some(&mut self) {
        let Some([start, end]) = self.ranges.get_mut(self.next) else { return };
        if start < end {
            (0..3).for_each(|line| prefetch_address(*start + LINE * line));
            *start += 3 * LINE;
        } else {
            self.next += 1;
        }
    }
}
