//! The kernel that transposes a matrix, in squares of 128 by 128 bits or bytes.
//!
//! It takes its rows from anywhere and puts the new rows anywhere. So the same pass also reorders,
//! turns and recolours both rings of a grid, and interleaves planes into the values of a file.

use std::marker::PhantomData;

use bytemuck::cast;
use wide::u16x8;

use super::cpu::Kernel;
use super::prefetcher::Prefetcher;
use super::vector::{Instructions, Vector, zipped};
use super::{Bits, Cell, Kernels, LANES};

/// Where the 128 rows of a square start.
#[derive(Clone, Copy, Debug)]
pub struct Offsets {
    /// In halves of a [`Bits`], because x86 scales an index by eight for free.
    halves: [u16; LANES],
    greatest: u16,
}

impl Offsets {
    /// Rows that start `stride` times these numbers of [`Bits`] from the first.
    #[inline]
    pub fn new(rows: &[u16; LANES], stride: usize) -> Offsets {
        let (mut halves, mut greatest) = ([u16x8::ZERO; LANES / 8], u16x8::ZERO);
        for (halves, &rows) in halves.iter_mut().zip(rows.as_chunks::<8>().0) {
            *halves = u16x8::from_array(rows) * u16x8::splat(2 * stride as u16);
            greatest = greatest.max(*halves);
        }
        Offsets { halves: cast(halves), greatest: greatest.reduce_max() }
    }
}

/// The rows of a square, each of `WIDTH` [`Bits`], within a slice that is known to hold them all. Checking each of the 256
/// accesses by itself would take a third of the kernel's time.
pub struct Square<'a, Slice, const WIDTH: usize = 1> {
    slice: Slice,
    offsets: &'a Offsets,
}

impl<'a, Slice: AsRef<[Bits]>, const WIDTH: usize> Square<'a, Slice, WIDTH> {
    #[inline(always)]
    pub fn new(slice: Slice, offsets: &'a Offsets) -> Self {
        assert!(usize::from(offsets.greatest) / 2 + WIDTH <= slice.as_ref().len());
        const { assert!(WIDTH > 0) };
        Square { slice, offsets }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn row(&self, row: usize) -> Bits {
        // SAFETY: it is a reference. A plain read would be joined with others, and taken apart slowly.
        let halves = usize::from(unsafe { std::ptr::read_volatile(&self.offsets.halves[row]) });
        // SAFETY: every offset is even, and `new` saw that the greatest is within the slice.
        unsafe { *self.slice.as_ref().as_ptr().byte_add(8 * halves) }
    }
}

impl<const WIDTH: usize> Square<'_, &mut [Bits], WIDTH> {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Bits; WIDTH] {
        let halves = usize::from(self.offsets.halves[row]);
        // SAFETY: as for `row`.
        unsafe { &mut *self.slice.as_mut_ptr().byte_add(8 * halves).cast() }
    }
}

/// Lane `l` of the `j`th piece of the row at `sources[i][r]` becomes lane `r` of the `i`th piece
/// of the row at `targets[j][l]`. A piece is a cell.
pub struct Transposition<'a> {
    pub into: &'a mut [Bits],
    pub from: &'a [Bits],
    pub sources: &'a [Offsets],
    pub targets: &'a [Offsets],
    /// The distance in [`Bits`] from one piece of a row to the next, in `into` and in `from`.
    pub strides: [usize; 2],
}

/// A transposition of cells of the kind `C`.
struct Of<'a, C>(Transposition<'a>, PhantomData<C>);

impl<C: Cell> Kernel for Of<'_, C> {
    #[inline(always)]
    fn run<I: Instructions>(self) {
        self.0.squares::<C, I>();
    }
}

impl Transposition<'_> {
    pub fn run<C: Cell>(self, kernels: Kernels) {
        kernels.launch(Of::<C>(self, PhantomData));
    }

    #[inline(always)]
    fn squares<C: Cell, I: Instructions>(self) {
        let mut prefetcher = Prefetcher::take();
        for (j, targets) in self.targets.iter().enumerate() {
            for (i, sources) in self.sources.iter().enumerate() {
                let (into, from) =
                    (&mut self.into[i * self.strides[0]..], &self.from[j * self.strides[1]..]);
                if !C::IS_BYTES {
                    for part in 0..C::BITS {
                        let from = Square::new(&from[part..], sources);
                        I::flip_bits(
                            Square::new(&mut into[part..], targets),
                            from,
                            &mut prefetcher,
                        );
                    }
                    continue;
                }
                // Half of the rows at a time, since their lines must stay in the cache.
                for half in 0..2 {
                    for part in 0..8 {
                        let (into, from) = (
                            Square::new(&mut into[4 * half..], targets),
                            Square::new(&from[part..], sources),
                        );
                        prefetcher.fetch(1);
                        I::flip_bytes(into, from, [64 * half, 16 * part]);
                    }
                }
            }
        }
        prefetcher.leave();
    }
}

/// First transposes each 8 by 8 bits in its place, and then the bytes.
#[inline(always)]
pub fn bits<V: Vector>(
    mut into: Square<&mut [Bits]>,
    from: Square<&[Bits]>,
    prefetcher: &mut Prefetcher,
) {
    let mut by_bit = [[V::new([Bits::ZERO; 2]); 8]; 8];
    for group in 0..8 {
        prefetcher.fetch(1);
        let mut rows = gather::<V>(&from, 8 * group, LANES / 2);
        exchange::<V, 4>(&mut rows, [0, 1, 2, 3], 0x0f0f);
        exchange::<V, 2>(&mut rows, [0, 1, 4, 5], 0x3333);
        exchange::<V, 1>(&mut rows, [0, 2, 4, 6], 0x5555);
        for (groups, row) in by_bit.iter_mut().zip(rows) {
            groups[group] = row;
        }
    }
    for (bit, rows) in by_bit.iter().enumerate() {
        let rows = zipped(zipped(zipped(*rows)));
        for (pair, row) in rows.iter().enumerate() {
            for (byte, new) in row.crossed().into_iter().enumerate() {
                *into.row_mut(16 * pair + 8 * byte + bit) = [new];
            }
        }
    }
}

/// From rows `i` and `i + 8` of 16 by 16 bytes in each vector, three zips make columns `2i` and
/// `2i + 1`, once they are [crossed](Vector::crossed).
#[inline(always)]
pub fn bytes<V: Vector>(
    mut into: Square<&mut [Bits], 4>,
    from: Square<&[Bits]>,
    first: [usize; 2],
) {
    for part in 0..4 {
        let rows = zipped(zipped(zipped(gather::<V>(&from, first[0] + 16 * part, 8))));
        for (pair, row) in rows.iter().enumerate() {
            for (byte, new) in row.crossed().into_iter().enumerate() {
                into.row_mut(first[1] + 2 * pair + byte)[part] = new;
            }
        }
    }
}

/// Eight rows from `first` on, each beside the row that is `gap` further.
#[inline(always)]
fn gather<V: Vector>(from: &Square<&[Bits]>, first: usize, gap: usize) -> [V; 8] {
    let mut rows = [V::new([Bits::ZERO; 2]); 8];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = V::new([from.row(first + i), from.row(first + i + gap)]);
    }
    rows
}

/// Between rows that are `GAP` apart, exchanges the bits that are `GAP` apart the other way.
#[inline(always)]
fn exchange<V: Vector, const GAP: i32>(rows: &mut [V; 8], uppers: [usize; 4], mask: u16) {
    for upper in uppers {
        let lower = upper + GAP as usize;
        let moved = rows[upper].down::<GAP>().xor(rows[lower]).and(V::new([Bits::splat(mask); 2]));
        rows[upper] = rows[upper].xor(moved.up::<GAP>());
        rows[lower] = rows[lower].xor(moved);
    }
}
