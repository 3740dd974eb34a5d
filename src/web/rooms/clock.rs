//! A room's clock: who is connected, and from that, when the assistant steps in.
//!
//! It runs while the game is under way and at least one player is connected. So a game that both
//! have left, as at a restart of the server, waits for them and is not played out by assistants.

use std::time::Duration;

use tokio::time::Instant;

use crate::rules::Side;

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    /// The time for each ply.
    pub ply: Duration,
    /// How long a room lasts with nothing done by a player.
    pub expiry: Duration,
}

/// How long a player may be gone before the assistant plays, which is enough to reload the page.
const GRACE: Duration = Duration::from_secs(5);
/// The least time that the assistant takes, so that the other player can follow the game.
const COURTESY: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub(super) struct RoomClock {
    sockets: [usize; 2],
    /// When each player was found to be gone, since the clock last started.
    gone_since: [Option<Instant>; 2],
    /// When the ply began, while the clock runs.
    started: Option<Instant>,
}

impl RoomClock {
    pub fn is_connected(&self, side: Side) -> bool {
        self.sockets[side as usize] > 0
    }

    pub fn connect(&mut self, side: Side) {
        self.sockets[side as usize] += 1;
        self.gone_since[side as usize] = None;
    }

    pub fn disconnect(&mut self, side: Side, now: Instant) {
        self.sockets[side as usize] -= 1;
        self.notice_absence(side, now);
    }

    /// Has the assistant play at once for `side` from now on, if it is not connected.
    pub fn notice_absence(&mut self, side: Side, now: Instant) {
        if !self.is_connected(side) {
            self.gone_since[side as usize].get_or_insert(now);
        }
    }

    /// Starts or stops the clock after any change.
    pub fn update(&mut self, under_way: bool, new_ply: bool, now: Instant) {
        if !under_way || self.sockets == [0, 0] {
            self.started = None;
        } else if self.started.is_none() {
            // Whoever lost the server gets a whole ply to come back.
            (self.started, self.gone_since) = (Some(now), [None; 2]);
        } else if new_ply {
            self.started = Some(now);
        }
    }

    /// When the ply's time runs out, while the clock runs.
    pub fn deadline(&self, timing: Timing) -> Option<Instant> {
        Some(self.started? + timing.ply)
    }

    /// When the assistant plays for `mover`.
    pub fn assistant_due(&self, mover: Side, timing: Timing) -> Option<Instant> {
        let (started, deadline) = (self.started?, self.deadline(timing)?);
        let absent =
            self.gone_since[mover as usize].map(|gone| (gone + GRACE).max(started + COURTESY));
        Some(absent.map_or(deadline, |absent| absent.min(deadline)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMING: Timing = Timing { ply: Duration::from_secs(40), expiry: Duration::MAX };

    #[test]
    fn the_assistant_waits_for_the_clock_or_for_the_grace() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let due = |clock: &RoomClock| clock.assistant_due(Side::White, TIMING);
        let mut clock = RoomClock::default();
        clock.update(true, false, at(0));
        assert_eq!(due(&clock), None, "nobody is there");

        Side::BOTH.into_iter().for_each(|side| clock.connect(side));
        clock.update(true, false, at(10));
        assert_eq!(due(&clock), Some(at(50)));

        clock.disconnect(Side::White, at(12));
        clock.update(true, false, at(12));
        assert_eq!(due(&clock), Some(at(17)));

        clock.connect(Side::White);
        clock.update(true, false, at(14));
        assert_eq!(due(&clock), Some(at(50)), "coming back buys no time");

        clock.disconnect(Side::White, at(20));
        clock.update(true, true, at(60));
        assert_eq!(due(&clock), Some(at(61)));

        clock.disconnect(Side::Black, at(60));
        clock.update(true, false, at(60));
        assert_eq!(due(&clock), None, "both have left");

        clock.connect(Side::Black);
        clock.update(true, false, at(100));
        assert_eq!(due(&clock), Some(at(140)));
    }
}
