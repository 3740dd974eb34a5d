//! A saved game: PGN, with tags for who plays it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::People;
use crate::cli::game_file::GameFile;
use crate::cli::input::ReadFlags;
use crate::engine::Level;
use crate::lines::quoted;
use crate::notation::Record;
use crate::rules::{Game, Side};

const EVENT: &str = "merels play";
const HUMAN: &str = "Human";
const ENGINE: &str = "merels ";

/// Who plays, and how.
#[derive(Clone, Copy)]
pub(super) struct Seating {
    pub people: People,
    pub level: Level,
    pub seed: u64,
    /// Seconds a ply, or 0 for no clock.
    pub clock: u32,
}

impl Seating {
    /// The seating in `record`, if it was saved from here.
    pub fn read(record: &Record) -> Result<Option<Seating>> {
        fn tag<T>(record: &Record, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
            let value = record.tag(name).with_context(|| format!("the tag {name} is missing"))?;
            parse(value).with_context(|| format!("the tag {name} cannot be {}", quoted(value)))
        }
        // A game that came from elsewhere keeps its own event.
        let is_seated =
            ["People", "Level", "Seed", "Clock"].iter().all(|it| record.tag(it).is_some());
        if record.tag("Event") != Some(EVENT) && !is_seated {
            return Ok(None);
        }
        Ok(Some(Seating {
            people: tag(record, "People", |text| People::from_str(text, true).ok())?,
            level: tag(record, "Level", |text| text.parse().ok())?,
            seed: tag(record, "Seed", |text| text.parse().ok())?,
            clock: tag(record, "Clock", |text| text.parse().ok())?,
        }))
    }

    /// The record of `game`, with all that the one which it was `resumed` from says of it. The engine
    /// is called `opponent`. Saved games depend on these tags.
    pub fn record(self, game: &Game, resumed: Option<&Record>, opponent: &str) -> Record {
        let mut record = resumed.map_or_else(|| game.into(), |record| record.continued(game));
        if record.tag("Event").is_none_or(|event| event == "?") {
            record = record.with_tag("Event", EVENT);
        }
        for side in Side::BOTH {
            // A name from here says who has the seat, and that may have changed.
            if record.player(side).is_none_or(|name| name == HUMAN || name.starts_with(ENGINE)) {
                let name = if self.people.play(side) {
                    HUMAN.into()
                } else {
                    format!("{ENGINE}{opponent}")
                };
                record = record.with_tag(&side.to_string(), &name);
            }
        }
        record
            .with_tag("People", ["white", "black", "both"][self.people as usize])
            .with_tag("Level", &self.level.to_string())
            .with_tag("Seed", &self.seed.to_string())
            .with_tag("Clock", &self.clock.to_string())
    }
}

/// A file that holds the game.
pub(super) struct SavedCopy {
    pub file: GameFile,
    /// The game as the file has it.
    pub text: String,
    /// Somebody else's notation is rewritten as our PGN only on request.
    pub is_ours: bool,
}

/// Where the game is saved.
pub(super) struct SaveFile {
    /// `save` alone takes the last.
    copies: Vec<SavedCopy>,
    /// The file that is written after every ply.
    pub kept: Option<PathBuf>,
    reading: ReadFlags,
}

impl SaveFile {
    /// For a game that was read from the file `resumed`, and is to be `kept` in another or the same.
    pub fn new(
        resumed: Option<SavedCopy>,
        kept: Option<PathBuf>,
        reading: ReadFlags,
    ) -> Result<SaveFile> {
        let file = SaveFile { copies: resumed.into_iter().collect(), kept, reading };
        match &file.kept {
            Some(path)
                if path.is_file() && !file.find(path).is_some_and(|it| file.copies[it].is_ours) =>
            {
                bail!("{} is there already; resume it, or save under another name", path.display())
            }
            _ => Ok(file),
        }
    }

    /// The file that this game was last read from or written to.
    pub fn last(&self) -> Option<&Path> {
        self.copies.last().filter(|copy| copy.is_ours).map(|copy| copy.file.path())
    }

    fn find(&self, path: &Path) -> Option<usize> {
        let is_same =
            |own: &Path| own == path || same_file::is_same_file(own, path).unwrap_or(false);
        self.copies.iter().position(|copy| is_same(copy.file.path()))
    }

    /// Writes `record` to `path`, or else where it was last. It says where that is, and whether the
    /// game there had changed and is kept beside this one.
    pub fn save(
        &mut self,
        record: &Record,
        path: Option<PathBuf>,
        replace: bool,
    ) -> Result<(PathBuf, bool)> {
        let path = path.or(self.last().map(Path::to_owned)).context("name a file: save FILE")?;
        let (file, known) = (GameFile::new(path.clone(), &self.reading), self.find(&path));
        let (text, has_forked) = match known.map(|index| &self.copies[index]) {
            Some(copy) if copy.is_ours || replace => file.update(&copy.text, record)?,
            _ if replace => (file.replace(record)?, false),
            _ if path.is_file() => {
                bail!("{} is there already; `save!` with that name replaces it", path.display())
            }
            _ => (file.append(record)?, false),
        };
        if let Some(index) = known {
            self.copies.remove(index);
        }
        self.copies.push(SavedCopy { file, text, is_ours: true });
        Ok((path, has_forked))
    }
}
