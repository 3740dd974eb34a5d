//! What there is to say of each remarkable ply, and of the whole game.

use super::fact::Fact;
use super::words::{for_white, winner_of};
use super::{Judgement, Review, ReviewedPly, Trap};
use crate::rules::{Ending, Side};
use crate::table::Value;

impl ReviewedPly {
    /// Its judgement, if it has one.
    pub(super) fn verdict(&self, is_in_variation: bool, is_decisive: bool) -> Option<Fact> {
        let (played, is_exact) = (&self.as_played, self.is_as_tables_say());
        let (ply, rule) = (self.numbered(), self.rule);
        if self.judgement? == Judgement::OnlyMove {
            let value =
                if is_exact { self.move_value } else { Value::new(played.after, None, None) };
            return Some(Fact::OnlyMove { ply, value, rule });
        }
        let [won_in, lost_in] =
            [self.best_value, self.move_value].map(|it| it.dtm().filter(|_| is_exact));
        let (before, after, best) = (played.before, played.after, played.best.clone());
        Some(Fact::Error {
            ply,
            before,
            after,
            best,
            won_in,
            lost_in,
            rule,
            is_in_variation,
            is_decisive,
        })
    }

    /// Its judgement, and what it did to either side's room for error.
    pub(super) fn own_facts(&self) -> Vec<Fact> {
        let ply = self.numbered();
        let trap = self.trap.map(|Trap { replies, sprung }| Fact::Trap { ply, replies, sprung });
        let narrow = self.only_hold.map(|only| Fact::OnlyHold { ply, only });
        [self.verdict(false, false), self.why(), trap, narrow].into_iter().flatten().collect()
    }

    /// The same, and then the errors in its variations.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let errors =
            self.errors_in_variations().into_iter().filter_map(|it| it.verdict(true, false));
        self.own_facts().into_iter().chain(errors).collect()
    }

    /// The line that shows why an error is one.
    pub(super) fn proof(&self) -> Option<Fact> {
        let ply = self.numbered();
        if !self.punishment.is_empty() {
            return Some(Fact::Punishment { ply, line: self.clipped(&self.punishment).to_vec() });
        }
        let is_missed = self.judgement == Some(Judgement::MissesWin);
        is_missed.then(|| Fact::MissedWin { ply, line: self.clipped(&self.better).to_vec() })
    }
}

impl Review {
    /// How the game stands at its end, and how well each side played.
    pub(super) fn standing_facts(&self) -> Vec<Fact> {
        let (mover, value) = (self.last_position.turn(), self.standing);
        let by_board = winner_of(for_white(value.outcome(), mover));
        let is_open = matches!(self.ending, None | Some(Ending::Resignation { .. }));
        let ended = |ending: Ending| Fact::Ended {
            ending,
            was_needless: is_open && ending.winner() != by_board,
        };
        let mut facts: Vec<Fact> = self.ending.map(ended).into_iter().collect();
        facts.extend(is_open.then_some(Fact::Standing { mover, value }));
        if let Some((winner, result)) = self.record.result().zip(self.record.tag("Result"))
            && winner != self.ending.map_or(by_board, Ending::winner)
        {
            facts.push(Fact::Recorded { result: result.into() });
        }
        if self.plies.iter().any(|ply| ply.judgement.is_some()) {
            facts.extend(Side::BOTH.map(|side| {
                let judged =
                    || self.plies.iter().filter(|ply| ply.side == side && ply.judgement.is_some());
                let errors = judged().filter(|ply| ply.is_error()).count();
                Fact::Tally { side, errors, only_moves: judged().count() - errors }
            }));
        }
        facts
    }

    /// The same, and then what decided it.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let mut facts = self.standing_facts();
        let errors = self.plies.iter().filter(|ply| ply.is_error()).count();
        match self.decisive_ply.map(|ply| &self.plies[ply - 1]) {
            Some(ply) => facts.extend(
                [ply.verdict(false, errors > 1), ply.why(), ply.proof()].into_iter().flatten(),
            ),
            None => facts.extend((errors == 0 && !self.plies.is_empty()).then_some(Fact::Flawless)),
        }
        facts
    }
}
