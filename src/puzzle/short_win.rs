//! Wins in N plies. Most tables have no dtm, so a search finds N. It is never cut short, and so
//! proves both the length and that each move is the only one.

use super::LONGEST_WIN;
use super::solution::{Solution, playable};
use crate::engine::Finish;
use crate::rules::{DrawLimit, Ending, GameRules, Move, Position};
use crate::table::{Database, Outcome, TableError, Value};

struct WinProver<'a> {
    tables: &'a Database,
    finish: Finish<'a>,
}

/// The shortest win against the longest defence from `start`, which has this `value`, if it is short
/// enough and the winner has no choice before its last move.
pub(super) fn line(
    tables: &Database,
    start: &Position,
    value: Value,
) -> Result<Option<Solution>, TableError> {
    let fewest = value.dtm().or(value.dtc()).unwrap_or(1);
    // Late in the count, a pack of outcomes alone cannot answer for every position on the way.
    let is_unknown = !tables.has_dtc() && start.quiet_plies() > 0;
    if value.outcome() != Outcome::Win || start.owes_capture() || is_unknown {
        return Ok(None);
    }
    let rules = GameRules::from(tables.rule_set());
    let mut prover = WinProver { tables, finish: Finish::new(tables, &rules) };
    for plies in (fewest | 1..=LONGEST_WIN).step_by(2) {
        if prover.wins(start, plies)? {
            return prover.line(start, plies);
        }
    }
    Ok(None)
}

impl WinProver<'_> {
    /// Whether the side to move ends the game within `plies`.
    fn wins(&mut self, position: &Position, plies: u32) -> Result<bool, TableError> {
        self.finish.is_won_within(position, plies, u64::MAX)
    }

    /// Whether it does so by `mv`.
    fn wins_by(&mut self, position: &Position, mv: Move, plies: u32) -> Result<bool, TableError> {
        let after = position.after(mv);
        if plies == 1 {
            return Ok(after.ending(DrawLimit::NONE).and_then(Ending::winner).is_some());
        }
        if self.tables.outcome(&after)? != Outcome::Loss {
            return Ok(false);
        }
        for reply in playable(self.tables, &after) {
            if !self.wins(&after.after(reply), plies - 2)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The line from `start`, which is won in exactly `plies`.
    fn line(&mut self, start: &Position, plies: u32) -> Result<Option<Solution>, TableError> {
        let mut fastest = Vec::new();
        for mv in playable(self.tables, start) {
            if self.wins_by(start, mv, plies)? {
                fastest.push(mv);
            }
        }
        match (plies, fastest.as_slice()) {
            (1, [last, others @ ..]) => Ok(Some(Solution {
                start: *start,
                outcome: Outcome::Win,
                moves: vec![*last],
                other_last_moves: others.to_vec(),
                is_short_win: true,
            })),
            (_, &[only]) => {
                let after = start.after(only);
                for reply in playable(self.tables, &after) {
                    let next = after.after(reply);
                    if !self.wins(&next, plies.saturating_sub(4))?
                        && let Some(rest) = self.line(&next, plies - 2)?
                    {
                        let moves = [&[only, reply][..], &rest.moves].concat();
                        return Ok(Some(Solution { start: *start, moves, ..rest }));
                    }
                }
                Ok(None)
            }
            _ => Ok(None),
        }
    }
}
