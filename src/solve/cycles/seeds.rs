//! *Seeds*: the open positions that an exit may decide at a later ply.
//!
//! Under dtm an exit's value enters at the ply that its child's distance sets. A dense ply sees
//! that by itself, but a sparse one has to be told. Under dtc every exit counts at ply 1, and no
//! seeds are left after it.

use super::spot::{Arrangement, Lists, Spot};
use crate::index::Sector;
use crate::solve::kernel::{Bits, count};
use crate::solve::metric::Metric;
use crate::solve::sheet::Sheet;
use crate::solve::{Job, SolveError};

/// Seeds are spread over many plies, so this many times more of them count as few.
const SPREAD: u64 = 16;
/// One tile in so many gives their number closely enough.
const SAMPLE: usize = 31;

/// The seeds of each ply.
#[derive(Default)]
pub struct Seeds(Vec<Lists>);

impl Seeds {
    /// Lists the seeds of the plies after `ply`, which is 1 or more, if they are few.
    pub fn list<M: Metric>(
        job: &Job,
        sector: Sector,
        exits: &Sheet<M>,
        not_won: &Sheet<Bits>,
        ply: u8,
    ) -> Result<Option<Seeds>, SolveError> {
        let (mut seeds, loses_later, wins_now) =
            (Seeds::default(), M::holding_exit(ply), M::winning_exit(ply));
        if !M::IS_BYTES {
            return Ok(Some(seeds));
        }
        let grids = &exits.atlas.grids;
        // A position with such an exit cannot be lost yet.
        let pending = |tile: usize| {
            let cells = exits.cells(tile)[..grids[tile].len()].iter().zip(not_won.cells(tile));
            cells.map(move |(exit, &not_won)| {
                let losing = exit.at_least(loses_later) & !exit.at_least(M::DRAW);
                not_won & (losing | exit.at_least(M::DRAW + 1) & !exit.at_least(wins_now))
            })
        };
        let sample =
            (0..grids.len()).step_by(SAMPLE).flat_map(pending).map(|bits| u64::from(count(bits)));
        if !job.is_few(sector, sample.sum::<u64>() * SAMPLE as u64 / SPREAD) {
            return Ok(None);
        }
        let list = |by_ply: &mut Lists, &mut tile: &mut usize, _: Option<&usize>| {
            Spot::list(tile, grids[tile], pending(tile), |spot| {
                let ply = usize::from(M::exit_decides(spot.value(exits)));
                by_ply.resize(by_ply.len().max(ply + 1), Vec::new());
                by_ply[ply].push(spot.arrangement(exits.atlas));
            });
            Ok(())
        };
        for by_ply in job.pass(&mut Vec::from_iter(0..grids.len()), Vec::new, list)? {
            seeds.0.resize(seeds.0.len().max(by_ply.len()), Vec::new());
            seeds.0.iter_mut().zip(by_ply).for_each(|(lists, list)| lists.push(list));
        }
        Ok(Some(seeds))
    }

    /// Whether none are left after `ply`.
    pub fn are_spent(&self, ply: u8) -> bool {
        self.0.len() <= usize::from(ply) + 1
    }

    pub fn of(&self, ply: u8) -> &[Vec<Arrangement>] {
        self.0.get(usize::from(ply)).map_or(&[], Vec::as_slice)
    }
}
