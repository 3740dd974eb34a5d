//! The kernel that makes one move in a whole grid of positions: it merges rows into rows.

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use wide::u8x16;

use super::cpu::Kernel;
use super::vector::{TURNED_WORDS, Vector};
use super::{Bits, Cell, Mask};
use crate::index::symmetry::Turn;

/// Makes each of `merges` in the grid `into`.
pub struct RowMerge<'a, C> {
    pub into: &'a mut [C],
    /// Cells in a row.
    pub width: usize,
    pub merges: &'a [Merge<'a, C>],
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
    fn run<V: Vector>(self) {
        match self.width {
            1 => self.at_width::<V, 1>(),
            2 => self.at_width::<V, 2>(),
            3 => self.at_width::<V, 3>(),
            4 => self.at_width::<V, 4>(),
            5 => self.at_width::<V, 5>(),
            width => unreachable!("no family of rings takes {width} cells"),
        }
    }
}

impl<C: Cell> RowMerge<'_, C> {
    /// Gives each turn a loop of its own, where that makes it quicker.
    #[inline(always)]
    fn at_width<V: Vector, const WIDTH: usize>(self) {
        let into = self.into.as_chunks_mut::<WIDTH>().0;
        for merge in self.merges {
            match merge.turn.0 {
                0 => merge.rows::<V, WIDTH, false>(into, Turn::IDENTITY),
                turn if V::TURNS_FREELY || C::IS_BYTES => {
                    merge.rows::<V, WIDTH, true>(into, Turn(turn))
                }
                1 => merge.rows::<V, WIDTH, true>(into, Turn(1)),
                2 => merge.rows::<V, WIDTH, true>(into, Turn(2)),
                3 => merge.rows::<V, WIDTH, true>(into, Turn(3)),
                4 => merge.rows::<V, WIDTH, true>(into, Turn(4)),
                5 => merge.rows::<V, WIDTH, true>(into, Turn(5)),
                6 => merge.rows::<V, WIDTH, true>(into, Turn(6)),
                _ => merge.rows::<V, WIDTH, true>(into, Turn(7)),
            }
        }
    }
}

impl<C: Cell> Merge<'_, C> {
    #[inline(always)]
    fn rows<V: Vector, const WIDTH: usize, const TURNED: bool>(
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
                raise_bytes(
                    must_cast_slice_mut(into),
                    must_cast_slice(from),
                    must_cast_slice(&mask),
                    turn,
                );
            } else {
                let (into, from) = (must_cast_slice_mut(into), must_cast_slice(from));
                raise_bits::<V, TURNED>(into, from, must_cast_slice(&mask), turn);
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

#[inline(always)]
fn raise_bytes(into: &mut [u8x16], from: &[u8x16], mask: &[u8x16], turn: Turn) {
    if turn == Turn::IDENTITY {
        // As plain bytes, so that the compiler takes the widest vectors that there are.
        let (from, mask): (&[u8], &[u8]) = (must_cast_slice(from), must_cast_slice(mask));
        let all = must_cast_slice_mut::<_, u8>(into).iter_mut().zip(from).zip(mask);
        return all.for_each(|((into, from), mask)| *into = (from & mask).max(*into));
    }
    let order = &TURNED_WORDS[usize::from(turn.0 & 7)];
    for (cell, into) in into.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (part, into) in into.iter_mut().enumerate() {
            *into = into.max(from[8 * cell + order[part] % 8] & mask[8 * cell + part]);
        }
    }
}
