//! What a review has to say, apart from any language. Each fact is worded once in each.

use serde::Serialize;

use super::Reason;
use crate::rules::{Ending, Move, Side};
use crate::study::Replies;
use crate::table::{Outcome, Valuation};

/// A move with its number. It prints as `5. d6` or `5… c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
pub(crate) struct NumberedMove {
    pub number: u32,
    pub side: Side,
    #[serde(rename = "move")]
    pub mv: Move,
}

impl std::fmt::Display for NumberedMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{} {}", self.number, ['.', '…'][self.side as usize], self.mv)
    }
}

/// One thing that a review has found. `rule` is a draw that the tables do not see, and distances
/// are plies to the end of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Fact {
    /// A ply lowered its player's outcome. The moves `best` would have kept it.
    Error {
        ply: NumberedMove,
        before: Outcome,
        after: Outcome,
        best: Vec<Move>,
        won_in: Option<u32>,
        lost_in: Option<u32>,
        rule: Option<Ending>,
        is_in_variation: bool,
        /// It is the one of several errors that settled the game.
        is_decisive: bool,
    },
    /// Why a ply is an error.
    Reason { ply: NumberedMove, reason: Reason, placements_left: u32 },
    /// A ply was the only one that kept its `value`, and was not obvious.
    OnlyMove { ply: NumberedMove, value: Valuation, rule: Option<Ending> },
    /// After a drawn ply at least half of the replies lose, the likeliest among them.
    Trap { ply: NumberedMove, replies: Replies, sprung: bool },
    /// After a drawn ply and the reply to it, only one move held.
    OnlyHold { ply: NumberedMove, only: Move },
    /// How the opponent wins after a ply that loses.
    Punishment { ply: NumberedMove, line: Vec<Move> },
    /// The win that a ply let go.
    MissedWin { ply: NumberedMove, line: Vec<Move> },
    /// A rule draws the game after a ply, or else at its start. `plies` is the rule's number.
    Drawn {
        ply: Option<NumberedMove>,
        rule: Ending,
        plies: u32,
        /// A placement starts the count afresh, as a capture does.
        placements_reset: bool,
        placements_count: bool,
        went_on: bool,
    },
    /// The record stops before the capture of a ply.
    Unfinished { ply: NumberedMove },
    /// How the game ended, and whether the loser gave up in a position that was not lost.
    Ended { ending: Ending, was_needless: bool },
    /// What the last position is worth to its `mover`.
    Standing { mover: Side, value: Valuation },
    /// The record gives another result than the board does.
    Recorded { result: String },
    /// How well a side played.
    Tally { side: Side, errors: usize, only_moves: usize },
    /// Neither side erred.
    Flawless,
}

/// `facts` as English sentences.
pub(crate) fn sentences(facts: &[Fact]) -> Vec<String> {
    facts.iter().map(Fact::in_english).collect()
}
