//! Positions and games judged by the tables, in words and as data.
//!
//! An [`Answer`] values one position, a [`BestLine`] plays it out, and a [`Review`] judges each ply
//! of a game. All three serialise as the `--json` of `probe`, `line` and `review`.

mod annotate;
mod answer;
pub(crate) mod diagram;
mod english;
mod fact;
mod game;
#[cfg(feature = "service")]
mod german;
mod html;
mod line;
mod notes;
pub(crate) mod page;
mod ply;
mod reason;
mod referee;
#[cfg(feature = "cli")]
pub(crate) mod season;
mod summary;
mod svg;
mod trap;
mod words;

#[cfg(feature = "cli")]
pub(crate) use answer::WithTraps;
pub use answer::{Answer, unlimited_tables};
#[cfg(feature = "service")]
pub(crate) use answer::{says_more, unless_missing};
#[cfg(feature = "service")]
pub(crate) use fact::Fact;
pub use game::Review;
pub use line::{BestLine, LineError};
pub use notes::{Note, NoteKind};
pub use ply::{AsPlayed, Judgement, ReviewedPly};
pub use reason::Reason;
pub use trap::{Replies, Trap};
pub(crate) use words::verdict;
#[cfg(feature = "cli")]
pub(crate) use words::{
    by_value, by_words, conversion, distance_unit, numbered, proviso, wrap, wrap_text,
};

pub use crate::engine::Motif;
