//! The [searches](crate::table::bars) that settle what the sweeps leave in doubt.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Doubt, Restricted};
use crate::index::symmetry::to_frame;
use crate::index::{Layout, Sector};
use crate::rules::{DrawLimit, Position, Setup};
use crate::solve::cycles::spot::Spot;
use crate::solve::load::Late;
use crate::solve::metric::Metric;
use crate::solve::{Job, SolveError};
use crate::table::bars::{Bounds, Lookahead, Score, WON};
use crate::table::format::Content;
use crate::table::reader::TableFile;

/// Past so many bytes of decoded blocks, all are dropped.
pub const BLOCK_BYTES: usize = 384 << 20;
/// The doubts that a thread takes at once, and how often it does between two looks at that.
const RUN: usize = 1 << 12;
const RUNS: usize = 16;
/// Each thread remembers two to this power of positions.
const MEMORY_BITS: u32 = 16;

/// Raises the lower bound of each of `doubts` to the true value.
pub(super) fn settle<M: Metric>(
    job: &Job,
    sector: Sector,
    restricted: &Restricted<M>,
    doubts: &mut [Doubt],
) -> Result<(), SolveError> {
    let mut shelf = None::<Shelf>;
    for batch in doubts.chunks_mut(RUN * RUNS * rayon::current_num_threads()) {
        shelf.take_if(|shelf| *shelf.bytes.get_mut() > BLOCK_BYTES);
        let shelf = &*shelf.get_or_insert_with(|| Shelf::new::<M>(job));
        job.pass(
            &mut Vec::from_iter(batch.chunks_mut(RUN)),
            || (),
            |(), run, _| {
                let mut search = ShuttleSearch::new(shelf, restricted);
                run.iter_mut().for_each(|doubt| search.settle(sector, doubt));
                search.fault.map_or(Ok(()), Err)
            },
        )?;
    }
    Ok(())
}

/// The tables of the sectors below, by [`RuleSet::place_of`](crate::RuleSet::place_of). A block is
/// decoded when it is first read.
struct Shelf<'a> {
    job: &'a Job<'a>,
    content: Content,
    tables: Vec<OnceLock<Box<ChildTable>>>,
    bytes: AtomicUsize,
}

struct ChildTable {
    layout: &'static Layout,
    file: TableFile,
    /// After no quiet ply, one and two: the wins that are then late, if any are.
    late: [Option<Late>; 3],
    /// The values after as many.
    blocks: [Vec<OnceLock<Box<[u8]>>>; 3],
}

impl<'a> Shelf<'a> {
    fn new<M: Metric>(job: &'a Job) -> Shelf<'a> {
        let tables = std::iter::repeat_with(OnceLock::new).take(job.rule_set.sector_places());
        Shelf { job, content: M::CONTENT, tables: tables.collect(), bytes: AtomicUsize::new(0) }
    }

    #[cold]
    fn open(&self, sector: Sector) -> Result<&ChildTable, SolveError> {
        let file = self.job.open(sector, self.content)?;
        let late = [None, Late::of(self.job, sector, 1)?, Late::of(self.job, sector, 2)?];
        let blocks = [(); 3].map(|()| vec![OnceLock::new(); file.header().blocks()]);
        let table = Box::new(ChildTable { layout: sector.layout(), file, late, blocks });
        Ok(self.tables[self.job.rule_set.place_of(sector)].get_or_init(|| table))
    }

    #[cold]
    fn decode<'t>(
        &self,
        of: &'t ChildTable,
        quiet: u32,
        number: usize,
    ) -> Result<&'t [u8], SolveError> {
        let (mut values, mut distances) = (Vec::new(), Vec::new());
        of.file.read_block(number, &mut values)?;
        if let Some(late) = &of.late[quiet as usize] {
            late.dtc.cursor().read(of.file.header().block_slots(number), &mut distances)?;
            late.spoil(&mut values, &distances);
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
        let quiet = Some(position.quiet_plies())
            .filter(|&it| table.late[it as usize].is_some())
            .unwrap_or(0);
        let shift = table.file.header().block_shift;
        let block = match table.blocks[quiet as usize][slot >> shift].get() {
            Some(block) => block,
            None => self.decode(table, quiet, slot >> shift)?,
        };
        Ok(self.content.value(block, slot & ((1 << shift) - 1)))
    }
}

/// One thread's searches.
struct ShuttleSearch<'a, M> {
    shelf: &'a Shelf<'a>,
    memory: Vec<([u64; 2], Bounds)>,
    /// Why a table could not be read. The scores after that are of no use.
    fault: Option<SolveError>,
    restricted: &'a Restricted<M>,
}

impl<'a, M: Metric> ShuttleSearch<'a, M> {
    fn new(shelf: &'a Shelf, restricted: &'a Restricted<M>) -> Self {
        let memory = vec![([0; 2], [0; 2]); 1 << MEMORY_BITS];
        ShuttleSearch { shelf, memory, fault: None, restricted }
    }

    /// Only a shuttle can be worth more than the lower bound.
    fn settle(&mut self, sector: Sector, Doubt { men, bounds }: &mut Doubt) {
        let setup = Setup { men: *men, hands: sector.hands, ..Setup::default() };
        let position = Position::unchecked(setup, sector.morris);
        let [mut best, most] = bounds.map(|value| M::score(M::to_file(value)));
        for slide in position.shuttles() {
            position.for_each_taking(slide, &mut |mv| {
                if best < most {
                    best = best.max(self.search_move(&position.after(mv), [best, most]));
                }
            });
        }
        bounds[0] = M::of_score(best);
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

impl<M: Metric> Lookahead for ShuttleSearch<'_, M> {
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
    fn without_shuttles(&self, position: &Position) -> Option<Score> {
        let wanted = (Sector::of(position)?, position.quiet_plies());
        let (.., sheet) = self.restricted.iter().find(|it| (it.0, it.1) == wanted)?;
        let men = [!position.turn(), position.turn()].map(|side| position.men(side));
        let spot = Spot::of(sheet.atlas, men.map(|set| to_frame(position.board(), set)));
        // The sheet has the worth of a move into the position.
        let worth = M::score(M::to_file(spot.value(sheet)));
        Some(-worth - Score::from(self.has_dtm()) * worth.signum())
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
