//! A position: the men, the hands, the side to move and the count of quiet plies.
//!
//! A [`Setup`] may hold anything. [`Setup::validate`] is the one step from it to a [`Position`].

use std::fmt::{self, Write};
use std::ops::Not;

use super::{Board, DrawLimit, Ending, Men, Morris, Move, Point, PointSet, RuleSet};

/// A player. White is the side that starts, whatever colour its men are drawn in.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side that starts.
    #[default]
    White,
    /// The side that replies.
    Black,
}

impl Side {
    /// White, then Black.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];
}

impl Not for Side {
    type Output = Side;
    fn not(self) -> Side {
        Side::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][*self as usize])
    }
}

/// How a side moves. Each side changes phase by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// It has men in hand. In Lasker Morris it may move instead.
    Placing,
    /// It slides along edges.
    Moving,
    /// It has three men, which move to any empty point.
    Flying,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["placing", "moving", "flying"][*self as usize])
    }
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// Both sides have a man on this point.
    #[error("both sides have a man on {0}")]
    SharedPoint(Point),
    /// This side has this many men on the board and in hand, more than it started with.
    #[error("{0} has {1} men on the board and in hand, but starts with {2}")]
    TooManyMen(Side, usize, Men),
    /// This side has fewer men than the game can leave it with.
    #[error("{0} has too few men: the game ends as soon as one side has two")]
    TooFewMen(Side),
    /// White and Black have these hands, which do not fit the side to move.
    #[error(
        "hands of {0} and {1} do not fit {2} to move: White places first and the sides alternate"
    )]
    Hands(u8, u8, Side),
    /// This side has just placed a man, but has none on the board.
    #[error("{0} has just placed a man, but has none on the board")]
    NoManOnBoard(Side),
    /// This side is said to owe a capture, but cannot.
    #[error(
        "{0} cannot owe a capture: that takes a mill, and an enemy man to take in a game still going"
    )]
    NoCaptureOwed(Side),
    /// This side is said to be barred from this slide, but is not.
    #[error(
        "{0} cannot be barred from {1}: that takes the rule \"shuttle barred\", and a slide from one mill into another"
    )]
    NotBarred(Side, Move),
    /// A man stands on a point that the game's board does not have.
    #[error("the board of this game has no point {0}")]
    OffBoard(Point),
    /// The position is one of the first game, where one of the second is needed.
    #[error("it is a position of {0}, not of {1}")]
    OtherGame(Morris, Morris),
}

/// The unchecked parts of a position. Pairs hold White's value, then Black's.
///
/// ```
/// use merels::{Men, Position, Setup};
///
/// let setup = Setup { hands: [9, 9], ..Setup::default() };
/// assert_eq!(setup.validate(Men::NINE), Ok(Position::start(Men::NINE)));
/// assert!(Setup { hands: [9, 2], ..setup }.validate(Men::NINE).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The men on the board.
    pub men: [PointSet; 2],
    /// The men still to be placed.
    pub hands: [u8; 2],
    /// The side to move.
    pub turn: Side,
    /// Plies in a row without a capture or a placement.
    pub quiet_plies: u32,
    /// The men that the side to move has yet to take, for mills that it has just closed.
    pub owed: u8,
    /// With the shuttle barred, the slide that each side may not make on its next ply: from and to.
    pub barred: [Option<[Point; 2]>; 2],
}

impl Setup {
    /// Checks that this is a position, going on or finished, of the game of `rule_set`.
    ///
    /// Only counts are checked: no game need reach the arrangement.
    pub fn validate(self, rule_set: impl Into<RuleSet>) -> Result<Position, Impossible> {
        let rule_set = rule_set.into();
        let (starts, morris) = (rule_set.hands.map(Men::get), rule_set.morris());
        let position = Position(self, morris);
        if let Some(point) =
            ((self.men[0] | self.men[1]) - morris.board().points()).into_iter().next()
        {
            return Err(Impossible::OffBoard(point));
        }
        if let Some(point) = (self.men[0] & self.men[1]).into_iter().next() {
            return Err(Impossible::SharedPoint(point));
        }
        for side in Side::BOTH {
            let total = position.total(side);
            if total > starts[side as usize].into() {
                return Err(Impossible::TooManyMen(side, total, rule_set.hand(side)));
            }
            if total < 2 || total.max(position.total(!side)) < 3 {
                return Err(Impossible::TooFewMen(side));
            }
        }
        let next = if position.owes_capture() { !self.turn } else { self.turn };
        let [white, black] = self.hands;
        // Where men may move with others in hand, only each side's first ply must be a placement.
        let alternate =
            !morris.moves_with_men_in_hand() || white == starts[0] || black == starts[1];
        let after = |turns: u8| {
            [starts[0].saturating_sub(turns + next as u8), starts[1].saturating_sub(turns)]
        };
        if alternate && !(0..=rule_set.men().get()).any(|turns| after(turns) == self.hands) {
            return Err(Impossible::Hands(white, black, self.turn));
        }
        if position.men(!next).is_empty() && position.hand(!next) < rule_set.hand(!next).get() {
            return Err(Impossible::NoManOnBoard(!next));
        }
        let men = position.men(self.turn);
        let lines = |man| morris.board().mills_at(men, man).min(morris.most_captures());
        if position.owes_capture()
            && (men.into_iter().all(|man| lines(man) < self.owed)
                || position.capturable().is_empty())
        {
            return Err(Impossible::NoCaptureOwed(self.turn));
        }
        for (side, slide) in Side::BOTH.into_iter().zip(self.barred) {
            if let Some([from, to]) = slide.filter(|&slide| !position.may_be_barred(side, slide)) {
                return Err(Impossible::NotBarred(side, Move::new(Some(from), to, None)));
            }
        }
        Ok(position)
    }

    /// The same with the colours exchanged.
    pub(crate) fn swapped(mut self) -> Setup {
        self.men.reverse();
        self.hands.reverse();
        self.barred.reverse();
        Setup { turn: !self.turn, ..self }
    }
}

/// A valid position, which knows its game. It reads from and prints as
/// `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND QUIET`, then an `x` for each capture that is owed, and
/// `barred:d6-d7` for each slide that is barred.
///
/// ```
/// use merels::Position;
///
/// let position: Position = ".../.W./.../....B./.../.../... w 8 8".parse()?;
/// assert_eq!(position.legal_moves().len(), 22);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub(super) Setup, pub(super) Morris);

impl RuleSet {
    /// The empty board, with all the men in hand.
    pub fn start(self) -> Position {
        Position(Setup { hands: self.hands.map(Men::get), ..Setup::default() }, self.morris())
    }

    /// Checks that `position` is one of this game, with no more than its men.
    pub(crate) fn check(self, position: &Position) -> Result<(), Impossible> {
        if position.morris().for_men(self.hands[0].get() + self.hands[1].get()) != self.morris() {
            return Err(Impossible::OtherGame(position.morris(), self.morris()));
        }
        position.setup().validate(self).map(drop)
    }

    /// `position` with the other side to move, if the hands let that side move in this game.
    pub(crate) fn passed(self, position: &Position) -> Option<Position> {
        let setup = Setup { turn: !position.turn(), ..position.0 };
        let ways = [setup, setup.swapped()].into_iter().filter(|_| !position.owes_capture());
        ways.flat_map(|setup| setup.validate(self)).next()
    }

    /// `position`, with the colours exchanged if only that makes it one of this game. Sectors know
    /// no colours, which matter under a handicap.
    #[inline]
    pub(crate) fn coloured(self, position: Position) -> Position {
        match self.has_handicap() && self.check(&position).is_err() {
            true => Position(position.0.swapped(), position.1),
            false => position,
        }
    }
}

impl Position {
    /// The start of a game.
    pub fn start(rule_set: impl Into<RuleSet>) -> Position {
        rule_set.into().start()
    }

    /// For callers that build valid positions by construction.
    pub(crate) const fn unchecked(setup: Setup, morris: Morris) -> Position {
        Position(setup, morris)
    }

    /// The position's parts.
    pub const fn setup(&self) -> Setup {
        self.0
    }

    /// The game that it is a position of.
    pub const fn morris(&self) -> Morris {
        self.1
    }

    /// The board that it stands on.
    pub const fn board(&self) -> &'static Board {
        self.1.board()
    }

    /// The side to move.
    pub const fn turn(&self) -> Side {
        self.0.turn
    }

    /// The men that `side` has on the board.
    pub const fn men(&self, side: Side) -> PointSet {
        self.0.men[side as usize]
    }

    /// The men that `side` has still to place.
    pub const fn hand(&self, side: Side) -> u8 {
        self.0.hands[side as usize]
    }

    /// The men that `side` has on the board and in hand.
    pub const fn total(&self, side: Side) -> usize {
        self.men(side).len() + self.hand(side) as usize
    }

    /// The points with no man.
    pub fn empty_points(&self) -> PointSet {
        self.board().points() - self.0.men[0] - self.0.men[1]
    }

    /// Whose man stands on `point`.
    pub fn owner(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.men(side).contains(point))
    }

    /// How `side` moves.
    pub const fn phase(&self, side: Side) -> Phase {
        match (self.hand(side), self.flies(side)) {
            (1.., _) => Phase::Placing,
            (0, true) => Phase::Flying,
            (0, false) => Phase::Moving,
        }
    }

    /// Whether `side` may move a man on the board: once its hand is empty, or in Lasker Morris at
    /// any time.
    pub(crate) const fn may_move(&self, side: Side) -> bool {
        self.1.may_move(self.hand(side))
    }

    /// Whether `side` may move a man on the board to any empty point.
    pub(crate) const fn flies(&self, side: Side) -> bool {
        self.may_move(side) && self.1.flies(self.total(side))
    }

    /// Whether the draw limit is running, so that a win or a loss here has a dtc: once placing
    /// has ended, or in Lasker Morris from the start.
    pub(crate) const fn counts_quiet_plies(&self) -> bool {
        self.1.may_move(self.0.hands[0] | self.0.hands[1])
    }

    /// Whether either side has men in hand.
    pub const fn is_placing(&self) -> bool {
        self.0.hands[0] | self.0.hands[1] != 0
    }

    /// Plies in a row without a capture or a placement.
    pub const fn quiet_plies(&self) -> u32 {
        self.0.quiet_plies
    }

    /// The same position with another count of quiet plies.
    #[must_use]
    pub const fn with_quiet_plies(mut self, quiet_plies: u32) -> Position {
        self.0.quiet_plies = quiet_plies;
        self
    }

    /// Whether the side to move has closed a mill and has yet to take a man.
    pub const fn owes_capture(&self) -> bool {
        self.0.owed > 0
    }

    /// Whether either side is barred from a slide. Tables hold only the positions where none is.
    pub(crate) const fn has_bars(&self) -> bool {
        self.0.barred[0].is_some() || self.0.barred[1].is_some()
    }

    /// The same position with no slide barred.
    pub(crate) const fn unbarred(mut self) -> Position {
        self.0.barred = [None; 2];
        self
    }

    /// What counts toward a repetition: all but the quiet plies and the bars.
    pub(crate) const fn afresh(self) -> Position {
        self.unbarred().with_quiet_plies(0)
    }

    /// Whether `side` would be barred from `slide`, if it had just come the other way.
    #[inline]
    pub(crate) fn may_be_barred(&self, side: Side, slide @ [from, to]: [Point; 2]) -> bool {
        self.1.bars_shuttle()
            && self.board().is_shuttle(self.men(side), slide)
            && (self.board().neighbours(from) & self.empty_points()).contains(to)
            && self.hand(side) == 0
    }

    /// How the game has ended, as far as the position alone can tell: two men, no move, a full
    /// board, or `limit`. Repetition and length need a [`Game`](super::Game).
    pub fn ending(&self, limit: DrawLimit) -> Option<Ending> {
        if let Some(loser) = Side::BOTH.into_iter().find(|&side| self.total(side) < 3) {
            return Some(Ending::TwoMen { winner: !loser });
        }
        if !self.may_move(self.turn()) || self.owes_capture() {
            return None;
        }
        let limit = if self.counts_quiet_plies() { limit.at(self) } else { DrawLimit::NONE };
        if self.1.is_drawn_with((self.0.men[0] | self.0.men[1]).len()) {
            return Some(Ending::FullBoard);
        }
        if self.is_blocked() && limit.allows(self.quiet_plies()) {
            return Some(Ending::Blocked { winner: !self.turn() });
        }
        (!limit.allows(self.quiet_plies().saturating_add(1))).then_some(Ending::DrawLimit)
    }

    fn is_blocked(&self) -> bool {
        self.hand(self.turn()) == 0
            && self.men(self.turn()).into_iter().all(|from| self.targets(from).is_empty())
    }

    /// The position after `mv`, which must be one of [`Position::legal_moves`].
    #[inline]
    pub(crate) fn after(&self, mv: Move) -> Position {
        let (us, them) = (self.turn() as usize, !self.turn() as usize);
        let mut next = self.0;
        next.quiet_plies = 0;
        match mv {
            Move::Place { to, .. } => {
                next.men[us] = next.men[us].with(to);
                next.hands[us] -= 1;
            }
            Move::Slide { from, to, .. } => {
                next.men[us] = next.men[us].without(from).with(to);
                next.quiet_plies =
                    self.quiet_plies().saturating_add(self.counts_quiet_plies().into());
                next.barred[us] = self.1.bars_shuttle().then_some([to, from]);
            }
            Move::Capture(_) => {}
        }
        if !mv.captures().is_empty() {
            next.men[them] = next.men[them] - mv.captures().points();
            next.quiet_plies = 0;
        }
        let mut next = Position(Setup { turn: !next.turn, owed: 0, ..next }, self.1);
        if self.1.bars_shuttle() {
            let stands = |side: Side| {
                next.0.barred[side as usize].filter(|&slide| next.may_be_barred(side, slide))
            };
            next.0.barred = [stands(Side::White), stands(Side::Black)];
        }
        next
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, points) in self.board().ranks().iter().enumerate() {
            if rank > 0 {
                f.write_char('/')?;
            }
            for &point in *points {
                f.write_char(self.owner(point).map_or('.', |side| ['W', 'B'][side as usize]))?;
            }
        }
        let Setup { hands: [white, black], turn, quiet_plies, owed, barred, .. } = self.setup();
        write!(f, " {} {white} {black} {quiet_plies}", ['w', 'b'][turn as usize])?;
        if owed > 0 {
            write!(f, " {}", "x".repeat(owed.into()))?;
        }
        barred.iter().flatten().try_for_each(|[from, to]| write!(f, " barred:{from}-{to}"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
