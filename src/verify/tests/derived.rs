//! Solved tables whose placing phase has derived tables of dtm.

use std::fs;

use super::plant::{TestTables, moving, slot};
use super::{SAMPLE, fault_at};
use crate::rules::Variant;
use crate::table::format::{Content, HEADER_LEN, Header};
use crate::verify::Depth;
use crate::verify::worth::{Measure, Worth};

#[test]
fn they_are_proved_and_sampled_in_every_sector() {
    for (variant, men) in [(Variant::Twelve, 3), (Variant::Six, 5)] {
        let tables = TestTables::of(variant, men, "none").with_derived_dtm();
        for depth in [SAMPLE, Depth::All] {
            let report = tables.verify(depth);
            assert!(report.passed() && report.dtm && !report.pack, "{:#?}", report.faults);
            assert!(report.derived > 0 && report.digests.len() == 3);
            assert_eq!(report.sectors, tables.rule_set.sectors().len());
        }
    }
}

#[test]
fn a_wrong_dtm_before_or_after_a_derived_table_is_found_even_with_a_journal() {
    for (men, hands) in [([3, 3], [0, 0]), ([2, 2], [1, 1])] {
        let tables = TestTables::solved(3, "none").with_derived_dtm();
        let verifier = tables.verifier().journal(tables.root().join("journal"));
        assert!(verifier.run(Depth::All).unwrap().passed());
        let sector = tables.sector(men, hands);
        let (state, worth) = tables.find(sector, Measure::Dtm, |worth| worth > Worth::Draw);
        let (target, byte) = (slot(state), worth.stored().distance + 2);
        tables.edit(sector, Content::Dtm, |_, slot| (slot == target).then_some(byte));
        let report = verifier.run(Depth::All).unwrap();
        assert_eq!(fault_at(&report, state).file, Some(tables.path(sector, Content::Dtm)));
    }
}

#[test]
fn a_wrong_outcome_beside_a_derived_table_is_found() {
    let tables = TestTables::solved(3, "none").with_derived_dtm();
    let sector = tables.sector([2, 3], [1, 0]);
    let (state, _) = tables.find(sector, Measure::Outcome, |worth| worth > Worth::Draw);
    tables.set(state, Measure::Outcome, Worth::Draw);
    let file = Some(tables.path(sector, Content::Outcomes));
    assert_eq!(fault_at(&tables.verify(Depth::All), state).file, file);
}

#[test]
fn the_digest_and_the_counts_that_a_derived_table_carries_are_checked() {
    let spoilers: [fn(&mut Header, &mut [u8]); 2] = [
        |header, _| header.source_digest[0] ^= 1,
        // The counts of two distances change places, which leaves their sum as it was.
        |_, tally| tally[..24].rotate_left(8),
    ];
    for (spoil, words) in spoilers.into_iter().zip(["digest of its values", "its count"]) {
        let tables = TestTables::solved(3, "none").with_derived_dtm();
        let verifier = tables.verifier().journal(tables.root().join("journal"));
        assert!(verifier.run(Depth::All).unwrap().passed());
        let path = tables.path(tables.sector([2, 3], [1, 0]), Content::Dtm);
        let mut bytes = fs::read(&path).unwrap();
        let mut header = Header::parse(&bytes).ok().unwrap();
        let trailer = &mut bytes[header.trailer_start as usize..];
        spoil(&mut header, trailer);
        header.trailer_checksum = crc32fast::hash(trailer);
        bytes[..HEADER_LEN].copy_from_slice(&header.to_bytes());
        fs::write(&path, bytes).unwrap();
        for _ in 0..2 {
            let fault = &verifier.run(Depth::All).unwrap().faults[0];
            assert!(
                fault.file == Some(path.clone()) && fault.to_string().contains(words),
                "{fault}"
            );
        }
    }
}

#[test]
fn what_a_derived_table_rests_on_is_missed() {
    let tables = TestTables::solved(3, "none").with_derived_dtm();
    fs::remove_file(tables.path(moving(3, 3), Content::Dtm)).unwrap();
    let report = tables.verify(Depth::All);
    assert!(report.faults.is_empty() && report.proof.is_none(), "{:#?}", report.faults);
    assert_eq!(report.missing, ["3-3_0-0.dtm"]);
}
