//! A saved game: PGN, with tags for who plays it, in a file that is never left half written.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::People;
use crate::cli::opponent::lines::quoted;
use crate::engine::Level;
use crate::notation::Record;
use crate::rules::{Game, Side};
use crate::staged::Staged;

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

    /// `game` as PGN, with all that the record which it was `resumed` from says of it. The engine
    /// is called `opponent`. Saved games depend on these tags.
    pub fn pgn(self, game: &Game, resumed: Option<&Record>, opponent: &str) -> String {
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
            .with_tag("Level", self.level.name())
            .with_tag("Seed", &self.seed.to_string())
            .with_tag("Clock", &self.clock.to_string())
            .to_string()
    }
}

/// Where the game is saved.
pub(super) struct SaveFile {
    /// The files that hold this game, and so may be written over. `save` alone takes the last.
    own: Vec<PathBuf>,
    /// The file that is written after every ply.
    pub kept: Option<PathBuf>,
}

impl SaveFile {
    /// For a game that was read from the file `resumed`, and is to be `kept` in another or the same.
    pub fn new(resumed: Option<PathBuf>, kept: Option<PathBuf>) -> Result<SaveFile> {
        let file = SaveFile { own: resumed.into_iter().collect(), kept };
        match &file.kept {
            Some(path) if file.is_foreign(path) => {
                bail!("{} is there already; resume it, or save under another name", path.display())
            }
            _ => Ok(file),
        }
    }

    /// The file that this game was last read from or written to.
    pub fn last(&self) -> Option<&Path> {
        self.own.last().map(PathBuf::as_path)
    }

    fn is_foreign(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        !self.own.iter().any(|own| own.canonicalize().is_ok_and(|own| own == path))
    }

    /// Writes `pgn` to `path`, or else where it was last, and says where that is.
    pub fn save(&mut self, pgn: &str, path: Option<PathBuf>, replace: bool) -> Result<&Path> {
        let path = path.or_else(|| self.own.last().cloned()).context("name a file: save FILE")?;
        if !replace && self.is_foreign(&path) {
            bail!("{} is there already; `save!` with that name replaces it", path.display());
        }
        write_whole(&path, pgn)
            .map_err(|cause| anyhow::anyhow!("cannot write {}: {cause}", path.display()))?;
        self.own.retain(|own| *own != path);
        self.own.push(path);
        Ok(&self.own[self.own.len() - 1])
    }
}

fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    // A link is followed, and a device is written to, rather than replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return fs::write(path, text);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    Staged::new(folder, "")?.publish_with(text.as_bytes(), &path)
}
