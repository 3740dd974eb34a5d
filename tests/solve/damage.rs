//! A damaged table gives the right value or an error, and `solve` mends it.

use std::fs;
use std::path::Path;

use merels::{Database, PackContent, Position, Sector, SolveError, Solver, TableError, Value};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::common::{self, rule_set};
use crate::positions::random_position;
use crate::{expect, files, folder, merels, own_copy};

/// A table of the three-men game with two blocks, and its sector's men and hands.
pub const SMALL: (&str, [[u8; 2]; 2]) = ("2-3_1-0.wdl", [[2, 3], [1, 0]]);

pub fn positions([men, hands]: [[u8; 2]; 2]) -> Vec<Position> {
    let sectors = Sector::all(rule_set(3, "50").men());
    let sector =
        sectors.into_iter().find(|sector| (sector.men(), sector.hands()) == (men, hands)).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    (0..40).map(|_| random_position(sector, &mut rng)).collect()
}

fn probe_all(root: &Path, positions: &[Position]) -> Vec<Result<Value, TableError>> {
    let tables = Database::open(root, rule_set(3, "50")).unwrap();
    positions.iter().map(|position| tables.probe(position)).collect()
}

#[test]
fn every_truncation_and_every_flipped_byte_is_noticed() {
    let (root, positions) = (own_copy(3), positions(SMALL.1));
    let path = folder(root.path(), 3).join(SMALL.0);
    let (whole, right) = (fs::read(&path).unwrap(), probe_all(root.path(), &positions));
    let flipped = (0..whole.len()).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    for bytes in (0..whole.len()).map(|len| whole[..len].to_vec()).chain(flipped) {
        fs::write(&path, bytes).unwrap();
        let found = probe_all(root.path(), &positions);
        assert!(found.iter().any(Result::is_err));
        for (found, right) in found.iter().zip(&right) {
            match found {
                Ok(value) => assert_eq!(value, right.as_ref().unwrap()),
                Err(error @ TableError::Damaged { .. }) => {
                    let message = error.to_string();
                    assert!(
                        message.contains(SMALL.0) && message.contains("merels solve"),
                        "{message}"
                    );
                }
                Err(error) => panic!("{error}"),
            }
        }
    }
}

/// Makes every checksum fit the bytes, going by `docs/format.md` alone.
pub fn repair(file: &mut [u8], tally_len: usize) {
    let number =
        |file: &[u8], at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    let trailer = number(file, 32).min(file.len());
    let mut start = (96 + number(file, 72)).min(file.len());
    let model = file[96..start].to_vec();
    file[76..80].copy_from_slice(&crc32fast::hash(&model).to_le_bytes());
    for (block, entry) in (trailer + tally_len..file.len().saturating_sub(7)).step_by(8).enumerate()
    {
        let end = number(file, entry);
        let covered = [
            &model,
            &file[10..18],
            &(block as u32).to_le_bytes(),
            file.get(start..end).unwrap_or(&[]),
        ]
        .concat();
        file[entry + 4..entry + 8].copy_from_slice(&crc32fast::hash(&covered).to_le_bytes());
        start = end;
    }
    for (at, covered) in [(20, trailer..file.len()), (92, 0..92)] {
        let checksum = crc32fast::hash(&file[covered]);
        file[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
    }
}

#[test]
fn the_reader_survives_fuzzing_under_valid_checksums() {
    let (root, mut rng) = (own_copy(3), ChaCha8Rng::seed_from_u64(3));
    for (name, sector, tally_len) in
        [(SMALL.0, SMALL.1, 32), ("3-3_0-0.dtc", [[3, 3], [0, 0]], 2048)]
    {
        let (path, positions) = (folder(root.path(), 3).join(name), positions(sector));
        let whole = fs::read(&path).unwrap();
        let mut repaired = whole.clone();
        repair(&mut repaired, tally_len);
        assert!(repaired == whole, "the checksums are as specified");

        let mut undecodable = 0;
        for _ in 0..1500 {
            let mut bytes = whole.clone();
            let region = [8..76, whole.len() - 16..whole.len(), 96..whole.len(), 490..520]
                [rng.random_range(0..4)]
            .clone();
            for _ in 0..rng.random_range(1..4) {
                bytes[rng.random_range(region.clone())] =
                    [0, 0xff, rng.random()][rng.random_range(0..3)];
            }
            repair(&mut bytes, tally_len);
            fs::write(&path, bytes).unwrap();
            for error in probe_all(root.path(), &positions).into_iter().filter_map(Result::err) {
                assert!(error.to_string().contains(name), "{error}");
                undecodable += usize::from(error.to_string().contains("does not decode"));
            }
        }
        assert!(undecodable > 0, "the input reached the decoder");
        fs::write(&path, whole).unwrap();
    }
}

#[test]
fn tables_that_are_overwritten_while_open_give_errors_and_then_the_new_files() {
    let (root, pack) = (own_copy(3), tempfile::tempdir().unwrap());
    let (right, positions) = (common::tables(3, "50"), positions([[3, 3], [0, 0]]));
    // The pack's file has other blocks, of another size.
    right.pack(&pack, PackContent::WithDtc, |_| {}).unwrap();
    let [path, packed] = [&root, &pack].map(|it| folder(it.path(), 3).join("3-3_0-0.dtc"));
    let [whole, packed] = [&path, &packed].map(|path| fs::read(path).unwrap());
    for cache in [0, 1 << 20] {
        let tables = Database::open(&root, rule_set(3, "50")).unwrap().with_cache_size(cache);
        let errors = |positions: &[Position]| {
            let is_error = |position: &&Position| match tables.probe(position) {
                Err(TableError::Damaged { .. }) => true,
                found => {
                    assert_eq!(found.unwrap(), right.probe(position).unwrap());
                    false
                }
            };
            positions.iter().filter(is_error).count()
        };
        assert_eq!(errors(&positions[..2]), 0);
        for (new, unread) in [(&packed, &positions[2..20]), (&whole, &positions[20..])] {
            // As `cp` does: the file is emptied, and then grows.
            for len in [0, 100, new.len() / 2] {
                fs::write(&path, &new[..len]).unwrap();
                assert!(errors(unread) > 0 || cache > 0);
            }
            fs::write(&path, new).unwrap();
            assert_eq!(errors(unread), 0);
        }
        fs::write(&path, &packed).unwrap();
        assert_eq!(errors(&positions), 0);
        fs::write(&path, &whole).unwrap();
    }
}

#[test]
fn solve_rebuilds_only_what_is_damaged_or_missing() {
    let root = crate::solved_alone();
    let clean = files(root.path(), 4);
    let path = |name: &str| folder(root.path(), 4).join(name);
    let mut bytes = fs::read(path("3-4_0-0.dtc")).unwrap();
    bytes[200] ^= 1;
    fs::write(path("3-4_0-0.dtc"), bytes).unwrap();
    fs::remove_file(path("2-2_1-1.wdl")).unwrap();
    fs::copy(path("3-3_1-0.wdl"), path("3-3_1-1.wdl")).unwrap();
    let modified = || fs::metadata(path("4-4_0-0.wdl")).unwrap().modified().unwrap();
    let before = modified();

    expect(
        merels(root.path(), "solve --men 4").output().unwrap(),
        0,
        &["Rebuilding", "3-4_0-0.dtc", "3-3_1-1.wdl"],
    );
    assert!(files(root.path(), 4) == clean);
    assert_eq!(modified(), before);
}

#[test]
fn a_newer_format_and_other_rules_are_refused_and_kept() {
    let newer = |bytes: &mut Vec<u8>| bytes[8] = 4;
    let other_limit = |bytes: &mut Vec<u8>| bytes[12] = 40;
    for (change, words) in
        [(&newer as &dyn Fn(&mut Vec<u8>), "upgrade merels"), (&other_limit, "40-ply draw limit")]
    {
        let root = own_copy(3);
        let path = folder(root.path(), 3).join(SMALL.0);
        let mut bytes = fs::read(&path).unwrap();
        change(&mut bytes);
        repair(&mut bytes, 32);
        fs::write(&path, &bytes).unwrap();

        let position = positions(SMALL.1)[0].to_string();
        expect(
            merels(root.path(), "probe --men 3").arg(position).output().unwrap(),
            1,
            &[SMALL.0, words],
        );
        assert!(matches!(Solver::new(&root, rule_set(3, "50")).run(), Err(SolveError::Table(_))));
        assert!(fs::read(&path).unwrap() == bytes);
    }
}
