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
            let mut tiles: Vec<_> = tiles.chunks_mut(PLIES.into()).enumerate().collect();
            let cells = |tile: usize| &exits.cells(tile)[..exits.atlas.grids[tile].len()];
            job.pass(
                &mut tiles,
                || (),
                |(), (tile, planes), _| {
                    for (plane, ply) in planes.iter_mut().zip(ply..=u8::MAX) {
                        let values = exits.uniform(*tile).map_or_else(
                            || {
                                let mut bits = Scratch::zeroed(plane.grid.len());
                                job.kernels.run(
                                    #[inline(always)]
                                    || {
                                        M::add_at_least(
                                            cells(*tile),
                                            Goal::main(ply).bar::<M>(),
                                            &mut bits,
                                        )
                                    },
                                );
                                Values::of(bits)
                            },
                            Values::All,
                        );
                        plane.set(&values);
                    }
                    Ok(())
                },
            )?;
        }
        Ok(&self.planes[usize::from(u16::from(ply) - self.plies.start)])
    }
}
