//! Online games. The server referees each in a room, which a link names and two tokens play in.

mod clock;
mod live;
mod room;
mod store;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Context;

pub(crate) use clock::Timing;
pub(super) use live::{LiveRoom, RoomState};
pub(super) use room::Room;
use store::Store;

use super::Config;
use super::limits::{Client, Quota, Share, lock};
use super::pool::WorkerPool;
use crate::service::{ApiError, Code, Result};

pub(super) struct Rooms {
    by_id: Mutex<HashMap<String, Arc<LiveRoom>>>,
    quota: Quota,
    store: Store,
    saves: WorkerPool,
    searches: WorkerPool,
    timing: Timing,
}

fn no_such_room() -> ApiError {
    Code::NoSuchRoom.because("there is no such room; idle rooms expire")
}

impl Rooms {
    /// Brings back the rooms that were saved.
    pub fn open(config: &Config, searches: WorkerPool) -> anyhow::Result<Arc<Rooms>> {
        let rooms = Arc::new(Rooms {
            by_id: Mutex::default(),
            quota: Quota::rooms(config.max_rooms),
            store: Store::open(&config.rooms_folder)?,
            saves: WorkerPool::saves()?,
            searches,
            timing: config.timing,
        });
        for (id, room) in rooms.store.load(config.timing.expiry)? {
            // A game is kept even if the bound has been lowered since it began.
            rooms.host(id, room, rooms.quota.take(Client::Local));
        }
        Ok(rooms)
    }

    /// Saves a new room, and gives its id.
    pub async fn add(self: &Arc<Self>, room: Room, client: Client) -> Result<String> {
        let full = || Code::TooManyRooms.because("too many rooms are open; try again later");
        let share = self.quota.take(client).ok_or_else(full)?;
        let this = self.clone();
        let job = move || {
            let id = room::secret::<10>();
            this.store.save(&id, &room)?;
            this.host(id.clone(), room, Some(share));
            Ok(id)
        };
        self.saves.run(job).await
    }

    pub fn get(&self, id: &str) -> Result<Arc<LiveRoom>> {
        lock(&self.by_id).get(id).cloned().ok_or_else(no_such_room)
    }

    /// Waits for the saves under way, and refuses any more.
    pub fn close(&self) -> anyhow::Result<()> {
        self.store.close().context("cannot sync the rooms' folder")
    }

    fn host(self: &Arc<Self>, id: String, room: Room, share: Option<Share>) {
        let live = Arc::new(LiveRoom::new(self.clone(), id.clone(), room));
        lock(&self.by_id).insert(id, live.clone());
        let this = self.clone();
        tokio::spawn(async move {
            live.referee().await;
            drop(share);
            lock(&this.by_id).remove(live.id());
        });
    }
}
