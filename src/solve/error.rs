//! The ways in which a solve can fail. Finished tables are kept in all of them.

use std::io;
use std::path::PathBuf;

use crate::table::TableError;
use crate::table::format::LONGEST;
use crate::units::ByteSize;

/// Why a solve did not finish. Running it again carries on from the finished sectors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// dtm was asked for under a draw limit.
    #[error(
        "distances to the end need `--draw-limit none`, and no endgame limit: under a limit the shortest win depends on \
         the count of quiet plies, so no one number per position would be exact"
    )]
    DtmUnderLimit,
    /// A pocket was asked for under rules that it cannot hold.
    #[error(
        "there is no pocket with unequal hands or with the shuttle barred; `pack` the tables instead"
    )]
    NoPocket,
    /// The machine, or the process's control group, has too little memory free.
    #[error("this solve needs {} of memory, but {} is available; free some, or solve less with --up-to or --men", ByteSize(*needed), ByteSize(*available))]
    #[non_exhaustive]
    Memory {
        /// Bytes at the peak.
        needed: u64,
        /// Bytes free.
        available: u64,
    },
    /// The [budget](crate::Solver::memory) is less than the largest sector takes.
    #[error("this solve needs {} of memory, but its budget is {}; raise that, or solve less with --up-to or --men", ByteSize(*needed), ByteSize(*budget))]
    #[non_exhaustive]
    Budget {
        /// Bytes at the peak.
        needed: u64,
        /// Bytes allowed.
        budget: u64,
    },
    /// The system refused memory during the solve.
    #[error("the system refused more memory ({0}); free some, or raise this process's limit")]
    Allocation(io::Error),
    /// The disk has too little room.
    #[error("this solve needs about {} in {}, but {} is free; make room, or choose another --db", ByteSize(*needed), folder.display(), ByteSize(*available))]
    #[non_exhaustive]
    Disk {
        /// Where the tables go.
        folder: PathBuf,
        /// Bytes still to write.
        needed: u64,
        /// Bytes free.
        available: u64,
    },
    /// The rule set's men were changed to more than its game has.
    #[error(transparent)]
    Rules(#[from] crate::rules::OutOfRange),
    /// With no draw limit, a win in this sector takes longer than a table can say.
    #[error(
        "a win in {0} takes more than {LONGEST} plies, which is more than a table can hold; solve with a draw limit"
    )]
    TooLong(crate::index::Sector),
    /// The threads could not be started.
    #[error("cannot start the solver's threads: {0}")]
    Threads(String),
    /// The stop flag was set.
    #[error("the solve was stopped")]
    Stopped,
    /// A table could not be read or written.
    #[error(transparent)]
    Table(#[from] TableError),
}
