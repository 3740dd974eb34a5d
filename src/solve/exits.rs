//! *Exits*: placements, captures, and under a handicap the slides that a placement must answer.
//! They cannot be undone, so they lead to sectors that are solved already, and one sweep finds the
//! best of them.

use std::array::from_fn;
use std::sync::Arc;

use bytemuck::{cast_slice, must_cast_slice};
use rayon::prelude::*;

use super::geometry::Plies;
use super::grid::{Atlas, Colours, Grid};
use super::kernel::{Outcomes, count};
use super::lanes::{Lanes, Relabel};
use super::load::load;
use super::metric::Metric;
use super::save::save;
use super::sheet::{Sheet, Uniform, Values, Ways};
use super::shuttle::Corrections;
use super::stored::{PackedRows, Planes};
use super::sweep::Sweep;
use super::{Job, SolveError, TILES_AT_ONCE};
use crate::index::{Layout, PlyKind, Sector, Tile};
use crate::rules::Protection;
use crate::table::format::{DRAW, LOSS, WIN};

/// Sweeps exits. One sector's child by a placement is often the next one's child by a capture, so
/// it is kept, and not read again.
pub struct Exits<M> {
    kept: Option<(Sector, Arc<Sheet<M>>)>,
}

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

impl<M: Metric> Exits<M> {
    pub fn new() -> Exits<M> {
        Exits { kept: None }
    }

    /// Solves a sector in which every ply is an exit, and writes its table.
    pub fn solve(&mut self, job: &Job, sector: Sector) -> Result<(), SolveError> {
        let kind = if sector.is_placing() { PlyKind::Place } else { PlyKind::Move };
        let children = self.children(job, sector, kind)?;
        let sweep = children.sweep(job, job.geometry.plies(sector, kind));
        let corrections = Corrections::find(&sweep, sector, Colours::Own)?;
        save(job, sector, M::CONTENT, vec![0; 1 << M::BITS], |number, stored, tally| {
            let tile = &sector.layout().tiles()[number];
            let values = corrections.apply(number, sweep.best(Grid::of(tile, Relabel::Same)));
            store(job, tile, &values, stored, tally);
        })?;
        self.kept = children.plain.map(|sheet| (sector.after(kind), sheet));
        Ok(())
    }

    /// The value of each position's best exit, or 0 if it has none, handed over.
    pub fn best(job: &Job, sector: Sector) -> Result<Sheet<M>, SolveError> {
        let [own, handed] =
            [Colours::Own, Colours::HandedOver].map(|colours| Atlas::of(sector.layout(), colours));
        let mut best = None;
        for kind in sector.kinds_of_ply() {
            let children = Exits::new().children(job, sector, kind)?;
            let sweep = children.sweep(job, job.geometry.plies(sector, kind));
            let corrections = Corrections::find(&sweep, sector, Colours::HandedOver)?;
            // Made only now, when the child by a capture has given its memory back.
            let best = match &mut best {
                Some(best) => best,
                none => none.insert(Sheet::new(job, handed, Ways::One, Uniform::Worst)?),
            };
            let tiles = own.in_order(0, best.tiles_mut()).into_par_iter();
            tiles.with_max_len(TILES_AT_ONCE).try_for_each(|(number, mut tile)| {
                if tile.uniform() != Some(Uniform::Best) {
                    let swept = sweep.best_handed_over(own.grids[number]);
                    tile.raise(job.kernels, &corrections.apply(number, swept));
                }
                job.check_stop()
            })?;
        }
        Ok(best.expect("every sector has some kind of ply"))
    }

    fn children(
        &mut self,
        job: &Job,
        sector: Sector,
        kind: PlyKind,
    ) -> Result<Children<M>, SolveError> {
        let first = sector.after_captures(kind).next();
        let mut kept = self.kept.take().filter(|(kept, _)| first == Some(*kept));
        let worth = |child| kept.take().map_or_else(|| load(job, child, 0), |it| Ok(it.1));
        let mills = Children::of_mills(job, sector, kind, worth)?;
        let is_exit = kind == PlyKind::Place || !sector.has_dtc();
        let plain = is_exit.then(|| load(job, sector.after(kind), 0)).transpose()?;
        Ok(Children { plain, ..mills })
    }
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
    let mut sheet = Sheet::new(job, Atlas::of(landed, Colours::Own), Ways::Both, Uniform::Worst)?;
    let from_mill = (job.geometry.protection == Protection::Never).then_some(after);
    let (plies, by_mills) = (&job.geometry.capturing, [Some(after), from_mill, None, None]);
    let sweep = Sweep { job, plies, by_mills, in_vain, spent: &[] };
    let tiles = sheet.atlas.in_order(1, sheet.tiles_mut()).into_par_iter();
    tiles.with_max_len(TILES_AT_ONCE).try_for_each(|(_, mut tile)| {
        if job.geometry.may_hold_mill(*tile.grid) {
            tile.set(job.kernels, &sweep.best(*tile.grid));
        }
        job.check_stop()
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
    let grid = Grid::of(tile, Relabel::Same);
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
    let mut rows = PackedRows::new(
        job.kernels,
        tile,
        Relabel::Same,
        Planes::of::<M>(),
        must_cast_slice(cells),
    );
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
    let (distinct, mut counts) = (&Lanes::of(grid.lanes).distinct, [0; 2]);
    for row in cells.chunks_exact(grid.width) {
        for (&[not_lost, won], &distinct) in row.iter().zip(distinct) {
            let not_lost = not_lost & distinct;
            counts = [counts[0] + count(not_lost), counts[1] + count(won & not_lost)];
        }
    }
    counts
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
