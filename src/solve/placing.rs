//! The placing phase. It has no cycles, so a sector takes one sweep over its children.

use rayon::prelude::*;

use super::load::load;
use super::metric::Metric;
use super::planes::{Block, View};
use super::save::save;
use super::sweep::{Mills, Sweeper};
use super::{Job, SolveError, TILES_AT_ONCE};
use crate::index::{Layout, Sector};

/// Solves placing sectors. One sector's quiet child is the next one's child by capture, so it is
/// kept, and each file is read once.
#[derive(Default)]
pub struct Placing<const D: usize> {
    kept: Option<(Sector, View<D>)>,
}

impl<const D: usize> Placing<D> {
    pub fn solve(&mut self, job: &Job, sector: Sector) -> Result<(), SolveError> {
        let (quiet_child, capture_child) = sector.children();
        let landed = Layout::of([sector.men[0] + 1, sector.men[1]]);
        let kept = self.kept.take().filter(|(kept, _)| Some(*kept) == capture_child);
        let mills = match (kept, capture_child) {
            (Some((_, view)), _) => Some(best_captures(job, landed, &view)?),
            (None, Some(child)) => Some(best_captures(job, landed, &load(job, child)?)?),
            (None, None) => None,
        };
        let quiet = load::<D>(job, quiet_child)?;
        let sources = match &mills {
            Some(mills) => vec![(Mills::Without, &quiet), (Mills::With, mills)],
            None => vec![(Mills::Either, &quiet)],
        };
        let tiles = sector.layout().tiles();
        let place = |sweeper: &mut Sweeper<D>, number: usize, planes: &mut [u64]| {
            sweeper.moves(sector, Block::of(&tiles[number]), &sources, planes);
        };
        save(job, sector, Metric::<D>::CONTENT, place, Metric::<D>::to_file)?;
        self.kept = Some((quiet_child, quiet));
        Ok(())
    }
}

/// What it is worth to close a mill and so reach each position of `landed`, with the capture
/// still to make. `after` is the view of the positions with one man fewer.
pub fn best_captures<const D: usize>(
    job: &Job,
    landed: &Layout,
    after: &View<D>,
) -> Result<View<D>, SolveError> {
    let mut view = View::new(&job.pool, landed.tiles().iter().map(Block::of))?;
    view.parts_mut()
        .into_par_iter()
        .zip(landed.tiles())
        .with_max_len(TILES_AT_ONCE)
        .try_for_each_init(
            || Sweeper::<D>::new(job.kernels),
            |sweeper, (part, tile)| {
                let block = Block::of(tile);
                sweeper.captures(block, after, &mut part[..D * block.len()]);
                sweeper.flipper.complete::<D>(block, part);
                job.check_stop()
            },
        )?;
    Ok(view)
}
