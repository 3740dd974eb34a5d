//! Digests and packs.

use std::fs;

use super::SAMPLE;
use super::plant::{Tables, moving};
use crate::index::Sector;
use crate::table::catalog::present;
use crate::table::format::Content;
use crate::verify::{Depth, VerifyError};

#[test]
fn digests_are_as_the_manual_defines_them() {
    let tables = Tables::solved(4, "50");
    let digests = tables.verify(Depth::Checksums).digests;
    assert_eq!(digests.len(), 2);
    for (content, digest) in [Content::Outcomes, Content::Dtc].into_iter().zip(digests) {
        let sectors = Sector::all(tables.rule_set.men).into_iter();
        let sectors = sectors.filter(|sector| content == Content::Outcomes || !sector.is_placing());
        let each = sectors.flat_map(|of| *blake3::hash(&tables.read(of, content).0).as_bytes());
        assert_eq!(digest.blake3, blake3::hash(&each.collect::<Vec<u8>>()).to_string());
    }
}

#[test]
fn a_pack_must_decode_to_its_source() {
    let tables = Tables::solved(3, "none");
    let source = tables.verify(Depth::Checksums);
    tables.mark_as_pack();
    let pack = tables.verify(Depth::All);
    assert!(!source.pack && pack.pack && pack.passed());
    assert_eq!(pack.digests, source.digests);

    tables.set_source(moving(3, 3), Content::Dtc, [7; 32]);
    let faults = tables.verify(Depth::Checksums).faults;
    assert_eq!(faults.len(), 1);
    assert_eq!(faults[0].file, Some(tables.path(moving(3, 3), Content::Dtc)));
}

#[test]
fn a_pack_of_outcomes_alone_is_whole_but_cannot_be_proved() {
    let tables = Tables::solved(3, "none");
    for id in present(tables.root(), tables.rule_set).unwrap() {
        if id.content != Content::Outcomes {
            fs::remove_file(tables.path(id.sector, id.content)).unwrap();
        }
    }
    assert_eq!(tables.verify(SAMPLE).missing, ["3-3_0-0.dtc"]);

    tables.mark_as_pack();
    let report = tables.verify(SAMPLE);
    assert!(report.passed() && report.outcomes_only);
    assert_eq!(report.positions, 0);
    assert!(matches!(tables.verifier().run(Depth::All), Err(VerifyError::NeedsDtc { .. })));
}
