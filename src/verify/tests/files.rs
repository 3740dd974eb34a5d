//! Digests.

use super::plant::{TestTables, moving};
use crate::index::Sector;
use crate::table::format::Content;
use crate::verify::{Depth, Report};

#[test]
fn digests_are_as_the_manual_defines_them() {
    let tables = TestTables::solved(4, "50");
    let digests = tables.verify(Depth::Checksums).digests;
    assert_eq!(digests.len(), 2);
    for (content, digest) in [Content::Outcomes, Content::Dtc].into_iter().zip(digests) {
        let sectors = Sector::all(tables.rule_set.men()).into_iter();
        let sectors = sectors.filter(|sector| content == Content::Outcomes || !sector.is_placing());
        let each = sectors.flat_map(|of| *blake3::hash(&tables.read(of, content).0).as_bytes());
        assert_eq!(digest.blake3, blake3::hash(&each.collect::<Vec<u8>>()).to_string());
    }
}

#[test]
fn a_digest_that_is_not_the_one_on_record_is_a_fault() {
    let tables = TestTables::solved(3, "50");
    let matches = |report: Report| report.digests.iter().map(|of| of.matches).collect::<Vec<_>>();
    assert_eq!(matches(tables.verify(Depth::Checksums)), [Some(true), Some(true)]);
    tables.edit(moving(3, 3), Content::Dtc, |slot, _| (slot == 0).then_some(41));
    let report = tables.verify(Depth::Checksums);
    assert!(!report.passed());
    assert_eq!(matches(report), [Some(true), Some(false)]);
}
