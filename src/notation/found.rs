//! A position as it is found in a text, before its game is known, and what its notations share.

use std::str::FromStr;

use super::{ParseError, ReadError, ReadErrorKind};
use crate::rules::{Impossible, Men, Point, PointSet, Position, RuleSet, Setup, Side, Variant};

/// A position that has yet to be checked against a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FoundPosition {
    /// There is none for `startpos`, which every game has.
    pub setup: Option<Setup>,
    /// The points of the board that it is drawn on.
    pub points: PointSet,
    /// The move number, where the notation has one.
    pub number: Option<u32>,
    /// The hands of `setup` hold the men placed so far.
    pub counts_placed: bool,
    /// The notation says that the game has ended, and so does not know whose turn it is.
    pub is_over: bool,
    /// The notation lets Black begin the game.
    pub black_may_start: bool,
    /// It is Sanmill's FEN, so its game is one of Sanmill's.
    pub is_sanmills: bool,
    /// What people should know of how it is read.
    pub caveat: Option<&'static str>,
}

impl FoundPosition {
    pub const START: FoundPosition = FoundPosition {
        setup: None,
        points: PointSet::ALL,
        number: None,
        counts_placed: false,
        is_over: false,
        black_may_start: false,
        is_sanmills: false,
        caveat: None,
    };

    /// `setup`, on the board of 24 points.
    pub fn new(setup: Setup) -> FoundPosition {
        FoundPosition { setup: Some(setup), ..FoundPosition::START }
    }

    /// The position in the game of `rule_set`.
    pub fn position(self, rule_set: RuleSet) -> Result<Position, ReadError> {
        let Some(mut setup) = self.setup else { return Ok(rule_set.start()) };
        let variant = rule_set.morris().variant;
        let (title, points) = (variant.title(), variant.board().points());
        if self.points != points {
            let (ours, its) = (self.points.len(), points.len());
            let cause = format_args!("this board has {ours} points, but that of {title} has {its}");
            return Err(ReadError::other_game(cause));
        }
        for hand in setup.hands.iter_mut().filter(|_| self.counts_placed) {
            let men = rule_set.men().max(variant.usual_men());
            *hand = men.get().checked_sub(*hand).ok_or_else(|| {
                ReadError::other_game(format_args!(
                    "a side has placed {hand} men, more than {title} has; name the variant"
                ))
            })?;
        }
        // Sanmill keeps each side's last mill, whether or not it bars a slide.
        if self.is_sanmills && setup.barred != [None; 2] {
            if !rule_set.morris().bars_shuttle() && self.caveat.is_none() {
                return Err(ReadError::other_game(
                    "fields 11 to 14 hold the last mills, as under restrictRepeatedMillsFormation; \
                     give --shuttle barred, or --variant morabaraba",
                ));
            }
            let unchecked = Position::unchecked(setup, rule_set.morris());
            for (side, bar) in Side::BOTH.into_iter().zip(&mut setup.barred) {
                bar.take_if(|slide| !unchecked.may_be_barred(side, *slide));
            }
        }
        let turned = self.is_over.then_some(Setup { turn: !setup.turn, ..setup });
        let turns = || [setup].into_iter().chain(turned);
        let readings = turns().chain(turns().filter(|_| self.black_may_start).map(Setup::swapped));
        let mut valid = readings.filter_map(|setup| setup.validate(rule_set).ok()).peekable();
        let Some(&first) = valid.peek() else {
            return setup.validate(rule_set).map_err(|fault| impossible(fault, setup, rule_set));
        };
        if !self.is_over {
            return Ok(first);
        }
        // A game ends with the loser to move.
        let ended = valid.filter_map(|at| Some((at.ending(rule_set.draw_limit)?.winner(), at)));
        let last = ended.min_by_key(|(winner, at)| *winner == Some(at.turn()));
        last.map(|(_, position)| position).ok_or_else(|| {
            ReadError::other_game(format_args!(
                "the phase o says that the game is over, but in {title} it goes on, so a player or \
                 another rule has ended it; to ask about the board, give the phase p or m"
            ))
        })
    }

    /// Whether `position`, which was read from this, has the colours the other way round.
    pub fn is_swapped_in(self, position: &Position) -> bool {
        self.setup.is_some_and(|setup| {
            setup.men != position.setup().men || !self.is_over && setup.turn != position.turn()
        })
    }

    /// The variants, as usually played, that this may be from. Only its board tells, or in
    /// Sanmill's FEN its men too.
    pub fn variants(self) -> Vec<Variant> {
        // A side's first capture takes three men placed, and each further one another.
        let is_reachable = |variant: Variant, position: Position| {
            let men = usize::from(variant.usual_men().get());
            let placed = |side| men - usize::from(position.hand(side));
            let stride = if position.may_move(Side::White) { 0 } else { 1 };
            Side::BOTH.into_iter().all(|side| match men - position.total(side) {
                0 => true,
                lost => placed(!side) >= 3 + (lost - 1) * stride,
            })
        };
        let fits = |&variant: &Variant| match self.is_sanmills {
            true => self.position(variant.into()).is_ok_and(|at| is_reachable(variant, at)),
            false => variant.board().points() == self.points,
        };
        Variant::ALL.iter().copied().filter(fits).collect()
    }
}

/// The error for `setup`, which names the games that do have it.
fn impossible(fault: Impossible, setup: Setup, rule_set: RuleSet) -> ReadError {
    let morris = rule_set.morris();
    let with_men = |men| RuleSet::of(morris, Men::new(men).ok()?, rule_set.draw_limit).ok();
    let has_it = |rule_set: &RuleSet| setup.validate(*rule_set).is_ok();
    let men =
        (3..=12).filter_map(with_men).find(has_it).map(|game| format!("--men {}", game.men()));
    let others = Variant::ALL.iter().filter(|&&other| other != morris.variant);
    let others = others.filter(|&&other| has_it(&other.into()));
    let flags: Vec<_> = men.into_iter().chain(others.map(|it| format!("--variant {it}"))).collect();
    let error = ReadError::from(ParseError::Impossible(fault));
    match flags.join(" or ") {
        none if none.is_empty() => error,
        flags => error.noting(format_args!("another game has it, with its own tables: {flags}")),
    }
}

/// NMM_LLM and MFEN go round the rings as [`Point::at`] does.
pub(super) fn ring_board(text: &str) -> Result<[PointSet; 2], ReadError> {
    board(text.chars().filter(|&c| c != '/'), ['w', 'b', '.'], Point::at)
        .ok_or_else(|| ReadError::expected("a board of 24 signs W, B and .", text))
}

/// The men of a board whose signs are White's, Black's and the empty point's, in `order`.
pub(super) fn board<T: PartialEq>(
    signs: impl IntoIterator<Item = T>,
    [white, black, empty]: [T; 3],
    order: impl Fn(usize) -> Point,
) -> Option<[PointSet; 2]> {
    let signs: Vec<T> = signs.into_iter().collect();
    let of = |owner: &T| (0..24).filter(|&i| signs[i] == *owner).map(&order).collect::<PointSet>();
    let men = (signs.len() == 24).then(|| [of(&white), of(&black)])?;
    (men[0] | men[1] | of(&empty) == PointSet::ALL).then_some(men)
}

pub(super) fn field<T: FromStr>(text: &str, what: &str) -> Result<T, ReadError> {
    text.parse().map_err(|_| ReadError::expected(what, text))
}

pub(super) fn side(text: &str) -> Result<Side, ReadError> {
    match text {
        "w" => Ok(Side::White),
        "b" => Ok(Side::Black),
        _ => Err(ReadError::expected("w or b for the side to move", text)),
    }
}

pub(super) fn contradiction(cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Impossible, format_args!("impossible position: {cause}"))
}

/// Checks the counts of men on the board that a notation repeats.
pub(super) fn check_counts(men: [PointSet; 2], counts: [&str; 2]) -> Result<(), ReadError> {
    for side in Side::BOTH {
        let said: usize = field(counts[side as usize], "a number of men on the board")?;
        let shown = men[side as usize].len();
        if said != shown {
            let cause = format!("{side} is said to have {said} men on a board that shows {shown}");
            return Err(contradiction(cause));
        }
    }
    Ok(())
}
