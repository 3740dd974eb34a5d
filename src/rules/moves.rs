//! Moves: which are legal, and why the others are not.

use std::fmt::{self, Write};

use super::{Ending, Point, PointSet, Position, Setup};

/// One ply, its capture included. It reads from and prints as `d6`, `d6-d5`, `d6xb4` or `d6-d5xb4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A man from the hand.
    Place {
        /// Where it goes.
        to: Point,
        /// The man taken, if it closes a mill.
        capture: Option<Point>,
    },
    /// A man that slides or flies.
    Slide {
        /// Where it stood.
        from: Point,
        /// Where it goes.
        to: Point,
        /// The man taken, if it closes a mill.
        capture: Option<Point>,
    },
    /// The rest of a ply, in a position that owes a capture: `xb4`.
    Capture(Point),
}

impl Move {
    /// The placement on `to`, or the slide there if there is a `from`.
    pub const fn new(from: Option<Point>, to: Point, capture: Option<Point>) -> Move {
        match from {
            Some(from) => Move::Slide { from, to, capture },
            None => Move::Place { to, capture },
        }
    }

    /// The point that a man leaves.
    pub const fn from(self) -> Option<Point> {
        if let Move::Slide { from, .. } = self { Some(from) } else { None }
    }

    /// The point that a man lands on.
    pub const fn to(self) -> Option<Point> {
        match self {
            Move::Place { to, .. } | Move::Slide { to, .. } => Some(to),
            Move::Capture(_) => None,
        }
    }

    /// The man taken.
    pub const fn capture(self) -> Option<Point> {
        match self {
            Move::Place { capture, .. } | Move::Slide { capture, .. } => capture,
            Move::Capture(victim) => Some(victim),
        }
    }

    /// The same move, taking `victim`.
    #[must_use]
    pub const fn taking(self, victim: Point) -> Move {
        match self.to() {
            Some(to) => Move::new(self.from(), to, Some(victim)),
            None => Move::Capture(victim),
        }
    }

    /// The move without its capture, and then the capture, as far as it has each.
    pub fn halves(self) -> impl Iterator<Item = Move> {
        let step = self.to().map(|to| Move::new(self.from(), to, None));
        step.into_iter().chain(self.capture().map(Move::Capture))
    }

    /// The first of its [halves](Move::halves).
    #[must_use]
    pub fn first_half(self) -> Move {
        self.halves().next().unwrap_or(self)
    }

    /// The whole ply that this move begins and `rest` ends.
    pub(crate) fn ended_by(self, rest: Move) -> Move {
        rest.capture().map_or(self, |victim| self.taking(victim))
    }

    /// Whether it captures or places, which cannot be undone.
    pub(crate) const fn converts(self) -> bool {
        !matches!(self, Move::Slide { capture: None, .. })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<8>::new();
        self.from().map_or(Ok(()), |from| write!(text, "{from}-"))?;
        self.to().map_or(Ok(()), |to| write!(text, "{to}"))?;
        self.capture().map_or(Ok(()), |victim| write!(text, "x{victim}"))?;
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a move cannot be played, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum IllegalMove {
    #[error("the game is over: {0}")]
    GameOver(Ending),
    #[error("men in hand must be placed before any man moves")]
    MustPlace,
    #[error("there are no men left in hand, so a man on the board must move")]
    HandEmpty,
    #[error("the side to move has no man on {0}")]
    NotOwnMan(Point),
    #[error("{0} is not empty")]
    Occupied(Point),
    #[error("{1} is not next to {0}, and the side to move may not fly")]
    NotAdjacent(Point, Point),
    #[error("a mill is closed, so a man must be taken: one of {}", names(*.0))]
    CaptureOwed(PointSet),
    #[error("no mill is closed, so {0} cannot be taken")]
    NoMill(Point),
    #[error("the opponent has no man on {0}, take one of {names}", names = names(*.1))]
    NoVictim(Point, PointSet),
    #[error("{0} is in a mill, take one of {names}", names = names(*.1))]
    Protected(Point, PointSet),
    #[error("the board of this game has no point {0}")]
    OffBoard(Point),
}

fn names(points: PointSet) -> String {
    let mut names: Vec<&str> = points.into_iter().map(Point::name).collect();
    names.sort_unstable();
    names.join(", ")
}

impl Position {
    /// Every legal move. There are none once a side has two men; draws are not considered.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// [`Position::legal_moves`] without the allocation.
    #[inline]
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let (us, them) = (self.turn(), !self.turn());
        if self.total(us).min(self.total(them)) < 3 {
            return;
        }
        if self.owes_capture() {
            return self.capturable().into_iter().map(Move::Capture).for_each(visit);
        }
        let mut land = |from: Option<Point>, to: Point| {
            let victims = self.victims(from, to);
            if victims.is_empty() {
                visit(Move::new(from, to, None));
            }
            for victim in victims {
                visit(Move::new(from, to, Some(victim)));
            }
        };
        if self.hand(us) > 0 {
            self.empty_points().into_iter().for_each(|to| land(None, to));
        }
        if self.may_move(us) {
            for from in self.men(us) {
                self.targets(from).into_iter().for_each(|to| land(Some(from), to));
            }
        }
    }

    /// Where the mover's man on `from` can go, if it may move.
    #[inline]
    pub(crate) fn targets(&self, from: Point) -> PointSet {
        match self.flies(self.turn()) {
            true => self.empty_points(),
            false => self.empty_points() & self.board().neighbours(from),
        }
    }

    /// The opponent's men of which a mill may take one.
    #[inline]
    pub(crate) fn capturable(&self) -> PointSet {
        self.board().capturable(self.men(!self.turn()))
    }

    /// The men of which one is taken by landing on `to`: none unless that closes a mill.
    #[inline]
    fn victims(&self, from: Option<Point>, to: Point) -> PointSet {
        let men = self.men(self.turn());
        if self.board().has_mill_at(from.map_or(men, |from| men.without(from)).with(to), to) {
            self.capturable()
        } else {
            PointSet::EMPTY
        }
    }

    /// The lines that the legal move `mv` completes.
    pub(crate) fn mills_closed_by(&self, mv: Move) -> impl Iterator<Item = [Point; 3]> + use<> {
        let men = self.after(mv).men(self.turn());
        self.board().lines().iter().copied().filter(move |line| {
            mv.to().is_some_and(|to| line.contains(&to))
                && men.contains_all(line.iter().copied().collect())
        })
    }

    /// The position after `mv`.
    ///
    /// # Errors
    ///
    /// Says why the move is not legal.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        let victims = self.check_landing(mv)?;
        match mv.capture() {
            None if victims.is_empty() => Ok(self.after(mv)),
            None => Err(IllegalMove::CaptureOwed(victims)),
            Some(victim) if victims.contains(victim) => Ok(self.after(mv)),
            Some(victim) if victims.is_empty() => Err(IllegalMove::NoMill(victim)),
            Some(victim) if self.men(!self.turn()).contains(victim) => {
                Err(IllegalMove::Protected(victim, victims))
            }
            Some(victim) => Err(IllegalMove::NoVictim(victim, victims)),
        }
    }

    /// Like [`Position::play`], but a move that closes a mill may leave out its capture, and then
    /// gives a position that owes it.
    ///
    /// # Errors
    ///
    /// Says why the move is not legal.
    pub fn play_in_part(&self, mv: Move) -> Result<Position, IllegalMove> {
        match self.play(mv) {
            Err(IllegalMove::CaptureOwed(_)) if !self.owes_capture() => Ok(Position(
                Setup {
                    turn: self.turn(),
                    quiet_plies: self.quiet_plies(),
                    owes_capture: true,
                    ..self.after(mv).0
                },
                self.1,
            )),
            played => played,
        }
    }

    /// The position between the halves of the legal move `mv`, if it has two.
    pub(crate) fn within(&self, mv: Move) -> Option<Position> {
        mv.halves().nth(1).and_then(|_| self.play_in_part(mv.first_half()).ok())
    }

    /// Checks all of `mv` but its capture, and gives the men that it may take.
    fn check_landing(&self, mv: Move) -> Result<PointSet, IllegalMove> {
        if let Some(ending @ Ending::TwoMen { .. }) = self.ending(super::DrawLimit::NONE) {
            return Err(IllegalMove::GameOver(ending));
        }
        let owed = self.owes_capture().then(|| self.capturable());
        let Some(to) = mv.to() else {
            return Ok(owed.unwrap_or_default());
        };
        if let Some(victims) = owed {
            return Err(IllegalMove::CaptureOwed(victims));
        }
        match (mv.from(), self.hand(self.turn())) {
            (None, 0) => Err(IllegalMove::HandEmpty),
            (Some(_), _) if !self.may_move(self.turn()) => Err(IllegalMove::MustPlace),
            (Some(from), _) if !self.men(self.turn()).contains(from) => {
                Err(IllegalMove::NotOwnMan(from))
            }
            _ if !self.board().points().contains(to) => Err(IllegalMove::OffBoard(to)),
            _ if !self.empty_points().contains(to) => Err(IllegalMove::Occupied(to)),
            (Some(from), _) if !self.targets(from).contains(to) => {
                Err(IllegalMove::NotAdjacent(from, to))
            }
            (from, _) => Ok(self.victims(from, to)),
        }
    }
}
