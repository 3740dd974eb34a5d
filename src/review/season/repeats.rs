//! The positions in which a player went wrong more than once.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::Serialize;

use super::scoresheet::Slip;
use crate::index::Sector;
use crate::review::fact::NumberedMove;
use crate::review::words::any_of;
use crate::rules::{Move, Position, RuleSet};
use crate::table::{Database, Outcome, TableError};

/// The times that a sentence names.
const NAMED_TIMES: usize = 5;

/// An error, kept until it is known whether it comes again.
pub(super) struct Mistake {
    player: u32,
    rule_set: RuleSet,
    position: Position,
    time: Time,
}

/// When an error was made, with the move as that game has it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Time {
    pub game: u32,
    pub ply: u32,
    #[serde(flatten)]
    pub played: NumberedMove,
}

#[derive(Serialize)]
pub(crate) struct Repeat {
    /// As it stood the first time.
    pub position: Position,
    /// Its outcome for the player, and the moves that keep it, best first.
    pub before: Outcome,
    pub best: Vec<Move>,
    pub times: Vec<Time>,
}

impl Mistake {
    /// There is none if the position is not to blame, or is half of a ply.
    pub fn new(player: usize, game: usize, rule_set: RuleSet, slip: &Slip) -> Option<Mistake> {
        let Slip { ply, played, position, is_by_rule, .. } = *slip;
        // The limit on a text's size keeps every count within 32 bits.
        let time = Time { game: game as u32, ply: ply as u32, played };
        let mistake = Mistake { player: player as u32, rule_set, position, time };
        (!is_by_rule && !position.owes_capture()).then_some(mistake)
    }

    /// The same for positions that differ only by symmetry, colour or the count of quiet plies.
    fn key(&self) -> impl Ord + use<> {
        let men = [self.position.turn(), !self.position.turn()].map(|side| self.position.men(side));
        let place = Sector::of(&self.position).map(|sector| (sector, sector.slot(men)));
        (self.player, self.rule_set, place)
    }
}

/// Each repeat, with its player.
pub(super) fn among(
    mut mistakes: Vec<Mistake>,
    tables: &HashMap<RuleSet, Database>,
) -> Result<Vec<(usize, Repeat)>, TableError> {
    mistakes.par_sort_unstable_by_key(|it| (it.key(), it.time.game, it.time.ply));
    let repeat = |same: &[Mistake]| {
        let Mistake { player, rule_set, position, .. } = same[0];
        let moves = tables[&rule_set].moves(&position)?;
        let before = moves[0].value.outcome();
        let best = moves.iter().filter(|it| it.value.outcome() == before).map(|it| it.mv).collect();
        let times = same.iter().map(|it| it.time).collect();
        Ok((player as usize, Repeat { position, before, best, times }))
    };
    let runs = mistakes.par_chunk_by(|a, b| a.key() == b.key());
    runs.filter(|same| same.len() > 1).map(repeat).collect()
}

impl Repeat {
    /// `2 times: 3. d2 in game 1, 3. d6 in game 7. In game 1, e4 would have held.`
    pub fn words(&self) -> String {
        let named = |it: &Time| format!("{} in game {}", it.played, it.game);
        let named: Vec<_> = self.times.iter().take(NAMED_TIMES).map(named).collect();
        let (times, first) = (self.times.len(), self.times[0].game);
        let lead = if times > NAMED_TIMES { ", first" } else { ":" };
        let kept = if self.before == Outcome::Win { "won" } else { "held" };
        let (named, best) = (named.join(", "), any_of(&self.best, "or", "other moves"));
        format!("{times} times{lead} {named}. In game {first}, {best} would have {kept}.")
    }
}
