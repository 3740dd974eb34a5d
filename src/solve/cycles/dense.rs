//! A *dense* ply sweeps the whole sector, for when the last one decided many positions.

use bytemuck::must_cast_slice;
use rayon::prelude::*;

use super::Goal;
use super::ledger::{Ledger, TileLog};
use super::spot::Spot;
use crate::index::{PlyKind, Sector};
use crate::rules::Protection;
use crate::solve::grid::{Atlas, Colours, Grid};
use crate::solve::kernel::{Bits, Wishes, count};
use crate::solve::lanes::Lanes;
use crate::solve::memory::Scratch;
use crate::solve::metric::Metric;
use crate::solve::sheet::{Sheet, TileMut, Uniform, Values, Ways};
use crate::solve::sweep::Sweep;
use crate::solve::{Job, SolveError, TILES_AT_ONCE};

/// The sweep of the moves that capture nothing. `good` marks the positions that are worth reaching.
fn quiet_moves<'a>(job: &'a Job, sector: Sector, good: &'a Sheet<Bits>) -> Sweep<'a, Bits> {
    Sweep {
        job,
        plies: job.geometry.plies(sector, PlyKind::Move),
        by_mills: [Some(good), None, None, None],
        in_vain: (job.geometry.protection == Protection::Always).then_some(good),
        spent: &[],
    }
}

/// The spots that `list` adds for each of so many tiles.
pub fn spots_in(tiles: usize, list: impl Fn(usize, &mut Vec<Spot>) + Sync) -> Vec<Spot> {
    let add = |mut spots, tile| {
        list(tile, &mut spots);
        spots
    };
    (0..tiles)
        .into_par_iter()
        .with_max_len(TILES_AT_ONCE)
        .fold(Vec::new, add)
        .collect::<Vec<_>>()
        .concat()
}

/// The positions of `sector` that have no quiet move. `all` is the partner's, with every bit set.
pub fn without_quiet_moves(job: &Job, sector: Sector, all: &Sheet<Bits>) -> Vec<Spot> {
    let [own, handed] = [Colours::Own, Colours::HandedOver]
        .map(|colours| &Atlas::of(sector.layout(), colours).grids);
    let sweep = quiet_moves(job, sector, all);
    spots_in(own.len(), |tile, spots| {
        if !job.geometry.slides_within_middle(own[tile].middle) {
            let can_move = sweep.best_handed_over(own[tile]);
            Spot::list(
                tile,
                handed[tile],
                can_move.into_cells(handed[tile]).iter().map(|&bits| !bits),
                spots,
            );
        }
    })
}

/// Decides the open positions that meet `goal`. A position wins if a quiet move reaches one of
/// `good` or an exit wins by now, and loses if no move reaches one of `good` and no exit holds.
/// The `spent` tiles of `good` are as they were before the last ply. `changed` is the sector's own sheet that shows this
/// outcome.
pub fn decide<M: Metric>(
    job: &Job,
    ledger: &mut Ledger,
    exits: &Sheet<M>,
    (good, spent): (&Sheet<Bits>, &[bool]),
    changed: &mut Sheet<Bits>,
    goal: Goal,
) -> Result<(), SolveError> {
    let (sector, upper_bits) = (ledger.sector, goal.distance() >> 1);
    while upper_bits >> ledger.planes.len() != 0 {
        ledger.planes.push(Sheet::new(job, changed.atlas, Ways::One, Uniform::Worst)?);
    }
    let planes = ledger.planes.iter_mut().enumerate().filter(|(bit, _)| upper_bits >> bit & 1 != 0);
    let mut planes: Vec<_> = planes.map(|(_, plane)| plane.tiles_mut().into_iter()).collect();
    let per_tile = planes.len();
    let mut by_tile = Vec::with_capacity(per_tile * ledger.tiles.len());
    for _ in &ledger.tiles {
        by_tile.extend(planes.iter_mut().filter_map(Iterator::next));
    }

    let (sweep, own) = (
        Sweep { spent: if goal.wins { spent } else { &[] }, ..quiet_moves(job, sector, good) },
        Atlas::of(sector.layout(), Colours::Own),
    );
    let bar = if goal.wins { M::winning_exit(goal.ply) } else { M::holding_exit(goal.ply) };
    // An exit that wins outright has had its turn, and then need not be read.
    let exits_count = !goal.wins || goal.ply == 1 || M::winning_exit(goal.ply - 2) != bar;
    type Part<'a, 'b> = ((TileMut<'a, Bits>, &'b mut [TileMut<'a, Bits>]), &'b mut TileLog);
    let decide_tile = |(tile, ((mut part, planes), log)): (usize, Part)| {
        if log.open == 0 || job.check_stop().is_err() {
            return 0;
        }
        let (grid, exits_are) =
            (*part.grid, if exits_count { exits.uniform(tile) } else { Some(Uniform::Worst) });
        // A loss needs all its sources, but there is none unless one is new, or an exit runs out.
        if !goal.wins && !M::IS_BYTES && !sweep.reads(own.grids[tile], good.atlas, |of| !spent[of])
        {
            return 0;
        }
        let mixed_exits = exits_are.is_none().then(|| &exits.cells(tile)[..grid.len()]);
        let own_bits = [&part].into_iter().chain(&*planes).map(|of| must_cast_slice(of.cells()));
        Wishes::make(mixed_exits.map(must_cast_slice).into_iter().chain(own_bits));
        let reached = match exits_are {
            Some(Uniform::Best) => Values::All(Uniform::Best),
            _ => sweep.best_handed_over(own.grids[tile]),
        };
        match (&reached, goal.wins, exits_are) {
            (Values::All(Uniform::Worst), true, Some(Uniform::Worst))
            | (Values::All(Uniform::Best), false, _) => return 0,
            _ => {}
        }
        let mut found = reached.into_cells(grid);
        let count = job.kernels.run(
            #[inline(always)]
            || {
                M::add_at_least(mixed_exits.unwrap_or_default(), bar, &mut found);
                newly_decided(grid, &mut found, part.cells(), goal)
            },
        );
        if count > 0 {
            let mut now = Scratch::new(grid.len());
            for ((now, &old), &found) in now.iter_mut().zip(part.cells()).zip(&*found) {
                *now = old ^ found;
            }
            part.set(job.kernels, &Values::of(now));
            let found = Values::of(found);
            planes.iter_mut().for_each(|plane| plane.raise(job.kernels, &found));
            (log.open, log.last_dense) = (log.open - count, goal.distance());
            log.last_news[usize::from(goal.wins)] = goal.distance();
        }
        u64::from(count) * sector.layout().tiles()[tile].weight()
    };
    let parts = changed.tiles_mut().into_iter().zip(by_tile.chunks_mut(per_tile));
    let parts = own.in_order(0, parts.zip(&mut ledger.tiles)).into_par_iter();
    let count: u64 = parts.with_max_len(TILES_AT_ONCE).map(decide_tile).sum();
    *ledger.count_mut(goal) += count;
    job.check_stop()
}

/// Turns the positions that have `reached` something into those that meet `goal` but are not marked
/// so in `old`. Returns how many they are.
#[inline(always)]
fn newly_decided(grid: Grid, reached: &mut [Bits], old: &[Bits], goal: Goal) -> u32 {
    // A loss is reaching nothing, and sets its bit. A win clears its bit.
    let negate = if goal.wins { Bits::ZERO } else { Bits::MAX };
    reached.iter_mut().zip(old).for_each(|(bits, &old)| *bits = (*bits ^ negate) & (old ^ negate));
    let (distinct, mut total) = (&Lanes::of(grid.lanes).distinct, 0);
    for row in reached.chunks_exact(grid.width) {
        for (&found, &distinct) in row.iter().zip(distinct) {
            total += count(found & distinct);
        }
    }
    total
}

/// The positions that the last ply decided, if that was a dense one with this `goal`.
pub fn list(ledger: &Ledger, lost: &Sheet<Bits>, goal: Goal) -> Vec<Spot> {
    spots_in(ledger.tiles.len(), |tile, spots| {
        if ledger.tiles[tile].last_dense != goal.distance() {
            return;
        }
        let grid = lost.atlas.grids[tile];
        // No distance is greater yet, so no other has all its bits.
        let mut planes = [lost]
            .into_iter()
            .chain(&ledger.planes)
            .enumerate()
            .filter(|(bit, _)| goal.distance() >> bit & 1 != 0)
            .map(|(_, plane)| &plane.cells(tile)[..grid.len()]);
        let mut equal = Scratch::copy_of(planes.next().expect("a distance is above 0"));
        for plane in planes {
            equal.iter_mut().zip(plane).for_each(|(equal, &bits)| *equal &= bits);
        }
        Spot::list(tile, grid, equal.iter().copied(), spots);
    })
}
