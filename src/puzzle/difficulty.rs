//! How hard a puzzle is: how far a player without tables has to look.

use std::fmt;

use super::solution::Solution;
use crate::engine::{Choice, Engine, Level};
use crate::rules::{Game, GameRules, Move};

/// An estimate, from a search without tables. It prints as `easy`, `medium` or `hard`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// There are at most two moves to find, and a search of two plies prefers each to all others.
    Easy,
    /// A search of six plies prefers each move to all others.
    Medium,
    /// It does not.
    Hard,
}

impl Difficulty {
    /// Every difficulty, the easiest first.
    pub const ALL: &[Difficulty] = &[Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    pub(super) fn of(line: &Solution, rules: GameRules) -> Difficulty {
        let asked = line.moves.len().div_ceil(2);
        let is_seen = |depth| {
            line.plies().step_by(2).zip(1..).all(|((position, mv), nth)| {
                let others = if nth == asked { &line.other_last_moves[..] } else { &[] };
                stands_out(&Game::starting_at(rules, position), &[&[mv], others].concat(), depth)
            })
        };
        if asked <= 2 && is_seen(2) {
            Difficulty::Easy
        } else if is_seen(6) {
            Difficulty::Medium
        } else {
            Difficulty::Hard
        }
    }
}

/// Whether a search of `depth` plies scores one of the `right` moves above all wrong ones.
fn stands_out(game: &Game, right: &[Move], depth: u32) -> bool {
    let engine = Engine::new(Level::Hard).depth(depth);
    let ranked = engine.guess(game, game.legal_moves(), right.len() + 1, &mut |_| {});
    let best =
        |is_right| ranked.iter().find(|it| right.contains(&it.mv) == is_right).map(Choice::score);
    best(true) > best(false)
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
