use std::collections::HashMap;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::fit::code_lengths;
use super::huffman::is_complete;
use super::*;
use crate::index::Sector;
use crate::rules::{DrawLimit, Men, RuleSet};
use crate::table::format::Content;

/// A table with short rows and long ones, and with triangles.
fn table(content: Content) -> TableId {
    let rule_set = RuleSet::new(Men::new(4).unwrap(), DrawLimit::NONE);
    let sector = Sector { men: [4, 4], hands: [0, 0], morris: rule_set.morris() };
    TableId { rule_set, sector, content }
}

/// Values that depend mostly on the column, with one in `noise` at random.
fn values(id: TableId, slots: Range<u64>, noise: u32, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let (layout, step) = (id.sector.layout(), 8 / id.content.bits());
    let value = |slot| match rng.random_ratio(1, noise) {
        true => rng.random(),
        false => (layout.arrangement(slot)[0].bits() >> 16) as u8 % 7,
    };
    slots.step_by(step).map(value).collect()
}

/// Decodes a bit at a time, going by `docs/format.md` alone.
fn plain_decode(id: TableId, slots: Range<u64>, model: &[u8], block: &[u8]) -> Vec<u8> {
    let (layout, len) = (id.sector.layout(), id.content.bytes(slots.end - slots.start) as usize);
    if block.len() == 1 {
        return vec![block[0]; len];
    }
    let (mut lengths, mut rest) = model.split_at(400);
    let start =
        |stream: usize| usize::from(block[2 * stream]) + 256 * usize::from(block[2 * stream + 1]);
    let mut next = [0, start(0), start(1), start(2)].map(|start| 8 * (6 + start));
    let mut list = |symbols: usize, count: usize| {
        let (lengths, mut codes, mut code) =
            (lengths.split_off(..symbols).unwrap(), HashMap::new(), 0);
        for bits in 1..=10 {
            for symbol in (0..symbols).filter(|&symbol| lengths[symbol] == bits) {
                codes.insert((bits, code), symbol);
                code += 1;
            }
            code *= 2;
        }
        let read = |number: usize| {
            let (bit, mut code) = (&mut next[number % 4], (0, 0));
            while !codes.contains_key(&code) {
                code = (code.0 + 1, 2 * code.1 + u32::from(block[*bit / 8] >> (*bit % 8) & 1));
                *bit += 1;
            }
            codes[&code]
        };
        (0..count.next_multiple_of(4)).map(read).collect::<Vec<_>>()[..count].to_vec()
    };
    let ones = |list: &[usize]| list.iter().map(|bits| bits.count_ones() as usize).sum();
    let (lags, quarters) = (list(64, len.div_ceil(32)), list(16, len.div_ceil(32)));
    let masks = list(256, ones(&quarters));
    let (mut guesses, mut masks) = (list(64, ones(&masks)).into_iter(), masks.into_iter());
    let mut unguessed = block[next[3].div_ceil(8)..].iter();
    let likely = |_| {
        let count = usize::from(*rest.split_off_first().unwrap());
        rest.split_off(..count).unwrap()
    };
    let likely: Vec<&[u8]> = (0..256).map(likely).collect();

    let (mut values, mut before) = (Vec::<u8>::new(), [0; 256]);
    for (lag, quarters) in lags.into_iter().zip(quarters) {
        let start = values.len();
        let slot = slots.start + (start * 8 / id.content.bits()) as u64;
        let tile = &layout.tiles()[layout.tile_of(slot)];
        let row =
            tile.stored_rows().iter().rfind(|row| tile.first_slot + row.offset as u64 <= slot);
        let stride = id.content.bytes(row.unwrap().columns.len() as u64) as usize;
        match lag {
            0 => values.extend([values.last().copied().unwrap_or(0); 32]),
            _ => {
                let from = start - (32usize.div_ceil(stride) + lag - 1) * stride;
                values.extend_from_within(from..from + 32);
            }
        }
        for quarter in (0..4).filter(|quarter| quarters >> quarter & 1 == 1) {
            let mask = masks.next().unwrap();
            for place in (0..8).filter(|place| mask >> place & 1 == 1) {
                let byte = &mut values[start + 8 * quarter + place];
                let copy = usize::from(*byte);
                *byte = match guesses.next().unwrap() {
                    0 => before[copy],
                    63 => *unguessed.next().unwrap(),
                    guess => likely[copy][guess - 1],
                };
                before[copy] = *byte;
            }
        }
    }
    assert!(unguessed.next().is_none());
    values[..len].to_vec()
}

#[test]
fn any_values_come_back_under_any_model_as_the_format_says() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (content, effort) in [
        (Content::Outcomes, EncoderEffort::Usual),
        (Content::Dtc, EncoderEffort::Least),
        (Content::Dtm, EncoderEffort::Most),
    ] {
        let (id, layout) = (table(content), table(content).sector.layout());
        let sample = |tile: usize| {
            let slots = layout.tiles()[tile].slots();
            Ok(values(id, slots, 9, &mut ChaCha8Rng::seed_from_u64(tile as u64)))
        };
        let model = Model::fit(id, 1 << 13, effort, true, sample).unwrap();
        let bytes = model.to_bytes();
        assert!(bytes.len() <= Model::MAX_LEN && Model::parse(&bytes).as_ref() == Some(&model));
        let (encoder, decoder) = (PieceEncoder::new(id, effort, &model), PieceDecoder::new(&model));
        for round in 0..60 {
            let longest =
                if round < 4 { 1 << 15 } else { 4 * rng.random_range(1..1 << (round % 12 + 1)) };
            let start = 4 * rng.random_range(0..layout.slots() / 4);
            let (slots, noise) =
                (start..layout.slots().min(start + longest), [1, 3, 50, 9999][round % 4]);
            let (values, mut block, mut back) =
                (values(id, slots.clone(), noise, rng), vec![], vec![7]);
            encoder.encode(slots.clone(), &values, &mut block);
            assert!(
                decoder.decode(id, slots.clone(), &block, &mut back).is_some() && back == values
            );
            assert!(plain_decode(id, slots, &bytes, &block) == values, "{content:?} {round}");
            assert!(block.len() <= 3 * values.len().max(64));
            assert!(noise < 50 || values.len() < 2000 || block.len() < values.len() / 2);
        }
    }
}

#[test]
fn codes_are_complete_and_the_shortest_within_ten_bits() {
    assert_eq!(code_lengths(&[39, 9, 19, 9]), [1, 3, 2, 3]);
    // With no limit the rarest of these would take 15 bits.
    let steep: Vec<u32> = (0..16).map(|power| 1 << (2 * power)).collect();
    assert_eq!(code_lengths(&steep), [10, 10, 10, 10, 10, 10, 10, 10, 8, 8, 6, 5, 4, 3, 2, 1]);
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for symbols in ALPHABETS {
        let counts: Vec<u32> =
            (0..symbols).map(|_| rng.random::<u32>() >> rng.random_range(0..32)).collect();
        assert!(
            is_complete(&code_lengths(&counts)) && is_complete(&code_lengths(&vec![0; symbols]))
        );
    }
    assert!(
        ![[1, 2, 3], [1, 1, 2], [1, 1, 0], [1, 1, 11]].iter().any(|lengths| is_complete(lengths))
    );
}
