//! The opponent: perfect play from the tables, and levels that need none.
//!
//! An [`Engine`] holds settings and nothing else, so one serves any number of games and threads.
//!
//! ```
//! use merels::engine::{Engine, Level, Tables};
//! use merels::{Game, GameRules};
//!
//! let mut game = Game::new(GameRules::default());
//! let backing = Tables::new("no-tables-here").for_rules(game.rules().rule_set())?;
//! if let Some(notice) = backing.notice() {
//!     println!("{notice}"); // Names the `merels solve` that builds the tables.
//! }
//! let engine = Engine::new(Level::Perfect).tables(backing).seed(7).nodes(10_000);
//! let choice = engine.choose(&game)?.expect("the game is not over");
//! assert_eq!(choice.value(), None); // A guess: without tables, Perfect plays as Hard.
//! game.play(choice.mv)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod feature;
mod level;
mod limits;
mod line;
mod node;
mod opponent;
mod perfect;
mod safety;
mod search;
mod shape;
mod tables;
mod tactics;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use web_time::Instant;

pub use feature::{Feature, UnknownFeature};
pub use level::{Level, UnknownLevel};
use limits::Limits;
use node::Node;
pub(crate) use opponent::Opponent;
pub(crate) use perfect::{Finish, LONGEST_FINISH, RULING_NODES, difficulty};
pub use tables::{Backing, Coverage, Tables};
pub use tactics::Motif;
pub(crate) use tactics::{Blunder, Tactic};

use crate::rules::{Game, GameRules, Move};
use crate::table::{Database, Outcome, TableError, Value};

/// What to tell the user if [the engine is outside its proof](Engine::is_outside_its_proof).
pub const OUTSIDE_THE_PROOF: &str = "outside its proof, Unbeatable plays as Hard";

/// A move, and what the engine knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// Where its worth comes from.
    pub basis: Basis,
    /// The level that it is worthy of. That is below the engine's own where the tables lack the
    /// position, or it lies outside the pocket's proof.
    pub level: Level,
}

impl Choice {
    const fn new(mv: Move, basis: Basis) -> Choice {
        let level = if matches!(basis, Basis::Tables(_)) { Level::Perfect } else { Level::Hard };
        Choice { mv, basis, level }
    }

    /// What a search made of it. A move from the tables has 0.
    pub(crate) const fn score(&self) -> i32 {
        match self.basis {
            Basis::Search { score, .. } => score,
            Basis::Tables(_) => 0,
        }
    }

    /// What the tables say of the move, for the player who makes it. A guess has no value.
    pub const fn value(&self) -> Option<Value> {
        match self.basis {
            Basis::Tables(value) => Some(value),
            Basis::Search { .. } => None,
        }
    }
}

/// The grounds for a [`Choice`], from the side of the player who makes the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The tables give the move this value. It allows for the game's history, and has a dtm where
    /// the engine has found the shortest win by itself.
    Tables(Value),
    /// A search guessed.
    #[non_exhaustive]
    Search {
        /// How far ahead it looked, in plies.
        depth: u32,
        /// The positions that it visited.
        nodes: u64,
        /// The advantage, in hundredths of a man.
        score: i32,
        /// Plies to the end of the game, if it saw a forced win (positive) or loss (negative).
        end_in: Option<i32>,
    },
}

/// A player of one [`Level`].
///
/// The same seed and game give the same move, unless the clock or the stop flag cuts the thinking
/// short. Hard thinks until it is cut short; [`Engine::nodes`] takes every level off the clock.
#[derive(Clone, Debug)]
pub struct Engine {
    level: Level,
    backing: Option<Backing>,
    seed: u64,
    traps: bool,
    limits: Limits,
}

impl Engine {
    /// A player with seed 0, no tables, and the level's own limits.
    pub fn new(level: Level) -> Engine {
        Engine { level, backing: None, seed: 0, traps: true, limits: Limits::default() }
    }

    /// What Perfect and Unbeatable play from. Wherever that has no answer, they play as Hard.
    #[must_use]
    pub fn tables(mut self, backing: Backing) -> Engine {
        self.backing = Some(backing);
        self
    }

    /// The seed that decides among moves that are as good as each other.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Engine {
        self.seed = seed;
        self
    }

    /// Whether Perfect sets traps, as it does at first. Without, it picks a drawing move at random.
    #[must_use]
    pub fn traps(mut self, traps: bool) -> Engine {
        self.traps = traps;
        self
    }

    /// Thinks for at most this long, in place of the level's own time.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Engine {
        self.limits.time = Some(time);
        self
    }

    /// Searches at most this many positions, however long that takes unless there is a
    /// [time](Engine::time). Play from the tables does a small, fixed amount of work.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Engine {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Searches at most this many plies deep, however long that takes unless there is a
    /// [time](Engine::time). Play from the tables does a small, fixed amount of work.
    #[must_use]
    pub fn depth(mut self, plies: u32) -> Engine {
        self.limits.depth = Some(plies);
        self
    }

    /// Answers with the best move so far as soon as `flag` is set.
    #[must_use]
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Engine {
        self.limits.stop = Some(flag);
        self
    }

    /// The level asked for.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// Whether it plays as Unbeatable, but had no safe move when it made `choice`.
    pub fn is_outside_its_proof(&self, choice: &Choice) -> bool {
        self.careful_backing().is_some() && choice.level < Level::Unbeatable
    }

    /// What it finds safe moves in, if it plays as Unbeatable.
    fn careful_backing(&self) -> Option<&Backing> {
        self.backing.as_ref().filter(|backing| backing.level(self.level) == Level::Unbeatable)
    }

    /// The move to play, or none if the game is over.
    ///
    /// # Errors
    ///
    /// A table is damaged or cannot be read. A missing table is no error: the move is then a guess.
    pub fn choose(&self, game: &Game) -> Result<Option<Choice>, TableError> {
        Ok(self.rank(game, game.legal_moves(), 1, &mut |_| {})?.into_iter().next())
    }

    /// Whether exact tables say that the last ply of `game` has turned it into a win for the side
    /// to move, which there is still time for.
    pub(crate) fn has_just_erred(&self, game: &Game) -> Result<bool, TableError> {
        let is = |game: &Game, outcome| match game.ending() {
            Some(_) => Ok(false),
            None => self
                .assess(game)
                .map(|it| matches!(it, Basis::Tables(it) if it.outcome() == outcome)),
        };
        let mut before = game.clone();
        Ok(before.undo().is_some() && is(game, Outcome::Win)? && !is(&before, Outcome::Loss)?)
    }

    /// What the position of `game`, which goes on, is worth without a move's search.
    pub(crate) fn assess(&self, game: &Game) -> Result<Basis, TableError> {
        let (rules, position) = (game.rules(), game.position());
        let exact = self.database(rules).filter(|it| it.rule_set() == rules.rule_set());
        let value = |database| {
            let mut finish = Finish::new(database, rules).within(RULING_NODES);
            let draw = finish.draw_before(position, game.plies_left())?;
            draw.map_or(database.probe(position), |_| Ok(Value::DRAW))
        };
        match exact.map(value) {
            None | Some(Err(TableError::Missing { .. } | TableError::NeedsDtc(_))) => {
                Ok(Basis::searched(0, 1, search::balance(position)))
            }
            Some(value) => value.map(Basis::Tables),
        }
    }

    fn database(&self, rules: &GameRules) -> Option<&Database> {
        self.backing
            .as_ref()
            .filter(|_| self.level == Level::Perfect || self.level.lapses().is_some())?
            .safe_for(rules)
    }

    /// The best `top` of the legal moves `among`, the one to play first. A search tells `progress`
    /// of its best move at each depth.
    pub(crate) fn rank(
        &self,
        game: &Game,
        mut among: Vec<Move>,
        top: usize,
        progress: &mut dyn FnMut(&Choice),
    ) -> Result<Vec<Choice>, TableError> {
        if let Some(lapses) = self.level.lapses() {
            return self.rank_with_lapses(lapses, game, among, top, progress);
        }
        let (since, mut level) = (Some(Instant::now()), self.level.min(Level::Hard));
        if let Some(database) = self.database(game.rules())
            && !among.is_empty()
        {
            let (mut shuffled, mut rng) = (among.clone(), self.dice(game));
            shuffled.shuffle(&mut rng);
            match perfect::rank(database, game, &shuffled, self.traps, &self.limits, &mut rng) {
                Ok(ranked) => return Ok(ranked.into_iter().take(top).collect()),
                Err(TableError::Missing { .. }) => {}
                Err(TableError::NeedsDtc(_)) => {
                    among = perfect::best_but_for_the_count(database, game, &among)?;
                }
                Err(error) => return Err(error),
            }
        }
        if let Some(backing) = self.careful_backing() {
            let safe = safety::safe_moves(backing, game, &among, &self.limits)?;
            if !safe.is_empty() {
                (among, level) = (safe, Level::Unbeatable);
            }
        }
        let engine = Engine { limits: Limits { since, ..self.limits.clone() }, ..self.clone() };
        let guesses = engine.guess(game, among, top, progress);
        Ok(guesses.into_iter().map(|choice| Choice { level, ..choice }).collect())
    }

    /// [`Engine::rank`] for a step above Hard. By `chance` it trusts the sight of a lower level, which
    /// can only lose by what lies beyond that. It never does so to leave a mill open.
    fn rank_with_lapses(
        &self,
        (chance, sight): (f64, Level),
        game: &Game,
        among: Vec<Move>,
        top: usize,
        progress: &mut dyn FnMut(&Choice),
    ) -> Result<Vec<Choice>, TableError> {
        let careful = Engine { level: Level::Perfect, ..self.clone() };
        let is_backed = self.backing.as_ref().is_some_and(|it| it.level(self.level) > Level::Hard);
        let mut dice = self.dice(game);
        dice.set_stream(1);
        if is_backed && dice.random_bool(chance) {
            let seen =
                Engine { level: sight, ..self.clone() }.guess(game, among.clone(), top, progress);
            if seen.first().is_some_and(|it| Node::from(&game.after(it.mv)).closing_points() == 0) {
                return Ok(seen.into_iter().map(|it| Choice { level: self.level, ..it }).collect());
            }
        }
        let ranked = careful.rank(game, among, top, progress)?.into_iter();
        Ok(ranked.map(|it| Choice { level: it.level.min(self.level), ..it }).collect())
    }

    /// [`Engine::rank`] without the tables.
    pub(crate) fn guess(
        &self,
        game: &Game,
        mut among: Vec<Move>,
        top: usize,
        progress: &mut dyn FnMut(&Choice),
    ) -> Vec<Choice> {
        if among.is_empty() {
            return Vec::new();
        }
        let mut rng = self.dice(game);
        among.shuffle(&mut rng);
        let mut ranked = self.level.rank(game, &among, top, &self.limits, &mut rng, progress);
        ranked.truncate(top);
        ranked
    }

    /// Chance that depends on the seed and the game alone, so that undoing a move or resuming a
    /// game changes nothing.
    fn dice(&self, game: &Game) -> ChaCha8Rng {
        let words = [self.seed, Node::from(game.position()).key(), game.moves().len() as u64, 0];
        ChaCha8Rng::from_seed(bytemuck::cast(words.map(u64::to_le_bytes)))
    }
}
