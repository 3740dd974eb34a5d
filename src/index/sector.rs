//! A sector is all the positions with the same numbers of men on the board and in hand.

use std::fmt;

use super::Layout;
use crate::rules::{Men, PointSet, Position, Setup, Side};

/// The positions with the same counts of men. Each pair holds the mover's count, then the
/// opponent's: colour does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sector {
    pub(crate) hands: [u8; 2],
    pub(crate) men: [u8; 2],
}

impl Sector {
    /// Every sector of the game with `men` men a side (498 for nine): the moving phase by total
    /// men, then the placing phase from the last placement back to the start.
    pub fn all(men: Men) -> Vec<Sector> {
        let mut sectors = Vec::new();
        for in_hand in 0..=2 * men.get() {
            let hands = [in_hand.div_ceil(2), in_hand / 2];
            for mover in Position::board_counts(men, hands[0], false) {
                let opponents = Position::board_counts(men, hands[1], true);
                sectors.extend(opponents.map(|opponent| Sector { hands, men: [mover, opponent] }));
            }
            if in_hand == 0 {
                sectors.sort_by_key(|sector| {
                    (sector.men[0] + sector.men[1], sector.men[0].min(sector.men[1]))
                });
            }
        }
        sectors
    }

    /// The sector that holds `position`: none if a side has two men, or a capture is owed.
    pub fn of(position: &Position) -> Option<Sector> {
        let sides = [position.turn(), !position.turn()];
        let going_on = sides.iter().all(|&side| position.total(side) >= 3);
        (going_on && !position.owes_capture()).then(|| Sector {
            hands: sides.map(|side| position.hand(side)),
            men: sides.map(|side| position.men(side).len() as u8),
        })
    }

    /// The men on the board: the mover's, then the opponent's.
    pub const fn men(self) -> [u8; 2] {
        self.men
    }

    /// The men in hand: the mover's, then the opponent's.
    pub const fn hands(self) -> [u8; 2] {
        self.hands
    }

    /// Whether the mover has men in hand.
    pub const fn is_placing(self) -> bool {
        self.hands[0] > 0
    }

    /// The number of ways to arrange the men, with no symmetry removed.
    pub fn arrangements(self) -> u64 {
        let choose = |n: u64, k: u64| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
        let [mover, opponent] = self.men.map(u64::from);
        choose(24, mover) * choose(24 - mover, opponent)
    }

    pub(crate) fn layout(self) -> &'static Layout {
        Layout::of(self.men)
    }

    /// The sectors after a move that takes no man and after one that does. A side may have two
    /// men left in the second, which is then no real sector.
    pub(crate) fn children(self) -> (Sector, Option<Sector>) {
        let placed = u8::from(self.is_placing());
        let hands = [self.hands[1], self.hands[0] - placed];
        let child = |opponent| Sector { hands, men: [opponent, self.men[0] + placed] };
        (child(self.men[1]), self.men[1].checked_sub(1).map(child))
    }

    /// The position with the mover's men, then the opponent's, on these points. In the moving
    /// phase, where either colour could be the mover, it is White.
    pub(crate) fn position(self, mut men: [PointSet; 2]) -> Position {
        debug_assert_eq!(men.map(|set| set.len() as u8), self.men);
        let mut hands = self.hands;
        let turn = if hands[0] == hands[1] { Side::White } else { Side::Black };
        if turn == Side::Black {
            men.reverse();
            hands.reverse();
        }
        Position::unchecked(Setup { men, hands, turn, ..Setup::default() })
    }

    /// One of the sector's arrangements, each as likely as any other.
    #[cfg(test)]
    pub(crate) fn random_position(self, rng: &mut impl rand::Rng) -> Position {
        use rand::seq::SliceRandom;

        let [mover, opponent] = self.men.map(usize::from);
        let mut points = crate::Point::ALL;
        let (chosen, _) = points.partial_shuffle(rng, mover + opponent);
        let (mover, opponent) = chosen.split_at(mover);
        self.position([mover, opponent].map(|points| points.iter().copied().collect()))
    }

    /// One position for each class of symmetric arrangements, in the order of the files, so that
    /// probing them one after another is quick.
    pub(crate) fn classes(self) -> impl Iterator<Item = Position> {
        let layout = self.layout();
        let first_of_class = move |(men, slot)| (layout.slot(men) == slot).then_some(men);
        layout.arrangements().zip(0..).filter_map(first_of_class).map(move |men| self.position(men))
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}", self.men[0], self.men[1])?;
        if self.is_placing() {
            write!(f, " with {} and {} in hand", self.hands[0], self.hands[1])?;
        }
        Ok(())
    }
}
