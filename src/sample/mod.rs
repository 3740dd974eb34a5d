//! Seeded samples of positions to train and test on. A [`Sampler`] draws them, and
//! [`Database::batch`] labels them. A [`Filter`] chooses them, and counts them exactly.
//!
//! ```
//! use merels::sample::{Balance, Part, Sampler};
//! use merels::{Database, Men, Outcome, RuleSet, Solver};
//!
//! let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
//! Solver::new(&root, rules).run()?;
//! let tables = Database::open(&root, rules)?;
//!
//! let sampler = Sampler::new(7).by_play(0.2).balance(Balance::Outcome).split(Part::Train, 0.1);
//! let positions = sampler.draw(&tables)?.take(300).collect::<Result<Vec<_>, _>>()?;
//! let outcomes = tables.batch(&positions, Database::outcome)?;
//! assert_eq!(outcomes.iter().filter(|&&outcome| outcome == Outcome::Win).count(), 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
pub(crate) mod filter;
pub(crate) mod hunt;
mod pattern;
mod play;
mod rare;
mod scan;
mod shuffle;
mod split;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use draw::Draw;
pub use filter::Filter;
pub use pattern::Pattern;
pub use scan::Count;
pub use split::Part;
pub(crate) use split::Split;

use crate::rules::{Phase, Position};
use crate::table::{Database, Outcome, TableError};

/// The default of [`Sampler::patience`].
pub(crate) const PATIENCE: u64 = 5_000_000;

/// What a sample can have equal shares of. Each is the mover's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Balance {
    /// Wins, draws and losses.
    Outcome,
    /// Placing, moving and flying.
    Phase,
}

/// Why a sample could not be drawn, or could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// A share is not from 0 to 1.
    #[error("the share of {0} must be from 0 to 1, not {1}")]
    #[non_exhaustive]
    Share(&'static str, f64),
    /// A condition cannot be read, or contradicts another or the rules.
    #[error("{0}")]
    Conditions(String),
    /// The tables lack a distance that is asked about. The message says how to build it.
    #[error("{0}")]
    NoDistances(String),
    /// The rules or the tables' counts show that there is nothing to find.
    #[error("no position meets these conditions")]
    RuledOut,
    /// The search ran out of [patience](Sampler::patience).
    #[error("found {found} positions, then none{kind} in {tries} tries")]
    #[non_exhaustive]
    TooRare {
        /// The positions given so far.
        found: u64,
        /// The positions in a row that were of no use.
        tries: u64,
        /// Which share of a balanced sample ran out, in words.
        kind: String,
    },
    /// The stop flag was set.
    #[error("the sample was stopped")]
    Stopped,
    /// A table could not be read.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Which positions to draw, and how. The same settings give the same positions in the same order
/// on any machine, so a smaller sample is the start of a larger one. No position comes twice.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sampler {
    seed: u64,
    random_moves: Option<f64>,
    captures: bool,
    balances: Vec<Balance>,
    patience: u64,
    stop: Arc<AtomicBool>,
    filter: Filter,
}

impl Sampler {
    /// A sampler to which each arrangement is as likely as any other, whether or not a game can
    /// reach it.
    pub fn new(seed: u64) -> Sampler {
        Sampler {
            seed,
            random_moves: None,
            captures: false,
            balances: Vec::new(),
            patience: PATIENCE,
            stop: Arc::default(),
            filter: Filter::default(),
        }
    }

    /// Takes the positions from games, in the order of play and with their quiet plies. The share
    /// `random_moves` of the moves is any legal one, and the rest are any that keeps the outcome.
    pub fn by_play(self, random_moves: f64) -> Sampler {
        Sampler { random_moves: Some(random_moves), ..self }
    }

    /// Whether games also give the position between a mill and its capture. At first they do not.
    pub fn captures(self, captures: bool) -> Sampler {
        Sampler { captures, ..self }
    }

    /// Takes a position of each kind in turn, leaving out kinds that the game or the other
    /// conditions rule out. With both balances, the kinds are the pairs.
    pub fn balance(mut self, balance: Balance) -> Sampler {
        self.balances.push(balance);
        self
    }

    /// Keeps to one part of all positions, where [`Part::Test`] has about `test_share` of them.
    pub fn split(mut self, part: Part, test_share: f64) -> Sampler {
        self.filter.split = Some(Split { part, test_share });
        self
    }

    /// Only positions that meet `filter`, in place of any earlier conditions but a split.
    pub fn filter(self, filter: Filter) -> Sampler {
        Sampler { filter: Filter { split: filter.split.or(self.filter.split), ..filter }, ..self }
    }

    /// Only positions in which the mover is in this phase.
    pub fn phase(mut self, phase: Phase) -> Sampler {
        self.filter.phase = Some(phase);
        self
    }

    /// Only positions with this outcome for the mover.
    pub fn outcome(mut self, outcome: Outcome) -> Sampler {
        self.filter.outcome = Some(outcome);
        self
    }

    /// Gives up once so many positions in a row are of no use, in place of 5 million. A sample of
    /// arrangements never gives up over a rare outcome: it finds those in the tables.
    pub fn patience(self, patience: u64) -> Sampler {
        Sampler { patience, ..self }
    }

    /// Ends the sample with [`SampleError::Stopped`] soon after `stop` is set.
    pub fn stop_flag(self, stop: Arc<AtomicBool>) -> Sampler {
        Sampler { stop, ..self }
    }

    /// The positions, found on all cores as they are asked for. They end after an error, or when
    /// there are no more arrangements of the kind that is next.
    ///
    /// # Errors
    ///
    /// A share is out of range, or no position can meet the conditions.
    pub fn draw(
        self,
        tables: &Database,
    ) -> Result<impl Iterator<Item = Result<Position, SampleError>>, SampleError> {
        self.draw_with(tables, |filter, position| {
            Ok(filter.wants(tables, position)?.then_some(*position))
        })
    }

    /// [`Sampler::draw`], with what `judge` makes of each position that meets the filter.
    pub(crate) fn draw_with<T: Send>(
        self,
        tables: &Database,
        judge: impl Fn(&Filter, &Position) -> Result<Option<T>, TableError> + Sync,
    ) -> Result<impl Iterator<Item = Result<T, SampleError>>, SampleError> {
        let test_share = self.filter.split.map(|split| split.test_share);
        for (name, share) in [("random moves", self.random_moves), ("test positions", test_share)] {
            if let Some(share) = share.filter(|share| !(0.0..=1.0).contains(share)) {
                return Err(SampleError::Share(name, share));
            }
        }
        self.filter.check(tables)?;
        Draw::new(self, tables, judge)
    }
}
