//! Which moves are legal, and why the others are not.

use super::{Captures, DrawLimit, Ending, Move, Point, PointSet, Position, Side};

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
    #[error(
        "the man on {0} has just closed a mill, and may not go straight back to close one on {1}"
    )]
    Barred(Point, Point),
    #[error("a mill is closed, so a man must be taken: one of {}", names(*.0))]
    CaptureOwed(PointSet),
    #[error("no mill is closed, so {0} cannot be taken")]
    NoMill(Point),
    #[error("this ply may take no more men, so {0} cannot be taken")]
    OneTooMany(Point),
    #[error("all the opponent's men are safe in mills, so {0} cannot be taken")]
    AllProtected(Point),
    #[error("the opponent has no man on {0}, take one of {names}", names = names(*.1))]
    NoVictim(Point, PointSet),
    #[error("{0} is in a mill, take one of {names}", names = names(*.1))]
    Protected(Point, PointSet),
    #[error("the board of this game has no point {0}")]
    OffBoard(Point),
    #[error("the move names no point")]
    Empty,
}

fn names(points: PointSet) -> String {
    let mut names: Vec<&str> = points.into_iter().map(Point::name).collect();
    names.sort_unstable();
    names.join(", ")
}

impl Position {
    /// Every legal move. There are none once a side has two men; draws are not considered.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.total(Side::White).min(self.total(Side::Black)) < 3 {
            return Vec::new();
        }
        let mut moves = Vec::with_capacity(32);
        let mut add = |step| self.for_each_taking(step, &mut |mv| moves.push(mv));
        match self.owes_capture() {
            true => add(Move::Capture(Captures::NONE)),
            false => self.steps().for_each(add),
        }
        moves
    }

    /// What may be played next by [`Position::play_in_part`], one step or one capture at a time.
    pub fn legal_parts(&self) -> Vec<Move> {
        if self.owes_capture() {
            return self.capturable().into_iter().map(Move::take).collect();
        }
        let mut steps: Vec<Move> = self.legal_moves().into_iter().map(Move::first_part).collect();
        steps.dedup();
        steps
    }

    /// The placements and the slides or flights of the side to move, without their captures.
    #[inline]
    pub(crate) fn steps(&self) -> impl Iterator<Item = Move> + Clone {
        let us = self.turn();
        let places = if self.hand(us) > 0 { self.empty_points() } else { PointSet::EMPTY };
        let men = if self.may_move(us) { self.men(us) } else { PointSet::EMPTY };
        let moves = men.into_iter().flat_map(|from| {
            self.targets(from).into_iter().map(move |to| Move::new(Some(from), to, None))
        });
        places.into_iter().map(|to| Move::new(None, to, None)).chain(moves)
    }

    /// Whether `step` is a slide from one mill into another.
    #[inline]
    pub(crate) fn is_shuttle(&self, step: Move) -> bool {
        let slide = step.from().zip(step.to());
        slide.is_some_and(|slide| self.board().is_shuttle(self.men(self.turn()), slide.into()))
    }

    /// The slides of the side to move from one mill into another.
    #[inline]
    pub(crate) fn shuttles(&self) -> impl Iterator<Item = Move> {
        let (board, men) = (self.board(), self.men(self.turn()));
        let movers = if self.may_move(self.turn()) { men } else { PointSet::EMPTY };
        let slides = movers.into_iter().filter(move |&man| board.has_mill_at(men, man));
        let slides =
            slides.flat_map(|from| self.targets(from).into_iter().map(move |to| [from, to]));
        let shuttles = slides.filter(move |&slide| board.is_shuttle(men, slide));
        shuttles.map(|[from, to]| Move::new(Some(from), to, None))
    }

    /// Visits `step` with each set of men that it may take.
    #[inline]
    pub(crate) fn for_each_taking(&self, step: Move, visit: &mut impl FnMut(Move)) {
        let owed = self.earned(step);
        if owed == 0 {
            return visit(step);
        }
        let victims = self.capturable();
        if victims.is_empty() {
            return visit(step);
        }
        if owed == 1 {
            return victims.into_iter().for_each(|victim| visit(step.taking(victim)));
        }
        let mut plies = vec![step];
        for _ in 0..owed {
            for ply in std::mem::take(&mut plies) {
                let victims = self.capturable_after(ply.captures());
                plies.extend(victims.into_iter().map(|victim| ply.taking(victim)));
                plies.extend(victims.is_empty().then_some(ply));
            }
            plies.sort();
            plies.dedup();
        }
        plies.into_iter().for_each(visit);
    }

    /// Where the mover's man on `from` can go, if it may move.
    #[inline]
    pub(crate) fn targets(&self, from: Point) -> PointSet {
        let reach = self.board().neighbours(from);
        match self.0.barred[self.turn() as usize] {
            Some([man, back]) if man == from => self.empty_points() & reach.without(back),
            _ if self.flies(self.turn()) => self.empty_points(),
            _ => self.empty_points() & reach,
        }
    }

    /// The opponent's men of which a mill may take one.
    #[inline]
    pub(crate) fn capturable(&self) -> PointSet {
        self.capturable_after(Captures::NONE)
    }

    /// The same once `taken` are gone.
    #[inline]
    fn capturable_after(&self, taken: Captures) -> PointSet {
        let is_over = self.total(!self.turn()) < 3 + taken.len();
        let left = if is_over { PointSet::EMPTY } else { self.men(!self.turn()) - taken.points() };
        self.morris().capturable(left)
    }

    /// The captures that `mv` earns or is owed, whether or not there are men to take.
    #[inline]
    pub(crate) fn earned(&self, mv: Move) -> u8 {
        let (Some(to), men) = (mv.to(), self.men(self.turn())) else { return self.0.owed };
        let men = mv.from().map_or(men, |from| men.without(from)).with(to);
        let lines = self.board().mills_at(men, to);
        lines.min(self.morris().most_captures())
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
        match self.play_in_part(mv)? {
            owing if owing.owes_capture() => Err(IllegalMove::CaptureOwed(owing.capturable())),
            next => Ok(next),
        }
    }

    /// Like [`Position::play`], but a move that closes a mill may leave out a capture, and then
    /// gives a position that owes it.
    ///
    /// # Errors
    ///
    /// Says why the move is not legal.
    pub fn play_in_part(&self, mv: Move) -> Result<Position, IllegalMove> {
        self.check_landing(mv)?;
        let (earned, mut taken) = (usize::from(self.earned(mv)), Captures::NONE);
        for victim in mv.captures().iter() {
            let victims = self.capturable_after(taken);
            let is_theirs = (self.men(!self.turn()) - taken.points()).contains(victim);
            return Err(match () {
                () if earned == 0 => IllegalMove::NoMill(victim),
                () if taken.len() < earned && victims.contains(victim) => {
                    taken = taken.then(victim);
                    continue;
                }
                () if taken.is_empty() && victims.is_empty() => IllegalMove::AllProtected(victim),
                () if taken.len() == earned || victims.is_empty() => {
                    IllegalMove::OneTooMany(victim)
                }
                () if is_theirs => IllegalMove::Protected(victim, victims),
                () => IllegalMove::NoVictim(victim, victims),
            });
        }
        let mut next = self.after(mv);
        if taken.len() < earned && !self.capturable_after(taken).is_empty() {
            (next.0.turn, next.0.owed) = (self.turn(), (earned - taken.len()) as u8);
            next.0.quiet_plies = self.quiet_plies();
        }
        Ok(next)
    }

    /// The positions between the [parts](Move::parts) of the legal move `mv`.
    pub(crate) fn within(&self, mv: Move) -> impl Iterator<Item = Position> + use<> {
        let after = mv.parts().scan(*self, |position, part| {
            *position = position.play_in_part(part).ok()?;
            Some(*position)
        });
        after.take_while(Position::owes_capture)
    }

    /// Checks all of `mv` but its captures.
    fn check_landing(&self, mv: Move) -> Result<(), IllegalMove> {
        if let Some(ending @ Ending::TwoMen { .. }) = self.ending(DrawLimit::NONE) {
            return Err(IllegalMove::GameOver(ending));
        }
        if self.owes_capture() && mv.to().is_some() {
            return Err(IllegalMove::CaptureOwed(self.capturable()));
        }
        let Some(to) = mv.to() else { return mv.capture().map(drop).ok_or(IllegalMove::Empty) };
        match (mv.from(), self.hand(self.turn())) {
            (None, 0) => Err(IllegalMove::HandEmpty),
            (Some(_), _) if !self.may_move(self.turn()) => Err(IllegalMove::MustPlace),
            (Some(from), _) if !self.men(self.turn()).contains(from) => {
                Err(IllegalMove::NotOwnMan(from))
            }
            _ if !self.board().points().contains(to) => Err(IllegalMove::OffBoard(to)),
            _ if !self.empty_points().contains(to) => Err(IllegalMove::Occupied(to)),
            (Some(from), _) if self.0.barred[self.turn() as usize] == Some([from, to]) => {
                Err(IllegalMove::Barred(from, to))
            }
            (Some(from), _) if !self.targets(from).contains(to) => {
                Err(IllegalMove::NotAdjacent(from, to))
            }
            _ => Ok(()),
        }
    }
}
