//! The value of a position in which a slide is [barred](crate::Shuttle::Barred).
//!
//! Tables hold no such position. But a bar lasts for two plies, so an alpha-beta search reaches
//! them at once, unless a reply is a shuttle too. A bar can only harm its side, so the value of the
//! same men with no bar is a bound, and usually the first good move meets that.

use super::Outcome;
use crate::rules::{DrawLimit, Position};

/// A value for the side to move: 0 for a draw, else [`WON`] less any dtm, negated for a loss.
pub(crate) type Score = i16;
/// The least and the greatest that a score can be, or that matter.
pub(crate) type Bounds = [Score; 2];

pub(crate) const WON: Score = 1000;
pub(crate) const ANY: Bounds = [-WON, WON];

pub(crate) fn score(outcome: Outcome, dtm: u32) -> Score {
    (outcome as Score - 1) * (WON - dtm as Score)
}

/// What a search reads, and remembers.
pub(crate) trait Lookahead {
    /// Whether its scores have a dtm.
    fn has_dtm(&self) -> bool;
    fn draw_limit(&self) -> DrawLimit;
    /// The score of a position with no bar.
    fn stored(&mut self, position: &Position) -> Score;
    /// The score that a position would have with no bar if its mover made no shuttle, if known.
    fn without_shuttles(&self, _: &Position) -> Option<Score> {
        None
    }
    fn recall(&self, position: &Position) -> Option<Bounds>;
    fn remember(&mut self, position: &Position, bounds: Bounds);

    /// The score of `position` if that lies within `window`, or else a bound beyond it.
    #[inline]
    fn search(&mut self, position: &Position, window: Bounds) -> Score {
        if !position.has_bars() {
            return self.stored(position);
        }
        match self.recall(position) {
            Some([low, high]) if low >= window[1] || low == high => low,
            Some([_, high]) if high <= window[0] => high,
            known => self.search_moves(position, known, window),
        }
    }

    /// The same for the move that leads to `child`.
    #[inline]
    fn search_move(&mut self, child: &Position, [alpha, beta]: Bounds) -> Score {
        let ply = Score::from(self.has_dtm());
        let score = self.search(child, [beta, alpha].map(|bound| -bound - ply * bound.signum()));
        ply * score.signum() - score
    }

    /// What is known of a position with a bar before any move is tried.
    fn bounds(&mut self, position: &Position) -> Bounds {
        if let Some(ending) = position.ending(self.draw_limit()) {
            return [if ending.winner().is_some() { -WON } else { 0 }; 2];
        }
        let (barred, mover) = (position.setup().barred, position.turn());
        match [mover, !mover].map(|side| barred[side as usize].is_some()) {
            [true, true] => ANY,
            [true, false] => [-WON, self.stored(&position.unbarred())],
            [false, _] => [self.stored(&position.unbarred()), WON],
        }
    }

    fn search_moves(
        &mut self,
        position: &Position,
        known: Option<Bounds>,
        window: Bounds,
    ) -> Score {
        let [mut low, high] = known.unwrap_or_else(|| self.bounds(position));
        let mut is_free = true;
        if let Some(score) = self.without_shuttles(position).filter(|_| low < high) {
            // The opponent's bar can only add to that.
            (low, is_free) =
                (low.max(score), position.setup().barred[!position.turn() as usize].is_some());
        }
        let [alpha, beta] = [low.max(window[0]), high.min(window[1])];
        if alpha >= beta {
            self.remember(position, [low, high]);
            return if high <= window[0] { high } else { low };
        }
        // Each move is first judged with no bars, which is all that most need. A mill is the
        // likeliest to be enough.
        let (mut best, mut barred) = (low, Vec::new());
        let plain = position.steps().take(if is_free { usize::MAX } else { 0 });
        let mills = plain.clone().filter(|&it| position.earned(it) > 0 && !position.is_shuttle(it));
        let plain = mills.chain(plain.filter(|&it| position.earned(it) == 0));
        let steps = plain.map(|it| (it, false)).chain(position.shuttles().map(|it| (it, true)));
        for (step, is_shuttle) in steps {
            position.for_each_taking(step, &mut |mv| {
                if best < beta {
                    let child = position.after(mv);
                    let guess = self.search_move(&child.unbarred(), ANY);
                    best = if is_shuttle && child.has_bars() { best } else { best.max(guess) };
                    barred.extend(child.has_bars().then_some((guess, child)));
                }
            });
            if best >= beta {
                break;
            }
        }
        barred.sort_by_key(|&(guess, _)| -guess);
        for (_, child) in barred {
            if best < beta {
                best = best.max(self.search_move(&child, [alpha.max(best), beta]));
            }
        }
        let found = [if best > alpha { best } else { low }, if best < beta { best } else { high }];
        self.remember(position, found);
        best
    }
}
