//! One game, cut down to what a season counts. Its errors are those that a review marks, but most
//! plies take two outcomes where a review values every move.

use super::player::key;
use crate::notation::Record;
use crate::review::fact::NumberedMove;
use crate::review::ply::Reviewer;
use crate::review::referee::Referee;
use crate::review::{AsPlayed, Motif};
use crate::rules::{Ending, Position, RuleSet, Side};
use crate::table::{Database, Outcome, TableError};

/// Pairs hold White's, then Black's.
pub(crate) struct Scoresheet {
    pub(super) rule_set: RuleSet,
    pub(super) names: [String; 2],
    /// The winner, if the game has a result.
    pub(super) result: Option<Option<Side>>,
    /// The plies made in each phase.
    pub(super) plies: [[usize; 3]; 2],
    pub(super) slips: Vec<Slip>,
}

/// A ply that lowered its player's outcome in the game as it was played.
pub(super) struct Slip {
    pub ply: usize,
    pub played: NumberedMove,
    pub position: Position,
    pub before: Outcome,
    pub after: Outcome,
    pub reason: Motif,
    /// The tables see no error, so the cause is the game's history and not the position.
    pub is_by_rule: bool,
}

impl Scoresheet {
    pub fn new(tables: &Database, record: &Record) -> Result<Scoresheet, TableError> {
        let mut referee = Referee::new(tables, record);
        let (mut plies, mut slips) = ([[0; 3]; 2], Vec::new());
        for (index, (mv, written)) in record.moves().zip(record.positions()).enumerate() {
            let (position, side) = (referee.position(), written.turn());
            plies[side as usize][position.phase(side) as usize] += 1;
            let by_tables = [tables.outcome(&position)?, -tables.outcome(&position.after(mv))?];
            // A rule can only turn a move into a draw, so a draw that is kept is never an error.
            let is_kept = by_tables[0] == by_tables[1];
            if !is_kept || by_tables[0] != Outcome::Draw && !referee.is_as_tables_say() {
                let mut judged =
                    Reviewer { tables, record }.ply(&mut referee, index, *written, mv)?;
                if judged.is_error() {
                    let reason = judged.find_reason(tables)?.kind;
                    let AsPlayed { before, after, .. } = judged.as_played;
                    let (ply, played, is_by_rule) = (judged.ply, judged.numbered(), is_kept);
                    slips.push(Slip { ply, played, position, before, after, reason, is_by_rule });
                }
            }
            referee.play(mv);
        }
        let result = record.result().or_else(|| referee.ending(record).map(Ending::winner));
        let name = |side| record.player(side).map_or(format!("{side} (unnamed)"), str::to_owned);
        let names = Side::BOTH.map(name);
        Ok(Scoresheet { rule_set: tables.rule_set(), names, result, plies, slips })
    }

    /// The positions in which `player`, or else either, erred by the tables.
    pub fn errors_of(&self, player: Option<&str>) -> Vec<Position> {
        let is_meant =
            |side: Side| player.is_none_or(|name| key(name) == key(&self.names[side as usize]));
        let slips = self.slips.iter().filter(|it| !it.is_by_rule && is_meant(it.position.turn()));
        slips.map(|slip| slip.position).collect()
    }
}
