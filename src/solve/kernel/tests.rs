//! Each kernel against its plain twin, a bit at a time, on every instruction set here.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::values::merge;
use super::{Kernels, RowMerge, SKIP, Transpose};
use crate::index::symmetry::Turn;

fn bit(words: &[u64], at: usize) -> bool {
    words[at / 64] >> (at % 64) & 1 != 0
}

/// Random planes, with thermometer codes where those are expected.
fn random_planes<const D: usize>(len: usize, rng: &mut ChaCha8Rng) -> Vec<u64> {
    let mut words: Vec<u64> = (0..D * len).map(|_| rng.random()).collect();
    if D == 2 {
        (0..len).for_each(|i| words[i] |= words[len + i]);
    }
    words
}

fn values<const D: usize>(planes: &[u64]) -> Vec<u8> {
    let lanes = 64 * planes.len() / D;
    (0..lanes)
        .map(|lane| (0..D).map(|plane| u8::from(bit(planes, plane * lanes + lane)) << plane).sum())
        .collect()
}

#[test]
fn transposing_moves_every_bit() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (kernels, add) in
        Kernels::available().into_iter().flat_map(|kernels| [(kernels, false), (kernels, true)])
    {
        for _ in 0..12 {
            let [rows, columns]: [usize; 2] = [0; 2].map(|_| rng.random_range(1..1100));
            let [width, new_width] = [columns, rows].map(|bits| bits.div_ceil(64));
            let mut offsets = |count: usize, width: usize| {
                let mut offsets: Vec<u32> = (0..count)
                    .map(|i| if i % 9 == 8 { SKIP } else { (i * width) as u32 })
                    .collect();
                offsets.shuffle(&mut rng);
                offsets
            };
            let (sources, targets) = (offsets(rows, width), offsets(columns, new_width));
            let from = random_planes::<1>(rows * width, &mut rng);
            let mut into = random_planes::<1>(columns * new_width, &mut rng);

            let mut plain = into.clone();
            for (column, &target) in
                targets.iter().enumerate().filter(|&(_, &target)| target != SKIP)
            {
                let new_row = &mut plain[target as usize..][..new_width];
                new_row.iter_mut().for_each(|word| *word = if add { *word } else { 0 });
                for (row, &source) in
                    sources.iter().enumerate().filter(|&(_, &source)| source != SKIP)
                {
                    new_row[row / 64] |=
                        u64::from(bit(&from[source as usize..], column)) << (row % 64);
                }
            }
            let transpose = Transpose { sources: &sources, targets: &targets };
            if add {
                transpose.add(kernels, &mut into, &from)
            } else {
                transpose.write(kernels, &mut into, &from)
            }
            assert!(into == plain, "{kernels}: {rows} by {columns}");
        }
    }
}

fn merging_takes_the_greater_value<const D: usize>() {
    const ROWS: u16 = 7;
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for kernels in Kernels::available() {
        for (width, turn) in [1, 2, 3, 5, 8, 10]
            .into_iter()
            .flat_map(|width| Turn::all().map(move |turn| (width, turn)))
        {
            let [mut into, from] =
                [0; 2].map(|_| random_planes::<D>(usize::from(ROWS) * width, &mut rng));
            let pairs: Vec<[u16; 2]> =
                (0..9).map(|_| [0; 2].map(|_| rng.random_range(0..ROWS))).collect();
            let turned_rows: Vec<u16> =
                (0..ROWS).map(|row| (row + u16::from(turn.0)) % ROWS).collect();
            let mask = rng.random();

            let (mut plain, source) = (values::<D>(&into), values::<D>(&from));
            RowMerge { width, pairs: &pairs, turn, turned_rows: &turned_rows, mask: &mask }
                .run::<D>(kernels, &mut into, &from);
            for &[to, from] in &pairs {
                for lane in (0..64 * width).filter(|&lane| bit(&mask, lane)) {
                    let turned = lane / 8 * 8 + usize::from(Turn(lane as u8 % 8).then(turn).0);
                    let value = &mut plain[usize::from(to) * 64 * width + lane];
                    *value = source
                        [usize::from(turned_rows[usize::from(from)]) * 64 * width + turned]
                        .max(*value);
                }
            }
            assert!(values::<D>(&into) == plain, "{kernels}: rows of {width} words under {turn:?}");

            merge::<D>(kernels, &mut into, &from);
            assert!(
                values::<D>(&into)
                    .into_iter()
                    .eq(plain.into_iter().zip(source).map(|(a, b)| a.max(b)))
            );
        }
    }
}

#[test]
fn merging_takes_the_greater_value_at_every_depth() {
    merging_takes_the_greater_value::<1>();
    merging_takes_the_greater_value::<2>();
    merging_takes_the_greater_value::<8>();
}
