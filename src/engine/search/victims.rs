//! Which man a mill should take, by the look of it.

use crate::engine::node::{Node, members, pairs};
use crate::rules::Point;

/// Sets of enemy men that are good to take, the most telling first.
#[derive(Default)]
pub(super) struct Victims([u32; 3]);

impl Victims {
    /// For the mover of `node`: men of a mill about to close, men in the way of a mill of its own,
    /// and men of any open pair.
    pub fn new(node: &Node) -> Victims {
        let enemy = node.men[1];
        let open = pairs(enemy) & node.empty();
        let closing = node.passed().closing_points();
        Victims([partners(enemy, closing), pairs(node.men[0]), partners(enemy, open)])
    }

    /// From 0 to 7, for taking the man on `taken`.
    pub fn worth(&self, taken: u32) -> i32 {
        self.0.iter().fold(0, |worth, &set| 2 * worth + i32::from(set & taken != 0))
    }
}

/// Those of `men` that would be in a mill with a man on one of `thirds`.
fn partners(men: u32, thirds: u32) -> u32 {
    let mut partners = 0;
    for third in members(thirds) {
        for line in Point::at(third.trailing_zeros() as usize).lines() {
            if line.bits() & !men == third {
                partners |= line.bits();
            }
        }
    }
    partners
}
