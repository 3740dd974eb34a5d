//! The split of all positions into those to train on and those to test on.

use super::shuffle::{fraction, mix};
use crate::index::symmetry;
use crate::rules::Position;

/// One side of a split. A position's part depends on no seed, and is also that of its symmetric
/// images, of the same with colours swapped, and of the same with any count of quiet plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All positions but those of the test part.
    Train,
    /// Those that are held out. A smaller share is a subset of a larger one.
    Test,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    pub part: Part,
    pub test_share: f64,
}

impl Split {
    pub fn holds(self, position: &Position) -> bool {
        let sides = [position.turn(), !position.turn()];
        let men = symmetry::least_image(position.board(), sides.map(|side| position.men(side)));
        let [ours, theirs] = men.map(|set| u64::from(set.bits()));
        let [hand, other_hand] = sides.map(|side| u64::from(position.hand(side)));
        let key = mix(mix(ours << 32 | theirs) ^ (hand << 8 | other_hand));
        (fraction(key) < self.test_share) == (self.part == Part::Test)
    }

    /// Whether its share leaves this part with nothing.
    pub fn is_empty(self) -> bool {
        self.test_share == if self.part == Part::Test { 0.0 } else { 1.0 }
    }
}
