//! *Exits*: placements, captures, and under a handicap the slides that a placement must answer.
//! They cannot be undone, so they lead to sectors that are solved already, and one sweep finds the
//! best of them.

use std::array::from_fn;
use std::sync::Arc;

use bytemuck::{cast_slice, must_cast_slice};

use super::geometry::Plies;
use super::grid::{Atlas, Colours, Grid};
use super::kernel::Outcomes;
use super::lanes::Lanes;
use super::load::load;
use super::memory::Scratch;
use super::metric::Metric;
use super::save::save;
use super::sheet::{Sheet, Uniform, Values};
use super::shuttle::Corrections;
use super::solved::Solved;
use super::stored::{PackedRows, Planes};
use super::sweep::Sweep;
use super::{Job, SolveError};
use crate::index::{Layout, PlyKind, Sector, Tile};
use crate::rules::Protection;
use crate::table::format::{DRAW, LOSS, WIN};
use crate::table::writer::Unpublished;

/// Where the plies of one kind lead.
pub struct Children<M> {
    /// A ply that takes nothing, if those count.
    pub plain: Option<Arc<Sheet<M>>>,
    /// A ply that closes one mill, two and so on, with the best captures still to make. Further
    /// mills take no more men.
    mills: Vec<Arc<Sheet<M>>>,
}

impl<M: Metric> Children<M> {
    /// Those that close mills. `worth` gives what it is worth to move into a sector.
    pub fn of_mills(
        job: &Job,
        sector: Sector,
        kind: PlyKind,
        mut worth: impl FnMut(Sector) -> Result<Arc<Sheet<M>>, SolveError>,
    ) -> Result<Children<M>, SolveError> {
        let children: Vec<Sector> =
            [sector.after(kind)].into_iter().chain(sector.after_captures(kind)).collect();
        let mut mills = Vec::new();
        for taken in 1..children.len() {
            let mut sheet = worth(children[taken])?;
            for (taken, &landed) in children[..taken].iter().enumerate().rev() {
                // After one capture there may be no man for the next.
                let may_stop = taken > 0 && job.geometry.protection == Protection::Always;
                let in_vain = may_stop.then(|| worth(landed)).transpose()?;
                sheet = best_captures(job, landed, &sheet, in_vain.as_deref())?.into();
            }
            mills.push(sheet);
        }
        Ok(Children { plain: None, mills })
    }

    pub fn sweep<'a>(&'a self, job: &'a Job, plies: &'a Plies) -> Sweep<'a, M> {
        let plain = self.plain.as_deref();
        Sweep {
            job,
            plies,
            by_mills: from_fn(|mills| {
                self.mills.iter().take(mills).next_back().map(Arc::as_ref).or(plain)
            }),
            in_vain: plain.filter(|_| job.geometry.protection == Protection::Always),
            spent: &[],
        }
    }
}

/// Solves a sector in which every ply is an exit, and writes its table.
pub fn solve<M: Metric>(job: &Job, sector: Sector) -> Result<Unpublished, SolveError> {
    let kind = if sector.is_placing() { PlyKind::Place } else { PlyKind::Move };
    let (children, own) =
        (children::<M>(job, sector, kind)?, Atlas::of(sector.layout(), Colours::Own));
    let sweep = children.sweep(job, job.geometry.plies(sector, kind));
    let corrections = Corrections::find(&sweep, sector)?;
    let mut solved = Solved::new(job, sector)?;
    let tallies = sweep.pass(own, solved.unfilled(job), |tally: &mut Vec<_>, number, part| {
        let (tile, swept) = (part.tile, sweep.best_handed_over(own.grids[number]));
        let values = corrections.apply(number, swept);
        tally.resize(1 << M::BITS, 0);
        part.fill(job, |slots| {
            store(job, tile, &values, slots, tally);
            Some(values)
        });
    })?;
    let sum = |value: usize| tallies.iter().map(|tally| tally[value]).sum();
    save(job, solved, &Vec::from_iter((0..1 << M::BITS).map(sum)))
}

/// The value of each position's best exit, or 0 if it has none, handed over.
pub fn best<M: Metric>(job: &Job, sector: Sector) -> Result<Sheet<M>, SolveError> {
    let [own, handed] =
        [Colours::Own, Colours::HandedOver].map(|colours| Atlas::of(sector.layout(), colours));
    let mut best = Sheet::new(job, handed, Uniform::Worst)?;
    for kind in sector.kinds_of_ply() {
        let children = children::<M>(job, sector, kind)?;
        let sweep = children.sweep(job, job.geometry.plies(sector, kind));
        let corrections = Corrections::find(&sweep, sector)?;
        sweep.pass(own, best.tiles_mut(), |(), number, tile| {
            if tile.uniform() != Some(Uniform::Best) {
                let swept = sweep.best_handed_over(own.grids[number]);
                tile.raise(job.kernels, &corrections.apply(number, swept));
            }
        })?;
    }
    Ok(best)
}

fn children<M: Metric>(
    job: &Job,
    sector: Sector,
    kind: PlyKind,
) -> Result<Children<M>, SolveError> {
    let mills = Children::of_mills(job, sector, kind, |child| load(job, child, 0))?;
    let (child, is_exit) = (sector.after(kind), kind == PlyKind::Place || !sector.has_dtc());
    let plain = is_exit.then(|| load(job, child, 0)).transpose()?;
    // It is often the next sector's child by a capture.
    if let Some(sheet) = plain.as_ref().filter(|_| !sector.has_dtc()) {
        job.kept.insert(child, sheet.clone());
    }
    Ok(Children { plain, ..mills })
}

/// What it is worth to close a mill and so reach each position of `landed`, with a capture still
/// to make. `after` has the positions with one man fewer.
fn best_captures<M: Metric>(
    job: &Job,
    landed: Sector,
    after: &Sheet<M>,
    in_vain: Option<&Sheet<M>>,
) -> Result<Sheet<M>, SolveError> {
    let landed = Layout::of(landed.morris.board(), [landed.men[1], landed.men[0]]);
    let mut sheet = Sheet::new(job, Atlas::of(landed, Colours::Own), Uniform::Worst)?;
    let from_mill = (job.geometry.protection == Protection::Never).then_some(after);
    let (plies, by_mills) = (&job.geometry.capturing, [Some(after), from_mill, None, None]);
    let sweep = Sweep { job, plies, by_mills, in_vain, spent: &[] };
    sweep.pass(sheet.atlas, sheet.tiles_mut(), |(), _, tile| {
        if job.geometry.may_hold_mill(*tile.grid) {
            tile.set(&sweep.best(*tile.grid));
        }
    })?;
    Ok(sheet)
}

/// Writes the slots of `tile`, and counts its arrangements by their values.
fn store<M: Metric>(
    job: &Job,
    tile: &Tile,
    values: &Values<M>,
    stored: &mut [u8],
    tally: &mut [u64],
) {
    let relabel = Grid::handover(tile.middle);
    let grid = Grid::of(tile, relabel);
    let mut add = |value: u8, positions: u32| {
        tally[usize::from(value)] += tile.weight() * u64::from(positions)
    };
    let cells = match values {
        Values::Mixed(cells) => cells,
        Values::All(value) => {
            stored.fill(M::to_file(value.bits().as_array()[0] as u8));
            return add(M::CONTENT.value(stored, 0), grid.positions());
        }
    };
    let mut rows =
        PackedRows::new(job.kernels, tile, relabel, Planes::of::<M>(), must_cast_slice(cells));
    job.kernels.run(
        #[inline(always)]
        || {
            if M::IS_BYTES {
                rows.bytes_mut().iter_mut().for_each(|byte| *byte = M::to_file(*byte));
                count_bytes(rows.rows(), add);
            } else {
                let [not_lost, won] = count_outcomes(grid, cast_slice(cells));
                add(LOSS, grid.positions() - not_lost);
                add(DRAW, not_lost - won);
                add(WIN, won);
            }
        },
    );
    rows.store(stored);
}

#[inline(always)]
fn count_outcomes(grid: Grid, cells: &[Outcomes]) -> [u32; 2] {
    let (lanes, mut planes) = (Lanes::of(grid.lanes), Scratch::new(2 * grid.len()));
    let (not_lost, won) = planes.split_at_mut(grid.len());
    for ((not_lost, won), &[holds, wins]) in not_lost.iter_mut().zip(&mut *won).zip(cells) {
        (*not_lost, *won) = (holds, holds & wins);
    }
    [lanes.count(not_lost), lanes.count(won)]
}

#[inline(always)]
fn count_bytes<'a>(rows: impl Iterator<Item = &'a [u8]>, mut add: impl FnMut(u8, u32)) {
    // Neighbours are often equal, and would wait for each other on one counter.
    let mut counts = [[0u32; 256]; 4];
    for row in rows {
        let (fours, rest) = row.as_chunks::<4>();
        for four in fours {
            (0..4).for_each(|i| counts[i][usize::from(four[i])] += 1);
        }
        rest.iter().for_each(|&value| counts[0][usize::from(value)] += 1);
    }
    for value in 0..=u8::MAX {
        add(value, counts.iter().map(|counts| counts[usize::from(value)]).sum());
    }
}
