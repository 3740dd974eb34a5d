//! How long the engine may think.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// The limits that the caller has set.
#[derive(Clone, Debug, Default)]
pub(super) struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub stop: Option<Arc<AtomicBool>>,
    /// When the thinking began, unless it begins with the clock.
    pub since: Option<Instant>,
}

impl Limits {
    /// Starts the clock. The time is `usual` unless the caller has set a limit, and at most `most`.
    pub fn clock(&self, usual: Duration, most: Duration) -> Clock {
        let counted = self.nodes.is_some() || self.depth.is_some();
        let time = self.time.or((!counted).then_some(usual)).map(|time| time.min(most));
        // A tenth is kept back, so that the answer arrives within the time and not just after it.
        let since = || self.since.unwrap_or_else(Instant::now);
        let deadline = time.and_then(|time| since().checked_add(time - time / 10));
        Clock { deadline, stop: self.stop.clone() }
    }
}

/// The limits that do not repeat from run to run. The default never runs out.
#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
}

impl Clock {
    pub const fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn has_run_out(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// An allowance of positions to visit, on a clock.
#[derive(Debug)]
pub(super) struct Budget {
    clock: Clock,
    allowed: u64,
    spent: u64,
    next_look: u64,
    exhausted: bool,
}

/// The thinking was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Exhausted;

impl Budget {
    /// Reading the clock costs as much as visiting a position, so it is done this rarely.
    const LOOK_INTERVAL: u64 = 1024;

    pub fn new(allowed: u64, clock: Clock) -> Budget {
        let next_look = allowed.min(Budget::LOOK_INTERVAL);
        Budget { clock, allowed, spent: 0, next_look, exhausted: false }
    }

    pub fn untimed(allowed: u64) -> Budget {
        Budget::new(allowed, Clock::default())
    }

    pub fn unlimited() -> Budget {
        Budget::untimed(u64::MAX)
    }

    #[inline]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Exhausted> {
        self.spent += nodes;
        if self.spent <= self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Exhausted> {
        self.exhausted |= self.spent > self.allowed || self.clock.has_run_out();
        if self.exhausted {
            return Err(Exhausted);
        }
        self.next_look = self.allowed.min(self.spent + Budget::LOOK_INTERVAL);
        Ok(())
    }

    /// Spends for work that is slow enough to be worth a look at the clock.
    pub fn spend_slowly(&mut self, nodes: u64) -> Result<(), Exhausted> {
        self.spent += nodes;
        self.look()
    }

    pub const fn spent(&self) -> u64 {
        self.spent
    }
}
