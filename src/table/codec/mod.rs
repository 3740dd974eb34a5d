//! How a block is compressed, as `docs/format.md` specifies it.
//!
//! The rows of a tile differ by a man or two on one ring, so each is much like some row above it.
//! A block is therefore cut into *pieces* of 32 bytes, and each piece is a copy of an earlier row's
//! bytes in the same columns, with the bytes that differ put right. General compressors must search
//! for that likeness, and lose it at every byte that differs.
//!
//! That gives four [lists of symbols](SymbolList). Their Huffman codes are in the file's
//! [`Model`], so a small block costs no tables of its own, to store or to build.

#[cfg(not(target_family = "wasm"))]
mod compare;
mod decode;
#[cfg(not(target_family = "wasm"))]
mod encode;
#[cfg(not(target_family = "wasm"))]
mod fit;
mod huffman;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::ops::Range;

pub(crate) use decode::PieceDecoder;
#[cfg(not(target_family = "wasm"))]
pub(crate) use encode::PieceEncoder;

use super::format::TableId;
use crate::index::Row;

/// The bytes of a piece.
const PIECE: usize = 32;

/// The lists of a block, in their order in it.
#[derive(Clone, Copy)]
enum SymbolList {
    /// For each piece, which row above it is copied, from 1. With 0 the byte before it is repeated.
    Lags,
    /// For each piece, a bit for each of its quarters that differs from the copy.
    Quarters,
    /// For each such quarter, a bit for each byte that differs.
    Masks,
    /// For each such byte: [`AS_BEFORE`], its place from 1 among the [`Model::guesses`] for its
    /// copy, or [`UNGUESSED`].
    Guesses,
}

/// How many symbols each list has.
const ALPHABETS: [usize; 4] = [64, 16, 256, 64];
/// The symbol for the byte that last replaced the same copy in this block, which is 0 at first.
const AS_BEFORE: u8 = 0;
/// The symbol for a byte that is not among the guesses, and stands as it is at the block's end.
const UNGUESSED: u8 = ALPHABETS[SymbolList::Guesses as usize] as u8 - 1;

/// How hard an encoder tries. The decoder need not know.
#[cfg(not(target_family = "wasm"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EncoderEffort {
    /// It tries 4 rows, and never recalls a byte.
    Least,
    /// It tries 12 rows.
    Usual,
    /// It tries 47 rows.
    Most,
}

/// What the blocks of one file have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Model {
    /// For each list, the bits in the code of each symbol.
    lengths: [Vec<u8>; 4],
    /// For each byte, the bytes that replace it most often, the likeliest first.
    guesses: Vec<Vec<u8>>,
}

impl Model {
    /// No model takes more bytes.
    pub const MAX_LEN: usize = 400 + 256 * UNGUESSED as usize;

    #[cfg(not(target_family = "wasm"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.lengths.concat();
        for guesses in &self.guesses {
            bytes.push(guesses.len() as u8);
            bytes.extend(guesses);
        }
        bytes
    }

    pub fn parse(mut bytes: &[u8]) -> Option<Model> {
        let mut lengths: [Vec<u8>; 4] = Default::default();
        for (lengths, symbols) in lengths.iter_mut().zip(ALPHABETS) {
            *lengths = bytes.split_off(..symbols).filter(|it| huffman::is_complete(it))?.to_vec();
        }
        let mut list = |_| {
            let len = *bytes.split_off_first().filter(|&&len| len < UNGUESSED)?;
            Some(bytes.split_off(..usize::from(len))?.to_vec())
        };
        let guesses = (0..=u8::MAX).map(&mut list).collect::<Option<_>>()?;
        bytes.is_empty().then_some(Model { lengths, guesses })
    }
}

/// Where the rows above a piece are.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Above {
    /// How many bytes back the nearest is whose copy does not overlap the piece.
    nearest: u16,
    /// The bytes of a row.
    stride: u16,
}

impl Above {
    /// Replaces `pieces` with an entry for each piece of these slots of a table.
    fn list(id: TableId, slots: Range<u64>, pieces: &mut Vec<Above>) {
        pieces.clear();
        let mut rows_until = |end: u64, columns: usize| {
            let bytes = id.content.bytes(end.clamp(slots.start, slots.end) - slots.start) as usize;
            let stride = id.content.bytes(columns as u64) as u16;
            let nearest = (PIECE as u16).next_multiple_of(stride);
            pieces.resize(bytes.div_ceil(PIECE), Above { nearest, stride });
        };
        let layout = id.sector.layout();
        let tiles = layout.tiles()[layout.tile_of(slots.start)..].iter();
        for tile in tiles.take_while(|tile| tile.first_slot < slots.end) {
            if !tile.is_diagonal() {
                rows_until(tile.slots().end, tile.padded_columns());
                continue;
            }
            let end = |row: &Row| tile.first_slot + (row.offset + row.columns.len()) as u64;
            let rows = tile.stored_rows();
            let rows = &rows[rows.partition_point(|row| end(row) <= slots.start)..];
            for row in
                rows.iter().take_while(|row| tile.first_slot + (row.offset as u64) < slots.end)
            {
                rows_until(end(row), row.columns.len());
            }
        }
    }

    /// How many bytes back a lag of 1 or more leads.
    #[inline(always)]
    fn distance(self, lag: usize) -> usize {
        usize::from(self.nearest) + lag * usize::from(self.stride) - usize::from(self.stride)
    }

    /// What the piece at `start` of `values` is made from, if that lies within them.
    #[inline(always)]
    fn copy(self, values: &[u8], start: usize, lag: usize) -> Option<[u8; PIECE]> {
        // Both are made ready, since a branch would often be missed.
        let run = [values.get(start.wrapping_sub(1)).copied().unwrap_or(0); PIECE];
        let from = select_unpredictable(lag == 0, start, start.wrapping_sub(self.distance(lag)));
        Some(*select_unpredictable(lag == 0, &run, values.get(from..)?.first_chunk()?))
    }
}

/// A thread's room for the symbols of one block.
#[derive(Default)]
struct Symbols {
    above: Vec<Above>,
    lists: [Vec<u8>; 4],
}
