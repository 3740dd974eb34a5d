//! Worths as bytes. The worse a position is for its mover, the greater its byte, so that the best
//! move is the one to the greatest byte.
//!
//! A longer ladder than a byte holds is checked in several passes, each with a *window* of
//! distances that merges the shorter ones and the longer ones. That keeps the order, so the best
//! move stays the best, and any two worths differ in some window.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::table::format::{LONGEST, LOSS, WIN};
use crate::verify::worth::{Measure, Stored, Worth};

/// Below every worth: there is no such move, or the slot holds nonsense.
pub(super) const NOTHING: u8 = 0;

/// The most that a byte allows from one window's start to the next one's. Each ends one further,
/// and so they share two.
pub(super) const STEP: u8 = 122;

pub(super) struct Scale {
    window: RangeInclusive<u8>,
    /// For each byte from 1 on, what a position is worth and a move to it, as the window sees them.
    rungs: Vec<(Worth, Worth)>,
    /// The byte of a stored loss and of a stored win, by the byte of its distance.
    pub decided: [[u8; 256]; 2],
    pub draw: u8,
    /// The byte of [`Worth::LOST`].
    pub lost: u8,
    /// By a position's greatest successor, a byte that is right for it. Others may be right too.
    pub usual: [u8; 256],
}

impl Scale {
    /// The windows that together tell all of a measure's worths apart, the shortest first.
    pub fn windows(measure: Measure, step: u8) -> impl Iterator<Item = Scale> {
        let fits = measure.ladder().len() < 255;
        let starts = (0..=if fits { 0 } else { LONGEST }).step_by(step.into());
        let end = move |start: u8| if fits { u8::MAX } else { start.saturating_add(step + 1) };
        starts.map(move |start| Scale::new(measure, start..=end(start)))
    }

    fn new(measure: Measure, window: RangeInclusive<u8>) -> Scale {
        let rung = |worth| (seen(&window, worth), seen(&window, measure.of_move(worth)));
        let mut rungs: Vec<_> = measure.ladder().into_iter().rev().map(rung).collect();
        rungs.dedup();
        let byte = |worth| {
            let wanted = rung(worth);
            1 + rungs.iter().position(|&known| known == wanted).expect("it has every worth") as u8
        };
        let of_slot =
            |outcome, distance| measure.read(Stored { outcome, distance }).map_or(NOTHING, byte);
        let decided = [LOSS, WIN].map(|outcome| std::array::from_fn(|i| of_slot(outcome, i as u8)));
        // No position has the greatest byte there is, so one with no successor gets a closer look.
        let mut usual = [0; 256];
        usual[usize::from(NOTHING)] = u8::MAX;
        for (usual, &(_, moved)) in usual[1..].iter_mut().zip(&rungs) {
            let mut suitable = (1..=u8::MAX).zip(&rungs).filter(|(_, rung)| rung.0 == moved);
            // Of merged distances, the shortest are the commonest.
            let found = if moved > Worth::Draw { suitable.next() } else { suitable.next_back() };
            *usual = found.map_or(u8::MAX, |(byte, _)| byte);
        }
        let (draw, lost) = (byte(Worth::Draw), byte(Worth::LOST));
        Scale { window, rungs, decided, draw, lost, usual }
    }

    /// `worth` as this window sees it.
    pub fn sees(&self, worth: Worth) -> Worth {
        seen(&self.window, worth)
    }

    /// What a position with this byte is worth, and a move to it.
    pub fn read(&self, byte: u8) -> Option<(Worth, Worth)> {
        self.rungs.get(usize::from(byte).checked_sub(1)?).copied()
    }

    /// Whether an earlier window has told this worth from all others.
    pub fn is_past(&self, worth: Worth) -> bool {
        *self.window.start() > 0 && worth.plies().is_none_or(|plies| plies == *self.window.start())
    }

    /// Whether it takes a later window to do so.
    pub fn is_ahead(&self, worth: Worth) -> bool {
        worth.plies() == Some(*self.window.end())
    }
}

fn seen(window: &RangeInclusive<u8>, worth: Worth) -> Worth {
    let clamp = |plies: u8| plies.clamp(*window.start(), *window.end());
    match worth {
        Worth::Loss(plies) => Worth::Loss(clamp(plies)),
        Worth::Draw => Worth::Draw,
        Worth::Win(Reverse(plies)) => Worth::Win(Reverse(clamp(plies))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_keep_the_order_and_each_worth_is_told_apart_in_just_one() {
        let limits = [1, 50, 122, 123, 124, 126, 127, 200, 244, 245, 246, 250].map(Some);
        let limits = limits.into_iter().chain([None]).map(|limit| Measure::Dtc { limit });
        for measure in limits.chain([Measure::Dtm]) {
            let windows: Vec<_> = Scale::windows(measure, STEP).collect();
            for scale in &windows {
                assert!(scale.rungs.len() < 255);
                assert!(scale.rungs.is_sorted_by(|a, b| a.0 >= b.0 && a.1 <= b.1));
            }
            for worth in measure.ladder() {
                let tells = |scale: &&Scale| {
                    !scale.is_past(scale.sees(worth)) && !scale.is_ahead(scale.sees(worth))
                };
                let seen: Vec<_> = windows.iter().filter(tells).map(|of| of.sees(worth)).collect();
                assert_eq!(seen, [worth]);
            }
        }
    }
}
