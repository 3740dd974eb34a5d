//! A block of a set with few members: the gaps between them, and to its end, in LEB128.

use super::insert;

#[cfg(not(target_family = "wasm"))]
pub fn encode(values: &[u8], out: &mut Vec<u8>) {
    let bytes = values.iter().enumerate().filter(|(_, byte)| **byte != 0);
    let members = bytes.flat_map(|(at, byte)| {
        (0..4).filter(move |slot| byte >> (2 * slot) & 1 != 0).map(move |slot| 4 * at + slot)
    });
    let mut next = 0;
    for member in members.chain([4 * values.len()]) {
        let gap = member - std::mem::replace(&mut next, member + 1);
        leb128::write::unsigned(out, gap as u64).expect("a vector takes any bytes");
    }
}

/// Puts the members of `block` in `values`, which is all zeros.
pub fn decode(mut block: &[u8], values: &mut [u8]) -> Option<()> {
    let (mut next, end) = (0, 4 * values.len() as u64);
    loop {
        let member = leb128::read::unsigned(&mut block).ok()?.checked_add(next)?;
        if member >= end {
            return (member == end && block.is_empty()).then_some(());
        }
        insert(values, member as usize);
        next = member + 1;
    }
}
