//! With the shuttle barred: the positions whose best exit is worth less than a sweep finds.
//!
//! The usual sweep takes a slide from one mill into another for any capture, though its man may
//! then not go straight back. So it gives an upper bound. Sweeps of the next two plies give a
//! [lower one](least_worth), in which the mover may make no shuttle at all. Where the two differ and
//! the lower is not [known to be exact](is_exact), [a search](search) decides.

mod search;

use std::sync::Arc;

use rayon::prelude::*;

use super::cycles::spot::{Spot, for_each_image};
use super::exits::Children;
use super::grid::{Atlas, Colours};
use super::kernel::LANES;
use super::lanes::Lanes;
use super::load::load;
use super::metric::Metric;
use super::sheet::{Sheet, Uniform, Values};
use super::sweep::Sweep;
use super::{Job, SolveError};
use crate::index::symmetry::{from_frame, images, rings, to_frame};
use crate::index::{PlyKind, Sector};
use crate::rules::{Board, Point, PointSet};
pub use search::BLOCK_BYTES;

/// The men that it takes to stand in one mill and be a slide from another.
const FEWEST_MEN: u8 = 5;

/// Whether the mover of `sector` can have a shuttle that is barred afterwards.
pub fn may_shuttle(sector: Sector) -> bool {
    sector.morris.bars_shuttle() && !sector.is_placing() && sector.men[0] >= FEWEST_MEN
}

/// A position, with the mover's men first, and the bounds on the value of its best exit.
#[derive(Clone, Copy)]
struct Doubt {
    men: [PointSet; 2],
    bounds: [u8; 2],
}

/// The sheets [without shuttles](without_shuttles) that a lower bound has been made of, each with
/// its sector and its quiet plies.
type Restricted<M> = Vec<(Sector, u32, Arc<Sheet<M>>)>;

/// The true values of the positions that a sweep overrates, in the order of their tiles.
pub struct Corrections {
    atlas: &'static Atlas,
    values: Vec<(Spot, u8)>,
}

impl Corrections {
    /// Those of the `usual` sweep of the exits of `sector`, for its grids handed over.
    pub fn find<M: Metric>(usual: &Sweep<M>, sector: Sector) -> Result<Self, SolveError> {
        let (job, board) = (usual.job, sector.morris.board());
        let (atlas, mut values) = (Atlas::of(sector.layout(), Colours::HandedOver), Vec::new());
        if may_shuttle(sector) {
            let mut restricted = Vec::new();
            let mut doubts = doubts(usual, sector, &mut restricted)?;
            let order = |men: PointSet| (rings(to_frame(board, men))[1], men);
            let is_open = |doubt: &Doubt| !is_exact(job, sector, doubt.men);
            let mut open: Vec<Doubt>;
            (open, doubts) = doubts.into_par_iter().partition(is_open);
            // A bar belongs to the mover's men. Searches in which those are alike meet the same
            // few positions, and read the same few tiles.
            open.par_iter_mut().for_each(|Doubt { men, .. }| {
                *men = images(board, *men).min_by_key(|&[own, _]| order(own)).unwrap_or(*men);
            });
            open.par_sort_unstable_by_key(|doubt| (order(doubt.men[0]), doubt.men[1]));
            search::settle(job, sector, &restricted, &mut open)?;
            let correction = |Doubt { mut men, bounds: [value, swept] }| {
                men.reverse();
                (value < swept).then(|| (Spot::of(atlas, men.map(|it| to_frame(board, it))), value))
            };
            values = doubts.into_par_iter().chain(open).filter_map(correction).collect();
            values.par_sort_unstable_by_key(|(spot, _)| spot.tile);
        }
        Ok(Corrections { atlas, values })
    }

    /// The `swept` values of `tile`, corrected.
    pub fn apply<M: Metric>(&self, tile: usize, swept: Values<M>) -> Values<M> {
        let start = |tile| self.values.partition_point(|(spot, _)| usize::from(spot.tile) < tile);
        let (values, grid) = (&self.values[start(tile)..start(tile + 1)], self.atlas.grids[tile]);
        if values.is_empty() {
            return swept;
        }
        let (mut cells, places) = (swept.into_cells(grid), &Lanes::of(grid.lanes).places);
        for &(spot, value) in values {
            let symmetries = grid.middle.info().to_leader;
            for_each_image(&grid, symmetries, [spot.row, spot.lane], |row, lane| {
                let (first, lanes) = places[lane];
                cells[row * grid.width + usize::from(first) / LANES].set(lanes, value);
            });
        }
        Values::of(cells)
    }
}

/// The positions of `sector` whose best exit is worth less if every shuttle has its least worth.
fn doubts<M: Metric>(
    usual: &Sweep<M>,
    sector: Sector,
    restricted: &mut Restricted<M>,
) -> Result<Vec<Doubt>, SolveError> {
    let (job, atlas) = (usual.job, Atlas::of(sector.layout(), Colours::Own));
    let barred =
        Children::of_mills(job, sector, PlyKind::Move, |it| least_worth(job, it, restricted))?;
    let (mut barred, loose) = (barred.sweep(job, usual.plies), loose_mills(usual));
    barred.by_mills[0] = usual.by_mills[0];
    let of_tile = |doubts: &mut Vec<Doubt>, tile: usize, (): &mut ()| {
        let grid = atlas.grids[tile];
        if !job.geometry.may_hold_mill(grid) {
            return;
        }
        let least = match barred.best(grid) {
            Values::All(Uniform::Best) => return,
            values => values.max(loose.best(grid)),
        };
        let bounds = [least, usual.best(grid)].map(|values| values.into_cells(grid));
        let unlike = bounds[0].iter().zip(&*bounds[1]).map(|(least, most)| least.differs(most));
        let doubt = |spot: Spot| {
            let (cell, lane) = spot.place(&grid);
            Doubt {
                men: spot.arrangement(atlas).map(|it| from_frame(sector.morris.board(), it)),
                bounds: bounds.each_ref().map(|cells| cells[cell].value(lane)),
            }
        };
        Spot::list(tile, grid, unlike, |spot| doubts.push(doubt(spot)));
    };
    Ok(usual.pass(atlas, vec![(); atlas.grids.len()], of_tile)?.concat())
}

/// The part of a sweep of `slides` that closes mills with men outside mills.
fn loose_mills<'a, M>(slides: &Sweep<'a, M>) -> Sweep<'a, M> {
    let plies = slides.job.geometry.loose_sliding.as_ref().expect("the shuttle is barred");
    let [_, one, two, three] = slides.by_mills;
    Sweep { plies, by_mills: [None, one, two, three], ..*slides }
}

/// The least that it is worth to reach each position of `child` by a shuttle: its worth if the
/// opponent replies freely, and the mover then makes no shuttle.
fn least_worth<M: Metric>(
    job: &Job,
    child: Sector,
    restricted: &mut Restricted<M>,
) -> Result<Arc<Sheet<M>>, SolveError> {
    if child.is_lost() {
        return load(job, child, 0);
    }
    if !job.rule_set.draw_limit.with_men(child.men).allows(2) {
        let atlas = Atlas::of(child.layout(), Colours::HandedOver);
        return Sheet::new(job, atlas, Uniform::Worst).map(Arc::new);
    }
    let kind = if child.is_placing() { PlyKind::Place } else { PlyKind::Move };
    let mut worth = |sector, quiet| {
        let sheet = without_shuttles(job, sector, quiet)?;
        restricted.extend(may_shuttle(sector).then(|| (sector, quiet, sheet.clone())));
        Ok(sheet)
    };
    let mut replies = Children::of_mills(job, child, kind, |it| worth(it, 0))?;
    replies.plain = Some(worth(child.after(kind), child.has_dtc().into())?);
    worth_by(job, child, &[replies.sweep(job, job.geometry.plies(child, kind))])
}

/// What it is worth to move into `sector` with so many `quiet` plies, if its mover makes no shuttle.
fn without_shuttles<M: Metric>(
    job: &Job,
    sector: Sector,
    quiet: u32,
) -> Result<Arc<Sheet<M>>, SolveError> {
    if !may_shuttle(sector) {
        return load(job, sector, quiet);
    }
    let mills = Children::of_mills(job, sector, PlyKind::Move, |it| load(job, it, 0))?;
    let mills = mills.sweep(job, job.geometry.plies(sector, PlyKind::Move));
    let quiet = if sector.has_dtc() { quiet + 1 } else { 0 };
    let plain = load(job, sector.after(PlyKind::Move), quiet)?;
    let plain = Sweep { by_mills: [Some(&plain), None, None, None], ..mills };
    worth_by(job, sector, &[plain, loose_mills(&mills)])
}

/// What it is worth to move into `sector`, if its mover has just the plies of `sweeps`.
fn worth_by<M: Metric>(
    job: &Job,
    sector: Sector,
    sweeps: &[Sweep<M>],
) -> Result<Arc<Sheet<M>>, SolveError> {
    let [own, handed] =
        [Colours::Own, Colours::HandedOver].map(|colours| Atlas::of(sector.layout(), colours));
    let mut sheet = Sheet::new(job, handed, Uniform::Best)?;
    sweeps[0].pass(own, sheet.tiles_mut(), |(), number, tile| {
        let best = sweeps.iter().fold(Values::All(Uniform::Worst), |best, sweep| match best {
            Values::All(Uniform::Best) => best,
            _ => best.max(sweep.best_handed_over(own.grids[number])),
        });
        let mut cells = best.into_cells(*tile.grid);
        M::negate(&mut cells);
        tile.set(&Values::of(cells));
    })?;
    Ok(sheet.into())
}

/// Whether the lower bound is the value of the position with these men. It is if the way back is
/// the only shuttle that the mover's men then have, and the opponent has none to be barred from.
fn is_exact(job: &Job, sector: Sector, [own, other]: [PointSet; 2]) -> bool {
    let board = sector.morris.board();
    job.rule_set.draw_limit.with_men([sector.men[0], 3]).allows(2)
        && shuttles(board, own, other | own).all(|[from, to]| {
            let own = own.without(from).with(to);
            shuttles(board, other, own).next().is_none()
                && shuttles(board, own, PointSet::EMPTY).nth(1).is_none()
        })
}

/// The slides of `men` from one mill into another, to any point that is not `blocked`. A man of
/// theirs that stands there may be taken.
fn shuttles(board: &Board, men: PointSet, blocked: PointSet) -> impl Iterator<Item = [Point; 2]> {
    let targets = move |from| board.neighbours(from) - blocked;
    let slides = board.in_mills(men).into_iter();
    let slides = slides.flat_map(move |from| targets(from).into_iter().map(move |to| [from, to]));
    slides.filter(move |&slide| board.is_shuttle(men.without(slide[1]), slide))
}
