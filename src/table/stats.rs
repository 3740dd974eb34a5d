//! What a sector holds, from the tallies in its files.

use super::format::{Content, DRAW, LOSS, WIN};
use super::{Database, TableError};
use crate::index::Sector;

/// A sector's counts for the side to move, over all arrangements with no symmetry removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SectorStats {
    /// The sector.
    pub sector: Sector,
    /// Arrangements that the mover wins.
    pub wins: u64,
    /// Arrangements that are drawn.
    pub draws: u64,
    /// Arrangements that the mover loses.
    pub losses: u64,
    /// The won and lost arrangements by their dtc, up to the longest. Empty if there is none.
    pub by_dtc: Vec<u64>,
    /// The same by dtm. Odd distances are wins, and even ones losses.
    pub by_dtm: Vec<u64>,
}

impl Database {
    /// The counts of every sector that is built, in the order of [`RuleSet::sectors`](crate::RuleSet::sectors).
    ///
    /// ```
    /// use merels::{Database, Men, RuleSet, Solver};
    ///
    /// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
    /// Solver::new(&root, rules).run()?;
    /// let three_each = &Database::open(&root, rules)?.stats()?[0];
    /// assert_eq!((three_each.sector.men(), three_each.draws), ([3, 3], 4112));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stats(&self) -> Result<Vec<SectorStats>, TableError> {
        let mut all = Vec::new();
        for sector in self.rule_set().sectors() {
            let tally = |content| match self.store().file(sector, content) {
                Err(TableError::Missing { .. }) => Ok(Vec::new()),
                file => file?.tally().map(<[u64]>::to_vec),
            };
            let by_distance = |content| {
                let mut counts: Vec<u64> = tally(content)?.into_iter().skip(1).collect();
                while counts.pop_if(|count| *count == 0).is_some() {}
                Ok::<_, TableError>(counts)
            };
            let outcomes = tally(Content::Outcomes)?;
            if !outcomes.is_empty() {
                let [wins, draws, losses] =
                    [WIN, DRAW, LOSS].map(|value| outcomes[usize::from(value)]);
                all.push(SectorStats {
                    sector,
                    wins,
                    draws,
                    losses,
                    by_dtc: by_distance(Content::Dtc)?,
                    by_dtm: by_distance(Content::Dtm)?,
                });
            }
        }
        Ok(all)
    }
}
