//! Packs, by themselves and against their source.

use std::fs;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::SAMPLE;
use super::plant::{TestTables, moving};
use crate::rules::Variant;
use crate::table::format::Content;
use crate::table::pack::Large;
use crate::table::{Database, PackContent, TableError, TableSet};
use crate::verify::{Depth, Report, VerifyError};

fn prove(pack: &TestTables, source: &TestTables) -> Result<Report, VerifyError> {
    pack.verifier().source(source.root()).run(Depth::All)
}

#[test]
fn a_pack_has_its_sources_digests_and_can_be_sampled() {
    let tables = TestTables::solved(4, "none");
    let pack = tables.pack(PackContent::WithDtm);
    let report = pack.verify(SAMPLE);
    assert!(report.passed() && report.pack && report.derived > 0, "{report:#?}");
    assert!(report.dtm && report.positions > 0);
    assert_eq!(report.digests, tables.verify(Depth::Checksums).digests);

    pack.set_source(moving(3, 3), Content::Dtc, [7; 32]);
    let faults = pack.verify(Depth::Checksums).faults;
    assert_eq!(faults.len(), 1);
    assert_eq!(faults[0].file, Some(pack.path(moving(3, 3), Content::Dtc)));
}

#[test]
fn a_pack_of_outcomes_is_checked_by_its_digests_alone() {
    let tables = TestTables::solved(3, "50");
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

#[test]
fn each_kind_of_pack_is_proved_against_its_source() {
    let kinds = [
        (Variant::Nine, "12", PackContent::WithDtc),
        (Variant::Nine, "12", PackContent::OutcomesOnly),
        (Variant::Nine, "none", PackContent::WithDtm),
        (Variant::Nine, "none", PackContent::OutcomesOnly),
        (Variant::Lasker, "4", PackContent::OutcomesOnly),
    ];
    for (variant, limit, content) in kinds {
        let tables = TestTables::of(variant, 3, limit);
        let report = prove(&tables.pack(content), &tables).unwrap();
        assert!(report.passed() && report.pack, "{content:?}: {:#?}", report.faults);
        assert_eq!(report.sectors, tables.rule_set.sectors().len());
        assert_eq!(report.proof.unwrap().start.dtm().is_some(), content == PackContent::WithDtm);
    }
}

#[test]
fn a_pack_is_not_proved_without_all_of_its_source() {
    let is_refused = |result| matches!(result, Err(VerifyError::Pack));
    let tables = TestTables::solved(3, "none");
    let pack = tables.pack(PackContent::WithDtm);
    assert!(is_refused(pack.verifier().run(Depth::All)) && is_refused(prove(&pack, &pack)));
    for sector in tables.rule_set.sectors() {
        fs::remove_file(tables.path(sector, Content::Dtm)).unwrap();
        assert!(is_refused(prove(&pack, &tables)));
    }
}

/// No digest is on record for this limit, and a pack of wrong tables agrees with itself.
#[test]
fn a_pack_of_wrong_tables_fails_against_them_and_against_right_ones() {
    let (right, wrong) = (TestTables::solved(3, "12"), TestTables::solved(3, "12"));
    wrong.edit(moving(3, 3), Content::Dtc, |_, slot| (slot == 0).then_some(11));
    for (kind, content) in
        [(PackContent::WithDtc, Content::Dtc), (PackContent::OutcomesOnly, Content::LateDtc)]
    {
        let pack = wrong.pack(kind);
        assert!(pack.verify(Depth::Checksums).passed());
        let report = prove(&pack, &right).unwrap();
        assert_eq!(report.faults[0].file, Some(pack.path(moving(3, 3), content)));
        assert!(
            report.proof.is_none() && prove(&pack, &wrong).unwrap().faults[0].position.is_some()
        );
    }
}

#[test]
fn a_packs_wrong_counts_and_carried_digests_are_found() {
    let (right, wrong) = (TestTables::solved(3, "12"), TestTables::solved(3, "12"));
    let (bytes, mut tally) = wrong.read(moving(3, 3), Content::Outcomes);
    tally.swap(0, 3);
    wrong.write(moving(3, 3), Content::Outcomes, &(bytes, tally));
    let pack = wrong.pack(PackContent::WithDtc);
    pack.set_source(pack.sector([2, 3], [1, 0]), Content::Outcomes, [7; 32]);
    let faults = prove(&pack, &right).unwrap().faults;
    for words in ["3-3_0-0.wdl: its counts", "2-3_1-0.wdl: its values"] {
        assert!(faults.iter().any(|fault| fault.to_string().contains(words)), "{faults:#?}");
    }
}

#[test]
fn a_table_in_parts_is_one_table_and_needs_them_all() {
    let (solved, pack) = (TestTables::solved(3, "50"), TestTables::empty(Variant::Nine, 3, "50"));
    let source = Database::open(solved.root(), solved.rule_set).unwrap();
    source
        .pack_with(pack.root(), PackContent::WithDtc, Large { bytes: 20_000, slots: 0 }, |_| {})
        .unwrap();
    assert!(pack.verifier().source(solved.root()).run(Depth::All).unwrap().passed());
    let first = pack.path(moving(3, 3), Content::Dtc);
    let part = first.with_extension("dtc.1");
    let sizes = fs::read_dir(first.parent().unwrap()).unwrap().map(|it| it.unwrap().metadata());
    let sizes: Vec<u64> = sizes.map(|file| file.unwrap().len()).collect();
    let set = TableSet::find(pack.root(), pack.rule_set).unwrap().unwrap();
    assert_eq!((sizes.iter().max(), sizes.iter().sum()), (Some(&20_000), set.bytes));
    let manifest = fs::read_to_string(pack.root().join("merels-pack.json")).unwrap();
    assert!(manifest.contains("\"3-3_0-0.dtc.1\":[20000,"));

    let whole = fs::read(&part).unwrap();
    let probe = || Database::open(pack.root(), pack.rule_set)?.probe(&moving(3, 3).position_at(0));
    for (bytes, fault) in [(Some(&whole[1..]), "has the wrong length"), (None, "lacks its part")] {
        bytes.map_or_else(|| fs::remove_file(&part), |bytes| fs::write(&part, bytes)).unwrap();
        assert!(
            matches!(probe(), Err(TableError::Damaged { fault: found, .. }) if found.contains(fault))
        );
    }
    fs::write(&part, whole).unwrap();
    TableSet::remove(pack.root(), pack.rule_set).unwrap();
    assert_eq!(fs::read_dir(pack.root()).unwrap().count(), 0);
}

#[test]
fn tables_that_are_derived_over_several_plies_give_their_sources_answers() {
    let solved = TestTables::of(Variant::Six, 5, "8");
    let source = Database::open(solved.root(), solved.rule_set).unwrap();
    for content in [PackContent::WithDtc, PackContent::OutcomesOnly] {
        let out = TestTables::empty(Variant::Six, 5, "8");
        source.pack_with(out.root(), content, Large { bytes: 1 << 20, slots: 0 }, |_| {}).unwrap();
        let pack = Database::open(out.root(), out.rule_set).unwrap();
        let last = pack.store().file(out.sector([4, 4], [1, 1]), Content::Outcomes).unwrap();
        assert!(last.header().is_derived() && out.verify(SAMPLE).passed());
        let mut rng = ChaCha8Rng::seed_from_u64(6);
        for sector in out.rule_set.sectors().into_iter().flat_map(|sector| [sector; 30]) {
            let position = sector.random_position(&mut rng);
            assert_eq!(pack.outcome(&position).unwrap(), source.outcome(&position).unwrap());
        }
    }
}
