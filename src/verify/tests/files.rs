//! Digests and packs.

use std::fs;

use super::SAMPLE;
use super::plant::{Tables, moving};
use crate::index::Sector;
use crate::table::PackContent;
use crate::table::format::Content;
use crate::verify::{Depth, Report, VerifyError};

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
fn a_digest_that_is_not_the_one_on_record_is_a_fault() {
    let tables = Tables::solved(3, "50");
    let matches = |report: Report| report.digests.iter().map(|of| of.matches).collect::<Vec<_>>();
    assert_eq!(matches(tables.verify(Depth::Checksums)), [Some(true), Some(true)]);
    tables.edit(moving(3, 3), Content::Dtc, |slot, _| (slot == 0).then_some(41));
    let report = tables.verify(Depth::Checksums);
    assert!(!report.passed());
    assert_eq!(matches(report), [Some(true), Some(false)]);
}

#[test]
fn a_pack_has_its_sources_digests_and_can_be_sampled_but_not_proved() {
    let tables = Tables::solved(4, "none");
    let pack = tables.pack(PackContent::WithDtm);
    let report = pack.verify(SAMPLE);
    assert!(report.passed() && report.pack && report.derived > 0, "{report:#?}");
    assert!(report.dtm && report.positions > 0);
    assert_eq!(report.digests, tables.verify(Depth::Checksums).digests);
    assert!(matches!(pack.verifier().run(Depth::All), Err(VerifyError::Pack)));

    pack.set_source(moving(3, 3), Content::Dtc, [7; 32]);
    let faults = pack.verify(Depth::Checksums).faults;
    assert_eq!(faults.len(), 1);
    assert_eq!(faults[0].file, Some(pack.path(moving(3, 3), Content::Dtc)));
}

#[test]
fn a_pack_of_outcomes_is_checked_by_its_digests_alone() {
    let tables = Tables::solved(3, "50");
    let pack = tables.pack(PackContent::OutcomesOnly);
    let report = pack.verify(SAMPLE);
    assert!(report.passed() && report.outcomes_only && report.positions == 0, "{report:#?}");
    fs::remove_file(pack.path(moving(3, 3), Content::LateDtc)).unwrap();
    assert_eq!(pack.verify(SAMPLE).missing, ["3-3_0-0.late"]);

    // Solved tables without dtc are incomplete, and one packed file among them is out of place.
    fs::remove_file(tables.path(moving(3, 3), Content::Dtc)).unwrap();
    assert_eq!(tables.verify(SAMPLE).missing, ["3-3_0-0.dtc"]);
    let [from, to] = [&pack, &tables].map(|of| of.path(moving(3, 3), Content::Outcomes));
    fs::copy(from, &to).unwrap();
    assert_eq!(tables.verify(SAMPLE).faults[0].file, Some(to));
}
