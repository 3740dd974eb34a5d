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

use crate::index::symmetry::canonical;

#[cfg(test)]
mod tests {
    use super::canonical;
    use crate::index::symmetry::arrangements;
    use crate::notation::Reader;
    use crate::rules::RuleSet;

    #[test]
    fn a_barred_slide_turns_with_the_men() {
        let after = |position, mv| {
            let position = Reader::only(RuleSet::MORABARABA).position(position).unwrap();
            position.play(position.board().parse_move(mv).unwrap()).unwrap()
        };
        let one = after("WWW/W.W/.../B...../.B./B.B/..B w 0 0", "d7-d6xa4");
        let mirrored = after("..B/B.B/.B./B...../.../W.W/WWW w 0 0", "d1-d2xa4");
        assert_eq!(canonical(&one), canonical(&mirrored));
        assert!(arrangements(&one).any(|it| it == mirrored));
        for image in arrangements(&one) {
            assert!(image.has_bars() && image.setup().validate(RuleSet::MORABARABA).is_ok());
        }
    }
}
