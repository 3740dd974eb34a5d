//! What was played: the placing phase of many games, counted by position.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::canonical;
use crate::notation::{ReadError, Record};
use crate::rules::{DrawLimit, Move, Position, RuleSet, Side};

/// How often a move was played, and how those games ended for the player who made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Tally {
    /// The games, those with no result included.
    pub games: u32,
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
    /// The share of the points, from 0 to 1, in the games that have a result. A draw is half a win.
    pub score: Option<f64>,
}

/// The moves of many games, while men are in hand. Games that reach a position in another order, or
/// turned or mirrored, count together.
#[derive(Clone, Debug)]
pub struct Book {
    rule_set: RuleSet,
    /// It keeps the positions with so many men in both hands.
    in_hand: RangeInclusive<u32>,
    /// By the positions before and after the move.
    tallies: HashMap<[Position; 2], Tally>,
    games: u32,
}

fn in_hand(position: &Position) -> u32 {
    Side::BOTH.into_iter().map(|side| u32::from(position.hand(side))).sum()
}

fn key(position: &Position, mv: Move) -> [Position; 2] {
    [*position, position.after(mv)].map(|at| canonical(&at.with_quiet_plies(0)))
}

impl Book {
    /// An empty book for the game of `rule_set`, under any draw limit.
    pub fn new(rule_set: RuleSet) -> Book {
        Book { rule_set, in_hand: 1..=u32::MAX, tallies: HashMap::new(), games: 0 }
    }

    /// An empty book that keeps only what bears on the `plies` plies from `start`.
    pub(crate) fn near(rule_set: RuleSet, start: &Position, plies: u32) -> Book {
        let most = in_hand(start);
        Book { in_hand: most.saturating_sub(plies) + 1..=most, ..Book::new(rule_set) }
    }

    /// Counts the main line of `record`.
    ///
    /// # Errors
    ///
    /// It is of another game, or has other men.
    pub fn add(&mut self, record: &Record) -> Result<(), ReadError> {
        let [found, wanted] =
            [record.rule_set(), self.rule_set].map(|it| (it.morris(), it.men_in_short()));
        if found != wanted {
            return Err(ReadError::other_game(format_args!(
                "it is a game of {} with {} men, not of {} with {}",
                found.0, found.1, wanted.0, wanted.1
            )));
        }
        self.games += 1;
        let winner = winner(record);
        // In Lasker Morris a position may recur with men in hand. It is still one game.
        let mut counted = HashSet::new();
        for (position, mv) in record.positions().iter().zip(record.moves()) {
            // A capture is also the one move of the position that owes it.
            let owed = position.within(mv).next().map(|at| (at, Move::Capture(mv.captures())));
            let steps = std::iter::once((*position, mv)).chain(owed);
            let kept = steps.filter(|(at, _)| self.in_hand.contains(&in_hand(at)));
            for key in kept.map(|(at, mv)| key(&at, mv)).filter(|&key| counted.insert(key)) {
                let tally = self.tallies.entry(key).or_default();
                tally.games += 1;
                match winner {
                    None => {}
                    Some(None) => tally.draws += 1,
                    Some(Some(side)) if side == position.turn() => tally.wins += 1,
                    Some(Some(_)) => tally.losses += 1,
                }
            }
        }
        Ok(())
    }

    /// How many games it holds.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// The games in which the legal move `mv`, or a twin of it, was played in `position`.
    pub(super) fn played(&self, position: &Position, mv: Move) -> Tally {
        let tally = self.tallies.get(&key(position, mv)).copied().unwrap_or_default();
        let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(f64::from);
        let decided = wins + draws + losses;
        Tally { score: (decided > 0.0).then(|| (wins + draws / 2.0) / decided), ..tally }
    }
}

/// Who won, if the record states a result or its moves end the game. A draw has no winner.
fn winner(record: &Record) -> Option<Option<Side>> {
    let by_rule = || record.to_game(record.rules(record.rule_set().into())).ok()?.ending();
    let by_moves = || record.last_position().ending(DrawLimit::NONE).or_else(by_rule);
    record.result().or_else(|| by_moves().map(|ending| ending.winner()))
}
