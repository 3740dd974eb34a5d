//! A *sweep*: for every position of a grid, the best value that one kind of ply reaches.
//!
//! The moves on the row ring and the middle ring merge rows into rows. Those on the lane ring are
//! the same moves in the transposed grid, so a sweep has two halves, with a flip between them.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::Job;
use super::geometry::Plies;
use super::grid::{Atlas, Grid};
use super::kernel::{Cell, Mask, Merge, RowMerge, prefetch_all, raise};
use super::lanes::{ALL_LANES, Lanes, Relabel, in_ring_mills};
use super::memory::Scratch;
use super::sheet::{Sheet, Uniform, Values};
use super::steps::{Mills, Rows, Steps};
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

/// Flights have the most steps, 8 + 2 × 8 × 8 before the middle ring rules most out, and a step is
/// at most three merges.
const MAX_MERGES: usize = 3 * 136;

/// The best values so far in a grid. It has no cells as long as no move has counted.
struct Half<C> {
    grid: Grid,
    cells: Option<Scratch<C>>,
}

impl<C: Cell> Half<C> {
    fn new(grid: Grid) -> Half<C> {
        Half { grid, cells: None }
    }

    fn merge(&mut self, job: &Job, merges: &[Merge<C>]) {
        if !merges.is_empty() {
            let into = self.cells.get_or_insert_with(|| Scratch::zeroed(self.grid.len()));
            job.kernels.launch(RowMerge { into, width: self.grid.width, merges });
        }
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
        let Plies { on_rows, in_middle, across } = self.plies;
        let halves = [(on_rows, grid.rows), (in_middle, grid.rows), (on_rows, grid.lanes)];
        let mut steps = halves.into_iter().flat_map(|(steps, rows)| steps.of(grid.middle, rows));
        !across.is_empty()
            || steps.any(|(step, rows)| {
                !rows.pairs.iter().all(Vec::is_empty)
                    && wanted(sources.find(step.class, rows.family).0)
            })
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
        self.take(&self.plies.on_rows, half);
        for group in &self.plies.across {
            self.move_across(group, half);
        }
        if on_middle_too {
            self.take(&self.plies.in_middle, half);
        }
    }

    /// Takes `steps` in `half`. Their sources lie all over memory, so it asks for all of them
    /// before it reads any.
    fn take<'s>(&self, steps: &'s Steps, half: &mut Half<C>) {
        let (Grid { middle, rows, width, .. }, lanes) = (half.grid, Lanes::of(half.grid.lanes));
        let mut merges = ArrayVec::<Merge<C>, MAX_MERGES>::new();
        for (step, Rows { family, pairs }) in steps.of(middle, rows) {
            if pairs.iter().all(Vec::is_empty) {
                continue;
            }
            let (side, place) = (steps.side, usize::from(step.place));
            let mut add = |mills: u8, pairs: &'s [[u16; 2]], mask: &'static Mask| {
                let Some(sheet) = self.by_mills[usize::from(mills)] else { return };
                let Some(from) = sheet.source(step.class, *family, self.spent) else { return };
                if let Some(place) = step.avoids {
                    let mask = from_fn(|i| mask[i] & lanes.lacks[side][usize::from(place)][i]);
                    return half.merge(self.job, &[merge(from, *family, step.turn, pairs, &mask)]);
                }
                if !merges.iter().rev().take(4).any(|other| other.from.as_ptr() == from.as_ptr()) {
                    prefetch_all(&from[..family.len() * width]);
                }
                merges.push(merge(from, *family, step.turn, pairs, mask));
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
        half.merge(self.job, &merges);
    }

    /// Moves from the row ring to the lane ring: lift a man, flip, and put it down.
    fn move_across(&self, [lifts, landings]: &[Steps; 2], half: &mut Half<C>) {
        let Grid { middle, rows, lanes, .. } = half.grid;
        let [mover, opponent] = rows.counts();
        let Some(lifted) = mover.checked_sub(1).and_then(|mover| Family::new([mover, opponent]))
        else {
            return;
        };
        let mut landed = Half::new(Grid::new(middle, lanes, lifted));
        self.take(landings, &mut landed);
        let Some(from) = landed.flipped(self.job, Relabel::Same).cells else { return };
        for pairs in lifts.of(middle, rows).flat_map(|(_, rows)| &rows.pairs) {
            half.merge(self.job, &[merge(&from, lifted, Turn::IDENTITY, pairs, &ALL_LANES)]);
        }
    }

    /// What differs where all the opponent's men stand in mills. That is so rare that it goes row
    /// by row.
    fn against_mills(&self, half: &mut Half<C>, on_middle_too: bool) {
        let (grid, takes) = (half.grid, self.plies.on_rows.side == 1);
        if let (true, [Some(after), None, ..]) = (takes, self.by_mills)
            && self.job.geometry.protection == Protection::Usual
        {
            return self.take_from_mills(after, half, on_middle_too);
        }
        let Some(sheet) = self.in_vain else { return };
        let (mut rows, mut closed) =
            (all_in_mills(grid, self.job.geometry.spokes).peekable(), Half::new(grid));
        let from = if takes {
            sheet.source(grid.middle.info().class, grid.rows, self.spent)
        } else if rows.peek().is_some() {
            let by_mills = [None, self.in_vain, self.in_vain, self.in_vain];
            Sweep { by_mills, ..*self }.take_all(&mut closed, on_middle_too);
            closed.cells.as_deref()
        } else {
            None
        };
        let Some(from) = from else { return };
        for (row, mask) in rows {
            let pairs = &[[row as u16; 2]];
            half.merge(self.job, &[merge(from, grid.rows, Turn::IDENTITY, pairs, &mask)]);
        }
    }

    fn take_from_mills(&self, after: &Sheet<C>, half: &mut Half<C>, on_middle_too: bool) {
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
                if let Some(from) = after.source(middle.class, ring.family, self.spent) {
                    let (turn, pairs) = (middle.to_leader.first(), &[[row as u16, ring.ranks[0]]]);
                    half.merge(self.job, &[merge(from, ring.family, turn, pairs, &mask)]);
                }
            }
        }
    }
}

/// The rows of `grid`, with their lanes, in which every man of the opponent stands in a mill.
fn all_in_mills(grid: Grid, spokes: u8) -> impl Iterator<Item = (usize, Mask)> {
    let loose = |men: u8| men & !in_ring_mills(men);
    let (lanes, middle) = (Lanes::of(grid.lanes), grid.middle.0[1]);
    let rows = if loose(middle) & !spokes == 0 { grid.rows.rings() } else { &[] };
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
