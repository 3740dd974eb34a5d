//! The kernels keep the processor busy and leave memory idle. So between their steps they fetch
//! what their thread has wished for, which then costs no wait.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Pod;

use super::cpu::prefetch_address;

/// The bytes of a cache line, and of a piece that is fetched at once.
const LINE: usize = 64;
const PIECE: usize = 4 * LINE;
/// What was wished for is taken to stay in the cache until so many more bytes have come.
const STAY: usize = 1 << 20;

/// A thread's wishes, as addresses. They are never read, so it does no harm if they go stale.
#[derive(Default)]
pub struct Wishes {
    current: Range<usize>,
    waiting: Vec<Range<usize>>,
    /// The bytes that were ever wished for.
    clock: usize,
    /// Some of the latest wishes by their hash, each with its time.
    recent: Vec<[usize; 2]>,
}

thread_local!(static WISHES: Cell<Option<Box<Wishes>>> = const { Cell::new(None) });

impl Wishes {
    /// Fetches what is left of the thread's wishes, and lets `add` make new ones. The last of those
    /// is fetched first.
    pub fn renew(add: impl FnOnce(&mut Wishes)) {
        let mut wishes = Wishes::take();
        wishes.fetch(usize::MAX);
        wishes.recent.resize(256, [0; 2]);
        add(&mut wishes);
        wishes.leave();
    }

    #[inline]
    pub fn add<T: Pod>(&mut self, items: &[T]) {
        let (start, len) = (items.as_ptr().addr(), size_of_val(items));
        let hash = (start as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        let [address, time] = &mut self.recent[hash as usize];
        if *address != start || self.clock.wrapping_sub(*time) > STAY {
            (*address, *time) = (start, self.clock);
            self.waiting.push(start..start + len);
            self.clock = self.clock.wrapping_add(len);
        }
    }

    #[inline(always)]
    pub(super) fn take() -> Box<Wishes> {
        WISHES.take().unwrap_or_default()
    }

    /// Leaves what remains to the next kernel.
    #[inline(always)]
    pub(super) fn leave(self: Box<Wishes>) {
        WISHES.set(Some(self));
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, pieces: usize) {
        for _ in 0..pieces {
            if self.current.is_empty() {
                let Some(next) = self.waiting.pop() else { return };
                self.current = next;
            }
            (0..PIECE / LINE).for_each(|line| prefetch_address(self.current.start + LINE * line));
            self.current.start += PIECE;
        }
    }
}
