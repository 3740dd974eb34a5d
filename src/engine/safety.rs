//! The moves that Unbeatable may choose among.

use std::time::Duration;

use super::level::THOUGHT;
use super::limits::Limits;
use super::{Backing, Engine, Level};
use crate::rules::{Game, Move};
use crate::table::{Outcome, TableError, together};

/// Those of `among` that are known not to lose: by the pocket, or else by the tables. The pocket
/// may have to search, so it tries the likeliest first, and after half of the time one is enough.
pub(super) fn safe_moves(
    backing: &Backing,
    game: &Game,
    among: &[Move],
    limits: &Limits,
) -> Result<Vec<Move>, TableError> {
    let (rules, position, mut safe) = (game.rules(), game.position(), Vec::new());
    if let Some(pocket) = backing.pocket_for(rules) {
        let half = Limits { time: limits.time.map(|time| time / 2), ..limits.clone() };
        let clock = half.clock(THOUGHT / 2, Duration::MAX);
        let glance = Engine::new(Level::Normal).depth(3);
        let likeliest = glance.guess(game, among.to_vec(), among.len(), &mut |_| {});
        let likeliest = likeliest.into_iter().map(|choice| choice.mv);
        safe = pocket.safe_among(*position, likeliest, &|| clock.has_run_out())?;
    }
    let Some(database) = backing.safe_for(rules).filter(|_| safe.is_empty()) else {
        return Ok(safe);
    };
    let holds = |&mv: &Move| match database.outcome(&position.after(mv)) {
        Err(TableError::Missing { .. } | TableError::NeedsDtc(_)) => Ok(None),
        reply => reply.map(|reply| (reply != Outcome::Win).then_some(mv)),
    };
    Ok(together(among.iter().map(holds))?.into_iter().flatten().collect())
}
