//! A *sweep*: for every position of a grid, the best value that one kind of ply reaches.
//!
//! The moves on the row ring and the middle ring merge rows into rows. Those on the lane ring are
//! the same moves in the transposed grid, so a sweep has two halves, with a flip between them.

use std::array::from_fn;

use super::flips::Flips;
use super::geometry::Plies;
use super::grid::{Atlas, Grid};
use super::kernel::{Cell, Mask, Merge, Prefetcher, RowMerge, raise};
use super::lanes::{ALL_LANES, Lanes, Relabel, in_ring_mills};
use super::memory::Scratch;
use super::sheet::{Sheet, Uniform, Values};
use super::steps::{Mills, Rows, Steps};
use super::{Job, SolveError};
use crate::index::ring::{Family, Ring};
use crate::index::symmetry::Turn;
use crate::rules::Protection;

pub struct Sweep<'a, C> {
    pub job: &'a Job<'a>,
    pub plies: &'a Plies,
    /// What it is worth to reach each position, by the number of mills that the ply's man stands
    /// in: the one that lands, or the one that is taken. Without a sheet, such plies do not count.
    pub by_mills: [Option<&'a Sheet<C>>; 4],
    /// The same where a mill takes nothing, as all the opponent's men are safe in mills.
    pub in_vain: Option<&'a Sheet<C>>,
    /// The tiles of those sheets that have nothing new to add, by their numbers. It may be empty.
    pub spent: &'a [bool],
}

/// The merge from a grid whose rows are `family`.
#[inline(always)]
fn merge<'a, C>(
    from: &'a [C],
    family: Family,
    turn: Turn,
    pairs: &'a [[u16; 2]],
    mask: &'a Mask,
) -> Merge<'a, C> {
    Merge { from, pairs, turn, turned_rows: Lanes::of(family).turned(turn), mask }
}

/// The best values so far in a grid. It has no cells as long as no move has counted.
struct Half<C> {
    grid: Grid,
    cells: Option<Scratch<C>>,
}

impl<C: Cell> Half<C> {
    fn new(grid: Grid) -> Half<C> {
        Half { grid, cells: None }
    }

    #[inline(always)]
    fn merge(&mut self, job: &Job, merge: Merge<C>) {
        let into = self.cells.get_or_insert_with(|| Scratch::zeroed(self.grid.len()));
        job.kernels.launch(RowMerge { into, width: self.grid.width, merge });
    }

    /// Its transpose, with the rings relabelled.
    fn flipped(&self, job: &Job, relabel: Relabel) -> Half<C> {
        let Grid { middle, rows, lanes, .. } = self.grid;
        let grid = Grid::new(relabel.ring(middle), relabel.family(lanes), relabel.family(rows));
        let flip = |cells: &Scratch<C>| {
            let mut flipped = Scratch::new(grid.len());
            self.grid.flip(job.kernels, relabel, &mut flipped, cells);
            flipped
        };
        Half { grid, cells: self.cells.as_ref().map(flip) }
    }

    fn is_best(&self) -> bool {
        self.cells.as_ref().is_some_and(|cells| Uniform::Best.fills(cells))
    }

    fn values(self) -> Values<C> {
        self.cells.map_or(Values::All(Uniform::Worst), Values::of)
    }
}

impl<'a, C: Cell> Sweep<'a, C> {
    /// A [pass](Job::pass) over `parts`, one for each grid of `atlas`, in the best order for this
    /// sweep. `work` gets the number of the part's tile too.
    pub fn pass<T: Send, S: Default + Send>(
        &self,
        atlas: &Atlas,
        parts: impl IntoIterator<Item = T>,
        work: impl Fn(&mut S, usize, &mut T) + Sync,
    ) -> Result<Vec<S>, SolveError> {
        self.pass_with(atlas, parts, |_, _, _| true, work)
    }

    /// The same, where `prepare` may prefetch what a part needs, and says if it will be swept. The
    /// sources lie all over memory, so they are fetched while the tile before is worked on.
    pub fn pass_with<T: Send, S: Default + Send>(
        &self,
        atlas: &Atlas,
        parts: impl IntoIterator<Item = T>,
        prepare: impl Fn(usize, &T, &mut Prefetcher) -> bool + Sync,
        work: impl Fn(&mut S, usize, &mut T) + Sync,
    ) -> Result<Vec<S>, SolveError> {
        let mut sheets: Vec<&Sheet<C>> = self.by_mills.iter().flatten().copied().collect();
        sheets.dedup_by_key(|sheet| std::ptr::from_ref(*sheet));
        let prefetch = |(number, part): &(usize, T), prefetcher: &mut Prefetcher| {
            if prepare(*number, part, prefetcher) {
                Flips::with(|flips| {
                    self.sources(atlas.grids[*number]).for_each(|(class, rows)| {
                        for sheet in &sheets {
                            sheet
                                .memory_of_source(flips, class, rows, self.spent)
                                .inspect(|it| prefetcher.add(it));
                        }
                    });
                });
            }
        };
        let mut parts = atlas.in_order(self.plies.on_rows.side, parts);
        self.job.pass(&mut parts, S::default, |state, (number, part), next| {
            Prefetcher::renew(|prefetcher| {
                next.into_iter().for_each(|next| prefetch(next, prefetcher))
            });
            if !self.plies.shares_sources {
                Flips::with(Flips::clear);
            }
            work(state, *number, part);
            Ok(())
        })
    }

    /// The class and the rows of each grid that the sweep of `grid` may read, apart from moves across.
    #[inline(always)]
    fn sources(&self, grid: Grid) -> impl Iterator<Item = (u16, Family)> {
        let (Plies { on_rows, in_middle, .. }, Grid { middle, rows, lanes, .. }) =
            (self.plies, grid);
        on_rows
            .sources(middle, lanes)
            .chain(in_middle.sources(middle, rows))
            .chain(on_rows.sources(middle, rows))
    }

    /// The best values in `grid`, which has the long rows. With no ply they are 0, the worst.
    pub fn best(&self, grid: Grid) -> Values<C> {
        self.both_halves(grid.transposed(), grid).map_or(Values::All(Uniform::Best), Half::values)
    }

    /// The same as the opponent sees them.
    pub fn best_handed_over(&self, grid: Grid) -> Values<C> {
        match self.both_halves(grid, grid).filter(|short_rows| !short_rows.is_best()) {
            Some(short_rows) => short_rows.flipped(self.job, Grid::handover(grid.middle)).values(),
            None => Values::All(Uniform::Best),
        }
    }

    /// Whether the sweep of `grid` may read a tile of `sources` that is `wanted`.
    pub fn reads(&self, grid: Grid, sources: &Atlas, wanted: impl Fn(usize) -> bool) -> bool {
        !self.plies.across.is_empty()
            || self.sources(grid).any(|(class, rows)| wanted(sources.find(class, rows).0))
    }

    /// Takes the half in `first`, flips it, and takes the other half on top, unless the first cannot
    /// be bettered. The middle ring goes with `long_rows`, which is one of the two.
    fn both_halves(&self, first: Grid, long_rows: Grid) -> Option<Half<C>> {
        let take_half = |half: &mut Half<C>| {
            self.take_all(half, half.grid == long_rows);
            self.against_mills(half, half.grid == long_rows);
        };
        let mut first = Half::new(first);
        take_half(&mut first);
        if first.is_best() {
            return None;
        }
        let mut second = first.flipped(self.job, Relabel::Same);
        match (&mut second.cells, first.cells) {
            // The other half would be the same moves in the same grid.
            (Some(cells), Some(same)) if long_rows.is_diagonal() => raise(cells, &same),
            _ if long_rows.is_diagonal() => {}
            (_, cells) => {
                drop(cells);
                take_half(&mut second);
            }
        }
        Some(second)
    }

    fn take_all(&self, half: &mut Half<C>, on_middle_too: bool) {
        Flips::with(|flips| {
            self.take(&self.plies.on_rows, half, flips);
            for group in &self.plies.across {
                self.move_across(group, half, flips);
            }
            if on_middle_too {
                self.take(&self.plies.in_middle, half, flips);
            }
        });
    }

    /// Takes `steps` in `half`.
    fn take(&self, steps: &Steps, half: &mut Half<C>, flips: &mut Flips) {
        let (Grid { middle, rows, .. }, lanes) = (half.grid, Lanes::of(half.grid.lanes));
        for (step, Rows { family, pairs }) in steps.of(middle, rows) {
            let Some(family) = family else { continue };
            let (side, place) = (steps.side, usize::from(step.place));
            let mut add = |mills: u8, pairs: &[[u16; 2]], mask: &Mask| {
                let Some(sheet) = self.by_mills[usize::from(mills)] else { return };
                let Some(from) = sheet.source(
                    (self.job.kernels, flips),
                    step.class,
                    [*family, half.grid.lanes],
                    self.spent,
                ) else {
                    return;
                };
                let avoiding: Option<Mask> = step
                    .avoids
                    .map(|place| from_fn(|i| mask[i] & lanes.lacks[side][usize::from(place)][i]));
                let mask = avoiding.as_ref().unwrap_or(mask);
                half.merge(self.job, merge(from, *family, step.turn, pairs, mask));
            };
            for (pairs, Mills { count, if_third }) in pairs.iter().zip(step.mills) {
                match if_third {
                    _ if pairs.is_empty() => {}
                    false => add(count, pairs, &ALL_LANES),
                    true => {
                        add(count, pairs, &lanes.lacks[side][place]);
                        add(count + 1, pairs, &lanes.has[side][place]);
                    }
                }
            }
        }
    }

    /// Moves from the row ring to the lane ring: lift a man, flip, and put it down.
    fn move_across(&self, [lifts, landings]: &[Steps; 2], half: &mut Half<C>, flips: &mut Flips) {
        let Grid { middle, rows, lanes, .. } = half.grid;
        let [mover, opponent] = rows.counts();
        let Some(lifted) = mover.checked_sub(1).and_then(|mover| Family::new([mover, opponent]))
        else {
            return;
        };
        let mut landed = Half::new(Grid::new(middle, lanes, lifted));
        self.take(landings, &mut landed, flips);
        let Some(from) = landed.flipped(self.job, Relabel::Same).cells else { return };
        for pairs in lifts.of(middle, rows).flat_map(|(_, rows)| &rows.pairs) {
            half.merge(self.job, merge(&from, lifted, Turn::IDENTITY, pairs, &ALL_LANES));
        }
    }

    /// What differs where all the opponent's men stand in mills. That is so rare that it goes row
    /// by row.
    fn against_mills(&self, half: &mut Half<C>, on_middle_too: bool) {
        let (grid, takes) = (half.grid, self.plies.on_rows.side == 1);
        if let (true, [Some(after), None, ..]) = (takes, self.by_mills)
            && self.job.geometry.protection == Protection::Usual
        {
            return Flips::with(|flips| self.take_from_mills(after, half, on_middle_too, flips));
        }
        let Some(sheet) = self.in_vain else { return };
        let (mut rows, mut closed) =
            (all_in_mills(grid, self.job.geometry.spokes).peekable(), Half::new(grid));
        if rows.peek().is_none() {
            return;
        }
        if !takes {
            let by_mills = [None, self.in_vain, self.in_vain, self.in_vain];
            Sweep { by_mills, ..*self }.take_all(&mut closed, on_middle_too);
        }
        Flips::with(|flips| {
            let (class, flips) = (grid.middle.info().class, (self.job.kernels, flips));
            let from = if takes {
                sheet.source(flips, class, [grid.rows, grid.lanes], self.spent)
            } else {
                closed.cells.as_deref()
            };
            let Some(from) = from else { return };
            for (row, mask) in rows {
                let pairs = &[[row as u16; 2]];
                half.merge(self.job, merge(from, grid.rows, Turn::IDENTITY, pairs, &mask));
            }
        });
    }

    fn take_from_mills(
        &self,
        after: &Sheet<C>,
        half: &mut Half<C>,
        on_middle_too: bool,
        flips: &mut Flips,
    ) {
        let grid = half.grid;
        let without_one = |ring: Ring| {
            let places = (0..8).map(|place| 1 << place).filter(move |place| ring.0[1] & place != 0);
            places.map(move |place| Ring([ring.0[0], ring.0[1] ^ place]))
        };
        for (row, mask) in all_in_mills(grid, self.job.geometry.spokes) {
            let ring = grid.rows.rings()[row];
            let from_middle =
                without_one(grid.middle).filter(|_| on_middle_too).map(|middle| [ring, middle]);
            for [ring, middle] in
                without_one(ring).map(|ring| [ring, grid.middle]).chain(from_middle)
            {
                let (ring, middle) = (ring.info(), middle.info());
                if let Some(from) = after.source(
                    (self.job.kernels, flips),
                    middle.class,
                    [ring.family, grid.lanes],
                    self.spent,
                ) {
                    let (turn, pairs) = (middle.to_leader.first(), &[[row as u16, ring.ranks[0]]]);
                    half.merge(self.job, merge(from, ring.family, turn, pairs, &mask));
                }
            }
        }
    }
}

/// The rows of `grid`, with their lanes, in which every man of the opponent stands in a mill.
fn all_in_mills(grid: Grid, spokes: u8) -> impl Iterator<Item = (usize, Mask)> {
    let loose = |men: u8| men & !in_ring_mills(men);
    let (lanes, middle) = (Lanes::of(grid.lanes), grid.middle.0[1]);
    // One or two men on a ring make no mill there, so each of them needs a spoke.
    let [on_rows, on_lanes] = [grid.rows, grid.lanes].map(|family| family.counts()[1]);
    let whole_spokes = on_rows.min(on_lanes).min((middle & spokes).count_ones() as u8);
    let may_be = loose(middle) & !spokes == 0
        && [on_rows, on_lanes].iter().all(|&men| men >= 3 || men <= whole_spokes);
    let rows = if may_be { grid.rows.rings() } else { &[] };
    rows.iter().enumerate().filter_map(move |(row, ring)| {
        let (need_spoke, two_on_spoke) =
            (loose(ring.0[1]) | loose(middle), ring.0[1] & middle & spokes);
        if need_spoke & !two_on_spoke != 0 {
            return None;
        }
        let mut mask = ALL_LANES;
        for place in 0..8 {
            if need_spoke >> place & 1 != 0 {
                mask = from_fn(|i| mask[i] & lanes.has[1][place][i]);
            } else if two_on_spoke >> place & 1 == 0 {
                mask = from_fn(|i| mask[i] & !lanes.loose[place][i]);
            }
        }
        (!Uniform::Worst.fills(&mask[..grid.width])).then_some((row, mask))
    })
}
