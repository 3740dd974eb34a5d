//! A sector is all the positions with the same numbers of men on the board and in hand.

use std::fmt;

use super::Layout;
use super::symmetry::{from_frame, to_frame};
use crate::rules::{DrawLimit, Men, Morris, PointSet, Position, RuleSet, Setup, Side};

/// One game's positions with the same counts of men. Each pair holds the mover's count, then the
/// opponent's: colour does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sector {
    pub(crate) hands: [u8; 2],
    pub(crate) men: [u8; 2],
    pub(crate) morris: Morris,
}

/// A kind of ply, before any capture that it earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlyKind {
    Place,
    /// A slide or a flight.
    Move,
}

impl RuleSet {
    /// Every sector that has values, each after those that a capture or a placement leads to: by
    /// the men in hand, and then by the men on the board.
    pub fn sectors(self) -> Vec<Sector> {
        let start = Sector { hands: self.hands.map(Men::get), men: [0, 0], morris: self.morris() };
        let (mut sectors, mut waiting) = (Vec::new(), vec![start]);
        let mut seen = vec![false; self.sector_places()];
        while let Some(sector) = waiting.pop() {
            if !std::mem::replace(&mut seen[self.place_of(sector)], true) {
                sectors.push(sector);
                waiting.extend(sector.children());
            }
        }
        sectors.sort_by_key(|&Sector { men, hands, .. }| {
            let by_size = (men[0] + men[1], men[0].min(men[1]));
            (hands[0] + hands[1], start.morris.may_move(hands[0]).then_some(by_size), men, hands)
        });
        sectors
    }

    /// Its sector with these men on the board and in hand, the mover's first.
    pub fn sector(self, men: [u8; 2], hands: [u8; 2]) -> Option<Sector> {
        self.sectors().into_iter().find(|it| (it.men, it.hands) == (men, hands))
    }

    /// The bound of [`RuleSet::place_of`].
    pub(crate) fn sector_places(self) -> usize {
        (usize::from(self.men().get()) + 1).pow(4)
    }

    /// Numbers the sectors by their four counts, none of which is above the men of the rule set.
    pub(crate) fn place_of(self, Sector { men, hands, .. }: Sector) -> usize {
        let (base, counts) = (usize::from(self.men().get()) + 1, [hands, men]);
        counts.as_flattened().iter().fold(0, |place, &count| place * base + usize::from(count))
    }
}

impl Sector {
    /// Every sector of the standard game with `men` men a side (498 for nine): the moving phase by
    /// total men, then the placing phase from the last placement back to the start.
    /// [`RuleSet::sectors`] has any game's.
    pub fn all(men: Men) -> Vec<Sector> {
        RuleSet::new(men, DrawLimit::NONE).sectors()
    }

    /// The sector that holds `position`: none if a side has two men, or a capture is owed.
    pub fn of(position: &Position) -> Option<Sector> {
        let sides = [position.turn(), !position.turn()];
        let going_on = sides.iter().all(|&side| position.total(side) >= 3);
        (going_on && !position.owes_capture()).then(|| Sector {
            hands: sides.map(|side| position.hand(side)),
            men: sides.map(|side| position.men(side).len() as u8),
            morris: position.morris(),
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

    /// Whether its wins and losses have a dtc: see [`Position::counts_quiet_plies`].
    pub(crate) const fn has_dtc(self) -> bool {
        self.morris.may_move(self.hands[0] | self.hands[1])
    }

    /// The number of ways to arrange the men, with no symmetry removed.
    pub fn arrangements(self) -> u64 {
        let choose = |n: u64, k: u64| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
        let [mover, opponent] = self.men.map(u64::from);
        let points = self.morris.board().points().len() as u64;
        choose(points, mover) * choose(points - mover, opponent)
    }

    pub(crate) fn layout(self) -> &'static Layout {
        Layout::of(self.morris.board(), self.men)
    }

    /// The slot of the mover's men and the opponent's.
    #[inline]
    pub(crate) fn slot(self, men: [PointSet; 2]) -> u64 {
        self.layout().slot(men.map(|set| to_frame(self.morris.board(), set)))
    }

    /// The slot of `position`, which is of this sector.
    #[inline]
    pub(crate) fn slot_of(self, position: &Position) -> u64 {
        self.slot([position.turn(), !position.turn()].map(|side| position.men(side)))
    }

    /// The position that `slot` holds.
    pub(crate) fn position_at(self, slot: u64) -> Position {
        self.framed_position(self.layout().arrangement(slot))
    }

    /// The position of men in [the frame](super::symmetry).
    #[inline]
    pub(crate) fn framed_position(self, men: [PointSet; 2]) -> Position {
        self.position(men.map(|set| from_frame(self.morris.board(), set)))
    }

    /// The same men with the other side to move, which need not be a sector of the game.
    pub(crate) const fn passed(self) -> Sector {
        Sector { men: [self.men[1], self.men[0]], hands: [self.hands[1], self.hands[0]], ..self }
    }

    /// Whether the mover has two men left, which makes it no real sector.
    pub(crate) const fn is_lost(self) -> bool {
        self.men[0] + self.hands[0] < 3
    }

    /// Whether both hands are empty, and neither side has more than `most` men.
    pub(crate) fn is_ending_up_to(self, most: u8) -> bool {
        self.hands == [0, 0] && self.men[0].max(self.men[1]) <= most
    }

    /// Whether the mover's men fly, when they move.
    pub(crate) const fn flies(self) -> bool {
        self.morris.flies((self.men[0] + self.hands[0]) as usize)
    }

    /// The sector that moves without a capture lead to, and lead back from.
    pub(crate) fn partner(self) -> Option<Sector> {
        (self.has_dtc() && self.men[0] > 0).then(|| self.after(PlyKind::Move))
    }

    /// The plies until both hands are empty, if each side places while it can.
    pub(crate) fn plies_of_placing(self) -> u8 {
        (2 * self.hands[0]).saturating_sub(1).max(2 * self.hands[1])
    }

    /// The kinds of ply that the mover has, as far as counts can tell.
    pub(crate) fn kinds_of_ply(self) -> impl Iterator<Item = PlyKind> {
        let moves = self.morris.may_move(self.hands[0]) && self.men[0] > 0;
        [self.is_placing().then_some(PlyKind::Place), moves.then_some(PlyKind::Move)]
            .into_iter()
            .flatten()
    }

    /// Where a ply of this kind leads if it takes no man.
    pub(crate) const fn after(self, kind: PlyKind) -> Sector {
        let placed = matches!(kind, PlyKind::Place) as u8;
        let (men, hands) =
            ([self.men[1], self.men[0] + placed], [self.hands[1], self.hands[0] - placed]);
        Sector { men, hands, ..self }
    }

    /// Where it leads if it takes one man, two and so on, as far as counts allow that. The last
    /// [may be lost](Self::is_lost).
    pub(crate) fn after_captures(self, kind: PlyKind) -> impl Iterator<Item = Sector> {
        let child = self.after(kind);
        // Each further line takes two more men, and a man that slides leaves one of his open.
        let lines = self.morris.most_captures() - u8::from(kind == PlyKind::Move);
        let most = lines.min(child.men[1].saturating_sub(1) / 2).max(1);
        let most = most.min(child.men[0]).min(child.men[0] + child.hands[0] - 2);
        (1..=most).map(move |taken| Sector { men: [child.men[0] - taken, child.men[1]], ..child })
    }

    /// The sectors that a ply leads to, where the game goes on.
    pub(crate) fn children(self) -> impl Iterator<Item = Sector> {
        let children = move |kind| [self.after(kind)].into_iter().chain(self.after_captures(kind));
        self.kinds_of_ply().flat_map(children).filter(|child| !child.is_lost())
    }

    /// The position with the mover's men, then the opponent's, on these points. Where either
    /// colour could be the mover, it is White. A handicap needs [`RuleSet::coloured`] too.
    #[inline]
    pub(crate) fn position(self, mut men: [PointSet; 2]) -> Position {
        debug_assert_eq!(men.map(|set| set.len() as u8), self.men);
        let mut hands = self.hands;
        let turn = if hands[0] > hands[1] { Side::Black } else { Side::White };
        if turn == Side::Black {
            men.reverse();
            hands.reverse();
        }
        Position::unchecked(Setup { men, hands, turn, ..Setup::default() }, self.morris)
    }

    /// Its positions that differ from `child` by one man placed or moved, and by those taken
    /// that `child` lacks.
    pub(crate) fn before(self, child: &Position) -> Vec<Position> {
        let board = self.morris.board();
        let [mover, opponent] = [!child.turn(), child.turn()].map(|side| child.men(side));
        let empty = board.points() - (mover | opponent);
        let mut movers = Vec::new();
        for to in mover {
            let origins = if self.flies() { empty } else { board.neighbours(to) & empty };
            movers.push(mover.without(to));
            movers.extend(origins.into_iter().map(|from| mover.without(to).with(from)));
        }
        movers.retain(|men| men.len() == usize::from(self.men[0]));
        let mut opponents = vec![opponent];
        for _ in opponent.len()..self.men[1].into() {
            let with_one = |&men: &PointSet| (empty - men).into_iter().map(move |it| men.with(it));
            opponents = opponents.iter().flat_map(with_one).collect();
        }
        let pairs = opponents.iter().flat_map(|&other| movers.iter().map(move |&men| [men, other]));
        pairs.filter(|men| (men[0] & men[1]).is_empty()).map(|men| self.position(men)).collect()
    }

    /// One of the sector's arrangements, each as likely as any other.
    #[cfg(test)]
    pub(crate) fn random_position(self, rng: &mut impl rand::Rng) -> Position {
        use rand::seq::SliceRandom;

        let [mover, opponent] = self.men.map(usize::from);
        let mut points = self.morris.board().ranks().concat();
        let (chosen, _) = points.partial_shuffle(rng, mover + opponent);
        let (mover, opponent) = chosen.split_at(mover);
        self.position([mover, opponent].map(|points| points.iter().copied().collect()))
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}", self.men[0], self.men[1])?;
        if self.hands != [0, 0] {
            write!(f, " with {} and {} in hand", self.hands[0], self.hands[1])?;
        }
        Ok(())
    }
}
