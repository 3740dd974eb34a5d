//! Many positions at once, asked about in the order in which the tables store them.
//!
//! A probe spends most of its time decoding a block. In the order of the files, each block is
//! decoded once for all the positions in it, however small the cache is.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Database, TableError};
use crate::index::Sector;
use crate::rules::{Position, RuleSet};

/// The first position of a batch that got no answer.
#[derive(Debug, thiserror::Error)]
#[error("row {row}: {cause}")]
#[non_exhaustive]
pub struct BatchError {
    /// Its index in the batch.
    pub row: usize,
    /// Why it has no answer.
    pub cause: TableError,
}

impl Database {
    /// What `ask` says about each of `positions`, in their order. It asks on all cores, and in the
    /// order of the tables' blocks, so the larger the batch, the less each position costs.
    ///
    /// ```
    /// use merels::{Database, Men, Outcome, RuleSet, Solver};
    ///
    /// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
    /// Solver::new(&root, rules).run()?;
    /// let tables = Database::open(&root, rules)?;
    ///
    /// let positions = [rules.start(), "W../.../.../....../.../.../... b 2 3".parse()?];
    /// assert_eq!(tables.batch(&positions, Database::outcome)?, [Outcome::Win, Outcome::Loss]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The error of the first of `positions` for which `ask` fails.
    pub fn batch<T: Send>(
        &self,
        positions: &[Position],
        ask: impl Fn(&Database, &Position) -> Result<T, TableError> + Sync,
    ) -> Result<Vec<T>, BatchError> {
        let order = block_order(self.rule_set(), positions);
        let first_failure = AtomicUsize::new(usize::MAX);
        // Rows after a failure are skipped, since their answers are not needed.
        let answer = |&row: &usize| {
            let is_needed = row < first_failure.load(Ordering::Relaxed);
            let answer = is_needed.then(|| ask(self, &positions[row]).map_err(Box::new));
            if let Some(Err(_)) = answer {
                first_failure.fetch_min(row, Ordering::Relaxed);
            }
            (row, answer)
        };
        let mut answers: Vec<_> = order.par_iter().map(answer).collect();
        answers.par_sort_unstable_by_key(|&(row, _)| row);
        let named = |(row, answer): (usize, Option<Result<T, Box<TableError>>>)| {
            Some(answer?.map_err(|cause| BatchError { row, cause: *cause }))
        };
        answers.into_iter().filter_map(named).collect()
    }
}

/// The indices of `positions`, by sector and then by slot.
fn block_order(rule_set: RuleSet, positions: &[Position]) -> Vec<usize> {
    let places = positions.par_iter().map(|position| place(rule_set, position));
    let mut places: Vec<_> = places.enumerate().collect();
    places.par_sort_unstable_by_key(|&(_, place)| place);
    places.into_iter().map(|(row, _)| row).collect()
}

/// Sorts as the value of `position` is stored, or for a capture that is owed, as one that follows.
fn place(rule_set: RuleSet, position: &Position) -> u64 {
    let victim = position.owes_capture().then(|| position.legal_moves().pop()).flatten();
    let position = victim.map_or(*position, |capture| position.after(capture));
    let Some(sector) = Sector::of(&position) else { return 0 };
    let slot = sector.slot_of(&position);
    (rule_set.place_of(sector) as u64) << 48 | slot
}
