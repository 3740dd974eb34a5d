//! Writes a table under a temporary name, and publishes it whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::TableError;
use super::catalog::{entries, files_of, folder};
use super::codec::{EncoderEffort, Model, PieceEncoder};
use super::format::{Content, Encoding, HEADER_LEN, Header, TableId, VERSION};
use super::parts::part_name;
use super::reader::TableFile;
use crate::rules::RuleSet;
use crate::staged::Staged;

const LOCK: &str = "lock";
const TEMPORARY: &str = ".unfinished";
const DRAFTS: &str = "pocket-drafts";
/// The blocks that a thread encodes at once.
pub(crate) const RUN: usize = 16;
/// The bytes that are written at once.
const WRITE_LEN: usize = 1 << 17;

/// Adds the block of these slots, which have these values, to some bytes.
pub(super) type Encode = Arc<dyn Fn(Range<u64>, &[u8], &mut Vec<u8>) + Send + Sync>;

/// The right to write one rule set's folder. The system releases it when the process ends.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    /// Creates and locks the folder, and clears away what a killed writer left.
    pub fn lock(root: &Path, rule_set: RuleSet) -> Result<Folder, TableError> {
        let path = folder(root, rule_set);
        fs::create_dir_all(&path).map_err(TableError::io("create", &path))?;
        let lock = File::create(path.join(LOCK)).map_err(TableError::io("write to", &path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => TableError::Busy(path.clone()),
            TryLockError::Error(error) => TableError::io("lock", &path)(error),
        })?;
        for entry in fs::read_dir(&path).map_err(TableError::io("read", &path))?.flatten() {
            if entry.file_name().to_string_lossy().ends_with(TEMPORARY) {
                fs::remove_file(entry.path()).map_err(TableError::io("remove", &entry.path()))?;
            }
        }
        Ok(Folder { path, lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a pocket's drafts are kept until it is whole.
    pub fn drafts(&self) -> PathBuf {
        self.path.join(DRAFTS)
    }

    pub fn remove_drafts(&self) -> Result<(), TableError> {
        match fs::remove_dir_all(self.drafts()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(TableError::io("remove", &self.drafts())),
        }
    }

    /// Deletes these tables, as far as they are there.
    pub fn remove(&self, ids: &[TableId]) -> Result<(), TableError> {
        let there = entries(&self.path)?;
        let mut paths = files_of(ids, &there).into_values().map(fs::DirEntry::path);
        paths.try_for_each(|path| fs::remove_file(&path).map_err(TableError::io("remove", &path)))
    }

    /// Takes the table `id` from one of `others` under `root` that has solved it, unless it is here.
    /// It is a hard link, so it takes no room, and either folder can go without the other. Where
    /// there can be no link, the table is solved again.
    pub fn share(&self, root: &Path, others: &[RuleSet], id: TableId) {
        let own = self.path.join(id.file_name());
        let theirs = others.iter().filter(|&&other| id.serves(other) && !own.exists());
        let files =
            theirs.filter_map(|&rule_set| TableFile::open(root, TableId { rule_set, ..id }).ok());
        files.filter(|file| file.check_is_solved().is_ok()).for_each(|file| {
            let _ = fs::hard_link(file.path(), &own);
        });
    }

    /// Removes the folder if it holds nothing but its lock. It does no harm if it stays.
    pub fn remove_if_empty(self) {
        let _ = fs::remove_file(self.path.join(LOCK));
        // On Windows the file stays in the folder for as long as it is open.
        drop(self.lock);
        let _ = fs::remove_dir(&self.path);
    }

    /// Starts the table `id`. `values` gives the slots of the tile with a given number, and is
    /// asked for a sample.
    pub fn create(
        &self,
        id: TableId,
        purpose: Purpose,
        values: impl Fn(usize) -> Result<Vec<u8>, TableError> + Sync,
    ) -> Result<TableWriter, TableError> {
        let (block_shift, effort) = purpose.block_shift_and_effort(id);
        // A solve has other work for its other threads, and a pack has not.
        let in_parallel = matches!(purpose, Purpose::Pack | Purpose::BesideDtc);
        let model = Model::fit(id, 1 << block_shift, effort, in_parallel, values)?;
        let encoder = PieceEncoder::new(id, effort, &model);
        let encode: Encode = Arc::new(move |slots, values, out| encoder.encode(slots, values, out));
        let encoding =
            if purpose == Purpose::BesideDtc { Encoding::BesideDtc } else { Encoding::Stored };
        self.start(id, encoding, block_shift, &model.to_bytes(), Some(encode))
    }

    /// Starts the table `id` as a derived one, which keeps none of the values that it is given.
    pub fn create_derived(&self, id: TableId) -> Result<TableWriter, TableError> {
        self.start(id, Encoding::Derived, Purpose::Pack.block_shift_and_effort(id).0, &[], None)
    }

    pub(super) fn start(
        &self,
        id: TableId,
        encoding: Encoding,
        block_shift: u8,
        model: &[u8],
        encoder: Option<Encode>,
    ) -> Result<TableWriter, TableError> {
        let path = self.path.join(id.file_name());
        let create = || {
            let staged = Staged::new(&self.path, TEMPORARY)?;
            let mut out = BufWriter::with_capacity(WRITE_LEN, staged.file().try_clone()?);
            out.write_all(&[&[0; HEADER_LEN], model].concat())?;
            Ok((out, staged))
        };
        let (out, staged) = create().map_err(TableError::io("write", &path))?;
        let header = Header {
            version: VERSION,
            id,
            encoding,
            block_shift,
            slots: id.sector.layout().slots(),
            trailer_start: (HEADER_LEN + model.len()) as u64,
            trailer_checksum: 0,
            source_digest: [0; 32],
            model_len: model.len() as u32,
            model_checksum: crc32fast::hash(model),
            part_len: 0,
        };
        let (index, pending) = Default::default();
        Ok(TableWriter { path, out, staged, header, encoder, index, pending })
    }
}

/// What a table is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To be probed quickly.
    Solve,
    /// To be read back in order by the solve, and never published.
    Draft,
    /// To be small.
    Pack,
    /// The same, for outcomes that are [stored beside their dtc](Encoding::BesideDtc).
    BesideDtc,
}

impl Purpose {
    /// Larger blocks take less room in all, but are slower to probe.
    fn block_shift_and_effort(self, id: TableId) -> (u8, EncoderEffort) {
        // With no limit the tables may get dtm, and then room matters more than a few seconds.
        let effort = if id.rule_set.draw_limit.plies().is_some() {
            EncoderEffort::Least
        } else {
            EncoderEffort::Usual
        };
        match (self, id.content) {
            (Purpose::Draft, _) => (15, EncoderEffort::Least),
            (Purpose::Solve, Content::Outcomes) => (14, effort),
            (Purpose::Solve, Content::Dtc) => (13, effort),
            (_, Content::Outcomes) => (16, EncoderEffort::Most),
            _ => (15, EncoderEffort::Most),
        }
    }
}

/// Encodes the blocks of one table, on any thread.
pub(crate) struct Coder {
    pub header: Header,
    encode: Option<Encode>,
}

/// Some blocks in a row, with the length and the checksum of each.
#[derive(Default)]
pub(crate) struct EncodedRun {
    bytes: Vec<u8>,
    entries: Vec<(usize, u32)>,
}

impl Coder {
    /// `read` passes on the values of some slots.
    pub fn encode(
        &self,
        numbers: Range<usize>,
        mut read: impl FnMut(Range<u64>, &mut dyn FnMut(&[u8])),
    ) -> EncodedRun {
        let Some(encode) = &self.encode else { return EncodedRun::default() };
        let (mut bytes, mut entries) = (Vec::with_capacity(1 << 16), Vec::with_capacity(RUN));
        for number in numbers {
            let (slots, start) = (self.header.block_slots(number), bytes.len());
            read(slots.clone(), &mut |values| encode(slots.clone(), values, &mut bytes));
            entries
                .push((bytes.len() - start, self.header.block_checksum(number, &bytes[start..])));
        }
        EncodedRun { bytes, entries }
    }
}

/// A table being written. Dropping it leaves nothing behind.
pub(crate) struct TableWriter {
    path: PathBuf,
    /// The staged file, which it lets go of before that is removed.
    out: BufWriter<File>,
    staged: Staged,
    header: Header,
    /// A derived table has none.
    encoder: Option<Encode>,
    index: Vec<u8>,
    /// The values that do not fill a block yet.
    pending: Vec<u8>,
}

impl TableWriter {
    pub fn set_source_digest(&mut self, digest: [u8; 32]) {
        self.header.source_digest = digest;
    }

    /// Has it cut into parts of `len` bytes, if it is longer.
    pub fn set_part_len(&mut self, len: u32) {
        self.header.part_len = len;
    }

    /// Adds the next slots' values, packed as the content says.
    pub fn append(&mut self, values: &[u8]) -> Result<(), TableError> {
        let block_len = self.header.id.content.bytes(1 << self.header.block_shift) as usize;
        let (top_up, rest) = values.split_at(values.len().min(block_len - self.pending.len()));
        self.pending.extend_from_slice(top_up);
        if self.pending.len() == block_len {
            let (whole, tail) = rest.split_at(rest.len() - rest.len() % block_len);
            let first = std::mem::replace(&mut self.pending, tail.to_vec());
            self.write_blocks([&first[..]].into_iter().chain(whole.chunks(block_len)).collect())?;
        }
        Ok(())
    }

    fn write_blocks(&mut self, blocks: Vec<&[u8]>) -> Result<(), TableError> {
        let (coder, first) = (self.coder(), self.blocks());
        let encode = |(run, blocks): (usize, &[&[u8]])| {
            let (first, mut values) = (first + RUN * run, blocks.iter());
            coder.encode(first..first + blocks.len(), |_, encode| {
                encode(values.next().expect("there is one for each number"));
            })
        };
        let runs: Vec<_> = blocks.par_chunks(RUN).enumerate().with_max_len(1).map(encode).collect();
        runs.into_iter().try_for_each(|run| self.write(run))
    }

    pub fn coder(&self) -> Coder {
        Coder { header: self.header, encode: self.encoder.clone() }
    }

    /// How many blocks it has so far.
    pub fn blocks(&self) -> usize {
        self.index.len() / 8
    }

    /// Adds the next blocks.
    pub fn write(&mut self, run: EncodedRun) -> Result<(), TableError> {
        let write = || {
            for (len, checksum) in run.entries {
                self.header.trailer_start += len as u64;
                let end = u32::try_from(self.header.trailer_start).map_err(io::Error::other)?;
                self.index.extend([end, checksum].map(u32::to_le_bytes).as_flattened());
            }
            self.out.write_all(&run.bytes)
        };
        write().map_err(TableError::io("write", &self.path))
    }

    /// Ends the table with its tally, the number of arrangements with each value.
    pub fn finish(mut self, tally: &[u64]) -> Result<Unpublished, TableError> {
        let last = std::mem::take(&mut self.pending);
        if !last.is_empty() {
            self.write_blocks(vec![&last])?;
        }
        let mut trailer: Vec<u8> = tally.iter().flat_map(|count| count.to_le_bytes()).collect();
        trailer.extend(&self.index);
        assert_eq!(
            trailer.len(),
            self.header.tally_len() + 8 * self.header.blocks(),
            "every slot has a value"
        );
        self.header.trailer_checksum = crc32fast::hash(&trailer);
        if self.header.end() <= self.header.part_len.into() {
            self.header.part_len = 0;
        }
        let mut write = || {
            self.out.write_all(&trailer)?;
            self.out.rewind()?;
            self.out.write_all(&self.header.to_bytes())?;
            self.out.flush()
        };
        write().map_err(TableError::io("write", &self.path))?;
        Ok(Unpublished { header: self.header, path: self.path, staged: self.staged })
    }
}

/// A whole table that still has its temporary name.
pub(crate) struct Unpublished {
    header: Header,
    path: PathBuf,
    staged: Staged,
}

impl Unpublished {
    pub fn id(&self) -> TableId {
        self.header.id
    }

    pub fn temporary_path(&self) -> &Path {
        self.staged.path()
    }

    /// A power cut may undo this, and the table is then built again.
    pub fn publish(self) -> Result<(), TableError> {
        let published = self.cut_off_parts().and_then(|()| self.staged.publish(&self.path));
        published.map_err(TableError::io("write", &self.path))
    }

    /// Publishes all parts but the first, which is the sign that the table is there.
    fn cut_off_parts(&self) -> io::Result<()> {
        let (mut file, len) = (self.staged.file(), u64::from(self.header.part_len));
        let Some(folder) = self.path.parent().filter(|_| len > 0) else { return Ok(()) };
        file.seek(SeekFrom::Start(len))?;
        for number in 1..self.header.end().div_ceil(len) {
            let part = Staged::new(folder, TEMPORARY)?;
            io::copy(&mut file.take(len), &mut part.file())?;
            part.publish(&folder.join(part_name(&self.id().file_name(), number)))?;
        }
        file.set_len(len)
    }
}
