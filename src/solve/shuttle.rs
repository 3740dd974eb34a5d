//! With the shuttle barred: the positions whose best exit is worth less than a sweep finds.
//!
//! A sweep takes a slide from one mill into another for any capture, though its man may then not go
//! straight back. That seldom matters, so each such slide is put to [a search](crate::table::bars),
//! and the sweep's values are lowered where it does. A bar belongs to five of the mover's men. So
//! the searches go by the mover's men, each set against every set of the opponent's: they then meet
//! the same few positions, and read the same few tiles.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::cycles::spot::{Spot, for_each_image};
use super::grid::{Atlas, Colours};
use super::kernel::LANES;
use super::lanes::Lanes;
use super::metric::Metric;
use super::sheet::Values;
use super::{Job, SolveError};
use crate::index::symmetry::{from_frame, from_rings, images, rings, to_frame};
use crate::index::{Layout, Sector};
use crate::rules::{DrawLimit, Move, PointSet, Position, Setup};
use crate::table::bars::{Bounds, Lookahead, Score, WON};
use crate::table::format::{Content, DRAW};
use crate::table::reader::TableFile;

/// Past so many bytes of decoded blocks, all are dropped.
pub const BLOCK_BYTES: usize = 1 << 30;
/// The sets of the mover's men that are searched between two looks at that, for each thread.
const BATCH: usize = 128;
/// Each thread remembers two to this power of positions.
const MEMORY_BITS: u32 = 15;

/// The true values of the positions that a sweep overrates, in the order of their tiles.
pub struct Corrections {
    atlas: &'static Atlas,
    values: Vec<(Spot, u8)>,
}

impl Corrections {
    /// Those of the exits of `sector`, for grids in these `colours`.
    pub fn find<M: Metric>(
        job: &Job,
        sector: Sector,
        colours: Colours,
    ) -> Result<Self, SolveError> {
        let (atlas, mut values) = (Atlas::of(sector.layout(), colours), Vec::new());
        let (slides, mut shelf) = (shuttles(sector), None::<Shelf>);
        for batch in slides.chunks(BATCH * rayon::current_num_threads()) {
            shelf.take_if(|shelf| *shelf.bytes.get_mut() > BLOCK_BYTES);
            let shelf = &*shelf.get_or_insert_with(|| Shelf::new::<M>(job));
            let found = batch.par_iter().with_max_len(4).map_init(
                || Search::<M>::new(shelf),
                |search, &(men, slide)| {
                    job.check_stop()?;
                    let mut found = Vec::new();
                    search.overrated(sector, men, slide, |mut men, score| {
                        men.rotate_left(usize::from(colours == Colours::HandedOver));
                        let men = men.map(|set| to_frame(sector.morris.board(), set));
                        found.push((Spot::of(atlas, men), M::of_score(score)));
                    });
                    search.fault.take().map_or(Ok(found), Err)
                },
            );
            values.extend(found.collect::<Result<Vec<_>, _>>()?.concat());
        }
        values.par_sort_unstable_by_key(|(spot, _)| spot.tile);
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

/// One of each class of the mover's men, with each shuttle that they have, by their middle ring.
fn shuttles(sector: Sector) -> Vec<(PointSet, Move)> {
    if !sector.morris.bars_shuttle() || sector.is_placing() {
        return Vec::new();
    }
    let board = sector.morris.board();
    let order = |men: PointSet| (rings(to_frame(board, men))[1], men);
    let with_middle = |middle: u8| {
        let sets =
            (0..=u16::MAX).map(u16::to_le_bytes).map(move |[a, b]| from_rings([a, middle, b]));
        let sets = sets.filter(|men| men.len() == usize::from(sector.men[0]));
        let sets = sets.map(|men| from_frame(board, men)).filter(|&men| {
            men.len() == usize::from(sector.men[0])
                && !board.in_mills(men).is_empty()
                && images(board, [men, PointSet::EMPTY])
                    .all(|[image, _]| order(image) >= order(men))
        });
        sets.flat_map(|men| {
            let alone = alone(sector, [men, PointSet::EMPTY]);
            let slides = alone.steps().filter(|&slide| alone.is_shuttle(slide));
            slides.map(|slide| (men, slide)).collect::<Vec<_>>()
        })
    };
    let middles = if board.rings().len() == 3 { 0..=u8::MAX } else { 0..=0 };
    middles.into_par_iter().flat_map_iter(with_middle).collect()
}

/// The position of `sector` with these men, in which White is the mover.
fn alone(sector: Sector, men: [PointSet; 2]) -> Position {
    Position::unchecked(Setup { men, hands: sector.hands, ..Setup::default() }, sector.morris)
}

/// The tables of the sectors below, by [`RuleSet::place_of`](crate::RuleSet::place_of). A block is
/// decoded when it is first read.
struct Shelf<'a> {
    job: &'a Job<'a>,
    content: Content,
    tables: Vec<OnceLock<Box<Table>>>,
    bytes: AtomicUsize,
}

struct Table {
    layout: &'static Layout,
    file: TableFile,
    /// Its dtc and its limit, unless every win has two plies to spare.
    late: Option<(TableFile, u32)>,
    /// The values after no quiet ply, and if there are late wins, after one and two.
    blocks: [Vec<OnceLock<Box<[u8]>>>; 3],
}

impl<'a> Shelf<'a> {
    fn new<M: Metric>(job: &'a Job) -> Shelf<'a> {
        let tables = std::iter::repeat_with(OnceLock::new).take(job.rule_set.sector_places());
        Shelf { job, content: M::CONTENT, tables: tables.collect(), bytes: AtomicUsize::new(0) }
    }

    #[cold]
    fn open(&self, sector: Sector) -> Result<&Table, SolveError> {
        let (file, mut late) = (self.job.open(sector, self.content)?, None);
        let limit = self.job.rule_set.draw_limit.with_men(sector.men).plies();
        if let Some(limit) = limit.filter(|_| sector.has_dtc()) {
            let dtc = self.job.open(sector, Content::Dtc)?;
            let is_late = dtc.tally()?.iter().skip(limit as usize).any(|&count| count > 0);
            late = is_late.then_some((dtc, limit));
        }
        let blocks = [(); 3].map(|()| vec![OnceLock::new(); file.header().blocks()]);
        let table = Box::new(Table { layout: sector.layout(), file, late, blocks });
        Ok(self.tables[self.job.rule_set.place_of(sector)].get_or_init(|| table))
    }

    #[cold]
    fn decode<'t>(&self, of: &'t Table, quiet: u32, number: usize) -> Result<&'t [u8], SolveError> {
        let (mut values, mut distances) = (Vec::new(), Vec::new());
        of.file.read_block(number, &mut values)?;
        if let Some((dtc, limit)) = of.late.as_ref().filter(|_| quiet > 0) {
            dtc.cursor().read(of.file.header().block_slots(number), &mut distances)?;
            let is_late = |&(_, &byte): &(usize, &u8)| u32::from(byte) + quiet > limit + 1;
            for (slot, _) in distances.iter().enumerate().filter(is_late) {
                let shift = slot % 4 * 2;
                values[slot / 4] = values[slot / 4] & !(3 << shift) | DRAW << shift;
            }
        }
        self.bytes.fetch_add(values.len(), Ordering::Relaxed);
        Ok(of.blocks[quiet as usize][number].get_or_init(|| values.into()))
    }

    /// What the table has for `position`, or a draw if its quiet plies make it one.
    #[inline]
    fn value(&self, sector: Sector, position: &Position) -> Result<u8, SolveError> {
        let table = match self.tables[self.job.rule_set.place_of(sector)].get() {
            Some(table) => table,
            None => self.open(sector)?,
        };
        let men = [position.turn(), !position.turn()].map(|side| position.men(side));
        let slot = table.layout.slot(men.map(|set| to_frame(position.board(), set))) as usize;
        let quiet = if table.late.is_some() { position.quiet_plies() } else { 0 };
        let shift = table.file.header().block_shift;
        let block = match table.blocks[quiet as usize][slot >> shift].get() {
            Some(block) => block,
            None => self.decode(table, quiet, slot >> shift)?,
        };
        Ok(self.content.value(block, slot & ((1 << shift) - 1)))
    }
}

/// One thread's searches.
struct Search<'a, M> {
    shelf: &'a Shelf<'a>,
    memory: Vec<([u64; 2], Bounds)>,
    /// Why a table could not be read. The scores after that are of no use.
    fault: Option<SolveError>,
    metric: std::marker::PhantomData<M>,
}

impl<'a, M: Metric> Search<'a, M> {
    fn new(shelf: &'a Shelf) -> Self {
        let memory = vec![([0; 2], [0; 2]); 1 << MEMORY_BITS];
        Search { shelf, memory, fault: None, metric: Default::default() }
    }

    /// Gives `visit` each arrangement in which the bar after `slide` costs the mover's `men`
    /// something, with the score of its best exit.
    fn overrated(
        &mut self,
        sector: Sector,
        men: PointSet,
        slide: Move,
        mut visit: impl FnMut([PointSet; 2], Score),
    ) {
        let free = sector.morris.board().points() - men - slide.points().collect();
        for opponent in subsets(free, sector.men[1]) {
            let (position, mut best, mut swept) = (alone(sector, [men, opponent]), -WON, -WON);
            position.for_each_taking(slide, &mut |mv| {
                if best < WON {
                    let child = position.after(mv);
                    let unbarred = self.search_move(&child.unbarred(), [best, WON]);
                    if unbarred > best {
                        swept = swept.max(unbarred);
                        best = best.max(self.search_move(&child, [best, unbarred]));
                    }
                }
            });
            if best == swept {
                continue;
            }
            // Another exit that is as good as the sweep found this one would have a sweep's value,
            // or be corrected in its own turn.
            position.for_each_move(|mv| {
                let is_exit = mv.converts() || !sector.has_dtc();
                if best < swept && is_exit && (mv.from(), mv.to()) != (slide.from(), slide.to()) {
                    best = best.max(self.search_move(&position.after(mv), [best, WON]));
                }
            });
            if best < swept {
                visit([men, opponent], best);
            }
        }
    }

    #[inline]
    fn entry(position: &Position) -> (usize, [u64; 2]) {
        let Setup { men, hands, turn, quiet_plies, barred, .. } = position.setup();
        let [[a, b], [c, d]] =
            barred.map(|bar| bar.map_or([0; 2], |bar| bar.map(|it| it.index() as u8)));
        let rest =
            u64::from_le_bytes([a, b, c, d, hands[0], hands[1], turn as u8, quiet_plies as u8]);
        let men = u64::from(men[0].bits()) << 32 | u64::from(men[1].bits());
        let hash =
            (men ^ rest.wrapping_mul(0xff51_afd7_ed55_8ccd)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> (64 - MEMORY_BITS)) as usize, [men, rest])
    }
}

impl<M: Metric> Lookahead for Search<'_, M> {
    fn has_dtm(&self) -> bool {
        M::IS_BYTES
    }

    fn draw_limit(&self) -> DrawLimit {
        self.shelf.job.rule_set.draw_limit
    }

    #[inline]
    fn stored(&mut self, position: &Position) -> Score {
        let Some(sector) = Sector::of(position) else { return -WON };
        self.shelf.value(sector, position).map(M::score).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            0
        })
    }

    #[inline]
    fn recall(&self, position: &Position) -> Option<Bounds> {
        let (place, key) = Self::entry(position);
        (self.memory[place].0 == key).then_some(self.memory[place].1)
    }

    #[inline]
    fn remember(&mut self, position: &Position, bounds: Bounds) {
        let (place, key) = Self::entry(position);
        self.memory[place] = (key, bounds);
    }
}

/// Every subset of `points` with `count` of them.
fn subsets(points: PointSet, count: u8) -> impl Iterator<Item = PointSet> {
    let all = points.bits();
    let next = move |&set: &u32| Some(set.wrapping_sub(all) & all).filter(|&next| next != 0);
    let sets = std::iter::successors(Some(0), next);
    sets.filter(move |set| set.count_ones() == u32::from(count)).map(PointSet::from_bits)
}
