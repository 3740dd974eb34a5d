//! Games between players who keep the outcome, but for a share of random moves.
//!
//! A game depends on the seed, its number and the outcomes alone, so a pack gives the same games as
//! the tables, and any number of threads the same sample.

use super::shuffle::{fraction, mix};
use crate::rules::{Game, Move, Position};
use crate::table::{Database, Outcome, TableError};

pub(super) struct Players<'a> {
    pub tables: &'a Database,
    pub seed: u64,
    pub random_moves: f64,
    /// Whether a position that owes a capture is given too.
    pub captures: bool,
    /// Whether a game may stop once both hands are empty.
    pub placing_only: bool,
}

/// Numbers that, unlike those of a library, no update can change.
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u64 {
        self.0 = mix(self.0);
        self.0
    }

    fn take(&mut self, moves: &mut Vec<Move>) -> Move {
        moves.swap_remove((self.roll() % moves.len() as u64) as usize)
    }
}

impl Players<'_> {
    /// The positions of game `number` in which a move is made.
    pub fn game(&self, number: u64) -> Result<Vec<Position>, TableError> {
        let mut dice = Dice(mix(self.seed) ^ number);
        let (mut game, mut positions) = (Game::new(self.tables.rule_set().into()), Vec::new());
        // After a move that keeps the outcome, the next one is known.
        let mut known = None;
        loop {
            let (position, mut moves) = (*game.position(), game.legal_moves());
            if moves.is_empty() || self.placing_only && !position.is_placing() {
                return Ok(positions);
            }
            let is_random = fraction(dice.roll()) < self.random_moves;
            let mut mv = dice.take(&mut moves);
            if is_random {
                known = None;
            } else {
                let outcome = known.map_or_else(|| self.tables.outcome(&position), Ok)?;
                // Some move keeps the outcome, so the last one needs no probe.
                while outcome != Outcome::Loss
                    && !moves.is_empty()
                    && -self.tables.outcome(&position.after(mv))? != outcome
                {
                    mv = dice.take(&mut moves);
                }
                known = Some(-outcome);
            }
            positions.push(position);
            positions.extend(position.within(mv).filter(|_| self.captures));
            game.play(mv).expect("the move is legal");
        }
    }
}
