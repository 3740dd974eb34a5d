//! One table file, from any source of bytes. Nothing is believed before its checksum.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::TableError;
use super::catalog::folder;
use super::codecs::Codec;
use super::format::{BadHeader, Content, Encoding, HEADER_LEN, Header, TableId, by_parity, field};
use super::parts::TableParts;

/// The block sizes that a header may name, as powers of two of slots.
const BLOCK_SHIFTS: Range<u8> = 8..21;
/// The index is read by pages of so many blocks, so that one fetch serves its neighbours too.
const INDEX_PAGE: usize = 512;
/// A trailer is read whole, so one that is this much longer than its index is not read at all.
const SPARE_TRAILER: u64 = 1 << 24;

/// The bytes that are read beyond a block, where the next ones will be wanted.
#[cfg(not(target_family = "wasm"))]
const AHEAD: u64 = 1 << 16;

/// The bytes of a file that were read last.
#[derive(Default)]
struct Stretch {
    range: Range<u64>,
    bytes: Vec<u8>,
    ahead: u64,
}

/// The bytes of one file.
pub(crate) trait FileBytes: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn len(&self) -> u64;

    /// The bytes of `range`, which lies within the file.
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, TableError>;

    /// The error that tells of `fault` in these bytes, and how to mend it.
    fn damaged(&self, fault: String) -> TableError;
}

#[derive(Debug)]
pub(crate) struct TableFile {
    path: PathBuf,
    header: Header,
    bytes: Box<dyn FileBytes>,
    /// The tally, and all the bytes of the trailer.
    trailer: OnceLock<(Vec<u64>, Vec<u8>)>,
    codec: OnceLock<Codec>,
    /// The dtc that its outcomes are [stored beside](Encoding::BesideDtc).
    dtc: Option<Box<TableFile>>,
}

/// Gives the file with a name, if it is there. The file is the table `id`, or a part of that.
pub(crate) type Open<'a> = &'a dyn Fn(TableId, &str) -> Result<Box<dyn FileBytes>, TableError>;

/// Where the table `id` belongs under `root`.
pub(crate) fn path(root: &Path, id: TableId) -> PathBuf {
    folder(root, id.rule_set).join(id.file_name())
}

impl TableFile {
    /// The table `id` of `root`, with its header checked. Its blocks have checksums of their own,
    /// so only [`TableFile::tally`] reads the whole trailer.
    pub fn new(open: Open, root: &Path, id: TableId) -> Result<TableFile, TableError> {
        let (path, mut bytes) = (path(root, id), open(id, &id.file_name())?);
        let header = match Header::parse(&bytes.read(0..bytes.len().min(HEADER_LEN as u64))?) {
            Ok(header) => header,
            Err(BadHeader::Damaged(fault)) => return Err(bytes.damaged(fault.into())),
            Err(BadHeader::Newer(version)) => {
                return Err(TableError::NewerFormat { path, version });
            }
        };
        if !header.id.serves(id.rule_set) {
            return Err(TableError::OtherRules {
                path,
                found: header.id.rule_set,
                wanted: id.rule_set,
            });
        }
        if let Some(fault) = header_fault(&header, id) {
            return Err(bytes.damaged(fault));
        }
        if header.part_len > 0 {
            bytes = Box::new(TableParts::open(open, &header, bytes)?);
        }
        match bytes.len().checked_sub(header.end()) {
            None => return Err(bytes.damaged("it is cut short".into())),
            Some(0..=SPARE_TRAILER) => {}
            Some(_) => return Err(bytes.damaged("it runs on past its end".into())),
        }
        let dtc = (header.encoding == Encoding::BesideDtc).then(|| {
            TableFile::new(open, root, TableId { content: Content::Dtc, ..id }).map(Box::new)
        });
        let (trailer, codec) = Default::default();
        Ok(TableFile { path, header, bytes, trailer, codec, dtc: dtc.transpose()? })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }

    pub fn len(&self) -> u64 {
        self.bytes.len()
    }

    /// The error that says what is wrong with this file, and how to mend it.
    pub fn damaged(&self, fault: String) -> TableError {
        self.bytes.damaged(fault)
    }

    /// How many arrangements, with no symmetry removed, have each value.
    pub fn tally(&self) -> Result<&[u64], TableError> {
        if let Some((tally, _)) = self.trailer.get() {
            return Ok(tally);
        }
        let trailer = self.bytes.read(self.header.trailer_start..self.len())?;
        if crc32fast::hash(&trailer) != self.header.trailer_checksum {
            return Err(self.damaged("its block index fails its checksum".into()));
        }
        let (counts, _) = trailer[..self.header.tally_len()].as_chunks();
        let tally: Vec<u64> = counts.iter().map(|&count| u64::from_le_bytes(count)).collect();
        let counted = tally.iter().copied().try_fold(0, u64::checked_add);
        if counted != Some(self.header.id.sector.arrangements()) {
            return Err(self.damaged("its counts do not add up".into()));
        }
        Ok(&self.trailer.get_or_init(|| (tally, trailer)).0)
    }

    fn codec(&self) -> Result<&Codec, TableError> {
        if let Some(codec) = self.codec.get() {
            return Ok(codec);
        }
        let model = || match self.bytes.read(self.header.model())? {
            bytes if crc32fast::hash(&bytes) == self.header.model_checksum => Ok(bytes),
            _ => Err(self.damaged("its model fails its checksum".into())),
        };
        let codec = Codec::new(&self.header, model)?;
        let codec = codec.ok_or_else(|| self.damaged("its model does not decode".into()))?;
        Ok(self.codec.get_or_init(|| codec))
    }

    /// Where the index says that block `number` lies, and its checksum.
    fn index_entry(&self, number: usize) -> Result<(Range<u64>, u32), TableError> {
        // A page starts with the 8 bytes before its first entry, which say where that block starts.
        let first = number - number % INDEX_PAGE;
        let last = self.header.blocks().min(first + INDEX_PAGE);
        let [from, to] = [8 * first, 8 * last + 8].map(|at| self.header.tally_len() + at - 8);
        let start = self.header.trailer_start;
        let page = match self.trailer.get() {
            Some((_, trailer)) => Cow::from(&trailer[from..to]),
            None => self.bytes.read(start + from as u64..start + to as u64)?.into(),
        };
        let word = |at: usize| u32::from_le_bytes(field(&page, 8 * (number - first) + at));
        let start = if number == 0 { self.header.model().end } else { word(0).into() };
        Ok((start..word(8).into(), word(12)))
    }

    /// The compressed bytes of block `number`, if they pass their checksum. `stretch` moves on if it
    /// lacks them.
    fn stored_block<'a>(
        &self,
        stretch: &'a mut Stretch,
        number: usize,
    ) -> Result<&'a [u8], TableError> {
        let Header { id, block_shift, trailer_start, .. } = self.header;
        if number >= self.header.blocks() {
            return Err(self.damaged(format!("it has no block {number}")));
        }
        // Both are asked for before either fails, so that one round trip fetches them.
        let (codec, entry) = (self.codec(), self.index_entry(number));
        let (range, checksum) = codec.and(entry)?;
        // No block is three times its values, so a damaged entry cannot set off a long download.
        let furthest = trailer_start.min(range.start + 3 * id.content.bytes(1 << block_shift));
        let fits = !range.is_empty() && range.end <= furthest;
        if fits && !(stretch.range.start <= range.start && range.end <= stretch.range.end) {
            let wanted = range.start..trailer_start.min(range.end + stretch.ahead);
            (stretch.bytes, stretch.range) = (self.bytes.read(wanted.clone())?, wanted);
        }
        let within = |at: u64| (at - stretch.range.start) as usize;
        fits.then(|| &stretch.bytes[within(range.start)..within(range.end)])
            .filter(|bytes| self.header.block_checksum(number, bytes) == checksum)
            .ok_or_else(|| self.damaged(format!("block {number} fails its checksum")))
    }

    /// The BLAKE3 hash of all the bytes that its values depend on.
    #[cfg(not(target_family = "wasm"))]
    pub fn hash(&self) -> Result<blake3::Hash, TableError> {
        const PIECE: u64 = 1 << 18;
        let mut hasher = blake3::Hasher::new();
        for file in [self].into_iter().chain(self.dtc.as_deref()) {
            for at in (0..file.len()).step_by(PIECE as usize) {
                hasher.update(&file.bytes.read(at..file.len().min(at + PIECE))?);
            }
        }
        Ok(hasher.finalize())
    }

    /// Checks the checksum of every block.
    #[cfg(not(target_family = "wasm"))]
    pub fn check_checksums(&self) -> Result<(), TableError> {
        let mut stretch = self.in_order().stretch;
        (0..self.header.blocks())
            .try_for_each(|number| self.stored_block(&mut stretch, number).map(drop))
    }

    /// Checks that it is what a solve writes, and has not strayed from a pack.
    pub fn check_is_solved(&self) -> Result<(), TableError> {
        if self.header.is_packed() && !self.header.id.is_derived_in_solves() {
            return Err(self.damaged("it belongs to a pack, unlike others in its folder".into()));
        }
        Ok(())
    }

    /// Looks for every fault that a probe could meet: a block that fails its checksum or does not
    /// decode, a slot with no outcome, and no distance for a slot that `outcomes` has decided.
    #[cfg(not(target_family = "wasm"))]
    pub fn check_blocks(&self, outcomes: Option<&TableFile>) -> Result<(), TableError> {
        use rayon::prelude::*;

        let buffers = || (self.in_order(), outcomes.map(TableFile::in_order), Vec::new());
        let blocks = (0..self.header.blocks()).into_par_iter();
        blocks.try_for_each_init(buffers, |(own, outcomes, decided), number| {
            let values = own.block(number)?;
            let faults = match outcomes {
                Some(outcomes) => {
                    outcomes.read(self.header.block_slots(number), decided)?;
                    let (fours, _) = values.as_chunks();
                    fours
                        .iter()
                        .zip(&*decided)
                        .fold(0, |all, (four, &it)| all | lacks_distance(four, it))
                }
                None if self.header.id.content == Content::Outcomes => {
                    values.iter().fold(0, |all, byte| all | byte >> 1 & !byte & 0x55)
                }
                None => 0,
            };
            match faults {
                0 => Ok(()),
                _ => Err(self.damaged(format!("block {number} has a slot without its value"))),
            }
        })
    }

    /// Replaces `values` with those of block `number`, packed as the content says.
    pub fn read_block(&self, number: usize, values: &mut Vec<u8>) -> Result<(), TableError> {
        let mut cursor = TableCursor { block: std::mem::take(values), ..self.cursor() };
        let read = cursor.block(number).map(drop);
        *values = cursor.block;
        read
    }

    /// The same, but outcomes that are stored beside their dtc stay as they are stored.
    pub fn decode_block(&self, number: usize, values: &mut Vec<u8>) -> Result<(), TableError> {
        self.decode_in(&mut Stretch::default(), number, values)
    }

    fn decode_in(
        &self,
        stretch: &mut Stretch,
        number: usize,
        values: &mut Vec<u8>,
    ) -> Result<(), TableError> {
        let (stored, slots) =
            (self.stored_block(stretch, number)?, self.header.block_slots(number));
        let decoded = self.codec()?.decode(self.header.id, slots, stored, values);
        decoded.ok_or_else(|| self.damaged(format!("block {number} does not decode")))
    }

    /// A reader of ranges of slots, for one thread.
    pub fn cursor(&self) -> TableCursor<'_> {
        TableCursor { file: self, stretch: Stretch::default(), number: None, block: Vec::new() }
    }

    /// The same for going through much of a file on disk, which it reads many blocks at a time.
    #[cfg(not(target_family = "wasm"))]
    pub fn in_order(&self) -> TableCursor<'_> {
        TableCursor { stretch: Stretch { ahead: AHEAD, ..Stretch::default() }, ..self.cursor() }
    }
}

fn header_fault(header: &Header, id: TableId) -> Option<String> {
    if header.id.file_name() != id.file_name() {
        return Some(format!("it holds the table {}", header.id.file_name()));
    }
    let is_a_packs = matches!(header.encoding, Encoding::Derived | Encoding::BesideDtc);
    let fits = header.slots == id.sector.layout().slots()
        && BLOCK_SHIFTS.contains(&header.block_shift)
        && header.model_len as usize <= Codec::MODEL_LEN
        && header.trailer_start >= header.model().end
        && id.allows(header.encoding)
        && (header.is_packed() || !is_a_packs);
    (!fits).then(|| "its header does not fit its sector".into())
}

/// XORs each of `outcomes` with the one that its dtc suggests.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn toggle_by_parity(outcomes: &mut [u8], distances: &[u8]) {
    for (four, distances) in outcomes.iter_mut().zip(distances.as_chunks::<4>().0) {
        *four ^= (0..4).fold(0, |all, i| all | by_parity(distances[i]) << (2 * i));
    }
}

/// Not zero if one of four slots has no distance, though their byte of `outcomes` is no draw there.
#[cfg(not(target_family = "wasm"))]
fn lacks_distance(distances: &[u8; 4], outcomes: u8) -> u8 {
    let absent = (0..4).fold(0, |all, i| all | u8::from(distances[i] == 0) << (2 * i));
    absent & (outcomes >> 1 | !outcomes)
}

/// Reads ranges of slots, and keeps the last block for the range that follows.
pub(crate) struct TableCursor<'a> {
    file: &'a TableFile,
    stretch: Stretch,
    number: Option<usize>,
    block: Vec<u8>,
}

impl TableCursor<'_> {
    /// The values of block `number`.
    fn block(&mut self, number: usize) -> Result<&[u8], TableError> {
        if self.number.take() != Some(number) {
            self.file.decode_in(&mut self.stretch, number, &mut self.block)?;
            if let Some(dtc) = &self.file.dtc {
                let mut distances = Vec::new();
                dtc.cursor().read(self.file.header.block_slots(number), &mut distances)?;
                toggle_by_parity(&mut self.block, &distances);
            }
        }
        self.number = Some(number);
        Ok(&self.block)
    }

    /// Replaces `values` with those of `slots`, packed as the content says. Both ends must be
    /// multiples of four, as a tile's are.
    pub fn read(&mut self, slots: Range<u64>, values: &mut Vec<u8>) -> Result<(), TableError> {
        let Header { id, block_shift, .. } = self.file.header;
        values.clear();
        let mut next = slots.start;
        while next < slots.end {
            let number = (next >> block_shift) as usize;
            let held = self.file.header.block_slots(number);
            let [from, to] = [next, slots.end.min(held.end)]
                .map(|slot| id.content.bytes(slot - held.start) as usize);
            values.extend_from_slice(&self.block(number)?[from..to]);
            next = held.end;
        }
        Ok(())
    }
}
