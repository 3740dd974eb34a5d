//! Canonical Huffman codes of at most ten bits, the first bit lowest.
//!
//! A list's symbols are dealt in turn to four *streams*. Decoding a symbol has to wait for the
//! length of the one before it in its stream, so the processor works on four at once.

pub const STREAMS: usize = 4;
/// The longest code.
pub const MAX_BITS: u32 = 10;
/// The symbols that fit in a word of 64 bits, beside 7 bits of others.
const PER_WORD: usize = 5;

/// Whether codes of these lengths leave no string of bits without a meaning, and none with two.
pub fn is_complete(lengths: &[u8]) -> bool {
    let share = |&bits: &u8| (bits > 0).then_some(1 << MAX_BITS.checked_sub(bits.into())?);
    lengths.iter().map(share).sum::<Option<u32>>() == Some(1 << MAX_BITS)
}

/// Each symbol with its code and the length of that. Shorter codes come first, then lower symbols.
fn codes(lengths: &[u8]) -> impl Iterator<Item = (u8, u16, u8)> {
    let mut symbols: Vec<(u8, u8)> = lengths.iter().copied().zip(0..=u8::MAX).collect();
    symbols.sort_unstable();
    symbols.into_iter().scan(0u32, |next, (bits, symbol)| {
        let code = (*next as u16).reverse_bits();
        *next += 1 << (16 - bits);
        Some((symbol, code, bits))
    })
}

/// For each value of a stream's next ten bits: the length of the code that they start with, and
/// its symbol.
#[derive(Debug)]
pub struct DecodeTable([[u8; 2]; 1 << MAX_BITS]);

impl DecodeTable {
    pub fn new(lengths: &[u8]) -> DecodeTable {
        let mut table = [[0; 2]; _];
        for (symbol, code, bits) in codes(lengths) {
            table[code.into()..].iter_mut().step_by(1 << bits).for_each(|it| *it = [bits, symbol]);
        }
        DecodeTable(table)
    }

    /// Fills `symbols`, as many for each stream. `next` has each one's next bit in `bytes`, beyond
    /// which all are 0.
    #[inline(always)]
    pub fn read(&self, bytes: &[u8], next: &mut [usize; STREAMS], symbols: &mut [u8]) {
        let (rounds, rest) = symbols.as_chunks_mut::<{ STREAMS * PER_WORD }>();
        let mut at = *next;
        for round in rounds {
            self.read_round(bytes, &mut at, round);
        }
        self.read_round(bytes, &mut at, rest);
        *next = at;
    }

    #[inline(always)]
    fn read_round(&self, bytes: &[u8], next: &mut [usize; STREAMS], symbols: &mut [u8]) {
        let mut words = [0; STREAMS];
        for (word, &bit) in words.iter_mut().zip(&*next) {
            let rest = bytes.get(bit / 8..).unwrap_or_default();
            let whole =
                rest.first_chunk().map_or_else(|| last_word(rest), |it| u64::from_le_bytes(*it));
            // The top bit is never part of a code, so it can count how far the word has moved.
            *word = whole >> (bit % 8) | 1 << 63;
        }
        for turn in symbols.as_chunks_mut::<STREAMS>().0 {
            for (symbol, word) in turn.iter_mut().zip(&mut words) {
                let [bits, found] = self.0[*word as usize % (1 << MAX_BITS)];
                (*symbol, *word) = (found, word.wrapping_shr(bits.into()));
            }
        }
        next.iter_mut().zip(words).for_each(|(bit, word)| *bit += word.leading_zeros() as usize);
    }
}

#[cold]
fn last_word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// For each symbol: its code in the top bits, and the length of that in the lowest.
#[cfg(not(target_family = "wasm"))]
pub struct EncodeTable([u64; 256]);

#[cfg(not(target_family = "wasm"))]
impl EncodeTable {
    pub fn new(lengths: &[u8]) -> EncodeTable {
        let mut table = [0; _];
        for (symbol, code, bits) in codes(lengths) {
            table[usize::from(symbol)] = u64::from(code) << (64 - bits) | u64::from(bits);
        }
        EncodeTable(table)
    }

    /// Writes the share of one stream from bit `next` of `bytes` on, and returns the bit after it.
    /// `bytes` must have a word to spare.
    #[inline(always)]
    pub fn write(&self, symbols: &[u8], stream: usize, bytes: &mut [u8], next: usize) -> usize {
        // The newest bits are at the top of the word. The lengths land below those that count.
        let (mut byte, mut bits) = (next / 8, next as u64 % 8);
        let mut word = u64::from(bytes[byte]).rotate_right(bits as u32) & !0xff;
        let mut write_round = |round: &[[u8; STREAMS]]| {
            // A round's codes are joined by themselves, so that it need not wait for the last round.
            let (mut codes, mut len) = (0u64, 0u64);
            for turn in round {
                let entry = self.0[usize::from(turn[stream % STREAMS])];
                (codes, len) = (codes.wrapping_shr(entry as u32) | entry, len.wrapping_add(entry));
            }
            (word, bits) = (word.wrapping_shr(len as u32) | codes, bits.wrapping_add(len));
            let whole = word.wrapping_shr((bits as u32).wrapping_neg());
            bytes[byte..byte + 8].copy_from_slice(&whole.to_le_bytes());
            (byte, bits) = (byte + usize::from(bits as u8) / 8, bits % 8);
        };
        let (rounds, rest) = symbols.as_chunks::<STREAMS>().0.as_chunks::<PER_WORD>();
        for round in rounds {
            write_round(round);
        }
        write_round(rest);
        8 * byte + bits as usize
    }
}
