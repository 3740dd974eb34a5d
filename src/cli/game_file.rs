//! The one way in which a game gets into a user's file.
//!
//! A game takes the place of its own earlier text, or goes at the end. Every other byte stays, and
//! so do the file's encoding, line ends, owner and mode. The file is locked meanwhile, so several
//! programs can share it, and a write that fails leaves it as it was.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use same_file::Handle;

use super::input::ReadFlags;
use crate::notation::{self, MAX_BYTES, Reader, Record};
use crate::rules::Game;
use crate::staged::Staged;

/// A file that games are saved in.
pub(super) struct GameFile {
    path: PathBuf,
    reading: ReadFlags,
}

/// How a file's text is stored.
#[derive(Clone, Copy)]
struct StoredForm {
    encoding: &'static Encoding,
    /// The bytes of its byte-order mark.
    mark: usize,
    line_end: &'static str,
}

impl StoredForm {
    /// The form of a file that opens with `head`.
    fn of(head: &[u8], reading: &ReadFlags) -> Result<StoredForm> {
        let (encoding, mark) = Encoding::for_bom(head).unwrap_or((reading.encoding()?, 0));
        let has_return = encoding.decode(head).0.contains("\r\n");
        Ok(StoredForm { encoding, mark, line_end: if has_return { "\r\n" } else { "\n" } })
    }

    fn encode(self, text: &str) -> Result<Vec<u8>> {
        // The crate reads UTF-16, but does not write it.
        let halves = [(UTF_16LE, u16::to_le_bytes as fn(_) -> _), (UTF_16BE, u16::to_be_bytes)];
        if let Some((_, bytes)) = halves.into_iter().find(|it| it.0 == self.encoding) {
            return Ok(text.encode_utf16().flat_map(bytes).collect());
        }
        let (bytes, _, is_lossy) = self.encoding.encode(text);
        ensure!(!is_lossy, "the game has letters that {} lacks", self.encoding.name());
        Ok(bytes.into())
    }

    fn text_of(self, record: &Record) -> String {
        record.to_string().trim_end().replace('\n', self.line_end)
    }
}

impl GameFile {
    pub fn new(path: PathBuf, reading: &ReadFlags) -> GameFile {
        GameFile { path, reading: reading.clone() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Checks that games which are added can be read again, and spoil nothing. The file is made if
    /// it is not there.
    pub fn check(&self) -> Result<()> {
        self.locked(|file| {
            let bytes = if is_plain(file) { contents(file)? } else { Vec::new() };
            self.check_text(&self.reading.decode(&bytes)?)
        })
    }

    fn check_text(&self, text: &str) -> Result<()> {
        ensure!(!notation::is_table(text), "it holds a table, and a game is saved as PGN");
        let is_named = |end| self.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        let has_moves = |game: Result<Record, _>| game.is_ok_and(|it| it.moves().len() > 0);
        ensure!(
            text.trim().is_empty()
                || ["pgn", "txt"].into_iter().any(is_named)
                || Reader::default().games(text).any(has_moves),
            "it holds something else than games"
        );
        let trial = Record::from(&Game::new(Default::default())).with_tag("Event", "trial");
        let last = Reader::default().games(&format!("{text}\n\n{trial}")).last();
        let is_apart = |game: Record| game.tags().count() == trial.to_string().matches('[').count();
        ensure!(
            last.is_some_and(|game| game.is_ok_and(is_apart)),
            "its last tags or settings have no moves, and would be read as part of the new game"
        );
        Ok(())
    }

    /// Adds `record` at the end. It costs no more in a long file than in a short one.
    pub fn append(&self, record: &Record) -> Result<String> {
        self.locked(|file| self.append_to(file, record))
    }

    fn append_to(&self, file: &mut File, record: &Record) -> Result<String> {
        if !is_plain(file) {
            // A device or a pipe takes only the write.
            return Ok(writeln!(file, "{record}").map(|()| String::new())?);
        }
        let length = file.metadata()?.len();
        let form = StoredForm::of(&part(file, 0..length.min(4096))?, &self.reading)?;
        let (text, gap) = (form.text_of(record), form.line_end.repeat(2));
        let tail = part(file, length.saturating_sub(8)..length)?;
        let is_apart = length == form.mark as u64 || tail.ends_with(&form.encode(&gap)?);
        let bytes = form.encode(&format!("{}{text}{gap}", if is_apart { "" } else { &gap }))?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(&bytes).or_else(|error| file.set_len(length).and(Err(error)))?;
        Ok(text)
    }

    /// Writes `record` in place of the text `old`, and gives its text. If somebody has changed that
    /// game meanwhile, theirs stays, this one is added, and the second value is true.
    pub fn update(&self, old: &str, record: &Record) -> Result<(String, bool)> {
        self.locked(|file| {
            let bytes = if is_plain(file) { contents(file)? } else { Vec::new() };
            let (form, text) =
                (StoredForm::of(&bytes, &self.reading)?, self.reading.decode(&bytes)?);
            let Some(start) = find_game(&text, old) else {
                self.check_text(&text)?;
                return Ok((self.append_to(file, record)?, !text.trim().is_empty()));
            };
            let new = form.text_of(record);
            let (before, after) = (&text[..start], &text[start + old.len()..]);
            let gap = if before.is_empty() || before.ends_with(['\n', '\r']) {
                ""
            } else {
                form.line_end
            };
            let encoded = form.encode(&[before, gap, &new, after].concat())?;
            self.rewrite(file, &[&bytes[..form.mark], &encoded].concat())?;
            Ok((new, false))
        })
    }

    /// Makes `record` all that the file holds, and gives its text.
    pub fn replace(&self, record: &Record) -> Result<String> {
        self.locked(|file| {
            if !is_plain(file) {
                return self.append_to(file, record);
            }
            let form = StoredForm::of(&[], &self.reading)?;
            let text = form.text_of(record);
            self.rewrite(file, &form.encode(&format!("{text}\n\n"))?).map(|()| text)
        })
    }

    /// Puts a new file with `bytes` in the place of `file`, so that no crash leaves a part of them.
    fn rewrite(&self, file: &File, bytes: &[u8]) -> Result<()> {
        // A link is followed, and not replaced.
        let (path, old) = (self.path.canonicalize()?, file.metadata()?);
        let staged = Staged::new(path.parent().unwrap_or(&path), "")?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but its group can often be kept.
            let _ = fchown(staged.file(), Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(staged.file(), None, Some(old.gid())));
        }
        staged.file().set_permissions(old.permissions())?;
        staged.file().write_all(bytes)?;
        // Under Windows' lock, only this handle may write the file.
        Ok(staged.publish_over(&path, || file.try_clone())?)
    }

    /// Runs `work` while no other merels writes the file.
    fn locked<T>(&self, work: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        let open = || loop {
            let is_read = fs::metadata(&self.path).map_or(true, |it| it.is_file());
            let mut options = File::options();
            let file = options.read(is_read).write(true).create(true).open(&self.path)?;
            // Some network drives have no locks.
            if !is_plain(&file) || file.lock().is_err() {
                return io::Result::Ok(file);
            }
            // While this one waited, another may have put a new file in its place.
            if Handle::from_path(&self.path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                return Ok(file);
            }
        };
        let done = open().map_err(anyhow::Error::from).and_then(|mut file| work(&mut file));
        done.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Where the game that was written as `old` starts in `text`.
fn find_game(text: &str, old: &str) -> Option<usize> {
    let spans = || Reader::default().games(text).filter_map(|game| game.ok()?.span);
    let start = text.find(old)?;
    // The same moves may also be a part of another game.
    if text.rfind(old) != Some(start)
        && let Some(span) = spans().find(|span| text[span.clone()] == *old)
    {
        return Some(span.start);
    }
    // A game that ends in its result cannot be the start of a longer one.
    (old.ends_with('*') || spans().any(|span| span.end == start + old.len())).then_some(start)
}

fn is_plain(file: &File) -> bool {
    file.metadata().is_ok_and(|it| it.is_file())
}

fn part(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(&mut bytes).map(|_| bytes)
}

fn contents(file: &File) -> Result<Vec<u8>> {
    match file.metadata()?.len() {
        length if length <= MAX_BYTES as u64 => Ok(part(file, 0..length)?),
        _ => {
            bail!("it is over the limit of {} MiB, so it could not be read again", MAX_BYTES >> 20)
        }
    }
}

#[test]
fn a_game_is_not_mistaken_for_a_part_of_another() {
    let (first, own) = ("[White \"Ann\"]\n1. d6 f4 *\n\n", "1. d6 f4 *");
    assert_eq!(find_game(&format!("{first}{own}\n"), own), Some(first.len()));
}
