//! Each kernel against its plain twin, a value at a time, on every instruction set here.

use std::array::from_fn;

use bytemuck::{cast, must_cast_slice, must_cast_slice_mut};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::index::symmetry::Turn;

fn random_bits(rng: &mut ChaCha8Rng) -> Bits {
    cast(rng.random::<u128>())
}

fn random_cells<C: Cell>(len: usize, rng: &mut ChaCha8Rng) -> Vec<C> {
    let mut cells = vec![C::zeroed(); len];
    for cell in must_cast_slice_mut::<C, Bits>(&mut cells).chunks_mut(C::BITS) {
        cell.fill_with(|| random_bits(rng));
        if let [not_lost, won] = cell {
            *not_lost |= *won;
        }
    }
    cells
}

fn values<C: Cell>(cells: &[C]) -> Vec<u8> {
    cells.iter().flat_map(|cell| (0..LANES).map(|lane| cell.value(lane))).collect()
}

fn shuffled(len: usize, rng: &mut ChaCha8Rng) -> Vec<u16> {
    let mut numbers: Vec<u16> = (0..len as u16).collect();
    numbers.shuffle(rng);
    numbers
}

fn merging_has_its_twin<C: Cell>(kernels: Kernels, rng: &mut ChaCha8Rng) {
    const ROWS: usize = 12;
    for (width, turn) in
        (1..=MAX_WIDTH).flat_map(|width| (0..8).map(move |turn| (width, Turn(turn))))
    {
        let [mut into, from] = [(); 2].map(|()| random_cells::<C>(ROWS * width, rng));
        let (mask, turned_rows): (Mask, _) = (from_fn(|_| random_bits(rng)), shuffled(ROWS, rng));
        let pairs: [[u16; 2]; 20] = from_fn(|_| from_fn(|_| rng.random_range(0..ROWS as u16)));

        let (mut plain, source, counts) = (values(&into), values(&from), values(&mask));
        for [to, row] in pairs.map(|pair| pair.map(usize::from)) {
            let row = if turn == Turn::IDENTITY { row } else { turned_rows[row].into() };
            for lane in (0..width * LANES).filter(|&lane| counts[lane] == 1) {
                let (cell, own_turn, class) =
                    (lane / LANES, Turn((lane % LANES / 16) as u8), lane % 16);
                let image = LANES * cell + 16 * usize::from(own_turn.then(turn).0) + class;
                let old = &mut plain[to * width * LANES + lane];
                *old = source[row * width * LANES + image].max(*old);
            }
        }
        let (from, pairs, turned_rows, mask) = (&from, &pairs, &turned_rows, &mask);
        let merge = Merge { from, pairs, turn, turned_rows, mask };
        kernels.launch(RowMerge { into: &mut into, width, merge });
        assert!(values(&into) == plain, "{kernels}, {} bits, width {width}, {turn:?}", C::BITS);
    }
}

fn transposing_has_its_twin<C: Cell>(kernels: Kernels, rng: &mut ChaCha8Rng) {
    for [new_width, width] in [[1, 1], [2, 3], [3, 1]] {
        let [mut into, from] = [(); 2].map(|()| random_cells::<C>(LANES * width * new_width, rng));
        let [sources, targets] = [new_width, width].map(|cells| shuffled(LANES * cells, rng));

        let (mut plain, source) = (values(&into), values(&from));
        for (new_lane, &row) in sources.iter().enumerate() {
            for (lane, &new_row) in targets.iter().enumerate() {
                plain[usize::from(new_row) * new_width * LANES + new_lane] =
                    source[usize::from(row) * width * LANES + lane];
            }
        }
        let offsets = |rows: &[u16], width: usize| -> Vec<Offsets> {
            rows.as_chunks().0.iter().map(|rows| Offsets::new(rows, width * C::BITS)).collect()
        };
        Transposition {
            into: must_cast_slice_mut(&mut into),
            from: must_cast_slice(&from),
            sources: &offsets(&sources, width),
            targets: &offsets(&targets, new_width),
            strides: [C::BITS; 2],
        }
        .run::<C>(kernels);
        assert!(values(&into) == plain, "{kernels}, {} bits, {width} by {new_width}", C::BITS);
    }
}

#[test]
fn merging_raises_each_lane_to_its_image() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for kernels in Kernels::available() {
        merging_has_its_twin::<Bits>(kernels, rng);
        merging_has_its_twin::<Outcomes>(kernels, rng);
        merging_has_its_twin::<Bytes>(kernels, rng);
    }
}

#[test]
fn transposing_moves_every_value() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for kernels in Kernels::available() {
        transposing_has_its_twin::<Bits>(kernels, rng);
        transposing_has_its_twin::<Outcomes>(kernels, rng);
        transposing_has_its_twin::<Bytes>(kernels, rng);
    }
}

#[test]
fn bytes_compare_lane_by_lane() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for bar in 1..=u8::MAX {
        let cell = random_cells::<Bytes>(1, rng);
        let plain: Vec<u8> = values(&cell).iter().map(|&value| u8::from(value >= bar)).collect();
        assert_eq!(values(&[cell[0].at_least(bar)]), plain);
    }
}

#[test]
#[should_panic = "offsets.greatest"]
fn a_transposition_stays_within_its_slices() {
    let offsets = &[Offsets::new(&from_fn(|row| row as u16), 1)];
    let (into, from) = (&mut [Bits::ZERO; LANES - 1], &[Bits::ZERO; LANES]);
    Transposition { into, from, sources: offsets, targets: offsets, strides: [1; 2] }
        .run::<Bits>(Kernels::fastest());
}
