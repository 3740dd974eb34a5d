//! Stored values, decoded a run of tiles at a time, as a byte for each slot.
//!
//! With distances, that is the byte of a [scale](super::scale). Outcomes alone need two bits, so a
//! byte has four *channels*, for four sectors with the same numbers of men on the board. A channel
//! holds the complement of the stored code: 0 for a win, 2 for a draw and 3 for a loss. Of two
//! successors, the better one to move to is then their bitwise or.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use blake3::Hasher;
use multiversion::multiversion;

use super::scale::{NOTHING, Scale};
use super::vector::translate;
use crate::table::format::{DRAW, LOSS, TableId, WIN};
use crate::table::reader::TableFile;
use crate::verify::files::Files;
use crate::verify::report::Abort;
use crate::verify::worth::Equation;

pub(super) const CHANNELS: usize = 4;

/// What fills a channel, or with a scale the whole byte.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    /// No ply leads here.
    Absent,
    /// The mover has two men left.
    Lost,
    Stored(Equation),
}

/// The digest of a table whose runs are decoded side by side, and so not quite in order.
#[derive(Default)]
pub(super) struct RunningDigest {
    hasher: Hasher,
    /// The first slot that has not been hashed.
    next: u64,
    /// By their first slots, the runs that came early, with their ends.
    waiting: BTreeMap<u64, (u64, Vec<u8>)>,
}

impl RunningDigest {
    pub fn add(&mut self, slots: Range<u64>, values: &[u8]) {
        if slots.start != self.next {
            self.waiting.insert(slots.start, (slots.end, values.to_vec()));
            return;
        }
        self.hasher.update(values);
        self.next = slots.end;
        while let Some((end, values)) = self.waiting.remove(&self.next) {
            self.hasher.update(&values);
            self.next = end;
        }
    }

    /// Gives `files` the digest of `id`, once every run has been added.
    pub fn hand_in(self, files: &Files, id: TableId) -> Result<(), Abort> {
        assert_eq!(self.next, id.sector.layout().slots(), "the tiles' slots follow each other");
        files.set_digest(id, self.hasher.finalize())
    }
}

/// The open files of some inputs.
pub(super) struct SlotReader<'a> {
    inputs: &'a [Input],
    scale: Option<&'a Scale>,
    /// Those of each stored input in turn, with a digest if the table still needs one.
    tables: Vec<(TableId, TableFile, Option<Mutex<RunningDigest>>)>,
}

/// One thread's decoded run of each table.
#[derive(Default)]
pub(super) struct Decoded {
    start: u64,
    tables: [Vec<u8>; CHANNELS],
    bytes: Vec<u8>,
}

impl<'a> SlotReader<'a> {
    pub fn open(
        files: &Files,
        inputs: &'a [Input],
        scale: Option<&'a Scale>,
    ) -> Result<SlotReader<'a>, Abort> {
        let mut tables = Vec::new();
        for input in inputs {
            let Input::Stored(equation) = input else { continue };
            for id in equation.tables() {
                tables.push((id, files.open(id)?, files.lacks_digest(id).then(Mutex::default)));
            }
        }
        Ok(SlotReader { inputs, scale, tables })
    }

    pub fn decode(&self, slots: Range<u64>, run: &mut Decoded) -> Result<(), Abort> {
        run.start = slots.start;
        for ((_, file, digest), values) in self.tables.iter().zip(&mut run.tables) {
            file.in_order().read(slots.clone(), values)?;
            if let Some(digest) = digest {
                digest.lock().expect("no thread panics").add(slots.clone(), values);
            }
        }
        Ok(())
    }

    /// A byte for each of `slots`, which lie in the run that was decoded.
    pub fn bytes<'r>(&self, slots: Range<u64>, run: &'r mut Decoded) -> &'r [u8] {
        let [start, end] = [slots.start, slots.end].map(|slot| (slot - run.start) as usize);
        run.bytes.resize(run.bytes.len().max(end - start), 0);
        let bytes = &mut run.bytes[..end - start];
        let mut outcomes = run.tables.iter().map(|table| &table[start / 4..end / 4]);
        let mut outcomes = || outcomes.next().expect("a table for each channel");
        match (self.scale, self.inputs[0]) {
            (Some(_), Input::Absent) => bytes.fill(NOTHING),
            (Some(scale), Input::Lost) => bytes.fill(scale.lost),
            (Some(scale), Input::Stored(_)) => {
                scaled(scale, outcomes(), &run.tables[1][start..end], bytes);
            }
            (None, _) => {
                let channels = || self.inputs.iter().zip((0..8).step_by(2));
                let full = channels().filter(|(input, _)| !matches!(input, Input::Absent));
                bytes.fill(full.map(|(_, shift)| 3 << shift).sum());
                for (_, shift) in channels().filter(|(input, _)| matches!(input, Input::Stored(_)))
                {
                    toggle(outcomes(), shift, bytes);
                }
            }
        }
        bytes
    }

    /// Hands in the digests, once every run has been decoded.
    pub fn finish(self, files: &Files) -> Result<(), Abort> {
        for (id, _, digest) in self.tables {
            let Some(Ok(digest)) = digest.map(Mutex::into_inner) else { continue };
            digest.hand_in(files, id)?;
        }
        Ok(())
    }
}

/// The four codes in a byte of outcomes, each in a byte of its own.
#[inline(always)]
fn spread(codes: u8) -> u32 {
    let halves = u32::from(codes) | u32::from(codes) << 12;
    (halves | halves << 6) & 0x0303_0303
}

/// Flips the bits of each outcome in its slot's byte, `shift` bits up.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn toggle(outcomes: &[u8], shift: u32, bytes: &mut [u8]) {
    for (four, &codes) in bytes.as_chunks_mut().0.iter_mut().zip(outcomes) {
        *four = (u32::from_le_bytes(*four) ^ spread(codes) << shift).to_le_bytes();
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn scaled(scale: &Scale, outcomes: &[u8], distances: &[u8], bytes: &mut [u8]) {
    const PIECE: usize = 4096;
    let (mut losses, mut wins, draw) = ([0; PIECE], [0; PIECE], scale.draw);
    let pieces = outcomes.chunks(PIECE / 4).zip(distances.chunks(PIECE));
    for (bytes, (outcomes, distances)) in bytes.chunks_mut(PIECE).zip(pieces) {
        for (four, &codes) in bytes.as_chunks_mut().0.iter_mut().zip(outcomes) {
            *four = spread(codes).to_le_bytes();
        }
        translate(&scale.decided[0], distances, &mut losses[..distances.len()]);
        translate(&scale.decided[1], distances, &mut wins[..distances.len()]);
        for (((byte, &distance), &loss), &win) in
            bytes.iter_mut().zip(distances).zip(&losses).zip(&wins)
        {
            let when = |is: bool, byte: u8| if is { byte } else { NOTHING };
            let is_draw = (*byte == DRAW) & (distance == 0);
            *byte = when(*byte == LOSS, loss) | when(*byte == WIN, win) | when(is_draw, draw);
        }
    }
}
