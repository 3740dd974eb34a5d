//! The kernels keep the processor busy and leave memory idle. So between their steps they fetch
//! what their thread will need next, which then costs no wait.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Pod;

use super::cpu::prefetch_address;

/// The bytes of a cache line, and of a piece that is fetched at once.
const LINE: usize = 64;
const PIECE: usize = 4 * LINE;
/// What was asked for is taken to stay in the cache until so many more bytes have come.
const STAY: usize = 1 << 20;

/// A thread's queue of addresses. They are never read, so it does no harm if they go stale.
#[derive(Default)]
pub struct Prefetcher {
    current: Range<usize>,
    waiting: Vec<Range<usize>>,
    /// The bytes that were ever asked for.
    clock: usize,
    /// Some of the latest addresses by their hash, each with its time.
    recent: Vec<[usize; 2]>,
}

thread_local!(static PREFETCHER: Cell<Option<Box<Prefetcher>>> = const { Cell::new(None) });

impl Prefetcher {
    /// Fetches what is left in the thread's queue, and lets `add` fill it again. What it adds last
    /// is fetched first.
    pub fn renew(add: impl FnOnce(&mut Prefetcher)) {
        let mut prefetcher = Prefetcher::take();
        prefetcher.fetch(usize::MAX);
        prefetcher.recent.resize(256, [0; 2]);
        add(&mut prefetcher);
        prefetcher.leave();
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
    pub(super) fn take() -> Box<Prefetcher> {
        PREFETCHER.take().unwrap_or_default()
    }

    /// Leaves what remains to the next kernel.
    #[inline(always)]
    pub(super) fn leave(self: Box<Prefetcher>) {
        PREFETCHER.set(Some(self));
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
