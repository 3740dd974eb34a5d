//! The score of a match, from the side of the first player, and how sure it is.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use crate::rules::{Ending, Game, GameRules, Side};

/// A 95% interval reaches this many standard errors to each side.
const Z: f64 = 1.96;

/// Games won, drawn and lost by the first player.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Results {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Results {
    fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, with a half for a draw.
    fn score(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games().max(1) as f64
    }

    /// The 95% interval of the score. Two wins and two losses are added first, as Agresti and
    /// Coull do for a proportion, or a series with one kind of result would claim certainty.
    fn interval(self) -> [f64; 2] {
        let padded = Results { wins: self.wins + 2, losses: self.losses + 2, ..self };
        let (games, mean) = (padded.games() as f64, padded.score());
        let variance = (padded.wins as f64 + padded.draws as f64 / 4.0) / games - mean * mean;
        let reach = Z * (variance / games).sqrt();
        [mean - reach, mean + reach].map(|end| end.clamp(0.0, 1.0))
    }

    fn add(&mut self, winner: Option<Side>, first_plays: Side) {
        *match winner {
            None => &mut self.draws,
            Some(side) if side == first_plays => &mut self.wins,
            Some(_) => &mut self.losses,
        } += 1;
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} drawn, {} lost", self.wins, self.draws, self.losses)
    }
}

/// The time that one player took.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    plies: u64,
    total: Duration,
    slowest: Duration,
}

impl Pace {
    pub fn add(&mut self, time: Duration) {
        self.plies += 1;
        self.total += time;
        self.slowest = self.slowest.max(time);
    }

    fn of(self, name: String) -> PlayerTime {
        let [total, slowest_ms] = [self.total, self.slowest].map(|it| it.as_secs_f64() * 1000.0);
        PlayerTime { name, mean_ms: total / self.plies.max(1) as f64, slowest_ms }
    }
}

/// What has happened so far.
#[derive(Default)]
pub(super) struct Scoreboard {
    pub results: Results,
    pub paces: [Pace; 2],
    /// The results by the first player's side.
    by_side: [Results; 2],
    endings: BTreeMap<&'static str, u64>,
    plies: u64,
    hasher: RandomState,
    games: HashSet<u64>,
}

impl Scoreboard {
    pub fn add(&mut self, game: &Game, ending: Ending, first_plays: Side) {
        self.results.add(ending.winner(), first_plays);
        self.by_side[first_plays as usize].add(ending.winner(), first_plays);
        self.plies += game.moves().len() as u64;
        self.games.insert(self.hasher.hash_one(game.moves()));
        // No player of a match resigns, but one that forfeits is made to.
        let forfeited = matches!(ending, Ending::Resignation { .. });
        let reason = if forfeited { "forfeit" } else { ending.reason() };
        *self.endings.entry(reason).or_default() += 1;
    }

    pub fn report(self, [first, second]: [String; 2], rules: &GameRules, seed: u64) -> MatchReport {
        let (results, mut stated) = (self.results, json!(rules.rule_set()));
        stated["words"] = json!(rules.to_string());
        MatchReport {
            players: [self.paces[0].of(first), self.paces[1].of(second)],
            rules: stated,
            seed,
            games: results.games(),
            distinct_games: self.games.len(),
            results,
            score: results.score(),
            interval: results.interval(),
            as_white: self.by_side[0],
            as_black: self.by_side[1],
            endings: self.endings,
            mean_plies: self.plies as f64 / results.games().max(1) as f64,
        }
    }
}

#[derive(Serialize)]
struct PlayerTime {
    name: String,
    mean_ms: f64,
    slowest_ms: f64,
}

/// The end of a match, as JSON or in words.
#[derive(Serialize)]
pub(crate) struct MatchReport {
    players: [PlayerTime; 2],
    rules: serde_json::Value,
    seed: u64,
    games: u64,
    distinct_games: usize,
    #[serde(flatten)]
    results: Results,
    score: f64,
    interval: [f64; 2],
    as_white: Results,
    as_black: Results,
    endings: BTreeMap<&'static str, u64>,
    mean_plies: f64,
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.players;
        let [score, low, high] =
            [self.score, self.interval[0], self.interval[1]].map(|it| 100.0 * it);
        let endings = self.endings.iter().map(|(why, n)| format!("{} {n}", why.replace('_', " ")));
        writeln!(f, "{} against {}: {}", first.name, second.name, self.results)?;
        writeln!(f, "  score     {score:.1}% (95% interval {low:.1}% to {high:.1}%)")?;
        writeln!(f, "  as White  {}", self.as_white)?;
        writeln!(f, "  as Black  {}", self.as_black)?;
        writeln!(f, "  endings   {}", endings.collect::<Vec<_>>().join(", "))?;
        let MatchReport { games, distinct_games, mean_plies, seed, .. } = self;
        writeln!(
            f,
            "  games     {games}, {distinct_games} distinct, {mean_plies:.0} plies on average"
        )?;
        for PlayerTime { name, mean_ms, slowest_ms } in &self.players {
            writeln!(f, "  time      {name}: {mean_ms:.2} ms a ply, at most {slowest_ms:.1} ms")?;
        }
        let rules = self.rules["words"].as_str().unwrap_or_default();
        write!(f, "  rules     {rules}\n  seed      {seed}")
    }
}

#[cfg(test)]
mod tests {
    use super::Results;

    fn interval(wins: u64, draws: u64, losses: u64) -> [f64; 2] {
        Results { wins, draws, losses }.interval().map(|end| (end * 1000.0).round() / 10.0)
    }

    #[test]
    fn the_interval_narrows_with_draws_and_never_closes() {
        // 50 of 100 has a standard error of 5 points.
        assert_eq!(interval(48, 0, 48), [40.2, 59.8]);
        assert_eq!(interval(0, 96, 0), [48.0, 52.0]);
        assert_eq!(interval(96, 0, 0), [95.3, 100.0]);
    }
}
