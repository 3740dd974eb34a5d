//! What a position or a move is worth.

use std::fmt;
use std::ops::Neg;

use crate::rules::{Move, Position};

/// The result of perfect play for the side to move. Better outcomes compare greater, and negating
/// one gives the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Neg for Outcome {
    type Output = Outcome;
    fn neg(self) -> Outcome {
        [Outcome::Win, Outcome::Draw, Outcome::Loss][self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

/// An outcome with its distances in plies, for the side to move. A draw has no distances.
///
/// It prints as what a move does: `wins in 63`, `draws` or `loses (converted in 4)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
pub struct Value {
    outcome: Outcome,
    dtc: Option<u32>,
    dtm: Option<u32>,
}

/// [`Value`] in the fields of a type that has a schema, since utoipa takes that name for any JSON.
pub(crate) type Valuation = Value;

impl Value {
    pub(crate) const DRAW: Value = Value { outcome: Outcome::Draw, dtc: None, dtm: None };

    pub(crate) fn new(outcome: Outcome, dtc: Option<u32>, dtm: Option<u32>) -> Value {
        if outcome == Outcome::Draw { Value::DRAW } else { Value { outcome, dtc, dtm } }
    }

    /// Win, draw or loss, with the position's quiet plies taken into account.
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// Distance to conversion: plies up to and including the next capture (in Lasker Morris, or
    /// placement), or until a side is blocked. There is none before the limit runs, or in a pack
    /// of outcomes alone.
    pub const fn dtc(self) -> Option<u32> {
        self.dtc
    }

    /// Distance to the end: plies until the game is over. Tables have it only if they were solved
    /// with `--dtm`.
    pub const fn dtm(self) -> Option<u32> {
        self.dtm
    }

    /// What `mv` is worth to the player who makes it in `position`, if the position after it is
    /// worth `self` to the opponent.
    pub(crate) fn before(self, position: &Position, mv: Move, has_dtc: bool) -> Value {
        let dtc = match mv {
            _ if !has_dtc || !position.counts_quiet_plies() => None,
            _ if !mv.converts() => self.dtc.map(|plies| plies + 1),
            _ => Some(1),
        };
        Value::new(-self.outcome, dtc, self.dtm.map(|plies| plies + 1))
    }

    /// ` in 63`, or without a dtm ` (converts in 5)`, with that verb.
    pub(crate) fn distance_words(self, converts: &str) -> String {
        match (self.dtm, self.dtc) {
            (Some(plies @ 1..), _) => format!(" in {plies}"),
            (None, Some(plies @ 1..)) => format!(" ({converts} in {plies})"),
            _ => String::new(),
        }
    }

    /// Greater is better for the side to move: the winner hurries and the loser delays.
    pub(crate) fn merit(self) -> (Outcome, i64, i64) {
        let sign = if self.outcome == Outcome::Win { -1 } else { 1 };
        let [dtm, dtc] = [self.dtm, self.dtc].map(|plies| sign * i64::from(plies.unwrap_or(0)));
        (self.outcome, dtm, dtc)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.outcome {
            Outcome::Win => format!("wins{}", self.distance_words("converts")),
            Outcome::Loss => format!("loses{}", self.distance_words("converted")),
            Outcome::Draw => "draws".into(),
        })
    }
}

/// A legal move with its value for the player who makes it. Distances include the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// What it is worth.
    #[serde(flatten)]
    pub value: Valuation,
}
