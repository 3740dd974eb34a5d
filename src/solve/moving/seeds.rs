//! Seeds: the open positions that a capture may decide at a later ply.
//!
//! Under dtm a capture's value enters at the ply that its child's distance sets. A sweep sees that
//! by itself, but a ply that goes position by position has to be told. Under dtc every capture
//! counts at ply 1, and no seeds are left after it.

use std::array::from_fn;

use rayon::prelude::*;

use super::Goal;
use super::spot::Spot;
use super::state::State;
use crate::solve::Job;
use crate::solve::kernel::values::{greater, planes, splat};
use crate::solve::metric::{Metric, OUTCOMES};

/// Seeds are spread over many plies, so this many times more of them count as few.
const SPREAD: u64 = 16;

/// For each ply, the seeds of losses and of wins.
#[derive(Default)]
pub struct Seeds(Vec<[Vec<Spot>; 2]>);

impl Seeds {
    /// Lists the seeds of the plies after `ply`, which is 1 or more, if they are few.
    pub fn list<const D: usize>(job: &Job, state: &State<D>, ply: u8) -> Option<Seeds> {
        let mut seeds = Seeds::default();
        if D == OUTCOMES {
            return Some(seeds);
        }
        let [loses_later, draws, wins_now] = [
            Metric::<D>::holding_capture(ply),
            Metric::<D>::DRAW,
            Metric::<D>::winning_capture(ply),
        ]
        .map(splat::<D>);
        let pending = |number: usize| {
            let (captures, mut words) =
                (planes::<D>(state.captures(number)), state.tile(number).open.to_vec());
            job.kernels.run(
                #[inline(always)]
                || {
                    for (i, word) in words.iter_mut().enumerate() {
                        let value = from_fn(|plane| captures[plane][i]);
                        let within = !greater(loses_later, value) & greater(wins_now, value);
                        *word &= within & (greater(value, draws) | greater(draws, value));
                    }
                },
            );
            words.into_iter()
        };
        let tiles = state.sector.layout().tiles().par_iter().enumerate();
        // One tile in seven gives the count closely enough.
        let count =
            |(number, _)| 7 * pending(number).map(|word| u64::from(word.count_ones())).sum::<u64>();
        if !job.is_few(state.sector, tiles.clone().step_by(7).map(count).sum::<u64>() / SPREAD) {
            return None;
        }
        let spots =
            tiles.flat_map_iter(|(number, tile)| Spot::all_in(number, tile, pending(number)));
        for (spot, value) in spots.map(|spot| (spot, state.capture(spot))).collect::<Vec<_>>() {
            let (ply, wins) = Metric::<D>::capture_decides(value);
            seeds.0.resize(seeds.0.len().max(usize::from(ply) + 1), Default::default());
            seeds.0[usize::from(ply)][usize::from(wins)].push(spot);
        }
        Some(seeds)
    }

    /// Whether none are left after `ply`.
    pub fn are_spent(&self, ply: u8) -> bool {
        self.0.len() <= usize::from(ply) + 1
    }

    pub fn of(&self, goal: Goal) -> &[Spot] {
        self.0.get(usize::from(goal.ply)).map_or(&[], |seeds| &seeds[usize::from(goal.wins)])
    }
}
