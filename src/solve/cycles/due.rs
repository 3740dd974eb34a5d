//! Under dtm, the exits that count at each of the next few plies.
//!
//! A dense ply needs only one bit of each exit's byte. Making those of several plies together saves
//! over half of the traffic to memory.

use std::ops::Range;

use super::Goal;
use crate::solve::kernel::Bits;
use crate::solve::memory::Scratch;
use crate::solve::metric::Metric;
use crate::solve::sheet::{Sheet, Uniform, Values};
use crate::solve::{Job, SolveError};

pub const PLIES: u8 = 8;

#[derive(Default)]
pub struct Due {
    plies: Range<u16>,
    /// For each of those plies, the positions whose exit reaches [its bar](Goal::bar).
    planes: Vec<Sheet<Bits>>,
}

impl Due {
    pub fn at<M: Metric>(
        &mut self,
        job: &Job,
        exits: &Sheet<M>,
        ply: u8,
    ) -> Result<&Sheet<Bits>, SolveError> {
        if !self.plies.contains(&ply.into()) {
            self.plies = ply.into()..u16::from(ply) + u16::from(PLIES);
            while self.planes.len() < PLIES.into() {
                self.planes.push(Sheet::new(job, exits.atlas, Uniform::Worst)?);
            }
            let mut tiles = Sheet::side_by_side(&mut self.planes);
            job.for_each(tiles.chunks_mut(PLIES.into()).enumerate(), |(tile, planes)| {
                for (plane, ply) in planes.iter_mut().zip(ply..=u8::MAX) {
                    plane.set(&reaching(job, exits, *tile, Goal::main(ply).bar::<M>()));
                }
            })?;
        }
        Ok(&self.planes[usize::from(u16::from(ply) - self.plies.start)])
    }
}

/// The positions of `tile` whose exit is worth `bar` or more.
fn reaching<M: Metric>(job: &Job, exits: &Sheet<M>, tile: usize, bar: u8) -> Values<Bits> {
    if let Some(value) = exits.uniform(tile) {
        return Values::All(value);
    }
    let (cells, mut bits) = (exits.cells(tile), Scratch::zeroed(exits.atlas.grids[tile].len()));
    job.kernels.run(
        #[inline(always)]
        || M::add_at_least(cells, bar, &mut bits),
    );
    Values::of(bits)
}
