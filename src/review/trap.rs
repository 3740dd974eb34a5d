//! The drawn moves of a game that made life hard for one side. They are found from the plies that
//! follow, which are judged anyway.

use serde::Serialize;

use super::ReviewedPly;
use super::referee::{Referee, Ruled};
pub use crate::study::Replies;
use crate::table::{Outcome, TableError, if_at_hand};

/// A drawn move after which at least half of the opponent's replies lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Trap {
    /// The opponent's replies, in the game as it was played.
    #[serde(flatten)]
    pub replies: Replies,
    /// Whether the opponent went on to play one that loses.
    pub sprung: bool,
}

/// The replies to a line's last ply, of which no later ply tells. A review neither waits nor fails
/// for want of them.
pub(super) fn last_replies(referee: &mut Referee<'_>) -> Result<Replies, TableError> {
    if referee.is_over() {
        return Ok(Replies::default());
    }
    match if_at_hand(|| referee.moves()) {
        Err(TableError::Missing { .. } | TableError::NeedsDtc(_)) => Ok(Replies::default()),
        moves => Ok(Replies::count(moves?.into_iter().flatten().map(Ruled::outcome))),
    }
}

/// Marks the plies of one line. `last` are the replies to its last ply, where they are known.
pub(super) fn mark(plies: &mut [ReviewedPly], last: Replies) {
    for index in 0..plies.len() {
        let [ply, rest @ ..] = &mut plies[index..] else { break };
        if ply.as_played.after != Outcome::Draw {
            continue;
        }
        let replies = rest.first().map_or(last, |reply| reply.choice);
        let sprung = rest.first().is_some_and(|reply| reply.as_played.after == Outcome::Loss);
        if (1..replies.legal).contains(&replies.losing) && 2 * replies.losing >= replies.legal {
            ply.trap = Some(Trap { replies, sprung });
        }
        // A move that was itself forced is not to blame.
        let was_chosen = ply.as_played.before == Outcome::Draw && ply.as_played.best.len() > 1;
        if let [_, next, ..] = rest
            && let [only] = next.as_played.best[..]
            && was_chosen
            && next.as_played.before == Outcome::Draw
            && next.choice.legal > 1
        {
            ply.only_hold = Some(only);
        }
    }
}
