//! The levels, and how those that need no tables think.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::limits::{Budget, Limits};
use super::node::Node;
use super::opponent::Opponent;
use super::search::{self, MAX_DEPTH, Reach, Search};
use super::{Basis, Choice};
use crate::rules::{Game, Move};

/// How well the engine plays: a step on a dial from 0 to 30, or Unbeatable. It reads from and prints
/// as its name in lower case, or as `skill:12`. Stronger levels are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Step 3. Looks one ply ahead and sometimes plays oddly, but mostly blocks an open mill.
    Easy,
    /// Step 10. Looks four plies ahead, within 0.3 s.
    Normal,
    /// Step 20. Searches as deep as it can in 1 s.
    Hard,
    /// Searches as Hard does, among the moves that the [`Pocket`](crate::Pocket) or the tables know
    /// to be safe. It never loses a game from the start, unless its side must.
    Unbeatable,
    /// Step 30. Plays from the tables within 0.1 s, or where there are none as Unbeatable or Hard.
    Perfect,
    /// A step with no name, from [`Level::skill`]. Those above Hard play as Perfect, with lapses.
    #[non_exhaustive]
    Skill(u8),
}

/// A text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level must be easy, normal, hard, unbeatable, perfect, or skill:N from 0 to 30")]
#[non_exhaustive]
pub struct UnknownLevel;

/// The time of Hard and of Unbeatable.
pub(super) const THOUGHT: Duration = Duration::from_secs(1);

/// How often Easy plays any move at all: when no mill can be closed, and when one can.
const ODD_MOVES: [f64; 2] = [0.3, 0.05];

/// The levels with names, each with its step. Unbeatable lies between the last two steps.
const NAMED: [(Level, &str, Option<u8>); 5] = [
    (Level::Easy, "easy", Some(3)),
    (Level::Normal, "normal", Some(10)),
    (Level::Hard, "hard", Some(20)),
    (Level::Unbeatable, "unbeatable", None),
    (Level::Perfect, "perfect", Some(30)),
];

/// The sight and the temperature of each step below Hard. Those with names have their own ways.
#[rustfmt::skip]
const STEPS: [[i32; 2]; 20] = [
    [1, 120], [1, 50], [1, 22], [0, 0], [2, 30], [2, 21], [2, 15], [2, 8], [3, 10], [3, 6],
    [0, 0], [3, 0], [5, 0], [6, 0], [7, 0], [8, 0], [9, 0], [10, 0], [11, 0], [14, 0],
];

/// For each step below Perfect, so many more of its plies are lapses.
const LAPSES: f64 = 0.05;

impl Level {
    /// The levels with names, the weakest first.
    pub const ALL: &[Level] =
        &[Level::Easy, Level::Normal, Level::Hard, Level::Unbeatable, Level::Perfect];

    /// The level at this step of the dial, from 0 to 30.
    pub fn skill(step: u8) -> Option<Level> {
        let named = NAMED.iter().find(|it| it.2 == Some(step)).map(|it| it.0);
        named.or((step < 30).then_some(Level::Skill(step)))
    }

    /// Its step of the dial. Unbeatable has none.
    pub fn step(self) -> Option<u8> {
        match self {
            Level::Skill(step) => Some(step),
            _ => NAMED.iter().find(|it| it.0 == self)?.2,
        }
    }

    /// For a step above Hard: how often it trusts its own sight, and the level that sees as far.
    pub(super) fn lapses(self) -> Option<(f64, Level)> {
        let Level::Skill(step @ 21..) = self else { return None };
        Some((LAPSES * f64::from(30 - step), Level::Skill(15 + (step - 21) / 2)))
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
        let model = self.step().and_then(|step| STEPS.get(usize::from(step)));
        let [sight, temperature] = model.copied().unwrap_or_default();
        let (reach, deepest, own_time) = match self {
            Level::Easy => return easy(game, among, rng),
            Level::Skill(..20) => (Reach::Selective, sight as u32, THOUGHT),
            Level::Normal => (Reach::Exact, 4, Duration::from_millis(300)),
            _ => (Reach::Selective, MAX_DEPTH, THOUGHT),
        };
        let clock = limits.clock(own_time, Duration::MAX);
        let nodes = limits.nodes.unwrap_or(u64::MAX);
        let depth = limits.depth.unwrap_or(deepest).clamp(1, deepest);
        let expected = nodes.min(8u64.saturating_mul(4u64.saturating_pow(depth)));
        let mut search = Search::new(game, reach, Budget::new(nodes, clock), expected);
        if temperature == 0 {
            return search.deepen(among, top, depth, progress);
        }
        let mut ranked = search.deepen(among, among.len(), depth, progress);
        Opponent { sight, temperature }.pick(&mut ranked, rng);
        ranked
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

impl Ord for Level {
    fn cmp(&self, other: &Level) -> Ordering {
        let rank = |level: &Level| level.step().map_or(59, |step| 2 * step);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Level) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|it| it.0 == *self) {
            Some((_, name, _)) => f.pad(name),
            None => f.pad(&format!("skill:{}", self.step().unwrap_or_default())),
        }
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;
    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let text = text.to_ascii_lowercase();
        let step = || Level::skill(text.strip_prefix("skill:")?.trim().parse().ok()?);
        NAMED.iter().find(|it| it.1 == text).map(|it| it.0).or_else(step).ok_or(UnknownLevel)
    }
}

impl serde::Serialize for Level {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Level {
    fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Level, D::Error> {
        String::deserialize(json)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "service")]
impl utoipa::PartialSchema for Level {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        let steps = (0..=30).map(|step| format!("skill:{step}"));
        utoipa::openapi::ObjectBuilder::new()
            .description(Some("How well the engine plays. Easy is step 3 of the dial, Normal 10, Hard 20 and Perfect 30."))
            .schema_type(utoipa::openapi::Type::String)
            .enum_values(Some(Level::ALL.iter().map(Level::to_string).chain(steps)))
            .into()
    }
}

#[cfg(feature = "service")]
impl utoipa::ToSchema for Level {}
