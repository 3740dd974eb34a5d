//! The equation that the tables must satisfy: a position is worth as much as its best move, and
//! a move's worth follows from that of the position it leads to.

use std::cmp::Reverse;

use super::game::{OwnState, below, has_dtc, has_shuttles, limit, partner};
use crate::index::Sector;
use crate::rules::RuleSet;
use crate::table::format::{Content, DRAW, LONGEST, LOSS, TableId, WIN};

/// An outcome for the mover with its distance in plies. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Worth {
    Loss(u8),
    Draw,
    Win(Reverse<u8>),
}

impl Worth {
    /// The worth of having two men left, or no move.
    pub const LOST: Worth = Worth::Loss(0);

    /// That of a position with no move: a loss, unless a full board draws.
    pub fn without_moves(state: OwnState) -> Worth {
        if state.is_full_and_drawn() { Worth::Draw } else { Worth::LOST }
    }

    /// Its distance, which a draw lacks.
    pub fn plies(self) -> Option<u8> {
        self.stored().distance.checked_sub(1)
    }

    pub fn stored(self) -> Stored {
        match self {
            Worth::Loss(plies) => Stored { outcome: LOSS, distance: plies + 1 },
            Worth::Draw => Stored { outcome: DRAW, distance: 0 },
            Worth::Win(Reverse(plies)) => Stored { outcome: WIN, distance: plies + 1 },
        }
    }
}

/// What the files hold for a slot: the outcome's code, and the byte of a table of distances.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    pub outcome: u8,
    pub distance: u8,
}

/// What is checked together with the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Measure {
    /// Nothing: every distance counts as 0. That is enough only where no move can be undone.
    Outcome,
    Dtc {
        limit: Option<u32>,
    },
    Dtm,
}

impl Measure {
    /// The table of distances that it reads.
    pub fn distances(self) -> Option<Content> {
        match self {
            Measure::Outcome => None,
            Measure::Dtc { .. } => Some(Content::Dtc),
            Measure::Dtm => Some(Content::Dtm),
        }
    }

    /// The measure in which a move's successor is read. A conversion starts the dtc afresh.
    pub fn of_successor(self, converts: bool) -> Measure {
        if converts && self != Measure::Dtm { Measure::Outcome } else { self }
    }

    /// What a move is worth, given the worth of its successor to the opponent.
    pub fn of_move(self, successor: Worth) -> Worth {
        let ply = u8::from(self != Measure::Outcome);
        let worth = match successor {
            Worth::Loss(plies) => Worth::Win(Reverse(plies + ply)),
            Worth::Draw => Worth::Draw,
            Worth::Win(Reverse(plies)) => Worth::Loss(plies + ply),
        };
        if self.allows(worth) { worth } else { Worth::Draw }
    }

    /// Whether a position or a move can have this worth.
    fn allows(self, worth: Worth) -> bool {
        let (wins, plies) = match worth {
            Worth::Loss(plies) => (false, plies),
            Worth::Draw => return true,
            Worth::Win(Reverse(plies)) => (true, plies),
        };
        match self {
            Measure::Outcome => plies == 0,
            Measure::Dtc { limit } => {
                (plies > 0 || !wins) && limit.is_none_or(|limit| u32::from(plies) <= limit)
            }
            // The winner makes the last move.
            Measure::Dtm => wins == (plies % 2 == 1),
        }
    }

    /// Every worth that a position or a move can have, worst first.
    pub fn ladder(self) -> Vec<Worth> {
        let losses = (0..=LONGEST + 1).map(Worth::Loss);
        let wins = (0..=LONGEST + 1).rev().map(|plies| Worth::Win(Reverse(plies)));
        losses.chain([Worth::Draw]).chain(wins).filter(|&worth| self.allows(worth)).collect()
    }

    /// The worth that a slot stands for, if it stands for any.
    pub fn read(self, Stored { outcome, distance }: Stored) -> Option<Worth> {
        let plies = match self {
            Measure::Outcome => Some(0),
            _ => distance.checked_sub(1).filter(|&plies| plies <= LONGEST),
        };
        let worth = match outcome {
            LOSS => Worth::Loss(plies?),
            DRAW if distance == 0 => Worth::Draw,
            WIN => Worth::Win(Reverse(plies?)),
            _ => return None,
        };
        self.allows(worth).then_some(worth)
    }

    /// A slot's contents in words, whether or not they make sense.
    pub fn describe(self, Stored { outcome, distance }: Stored) -> String {
        let word = match outcome {
            LOSS => "loss",
            DRAW => "draw",
            WIN => "win",
            _ => "unknown outcome",
        };
        match (self.distances().map(Content::extension), distance) {
            (Some(name), 1..) => format!("{word} with {name} {}", distance - 1),
            (Some(name), 0) if outcome != DRAW => format!("{word} with no {name}"),
            _ => word.into(),
        }
    }
}

/// The equation for one sector in one measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Equation {
    pub rule_set: RuleSet,
    pub sector: Sector,
    pub measure: Measure,
}

impl Equation {
    /// The equations that cover all that a sector stores. That of the dtm implies that of the
    /// outcome alone, but not that of the dtc.
    pub fn all(rule_set: RuleSet, sector: Sector, dtm: bool) -> Vec<Equation> {
        let dtc = Measure::Dtc { limit: limit(rule_set, sector) };
        let measures: &[Measure] = match (!has_dtc(sector), dtm) {
            (true, false) => &[Measure::Outcome],
            (true, true) => &[Measure::Dtm],
            (false, false) => &[dtc],
            (false, true) => &[dtc, Measure::Dtm],
        };
        measures.iter().map(|&measure| Equation { rule_set, sector, measure }).collect()
    }

    pub fn table(self, content: Content) -> TableId {
        TableId { rule_set: self.rule_set, sector: self.sector, content }
    }

    /// The same measure in the sector that a quiet move leads to, and back from.
    pub fn partner(self) -> Option<Equation> {
        partner(self.sector).map(|sector| Equation { sector, ..self })
    }

    /// How `child` is read, which a ply leads to that cannot be undone.
    pub fn converted(self, child: Sector) -> Equation {
        Equation { sector: child, measure: self.measure.of_successor(true), ..self }
    }

    /// The tables that hold the sector's own values.
    pub fn tables(self) -> impl Iterator<Item = TableId> {
        let contents = [Content::Outcomes].into_iter().chain(self.measure.distances());
        contents.map(move |content| self.table(content))
    }

    /// The tables on both sides of the equation.
    pub fn inputs(self) -> Vec<TableId> {
        let is_searched = has_shuttles(self.sector);
        let read = |sector| match limit(self.rule_set, sector) {
            // The search reaches positions with quiet plies behind them.
            limit @ Some(_) if is_searched && has_dtc(sector) => {
                Equation { sector, measure: Measure::Dtc { limit }, ..self }
            }
            _ => self.converted(sector),
        };
        let below = below(self.sector).into_iter().map(read);
        [self].into_iter().chain(self.partner()).chain(below).flat_map(Equation::tables).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_on_the_last_ply_of_the_limit_stands() {
        let measure = Measure::Dtc { limit: Some(50) };
        assert_eq!(measure.of_move(Worth::Loss(49)), Worth::Win(Reverse(50)));
        assert_eq!(measure.of_move(Worth::Loss(50)), Worth::Draw);
        assert_eq!(measure.of_move(Worth::Win(Reverse(50))), Worth::Draw);
    }

    #[test]
    fn slots_that_make_no_sense_have_no_worth() {
        let dtc = Measure::Dtc { limit: Some(50) };
        for (outcome, distance) in [(2, 0), (DRAW, 1), (WIN, 0), (WIN, 1), (LOSS, 0), (LOSS, 52)] {
            assert_eq!(dtc.read(Stored { outcome, distance }), None);
        }
        assert_eq!(Measure::Dtm.read(Stored { outcome: WIN, distance: 3 }), None);
        assert_eq!(Measure::Dtm.read(Stored { outcome: LOSS, distance: 255 }), None);
    }
}
