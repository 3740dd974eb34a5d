//! A room while the server runs: its state, which any number of sockets watch, and the referee
//! task that keeps its clock.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use super::clock::{RoomClock, Timing};
use super::{Room, Rooms, no_such_room};
use crate::engine::{Engine, Level};
use crate::rules::Side;
use crate::service::{ApiError, Code, Result};
use crate::web::limits::lock;

/// A game whose end both players have seen is only kept for a last look, and makes way sooner.
const AFTER_THE_END: Duration = Duration::from_secs(3600);

pub(in crate::web) struct LiveRoom {
    id: String,
    rooms: Arc<Rooms>,
    state: watch::Sender<RoomState>,
    /// Held from reading the room to publishing it changed, so that saves keep their order.
    changing: Mutex<()>,
}

pub(in crate::web) struct RoomState {
    pub room: Room,
    /// Whether the room has expired.
    pub closed: bool,
    clock: RoomClock,
    timing: Timing,
    /// When a player last did anything.
    touched: Instant,
    /// Who has been connected since both seats were taken or, if it is over, since the game ended.
    has_looked: [bool; 2],
}

/// Counts a player as connected until it is dropped.
pub(in crate::web) struct Presence {
    room: Arc<LiveRoom>,
    side: Side,
}

impl RoomState {
    pub fn is_connected(&self, side: Side) -> bool {
        self.clock.is_connected(side)
    }

    /// What is left of this ply's time, while the clock runs.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.clock.deadline(self.timing)?.duration_since(Instant::now()))
    }

    fn expiry(&self) -> Instant {
        let done = self.room.is_over() && self.has_looked == [true; 2];
        self.touched + if done { self.timing.expiry.min(AFTER_THE_END) } else { self.timing.expiry }
    }

    /// A game is not under way until each player has come to it, or has had a ply.
    fn update_clock(&mut self, new_ply: bool, now: Instant) {
        let mut under_way = self.room.is_in_play();
        for side in Side::BOTH {
            let has_looked = &mut self.has_looked[side as usize];
            *has_looked |= self.room.is_full() && self.clock.is_connected(side);
            under_way &= *has_looked || self.room.game.moves().len() > side as usize;
        }
        self.clock.update(under_way, new_ply, now);
    }
}

impl LiveRoom {
    pub(super) fn new(rooms: Arc<Rooms>, id: String, room: Room) -> LiveRoom {
        let (clock, timing, touched) = (RoomClock::default(), rooms.timing, Instant::now());
        let state =
            RoomState { room, closed: false, clock, timing, touched, has_looked: [false; 2] };
        let state = watch::Sender::new(state);
        LiveRoom { id, rooms, state, changing: Mutex::default() }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn state(&self) -> watch::Ref<'_, RoomState> {
        self.state.borrow()
    }

    pub fn watch(&self) -> watch::Receiver<RoomState> {
        self.state.subscribe()
    }

    pub fn connect(self: &Arc<Self>, side: Side) -> Presence {
        self.change_clock(|clock, _| clock.connect(side));
        Presence { room: self.clone(), side }
    }

    fn change_clock(&self, change: impl FnOnce(&mut RoomClock, Instant)) {
        self.state.send_modify(|state| {
            state.touched = Instant::now();
            change(&mut state.clock, state.touched);
            state.update_clock(false, state.touched);
        });
    }

    /// Changes the room. Nobody sees the change until it is saved, and if that fails, nobody does.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Room) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let this = self.clone();
        let job = move || {
            let _changing = lock(&this.changing);
            if this.state().closed {
                return Err(no_such_room());
            }
            let mut room = this.state().room.clone();
            let answer = change(&mut room)?;
            this.rooms.store.save(&this.id, &room)?;
            this.state.send_modify(|state| publish(state, room));
            Ok(answer)
        };
        self.rooms.saves.run(job).await
    }

    /// Calls in the assistant whenever it is due, and returns when the room has expired.
    pub(super) async fn referee(self: &Arc<Self>) {
        let mut changes = self.watch();
        loop {
            let (assistant, expiry) = {
                let state = changes.borrow_and_update();
                let mover = state.room.game.position().turn();
                (state.clock.assistant_due(mover, state.timing), state.expiry())
            };
            tokio::select! {
                biased;
                _ = changes.changed() => {}
                () = sleep_until(expiry) => return self.expire().await,
                () = sleep_until(assistant.unwrap_or(expiry)), if assistant.is_some() => {
                    let failure = self.assist().await.err().map(|error| error.code);
                    // Any other refusal means that the player was just in time.
                    if matches!(failure, Some(Code::Busy | Code::Internal)) {
                        sleep(Duration::from_secs(1)).await;
                    }
                }
            }
        }
    }

    async fn assist(self: &Arc<Self>) -> Result<()> {
        let game = self.state().room.game.clone();
        let (side, ply) = (game.position().turn(), game.moves().len() + 1);
        let search = move || Ok(Engine::new(Level::Normal).seed(rand::random()).choose(&game)?);
        let choice = self.rooms.searches.run_without_fail(search).await?;
        let mv = choice.ok_or_else(|| ApiError::internal("the assistant has no move"))?.mv;
        self.change(move |room| room.play(side, ply, mv).map(|()| room.assisted.push(ply))).await
    }

    /// The link that the players share names their first room, so a room waits for its rematch's.
    async fn expire(self: &Arc<Self>) {
        let next = self.state().room.offers.next_room.clone();
        if let Some(next) = next.and_then(|id| self.rooms.get(&id).ok()) {
            // It cannot fail, since `next` holds the sender.
            let _ = next.watch().wait_for(|state| state.closed).await;
        }
        let this = self.clone();
        let job = move || {
            let _changing = lock(&this.changing);
            this.state.send_modify(|state| state.closed = true);
            this.rooms.store.remove(&this.id);
            Ok(())
        };
        // The job cannot fail short of a panic, which has been logged.
        let _ = self.rooms.saves.run_without_fail(job).await;
    }
}

fn publish(state: &mut RoomState, room: Room) {
    let now = Instant::now();
    if room.assisted.len() > state.room.assisted.len() {
        state.clock.notice_absence(state.room.game.position().turn(), now);
    } else {
        state.touched = now;
    }
    let new_ply = room.game.moves().len() > state.room.game.moves().len();
    if room.is_over() && !state.room.is_over() {
        state.has_looked = [false; 2];
    }
    state.room = room;
    state.update_clock(new_ply, now);
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.room.change_clock(|clock, now| clock.disconnect(self.side, now));
    }
}
