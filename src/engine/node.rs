//! A position as the searches see it: two words of men, from the side of the mover.

use super::shape::{Shape, members};
use crate::index::Sector;
use crate::rules::{DoubleMill, DrawLimit, FullBoard, Position, Protection, RuleSet};

/// A ply: the mover's points that change, and the men taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct NodeStep {
    pub moved: u32,
    pub taken: u32,
}

/// A position in which no capture is owed. Pairs hold the mover's value, then the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub men: [u32; 2],
    pub hands: [u8; 2],
    /// The men on the board and in hand.
    pub totals: [u8; 2],
    /// Plies since the last that reset the draw limit's count.
    pub quiet: u32,
    /// The two points of the slide that each side is barred from, or none.
    pub barred: [u32; 2],
    pub shape: Shape,
}

impl From<&Position> for Node {
    fn from(position: &Position) -> Node {
        let sides = [position.turn(), !position.turn()];
        let (shape, barred) = (Shape::from(position.morris()), position.setup().barred);
        Node {
            men: sides.map(|side| shape.word(position.men(side))),
            hands: sides.map(|side| position.hand(side)),
            totals: sides.map(|side| position.total(side) as u8),
            quiet: position.quiet_plies(),
            barred: sides
                .map(|side| shape.word(barred[side as usize].into_iter().flatten().collect())),
            shape,
        }
    }
}

impl Node {
    /// The men and the hands in 56 bits. No position in play has the key 0.
    pub const fn key(&self) -> u64 {
        let hands = (self.hands[0] << 4 | self.hands[1]) as u64;
        self.men[0] as u64 | (self.men[1] as u64) << 24 | hands << 48
    }

    /// The [key](Node::key) with the bars, which count for no repetition but change the value.
    pub const fn state(&self) -> u128 {
        self.key() as u128 | (self.barred[0] as u128) << 56 | (self.barred[1] as u128) << 80
    }

    /// The one limit of plies that holds here.
    #[inline]
    pub const fn limit(&self, limit: DrawLimit) -> DrawLimit {
        limit.with_men([self.totals[0] - self.hands[0], self.totals[1] - self.hands[1]])
    }

    /// Whether the ply from the position with the key `before` to this one took a man.
    pub const fn follows_capture(&self, before: u64) -> bool {
        (before >> 24) as u32 & self.shape.points != self.men[0]
    }

    /// The position for the tables of `rule_set`, which do not tell the colours apart.
    pub fn position(&self, rule_set: RuleSet) -> Position {
        let sector = Sector {
            hands: self.hands,
            men: self.men.map(|men| men.count_ones() as u8),
            morris: self.shape.morris,
        };
        let mut setup = sector.position(self.men.map(|men| self.shape.set(men))).setup();
        for (i, side) in [setup.turn, !setup.turn].into_iter().enumerate() {
            let point = |word| self.shape.set(self.barred[i] & word).into_iter().next();
            setup.barred[side as usize] =
                point(self.men[i]).zip(point(self.empty())).map(Into::into);
        }
        rule_set.coloured(Position::unchecked(setup, sector.morris).with_quiet_plies(self.quiet))
    }

    pub const fn empty(&self) -> u32 {
        self.shape.points & !(self.men[0] | self.men[1])
    }

    pub const fn is_placing(&self) -> bool {
        self.hands[0] > 0
    }

    /// Whether the mover's men on the board may move.
    pub const fn may_move(&self) -> bool {
        !self.is_placing() || self.shape.moves_with_men_in_hand
    }

    /// Whether the mover has three men in all, which move to any empty point.
    pub const fn is_flying(&self) -> bool {
        self.shape.morris.flies(self.totals[0] as usize)
    }

    /// Whether the mover can bring a man to every empty point, from its hand or by a flight.
    pub const fn lands_anywhere(&self) -> bool {
        self.is_placing() || self.is_flying()
    }

    /// Whether `step` brings a man from the hand.
    pub const fn places(&self, step: NodeStep) -> bool {
        step.moved & self.men[0] == 0
    }

    /// The same men, with the other side to move.
    pub const fn passed(&self) -> Node {
        let Node { men: [a, b], hands: [c, d], totals: [e, f], barred: [g, h], .. } = *self;
        Node { men: [b, a], hands: [d, c], totals: [f, e], barred: [h, g], ..*self }
    }

    /// Whether the mover has two men left, or no move on a board that is not drawn for being full.
    #[inline]
    pub const fn is_lost(&self) -> bool {
        self.totals[0] < 3
            || (!self.lands_anywhere()
                && match self.barred[0] {
                    0 => self.shape.neighbours(self.men[0]) & self.empty() == 0,
                    _ => self.shape.slides(self.men[0], self.empty()) == 1,
                }
                && !self.is_full_and_drawn())
    }

    /// A lower bound on the opponent's moves before the mover has lost. It must first be down to
    /// two men, or have placed them all and be blocked.
    pub fn fewest_blows(&self) -> u32 {
        let spare = self.totals[0].saturating_sub(2).div_ceil(self.shape.morris.most_captures());
        self.hands[0].min(spare).into()
    }

    pub const fn is_full_and_drawn(&self) -> bool {
        self.empty() == 0 && matches!(self.shape.morris.full_board, FullBoard::Draw)
    }

    /// The points on which the mover can close a mill, and take a man if the opponent has one.
    #[inline(always)]
    pub fn closing_points(&self) -> u32 {
        let (shape, men) = (&self.shape, self.men[0]);
        let closing = if self.lands_anywhere() { shape.pairs(men) } else { shape.slid_pairs(men) };
        match shape.has_own_captures || self.barred[0] != 0 {
            true => self.empty() & closing & !self.closed_in_vain(),
            false => self.empty() & closing,
        }
    }

    /// The points on which a house rule keeps a mill from taking a man.
    fn closed_in_vain(&self) -> u32 {
        let (shape, men, back) = (&self.shape, self.men[0], self.barred[0] & self.empty());
        let mut others = members(shape.neighbours(back) & men & !self.barred[0]);
        match others.any(|from| shape.pairs(men ^ from) & back != 0) {
            _ if self.victims(self.men[1]) == 0 => u32::MAX,
            true => 0,
            false => back,
        }
    }

    /// Those of the enemy's `men` that a mill may take.
    const fn victims(&self, men: u32) -> u32 {
        match (self.shape.morris.protection, men & !self.shape.pairs(men)) {
            (Protection::Never, _) | (Protection::Usual, 0) => men,
            (_, loose) => loose,
        }
    }

    /// Each set of men that `lines` mills at once may take.
    fn victims_of_each(&self, lines: u32) -> Vec<u32> {
        let mut sets = vec![0];
        for _ in 0..lines.min(u32::from(self.totals[1]) - 2) {
            for taken in std::mem::take(&mut sets) {
                let victims = self.victims(self.men[1] ^ taken);
                sets.extend(
                    members(victims).map(|it| taken | it).chain((victims == 0).then_some(taken)),
                );
            }
            sets.sort_unstable();
            sets.dedup();
        }
        sets
    }

    /// Visits every legal move that lands on one of `targets`, which must be empty points.
    #[inline]
    pub fn steps_to(&self, targets: u32, mut visit: impl FnMut(NodeStep)) {
        let (shape, men) = (&self.shape, self.men[0]);
        let closing = self.closing_points() & targets;
        let victims = if closing == 0 { 0 } else { self.victims(self.men[1]) };
        let movers = if self.may_move() { men } else { 0 };
        let fliers = if self.is_flying() { movers } else { 0 };
        let reached = if self.lands_anywhere() { targets } else { targets & shape.neighbours(men) };
        for to in members(reached) {
            // A placement is a move from the point itself.
            let placed = if self.is_placing() { to } else { 0 };
            let sources = placed | fliers | (movers & shape.neighbours(to));
            for moved in members(sources).map(|from| from | to).filter(|&it| it != self.barred[0]) {
                let closes = to & closing != 0 && shape.pairs(men ^ moved) & to != 0;
                if closes && shape.morris.double_mill == DoubleMill::Each {
                    let sets = self.victims_of_each(shape.lines_at(men ^ moved, to));
                    sets.into_iter().for_each(|taken| visit(NodeStep { moved, taken }));
                    continue;
                }
                let mut left = if closes { victims } else { 0 };
                loop {
                    let taken = left & left.wrapping_neg();
                    visit(NodeStep { moved, taken });
                    left ^= taken;
                    if left == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Every legal move.
    pub fn steps(&self) -> Vec<NodeStep> {
        let mut steps = Vec::with_capacity(32);
        self.steps_to(self.empty(), |step| steps.push(step));
        steps
    }

    /// The position after a legal `step`. Placements add to the quiet count if `count_placements`.
    #[inline]
    pub fn after(&self, step: NodeStep, count_placements: bool) -> Node {
        let (places, taken) = (self.places(step), step.taken.count_ones() as u8);
        let counts = !places && (self.hands[1] == 0 || self.shape.moves_with_men_in_hand);
        let resets = taken > 0 || !(counts || count_placements);
        let mut next = Node {
            men: [self.men[1] ^ step.taken, self.men[0] ^ step.moved],
            hands: [self.hands[1], self.hands[0] - u8::from(places)],
            totals: [self.totals[1] - taken, self.totals[0]],
            quiet: if resets { 0 } else { self.quiet.saturating_add(1) },
            barred: [0; 2],
            shape: self.shape,
        };
        if self.shape.morris.bars_shuttle() {
            next.barred = [(0, self.barred[1]), (1, step.moved)].map(|(side, slide)| {
                let stands =
                    slide & next.empty() != 0 && self.shape.is_shuttle(next.men[side], slide);
                if stands { slide } else { 0 }
            });
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::rules::{Ending, Men, Morris};

    #[test]
    fn agrees_with_the_rules_in_every_game() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for morris in Morris::all() {
            let most = morris.variant.most_men();
            let rules = RuleSet::of(morris, most, DrawLimit::NONE).unwrap();
            let handicap = rules.with_hands([Men::new(most.get() - 2).unwrap(), most]).unwrap();
            for rules in [rules, handicap] {
                let sectors = rules.sectors();
                let moving: Vec<_> = sectors.iter().filter(|it| !it.is_placing()).collect();
                for _ in 0..20 {
                    for sector in [sectors.choose(&mut rng), moving.choose(&mut rng).copied()] {
                        let mut position =
                            rules.coloured(sector.unwrap().random_position(&mut rng));
                        // Captures, since they lead to the bars.
                        for _ in 0..3 {
                            check(&position, rules);
                            let moves = position.legal_moves().into_iter();
                            let mv = moves.max_by_key(|&mv| position.is_shuttle(mv));
                            position = mv.map_or(position, |mv| position.after(mv));
                        }
                    }
                }
            }
        }
    }

    fn check(position: &Position, rules: RuleSet) {
        if Sector::of(position).is_none() {
            return;
        }
        let (node, moves) = (Node::from(position), position.legal_moves());
        let context = format!("{position} in {}", position.morris());
        let mut slow: Vec<Node> = moves.iter().map(|&mv| Node::from(&position.after(mv))).collect();
        let mut fast: Vec<Node> =
            node.steps().into_iter().map(|step| node.after(step, false)).collect();
        slow.sort_by_key(Node::key);
        fast.sort_by_key(Node::key);
        assert_eq!(fast, slow, "{context}");
        assert_eq!(Node::from(&node.position(rules)), node);
        assert_eq!(rules.check(&node.position(rules)), Ok(()), "{context}");
        let ending = position.ending(DrawLimit::NONE);
        assert_eq!(node.is_lost(), ending.and_then(Ending::winner).is_some(), "{context}");
        assert_eq!(node.is_full_and_drawn(), ending == Some(Ending::FullBoard), "{context}");
        if node.men[1] != 0 {
            let closing = moves.iter().filter_map(|mv| mv.capture().and(mv.to()));
            assert_eq!(node.shape.set(node.closing_points()), closing.collect(), "{context}");
        }
    }
}
