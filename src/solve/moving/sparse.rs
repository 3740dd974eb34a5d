//! A ply position by position, for when the last one decided few.

use std::array::from_fn;

use rayon::prelude::*;

use super::state::{Reach, State};
use super::{Goal, Men};
use crate::index::ring::Ring;
use crate::index::symmetry::Turn;
use crate::index::{Layout, Tile};
use crate::rules::{Point, PointSet};
use crate::solve::Job;
use crate::solve::kernel::values::{greater, planes, splat};
use crate::solve::lanes::Lanes;
use crate::solve::metric::Metric;
use crate::solve::planes::{Block, View};

/// The positions that `words`, a plane of `tile`, has set, each with its word and its bit.
pub fn members(
    tile: &Tile,
    words: impl Iterator<Item = u64>,
) -> impl Iterator<Item = (Men, usize, u64)> {
    let lanes = Lanes::of(tile.rows);
    words.enumerate().filter(|&(_, word)| word != 0).flat_map(move |(index, word)| {
        let (row, first_lane) = (index / lanes.width, index % lanes.width * 64);
        let rest = |bits: u64| (bits != 0).then_some(bits);
        std::iter::successors(rest(word & lanes.distinct[first_lane / 64]), move |bits| {
            rest(bits & (bits - 1))
        })
        .map(move |bits| {
            let lane = bits.trailing_zeros() as usize;
            (tile.arrangement(lanes.ranks[first_lane + lane].into(), row), index, 1 << lane)
        })
    })
}

/// The open positions that a capture may decide at a later ply, by that ply.
pub struct Seeds(Vec<Vec<(Men, bool)>>);

impl Seeds {
    /// Lists the seeds of the plies after `ply`, if they are few.
    pub fn list<const D: usize>(job: &Job, state: &State<D>, ply: u8) -> Option<Seeds> {
        let [loses_later, draws, wins_now] = [
            Metric::<D>::holding_capture(ply),
            Metric::<D>::DRAW,
            Metric::<D>::winning_capture(ply),
        ]
        .map(splat::<D>);
        let pending = |number: usize| {
            let captures = planes::<D>(state.captures(number));
            state.tile(number).open.iter().enumerate().map(move |(i, open)| {
                let value = from_fn(|plane| captures[plane][i]);
                let within = !greater(loses_later, value) & greater(wins_now, value);
                open & within & (greater(value, draws) | greater(draws, value))
            })
        };
        let tiles = state.sector.layout().tiles().par_iter().enumerate();
        let count =
            |(number, _)| pending(number).map(|word| u64::from(word.count_ones())).sum::<u64>();
        // They are spread over many plies, so more of them count as few.
        let count: u64 = tiles.clone().map(count).sum();
        if !job.is_few(state.sector, count / 16) {
            return None;
        }
        let mut seeds = Seeds(Vec::new());
        if count == 0 {
            return Some(seeds);
        }
        let listed = tiles.flat_map_iter(|(number, tile)| {
            members(tile, pending(number))
                .map(move |(men, word, bit)| (men, capture_value(state, number, word, bit)))
        });
        for (men, value) in listed.collect::<Vec<_>>() {
            let (ply, wins) = Metric::<D>::capture_decides(value);
            seeds.0.resize(seeds.0.len().max(usize::from(ply) + 1), Vec::new());
            seeds.0[usize::from(ply)].push((men, wins));
        }
        Some(seeds)
    }

    pub fn are_spent(&self, ply: u8) -> bool {
        self.0.len() <= usize::from(ply) + 1
    }

    fn of(&self, goal: Goal) -> impl ParallelIterator<Item = Men> {
        let seeds = self.0.get(usize::from(goal.ply)).map_or(&[][..], Vec::as_slice);
        seeds.par_iter().filter_map(move |&(men, wins)| (wins == goal.wins).then_some(men))
    }
}

fn capture_value<const D: usize>(state: &State<D>, number: usize, word: usize, bits: u64) -> u8 {
    let planes = planes::<D>(state.captures(number));
    (0..D).map(|plane| u8::from(planes[plane][word] & bits != 0) << plane).sum()
}

/// Where a man of `men[0]` on `point` can go, or have come from.
#[inline]
fn steps_from(men: Men, point: Point) -> PointSet {
    let reach = if men[0].len() == 3 { PointSet::ALL } else { point.neighbours() };
    reach - men[0] - men[1]
}

/// Calls `visit` with the word and the bits of each image of `men` that `block` holds.
#[inline]
fn for_each_image(block: Block, men: Men, mut visit: impl FnMut(usize, u64)) {
    let [outer, middle, inner] = Ring::split(men).map(Ring::info);
    for (row, lane) in
        [(inner, outer), (outer, inner)].into_iter().filter(|(row, _)| row.family == block.rows)
    {
        for turn in middle.to_leader.iter() {
            let (word, bits) = block.locate(row.rank(turn), lane.rank(turn));
            visit(word, bits);
        }
    }
}

/// The tile of `men`, and the word and the bits of one of its images there.
#[inline]
fn locate(layout: &Layout, men: Men) -> (usize, usize, u64) {
    let [outer, middle, inner] = Ring::split(men).map(Ring::info);
    let number = layout.tile_number(middle.class, outer.family);
    let (block, turn) = (Block::of(&layout.tiles()[number]), middle.to_leader.first());
    let (row, lane) = if inner.family == block.rows { (inner, outer) } else { (outer, inner) };
    let (word, bits) = block.locate(row.rank(turn), lane.rank(turn));
    (number, word, bits)
}

#[inline]
fn is_set(view: &View<1>, men: Men) -> bool {
    let rings = Ring::split(men);
    let [outer, middle, inner] = rings.map(Ring::info);
    let (block, turn): (Block, Turn) = (
        Block { middle: rings[1], rows: inner.family, lanes: outer.family },
        middle.to_leader.first(),
    );
    let (word, bits) = block.locate(inner.rank(turn), outer.rank(turn));
    view.block(block)[word] & bits != 0
}

/// Finds the open positions of `state` that meet `goal`, among the seeds and the parents of
/// `children`. Some are listed more than once.
pub fn find<const D: usize>(
    state: &State<D>,
    reach: &Reach,
    children: &[Men],
    seeds: &Seeds,
    goal: Goal,
) -> Vec<Men> {
    let layout = state.sector.layout();
    let meets_goal = |men: Men| {
        let (number, word, bits) = locate(layout, men);
        let is_lost = || {
            let holds = |from: Point, to: Point| {
                let moved = men[0].without(from).with(to);
                !moved.has_mill_at(to) && is_set(&reach.holds, [moved, men[1]])
            };
            !men[0]
                .into_iter()
                .any(|from| steps_from(men, from).into_iter().any(|to| holds(from, to)))
                && capture_value(state, number, word, bits) < Metric::<D>::holding_capture(goal.ply)
        };
        state.tile(number).open[word] & bits != 0 && (goal.wins || is_lost())
    };
    let parents = |mut found: Vec<Men>, &[waiting, moved]: &Men| {
        // A man that stands in a mill would have captured on arriving.
        for to in moved - moved.in_mills() {
            let parents = steps_from([moved, waiting], to)
                .into_iter()
                .map(|from| [moved.without(to).with(from), waiting]);
            found.extend(parents.filter(|&men| meets_goal(men)));
        }
        found
    };
    let mut found = children.par_iter().fold(Vec::new, parents).collect::<Vec<_>>().concat();
    found.par_extend(seeds.of(goal).filter(|&men| meets_goal(men)));
    found
}

/// Records the positions that meet `goal`, in all their images, and returns each of them once.
pub fn record<const D: usize>(
    state: &mut State<D>,
    reach: &mut Reach,
    positions: Vec<Men>,
    goal: Goal,
) -> Vec<Men> {
    if positions.is_empty() {
        return positions;
    }
    let layout = state.sector.layout();
    let key = |men: Men| {
        let (number, word, _) = locate(layout, men);
        ((number << 16 | word) as u32, men)
    };
    let mut sorted: Vec<(u32, Men)> = positions.into_par_iter().map(key).collect();
    sorted.par_sort_unstable_by_key(|&(key, _)| key);
    let parts =
        state.tiles_mut().into_par_iter().zip(reach.changed_by(goal).parts_mut()).enumerate();
    let record_in_tile =
        |mut recorded: Vec<Men>,
         (number, (mut state, part)): (usize, (super::TileState<&mut [u64]>, &mut [u64]))| {
            let block = Block::of(&layout.tiles()[number]);
            let start = sorted.partition_point(|&(key, _)| (key as usize >> 16) < number);
            let seen = block.swapped().transposed();
            for &(_, men) in
                sorted[start..].iter().take_while(|&&(key, _)| key as usize >> 16 == number)
            {
                let mut is_new = false;
                for_each_image(block, men, |word, bits| {
                    if state.open[word] & bits != 0 {
                        state.decide(goal, word, &[bits]);
                        is_new = true;
                    }
                });
                if !is_new {
                    continue;
                }
                recorded.push(men);
                let mut update = |word: usize, bits: u64| {
                    part[word] = if goal.wins { part[word] & !bits } else { part[word] | bits }
                };
                for_each_image(seen, [men[1], men[0]], &mut update);
                if !seen.is_diagonal() {
                    let start = seen.len();
                    for_each_image(seen.transposed(), [men[1], men[0]], |word, bits| {
                        update(start + word, bits)
                    });
                }
            }
            recorded
        };
    parts.fold(Vec::new, record_in_tile).collect::<Vec<_>>().concat()
}
