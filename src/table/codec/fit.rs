//! Fits a model to a sample of a table's tiles. Any model gives the values back, so the sample
//! decides only their size.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::compare::Comparison;
use super::encode::Guesser;
use super::huffman::MAX_BITS;
use super::{ALPHABETS, EncoderEffort, Model, SymbolList, UNGUESSED};
use crate::index::Tile;
use crate::table::TableError;
use crate::table::format::TableId;

/// A sample of more bytes than this is hardly better.
const SAMPLE_BYTES: u64 = 1 << 20;
/// One tile in so many is the largest sample, since its tiles are worked out twice.
const LEAST_STEP: u64 = 23;

impl Model {
    /// The model for the table `id`, in blocks of so many slots. `values` gives the slots of the
    /// tile with a given number. It is called on this thread alone, unless `in_parallel`.
    pub fn fit(
        id: TableId,
        block_slots: u64,
        effort: EncoderEffort,
        in_parallel: bool,
        values: impl Fn(usize) -> Result<Vec<u8>, TableError> + Sync,
    ) -> Result<Model, TableError> {
        let layout = id.sector.layout();
        let step = (id.content.bytes(layout.slots()) / SAMPLE_BYTES).max(LEAST_STEP) | 1;
        let compare_tile = |(number, tile): (usize, &Tile)| {
            let (values, end) = (values(number)?, tile.slots().end);
            let blocks = values.chunks(id.content.bytes(block_slots) as usize);
            let compare = |(block, start): (&[u8], u64)| {
                Comparison::with(id, start..end.min(start + block_slots), block, effort, |found| {
                    let (lists, changes) = found.parts();
                    (lists.clone(), changes.to_vec())
                })
            };
            Ok(blocks.zip(tile.slots().step_by(block_slots as usize)).filter_map(compare).collect())
        };
        let tiles = layout.tiles().par_iter().enumerate().step_by(step as usize);
        let tiles = tiles.with_min_len(if in_parallel { 1 } else { usize::MAX });
        let sample: Vec<Vec<_>> = tiles.map(compare_tile).collect::<Result<_, TableError>>()?;

        let mut changes = vec![[0u32; 256]; 256];
        for &[byte, copy] in sample.iter().flatten().flat_map(|(_, changes)| changes) {
            changes[usize::from(copy)][usize::from(byte)] += 1;
        }
        let guesses: Vec<Vec<u8>> = changes.iter().map(likeliest).collect();
        let guesser = Guesser::new(id.content, effort, &guesses);
        let mut counts = ALPHABETS.map(|symbols| vec![0; symbols]);
        for (mut lists, changes) in sample.into_iter().flatten() {
            guesser.guess(&changes, &mut lists[SymbolList::Guesses as usize]);
            for (counts, list) in counts.iter_mut().zip(lists) {
                list.into_iter().for_each(|symbol| counts[usize::from(symbol)] += 1);
            }
        }
        // What the sample has just once stands for what it does not have at all.
        counts[SymbolList::Guesses as usize][usize::from(UNGUESSED)] +=
            changes.as_flattened().iter().filter(|&&count| count == 1).count() as u32;
        Ok(Model { lengths: counts.map(|counts| code_lengths(&counts)), guesses })
    }
}

/// The bytes with the highest counts, as many as have symbols.
fn likeliest(counts: &[u32; 256]) -> Vec<u8> {
    let mut bytes: Vec<u8> = (0..=u8::MAX).filter(|&byte| counts[usize::from(byte)] > 0).collect();
    bytes.sort_by_key(|&byte| Reverse(counts[usize::from(byte)]));
    bytes.truncate(usize::from(UNGUESSED) - 1);
    bytes
}

/// The lengths of the best code of at most [`MAX_BITS`] that has every symbol, by package-merge
/// (Larmore and Hirschberg, 1990).
pub(super) fn code_lengths(counts: &[u32]) -> Vec<u8> {
    // An item is a weight, and its symbol unless it is a package of two items of the level before.
    let symbols =
        || counts.iter().enumerate().map(|(symbol, &count)| (u64::from(count) + 1, Some(symbol)));
    let mut levels: Vec<Vec<(u64, Option<usize>)>> = Vec::new();
    for _ in 0..MAX_BITS {
        let pairs = levels.last().map_or(&[][..], |level| level.as_chunks::<2>().0);
        let mut level: Vec<_> =
            symbols().chain(pairs.iter().map(|[a, b]| (a.0 + b.0, None))).collect();
        level.sort_by_key(|&(weight, _)| weight);
        levels.push(level);
    }
    let (mut lengths, mut taken) = (vec![0; counts.len()], 2 * counts.len() - 2);
    for level in levels.iter().rev() {
        let items = &level[..std::mem::take(&mut taken)];
        for &(_, symbol) in items {
            match symbol {
                Some(symbol) => lengths[symbol] += 1,
                None => taken += 2,
            }
        }
    }
    lengths
}
