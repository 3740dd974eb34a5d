//! One game, cut down to what a season counts. Its errors are those that a review marks, but most
//! plies take two outcomes where a review values every move.

use crate::notation::Record;
use crate::review::ply::Judge;
use crate::review::referee::Referee;
use crate::rules::{Ending, Move, Position, RuleSet, Side};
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
    pub number: u32,
    pub position: Position,
    pub mv: Move,
    pub before: Outcome,
    pub after: Outcome,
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
            let [before, after] = if by_tables == [Outcome::Draw; 2] || referee.is_as_tables_say() {
                by_tables
            } else {
                let ply = Judge { tables, record }.ply(&mut referee, index, *written, mv)?;
                [ply.as_played.before, ply.as_played.after]
            };
            if after < before {
                let (ply, number) = (index + 1, record.move_number(index));
                let is_by_rule = by_tables[0] == by_tables[1];
                slips.push(Slip { ply, number, position, mv, before, after, is_by_rule });
            }
            referee.play(mv);
        }
        let result = record.result().or_else(|| referee.ending(record).map(Ending::winner));
        let name = |side| record.player(side).map_or(format!("{side} (unnamed)"), str::to_owned);
        let names = Side::BOTH.map(name);
        Ok(Scoresheet { rule_set: tables.rule_set(), names, result, plies, slips })
    }
}
