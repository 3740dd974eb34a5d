//! The verifier's own rules of play: which sectors exist, and which moves a position has.

use std::collections::BTreeSet;

use super::board::{BothSides, OwnBoard, STANDARD, TWO_SQUARES, WITH_DIAGONALS, points};
use crate::index::Sector;
use crate::rules::{DoubleMill, FullBoard, Morris, Protection, RuleSet, Shuttle, Side, Variant};

/// A game's board, and whether its men move while others are in hand.
#[inline]
fn description(morris: Morris) -> (&'static OwnBoard, bool) {
    match morris.variant {
        Variant::Nine => (&STANDARD, false),
        Variant::Twelve => (&WITH_DIAGONALS, false),
        Variant::Lasker => (&STANDARD, true),
        Variant::Six => (&TWO_SQUARES, false),
    }
}

#[inline]
pub(super) fn board(morris: Morris) -> &'static OwnBoard {
    description(morris).0
}

/// Whether the mover may move his men, rather than only place them.
#[inline]
fn may_move(sector: Sector) -> bool {
    sector.hands[0] == 0 || description(sector.morris).1
}

/// Whether both sides may move their men, so that quiet plies count and values have a dtc.
#[inline]
pub(super) fn has_dtc(sector: Sector) -> bool {
    sector.hands == [0, 0] || description(sector.morris).1
}

/// The most quiet plies in a row that a sector allows.
#[inline]
pub(super) fn limit(rule_set: RuleSet, sector: Sector) -> Option<u32> {
    let endgame = rule_set.draw_limit.endgame().plies().filter(|_| sector.men.contains(&3));
    endgame.into_iter().chain(rule_set.draw_limit.plies()).min()
}

/// Whether any sector has a [`limit`]. There is then no dtm.
pub(super) fn is_limited(rule_set: RuleSet) -> bool {
    rule_set.draw_limit.plies().or(rule_set.draw_limit.endgame().plies()).is_some()
}

/// Those of one side's `men` that a mill may take next.
#[inline]
pub(super) fn victims(morris: Morris, men: u32) -> u32 {
    match (morris.protection, men & !board(morris).in_mills(men)) {
        (Protection::Never, _) | (Protection::Usual, 0) => men,
        (_, exposed) => exposed,
    }
}

/// Whether a slide here can bar the way back. Two mills that share a man take five in all.
pub(super) fn has_shuttles(sector: Sector) -> bool {
    sector.morris.shuttle == Shuttle::Barred && Kind::Move.is_in(sector) && sector.men[0] >= 5
}

/// Whether the mover's men go to any empty point, when they move.
#[inline]
pub(super) fn flies(Sector { men, hands, morris }: Sector) -> bool {
    morris.flying && men[0] + hands[0] == 3
}

/// Whether the mover is down to two men.
#[inline]
pub(super) fn is_over(sector: Sector) -> bool {
    sector.men[0] + sector.hands[0] < 3
}

/// The sectors that follow from `first` by any plies, each with whether an odd number leads there.
fn reached(first: Sector) -> BTreeSet<(Sector, bool)> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![(first, false)]);
    while let Some((sector, is_odd)) = pending.pop() {
        if found.insert((sector, is_odd)) {
            pending.extend(children(sector).chain(partner(sector)).map(|next| (next, !is_odd)));
        }
    }
    found
}

/// Every sector of a game, in the order of its digests. Each comes after its [`children`].
pub(super) fn sectors(rule_set: RuleSet) -> Vec<Sector> {
    let found = reached(OwnState::start(rule_set).sector());
    let mut sectors = Vec::from_iter(found.into_iter().map(|(sector, _)| sector));
    sectors.dedup();
    sectors.sort_by_key(|&sector| {
        let Sector { men: [mover, other], hands, .. } = sector;
        let size = may_move(sector).then_some([mover + other, mover.min(other)]);
        (hands[0] + hands[1], size, mover, other, hands)
    });
    sectors
}

/// The sector that a quiet move leads to, and back from.
pub(super) fn partner(sector: Sector) -> Option<Sector> {
    (Kind::Move.is_in(sector) && has_dtc(sector)).then(|| Kind::Move.after(sector))
}

/// Where the plies that cannot be undone lead, unless the game ends.
pub(super) fn children(sector: Sector) -> impl Iterator<Item = Sector> {
    let of_kind = move |kind: Kind| {
        let taken = u8::from(!kind.converts(sector))..=kind.most_taken(sector);
        taken.flat_map(move |taken| kind.after_taking(taken, sector))
    };
    Kind::of(sector).flat_map(of_kind).filter(|&child| !is_over(child))
}

/// The sectors whose values those of `sector` rest on, apart from its partner. One shuttle may
/// follow another, so the search behind it may reach any that lies further on.
pub(super) fn below(sector: Sector) -> Vec<Sector> {
    if !has_shuttles(sector) {
        return children(sector).collect();
    }
    let is_below = |&other: &Sector| other != sector && Some(other) != partner(sector);
    let mut all: Vec<_> = reached(sector).into_iter().map(|of| of.0).filter(is_below).collect();
    all.dedup();
    all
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

    #[inline]
    pub fn is_in(self, sector: Sector) -> bool {
        match self {
            Kind::Place => sector.hands[0] > 0,
            Kind::Move => sector.men[0] > 0 && may_move(sector),
        }
    }

    /// Whether such a ply cannot be undone even if it takes no man: it places, or the reply must.
    pub fn converts(self, sector: Sector) -> bool {
        self == Kind::Place || !has_dtc(sector)
    }

    /// No such ply takes more men than this, which is at least 1. A line needs two other men, and
    /// one that moves leaves a line open, or reaches a point with fewer.
    pub fn most_taken(self, Sector { men, morris, .. }: Sector) -> u8 {
        if morris.double_mill == DoubleMill::One {
            return 1;
        }
        let moved = u8::from(self == Kind::Move);
        (board(morris).most_lines() - moved).min((men[0] - moved) / 2).min(men[1]).max(1)
    }

    /// Where such a ply leads if it takes no man.
    pub fn after(self, Sector { men, hands, morris }: Sector) -> Sector {
        let placed = u8::from(self == Kind::Place);
        Sector { men: [men[1], men[0] + placed], hands: [hands[1], hands[0] - placed], morris }
    }

    /// Where it leads if it takes so many, and the opponent has them on the board.
    pub fn after_taking(self, taken: u8, sector: Sector) -> Option<Sector> {
        let child = self.after(sector);
        Some(Sector { men: [child.men[0].checked_sub(taken)?, child.men[1]], ..child })
    }

    /// Each `(from, to)` of this kind that starts at one of `starts` and ends at one of `ends`.
    #[inline]
    pub fn paths(self, sector: Sector, starts: u32, ends: u32) -> impl Iterator<Item = PlyPath> {
        let (board, flies) = (board(sector.morris), flies(sector));
        let (mut starts, mut from) = (points(if self == Kind::Move { starts } else { 0 }), 0);
        let mut reach = points(if self == Kind::Place { ends } else { 0 });
        std::iter::from_fn(move || {
            loop {
                if let Some(to) = reach.next() {
                    return Some((from, to));
                }
                from = starts.next()?;
                reach = points(ends & if flies { !from } else { board.neighbours(from) });
            }
        })
    }
}

/// The point that a man leaves and the one that he reaches. One from the hand leaves the empty set.
pub(super) type PlyPath = (u32, u32);

/// Whether a man on `path` would go from a mill of `men` into another.
#[inline]
pub(super) fn is_shuttle(board: &OwnBoard, men: u32, (from, to): PlyPath) -> bool {
    let others = men & !from;
    men & from != 0 && board.lines_through(to, others) > 0 && board.lines_through(from, others) > 0
}

/// A position with no quiet plies behind it. Each pair has the mover first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OwnState {
    pub men: BothSides,
    pub hands: [u8; 2],
    pub morris: Morris,
    /// The two ends of the slide that a side may not make on its next ply, or else no points.
    pub bars: [u32; 2],
}

/// A legal move.
pub(super) struct OwnPly {
    /// Whether it cannot be undone, and so starts the count of quiet plies afresh.
    pub converts: bool,
    pub next: OwnState,
}

impl OwnState {
    pub fn new(sector: Sector, men: BothSides) -> OwnState {
        OwnState { men, hands: sector.hands, morris: sector.morris, bars: [0, 0] }
    }

    pub fn start(rule_set: RuleSet) -> OwnState {
        let hands = [Side::White, Side::Black].map(|side| rule_set.hand(side).get());
        OwnState { men: [0, 0], hands, morris: rule_set.morris(), bars: [0, 0] }
    }

    #[inline]
    pub fn sector(self) -> Sector {
        let OwnState { men, hands, morris, .. } = self;
        Sector { men: men.map(|set| set.count_ones() as u8), hands, morris }
    }

    /// The same men with no slide barred, as the tables hold them.
    pub fn unbarred(self) -> OwnState {
        OwnState { bars: [0, 0], ..self }
    }

    #[inline]
    fn empty(self) -> u32 {
        board(self.morris).points & !(self.men[0] | self.men[1])
    }

    /// Whether it has no [`OwnState::plies`], which is much quicker than listing them.
    pub fn is_blocked(self) -> bool {
        !self.any_path(|_| true)
    }

    /// Whether it is a draw for want of an empty point.
    pub fn is_full_and_drawn(self) -> bool {
        self.empty() == 0 && self.morris.full_board == FullBoard::Draw
    }

    /// Whether `test` holds for any path that the mover may take.
    #[inline]
    pub fn any_path(self, mut test: impl FnMut(PlyPath) -> bool) -> bool {
        let sector = self.sector();
        Kind::of(sector).any(|kind| {
            let mut paths = kind.paths(sector, self.men[0], self.empty());
            paths.any(|(from, to)| from | to != self.bars[0] && test((from, to)))
        })
    }

    /// Whether taking `path` bars the way back.
    #[inline]
    pub fn is_barring(self, path: PlyPath) -> bool {
        self.morris.shuttle == Shuttle::Barred && is_shuttle(board(self.morris), self.men[0], path)
    }

    /// Whether `test` holds for any ply along `path`. Those that take several men may come twice.
    #[inline]
    pub fn any_ply(self, (from, to): PlyPath, test: &mut impl FnMut(OwnPly) -> bool) -> bool {
        let (OwnState { men: [mine, theirs], hands, morris, bars }, placed) = (self, from == 0);
        let lines = board(morris).lines_through(to, mine ^ from);
        let bar = if lines > 0 && self.is_barring((from, to)) { from | to } else { 0 };
        let next = OwnState {
            men: [theirs, mine ^ from ^ to],
            hands: [hands[1], hands[0] - u8::from(placed)],
            morris,
            // A bar lapses if a man now stands in its way.
            bars: [if bars[1] & to == 0 { bars[1] } else { 0 }, bar],
        };
        let converts = placed || !has_dtc(Sector { men: [0, 0], hands, morris });
        let takes = if morris.double_mill == DoubleMill::Each { lines } else { lines.min(1) };
        let ply = OwnPly { converts, next };
        if takes == 0 { test(ply) } else { ply.any_taking(takes, test) }
    }

    pub fn plies(self) -> Vec<OwnPly> {
        let mut plies = Vec::new();
        let mut note = |ply| {
            plies.push(ply);
            false
        };
        self.any_path(|path| self.any_ply(path, &mut note));
        plies
    }

    /// The position as `merels probe` reads it. Where either colour could move, White does.
    pub fn text(self, rule_set: RuleSet) -> String {
        let OwnState { men, hands, morris, .. } = self;
        let is_black = match rule_set.has_handicap() {
            true => !reached(OwnState::start(rule_set).sector()).contains(&(self.sector(), false)),
            false => hands[0] > hands[1],
        };
        let (side, white, black) = if is_black { ('b', 1, 0) } else { ('w', 0, 1) };
        let board = board(morris).diagram(men[white], men[black]);
        format!("{board} {side} {} {} 0", hands[white], hands[black])
    }
}

impl OwnPly {
    /// Whether `test` holds for any way to go on and take so many men, one at a time.
    fn any_taking(self, men: u8, test: &mut impl FnMut(OwnPly) -> bool) -> bool {
        let OwnState { men: [theirs, mine], morris, bars: [bar, own], .. } = self.next;
        let victims = if is_over(self.next.sector()) { 0 } else { victims(morris, theirs) };
        if victims == 0 {
            return test(self);
        }
        points(victims).any(|man| {
            // A bar lapses too if either of its mills is broken.
            let left = theirs ^ man;
            let holds = bar != 0 && is_shuttle(board(morris), left, (bar & left, bar & !left));
            let bars = [if holds { bar } else { 0 }, own];
            let ply =
                OwnPly { converts: true, next: OwnState { men: [left, mine], bars, ..self.next } };
            if men == 1 { test(ply) } else { ply.any_taking(men - 1, test) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{DrawLimit, Men};

    fn state(variant: Variant, men: [&str; 2], hands: [u8; 2]) -> OwnState {
        let named = |name| board(variant.into()).named(name);
        let men = men.map(|names| names.split_whitespace().map(named).sum());
        OwnState { men, hands, morris: variant.into(), bars: [0, 0] }
    }

    fn captures(state: OwnState) -> usize {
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
            for (hands, each) in [("6,3", "one"), ("3,6", "each"), ("5,4", "each")] {
                let rules = [("hands", hands), ("double-mill", each)];
                let rule_set = RuleSet::from(variant).with(rules).unwrap();
                assert_eq!(sectors(rule_set), rule_set.sectors(), "{rule_set}");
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
    fn each_mill_takes_a_man_and_protection_is_worked_out_afresh() {
        let taken = |protection, theirs| {
            let mut state = state(Variant::Nine, ["a7 d7 g4 g1", theirs], [1, 1]);
            (state.morris.protection, state.morris.double_mill) = (protection, DoubleMill::Each);
            let sets = state.plies().into_iter().map(|ply| state.men[1] ^ ply.next.men[0]);
            let sets = BTreeSet::from_iter(sets.filter(|&set| set != 0));
            Vec::from_iter(sets.into_iter().map(u32::count_ones))
        };
        assert_eq!(taken(Protection::Usual, "b2 d2 f2 a4"), [2; 3]);
        assert_eq!(taken(Protection::Never, "b2 d2 f2 a4"), [2; 6]);
        assert_eq!(taken(Protection::Always, "b2 d2 f2 a4"), [1]);
        assert_eq!(taken(Protection::Usual, "b2 a4"), [1; 2]);
    }

    #[test]
    fn three_men_in_all_fly_and_four_can_be_blocked() {
        let plies = |variant, men, hands| {
            let state = state(variant, [men, "d7 g4 d1 a4"], hands);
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
        assert_eq!(state.text(RuleSet::default()), ".../.W./.../....../.../.../... b 8 9 0");
    }
}
