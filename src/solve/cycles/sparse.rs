//! A *sparse* ply goes position by position, for when the last one decided few: it takes back a
//! move from each of them, and tests those parents.
//!
//! Nearly every bit that it reads misses the cache, so it works in batches: first all the
//! addresses, then all the reads.

use super::Goal;
use super::ledger::{Ledger, ListedSpot, TileLog};
use super::locator::{Bit, Ids, Locator, grids_of};
use super::moves::MoveNumbers;
use super::spot::{Arrangement, Lists, Spot, for_each_image};
use crate::solve::kernel::{Bits, LANES, prefetch};
use crate::solve::lanes::Lanes;
use crate::solve::metric::Metric;
use crate::solve::sheet::{Sheet, TileMut, pick};
use crate::solve::{Job, SolveError};

/// The positions whose reads overlap.
const BATCH: usize = 64;
/// Three men that fly have the most.
const MOST_MOVES: usize = 3 * 21;
/// The positions that a thread takes at once.
const SHARE: usize = 16 * BATCH;

/// The tiles whose new positions are recorded together.
const BAND: usize = 128;

/// Spots in no order, but for each thread that found them, by their band of tiles.
#[derive(Default)]
pub struct FoundSpots(Vec<Vec<Vec<Spot>>>);

impl FoundSpots {
    pub fn of(spots: Vec<Spot>) -> FoundSpots {
        let mut bands = Vec::new();
        add_by_band(&mut bands, spots);
        FoundSpots(vec![bands])
    }
}

fn add_by_band(bands: &mut Vec<Vec<Spot>>, spots: Vec<Spot>) {
    for spot in spots {
        let band = usize::from(spot.tile) / BAND;
        if band >= bands.len() {
            bands.resize(band + 1, Vec::new());
        }
        bands[band].push(spot);
    }
}

/// The search of one sector for the positions that meet a goal.
pub struct SparsePly<'a, M> {
    pub job: &'a Job<'a>,
    pub goal: Goal,
    pub moves: &'a MoveNumbers,
    pub exits: &'a Sheet<M>,
    /// The positions that are not won, of the sector and of its partner.
    pub not_won: [&'a Sheet<Bits>; 2],
}

/// A position that may be lost, with the moves that have yet to be tried.
#[derive(Clone, Copy)]
struct Suspect {
    men: Arrangement,
    /// Its men as the partner has them.
    handed: Ids,
    untried: u128,
}

/// A thread's lists, each of which feeds the next.
#[derive(Default)]
struct Stages<'a> {
    open: Vec<Ids>,
    suspects: Vec<Suspect>,
    /// For each suspect, whether its move reaches a position that is not won, and is quiet.
    tries: Vec<(Bit<'a>, bool)>,
    found: Vec<Spot>,
}

/// Keeps the items for which `keep` gives a value, with no branch that could be mispredicted.
#[inline(always)]
fn sift<T, U: Copy>(items: &[T], into: &mut Vec<U>, keep: impl Fn(&T) -> (U, bool)) {
    let Some(first) = items.first() else { return };
    let mut len = into.len();
    into.resize(len + items.len(), keep(first).0);
    for item in items {
        let (value, is_kept) = keep(item);
        into[len] = value;
        len += usize::from(is_kept);
    }
    into.truncate(len);
}

impl<M: Metric> SparsePly<'_, M> {
    /// Those of `seeds`, and of the parents of `children`, that are open and meet the goal. Some
    /// are listed more than once.
    pub fn run(
        &self,
        children: &[Vec<Arrangement>],
        seeds: &[Vec<Arrangement>],
    ) -> Result<FoundSpots, SolveError> {
        let lists = children.iter().map(|it| (it, true)).chain(seeds.iter().map(|it| (it, false)));
        let shares = lists.flat_map(|(list, kind)| list.chunks(SHARE).map(move |it| (it, kind)));
        let mut shares: Vec<_> = shares.collect();
        if shares.is_empty() {
            return Ok(FoundSpots::default());
        }
        let [own, partner] = self.not_won;
        let grids = [grids_of(own), if self.goal.wins { Vec::new() } else { grids_of(partner) }];
        let locators = [Locator::new(own.atlas, &grids[0]), Locator::new(partner.atlas, &grids[1])];
        let found = self.job.pass(&mut shares, Vec::new, |bands, &mut (share, are_children), _| {
            let spots = self.job.kernels.run(
                #[inline(always)]
                || self.search(locators, share, are_children),
            );
            add_by_band(bands, spots);
            Ok(())
        });
        found.map(FoundSpots)
    }

    #[inline(always)]
    fn search<'a>(
        &self,
        locators @ [own, _]: [Locator<'a>; 2],
        positions: &[Arrangement],
        are_children: bool,
    ) -> Vec<Spot> {
        let (mut lists, moves) = (Stages::default(), self.moves);
        let mut candidates = vec![
            (Ids::of(Arrangement::default()), Bit::SET);
            MOST_MOVES * positions.len().min(BATCH)
        ];
        for batch in positions.chunks(BATCH) {
            let mut free = candidates.iter_mut();
            let mut add =
                |ids| *free.next().expect("no position has more moves") = (ids, own.bit(ids));
            for &men in batch {
                if !are_children {
                    add(Ids::of(men));
                    continue;
                }
                // A man that stands in a mill would have captured on arriving, if it could.
                let [moved, waiting] = men;
                let (geometry, ids) = (&self.job.geometry, Ids::of([waiting, moved]));
                let movable = if geometry.are_safe(waiting) {
                    moved
                } else {
                    moved - geometry.in_mills(moved)
                };
                let back = moves.of(movable, moved | waiting);
                for (first, mut bits) in [(0, back as u64), (64, (back >> 64) as u64)] {
                    while bits != 0 {
                        add(ids.moved(1, moves.get(first + bits.trailing_zeros(), movable).change));
                        bits &= bits - 1;
                    }
                }
            }
            // None is lost already: it has a move, or an exit, that has held until now.
            let unused = free.len();
            lists.open.clear();
            sift(&candidates[..candidates.len() - unused], &mut lists.open, |&(ids, not_won)| {
                (ids, not_won.read())
            });
            if self.goal.wins {
                lists.found.extend(lists.open.iter().map(|&ids| own.spot(ids)));
                continue;
            }
            for men @ [waiting, mover] in lists.open.iter().map(|&ids| own.arrangement(ids)) {
                let (handed, untried) =
                    (Ids::of([mover, waiting]), self.moves.of(mover, mover | waiting));
                lists.suspects.push(Suspect { men, handed, untried });
            }
            while lists.suspects.len() > BATCH {
                self.try_a_move(locators, &mut lists);
            }
        }
        while !lists.suspects.is_empty() {
            self.try_a_move(locators, &mut lists);
        }
        let bar = M::holding_exit(self.goal.ply);
        if !self.goal.wins {
            let exits: Vec<_> = lists.found.iter().map(|spot| spot.cell(self.exits)).collect();
            let mut exits = exits.into_iter().map(|(cell, lane)| cell.reaches(lane, bar));
            lists.found.retain(|_| exits.next() == Some(false));
        }
        lists.found
    }

    /// Most suspects hold with one of their first moves, so each tries one at a time. Those that
    /// have none left are found.
    #[inline(always)]
    fn try_a_move<'a>(&self, [own, partner]: [Locator<'a>; 2], lists: &mut Stages<'a>) {
        let Stages { suspects, tries, found, .. } = lists;
        tries.resize(suspects.len(), (Bit::SET, true));
        for (Suspect { men, handed, untried }, outcome) in suspects.iter_mut().zip(&mut *tries) {
            if *untried == 0 {
                found.push(own.spot(Ids::of(*men)));
                *outcome = (Bit::SET, true);
                continue;
            }
            let step = self.moves.get(untried.trailing_zeros(), men[1]);
            *untried &= *untried - 1;
            let is_quiet = !step.closes_mill(men[1]) | self.job.geometry.are_safe(men[0]);
            *outcome = (partner.bit(handed.moved(0, step.change)), is_quiet);
        }
        let mut kept = 0;
        for (number, &(not_won, is_quiet)) in tries.iter().enumerate() {
            suspects[kept] = suspects[number];
            kept += usize::from(!(not_won.read() & is_quiet));
        }
        suspects.truncate(kept);
    }
}

/// Records the positions that meet `goal`, in all their images, and returns each of them once.
/// `changed` is the sector's sheet that shows this outcome.
pub fn record(
    job: &Job,
    ledger: &mut Ledger,
    changed: &mut Sheet<Bits>,
    FoundSpots(found): &FoundSpots,
    goal: Goal,
) -> Result<Lists, SolveError> {
    let (atlas, tiles) = (changed.atlas, ledger.sector.layout().tiles());
    let of_band = |band: usize| found.iter().filter_map(move |bands| bands.get(band));
    let bands: Vec<usize> = (0..tiles.len().div_ceil(BAND))
        .filter(|&band| of_band(band).any(|spots| !spots.is_empty()))
        .collect();
    let numbers = bands.iter().flat_map(|band| band * BAND..tiles.len().min((band + 1) * BAND));
    let logs = pick(&mut ledger.tiles, numbers.clone());
    let mut parts: Vec<_> = changed.pick(numbers).into_iter().zip(logs).collect();
    let recorded = job.gather(parts.chunks_mut(BAND).zip(&bands), |(parts, band), recorded| {
        let (spots, mut count) = (by_tile(of_band(**band)), 0);
        let mut positions = Vec::with_capacity(spots.len());
        for spots in spots.chunk_by(|a, b| a.tile == b.tile) {
            let tile = usize::from(spots[0].tile);
            let (part, log) = &mut parts[tile % BAND];
            let open = log.open;
            record_in_tile(part, log, spots, goal, |spot| positions.push(spot.arrangement(atlas)));
            count += u64::from(open - log.open) * tiles[tile].weight();
        }
        recorded.push((**band, positions, count));
    })?;
    let mut recorded: Vec<_> = recorded.into_iter().flatten().collect();
    recorded.sort_unstable_by_key(|&(band, ..)| band);
    *ledger.count_mut(goal) += recorded.iter().map(|(.., count)| count).sum::<u64>();
    Ok(recorded.into_iter().map(|(_, positions, _)| positions).collect())
}

/// A counting sort of the spots of one band.
fn by_tile<'a>(lists: impl Iterator<Item = &'a Vec<Spot>> + Clone) -> Vec<Spot> {
    let mut ends = [0; BAND];
    lists.clone().flatten().for_each(|spot| ends[usize::from(spot.tile) % BAND] += 1);
    (1..BAND).for_each(|tile| ends[tile] += ends[tile - 1]);
    let mut sorted = vec![Spot::default(); ends[BAND - 1]];
    for &spot in lists.flatten() {
        let end = &mut ends[usize::from(spot.tile) % BAND];
        *end -= 1;
        sorted[*end] = spot;
    }
    sorted
}

#[inline(always)]
fn record_in_tile(
    part: &mut TileMut<Bits>,
    log: &mut TileLog,
    spots: &[Spot],
    goal: Goal,
    mut is_new: impl FnMut(Spot),
) {
    let (grid, symmetries) = (part.grid, part.grid.middle.info().to_leader);
    let (cells, lanes) = (part.cells_mut(), Lanes::of(grid.lanes));
    let cell = |row: usize, lane: usize| {
        let (first_lane, bits) = lanes.places[lane];
        (row * grid.width + usize::from(first_lane) / LANES, bits)
    };
    spots.iter().for_each(|spot| prefetch(&cells[cell(spot.row.into(), spot.lane.into()).0]));
    let undecided = if goal.wins { Bits::MAX } else { Bits::ZERO };
    log.listed.reserve(spots.len());
    for &spot in spots {
        let (open, ranks) = (log.open, [spot.row, spot.lane]);
        for_each_image(grid, symmetries, ranks, |row, lane| {
            let (index, bits) = cell(row, lane);
            if (cells[index] ^ undecided) & bits == Bits::ZERO {
                cells[index] ^= bits;
                log.open -= 1;
            }
        });
        if log.open < open {
            log.last_news[usize::from(goal.wins)] = goal.distance();
            log.listed.push(ListedSpot::new(ranks, goal));
            is_new(spot);
        }
    }
}
