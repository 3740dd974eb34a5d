//! The drawn moves of a game that made life hard for one side. They are found from the plies that
//! follow, which are judged anyway.

use serde::Serialize;

use super::ReviewedPly;
use super::referee::{Referee, Ruled};
use crate::engine::{Feature, Opponent};
use crate::rules::{Move, Position};
pub use crate::study::Replies;
use crate::table::{Database, Outcome, TableError, if_at_hand};

/// A drawn move after which at least half of the opponent's replies lose, and so do most of those
/// that a search of four plies likes.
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

/// The moves that a player had, and what a short search makes of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Alternatives {
    replies: Replies,
    /// Half of them lose, and he is likely to play one that does.
    is_treacherous: bool,
    /// The only good one, if it does not stand out.
    pub hidden: Option<Move>,
}

impl Alternatives {
    pub fn new(tables: &Database, position: &Position, moves: &[Ruled]) -> Alternatives {
        let replies = Replies::count(moves.iter().map(|it| it.outcome()));
        let best = moves.iter().map(|it| it.outcome()).max();
        let named = |it: &Ruled| it.ranked.mv;
        let good: Vec<_> =
            moves.iter().filter(|it| Some(it.outcome()) == best).map(named).collect();
        let is_narrow = best == Some(Outcome::Draw) && 2 * replies.losing >= replies.legal;
        let threats = Feature::OpenMills.points(position, !position.turn());
        let is_block = |mv: &Move| mv.to().is_some_and(|to| threats.contains(to));
        if good.len() == moves.len()
            || !is_narrow && good.len() > 1
            || good.iter().any(is_block) && threats.len() == 1
        {
            return Alternatives { replies, ..Alternatives::default() };
        }
        let all: Vec<_> = moves.iter().map(named).collect();
        let likely = Opponent::CLUB.choices(tables.rule_set(), *position, &all);
        let (right, wrong): (Vec<_>, _) = likely.into_iter().partition(|it| good.contains(&it.0));
        let likeliest = |moves: &[(Move, f32)]| moves.first().map(|it| it.1);
        Alternatives {
            replies,
            is_treacherous: is_narrow && wrong.iter().map(|it| it.1).sum::<f32>() >= 0.5,
            hidden: (good.len() == 1 && likeliest(&wrong) >= likeliest(&right)).then(|| good[0]),
        }
    }
}

/// The choice after a line's last ply, of which no later ply tells. A review neither waits nor fails
/// for want of it.
pub(super) fn last_choice(
    tables: &Database,
    referee: &mut Referee<'_>,
) -> Result<Alternatives, TableError> {
    if referee.is_over() {
        return Ok(Alternatives::default());
    }
    match if_at_hand(|| referee.moves()) {
        Err(TableError::Missing { .. } | TableError::NeedsDtc(_)) => Ok(Alternatives::default()),
        moves => Ok(Alternatives::new(tables, &referee.position(), &moves?.unwrap_or_default())),
    }
}

/// Marks the plies of one line. `last` is the choice after its last ply, where that is known.
pub(super) fn mark(plies: &mut [ReviewedPly], last: Alternatives) {
    for index in 0..plies.len() {
        let [ply, rest @ ..] = &mut plies[index..] else { break };
        if ply.as_played.after != Outcome::Draw {
            continue;
        }
        let Alternatives { replies, is_treacherous, .. } =
            rest.first().map_or(last, |reply| reply.choice);
        let sprung = rest.first().is_some_and(|reply| reply.as_played.after == Outcome::Loss);
        if is_treacherous {
            ply.trap = Some(Trap { replies, sprung });
        }
        // A move that was itself forced is not to blame.
        let was_chosen = ply.as_played.before == Outcome::Draw && ply.as_played.best.len() > 1;
        if let [_, next, ..] = rest
            && let [only] = next.as_played.best[..]
            && was_chosen
            && next.as_played.before == Outcome::Draw
            && next.choice.hidden == Some(only)
        {
            ply.only_hold = Some(only);
        }
    }
}
