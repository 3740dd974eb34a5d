//! From a block back to its values. No bytes can make it panic, whatever their checksum says.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::ops::Range;

use multiversion::multiversion;

use super::huffman::{DecodeTable, STREAMS};
use super::{ALPHABETS, AS_BEFORE, Above, Model, PIECE, SymbolList, Symbols, UNGUESSED};
use crate::table::format::TableId;

const GUESSES: usize = ALPHABETS[SymbolList::Guesses as usize];

/// A model, ready to decode with.
#[derive(Debug)]
pub(crate) struct PieceDecoder {
    codes: [DecodeTable; 4],
    guesses: [[u8; GUESSES]; 256],
}

impl PieceDecoder {
    pub fn new(model: &Model) -> Box<PieceDecoder> {
        let codes = model.lengths.each_ref().map(|lengths| DecodeTable::new(lengths));
        let mut decoder = Box::new(PieceDecoder { codes, guesses: [[0; _]; _] });
        for (row, guesses) in decoder.guesses.iter_mut().zip(&model.guesses) {
            row[1..][..guesses.len()].copy_from_slice(guesses);
        }
        decoder
    }

    /// Replaces `values` with those of `block`, which holds these slots of the table `id`.
    pub fn decode(
        &self,
        id: TableId,
        slots: Range<u64>,
        block: &[u8],
        values: &mut Vec<u8>,
    ) -> Option<()> {
        thread_local!(static SYMBOLS: RefCell<Symbols> = RefCell::default());
        let len = id.content.bytes(slots.end - slots.start) as usize;
        values.resize(len.next_multiple_of(PIECE), 0);
        if let &[only] = block {
            values.fill(only);
        } else {
            SYMBOLS.with_borrow_mut(|symbols| {
                Above::list(id, slots, &mut symbols.above);
                let unguessed = read_lists(self, block, symbols)?;
                put_together(self, symbols, unguessed, values)
            })?;
        }
        values.truncate(len);
        Some(())
    }
}

/// Returns the bytes that follow the streams.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn read_lists<'a>(
    decoder: &PieceDecoder,
    block: &'a [u8],
    symbols: &mut Symbols,
) -> Option<&'a [u8]> {
    let (starts, streams) = block.split_at_checked(2 * (STREAMS - 1))?;
    let mut next = [0; STREAMS];
    for (bit, start) in next[1..].iter_mut().zip(starts.as_chunks().0) {
        *bit = 8 * usize::from(u16::from_le_bytes(*start));
    }
    let mut count = symbols.above.len();
    for (number, (list, code)) in symbols.lists.iter_mut().zip(&decoder.codes).enumerate() {
        list.resize(count.next_multiple_of(STREAMS), 0);
        code.read(streams, &mut next, list);
        list.truncate(count);
        if number == SymbolList::Quarters as usize || number == SymbolList::Masks as usize {
            count = list.iter().map(|bits| bits.count_ones()).sum::<u32>() as usize;
        }
    }
    streams.get(next[STREAMS - 1].div_ceil(8)..)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn put_together(
    decoder: &PieceDecoder,
    symbols: &mut Symbols,
    unguessed: &[u8],
    values: &mut [u8],
) -> Option<()> {
    match symbols.lists[SymbolList::Guesses as usize].contains(&AS_BEFORE) {
        true => put_pieces::<true>(decoder, symbols, unguessed, values),
        false => put_pieces::<false>(decoder, symbols, unguessed, values),
    }
}

/// It is quicker where nothing has to be recalled.
#[inline(always)]
fn put_pieces<const RECALLS: bool>(
    decoder: &PieceDecoder,
    Symbols { above, lists: [lags, quarters, masks, guesses] }: &mut Symbols,
    mut unguessed: &[u8],
    values: &mut [u8],
) -> Option<()> {
    // So that four can be read at any time.
    masks.extend([0; 4]);
    let (mut masks, mut guesses) = (&masks[..], &guesses[..]);
    let mut before = [0; 256];
    for (number, ((above, &lag), &quarters)) in above.iter().zip(&*lags).zip(&*quarters).enumerate()
    {
        let copy = above.copy(values, PIECE * number, lag.into())?;
        let piece = values[PIECE * number..].first_chunk_mut()?;
        *piece = copy;
        let mut differing = spread(u32::from_le_bytes(*masks.first_chunk()?), quarters);
        masks = &masks[quarters.count_ones() as usize..];
        for &guess in guesses.split_off(..differing.count_ones() as usize)? {
            let place = differing.trailing_zeros() as usize % PIECE;
            let (byte, copy) = (&mut piece[place], usize::from(copy[place]));
            let before = &mut before[copy];
            let guessed = decoder.guesses[copy][usize::from(guess) % GUESSES];
            *byte = match guess {
                UNGUESSED => *unguessed.split_off_first()?,
                _ => select_unpredictable(RECALLS && guess == AS_BEFORE, *before, guessed),
            };
            if RECALLS {
                *before = *byte;
            }
            differing &= differing - 1;
        }
    }
    unguessed.is_empty().then_some(())
}

/// Moves the first of these four masks to the `quarters` that have one.
#[inline(always)]
fn spread(mut masks: u32, quarters: u8) -> u32 {
    let mut all = 0;
    for quarter in 0..4 {
        let has_one = u32::from(quarters >> quarter & 1);
        all |= (masks & (0xff * has_one)) << (8 * quarter);
        masks >>= 8 * has_one;
    }
    all
}
