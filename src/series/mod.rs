//! A match: a seeded series of games between two players, refereed and scored.

pub(crate) mod dialect;
mod outside;
mod player;
mod score;
mod terms;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
pub(crate) use player::{Entrant, Terms, Thinking, honest_name};
use player::{NoMove, Player};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use score::{MatchReport, Results, Scoreboard};

use crate::notation::Record;
use crate::rules::{Game, Side};

pub(crate) struct Series {
    players: [Player; 2],
    start: Game,
    seed: u64,
    scoreboard: Scoreboard,
    note: fn(&str),
}

impl Series {
    /// Seats the players, and tells them the rules of `start`, which every game goes on from.
    pub fn new(
        [first, second]: [Entrant; 2],
        terms: &Terms,
        start: Game,
        seed: u64,
    ) -> Result<Series> {
        terms::check_options(&terms.options, *start.rules()).context("cannot use these options")?;
        let mut players = [first.seat(terms)?, second.seat(terms)?];
        Player::agree(&mut players, start.rules(), terms.note)?;
        Ok(Series { players, start, seed, scoreboard: Scoreboard::default(), note: terms.note })
    }

    /// The first player's results so far.
    pub fn results(&self) -> Results {
        self.scoreboard.results
    }

    pub fn report(self) -> MatchReport {
        self.scoreboard.report(self.players.map(|it| it.name), self.start.rules(), self.seed)
    }

    /// Plays game `number`, which depends on no other. Unless it is interrupted, it is given to
    /// `keep`, and counts if that succeeds.
    pub fn play(
        &mut self,
        number: u64,
        interrupted: &AtomicBool,
        keep: impl FnOnce(&Record) -> Result<()>,
    ) -> Result<()> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let first_plays = if number % 2 == 1 { Side::White } else { Side::Black };
        let seat = |side: Side| usize::from(side != first_plays);
        let mut game = self.start.clone();
        for player in &mut self.players {
            player.new_game(game.rules(), rng.random())?;
        }
        let mut tags = vec![
            ("Event", "merels match".to_owned()),
            ("Round", number.to_string()),
            ("White", self.players[seat(Side::White)].name.clone()),
            ("Black", self.players[seat(Side::Black)].name.clone()),
            ("Seed", self.seed.to_string()),
        ];
        let ending = loop {
            if let Some(ending) = game.ending() {
                break ending;
            }
            let (mover, started) = (game.position().turn(), Instant::now());
            let player = &mut self.players[seat(mover)];
            let chosen = player.choose(&game, &mut rng);
            self.scoreboard.paces[seat(mover)].add(started.elapsed());
            match chosen {
                // Ctrl-C reaches an outside engine too, which must not lose by it.
                _ if interrupted.load(Ordering::Relaxed) => return Ok(()),
                Ok(mv) => game.play(mv)?,
                Err(NoMove::Fatal(error)) => return Err(error),
                Err(NoMove::Forfeit(cause)) => {
                    (self.note)(&format!("game {number}: {} forfeits: {cause:#}", player.name));
                    tags.push(("Forfeit", format!("{cause:#}")));
                    game.resign(mover);
                }
            }
        };
        let tag = |record: Record, (name, value): &(&str, String)| record.with_tag(name, value);
        keep(&tags.iter().fold(Record::from(&game), tag))?;
        self.scoreboard.add(&game, ending, first_plays);
        Ok(())
    }
}
