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
    let (board, setup) = (position.board(), position.setup());
    if !position.has_bars() {
        let men = symmetry::least_image(board, setup.men);
        return Position::unchecked(Setup { men, ..setup }, position.morris());
    }
    // A barred slide turns with the men.
    let ends = |end: usize| setup.barred.map(|bar| bar.iter().map(|slide| slide[end]).collect());
    let [men, from, to] = [setup.men, ends(0), ends(1)].map(|sets| symmetry::images(board, sets));
    let (men, (from, to)) = men.zip(from.zip(to)).min().expect("there are 16 images");
    let barred = [0, 1].map(|side| from[side].into_iter().zip(to[side]).next().map(Into::into));
    Position::unchecked(Setup { men, barred, ..setup }, position.morris())
}

#[cfg(test)]
mod tests {
    use super::canonical;
    use crate::notation::Reader;
    use crate::rules::RuleSet;

    #[test]
    fn a_barred_slide_turns_with_the_men() {
        let after = |position, mv| {
            let position = Reader::only(RuleSet::MORABARABA).position(position).unwrap();
            canonical(&position.play(position.board().parse_move(mv).unwrap()).unwrap())
        };
        let one = after("WWW/W.W/.../B...../.B./B.B/..B w 0 0", "d7-d6xa4");
        assert_eq!(one, after("..B/B.B/.B./B...../.../W.W/WWW w 0 0", "d1-d2xa4"));
        assert!(one.has_bars() && one.setup().validate(RuleSet::MORABARABA).is_ok());
    }
}
