//! Fits a [net](super::net) to a sample of a set, by stochastic gradient descent.
//!
//! It takes only sums and products in a fixed order, which every machine rounds alike, so the same
//! set gives the same model.

use std::array::from_fn;

use multiversion::multiversion;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::net::{INPUTS, LINES, UNITS, chance, sides, spokes};
use super::predict::is_odd;
use crate::index::Sector;
use crate::index::ring::Ring;
use crate::table::format::Content;

/// One slot in so many is an example: after placing, and in Lasker Morris's many other sectors.
/// They are primes, so no column is favoured.
const STRIDES: [usize; 2] = [23, 97];
/// The first step's size for a weight of an input, and of an output. It falls to 0 by the last.
const RATES: [f32; 2] = [0.02, 0.002];
/// The units of the model in a weight of 1: for an input, and for an output.
const SCALES: [f32; 2] = [32.0, 124.0];
/// The scores in a natural logarithm.
const SCORES: f32 = 15.5;

/// A position, and whether it is in the set.
pub type Example = ([Ring; 3], bool);

/// The examples among these `values` of `sector`, which start at the slot `first`.
pub fn examples(sector: Sector, first: u64, values: &[u8]) -> impl Iterator<Item = Example> {
    let (layout, halved) = (sector.layout(), sector.is_halved());
    (0..4 * values.len()).step_by(STRIDES[usize::from(sector.hands != [0, 0])]).filter_map(
        move |offset| {
            let rings = Ring::split(layout.arrangement(first + offset as u64));
            let is_kept = !halved || (0..3).filter(|&i| is_odd(i, rings[i])).count() % 2 == 0;
            is_kept.then(|| (rings, Content::Safe.value(values, offset) == 1))
        },
    )
}

/// The model, after a step for each example.
#[multiversion(targets("x86_64+avx2"))]
pub fn fit(mut examples: Vec<Example>) -> Vec<u8> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    examples.shuffle(&mut rng);
    let mut small = |_| (rng.next_u32() % 301) as f32 / 1000.0 - 0.15;
    let mut inputs: Vec<[f32; UNITS]> = (0..INPUTS).map(|_| from_fn(&mut small)).collect();
    let mut outputs: [f32; UNITS] = from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
    let steps = examples.len();
    for (step, (rings, bit)) in examples.into_iter().enumerate() {
        let lines: [usize; LINES] = bytemuck::cast([
            sides(0, rings[0]),
            sides(1, rings[1]),
            sides(2, rings[2]),
            spokes(rings),
        ]);
        let mut active = [0.0; UNITS];
        for input in lines {
            active.iter_mut().zip(&inputs[input]).for_each(|(sum, weight)| *sum += weight);
        }
        active.iter_mut().for_each(|sum: &mut f32| *sum = if *sum > 0.0 { *sum } else { 0.0 });
        let score: f32 = active.iter().zip(&outputs).map(|(sum, weight)| sum * weight).sum();
        let error = f32::from(bit) - f32::from(chance((score * SCORES) as i32)) / 65536.0;
        let [rate, output_rate] =
            RATES.map(|rate| rate * error * (1.0 - step as f32 / steps as f32));
        let change: [f32; UNITS] =
            from_fn(|unit| if active[unit] > 0.0 { rate * outputs[unit] } else { 0.0 });
        outputs.iter_mut().zip(active).for_each(|(weight, sum)| *weight += output_rate * sum);
        let most = f32::from(i8::MAX) / SCALES[0];
        for input in lines {
            for (weight, change) in inputs[input].iter_mut().zip(change) {
                *weight = (*weight + change).clamp(-most, most);
            }
        }
    }
    let inputs =
        inputs.as_flattened().iter().map(|weight| (weight * SCALES[0]).round() as i8 as u8);
    let outputs = outputs.map(|weight| ((weight * SCALES[1]).round() as i16).to_le_bytes());
    inputs.chain(outputs.into_iter().flatten()).collect()
}
