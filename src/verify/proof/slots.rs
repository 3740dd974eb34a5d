//! A sector's stored values, read a tile at a time as the bytes of a scale.

use super::atlas::Tile;
use super::scale::Lookup;
use crate::table::format::Content;
use crate::table::reader::{Cursor, TableFile};
use crate::verify::files::Files;
use crate::verify::report::Halt;
use crate::verify::worth::{Equation, Stored};

/// The files that hold a sector's values in one measure.
pub(super) struct Slots {
    pub outcomes: TableFile,
    pub distances: Option<TableFile>,
}

impl Slots {
    pub fn open(files: &Files, equation: Equation) -> Result<Slots, Halt> {
        let open = |content| files.open(equation.table(content));
        let distances = equation.measure.distances().map(open).transpose()?;
        Ok(Slots { outcomes: open(Content::Outcomes)?, distances })
    }

    /// A reader for one thread.
    pub fn reader<'a>(&'a self, lookup: &'a Lookup) -> Reader<'a> {
        let four = |byte| [0, 1, 2, 3].map(|slot| lookup[code(byte as u8, slot)][0]);
        Reader {
            cursors: (self.outcomes.cursor(), self.distances.as_ref().map(TableFile::cursor)),
            lookup,
            outcomes_lookup: std::array::from_fn(four),
            outcomes: Vec::new(),
            distances: Vec::new(),
            bytes: Vec::new(),
        }
    }
}

#[inline]
fn code(byte: u8, slot: usize) -> usize {
    Content::Outcomes.value(&[byte], slot).into()
}

pub(super) struct Reader<'a> {
    cursors: (Cursor<'a>, Option<Cursor<'a>>),
    lookup: &'a Lookup,
    /// Without distances, the bytes of the four slots in a byte of outcomes.
    outcomes_lookup: [[u8; 4]; 256],
    outcomes: Vec<u8>,
    distances: Vec<u8>,
    bytes: Vec<[u8; 4]>,
}

impl Reader<'_> {
    /// A byte for each slot of `tile`.
    pub fn read(&mut self, tile: &Tile) -> Result<&[u8], Halt> {
        self.cursors.0.read(tile.stored.slots(), &mut self.outcomes)?;
        self.bytes.clear();
        if let Some(cursor) = &mut self.cursors.1 {
            cursor.read(tile.stored.slots(), &mut self.distances)?;
            let lookup = self.lookup;
            let fours = self.outcomes.iter().zip(self.distances.as_chunks::<4>().0);
            self.bytes.extend(fours.map(|(&byte, distances)| {
                let of = |slot: usize| lookup[code(byte, slot)][usize::from(distances[slot])];
                [of(0), of(1), of(2), of(3)]
            }));
        } else {
            let lookup = &self.outcomes_lookup;
            self.bytes.extend(self.outcomes.iter().map(|&byte| lookup[usize::from(byte)]));
        }
        Ok(self.bytes.as_flattened())
    }

    /// What the files hold for a slot of the tile last read.
    pub fn stored(&self, offset: usize) -> Stored {
        let distance = self.distances.get(offset).copied().unwrap_or(0);
        Stored { outcome: Content::Outcomes.value(&self.outcomes, offset), distance }
    }
}
