//! A *cell* holds the values of 128 positions that differ only in one ring.
//!
//! Those are 16 classes of rings, each under all eight turns: *lane* `16 * turn + class`. So to
//! turn every ring of a cell is just to reorder its eight parts.
//!
//! A value is greater the better it is for the mover, and 0 also stands for "no such move".

use bytemuck::{Pod, cast, cast_ref, must_cast_slice, must_cast_slice_mut};
use wide::{u8x16, u16x8, u64x2};

/// The lanes of a cell.
pub const LANES: usize = 128;

/// A bit for each lane.
pub type Bits = u16x8;
/// Two planes of bits: "does not lose" and "wins". So a loss is 0, a draw 1 and a win 3, and the
/// greater of two values is their OR. In [the pocket's game](crate::solve::pocket) the planes are
/// independent, so a value may be 2, and only [`Cell::at_least`] can compare it.
pub type Outcomes = [Bits; 2];
/// A byte for each lane.
pub type Bytes = [u8x16; 8];

pub trait Cell: Pod + PartialEq + Send + Sync {
    /// The bits of one value.
    const BITS: usize = size_of::<Self>() / size_of::<Bits>();
    /// Whether its values are whole bytes, and not planes of bits.
    const IS_BYTES: bool = Self::BITS == 8;

    /// The greatest value in the lanes of `mask`, and 0 in the others.
    fn from_mask(mask: Bits) -> Self;
    /// The lanes whose value is `bar` or more, for a `bar` that is a value above 0.
    fn at_least(&self, bar: u8) -> Bits;
    fn value(&self, lane: usize) -> u8;

    /// Whether one lane is [at least](Cell::at_least) `bar`.
    #[inline(always)]
    fn reaches(&self, lane: usize, bar: u8) -> bool {
        self.at_least(bar).value(lane) == 1
    }

    /// Adds to `lanes` those that are [at least](Cell::at_least) `bar` in `cells`.
    #[inline(always)]
    fn add_at_least(cells: &[Self], bar: u8, lanes: &mut [Bits]) {
        lanes.iter_mut().zip(cells).for_each(|(lanes, cell)| *lanes |= cell.at_least(bar));
    }
}

/// The number of lanes that are set.
#[inline(always)]
pub fn count(bits: Bits) -> u32 {
    cast::<Bits, [u64; 2]>(bits).map(u64::count_ones).iter().sum()
}

/// Gives each lane of `cells` the greater of its value and that in `others`.
#[inline(always)]
pub fn raise<C: Cell>(cells: &mut [C], others: &[C]) {
    // As plain bytes, so that the compiler takes the widest vectors that there are.
    let bytes =
        must_cast_slice_mut::<C, u8>(cells).iter_mut().zip(must_cast_slice::<C, u8>(others));
    bytes.for_each(|(byte, &other)| {
        *byte = if C::IS_BYTES { other.max(*byte) } else { other | *byte }
    });
}

impl Cell for Bits {
    #[inline(always)]
    fn from_mask(mask: Bits) -> Self {
        mask
    }

    #[inline(always)]
    fn at_least(&self, _: u8) -> Bits {
        *self
    }

    #[inline(always)]
    fn value(&self, lane: usize) -> u8 {
        (self.as_array()[lane / 16] >> (lane % 16) & 1) as u8
    }
}

impl Cell for Outcomes {
    #[inline(always)]
    fn from_mask(mask: Bits) -> Self {
        [mask; 2]
    }

    #[inline(always)]
    fn at_least(&self, bar: u8) -> Bits {
        self[usize::from(bar > 1)]
    }

    #[inline(always)]
    fn value(&self, lane: usize) -> u8 {
        self[0].value(lane) | self[1].value(lane) << 1
    }
}

impl Cell for Bytes {
    #[inline(always)]
    fn from_mask(mask: Bits) -> Self {
        let own_bit: u8x16 = cast(u64x2::splat(0x8040_2010_0804_0201));
        let mut cell = [u8x16::ZERO; 8];
        for (part, word) in cell.iter_mut().zip(mask.to_array()) {
            let copies = [word as u8, (word >> 8) as u8];
            let copies: u8x16 = cast([[copies[0]; 8], [copies[1]; 8]]);
            *part = (copies & own_bit).simd_eq(own_bit);
        }
        cell
    }

    #[inline(always)]
    fn at_least(&self, bar: u8) -> Bits {
        let mut lanes = [Bits::ZERO];
        Self::add_at_least(std::slice::from_ref(self), bar, &mut lanes);
        lanes[0]
    }

    #[inline(always)]
    fn add_at_least(cells: &[Self], bar: u8, lanes: &mut [Bits]) {
        let bits = |part: u8x16| part.max(u8x16::splat(bar)).simd_eq(part).to_bitmask();
        // By fours, which the compiler joins where vectors are that wide.
        let fours = cells.as_flattened().as_chunks().0;
        for (word, &[a, b, c, d]) in must_cast_slice_mut::<_, u64>(lanes).iter_mut().zip(fours) {
            *word |= u64::from(bits(a) | bits(b) << 16) | u64::from(bits(c) | bits(d) << 16) << 32;
        }
    }

    #[inline(always)]
    fn value(&self, lane: usize) -> u8 {
        cast_ref::<Bytes, [u8; LANES]>(self)[lane]
    }

    #[inline(always)]
    fn reaches(&self, lane: usize, bar: u8) -> bool {
        self.value(lane) >= bar
    }
}
