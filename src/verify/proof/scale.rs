//! Worths as bytes in the same order, so that the best move is the greatest byte.
//!
//! A scale has room for 255 worths. A longer ladder is checked in several passes, each with a
//! window of it that merges what lies below and what lies above. That keeps the order, so the
//! best move stays the best, and any two worths differ in some window.

use crate::verify::worth::{Measure, Stored, Worth};

/// Below every worth: there is no such move, or no value in this cell yet.
pub(super) const NOTHING: u8 = 0;
/// The byte of [`Worth::LOST`], in every window.
pub(super) const WORST: u8 = 1;

/// Neighbouring windows share one worth.
const STEP: usize = 254;

/// A byte for each outcome code and each distance byte.
pub(super) type Lookup = [[u8; 256]; 4];

pub(super) struct Scale {
    measure: Measure,
    ladder: Vec<Worth>,
    /// The rung of the ladder that has the byte [`WORST`].
    pub first_rung: usize,
}

impl Scale {
    /// The windows that together tell all of a measure's worths apart.
    pub fn windows(measure: Measure) -> Vec<Scale> {
        let ladder = measure.ladder();
        let window = |first_rung| Scale { measure, ladder: ladder.clone(), first_rung };
        (0..ladder.len() - 1).step_by(STEP).map(window).collect()
    }

    /// The greatest byte in use.
    pub fn best(&self) -> u8 {
        self.byte(self.ladder[self.ladder.len() - 1])
    }

    pub fn byte(&self, worth: Worth) -> u8 {
        let rung = self.ladder.binary_search(&worth).expect("the ladder has every worth");
        WORST + rung.saturating_sub(self.first_rung).min(STEP) as u8
    }

    /// The byte of what a slot says of its own position. Nonsense equals no move's worth.
    pub fn of_slots(&self) -> Lookup {
        lookup(|stored| self.measure.read(stored).map_or(NOTHING, |worth| self.byte(worth)))
    }

    /// The byte of a move to a slot's position. Nonsense is left to that sector's own check.
    pub fn of_moves(&self, captures: bool) -> Lookup {
        let successor = self.measure.of_successor(captures);
        let byte = |worth| self.byte(self.measure.of_move(worth));
        lookup(|stored| successor.read(stored).map_or(WORST, byte))
    }
}

fn lookup(byte: impl Fn(Stored) -> u8) -> Lookup {
    let row = |outcome| std::array::from_fn(|i| byte(Stored { outcome, distance: i as u8 }));
    [0, 1, 2, 3].map(row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_keep_the_order_and_tell_all_worths_apart() {
        let limits = (1..=250).map(Some).chain([None]).map(|limit| Measure::Dtc { limit });
        for measure in limits.chain([Measure::Outcome, Measure::Dtm]) {
            let windows = Scale::windows(measure);
            assert!(windows.iter().all(|scale| scale.byte(Worth::LOST) == WORST));
            for pair in measure.ladder().windows(2) {
                assert!(pair[0] < pair[1]);
                assert!(windows.iter().all(|scale| scale.byte(pair[0]) <= scale.byte(pair[1])));
                assert!(windows.iter().any(|scale| scale.byte(pair[0]) < scale.byte(pair[1])));
            }
        }
    }
}
