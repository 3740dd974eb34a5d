//! A room: one game and its two seats. This is all that is saved; who is connected, and the
//! clock, are in [`super::clock`].

use crate::rules::{Game, GameRules, IllegalMove, Move, Side};
use crate::web::error::{Code, Result};
use crate::web::limits::{GAME_PLIES, NAME_CHARS};

#[derive(Clone)]
pub(in crate::web) struct Room {
    pub game: Game,
    pub(super) seats: [Option<Seat>; 2],
    /// Whether the side that starts is drawn with dark men.
    pub dark_starts: bool,
    /// The plies that the assistant played, counted from 1.
    pub assisted: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Seat {
    pub name: String,
    /// Only a hash of the token is kept, so a copy of a saved room holds no seat. Hashes of this
    /// type compare in constant time.
    pub token_hash: blake3::Hash,
}

/// `BYTES` from the thread's cryptographic generator, in hexadecimal.
pub(super) fn secret<const BYTES: usize>() -> String {
    rand::random::<[u8; BYTES]>().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Room {
    pub fn new(mut rules: GameRules, dark_starts: bool) -> Room {
        // Assistants could otherwise play each other for ever.
        rules.max_plies.get_or_insert(GAME_PLIES);
        Room { game: Game::new(rules), seats: [None, None], dark_starts, assisted: Vec::new() }
    }

    /// The name of the player in a seat that is taken. It may be empty.
    pub fn name(&self, side: Side) -> Option<&str> {
        self.seats[side as usize].as_ref().map(|seat| seat.name.as_str())
    }

    /// Whether both seats are taken and the game is not over.
    pub fn is_in_play(&self) -> bool {
        self.seats.iter().all(Option::is_some) && self.game.ending().is_none()
    }

    /// Seats a player, on the side `wanted` if that is free, and gives the side and its token.
    pub fn seat(&mut self, wanted: Side, name: &str) -> Result<(Side, String)> {
        let name = name.trim();
        if name.chars().count() > NAME_CHARS || name.contains(char::is_control) {
            let cause = format!("a name is one line of at most {NAME_CHARS} characters");
            return Err(Code::BadRequest.because(cause));
        }
        let free = [wanted, !wanted].into_iter().find(|&side| self.name(side).is_none());
        let side = free.ok_or_else(|| Code::RoomFull.because("both seats are taken"))?;
        let token = secret::<16>();
        let seat = Seat { name: name.into(), token_hash: blake3::hash(token.as_bytes()) };
        self.seats[side as usize] = Some(seat);
        Ok((side, token))
    }

    /// The side whose seat `token` holds.
    pub fn side_of(&self, token: &str) -> Result<Side> {
        let hash = blake3::hash(token.as_bytes());
        let holds = |side| self.seats[side as usize].as_ref().is_some_and(|s| s.token_hash == hash);
        let side = Side::BOTH.into_iter().find(|&side| holds(side));
        side.ok_or_else(|| Code::BadToken.because("that token holds no seat in this room"))
    }

    /// Plays `mv` as the game's ply number `ply`. The number keeps a move that was meant for one
    /// position from being played in the next, after the assistant has stepped in.
    pub fn play(&mut self, side: Side, ply: usize, mv: Move) -> Result<()> {
        self.check_in_play()?;
        let next = self.game.moves().len() + 1;
        if ply != next {
            return Err(Code::NotYourTurn.because(format!("the game is at ply {next}, not {ply}")));
        }
        if side != self.game.position().turn() {
            return Err(Code::NotYourTurn.because("it is the other side's turn"));
        }
        Ok(self.game.play(mv)?)
    }

    pub fn resign(&mut self, side: Side) -> Result<()> {
        self.check_in_play()?;
        self.game.resign(side);
        Ok(())
    }

    fn check_in_play(&self) -> Result<()> {
        match self.game.ending() {
            Some(ending) => Err(IllegalMove::GameOver(ending).into()),
            None if self.is_in_play() => Ok(()),
            None => Err(Code::NotYourTurn.because("the other seat is still empty")),
        }
    }
}
