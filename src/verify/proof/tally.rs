//! The counts that a file carries, and that `merels stats` prints, against the verifier's own.

use multiversion::multiversion;

use super::atlas::AtlasTile;
use super::matrix::{LANE, Lane};
use super::scale::Scale;
use crate::table::format::Content;
use crate::verify::files::Files;
use crate::verify::report::{Abort, Fault};
use crate::verify::worth::{Equation, Worth};

/// How many arrangements, with no symmetry removed, have each byte. That of zero means nothing.
#[derive(Clone)]
pub(super) struct Census([u64; 256]);

impl Default for Census {
    fn default() -> Census {
        Census([0; 256])
    }
}

impl Census {
    pub fn count(&mut self, tile: &AtlasTile, cells: &[Lane]) {
        let parts = histogram(cells);
        for (byte, sum) in self.0.iter_mut().enumerate() {
            let cells: u32 = parts.iter().map(|part| part[byte]).sum();
            *sum += u64::from(cells) * tile.images.len() as u64;
        }
    }

    pub fn add(&mut self, other: &Census) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, count)| *sum += count);
    }

    fn counts(&self) -> impl Iterator<Item = (u8, u64)> {
        (0..=u8::MAX).zip(self.0).skip(1).filter(|&(_, count)| count > 0)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn histogram(cells: &[Lane]) -> [[u32; 256]; 8] {
    // Neighbours are mostly equal, and on one counter each would wait for the last.
    let mut counts = [[0; 256]; 8];
    for lane in cells {
        if *lane == [lane[0]; LANE] {
            counts[0][usize::from(lane[0])] += LANE as u32;
        } else {
            (0..LANE).for_each(|i| counts[i % 8][usize::from(lane[i])] += 1);
        }
    }
    counts
}

/// The arrangements of a sector with each stored outcome, and with each byte of distance.
pub(super) struct SectorTally {
    outcomes: [u64; 4],
    distances: [u64; 256],
}

impl SectorTally {
    pub fn new() -> SectorTally {
        SectorTally { outcomes: [0; 4], distances: [0; 256] }
    }

    /// The outcomes in one channel of a sector with this many arrangements.
    pub fn of_channel(census: &Census, channel: usize, arrangements: u64) -> SectorTally {
        let mut tally = SectorTally::new();
        for (byte, count) in census.counts() {
            tally.outcomes[usize::from(!byte >> (2 * channel) & 3)] += count;
        }
        // Those with a zero, which cannot be told from padding, are the rest of the wins.
        tally.outcomes[3] += arrangements - tally.outcomes.iter().sum::<u64>();
        tally
    }

    /// Adds the worths that `scale` tells apart, and says whether any are left for a later one.
    pub fn add(&mut self, census: &Census, scale: &Scale) -> bool {
        let mut more = false;
        for (byte, count) in census.counts() {
            let worth: Worth = scale.read(byte).expect("the sector has passed").0;
            if scale.is_ahead(worth) {
                more = true;
            } else if !scale.is_past(worth) {
                self.outcomes[usize::from(worth.stored().outcome)] += count;
                self.distances[usize::from(worth.stored().distance)] += count;
            }
        }
        more
    }

    /// Checks the tallies of the equation's own files.
    pub fn check(&self, files: &Files, equation: Equation) -> Result<(), Abort> {
        for id in equation.tables() {
            let counted =
                if id.content == Content::Outcomes { &self.outcomes[..] } else { &self.distances };
            let file = files.open(id)?;
            let tally = file.tally()?;
            if let Some(value) = (0..counted.len()).find(|&value| tally[value] != counted[value]) {
                let what = format!("its count of arrangements with the stored value {value}");
                let [found, expected] =
                    [tally[value], counted[value]].map(|count| count.to_string());
                return Err(Fault::mismatch(Some(file.path()), &what, found, expected).into());
            }
        }
        Ok(())
    }
}
