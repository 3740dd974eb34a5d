use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::net::Net;
use super::{insert, list, predict, train};
use crate::index::Sector;
use crate::index::ring::Ring;
use crate::rules::Variant;
use crate::table::format::Content;

#[test]
fn a_list_reads_back_and_no_other_bytes_overrun_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for members in [0, 1, 40, 4000] {
        let (mut values, mut read, mut block) = (vec![0; 250], vec![0; 250], Vec::new());
        (0..members).for_each(|_| insert(&mut values, rng.random_range(0..1000)));
        list::encode(&values, &mut block);
        assert_eq!((list::decode(&block, &mut read), &read), (Some(()), &values));
        assert_eq!(list::decode(&block[..block.len() - 1], &mut read), None);
        assert_eq!(list::decode(&[&block[..], &[0]].concat(), &mut read), None);
        assert_eq!(list::decode(&block, &mut read[1..]), None);
    }
    assert_eq!(list::decode(&[0xff; 12], &mut [0]), None);
}

/// A decoder that goes by `docs/format.md` alone. It gives each slot that is kept, with its bit.
fn by_the_page(
    sector: Sector,
    halved: bool,
    slots: [u64; 2],
    model: &[u8],
    block: &[u8],
) -> Vec<(u64, bool)> {
    let chance = |score: i32| {
        let odds = (0..score.abs().min(160)).fold(1u64 << 32, |odds, _| odds * 15 / 16);
        let chance = ((1 << 48) / ((1 << 32) + odds)) as i32;
        if score < 0 { 65536 - chance } else { chance }
    };
    let digit = |ring: Ring, place: usize| match ring.0.map(|men| men >> (place % 8) & 1) {
        [mover, opponent] => usize::from(mover + 2 * opponent),
    };
    let guess = |rings: [Ring; 3]| {
        let line = |number: usize| match (number / 4, 2 * (number % 4)) {
            (3, corner) => rings.map(|ring| digit(ring, corner + 1)),
            (ring, corner) => [0, 1, 2].map(|step| digit(rings[ring], corner + step)),
        };
        let inputs = (0..16).map(|n| 27 * n + line(n)[0] + 3 * line(n)[1] + 9 * line(n)[2]);
        let inputs: Vec<usize> = inputs.collect();
        let unit = |unit: usize| {
            let sum: i32 =
                inputs.iter().map(|input| i32::from(model[32 * input + unit] as i8)).sum();
            let weight = &model[13824 + 2 * unit..];
            sum.max(0) * i32::from(i16::from_le_bytes([weight[0], weight[1]]))
        };
        (0..32).map(unit).sum::<i32>() >> 8
    };
    let even =
        |ring: Ring, first: usize| (first..8).step_by(2).filter(|&it| digit(ring, it) == 1).count();
    let alike = |rings: &[Ring], rank: usize| {
        let weigh = |other: usize| {
            let digits = |place| [rank, other].map(|rank| digit(rings[rank], place));
            let places: Vec<usize> = (0..8).filter(|&it| digits(it)[0] != digits(it)[1]).collect();
            let &[one, two] = &places[..] else { return None };
            let weight = match (digits(one).contains(&0), (two - one).min(8 + one - two)) {
                (true, 1) => 40,
                (true, 2) => 26,
                (true, _) => 18,
                (false, _) => 12,
            };
            let is_in_half = even(rings[rank], 0) % 2 == even(rings[other], 0) % 2;
            (!halved || is_in_half).then_some((weight, other))
        };
        let mut alike: Vec<(i32, usize)> = (0..rank).filter_map(weigh).collect();
        alike.sort_by(|a, b| b.cmp(a));
        alike
    };
    let mut bytes = block.iter().copied().chain(std::iter::repeat(0));
    let mut number =
        bytes.by_ref().take(4).fold(0u32, |number, byte| number << 8 | u32::from(byte));
    let (mut low, mut high, mut bits) = (0u32, u32::MAX, Vec::new());
    for tile in sector
        .layout()
        .tiles()
        .iter()
        .filter(|it| it.slots().end > slots[0] && it.first_slot < slots[1])
    {
        let (outer, inner) = (tile.rows.rings(), tile.columns.rings());
        let across: Vec<_> = (0..inner.len()).map(|rank| alike(inner, rank)).collect();
        let mut errors: Vec<Option<Vec<i32>>> = vec![None; outer.len()];
        for row in tile.stored_rows() {
            let above = alike(outer, row.rank);
            for (column, slot) in
                (row.columns.start..inner.len()).zip(tile.first_slot + row.offset as u64..)
            {
                if !(slots[0]..slots[1]).contains(&slot) {
                    continue;
                }
                errors[row.rank].get_or_insert(vec![0; inner.len()]);
                let rings = [outer[row.rank], tile.middle, inner[column]];
                if halved && (even(rings[0], 0) + even(rings[1], 1) + even(rings[2], 0)) % 2 == 1 {
                    continue;
                }
                let error = |row: usize, column: usize| Some(errors[row].as_ref()?[column]);
                let down =
                    above.iter().filter_map(|&(weight, row)| Some(weight * error(row, column)?));
                let along = across[column]
                    .iter()
                    .map(|&(weight, it)| weight * error(row.rank, it).unwrap());
                let amends: i32 = down.take(4).chain(along.take(4)).sum();
                let one = chance(guess(rings) + (amends >> 7));
                let split = low + ((u64::from(high - low) * one as u64) >> 16) as u32;
                let bit = number <= split;
                (low, high) = if bit { (low, split) } else { (split + 1, high) };
                while low >> 24 == high >> 24 {
                    (low, high) = (low << 8, high << 8 | 255);
                    number = number << 8 | u32::from(bytes.next().unwrap());
                }
                errors[row.rank].as_mut().unwrap()[column] =
                    (65536 * i32::from(bit) - chance(guess(rings)) + 256) >> 9;
                bits.push((slot, bit));
            }
        }
    }
    bits
}

#[test]
fn a_predicted_block_reads_back_as_the_format_says() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (men, halved) in [([5, 4], true), ([4, 3], false)] {
        let sector = Sector { men, hands: [0, 0], morris: Variant::Nine.into() };
        // The first has a tile that is its own transpose.
        let diagonal = sector.layout().tiles().iter().filter(|tile| tile.is_diagonal());
        let diagonal = diagonal.max_by_key(|tile| tile.rows.len()).unwrap().first_slot;
        for start in [diagonal + 8, 4 * rng.random_range(0..100_000)] {
            let slots = start..start + 6000;
            let mut values = vec![0; 1500];
            for (offset, slot) in slots.clone().enumerate() {
                let [mover, _] = sector.layout().arrangement(slot);
                if (mover.bits() & 0xaa_00aa != 0) != rng.random_bool(0.05) {
                    insert(&mut values, offset);
                }
            }
            let examples: Vec<_> = train::examples(sector, start, &values).collect();
            let model = train::fit(examples.repeat(20));
            let (net, mut block, mut read) =
                (Net::parse(&model).unwrap(), Vec::new(), vec![0; 1500]);
            predict::encode(&net, sector, slots.clone(), &values, &mut block);
            predict::decode(&net, sector, slots.clone(), &block, &mut read);

            let bits = by_the_page(sector, halved, [slots.start, slots.end], &model, &block);
            assert!(bits.len() > 2000 && 8 * block.len() < bits.len() * 3 / 4, "{}", block.len());
            for (slot, bit) in bits {
                let has = |values| Content::Safe.value(values, (slot - start) as usize) == 1;
                assert_eq!([has(&values), has(&read)], [bit; 2], "slot {slot} of {sector}");
            }
        }
    }
}

#[test]
fn no_model_and_no_block_makes_the_decoder_panic() {
    let sector = Sector { men: [5, 5], hands: [0, 0], morris: Variant::Nine.into() };
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let random: Vec<u8> = (0..Net::LEN).map(|_| rng.random::<u8>()).collect();
    for model in [random.clone(), vec![0x7f; Net::LEN], vec![0x80; Net::LEN]] {
        let mut values = vec![0; 4096];
        predict::decode(&Net::parse(&model).unwrap(), sector, 0..16384, &random[..50], &mut values);
        assert!(values.iter().all(|four| four & 0xaa == 0));
    }
    assert!(Net::parse(&random[1..]).is_none());
}
