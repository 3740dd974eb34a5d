//! The worth of positions with a barred slide. No table holds them, so a search plays on until
//! both bars are gone. It asks only whether a position is worth so much, which most moves settle.

use std::cmp::Reverse;

use super::game::{OwnPly, OwnState, PlyPath, is_over, limit};
use super::worth::{Measure, Worth};
use crate::rules::RuleSet;

/// A worth as a number, with a draw at 0. The opponent's is its negative.
type OwnScore = i16;

const LOST: OwnScore = -1000;

fn score(worth: Worth) -> OwnScore {
    match worth {
        Worth::Loss(plies) => LOST + OwnScore::from(plies),
        Worth::Draw => 0,
        Worth::Win(Reverse(plies)) => -LOST - OwnScore::from(plies),
    }
}

/// The last of `rungs` that `is_reached`, as the first and all up to it are. Mostly it is the top.
pub(super) fn highest<T>(rungs: &[T], mut is_reached: impl FnMut(&T) -> bool) -> &T {
    match rungs {
        [only] => only,
        [.., top] if is_reached(top) => top,
        _ => &rungs[rungs[1..rungs.len() - 1].partition_point(is_reached)],
    }
}

pub(super) struct OwnBarSearch<R> {
    rule_set: RuleSet,
    /// Outcomes alone, or the dtm.
    measure: Measure,
    /// The stored worth of a position with no bar.
    read: R,
    /// Recent questions, each with its answer in the lowest bit.
    memo: Vec<[u64; 2]>,
}

impl<R: FnMut(OwnState, Measure) -> Worth> OwnBarSearch<R> {
    /// `room` is the number of answers to keep, a power of two.
    pub fn new(rule_set: RuleSet, measure: Measure, room: usize, read: R) -> OwnBarSearch<R> {
        OwnBarSearch { rule_set, measure, read, memo: vec![[0, 0]; room] }
    }

    pub fn worth(&mut self, state: OwnState) -> Worth {
        *highest(&self.measure.ladder(), |&worth| self.reaches(state, 0, score(worth)))
    }

    /// Whether a ply along `path` is worth at least `wanted`.
    #[inline]
    pub fn is_worth(&mut self, state: OwnState, path: PlyPath, wanted: Worth) -> bool {
        self.gives(state, path, 0, score(wanted))
    }

    /// The same, after so many `quiet` plies.
    #[inline]
    fn gives(&mut self, state: OwnState, path: PlyPath, quiet: u8, wanted: OwnScore) -> bool {
        // The least that spoils it, for the opponent. The dtm is one ply shorter there.
        let spoils = 1 - wanted - wanted.signum() * OwnScore::from(self.measure == Measure::Dtm);
        state.any_ply(path, &mut |OwnPly { converts, next }| {
            !self.reaches(next, if converts { 0 } else { quiet + 1 }, spoils)
        })
    }

    /// Whether `state` is worth at least `wanted` after so many `quiet` plies.
    #[inline]
    fn reaches(&mut self, state: OwnState, quiet: u8, wanted: OwnScore) -> bool {
        if state.bars == [0, 0] {
            return self.stored(state, quiet) >= wanted;
        }
        let [men, bars] = [state.men, state.bars].map(|[a, b]| u64::from(a) << 24 | u64::from(b));
        let hands = u64::from(u16::from_le_bytes(state.hands));
        let rest = ((wanted - 2 * LOST) as u64) << 2 | u64::from(quiet);
        let key = [men << 16 | hands, bars << 16 | rest << 1];
        let hash = (key[0] ^ key[1].rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (hash >> 44) as usize & (self.memo.len() - 1);
        let [first, second] = self.memo[place];
        if [first, second & !1] == key {
            return second & 1 != 0;
        }
        let answer = self.decide(state, quiet, wanted);
        self.memo[place] = [key[0], key[1] | u64::from(answer)];
        answer
    }

    /// The same, for a position with a bar.
    #[inline(never)]
    fn decide(&mut self, state: OwnState, quiet: u8, wanted: OwnScore) -> bool {
        if wanted <= LOST || is_over(state.sector()) {
            return wanted <= LOST;
        }
        // A bar only ever harms its own side.
        if state.bars[0] == 0 && self.stored(state.unbarred(), quiet) >= wanted {
            return true;
        }
        if quiet > 0 && limit(self.rule_set, state.sector()) == Some(quiet.into()) {
            return wanted <= 0 && !state.is_blocked();
        }
        // Another shuttle prolongs the search, so those come last.
        let mut has_shuttles = false;
        let mut gives = |path| self.gives(state, path, quiet, wanted);
        state.any_path(|path| {
            let is_barring = state.is_barring(path);
            has_shuttles |= is_barring;
            !is_barring && gives(path)
        }) || has_shuttles && state.any_path(|path| state.is_barring(path) && gives(path))
    }

    /// The score of a position with no bar, after so many `quiet` plies.
    #[inline]
    fn stored(&mut self, state: OwnState, quiet: u8) -> OwnScore {
        let sector = state.sector();
        if is_over(sector) {
            return LOST;
        }
        let Some(limit) = limit(self.rule_set, sector).filter(|_| quiet > 0) else {
            return score((self.read)(state, self.measure));
        };
        let worth = (self.read)(state, Measure::Dtc { limit: Some(limit) });
        let stands =
            worth.plies().is_some_and(|plies| u32::from(plies) + u32::from(quiet) <= limit);
        if stands { score(worth).signum() * -LOST } else { 0 }
    }
}
