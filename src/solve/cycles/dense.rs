//! A *dense* ply sweeps the whole sector, for when the last one decided many positions.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::Goal;
use super::ledger::{Ledger, TileLog};
use super::spot::{Lists, Spot};
use crate::index::{PlyKind, Sector};
use crate::rules::Protection;
use crate::solve::grid::{Atlas, Colours};
use crate::solve::kernel::{Bits, Cell, Prefetcher};
use crate::solve::lanes::Lanes;
use crate::solve::memory::Scratch;
use crate::solve::metric::Metric;
use crate::solve::sheet::{Sheet, TileMut, Uniform, Values};
use crate::solve::sweep::Sweep;
use crate::solve::{Job, SolveError};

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

/// The positions of `sector` that have no quiet move. `all` is the partner's, with every bit set.
pub fn without_quiet_moves(
    job: &Job,
    sector: Sector,
    all: &Sheet<Bits>,
) -> Result<Vec<Spot>, SolveError> {
    let [own, handed] = [Colours::Own, Colours::HandedOver]
        .map(|colours| &Atlas::of(sector.layout(), colours).grids);
    let sweep = quiet_moves(job, sector, all);
    let spots = job.gather(0..own.len(), |&mut tile, spots| {
        if !job.geometry.slides_within_middle(own[tile].middle) {
            let can_move = sweep.best_handed_over(own[tile]);
            Spot::list(
                tile,
                handed[tile],
                can_move.into_cells(handed[tile]).iter().map(|&bits| !bits),
                |spot| spots.push(spot),
            );
        }
    });
    Ok(spots?.concat())
}

/// Decides the open positions that meet `goal`. A position wins if a quiet move reaches one of
/// `good` or an exit wins by now, and loses if no move reaches one of `good` and no exit holds.
/// The `spent` tiles of `good` are as they were before the last ply. `changed` is the sector's own
/// sheet that shows this outcome. `exits` has their values, or the bit that is [due](super::due).
pub fn decide<M: Metric, C: Cell>(
    job: &Job,
    ledger: &mut Ledger,
    exits: &Sheet<C>,
    (good, spent): (&Sheet<Bits>, &[bool]),
    changed: &mut Sheet<Bits>,
    goal: Goal,
) -> Result<(), SolveError> {
    let (sector, upper_bits) = (ledger.sector, goal.distance() >> 1);
    while upper_bits >> ledger.planes.len() != 0 {
        ledger.planes.push(Sheet::new(job, changed.atlas, Uniform::Worst)?);
    }
    let planes = ledger.planes.iter_mut().enumerate().filter(|(bit, _)| upper_bits >> bit & 1 != 0);
    let mut by_tile = Sheet::side_by_side([changed].into_iter().chain(planes.map(|(_, it)| it)));
    let per_tile = by_tile.len() / ledger.tiles.len();

    let (sweep, own) = (
        Sweep { spent: if goal.wins { spent } else { &[] }, ..quiet_moves(job, sector, good) },
        Atlas::of(sector.layout(), Colours::Own),
    );
    let bar = goal.bar::<M>();
    // An exit that wins outright has had its turn, and then need not be read.
    let exits_count = !goal.wins || goal.ply == 1 || M::winning_exit(goal.ply - 2) != bar;
    // A tile of `changed` and of each plane that this ply marks.
    type Part<'a, 'b> = (&'b mut [TileMut<'a, Bits>], &'b mut TileLog);
    let exits_are = |tile| if exits_count { exits.uniform(tile) } else { Some(Uniform::Worst) };
    let mixed_exits =
        |tile| exits_are(tile).is_none().then(|| &exits.cells(tile)[..own.grids[tile].len()]);
    // A loss needs all its sources, but there is none unless one is new, or an exit runs out.
    let may_change = |tile: usize, log: &TileLog| {
        log.open > 0
            && (goal.wins
                || M::IS_BYTES
                || sweep.reads(own.grids[tile], good.atlas, |of| !spent[of]))
    };
    let prepare = |tile, (tiles, log): &Part, prefetcher: &mut Prefetcher| {
        let is_swept = may_change(tile, log);
        if is_swept {
            tiles.iter().rev().for_each(|of| prefetcher.add(of.cells()));
            prefetcher.add(mixed_exits(tile).unwrap_or_default());
        }
        is_swept
    };
    let decide_tile = |tile: usize, (tiles, log): &mut Part| {
        let (part, planes) = tiles.split_first_mut().expect("`changed` is there");
        if !may_change(tile, log) {
            return 0;
        }
        let (grid, exits_are, mixed_exits) = (*part.grid, exits_are(tile), mixed_exits(tile));
        let reached = match exits_are {
            Some(Uniform::Best) => Values::All(Uniform::Best),
            _ => sweep.best_handed_over(own.grids[tile]),
        };
        match (&reached, goal.wins, exits_are) {
            (Values::All(Uniform::Worst), true, Some(Uniform::Worst))
            | (Values::All(Uniform::Best), false, _) => return 0,
            _ => {}
        }
        let (mut found, mut now) = (reached.into_cells(grid), Scratch::new(grid.len()));
        let count = job.kernels.run(
            #[inline(always)]
            || {
                C::add_at_least(mixed_exits.unwrap_or_default(), bar, &mut found);
                let is_any = newly_decided(&mut found, part.cells(), &mut now, goal);
                if is_any { Lanes::of(grid.lanes).count(&found) } else { 0 }
            },
        );
        if count > 0 {
            part.set(&Values::of(now));
            let found = Values::of(found);
            planes.iter_mut().for_each(|plane| plane.raise(job.kernels, &found));
            (log.open, log.last_dense) = (log.open - count, goal.distance());
            log.last_news[usize::from(goal.wins)] = goal.distance();
        }
        u64::from(count) * sector.layout().tiles()[tile].weight()
    };
    let parts = by_tile.chunks_mut(per_tile);
    let add = |count: &mut u64, tile, part: &mut _| *count += decide_tile(tile, part);
    let counts = sweep.pass_with(own, parts.zip(&mut ledger.tiles), prepare, add)?;
    *ledger.count_mut(goal) += counts.iter().sum::<u64>();
    Ok(())
}

/// Turns the positions that have `reached` something into those that meet `goal` but are not marked
/// so in `old`, and marks them `now`. Returns whether there are any.
#[inline(always)]
fn newly_decided(reached: &mut [Bits], old: &[Bits], now: &mut [Bits], goal: Goal) -> bool {
    // A loss is reaching nothing, and sets its bit. A win clears its bit.
    let (negate, mut any) = (if goal.wins { 0 } else { u64::MAX }, 0);
    // As plain words, so that the compiler takes the widest vectors that there are.
    let [reached, now]: [&mut [u64]; 2] = [must_cast_slice_mut(reached), must_cast_slice_mut(now)];
    for ((found, now), &old) in reached.iter_mut().zip(now).zip(must_cast_slice::<_, u64>(old)) {
        *found = (*found ^ negate) & (old ^ negate);
        (*now, any) = (old ^ *found, any | *found);
    }
    any != 0
}

/// The positions that the last ply decided, if that was a dense one with this `goal`.
pub fn list(
    job: &Job,
    ledger: &Ledger,
    lost: &Sheet<Bits>,
    goal: Goal,
) -> Result<Lists, SolveError> {
    job.gather(0..ledger.tiles.len(), |&mut tile, positions| {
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
        Spot::list(tile, grid, equal.iter().copied(), |spot| {
            positions.push(spot.arrangement(lost.atlas))
        });
    })
}
