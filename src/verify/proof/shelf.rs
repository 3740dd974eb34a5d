//! A sheet of two bits a cell, put away in little memory until it is needed again.

use rayon::prelude::*;

use super::sheet::ByteSheet;
use super::slots::toggle;
use crate::verify::Run;
use crate::verify::report::Abort;

/// For each tile, a zstd frame with four cells to a byte.
pub(super) struct Shelved(Vec<Vec<u8>>);

impl Shelved {
    /// The two lowest bits of each cell of `sheet`.
    pub fn new(sheet: &ByteSheet) -> Shelved {
        let shelve = |zstd: &mut zstd::bulk::Compressor, number| {
            let (fours, _) = sheet.tile(number).lanes.as_flattened().as_chunks();
            let pack = |&four| {
                let halves = u32::from_le_bytes(four) & 0x0303_0303;
                let halves = halves | halves >> 6;
                (halves | halves >> 12) as u8
            };
            zstd.compress(&fours.iter().map(pack).collect::<Vec<u8>>()).expect("there is room")
        };
        let zstd = || zstd::bulk::Compressor::new(-1).expect("it has that level");
        Shelved((0..sheet.atlas.tiles.len()).into_par_iter().map_init(zstd, shelve).collect())
    }

    /// Fills `sheet`, which has the same men.
    pub fn restore(&self, run: &Run, sheet: &mut ByteSheet) -> Result<(), Abort> {
        sheet.update(run, |zstd: &mut zstd::bulk::Decompressor, number, _, cells| {
            let cells = cells.lanes.as_flattened_mut();
            let packed = zstd.decompress(&self.0[number], cells.len() / 4).expect("it is whole");
            cells.fill(0);
            toggle(&packed, 0, cells);
        })
    }
}
