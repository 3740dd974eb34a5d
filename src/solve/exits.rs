//! *Exits*: placements and captures. They cannot be undone, so they lead to sectors that are
//! solved already, and one sweep finds the best of them.

use bytemuck::{cast_slice, must_cast_slice};
use rayon::prelude::*;

use super::grid::{Atlas, Colours, Grid};
use super::kernel::{Outcomes, count};
use super::lanes::{Lanes, Relabel};
use super::load::load;
use super::metric::Metric;
use super::save::save;
use super::sheet::{Sheet, Uniform, Values, Ways};
use super::stored::{PackedRows, Planes};
use super::sweep::Sweep;
use super::{Job, SolveError, TILES_AT_ONCE};
use crate::index::{Layout, PlyKind, Sector, Tile};
use crate::table::format::{DRAW, LOSS, WIN};

/// Sweeps exits. One sector's child by a placement is often the next one's child by a capture, so
/// it is kept, and not read again.
pub struct Exits<M> {
    kept: Option<(Sector, Sheet<M>)>,
}

/// Where the exits of one kind lead.
struct Children<M> {
    /// A placement that closes no mill.
    placed: Option<Sheet<M>>,
    /// A ply that closes a mill, with the best capture still to make.
    mills: Option<Sheet<M>>,
}

impl<M: Metric> Children<M> {
    fn sweep<'a>(&'a self, job: &'a Job, sector: Sector, kind: PlyKind) -> Sweep<'a, M> {
        let (plies, without_mill) = (job.geometry.plies(sector, kind), self.placed.as_ref());
        // With no man to take, a mill is a ply like any other.
        Sweep {
            job,
            plies,
            without_mill,
            with_mill: self.mills.as_ref().or(without_mill),
            spent: &[],
        }
    }
}

impl<M: Metric> Exits<M> {
    pub fn new() -> Exits<M> {
        Exits { kept: None }
    }

    /// Solves a sector in which every ply is a placement, and writes its table.
    pub fn solve(&mut self, job: &Job, sector: Sector) -> Result<(), SolveError> {
        let children = self.children(job, sector, PlyKind::Place)?;
        let sweep = children.sweep(job, sector, PlyKind::Place);
        save(job, sector, M::CONTENT, vec![0; 1 << M::BITS], |number, stored, tally| {
            let tile = &sector.layout().tiles()[number];
            store(job, tile, &sweep.best(Grid::of(tile, Relabel::Same)), stored, tally);
        })?;
        self.kept = children.placed.map(|sheet| (sector.after(PlyKind::Place), sheet));
        Ok(())
    }

    /// The value of each position's best exit, or 0 if it has none, handed over.
    pub fn best(job: &Job, sector: Sector) -> Result<Sheet<M>, SolveError> {
        let [own, handed] =
            [Colours::Own, Colours::HandedOver].map(|colours| Atlas::of(sector.layout(), colours));
        let mut best = None;
        for kind in sector.kinds_of_ply() {
            let children = Exits::new().children(job, sector, kind)?;
            let sweep = children.sweep(job, sector, kind);
            // Made only now, when the child by a capture has given its memory back.
            let best = match &mut best {
                Some(best) => best,
                none => none.insert(Sheet::new(job, handed, Ways::One, Uniform::Worst)?),
            };
            let tiles = own.in_order(0, best.tiles_mut()).into_par_iter();
            tiles.with_max_len(TILES_AT_ONCE).try_for_each(|(number, mut tile)| {
                if tile.uniform() != Some(Uniform::Best) {
                    tile.raise(job.kernels, &sweep.best_handed_over(own.grids[number]));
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
        let (child, capture_child) = (sector.after(kind), sector.after_capture(kind));
        let kept = self.kept.take().filter(|(kept, _)| Some(*kept) == capture_child);
        let mills = capture_child.map(|capture_child| {
            let after = kept.map_or_else(|| load(job, capture_child), |(_, sheet)| Ok(sheet))?;
            best_captures(
                job,
                Layout::of(sector.morris.board(), [child.men[1], child.men[0]]),
                &after,
            )
        });
        let mills = mills.transpose()?;
        Ok(Children {
            placed: (kind == PlyKind::Place).then(|| load(job, child)).transpose()?,
            mills,
        })
    }
}

/// What it is worth to close a mill and so reach each position of `landed`, with the capture
/// still to make. `after` has the positions with one man fewer.
fn best_captures<M: Metric>(
    job: &Job,
    landed: &'static Layout,
    after: &Sheet<M>,
) -> Result<Sheet<M>, SolveError> {
    let mut sheet = Sheet::new(job, Atlas::of(landed, Colours::Own), Ways::Both, Uniform::Worst)?;
    let sweep = Sweep {
        job,
        plies: &job.geometry.capturing,
        without_mill: Some(after),
        with_mill: None,
        spent: &[],
    };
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
