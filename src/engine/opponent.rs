//! The one model of a player who can err. The [dial](super::Level) plays by it, the traps are set
//! for it, and the estimates of difficulty are of its errors.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::limits::Exhausted;
use super::node::Node;
use super::search::Search;
use super::{Basis, Choice};

/// A player who looks so far ahead, and picks among the moves that look good, the better more often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Opponent {
    /// The plies that he looks ahead, before captures.
    pub sight: i32,
    /// A move that looks this much worse, in hundredths of a man, is played e times less often.
    pub temperature: i32,
}

impl Opponent {
    /// Someone who sees little more than the next threat.
    pub const CASUAL: Opponent = Opponent { sight: 2, temperature: 10 };

    /// How often he makes a move that looks so much `worse` than the best, as a share of that.
    pub fn weight(self, worse: i32) -> f32 {
        // Close to the power of e, in arithmetic that gives the same games on every platform.
        let x = worse as f32 / self.temperature as f32;
        1.0 / (1.0 + x * (1.0 + x * (0.5 + x / 4.0)))
    }

    /// The positions after the moves that he considers in `node`, the last of the search's line, with
    /// their scores for him, the best first.
    pub fn likely(self, search: &mut Search, node: &Node) -> Result<Vec<(Node, i32)>, Exhausted> {
        search.plausible(node, self.sight, 3 * self.temperature)
    }

    /// Brings his pick to the front of `ranked`, which has the best first.
    pub fn pick(self, ranked: &mut [Choice], rng: &mut ChaCha8Rng) {
        let score = |choice: &Choice| match choice.basis {
            Basis::Search { score, .. } => score,
            Basis::Tables(_) => 0,
        };
        let weights = ranked.iter().map(|it| self.weight(score(&ranked[0]) - score(it)));
        let mut left = weights.clone().sum::<f32>() * rng.random::<f32>();
        let passed = weights.take_while(|weight| {
            left -= weight;
            left > 0.0
        });
        let picked = passed.count().min(ranked.len() - 1);
        ranked[..=picked].rotate_right(1);
    }
}
