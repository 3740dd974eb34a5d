//! From values to a block.

use std::ops::Range;

use multiversion::multiversion;

use super::compare::Comparison;
use super::huffman::{EncodeTable, MAX_BITS, STREAMS};
use super::{AS_BEFORE, EncoderEffort, Model, SymbolList, UNGUESSED};
use crate::table::format::{Content, TableId};

/// Turns the bytes that differ from their copies into symbols.
pub(super) struct Guesser {
    /// By the copy and the byte.
    symbols: Box<[u8; 1 << 16]>,
    /// Whether to use [`AS_BEFORE`]. It pays for distances, but not for outcomes.
    recalls: bool,
}

impl Guesser {
    pub fn new(content: Content, effort: EncoderEffort, guesses: &[Vec<u8>]) -> Guesser {
        let mut symbols = Box::new([UNGUESSED; _]);
        for (symbols, guesses) in symbols.chunks_exact_mut(256).zip(guesses) {
            guesses.iter().zip(1..).for_each(|(&byte, symbol)| symbols[usize::from(byte)] = symbol);
        }
        Guesser { symbols, recalls: content != Content::Outcomes && effort != EncoderEffort::Least }
    }

    /// Replaces `guesses` with those for one block's changes.
    #[inline(always)]
    pub fn guess(&self, changes: &[[u8; 2]], guesses: &mut Vec<u8>) {
        let symbols = &*self.symbols;
        guesses.clear();
        guesses
            .extend(changes.iter().map(|&change| symbols[usize::from(u16::from_le_bytes(change))]));
        if !self.recalls {
            return;
        }
        // In one loop the compiler would take a branch for each byte, and often miss it.
        let (mut before, mut recalled) = ([0; 256], [0; 256]);
        for (guesses, changes) in guesses.chunks_mut(256).zip(changes.chunks(256)) {
            for (recalled, &[byte, copy]) in recalled.iter_mut().zip(changes) {
                *recalled = std::mem::replace(&mut before[usize::from(copy)], byte) ^ byte;
            }
            for (guess, &difference) in guesses.iter_mut().zip(&recalled) {
                *guess = if difference == 0 { AS_BEFORE } else { *guess };
            }
        }
    }
}

/// A model, ready to encode one table with.
pub(crate) struct PieceEncoder {
    id: TableId,
    effort: EncoderEffort,
    codes: [EncodeTable; 4],
    guesser: Guesser,
}

impl PieceEncoder {
    pub fn new(id: TableId, effort: EncoderEffort, model: &Model) -> PieceEncoder {
        let codes = model.lengths.each_ref().map(|lengths| EncodeTable::new(lengths));
        PieceEncoder {
            id,
            effort,
            codes,
            guesser: Guesser::new(id.content, effort, &model.guesses),
        }
    }

    /// Appends to `out` the block of `values`, which are these slots of the table.
    pub fn encode(&self, slots: Range<u64>, values: &[u8], out: &mut Vec<u8>) {
        Comparison::with(self.id, slots, values, self.effort, |found| write(self, found, out))
            .unwrap_or_else(|| out.push(values[0]));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn write(encoder: &PieceEncoder, comparison: &mut Comparison, out: &mut Vec<u8>) {
    let (lists, changes) = comparison.parts();
    encoder.guesser.guess(changes, &mut lists[SymbolList::Guesses as usize]);
    lists.iter_mut().for_each(|list| list.resize(list.len().next_multiple_of(STREAMS), 0));

    let (start, symbols) = (out.len(), lists.iter().map(Vec::len).sum::<usize>());
    out.resize(start + MAX_BITS as usize * symbols / 8 + 3 * STREAMS + 8, 0);
    let (starts, streams) = out[start..].split_at_mut(2 * (STREAMS - 1));
    let mut len = 0;
    for stream in 0..STREAMS {
        if let Some(start) = starts.as_chunks_mut().0.get_mut(stream.wrapping_sub(1)) {
            *start = u16::try_from(len).expect("no block is that long").to_le_bytes();
        }
        let mut next = 8 * len;
        for (list, code) in lists.iter().zip(&encoder.codes) {
            next = code.write(list, stream, streams, next);
        }
        len = next.div_ceil(8);
    }
    out.truncate(start + 2 * (STREAMS - 1) + len);

    // These are rare, so whole runs are passed over at once.
    for (run, guesses) in lists[SymbolList::Guesses as usize].chunks(32).enumerate() {
        if guesses.iter().fold(0, |most, &guess| guess.max(most)) == UNGUESSED {
            let unguessed = (32 * run..).zip(guesses).filter(|&(_, &guess)| guess == UNGUESSED);
            out.extend(unguessed.map(|(number, _)| changes[number][0]));
        }
    }
}
