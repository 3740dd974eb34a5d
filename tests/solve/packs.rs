//! A pack gives the answers of its source, and never overwrites tables.

use std::fs;

use merels::{Database, PackContent, Position, Sector, Solver, TableError, TableSet};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::common::{rule_set, tables};
use crate::positions::random_position;
use crate::{expect, files, folder, merels, own_copy};

/// The tables of four men, their pack, and positions at any count.
fn packed(
    limit: &str,
    content: PackContent,
) -> (Database, Database, Vec<Position>, tempfile::TempDir) {
    let (source, out, mut rng) =
        (tables(4, limit), tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(5));
    source.pack(&out, content, |_| {}).unwrap();
    let mut positions = Vec::new();
    for sector in Sector::all(source.rule_set().men()) {
        for _ in 0..if sector.is_placing() { 30 } else { 1500 } {
            positions
                .push(random_position(sector, &mut rng).with_quiet_plies(rng.random_range(0..16)));
        }
    }
    let pack = Database::open(&out, source.rule_set()).unwrap();
    (source, pack, positions, out)
}

#[test]
fn a_pack_with_distances_answers_as_its_source_does() {
    answers_as_its_source("16", PackContent::WithDtc);
    answers_as_its_source("none", PackContent::WithDtm);
}

fn answers_as_its_source(limit: &str, content: PackContent) {
    let (source, pack, positions, _out) = packed(limit, content);
    for position in positions {
        assert_eq!(pack.probe(&position).unwrap(), source.probe(&position).unwrap(), "{position}");
        assert_eq!(pack.moves(&position).unwrap(), source.moves(&position).unwrap(), "{position}");
    }
    assert_eq!(pack.stats().unwrap(), source.stats().unwrap());
    crate::stats::are_borne_out(&pack);
    let size = |tables: &Database| {
        TableSet::find(tables.root(), tables.rule_set()).unwrap().unwrap().bytes
    };
    assert!(size(&pack) < size(&source));
}

#[test]
fn a_pack_of_outcomes_is_right_or_says_that_it_needs_dtc() {
    let (source, pack, positions, _out) = packed("16", PackContent::OutcomesOnly);
    assert!(!pack.has_dtc());
    let (mut refused, mut drawn_by_the_count) = (0, 0);
    for position in positions {
        let right = source.outcome(&position).unwrap();
        match pack.probe(&position) {
            Ok(value) => {
                assert_eq!((value.outcome(), value.dtc()), (right, None), "{position}");
                drawn_by_the_count +=
                    usize::from(right != source.outcome(&position.with_quiet_plies(0)).unwrap());
            }
            Err(TableError::NeedsDtc(11..)) => refused += 1,
            Err(error) => panic!("{position}: {error}"),
        }
    }
    assert!(refused > 0 && drawn_by_the_count > 0);
}

#[test]
fn tables_are_never_overwritten_and_a_pack_carries_on() {
    let (source, out) = (own_copy(3), tempfile::tempdir().unwrap());
    let pack = |out: &tempfile::TempDir, flags: &str| {
        merels(source.path(), &format!("pack --men 3 {flags}")).arg(out.path()).output().unwrap()
    };
    let solved = files(source.path(), 3);
    expect(pack(&source, ""), 2, &["never overwritten"]);
    assert!(files(source.path(), 3) == solved);

    expect(pack(&out, ""), 0, &["Packed"]);
    let whole = files(out.path(), 3);
    expect(pack(&out, "--outcomes-only"), 2, &["never overwritten"]);
    assert!(Solver::new(&out, rule_set(3, "50")).run().is_err());
    expect(
        merels(out.path(), "pack --men 3").arg(out.path().join("again")).output().unwrap(),
        2,
        &["a pack already"],
    );
    for name in ["2-2_1-1.wdl", "3-3_0-0.dtc"] {
        fs::remove_file(folder(out.path(), 3).join(name)).unwrap();
    }
    expect(pack(&out, ""), 0, &["Packed"]);
    assert!(files(out.path(), 3) == whole);
}

#[test]
fn endings_alone_can_be_packed() {
    let [source, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    expect(merels(source.path(), "solve --up-to 3").output().unwrap(), 0, &["1 sectors"]);
    expect(merels(source.path(), "pack").arg(out.path()).output().unwrap(), 0, &["Packed"]);
    let probe = |position: &str| merels(out.path(), "probe").arg(position).output().unwrap();
    expect(probe("WW./.../..B/W....B/.B./.../... w 0 0"), 0, &["White wins"]);
    expect(probe("start"), 3, &["no table"]);
}

#[test]
fn a_solve_repairs_a_folder_that_a_pack_was_copied_into() {
    let (solved, out) = (files(own_copy(3).path(), 3), tempfile::tempdir().unwrap());
    tables(3, "50").pack(&out, PackContent::OutcomesOnly, |_| {}).unwrap();
    let packed = files(out.path(), 3);
    // All of them, which leaves only the dtc as it was solved, and then every other one.
    for step in [1, 2] {
        let mixed = own_copy(3);
        for (name, bytes) in packed.iter().step_by(step) {
            fs::write(folder(mixed.path(), 3).join(name), bytes).unwrap();
        }
        expect(merels(mixed.path(), "solve --men 3").output().unwrap(), 0, &["belongs to a pack"]);
        assert!(files(mixed.path(), 3) == solved);
    }
}

#[test]
fn a_table_whose_children_are_derived_can_be_rebuilt() {
    let (root, rules) = (tempfile::tempdir().unwrap(), rule_set(3, "none"));
    let solve = || Solver::new(&root, rules).dtm(true).run().unwrap();
    solve();
    let folder = root.path().join("men3-limit-none");
    let (names, path) = (|| fs::read_dir(&folder).unwrap().count(), folder.join("2-2_1-1.dtm"));
    let before = (names(), fs::read(&path).unwrap());
    fs::remove_file(&path).unwrap();
    solve();
    assert!((names(), fs::read(&path).unwrap()) == before);

    let tables = Database::open(&root, rules).unwrap();
    let is_derived = |name: &str| fs::read(folder.join(name)).unwrap()[18] == 1;
    assert_eq!(["2-3_1-0.dtm", "2-2_1-1.dtm"].map(is_derived), [true, false]);
    assert!(tables.has_dtm() && tables.is_complete());
}
