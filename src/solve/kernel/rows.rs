//! The kernel that makes one move in a whole grid of positions: it merges rows into rows.

use bytemuck::{cast_mut, cast_ref, must_cast_slice, must_cast_slice_mut};

use super::cpu::Kernel;
use super::vector::{Instructions, Vector};
use super::{Bits, Bytes, Cell, Mask, Prefetcher};
use crate::index::symmetry::Turn;

/// Makes a merge in the grid `into`.
pub struct RowMerge<'a, C> {
    pub into: &'a mut [C],
    /// Cells in a row.
    pub width: usize,
    pub merge: Merge<'a, C>,
}

/// For each pair `[to, source]`, raises row `to` to row `source` of `from`, in the lanes of `mask`.
/// `from` is stored under `turn`, which applies to rows and lanes alike.
pub struct Merge<'a, C> {
    pub from: &'a [C],
    pub pairs: &'a [[u16; 2]],
    pub turn: Turn,
    /// Where `turn` takes each source row.
    pub turned_rows: &'a [u16],
    pub mask: &'a Mask,
}

impl<C: Cell> Kernel for RowMerge<'_, C> {
    #[inline(always)]
    fn run<I: Instructions>(self) {
        match self.width {
            1 => self.at_width::<I, 1>(),
            2 => self.at_width::<I, 2>(),
            3 => self.at_width::<I, 3>(),
            4 => self.at_width::<I, 4>(),
            5 => self.at_width::<I, 5>(),
            width => unreachable!("no family of rings takes {width} cells"),
        }
    }
}

impl<C: Cell> RowMerge<'_, C> {
    /// Gives each turn a loop of its own, where that makes it quicker.
    #[inline(always)]
    fn at_width<I: Instructions, const WIDTH: usize>(self) {
        let into = self.into.as_chunks_mut::<WIDTH>().0;
        let (merge, mut prefetcher) = (self.merge, Prefetcher::take());
        prefetcher.fetch(merge.pairs.len() * (2 + WIDTH * C::BITS) / 64);
        prefetcher.leave();
        match merge.turn.0 {
            0 => merge.rows::<I, WIDTH, false>(into, Turn::IDENTITY),
            turn if I::Vector::TURNS_FREELY || C::IS_BYTES => {
                merge.rows::<I, WIDTH, true>(into, Turn(turn))
            }
            1 => merge.rows::<I, WIDTH, true>(into, Turn(1)),
            2 => merge.rows::<I, WIDTH, true>(into, Turn(2)),
            3 => merge.rows::<I, WIDTH, true>(into, Turn(3)),
            4 => merge.rows::<I, WIDTH, true>(into, Turn(4)),
            5 => merge.rows::<I, WIDTH, true>(into, Turn(5)),
            6 => merge.rows::<I, WIDTH, true>(into, Turn(6)),
            _ => merge.rows::<I, WIDTH, true>(into, Turn(7)),
        }
    }
}

impl<C: Cell> Merge<'_, C> {
    #[inline(always)]
    fn rows<I: Instructions, const WIDTH: usize, const TURNED: bool>(
        &self,
        into: &mut [[C; WIDTH]],
        turn: Turn,
    ) {
        let mut mask = [C::zeroed(); WIDTH];
        for (cell, &bits) in mask.iter_mut().zip(self.mask) {
            *cell = C::from_mask(bits);
        }
        let (from, turned_rows) = (self.from.as_chunks::<WIDTH>().0, self.turned_rows);
        for &[to, source] in self.pairs {
            let source = if TURNED { turned_rows[usize::from(source)] } else { source };
            let (into, from) = (&mut into[usize::from(to)], &from[usize::from(source)]);
            if C::IS_BYTES {
                for ((into, from), mask) in into.iter_mut().zip(from).zip(&mask) {
                    let [from, mask]: [&Bytes; 2] = [cast_ref(from), cast_ref(mask)];
                    I::raise_bytes(cast_mut(into), from, mask, turn);
                }
            } else {
                let (into, from) = (must_cast_slice_mut(into), must_cast_slice(from));
                raise_bits::<I::Vector, TURNED>(into, from, must_cast_slice(&mask), turn);
            }
        }
    }
}

#[inline(always)]
fn raise_bits<V: Vector, const TURNED: bool>(
    into: &mut [Bits],
    from: &[Bits],
    mask: &[Bits],
    turn: Turn,
) {
    let (pairs, odd) = into.as_chunks_mut::<2>();
    for (i, into) in pairs.iter_mut().enumerate() {
        let new = V::load(&from.as_chunks().0[i]);
        let new = if TURNED { new.turned(turn) } else { new };
        V::load(into).or(new.and(V::load(&mask.as_chunks().0[i]))).store(into);
    }
    if let ([into], [.., from], [.., mask]) = (odd, from, mask) {
        let new = if TURNED { V::new([*from; 2]).turned(turn).halves()[0] } else { *from };
        *into |= new & *mask;
    }
}
