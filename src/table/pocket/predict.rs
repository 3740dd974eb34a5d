//! A block of a set with many members: each slot's bit, coded arithmetically by its chance.
//!
//! The [net](super::net) makes a first guess. Where it is wrong, it is mostly wrong about similar
//! positions too, so its *errors* in a few earlier rows and columns put the guess right.

use std::ops::Range;
use std::sync::OnceLock;

use wide::i16x8;

use super::net::{Net, Sums, chance};
use super::{EVEN, range};
use crate::index::ring::{Family, Ring};
use crate::index::{Sector, Tile};

/// How many earlier rows count, and how many earlier columns.
const NEAREST: usize = 4;
/// The weight of a ring that differs by a man moved one place, two or more, or by two exchanged.
const WEIGHTS: [i16; 4] = [40, 26, 18, 12];
/// The ranks in the largest family.
const RANKS: usize = 560;

#[cfg(not(target_family = "wasm"))]
pub fn encode(net: &Net, sector: Sector, slots: Range<u64>, values: &[u8], out: &mut Vec<u8>) {
    use crate::table::format::Content;

    if let Some(all) = [0, 0x55].into_iter().find(|all| values.iter().all(|byte| byte == all)) {
        return out.push(all);
    }
    let (start, mut encoder) = (out.len(), range::RangeEncoder::new(out));
    walk(net, sector, slots, |offset, chance| {
        let bit = Content::Safe.value(values, offset) == 1;
        encoder.put(chance, bit);
        bit
    });
    encoder.finish();
    out.resize(out.len().max(start + 2), 0);
}

/// Puts the members of `block` in `values`, which is all zeros.
pub fn decode(net: &Net, sector: Sector, slots: Range<u64>, block: &[u8], values: &mut [u8]) {
    if let &[all] = block {
        return values.fill(all & 0x55);
    }
    let mut decoder = range::RangeDecoder::new(block);
    walk(net, sector, slots, |offset, chance| {
        let bit = decoder.take(chance);
        values[offset / 4] |= u8::from(bit) << (offset % 4 * 2);
        bit
    });
}

/// Calls `code` with the offset and the chance of each of `slots` that is kept. It gives the bit.
#[inline(always)]
fn walk(net: &Net, sector: Sector, slots: Range<u64>, mut code: impl FnMut(usize, u16) -> bool) {
    let (layout, halved) = (sector.layout(), sector.is_halved());
    let tiles = &layout.tiles()[layout.tile_of(slots.start)..=layout.tile_of(slots.end - 1)];
    for tile in tiles {
        walk_tile(net, tile, halved, &slots, &mut code);
    }
}

#[inline(always)]
fn walk_tile(
    net: &Net,
    tile: &Tile,
    halved: bool,
    slots: &Range<u64>,
    code: &mut impl FnMut(usize, u16) -> bool,
) {
    let [down, across] = [tile.rows, tile.columns].map(|family| Kin::of(family, halved));
    let (inner, middle) = (tile.columns.rings(), net.sides(1, tile.middle));
    let inner_sums: Vec<Sums> = inner.iter().map(|&ring| net.sides(2, ring)).collect();
    // The errors of the rows so far, and where each rank has its own.
    let (width, mut errors, mut starts) = (inner.len().div_ceil(8), Vec::new(), [None; RANKS]);
    for row in tile.stored_rows() {
        let origin = (tile.first_slot + row.offset as u64) as i64 - row.columns.start as i64;
        let column = |slot: u64| (slot as i64 - origin).max(row.columns.start as i64) as usize;
        let columns = column(slots.start)..column(slots.end).min(inner.len());
        if columns.is_empty() {
            continue;
        }
        let mut above = [i16x8::ZERO; RANKS / 8];
        let coded = |&(rank, weight): &(u16, i16)| Some((starts[usize::from(rank)]?, weight));
        for (start, weight) in down.near[row.rank].iter().filter_map(coded).take(NEAREST) {
            for (sum, &errors) in above.iter_mut().zip(&errors[start..start + width]) {
                *sum += i16x8::splat(weight) * errors;
            }
        }
        let above: &[i16; RANKS] = bytemuck::cast_ref(&above);

        let outer = tile.rows.rings()[row.rank];
        let kept =
            &across.halves[usize::from(halved && is_odd(0, outer) != is_odd(1, tile.middle))];
        let [from, to] = [columns.start, columns.end]
            .map(|end| kept.partition_point(|column| usize::from(column.rank) < end));
        let (base, mut own) = (middle + net.sides(0, outer), [0i16; RANKS]);
        // The first guesses do not wait for the coder, so they have a loop of their own.
        let mut guesses = [0; RANKS];
        for group in kept[from..to].chunk_by(|a, b| a.midpoints == b.midpoints) {
            let shared = base + net.spokes([outer, tile.middle, group[0].midpoints]);
            for rank in group.iter().map(|column| usize::from(column.rank)) {
                guesses[rank] = net.score(shared + inner_sums[rank]);
            }
        }
        for column in &kept[from..to] {
            let rank = usize::from(column.rank);
            let mut amends = i32::from(above[rank]);
            for (earlier, weight) in column.nearest {
                amends += i32::from(weight * own[usize::from(earlier)]);
            }
            let offset = (origin + rank as i64 - slots.start as i64) as usize;
            let bit = code(offset, chance(guesses[rank] + (amends >> 7)));
            own[rank] =
                (((i32::from(bit) << 16) - i32::from(chance(guesses[rank])) + 256) >> 9) as i16;
        }
        starts[row.rank] = Some(errors.len());
        errors.extend_from_slice(&bytemuck::cast::<_, [i16x8; RANKS / 8]>(own)[..width]);
    }
}

/// Whether the ring with this number has an odd count of the mover's men on even points.
pub(super) fn is_odd(number: usize, ring: Ring) -> bool {
    (ring.0[0] & EVEN[number]).count_ones() % 2 == 1
}

/// Which rings of a family are alike.
struct Kin {
    /// For each rank, the earlier ones that are like it, with their weights, the likest first.
    near: Vec<Vec<(u16, i16)>>,
    /// The rings that are even, and those that are odd. Unless it is halved, all count as even.
    halves: [Vec<Column>; 2],
}

struct Column {
    rank: u16,
    /// The ring without its corners.
    midpoints: Ring,
    nearest: [(u16, i16); NEAREST],
}

impl Kin {
    fn of(family: Family, halved: bool) -> &'static Kin {
        static ALL: [[OnceLock<Kin>; 2]; Family::INDEXES] =
            [const { [const { OnceLock::new() }; 2] }; _];
        ALL[family.index()][usize::from(halved)].get_or_init(|| {
            let (rings, half) = (family.rings(), |ring| halved && is_odd(0, ring));
            let mut kin = Kin { near: Vec::new(), halves: Default::default() };
            for (rank, &ring) in (0..).zip(rings) {
                let earlier = (0..rank).rev().map(|rank| (rank, rings[usize::from(rank)]));
                let mut near: Vec<(u16, i16)> = earlier
                    .filter(|&(_, other)| half(other) == half(ring))
                    .filter_map(|(rank, other)| Some((rank, likeness(ring, other)?)))
                    .collect();
                near.sort_by_key(|&(_, weight)| -weight);
                let nearest = std::array::from_fn(|i| near.get(i).copied().unwrap_or_default());
                let midpoints = Ring(ring.0.map(|men| men & 0xaa));
                kin.halves[usize::from(half(ring))].push(Column { rank, midpoints, nearest });
                kin.near.push(near);
            }
            kin
        })
    }
}

/// The weight of two rings of a family for each other, if they differ in just two places.
fn likeness(one: Ring, other: Ring) -> Option<i16> {
    let [mover, opponent] = [0, 1].map(|side| one.0[side] ^ other.0[side]);
    let places = mover | opponent;
    let apart = (1..3).take_while(|&by| places & places.rotate_left(by) == 0).count();
    (places.count_ones() == 2).then(|| WEIGHTS[if mover == opponent { 3 } else { apart }])
}
