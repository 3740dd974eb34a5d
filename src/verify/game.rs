//! The verifier's own rules of play: which sectors exist, and which moves a position has.

use std::collections::BTreeSet;
use std::fmt;

use super::board::{Arrangement, Board, STANDARD, TWO_SQUARES, WITH_DIAGONALS, points};
use crate::index::Sector;
use crate::rules::{FullBoard, Morris, RuleSet, Variant};

/// A game's board, and whether its men move while others are in hand.
fn description(morris: Morris) -> (&'static Board, bool) {
    match morris.variant {
        Variant::Nine => (&STANDARD, false),
        Variant::Twelve => (&WITH_DIAGONALS, false),
        Variant::Lasker => (&STANDARD, true),
        Variant::Six => (&TWO_SQUARES, false),
    }
}

pub(super) fn board(morris: Morris) -> &'static Board {
    description(morris).0
}

/// Whether men may move in this sector, so that quiet plies count and values have a dtc.
pub(super) fn has_dtc(sector: Sector) -> bool {
    sector.hands[0] == 0 || description(sector.morris).1
}

/// Whether the mover's men go to any empty point, when they move.
pub(super) fn flies(Sector { men, hands, morris }: Sector) -> bool {
    morris.flying && men[0] + hands[0] == 3
}

/// Whether the mover is down to two men.
pub(super) fn is_over(sector: Sector) -> bool {
    sector.men[0] + sector.hands[0] < 3
}

/// Every sector of a game, in the order of its digests. Each comes after its [`children`].
pub(super) fn sectors(rule_set: RuleSet) -> Vec<Sector> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![State::start(rule_set).sector()]);
    while let Some(sector) = pending.pop() {
        if found.insert(sector) {
            pending.extend(children(sector));
            pending.extend(Kind::Move.is_in(sector).then(|| Kind::Move.after(sector)));
        }
    }
    let mut sectors = Vec::from_iter(found);
    sectors.sort_by_key(|&sector| {
        let Sector { men: [mover, other], hands, .. } = sector;
        let size = if has_dtc(sector) { [mover + other, mover.min(other)] } else { [0, 0] };
        (hands[0] + hands[1], size, mover, other, hands)
    });
    sectors
}

/// Where the plies that cannot be undone lead, unless the game ends: placements and captures.
pub(super) fn children(sector: Sector) -> impl Iterator<Item = Sector> {
    let of_kind = move |kind: Kind| {
        [(kind == Kind::Place).then(|| kind.after(sector)), kind.after_capture(sector)]
    };
    Kind::of(sector).flat_map(of_kind).flatten().filter(|&child| !is_over(child))
}

/// A kind of ply, before any capture that it earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Place,
    /// A slide or a flight.
    Move,
}

impl Kind {
    pub const ALL: [Kind; 2] = [Kind::Place, Kind::Move];

    /// The kinds that a sector's counts allow.
    pub fn of(sector: Sector) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |kind| kind.is_in(sector))
    }

    pub fn is_in(self, sector: Sector) -> bool {
        match self {
            Kind::Place => sector.hands[0] > 0,
            Kind::Move => sector.men[0] > 0 && has_dtc(sector),
        }
    }

    /// Where such a ply leads if it takes no man.
    pub fn after(self, Sector { men, hands, morris }: Sector) -> Sector {
        let placed = u8::from(self == Kind::Place);
        Sector { men: [men[1], men[0] + placed], hands: [hands[1], hands[0] - placed], morris }
    }

    /// Where it leads if it takes one, and the opponent has one on the board.
    pub fn after_capture(self, sector: Sector) -> Option<Sector> {
        let child = self.after(sector);
        Some(Sector { men: [child.men[0].checked_sub(1)?, child.men[1]], ..child })
    }

    /// Each `(from, to)` of this kind that starts at one of `starts`. A man from the hand comes
    /// from the empty set.
    pub fn paths(self, sector: Sector, starts: u32) -> Vec<(u32, u32)> {
        let board = board(sector.morris);
        if self == Kind::Place {
            return points(board.points).map(|to| (0, to)).collect();
        }
        let reach = |from| if flies(sector) { board.points ^ from } else { board.neighbours(from) };
        points(starts).flat_map(|from| points(reach(from)).map(move |to| (from, to))).collect()
    }
}

/// A position with no quiet plies behind it. Each pair has the mover first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub men: Arrangement,
    pub hands: [u8; 2],
    pub morris: Morris,
}

/// A legal move.
pub(super) struct Ply {
    /// Whether it captures or places, and so starts the count of quiet plies afresh.
    pub converts: bool,
    pub next: State,
}

impl State {
    pub fn new(sector: Sector, men: Arrangement) -> State {
        State { men, hands: sector.hands, morris: sector.morris }
    }

    pub fn start(rule_set: RuleSet) -> State {
        State { men: [0, 0], hands: [rule_set.men().get(); 2], morris: rule_set.morris() }
    }

    pub fn sector(self) -> Sector {
        let State { men, hands, morris } = self;
        Sector { men: men.map(|set| set.count_ones() as u8), hands, morris }
    }

    fn empty(self) -> u32 {
        board(self.morris).points & !(self.men[0] | self.men[1])
    }

    /// Whether it has no [`State::plies`], which is much quicker than listing them.
    pub fn is_blocked(self) -> bool {
        let anywhere = self.hands[0] > 0 || flies(self.sector());
        let reach = if anywhere { u32::MAX } else { board(self.morris).neighbours(self.men[0]) };
        reach & self.empty() == 0
    }

    /// Whether it is a draw for want of an empty point.
    pub fn is_full_and_drawn(self) -> bool {
        self.empty() == 0 && self.morris.full_board == FullBoard::Draw
    }

    pub fn plies(self) -> Vec<Ply> {
        let (board, sector, [mine, theirs]) = (board(self.morris), self.sector(), self.men);
        let exposed = theirs & !board.in_mills(theirs);
        let victims = if exposed == 0 { theirs } else { exposed };
        let mut plies = Vec::new();
        for kind in Kind::of(sector) {
            let paths = kind.paths(sector, mine).into_iter();
            for (from, to) in paths.filter(|&(_, to)| self.empty() & to != 0) {
                let mine = mine ^ from ^ to;
                let taking = |victim: u32| Ply {
                    converts: victim != 0 || kind == Kind::Place,
                    next: State::new(kind.after(sector), [theirs ^ victim, mine]),
                };
                if victims != 0 && board.in_mills(mine) & to != 0 {
                    plies.extend(points(victims).map(taking));
                } else {
                    plies.push(taking(0));
                }
            }
        }
        plies
    }
}

impl fmt::Display for State {
    /// Writes the position as `merels probe` reads it. Where either colour could move, White does.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { men, hands, morris } = *self;
        let (side, white, black) = if hands[0] > hands[1] { ('b', 1, 0) } else { ('w', 0, 1) };
        let board = board(morris).diagram(men[white], men[black]);
        write!(f, "{board} {side} {} {} 0", hands[white], hands[black])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{DrawLimit, Men};

    fn state(variant: Variant, men: [&str; 2], hands: [u8; 2]) -> State {
        let named = |name| board(variant.into()).named(name);
        let men = men.map(|names| names.split_whitespace().map(named).sum());
        State { men, hands, morris: variant.into() }
    }

    fn captures(state: State) -> usize {
        state.plies().iter().filter(|ply| ply.next.men[0] != state.men[1]).count()
    }

    #[test]
    fn the_sectors_are_those_of_the_index_in_its_order() {
        let counts = Variant::ALL.iter().map(|&variant| sectors(variant.into()).len());
        assert_eq!(counts.collect::<Vec<_>>(), [498, 1216, 3070, 131]);
        for &variant in Variant::ALL {
            for men in (3..=variant.most_men().get()).flat_map(Men::new) {
                let rule_set = RuleSet::of(variant.into(), men, DrawLimit::NONE).unwrap();
                assert_eq!(sectors(rule_set), rule_set.sectors());
            }
        }
    }

    #[test]
    fn a_man_in_a_mill_is_safe_while_another_is_not() {
        assert_eq!(captures(state(Variant::Nine, ["a7 d7", "a1 d1 g1 b4"], [1, 1])), 1);
        assert_eq!(captures(state(Variant::Nine, ["a7 d7", "a1 d1 g1"], [1, 1])), 3);
        assert_eq!(captures(state(Variant::Nine, ["a7 d7", ""], [4, 4])), 0);
        assert_eq!(captures(state(Variant::Nine, ["a7 b6", "a1 b2 c3 d1"], [1, 1])), 0);
        assert_eq!(captures(state(Variant::Twelve, ["a7 b6", "a1 b2 c3 d1"], [1, 1])), 1);
    }

    #[test]
    fn three_men_in_all_fly_and_four_can_be_blocked() {
        let plies = |variant, men, hands| {
            let state = state(variant, [men, "d7 g4 d1 a4"], hands);
            assert_eq!(state.is_blocked(), state.plies().is_empty());
            state.plies().len()
        };
        assert_eq!(plies(Variant::Nine, "a7 g1 d2", [0, 0]), 3 * 17);
        assert_eq!(plies(Variant::Nine, "a7 g7 g1 a1", [0, 0]), 0);
        assert_eq!(plies(Variant::Twelve, "a7 g7 g1 a1", [0, 0]), 4);
        assert_eq!(plies(Variant::Lasker, "a7 d2", [1, 0]), 18 + 2 * 18);
        assert_eq!(plies(Variant::Lasker, "a7 g1 d2", [1, 0]), 17 + 3);
    }

    #[test]
    fn black_moves_with_more_men_in_hand() {
        let state = state(Variant::Nine, ["", "d6"], [9, 8]);
        assert_eq!(state.to_string(), ".../.W./.../....../.../.../... b 8 9 0");
    }
}
