//! The levels, and how those that need no tables think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::limits::{Budget, Limits};
use super::node::Node;
use super::search::{self, MAX_DEPTH, Reach, Search};
use super::{Basis, Choice};
use crate::rules::{Game, Move};

/// How well the engine plays. It reads from and prints as its name in lower case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Looks one ply ahead and sometimes plays oddly, but mostly blocks an open mill.
    Easy,
    /// Looks four plies ahead, within 0.3 s.
    Normal,
    /// Searches as deep as it can in 1 s.
    Hard,
    /// Searches as Hard does, among the moves that the [`Pocket`](crate::Pocket) or the tables know
    /// to be safe. It never loses a game from the start, unless its side must.
    Unbeatable,
    /// Plays from the tables within 0.1 s. Where there are none it plays as Unbeatable, or as Hard.
    Perfect,
}

/// A text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level must be easy, normal, hard, unbeatable or perfect")]
#[non_exhaustive]
pub struct UnknownLevel;

/// The time of Hard and of Unbeatable.
pub(super) const THOUGHT: Duration = Duration::from_secs(1);

/// How often Easy plays any move at all: when no mill can be closed, and when one can.
const ODD_MOVES: [f64; 2] = [0.3, 0.05];

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Level] =
        &[Level::Easy, Level::Normal, Level::Hard, Level::Unbeatable, Level::Perfect];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard", "unbeatable", "perfect"][self as usize]
    }

    /// Whether it plays from [tables](super::Engine::tables).
    pub fn needs_tables(self) -> bool {
        self > Level::Hard
    }

    /// The best `top` of `among` or more, by search. Of equal moves the earliest comes first.
    pub(super) fn rank(
        self,
        game: &Game,
        among: &[Move],
        top: usize,
        limits: &Limits,
        rng: &mut ChaCha8Rng,
        progress: &mut dyn FnMut(&Choice),
    ) -> Vec<Choice> {
        let (reach, deepest, own_time) = match self {
            Level::Easy => return easy(game, among, rng),
            Level::Normal => (Reach::Exact, 4, Duration::from_millis(300)),
            _ => (Reach::Selective, MAX_DEPTH, THOUGHT),
        };
        let clock = limits.clock(own_time, Duration::MAX);
        let nodes = limits.nodes.unwrap_or(u64::MAX);
        let depth = limits.depth.unwrap_or(deepest).clamp(1, deepest);
        let expected = nodes.min(8u64.saturating_mul(4u64.saturating_pow(depth)));
        let mut search = Search::new(game, reach, Budget::new(nodes, clock), expected);
        search.deepen(among, top, depth, progress)
    }
}

fn easy(game: &Game, among: &[Move], rng: &mut ChaCha8Rng) -> Vec<Choice> {
    let position = game.position();
    let nodes = among.len() as u64;
    let mut scored: Vec<(Move, i32)> =
        among.iter().map(|&mv| (mv, -search::glance(Node::from(&position.after(mv))))).collect();
    let here = Node::from(position);
    let urgent = here.closing_points() | here.passed().closing_points() != 0;
    // The moves come shuffled, so leaving the first in its place plays one at random.
    let odd = rng.random_bool(ODD_MOVES[usize::from(urgent)]);
    scored[usize::from(odd)..].sort_by_key(|&(_, score)| -score);
    let choice = |(mv, score)| Choice::new(mv, Basis::searched(1, nodes, score));
    scored.into_iter().map(choice).collect()
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;
    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let named = |level: &Level| level.name().eq_ignore_ascii_case(text);
        Level::ALL.iter().copied().find(named).ok_or(UnknownLevel)
    }
}
