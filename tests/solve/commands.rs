//! `solve`, `stats` and `tables` as a user runs them.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::{common, expect, files, folder, merels, own_copy};

fn json_of(mut command: std::process::Command) -> Value {
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

#[test]
fn solve_says_what_it_needs_and_what_it_found() {
    let root = tempfile::tempdir().unwrap();
    let solve =
        || merels(root.path(), "solve --men 4 --threads 3 --kernels portable").output().unwrap();
    expect(solve(), 0, &["of memory", "of disk", "28 sectors", "the start is a draw"]);
    assert!(files(root.path(), 4) == files(crate::solved_alone().path(), 4));
    expect(solve(), 0, &["already built", "the start is a draw"]);
}

#[test]
fn dtm_is_added_to_tables_without_a_limit_and_explained_under_one() {
    let root = tempfile::tempdir().unwrap();
    expect(
        merels(root.path(), "solve --men 3 --dtm").output().unwrap(),
        2,
        &["--draw-limit none", "quiet plies"],
    );
    let run =
        |command: &str| merels(root.path(), &format!("{command} --json --men 3 --draw-limit none"));
    let first = json_of(run("solve"));
    assert_eq!(json_of(run("stats"))["sectors"][0]["max_dtm"], Value::Null);
    assert_eq!(json_of(run("solve --dtm"))["slots_solved"], first["slots_solved"]);

    let stats = json_of(run("stats"));
    assert_eq!(stats["sectors"][0]["max_dtm"], 26);
    let longest = &stats["longest_wins"][0];
    let mut probe = run("probe");
    probe.arg(longest["position"].as_str().unwrap());
    let answer = json_of(probe);
    assert_eq!((&answer["outcome"], &answer["dtm"]), (&json!("win"), &longest["dtm"]));
}

#[test]
fn a_partial_solve_gives_the_dtm_that_it_has_built() {
    let root = tempfile::tempdir().unwrap();
    let run = |command: &str| merels(root.path(), &format!("{command} --json --draw-limit none"));
    assert_eq!(json_of(run("solve --up-to 3 --dtm"))["sectors"], 1);
    let mut probe = run("probe");
    probe.arg("WW./.../..B/W....B/.B./.../... w 0 0");
    assert_eq!(json_of(probe)["dtm"], 1);
}

#[test]
fn tables_without_one_of_their_dtc_files_are_not_complete() {
    let root = own_copy(4);
    let is_complete =
        || json_of(merels(root.path(), "tables --json"))["rule_sets"][0]["complete"].clone();
    assert_eq!(is_complete(), true);
    std::fs::remove_file(folder(root.path(), 4).join("3-4_0-0.dtc")).unwrap();
    assert_eq!(is_complete(), false);
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_a_failure_and_not_bad_input() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let export = merels(&common::root(3, "50"), "export --sample 9 --men 3").stdout(full).output();
    expect(export.unwrap(), 1, &["No space left"]);
}

#[test]
fn a_rule_sets_own_folder_is_not_taken_for_an_empty_root() {
    let output = merels(&folder(&common::root(3, "50"), 3), "probe start --men 3").output();
    expect(output.unwrap(), 3, &["give the one above it"]);
}

#[test]
fn stats_has_the_promised_fields() {
    let stats = json_of(merels(&common::root(4, "50"), "stats --json --men 4"));
    assert_eq!(stats["start"], "draw");
    let first = json!({"men": [3, 3], "hands": [0, 0], "wins": 2232160, "draws": 4112, "losses": 455648, "max_dtc": 26, "max_dtm": null});
    for (field, value) in first.as_object().unwrap() {
        assert_eq!(stats["sectors"][0].get(field), Some(value));
    }
}

#[test]
fn tables_lists_and_removes_a_rule_set_but_no_other_file() {
    let root = own_copy(3);
    let run = |arguments: &str| merels(root.path(), arguments).output().unwrap();
    let size: usize = files(root.path(), 3).values().map(Vec::len).sum();
    assert_eq!(json_of(merels(root.path(), "tables --json"))["rule_sets"][0]["bytes"], size);
    expect(run("tables --remove"), 2, &["--men and --draw-limit"]);
    std::fs::write(folder(root.path(), 3).join("notes.txt"), "mine").unwrap();
    expect(run("tables --remove --men 3 --draw-limit 50"), 0, &["There are no tables"]);
    assert_eq!(files(root.path(), 3).len(), 1);
    expect(run("stats --men 3"), 3, &["merels solve --men 3"]);
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    for command in [
        "solve",
        "stats",
        "stats --json",
        "tables",
        "verify --checksums",
        "probe start",
        "line start",
        "completions bash",
        "man",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let root = own_copy(3);
        let output = merels(root.path(), &format!("{command} --men 3"))
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !errors.contains("pipe"), "{command}: {errors}");
    }
}
