//! A *sparse* ply goes position by position, for when the last one decided few: it takes back a
//! move from each of them, and tests those parents.
//!
//! Nearly every bit that it reads misses the cache, so it works in batches: first all the
//! addresses, then all the reads.

use rayon::prelude::*;

use super::Goal;
use super::ledger::{Ledger, Listed, TileLog};
use super::locator::{Bit, Ids, Locator};
use super::moves::{Moves, after};
use super::spot::{Arrangement, Spot, for_each_image};
use crate::solve::kernel::{Bits, LANES, prefetch};
use crate::solve::lanes::Lanes;
use crate::solve::metric::Metric;
use crate::solve::sheet::{Sheet, TileMut, pick};
use crate::solve::{Job, TILES_AT_ONCE};

/// The positions whose reads overlap.
const BATCH: usize = 64;
/// The positions that a thread takes at once.
const SHARE: usize = 16 * BATCH;

/// The search of one sector for the positions that meet a goal.
pub struct Search<'a, M> {
    pub job: &'a Job<'a>,
    pub goal: Goal,
    pub moves: &'a Moves,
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
struct Lists<'a> {
    candidates: Vec<(Arrangement, Bit<'a>)>,
    open: Vec<Arrangement>,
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

impl<'a, M: Metric> Search<'a, M> {
    /// Those of `seeds`, and of the parents of `children`, that are open and meet the goal. Some
    /// are listed more than once.
    pub fn run(&self, children: &[Arrangement], seeds: &[Arrangement]) -> Vec<Spot> {
        if children.is_empty() && seeds.is_empty() {
            return Vec::new();
        }
        let [own, partner] = self.not_won;
        let (own, partner) = rayon::join(|| Locator::new(own), || Locator::new(partner));
        let shares = children.chunks(SHARE).map(|share| (share, true));
        let shares: Vec<_> =
            shares.chain(seeds.chunks(SHARE).map(|share| (share, false))).collect();
        let search = |(share, are_children): (&[Arrangement], bool)| {
            self.job.kernels.run(
                #[inline(always)]
                || self.search([&own, &partner], share, are_children),
            )
        };
        shares.into_par_iter().with_max_len(1).map(search).collect::<Vec<_>>().concat()
    }

    #[inline(always)]
    fn search(
        &self,
        locators @ [own, _]: [&Locator<'a>; 2],
        positions: &[Arrangement],
        are_children: bool,
    ) -> Vec<Spot> {
        let mut lists = Lists::default();
        for batch in positions.chunks(BATCH) {
            lists.candidates.clear();
            for &men in batch {
                if !are_children {
                    lists.candidates.push((men, own.bit(Ids::of(men))));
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
                let mut moves = self.moves.of(movable, moved | waiting);
                while moves != 0 {
                    let back = self.moves.take(&mut moves, movable);
                    lists
                        .candidates
                        .push(([waiting, after(moved, back)], own.bit(ids.moved(1, back))));
                }
            }
            // None is lost already: it has a move, or an exit, that has held until now.
            lists.open.clear();
            sift(&lists.candidates, &mut lists.open, |&(men, not_won)| (men, not_won.read()));
            if self.goal.wins {
                lists.found.extend(lists.open.iter().map(|&men| own.spot(Ids::of(men))));
                continue;
            }
            for &men @ [waiting, mover] in &lists.open {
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
    fn try_a_move(&self, [own, partner]: [&Locator<'a>; 2], lists: &mut Lists<'a>) {
        let Lists { suspects, tries, found, .. } = lists;
        tries.resize(suspects.len(), (Bit::SET, true));
        for (Suspect { men, handed, untried }, outcome) in suspects.iter_mut().zip(&mut *tries) {
            if *untried == 0 {
                found.push(own.spot(Ids::of(*men)));
                *outcome = (Bit::SET, true);
                continue;
            }
            let step @ [_, to] = self.moves.take(untried, men[1]);
            let in_mills = self.job.geometry.in_mills(after(men[1], step));
            let is_quiet =
                (in_mills.bits() >> (to % 32) & 1 == 0) | self.job.geometry.are_safe(men[0]);
            *outcome = (partner.bit(handed.moved(0, step)), is_quiet);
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
    ledger: &mut Ledger,
    changed: &mut Sheet<Bits>,
    spots: &[Spot],
    goal: Goal,
) -> Vec<Arrangement> {
    if spots.is_empty() {
        return Vec::new();
    }
    let (atlas, layout) = (changed.atlas, ledger.sector.layout());
    let spots = by_tile(spots, ledger.tiles.len());
    let groups: Vec<&[Spot]> = spots.chunk_by(|a, b| a.tile == b.tile).collect();
    let tiles = groups.iter().map(|group| usize::from(group[0].tile));
    let logs = pick(&mut ledger.tiles, tiles.clone());
    let mut parts: Vec<_> = changed.pick(tiles).into_iter().zip(logs).zip(&groups).collect();
    type Part<'a> = ((TileMut<'a, Bits>, &'a mut TileLog), &'a &'a [Spot]);
    let record_some = |parts: &mut [Part]| {
        let mut positions = Vec::with_capacity(parts.iter().map(|(_, spots)| spots.len()).sum());
        let mut count = 0;
        for ((part, log), spots) in parts {
            let open = log.open;
            record_in_tile(part, log, spots, goal, |spot| positions.push(spot.arrangement(atlas)));
            count +=
                u64::from(open - log.open) * layout.tiles()[usize::from(spots[0].tile)].weight();
        }
        (positions, count)
    };
    let (positions, counts): (Vec<_>, Vec<_>) =
        parts.par_chunks_mut(4 * TILES_AT_ONCE).map(record_some).unzip();
    *ledger.count_mut(goal) += counts.iter().sum::<u64>();
    positions.concat()
}

/// A counting sort.
fn by_tile(spots: &[Spot], tiles: usize) -> Vec<Spot> {
    let (mut ends, mut sorted) = (vec![0u32; tiles], spots.to_vec());
    spots.iter().for_each(|spot| ends[usize::from(spot.tile)] += 1);
    (1..tiles).for_each(|tile| ends[tile] += ends[tile - 1]);
    for &spot in spots {
        let end = &mut ends[usize::from(spot.tile)];
        *end -= 1;
        sorted[*end as usize] = spot;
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
    let (first, second) = part.grids_mut();
    let (across, down) = (Lanes::of(grid.lanes), Lanes::of(grid.rows));
    let cell = |lanes: &Lanes, row: usize, lane: usize| {
        let (first_lane, bits) = lanes.places[lane];
        (row * lanes.width + usize::from(first_lane) / LANES, bits)
    };
    for spot in spots {
        let (row, lane) = (spot.row.into(), spot.lane.into());
        prefetch(&first[cell(across, row, lane).0]);
        second.get(cell(down, lane, row).0).map(prefetch);
    }
    let undecided = if goal.wins { Bits::MAX } else { Bits::ZERO };
    log.listed.reserve(spots.len());
    for &spot in spots {
        let (open, ranks) = (log.open, [spot.row, spot.lane]);
        for_each_image(grid, symmetries, ranks, |row, lane| {
            let (index, bits) = cell(across, row, lane);
            if (first[index] ^ undecided) & bits == Bits::ZERO {
                first[index] ^= bits;
                log.open -= 1;
                if !second.is_empty() {
                    let (index, bits) = cell(down, lane, row);
                    second[index] ^= bits;
                }
            }
        });
        if log.open < open {
            log.last_news[usize::from(goal.wins)] = goal.distance();
            log.listed.push(Listed::new(ranks, goal));
            is_new(spot);
        }
    }
}
