//! The counts that a file carries, and that `merels stats` prints, against the verifier's own.

use super::atlas::Tile;
use super::matrix::Matrix;
use super::scale::{Scale, WORST};
use super::slots::Slots;
use crate::table::reader::TableFile;
use crate::verify::report::Fault;
use crate::verify::worth::Measure;

/// How many arrangements, with no symmetry removed, have each byte of a scale.
pub(super) struct Census(Vec<u64>);

impl Census {
    pub fn of(tile: &Tile, best: &Matrix, scale: &Scale) -> Census {
        // Neighbours are mostly equal, and on one counter each would wait for the last.
        let (mut counts, top) = ([[0_u32; 256]; 4], scale.best());
        for row in 0..tile.rows.len() {
            let cells = &best.row(row).as_flattened()[..tile.columns.len()];
            if top <= 3 {
                for byte in WORST..=3 {
                    let count: u16 = cells.iter().map(|&cell| u16::from(cell == byte)).sum();
                    counts[0][usize::from(byte)] += u32::from(count);
                }
                continue;
            }
            let (fours, rest) = cells.as_chunks::<4>();
            for four in fours {
                (0..4).for_each(|i| counts[i][usize::from(four[i])] += 1);
            }
            rest.iter().for_each(|&cell| counts[0][usize::from(cell)] += 1);
        }
        let cells = |byte: u8| counts.iter().map(|part| part[usize::from(byte)]).sum::<u32>();
        let arrangements = |byte| u64::from(cells(byte)) * tile.images.len() as u64;
        Census((WORST..=top).map(arrangements).collect())
    }
}

impl std::iter::Sum for Census {
    fn sum<I: Iterator<Item = Census>>(parts: I) -> Census {
        let add = |a: Census, b: Census| Census(a.0.iter().zip(b.0).map(|(a, b)| a + b).collect());
        parts.reduce(add).unwrap_or(Census(Vec::new()))
    }
}

/// Checks the tallies of a sector's files against its census in each window, in order.
pub(super) fn check(
    slots: &Slots,
    measure: Measure,
    windows: &[(Scale, Census)],
) -> Result<(), Fault> {
    // The ends of a window merge worths, but its running totals are exact up to its last byte,
    // which the next window starts with.
    let mut at_most: Vec<u64> = Vec::new();
    for (scale, Census(counts)) in windows {
        at_most.truncate(scale.first_rung);
        at_most.extend(counts.iter().scan(0, |sum, count| {
            *sum += count;
            Some(*sum)
        }));
    }
    let (mut outcomes, mut distances, mut below) = ([0; 4], [0; 256], 0);
    for (worth, at_most) in measure.ladder().into_iter().zip(at_most) {
        outcomes[usize::from(worth.stored().outcome)] += at_most - below;
        distances[usize::from(worth.stored().distance)] += at_most - below;
        below = at_most;
    }
    compare(&slots.outcomes, &outcomes)?;
    slots.distances.as_ref().map_or(Ok(()), |file| compare(file, &distances))
}

fn compare(file: &TableFile, counted: &[u64]) -> Result<(), Fault> {
    let tally = file.tally();
    let Some(value) = (0..counted.len()).find(|&value| tally[value] != counted[value]) else {
        return Ok(());
    };
    let what = format!("its count of arrangements with the stored value {value}");
    let [found, expected] = [tally[value], counted[value]].map(|count| count.to_string());
    Err(Fault::mismatch(Some(file.path()), &what, found, expected))
}
