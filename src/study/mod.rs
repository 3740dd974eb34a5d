//! Telling draws apart: traps, and the openings.
//!
//! A [`Ranking`] counts the replies that lose after each move. An [`Opening`] adds what a player of
//! the placing phase asks: which moves are the same, how soon each side can go wrong, and what was
//! played in a [`Book`] of games. All of it goes by the position alone, as the tables' values do.

mod book;
mod opening;
mod pitfalls;
mod ranking;
#[cfg(feature = "cli")]
mod repertoire;
#[cfg(feature = "cli")]
pub(crate) mod tree;

pub use book::{Book, Tally};
pub use opening::{Opening, OpeningMove};
pub use pitfalls::Pitfalls;
pub use ranking::{Estimate, Ranking, Replies, StudiedMove};

use crate::index::symmetry;
use crate::rules::{Position, Setup};

/// The one position that stands for `position` and all its turned and mirrored images.
fn canonical(position: &Position) -> Position {
    let setup = position.setup();
    let men = symmetry::least_image(position.board(), setup.men);
    Position::unchecked(Setup { men, ..setup }, position.morris())
}
