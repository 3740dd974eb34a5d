//! Moves of the same value, ranked by the opponent's room for error.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::canonical;
use crate::engine::difficulty;
use crate::rules::{Move, Position};
use crate::table::{Database, Outcome, RankedMove, TableError, Valuation, together};

/// The opponent's legal moves after a move. The counts are exact.
///
/// It prints as `3 of 12 replies lose`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Replies {
    /// How many there are: none if the move ends the game.
    #[serde(rename = "replies")]
    pub legal: u32,
    /// How many of them lose for the opponent.
    #[serde(rename = "losing_replies")]
    pub losing: u32,
}

impl Replies {
    /// Counts replies by their outcomes for the player who makes them.
    pub(crate) fn count(outcomes: impl Iterator<Item = Outcome>) -> Replies {
        outcomes.fold(Replies::default(), |Replies { legal, losing }, outcome| Replies {
            legal: legal + 1,
            losing: losing + u32::from(outcome == Outcome::Loss),
        })
    }

    /// The replies to a legal move of `position`.
    fn to(tables: &Database, position: &Position, mv: RankedMove) -> Result<Replies, TableError> {
        let after = position.after(mv.mv);
        if after.ending(tables.rule_set().draw_limit).is_some() {
            return Ok(Replies::default());
        }
        let replies = after.legal_moves().into_iter();
        if mv.value.outcome() == Outcome::Win {
            return Ok(Replies::count(replies.map(|_| Outcome::Loss)));
        }
        let outcomes = together(replies.map(|reply| tables.outcome(&after.after(reply))))?;
        Ok(Replies::count(outcomes.into_iter().map(|outcome| -outcome)))
    }

    /// Greater leaves the opponent less room: by the share that loses, then by the few that do not.
    fn danger(self) -> (u64, Reverse<u32>) {
        let share = (u64::from(self.losing) << 32).checked_div(self.legal.into());
        (share.unwrap_or(0), Reverse(self.legal - self.losing))
    }
}

impl fmt::Display for Replies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Replies { legal: 0, .. } => "the game ends".into(),
            Replies { losing: 0, .. } => "no reply loses".into(),
            Replies { legal: 1, .. } => "the only reply loses".into(),
            Replies { legal, losing: 1 } => format!("1 of {legal} replies loses"),
            Replies { legal, losing } => format!("{losing} of {legal} replies lose"),
        })
    }
}

/// How hard a draw is to hold after a move, from 0 to 100, by the engine's model of a player who
/// looks two plies ahead. Unlike [`Replies`], this is a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Estimate {
    /// For the player who makes the move, against an opponent who sets traps.
    pub mover: u8,
    /// For the opponent, if the mover goes on setting traps.
    pub opponent: u8,
}

impl Estimate {
    /// How much harder the line is for the opponent than for the mover.
    pub(crate) fn edge(self) -> i16 {
        i16::from(self.opponent) - i16::from(self.mover)
    }
}

/// A legal move with its value and the replies to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StudiedMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// What it is worth to the player who makes it.
    #[serde(flatten)]
    pub value: Valuation,
    /// The opponent's replies.
    #[serde(flatten)]
    pub replies: Replies,
    /// For a move that draws, once the ranking is [estimated](Ranking::estimated).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub estimate: Option<Estimate>,
}

impl StudiedMove {
    /// `draws, 3 of 12 replies lose`. After a winning move they all do, which goes without saying.
    pub(crate) fn words(&self) -> String {
        match self.value.outcome() {
            Outcome::Win => self.value.to_string(),
            _ => format!("{}, {}", self.value, self.replies),
        }
    }
}

/// Every legal move of a position, with the replies to it counted.
///
/// ```
/// use merels::study::Ranking;
/// use merels::{Database, DrawLimit, Men, RuleSet, Solver, notation::read_position};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, DrawLimit::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let best = Ranking::new(&tables, &read_position("1. a7 d7 2. b6", rules)?)?.moves[0];
/// assert_eq!(best.replies.to_string(), "19 of 20 replies lose");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Ranking {
    /// Best first. Of draws, and of equal losses, that is the one with the greatest share of
    /// losing replies.
    pub moves: Vec<StudiedMove>,
    #[serde(skip)]
    position: Position,
}

impl Ranking {
    /// Probes every reply to every move of `position`.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn new(tables: &Database, position: &Position) -> Result<Ranking, TableError> {
        let study = |ranked @ RankedMove { mv, value }| {
            let replies = Replies::to(tables, position, ranked);
            replies.map(|replies| StudiedMove { mv, value, replies, estimate: None })
        };
        let mut moves = together(tables.moves(position)?.into_iter().map(study))?;
        let wins = moves.partition_point(|it| it.value.outcome() == Outcome::Win);
        moves[wins..].sort_by_key(|it| Reverse((it.value.merit(), it.replies.danger())));
        Ok(Ranking { moves, position: *position })
    }

    /// This ranking with an [`Estimate`] for each move that draws. The order stays that of the
    /// counts. The same position gets the same estimates on any machine, however it is turned.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn estimated(mut self, tables: &Database) -> Result<Ranking, TableError> {
        tables.rule_set().check(&self.position)?;
        let draws = self.moves.iter_mut().filter(|it| it.value.outcome() == Outcome::Draw);
        together(draws.map(|studied| {
            let after = canonical(&self.position.after(studied.mv));
            let percent = |chance: f32| (100.0 * chance).round() as u8;
            difficulty(tables, &after).map(|chances| {
                let [opponent, mover] = chances.map(percent);
                studied.estimate = Some(Estimate { mover, opponent });
            })
        }))?;
        Ok(self)
    }
}
