//! The transposition table: what a search remembers of the positions that it has seen.

use crate::engine::node::NodeStep;

/// 16 MiB, which a second of search does not crowd.
const MOST_SLOTS: u64 = 1 << 20;

/// A position's score at some depth, and the move that earned it.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Entry {
    pub depth: i32,
    pub score: i32,
    /// The true score is no less.
    pub at_least: bool,
    /// The true score is no more.
    pub at_most: bool,
    pub best: NodeStep,
}

/// A slot holds the key, the depth and the bounds in one word, and the move and the score in
/// another. The key is whole, so no position is ever taken for another. One with a bar has no
/// room, and is not kept.
pub(in crate::engine) struct Transpositions {
    slots: Vec<[u64; 2]>,
    shift: u32,
}

impl Transpositions {
    /// Room for a search of about `nodes` positions, of which most are leaves and are not kept.
    pub fn new(nodes: u64) -> Transpositions {
        let slots = (nodes / 4).clamp(64, MOST_SLOTS).next_power_of_two();
        Transpositions { slots: vec![[0; 2]; slots as usize], shift: 64 - slots.ilog2() }
    }

    fn key(state: u128) -> Option<u64> {
        (state >> 56 == 0).then_some(state as u64)
    }

    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }

    #[inline]
    pub fn get(&self, state: u128) -> Option<Entry> {
        let key = Transpositions::key(state)?;
        let [head, body] = self.slots[self.slot(key)];
        (head >> 8 == key).then_some(Entry {
            depth: (head & 63) as i32,
            at_least: head & 64 != 0,
            at_most: head & 128 != 0,
            score: i32::from(body as i16),
            best: NodeStep { moved: (body >> 16) as u32 & 0xff_ffff, taken: (body >> 40) as u32 },
        })
    }

    #[inline]
    pub fn put(&mut self, state: u128, Entry { depth, score, at_least, at_most, best }: Entry) {
        let Some(key) = Transpositions::key(state) else { return };
        let slot = self.slot(key);
        self.slots[slot] = [
            key << 8 | u64::from(at_most) << 7 | u64::from(at_least) << 6 | depth as u64,
            u64::from(best.taken) << 40 | u64::from(best.moved) << 16 | u64::from(score as u16),
        ];
    }
}
