//! Why an error is one.

use serde::Serialize;

use super::fact::Fact;
use super::line::play_out;
use super::{AsPlayed, Motif, ReviewedPly};
use crate::engine::{Blunder, Opponent, Tactic};
use crate::rules::{Ending, Move, Point, Side};
use crate::table::{Database, Outcome, TableError};

/// What an error allows or misses. It is proved against every defence, and cannot be forced as soon
/// after the other move: the first of the ply's `best`, or for a win that is missed the error itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Reason {
    /// What it is.
    pub kind: Motif,
    /// Whose chance it is: the opponent's if the error allows it, and the player's if it is missed.
    pub side: Side,
    /// Where it happens, at the end of `line`.
    #[cfg_attr(feature = "service", schema(value_type = Vec<String>))]
    pub points: Vec<Point>,
    /// The play as far as the idea, against the longest defence. It follows the error, or stands in
    /// its place if the chance is missed.
    pub line: Vec<Move>,
    /// The men that are taken by then, or for [`Motif::Cramped`] the lead in slides.
    pub gain: u8,
    /// The plies until then. For [`Motif::Other`] they are those to the next capture or block with
    /// best play, where the tables tell.
    pub plies: Option<u32>,
}

impl ReviewedPly {
    /// Finds the reason of an error, and brings the good move that it speaks of to the front.
    pub(super) fn find_reason(&mut self, tables: &Database) -> Result<Reason, TableError> {
        let (position, mv, AsPlayed { before, after, .. }) =
            (self.origin, self.mv, &self.as_played);
        let (outcomes, side) =
            ([*before, *after], if *after == Outcome::Loss { !self.side } else { self.side });
        let plain = |kind| Reason {
            kind,
            side,
            points: Vec::new(),
            line: Vec::new(),
            gain: 0,
            plies: None,
        };
        if self.best_value.dtc().or(self.best_value.dtm()).is_none() {
            let liked = Opponent::CLUB.choices(tables.rule_set(), position, &self.as_played.best);
            liked.iter().rev().for_each(|&(mv, _)| self.recommend(mv));
        }
        if outcomes[1] == Outcome::Draw {
            let afresh = position.after(mv).with_quiet_plies(0);
            if self.rule == Some(Ending::Repetition) {
                return Ok(plain(Motif::Repetition));
            } else if self.rule.is_some() || tables.outcome(&afresh)? == Outcome::Loss {
                return Ok(plain(Motif::TooSlow));
            }
        }
        let blunder = Blunder { position, played: mv, good: &self.as_played.best, outcomes };
        if let Some(Tactic { motif, side, gain, points, mut line, contrast }) =
            blunder.tactic(tables)?
        {
            self.recommend(if side == self.side { line[0] } else { contrast });
            line.drain(..usize::from(side != self.side));
            let (points, plies) = (points.into_iter().collect(), Some(line.len() as u32));
            return Ok(Reason { kind: motif, side, points, line, gain, plies });
        }
        let start = if side == self.side { position } else { position.after(mv) };
        // The loser's own capture ends a dtc too, and so does a placement.
        let dtc = tables.probe(&start)?.dtc().filter(|dtc| dtc % 2 == 1);
        let plies = dtc.filter(|_| !start.is_placing() && self.is_as_tables_say());
        let line = play_out(tables, &start, &[], plies.unwrap_or(0) as usize)?;
        let plies = plies.filter(|&plies| plies as usize == line.len());
        let gain = line.last().map_or(0, |last| last.captures().len() as u8);
        Ok(Reason { gain, plies, ..plain(Motif::Other) })
    }

    fn recommend(&mut self, mv: Move) {
        for best in [&mut self.best, &mut self.as_played.best] {
            best.sort_by_key(|&it| it != mv);
        }
    }

    /// Its reason, if it has one, as something to say.
    pub(super) fn why(&self) -> Option<Fact> {
        let hands = Side::BOTH.map(|side| u32::from(self.position.after(self.mv).hand(side)));
        let reason = self.reason.clone()?;
        Some(Fact::Reason { ply: self.numbered(), reason, placements_left: hands[0] + hands[1] })
    }
}
