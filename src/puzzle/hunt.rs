//! Finding puzzles in play. Most arrangements of men look like no game, so puzzles are taken from
//! games between players who look a few plies ahead, and now and then not at all.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::solution::{Solution, only_move};
use super::{Difficulty, Puzzle, Theme, short_win};
use crate::engine::{Engine, Level};
use crate::rules::{Game, Position, RuleSet};
use crate::table::{Database, Outcome, TableError};

/// The share of moves that are played at random.
const SLIPS: f64 = 0.08;
/// The furthest that a player looks ahead, in plies.
const SIGHT: u32 = 3;
/// With fewer moves than this, a guess does too well.
const FEWEST_MOVES: usize = 3;

/// Which puzzles are wanted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    pub theme: Option<Theme>,
    pub difficulty: Option<Difficulty>,
    /// Only a [`Theme::WinIn`] of so many plies.
    pub win_in: Option<RangeInclusive<u32>>,
}

impl Wanted {
    /// The puzzle of `position`, if it has one that is wanted. The cheaper tests come first.
    pub fn puzzle(
        &self,
        tables: &Database,
        position: &Position,
    ) -> Result<Option<Puzzle>, TableError> {
        let value = tables.probe(position)?;
        let mut themes = Theme::ALL.to_vec();
        let mut narrow = |fits: &dyn Fn(&Theme) -> bool| {
            themes.retain(fits);
            let timed = self.win_in.as_ref().map(|_| Theme::WinIn);
            self.theme.iter().chain(&timed).all(|theme| themes.contains(theme))
        };
        if !narrow(&|theme| theme.fits_position(position, value)) {
            return Ok(None);
        }
        let first = only_move(tables, position, value.outcome())?;
        let Some(first) = first.filter(|&mv| narrow(&|theme| theme.fits_solution(position, mv)))
        else {
            return Ok(None);
        };
        let is_zugzwang =
            value.outcome() == Outcome::Win && tables.is_zugzwang(&position.after(first))?;
        if !narrow(&|&theme| theme != Theme::Zugzwang || is_zugzwang) {
            return Ok(None);
        }
        let line = match short_win::line(tables, position, value)? {
            Some(line) => line,
            None => Solution::new(tables, position, value.outcome(), first)?,
        };
        let is_in_time = |plies: &RangeInclusive<u32>| plies.contains(&(line.moves.len() as u32));
        if !narrow(&|theme| theme.fits_line(&line)) || !self.win_in.as_ref().is_none_or(is_in_time)
        {
            return Ok(None);
        }
        let puzzle = line.into_puzzle(tables, themes);
        Ok(Some(puzzle).filter(|it| self.difficulty.is_none_or(|wanted| wanted == it.difficulty)))
    }

    /// A wanted puzzle at a position that `admits` takes, in the game of a seed and a number.
    pub fn in_game(
        &self,
        tables: &Database,
        [seed, number]: [u64; 2],
        admits: impl Fn(&Position) -> Result<bool, TableError>,
    ) -> Result<Option<Puzzle>, TableError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number);
        let game = play(tables.rule_set(), &mut rng);
        let mut plies: Vec<u32> = (0..game.moves().len() as u32).collect();
        plies.shuffle(&mut rng);
        for ply in plies.into_iter().map(|ply| ply as usize) {
            let position = game.positions()[ply].with_quiet_plies(0);
            let look = || match position.legal_moves().len() >= FEWEST_MOVES && admits(&position)? {
                true => self.puzzle(tables, &position),
                false => Ok(None),
            };
            match look() {
                Ok(Some(puzzle)) => {
                    return Ok(Some(Puzzle { reached_by: game.moves()[..ply].to_vec(), ..puzzle }));
                }
                Err(TableError::Missing { .. }) if !tables.is_complete() => {}
                Ok(None) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// A whole game, played without tables or a clock.
fn play(rule_set: RuleSet, rng: &mut ChaCha8Rng) -> Game {
    let mut player =
        || Engine::new(Level::Normal).depth(rng.random_range(1..=SIGHT)).seed(rng.random());
    let (players, mut game) = ([player(), player()], Game::new(rule_set.into()));
    while let Some(&any) = game.legal_moves().choose(rng) {
        let player = &players[game.position().turn() as usize];
        let mv = match rng.random_bool(SLIPS) {
            true => any,
            false => player.guess(&game, game.legal_moves(), 1, &mut |_| {})[0].mv,
        };
        game.play(mv).expect("the players choose among the legal moves");
    }
    game
}
