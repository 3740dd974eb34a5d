//! A room: one game and its two seats. This is all that is saved; who is connected, and the
//! clock, are in [`super::clock`].

use serde::{Deserialize, Serialize};

use crate::rules::{Game, GameRules, IllegalMove, Move, Side};
use crate::service::limits::GAME_PLIES;
use crate::service::{Code, Result};
use crate::web::limits::NAME_CHARS;

#[derive(Clone)]
pub(in crate::web) struct Room {
    pub game: Game,
    pub(super) seats: [Option<Seat>; 2],
    /// Whether the side that starts is drawn with dark men.
    pub dark_starts: bool,
    /// The plies that the assistant played, counted from 1.
    pub assisted: Vec<usize>,
    pub offers: Offers,
}

/// What the players have proposed to each other, and what has come of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::web) struct Offers {
    /// Whether White, and whether Black, is for a draw. When both are, the game is over.
    draw: [bool; 2],
    rematch: [bool; 2],
    /// Whether White's, and whether Black's, last offer was declined. The next offer forgets that, as
    /// do that side's next move and the end of the game.
    #[serde(default)]
    declined: [bool; 2],
    /// The room of the rematch, once it is open.
    pub next_room: Option<String>,
}

impl Offers {
    pub fn is_draw_agreed(&self) -> bool {
        self.draw == [true; 2]
    }

    /// The side whose offer of a draw awaits an answer.
    pub fn draw(&self) -> Option<Side> {
        alone(self.draw)
    }

    /// The side whose offer of a rematch awaits an answer.
    pub fn rematch(&self) -> Option<Side> {
        alone(self.rematch)
    }

    /// The side whose offer has just been declined.
    pub fn declined(&self) -> Option<Side> {
        alone(self.declined)
    }
}

fn alone(wishes: [bool; 2]) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| wishes[side as usize] && !wishes[!side as usize])
}

/// A yes is one side's, and a no ends the matter for both. Gives whose offer that declines.
fn answer(wishes: &mut [bool; 2], side: Side, yes: bool) -> [bool; 2] {
    let declined = Side::BOTH.map(|each| each != side && wishes[each as usize] && !yes);
    wishes[side as usize] = yes;
    wishes[!side as usize] &= yes;
    declined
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
        let (assisted, offers) = Default::default();
        Room { game: Game::new(rules), seats: [None, None], dark_starts, assisted, offers }
    }

    /// The name of the player in a seat that is taken. It may be empty.
    pub fn name(&self, side: Side) -> Option<&str> {
        self.seats[side as usize].as_ref().map(|seat| seat.name.as_str())
    }

    pub fn is_full(&self) -> bool {
        self.seats.iter().all(Option::is_some)
    }

    pub fn is_over(&self) -> bool {
        self.game.ending().is_some() || self.offers.is_draw_agreed()
    }

    pub fn is_in_play(&self) -> bool {
        self.is_full() && !self.is_over()
    }

    /// Seats a player, on the side `wanted` if that is free, and gives the side and its token.
    /// Whoever brings a token can ask again, and is told the same.
    pub fn seat(
        &mut self,
        wanted: Side,
        name: &str,
        token: Option<String>,
    ) -> Result<(Side, String)> {
        let token = token.unwrap_or_else(secret::<16>);
        if token.len() != 32 || !token.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(Code::BadRequest.because("a token is 32 random hexadecimal digits"));
        }
        if let Ok(side) = self.side_of(&token) {
            return Ok((side, token));
        }
        let name = name.trim();
        if name.chars().count() > NAME_CHARS || name.contains(char::is_control) {
            let cause = format!("a name is one line of at most {NAME_CHARS} characters");
            return Err(Code::BadRequest.because(cause));
        }
        let free = [wanted, !wanted].into_iter().find(|&side| self.name(side).is_none());
        let side = free.ok_or_else(|| Code::RoomFull.because("both seats are taken"))?;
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
        self.game.play(mv)?;
        // To play on is to decline.
        let declines = std::mem::take(&mut self.offers.draw[!side as usize]);
        self.offers.declined[!side as usize] |= declines;
        self.offers.declined[side as usize] = false;
        if self.is_over() {
            self.offers.declined = [false; 2];
        }
        Ok(())
    }

    /// Offers or accepts a draw, or else withdraws or declines one.
    pub fn offer_draw(&mut self, side: Side, yes: bool) -> Result<()> {
        self.check_in_play()?;
        self.offers.declined = answer(&mut self.offers.draw, side, yes);
        Ok(())
    }

    /// Likewise a rematch. Gives the room to open for it, once both are for it.
    pub fn offer_rematch(&mut self, side: Side, yes: bool) -> Result<Option<Room>> {
        if !self.is_over() {
            return Err(Code::NotYourTurn.because("the game is not over"));
        }
        if self.offers.next_room.is_some() {
            return Ok(None);
        }
        self.offers.declined = answer(&mut self.offers.rematch, side, yes);
        let [white, black] = self.seats.clone();
        let next =
            Room { seats: [black, white], ..Room::new(*self.game.rules(), self.dark_starts) };
        Ok((self.offers.rematch == [true; 2]).then_some(next))
    }

    pub fn resign(&mut self, side: Side) -> Result<()> {
        self.check_in_play()?;
        self.game.resign(side);
        self.offers.declined = [false; 2];
        Ok(())
    }

    fn check_in_play(&self) -> Result<()> {
        match self.game.ending() {
            Some(ending) => Err(IllegalMove::GameOver(ending).into()),
            None if self.is_over() => Err(Code::GameOver.because("a draw has been agreed")),
            None if self.is_full() => Ok(()),
            None => Err(Code::NotYourTurn.because("the other seat is still empty")),
        }
    }
}
