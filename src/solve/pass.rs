//! A *pass* does the same to each of many items, on its own thread and on any that are free.

use std::cell::RefCell;
use std::sync::Mutex;
use std::time::Instant;

use super::{Job, SolveError};

/// The most items that a thread takes at once. Neighbours read much the same memory, so runs are
/// long at first. They shrink toward the end, so that all threads finish together.
const LONGEST_RUN: usize = 256;

/// For a trace: when a pass began and ended, and the seconds of its longest item.
pub type PassTiming = (Instant, Instant, f64);

thread_local! {
    /// The passes that this thread has led, if the solve is traced.
    pub static TIMINGS: RefCell<Vec<PassTiming>> = RefCell::default();
}

impl Job<'_> {
    /// Calls `work` on each of `items`, with a state of the thread's own, and with the item that it
    /// will get next if that is known. Returns the states.
    pub fn pass<T: Send, S: Send>(
        &self,
        items: &mut [T],
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &mut T, Option<&T>) -> Result<(), SolveError> + Sync,
    ) -> Result<Vec<S>, SolveError> {
        let threads = rayon::current_num_threads().min(items.len());
        let (left, ended) = (Mutex::new(items), Mutex::new((Vec::new(), 0.0)));
        let next_run = || {
            let mut left = left.lock().expect("no holder panics");
            let len = (left.len() / (4 * threads.max(1))).clamp(1, LONGEST_RUN);
            left.split_off_mut(..len)
        };
        let take_part = || {
            let (mut own, mut longest) = (None, 0f64);
            while let Some(mut run) = next_run() {
                while let Some(item) = run.split_off_first_mut() {
                    self.check_stop()?;
                    let started = self.is_traced.then(Instant::now);
                    work(own.get_or_insert_with(&state), item, run.first())?;
                    longest = started.map_or(0.0, |it| longest.max(it.elapsed().as_secs_f64()));
                }
            }
            let (states, most) = &mut *ended.lock().expect("no holder panics");
            states.extend(own);
            *most = longest.max(*most);
            Ok(())
        };
        let started = Instant::now();
        rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| self.halt_on(take_part())));
            self.halt_on(take_part());
        });
        let (states, longest) = ended.into_inner().expect("no holder panics");
        if self.is_traced {
            TIMINGS.with_borrow_mut(|all| all.push((started, Instant::now(), longest)));
        }
        self.check_stop().map(|()| states)
    }

    /// A pass that cannot fail, but for being stopped.
    pub fn for_each<T: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(&mut T) + Sync,
    ) -> Result<(), SolveError> {
        self.gather::<T, ()>(items, |item, _| work(item)).map(drop)
    }

    /// The same, in which each thread adds to a list.
    pub fn gather<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        add: impl Fn(&mut T, &mut Vec<U>) + Sync,
    ) -> Result<Vec<Vec<U>>, SolveError> {
        self.pass(&mut Vec::from_iter(items), Vec::new, |list, item, _| {
            add(item, list);
            Ok(())
        })
    }
}
