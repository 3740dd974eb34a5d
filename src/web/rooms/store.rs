//! Rooms on disk: a folder with one JSON file for each, replaced whole at every change.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::room::{Offers, Room, Seat};
use crate::service::{self, ApiError, Code, log, wire};
use crate::staged::Staged;

/// Version 1 had only the standard game, whose rules name no variant, and no offers.
const VERSION: u32 = 2;
const SUFFIX: &str = ".room.json";
const UNFINISHED: &str = ".room.part";

pub(super) struct Store {
    folder: PathBuf,
    /// The folder itself, on systems where a change of its names needs a sync to last.
    listing: Option<File>,
    /// Whether it takes saves. Each holds this for reading while it writes.
    is_open: RwLock<bool>,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    game: wire::WireGame,
    /// White's, then Black's.
    seats: [Option<SavedSeat>; 2],
    dark_starts: bool,
    assisted: Vec<usize>,
    #[serde(default)]
    offers: Offers,
}

#[derive(Serialize, Deserialize)]
struct SavedSeat {
    name: String,
    token_blake3: String,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store> {
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
        let cannot = || format!("cannot keep rooms in {}; give --rooms DIR", folder.display());
        let lock = lock.with_context(cannot)?;
        let listing = cfg!(unix).then(|| File::open(folder)).transpose().with_context(cannot)?;
        match lock.try_lock() {
            Ok(()) => {
                Ok(Store { folder: folder.into(), listing, is_open: true.into(), _lock: lock })
            }
            Err(TryLockError::WouldBlock) => {
                bail!("another server keeps its rooms in {}; give --rooms DIR", folder.display())
            }
            Err(TryLockError::Error(error)) => Err(error).with_context(cannot),
        }
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}{SUFFIX}"))
    }

    /// The rooms that changed within `expiry`, and those whose rematches lead to one. The others
    /// are removed. A file that cannot be read is reported and left as it is.
    pub fn load(&self, expiry: Duration) -> Result<Vec<(String, Room)>> {
        let (mut rooms, mut old) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(UNFINISHED) {
                fs::remove_file(entry.path())?;
            }
            let Some(id) = name.strip_suffix(SUFFIX) else { continue };
            let expired = entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > expiry);
            match read(&entry.path()) {
                Ok(room) if expired => old.push((id.to_owned(), room)),
                Ok(room) => rooms.push((id.to_owned(), room)),
                Err(error) => log(format_args!("skipping {}: {error}", entry.path().display())),
            }
        }
        // This goes back along each chain of rematches, since what it adds is looked at in turn.
        let mut nth = 0;
        while let Some((id, _)) = rooms.get(nth) {
            let earlier = old.iter().position(|(_, it)| it.offers.next_room.as_ref() == Some(id));
            rooms.extend(earlier.map(|at| old.swap_remove(at)));
            nth += 1;
        }
        old.iter().for_each(|(id, _)| self.remove(id));
        Ok(rooms)
    }

    /// Once this returns, the room outlasts a power cut.
    pub fn save(&self, id: &str, room: &Room) -> service::Result<()> {
        let is_open = self.is_open.read().unwrap_or_else(PoisonError::into_inner);
        if !*is_open {
            return Err(Code::Busy.because("the server is stopping"));
        }
        let failed = |cause| ApiError::system(&cause, format_args!("cannot save a room: {cause}"));
        self.write(id, room).map_err(failed)
    }

    fn write(&self, id: &str, room: &Room) -> io::Result<()> {
        let seat =
            |seat: Seat| SavedSeat { name: seat.name, token_blake3: seat.token_hash.to_string() };
        let saved = Saved {
            version: VERSION,
            game: (&room.game).into(),
            seats: room.seats.clone().map(|taken| taken.map(seat)),
            dark_starts: room.dark_starts,
            assisted: room.assisted.clone(),
            offers: room.offers.clone(),
        };
        let mut private = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
        Staged::with(&mut private, &self.folder, UNFINISHED)?
            .publish_with(&serde_json::to_vec(&saved)?, &self.path(id))?;
        self.sync()
    }

    fn sync(&self) -> io::Result<()> {
        self.listing.as_ref().map_or(Ok(()), File::sync_all)
    }

    /// Waits for the saves under way, and refuses any more.
    pub fn close(&self) -> io::Result<()> {
        *self.is_open.write().unwrap_or_else(PoisonError::into_inner) = false;
        self.sync()
    }

    pub fn remove(&self, id: &str) {
        if let Err(error) = fs::remove_file(self.path(id)) {
            log(format_args!("cannot remove {}: {error}", self.path(id).display()));
        }
    }
}

fn read(path: &Path) -> Result<Room> {
    let json: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    let newer = json["version"].as_u64().is_some_and(|version| version > VERSION.into());
    ensure!(!newer, "a later release of merels wrote it");
    let Saved { game, seats, dark_starts, assisted, offers, .. } = serde_json::from_value(json)?;
    let seat = |SavedSeat { name, token_blake3 }| {
        token_blake3.parse().map(|token_hash| Seat { name, token_hash })
    };
    let [white, black] = seats.map(|taken| taken.map(seat).transpose());
    let game = game.replay(Default::default()).map_err(|refusal| anyhow!(refusal.error))?;
    Ok(Room { game, seats: [white?, black?], dark_starts, assisted, offers })
}
