//! The shortest ways to go wrong: lines of faultless moves that end in an error.

use std::collections::HashSet;

use serde::Serialize;

use super::canonical;
use crate::rules::{Move, Position, Side};
use crate::table::{Database, Outcome, TableError, together};

/// The longest line looked for.
const PLIES: u32 = 8;
/// The search for one side stops after about so many probes.
const PROBES: usize = 50_000;
/// The most lines given for one side.
const LINES: usize = 3;

/// How soon one side can throw away its win or its draw, if nobody errs before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Pitfalls {
    /// The side that goes wrong.
    pub side: Side,
    /// What it has to throw away: a win or a draw.
    pub outcome: Outcome,
    /// It is proved that the side cannot go wrong within so many plies.
    pub safe_plies: u32,
    /// Up to three lines of one ply more, each with another first move, whose last move is the
    /// error. There are none if the search reached its limit first.
    pub lines: Vec<Vec<Move>>,
}

impl Pitfalls {
    /// Those of `side` in `position`, where it has `outcome`. `sound` are the moves there that keep
    /// the outcome and `errors` the others, both in the order to try them in.
    pub(super) fn find(
        tables: &Database,
        position: &Position,
        (side, outcome): (Side, Outcome),
        [sound, errors]: [&[Move]; 2],
    ) -> Result<Pitfalls, TableError> {
        let moves_first = side == position.turn();
        let mut found = Pitfalls { side, outcome, safe_plies: 0, lines: Vec::new() };
        if moves_first {
            found.lines.extend(errors.iter().take(LINES).map(|&mv| vec![mv]));
        }
        let mut search = PitfallSearch { tables, probes: 0, barren: HashSet::new() };
        let for_opponent = if moves_first { -outcome } else { outcome };
        for plies in (2 + u32::from(moves_first)..=PLIES).step_by(2) {
            if !found.lines.is_empty() || search.is_spent() {
                return Ok(found);
            }
            found.safe_plies = plies - 1;
            for &mv in sound {
                let rest = search.line(&position.after(mv), for_opponent, plies - 1)?;
                found.lines.extend(rest.map(|rest| [vec![mv], rest].concat()));
                if found.lines.len() == LINES {
                    break;
                }
            }
        }
        if found.lines.is_empty() && !search.is_spent() {
            found.safe_plies = PLIES;
        }
        Ok(found)
    }
}

struct PitfallSearch<'a> {
    tables: &'a Database,
    probes: usize,
    /// The positions from which no line of so many plies ends in an error.
    barren: HashSet<(Position, u32)>,
}

impl PitfallSearch<'_> {
    fn is_spent(&self) -> bool {
        self.probes > PROBES
    }

    /// A line of `plies` plies of which only the last errs, from a position worth `outcome`.
    fn line(
        &mut self,
        position: &Position,
        outcome: Outcome,
        plies: u32,
    ) -> Result<Option<Vec<Move>>, TableError> {
        let key = (canonical(position), plies);
        let is_over = position.ending(self.tables.rule_set().draw_limit).is_some();
        if is_over || self.is_spent() || self.barren.contains(&key) {
            return Ok(None);
        }
        let moves = position.legal_moves();
        self.probes += moves.len();
        let replies = together(moves.iter().map(|&mv| self.tables.outcome(&position.after(mv))))?;
        for (mv, reply) in moves.into_iter().zip(replies) {
            let rest = match (plies, -reply == outcome) {
                (1, false) => Some(Vec::new()),
                (2.., true) => self.line(&position.after(mv), reply, plies - 1)?,
                _ => None,
            };
            if let Some(rest) = rest {
                return Ok(Some([vec![mv], rest].concat()));
            }
        }
        self.barren.insert(key);
        Ok(None)
    }
}
