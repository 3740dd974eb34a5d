//! The command's words and exit statuses.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

use crate::common::root;
use crate::{copy, files};

/// The exit status, standard output and standard error of `merels ARGS` on the three-men game.
fn merels(root: &Path, args: &str, paths: &[&Path]) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("merels");
    command.args(["--men", "3", "--db"]).arg(root).args(args.split(' ')).args(paths);
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn each_depth_says_how_much_it_checked() {
    let (root, journal) = (root(3, "50"), tempfile::tempdir().unwrap());
    let (status, out, _) = merels(&root, "verify --checksums", &[]);
    assert!(status == 0 && out.contains("No value was checked"), "{out}");
    let (status, out, _) = merels(&root, "verify --seed 7", &[]);
    assert!(
        status == 0 && out.contains("sample, not a proof") && out.contains("--seed 7"),
        "{out}"
    );
    let (status, out, _) = merels(&root, "verify --all --journal", &[journal.path()]);
    assert!(status == 0 && out.contains("Proved: with perfect play, the start is"), "{out}");

    let (_, out, _) = merels(&root, "verify --json --all --journal", &[journal.path()]);
    let json: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!((&json["passed"], &json["resumed_steps"]), (&true.into(), &json["steps"]));
    assert!(json["proof"]["first_moves"]["d6"]["outcome"].is_string());
}

#[test]
fn every_damaged_misplaced_or_foreign_file_is_named() {
    let ((root, folder), (_other_root, other)) = (copy(3, "50"), copy(3, "none"));
    let mut bytes = fs::read(folder.join("3-3_0-0.dtc")).unwrap();
    bytes[200] ^= 1;
    fs::write(folder.join("3-3_0-0.dtc"), &bytes).unwrap();
    fs::write(folder.join("3-3_0-0.wdl"), "").unwrap();
    fs::copy(folder.join("1-1_2-2.wdl"), folder.join("2-2_1-1.wdl")).unwrap();
    fs::copy(other.join("0-0_3-3.wdl"), folder.join("0-0_3-3.wdl")).unwrap();

    let (status, _, err) = merels(root.path(), "verify --checksums", &[]);
    assert_eq!(status, 1);
    for name in ["3-3_0-0.dtc", "3-3_0-0.wdl", "2-2_1-1.wdl", "0-0_3-3.wdl"] {
        assert!(err.contains(folder.join(name).to_str().unwrap()), "{err}");
    }
    let (status, out, _) = merels(root.path(), "verify --json", &[]);
    let json: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, json["faults"].as_array().unwrap().len()), (1, 4));
}

#[test]
fn incomplete_tables_are_checked_as_far_as_they_go() {
    let root = tempfile::tempdir().unwrap();
    let (status, _, err) = merels(root.path(), "verify", &[]);
    assert!(status == 3 && err.contains("merels solve --men 3"), "{err}");

    assert_eq!(merels(root.path(), "solve --up-to 3", &[]).0, 0);
    let (status, out, err) = merels(root.path(), "verify --all --journal", &[root.path()]);
    assert!(status == 3 && err.contains("missing") && err.contains("merels solve"), "{err}");
    assert!(out.contains("2,691,920 positions of 1 sector") && !out.contains("Proved"), "{out}");
}

#[test]
fn a_proof_needs_no_journal_and_writes_nothing_beside_the_tables() {
    let (root, folder) = copy(3, "50");
    let before = files(&folder);
    let (status, out, err) = merels(root.path(), "verify --all --journal", &[&before[0]]);
    assert!(status == 0 && out.contains("Proved") && err.contains("cannot be resumed"), "{err}");
    assert_eq!((files(&folder), files(root.path()).len()), (before, 1));
}

#[test]
fn a_pack_is_proved_against_a_source_or_tables_that_are_solved_for_it() {
    let (source, folder) = (root(3, "50"), tempfile::tempdir().unwrap());
    let [pack, journal] = ["pack", "journal"].map(|name| folder.path().join(name));
    assert_eq!(merels(&source, "pack --outcomes-only", &[&pack]).0, 0);
    let prove =
        |more: &[&Path]| merels(&pack, "verify --all --journal", &[&[&*journal], more].concat());
    let (status, out, err) = prove(&[]);
    assert!(status == 0 && out.contains("Proved") && err.contains("Solving"), "{err}");
    assert!(files(&journal.join("pack-source")).is_empty());
    let (status, out, err) = prove(&["--source".as_ref(), &source]);
    assert!(status == 0 && out.contains("Proved") && !err.contains("Solving"), "{err}");
    let (status, _, err) = prove(&["--source".as_ref(), &pack]);
    assert!(status == 3 && err.contains("needs a source"), "{err}");
    let (status, _, err) = merels(&source, "verify --all --source", &[&source]);
    assert!(status == 2 && err.contains("--source is for a pack"), "{err}");

    let file = pack.join("men3-limit-50/3-3_0-0.wdl");
    fs::write(&file, "cut short").unwrap();
    let (status, _, err) = prove(&[]);
    assert!(status == 1 && err.contains("3-3_0-0.wdl") && !err.contains("Solving"), "{err}");
    fs::remove_file(file).unwrap();
    let (status, out, err) = prove(&[]);
    assert!(status == 3 && err.contains("missing") && !err.contains("Solving"), "{err}");
    assert!(!out.contains("successors"), "{out}");
}

#[test]
fn a_pocket_does_not_pass_for_the_pack_of_a_source() {
    let (source, pocket) = (root(3, "50"), tempfile::tempdir().unwrap());
    assert_eq!(merels(&source, "pack --pocket", &[pocket.path()]).0, 0);
    assert_eq!(merels(pocket.path(), "verify --checksums", &[]).0, 0);
    assert_eq!(merels(pocket.path(), "verify --all --source", &[&source]).0, 3);
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    for args in ["--all --checksums", "--all --seed 1", "--restart", "--samples 0"] {
        assert_eq!(merels(&root(3, "50"), &format!("verify {args}"), &[]).0, 2, "{args}");
    }
}
