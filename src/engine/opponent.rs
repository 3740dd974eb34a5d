//! The one model of a player who can err. The [dial](super::Level) plays by it, the traps are set
//! for it, and the estimates of difficulty are of its errors.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::Choice;
use super::limits::Budget;
use super::search::{Reach, Search};
use crate::rules::{Game, GameRules, Move, Position, RuleSet};

/// The most moves that a player considers.
const CANDIDATES: usize = 8;

/// A player who looks so far ahead, and picks among the moves that look good, the better more often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opponent {
    /// The plies that he looks ahead, before captures.
    pub sight: i32,
    /// A move that looks this much worse, in hundredths of a man, is played e times less often.
    pub temperature: i32,
}

impl Opponent {
    /// Someone who sees little more than the next threat.
    pub const CASUAL: Opponent = Opponent { sight: 2, temperature: 10 };
    /// Someone who sees a double threat coming.
    pub const CLUB: Opponent = Opponent { sight: 4, temperature: 5 };
    /// An engine, whose choice among the moves that look sound is hard to foretell.
    pub const STRONG: Opponent = Opponent { sight: 15, temperature: 20 };

    /// How often he makes a move that looks so much `worse` than the best, as a share of that.
    pub fn weight(self, worse: i32) -> f32 {
        // Close to the power of e, in arithmetic that gives the same games on every platform.
        let x = worse as f32 / self.temperature as f32;
        1.0 / (1.0 + x * (1.0 + x * (0.5 + x / 4.0)))
    }

    /// He does not consider a move that looks this much worse than the best.
    pub const fn margin(self) -> i32 {
        3 * self.temperature
    }

    /// Those of `among` that he considers in `position`, each with its chance, the likeliest first.
    pub fn choices(
        self,
        rule_set: RuleSet,
        position: Position,
        among: &[Move],
    ) -> Vec<(Move, f32)> {
        if among.is_empty() {
            return Vec::new();
        }
        let game = Game::starting_at(GameRules { max_plies: None, ..rule_set.into() }, position);
        let mut search = Search::new(&game, Reach::Selective, Budget::unlimited(), 1 << 12);
        let ranked = search.deepen(among, CANDIDATES, self.sight as u32, &mut |_| {});
        let behind =
            ranked.iter().take(CANDIDATES).map(|it| (it.mv, ranked[0].score() - it.score()));
        let close = behind.filter(|&(_, worse)| worse < self.margin());
        let total: f32 = close.clone().map(|(_, worse)| self.weight(worse)).sum();
        close.map(|(mv, worse)| (mv, self.weight(worse) / total)).collect()
    }

    /// Brings his pick to the front of `ranked`, which has the best first.
    pub(super) fn pick(self, ranked: &mut [Choice], rng: &mut ChaCha8Rng) {
        let weights = ranked.iter().map(|it| self.weight(ranked[0].score() - it.score()));
        let mut left = weights.clone().sum::<f32>() * rng.random::<f32>();
        let passed = weights.take_while(|weight| {
            left -= weight;
            left > 0.0
        });
        let picked = passed.count().min(ranked.len() - 1);
        ranked[..=picked].rotate_right(1);
    }
}
