//! A solve that is killed, interrupted or starved keeps its finished work, and leaves no litter.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::{expect, files, folder, merels};

#[test]
fn fifty_kills_end_in_the_same_files_as_a_clean_solve() {
    let (root, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(4));
    let clean = files(crate::solved_alone().path(), 4);
    let mut kills = 0;
    while kills < 50 {
        let mut solve = merels(root.path(), "solve --men 4")
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // Its first line comes when the work starts.
        BufReader::new(solve.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
        std::thread::sleep(Duration::from_micros(rng.random_range(0..120_000)));
        solve.kill().unwrap();
        if solve.wait().unwrap().success() {
            // It was too quick, so give the next one work.
            for name in clean.keys().sample(&mut rng, 12) {
                fs::remove_file(folder(root.path(), 4).join(name)).unwrap();
            }
            continue;
        }
        kills += 1;
        for (name, bytes) in files(root.path(), 4) {
            assert!(
                clean.get(&name).is_none_or(|whole| *whole == bytes),
                "{name:?} was published in part"
            );
        }
    }
    expect(merels(root.path(), "solve --men 4").output().unwrap(), 0, &["the start is a draw"]);
    assert!(files(root.path(), 4) == clean);
}

#[test]
fn during_a_solve_probes_work_a_second_solve_is_refused_and_ctrl_c_says_how_to_go_on() {
    let root = tempfile::tempdir().unwrap();
    let mut solve =
        merels(root.path(), "solve --men 6 --threads 1").stderr(Stdio::piped()).spawn().unwrap();
    while !folder(root.path(), 6).join("3-3_0-0.wdl").exists() {
        assert_eq!(solve.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    let probe =
        merels(root.path(), "probe --men 6").arg("WW./.../..B/W....B/.B./.../... w 0 0").output();
    let second = merels(root.path(), "solve --men 6").output();
    let removal = merels(root.path(), "tables --remove --men 6 --draw-limit 50").output();
    Command::new("kill").args(["-INT", &solve.id().to_string()]).status().unwrap();
    expect(solve.wait_with_output().unwrap(), 130, &["run the same command"]);
    expect(probe.unwrap(), 0, &["a4-g7"]);
    expect(second.unwrap(), 1, &["another merels"]);
    expect(removal.unwrap(), 1, &["another merels"]);
    assert!(
        files(root.path(), 6)
            .keys()
            .all(|name| name.extension().is_none_or(|end| end == "wdl" || end == "dtc"))
    );
}

#[test]
fn a_write_that_fails_names_the_file_and_keeps_what_is_finished() {
    let (root, clean) = (tempfile::tempdir().unwrap(), files(crate::solved_alone().path(), 4));
    expect(merels(root.path(), "solve --men 4 --up-to 3").output().unwrap(), 0, &[]);
    let finished = files(root.path(), 4);
    // A limit on the size of files stands in for a full disk.
    let mut starved = Command::new("sh");
    starved.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_merels"),
    ]);
    starved.args(["solve", "--men", "4", "--threads", "1", "--db"]).arg(root.path());
    expect(
        starved.output().unwrap(),
        1,
        &["cannot write", "3-4_0-0.dtc", "Finished sectors are kept"],
    );
    assert!(files(root.path(), 4) == finished);
    expect(merels(root.path(), "solve --men 4").output().unwrap(), 0, &["Carrying on"]);
    assert!(files(root.path(), 4) == clean);
}

#[test]
fn a_read_only_folder_is_named() {
    let root = tempfile::tempdir().unwrap();
    let program = root.path().join("merels");
    // By another process, so that no thread of this one can still hold the copy open to write.
    Command::new("cp").arg(env!("CARGO_BIN_EXE_merels")).arg(&program).status().unwrap();
    fs::set_permissions(&root, Permissions::from_mode(0o555)).unwrap();
    let mut solve = Command::new(&program);
    if fs::metadata(&program).unwrap().uid() == 0 {
        // Root may write anywhere.
        solve.uid(65534);
    }
    let output = solve.args(["solve", "--men", "3", "--db"]).arg(root.path()).output();
    fs::set_permissions(&root, Permissions::from_mode(0o755)).unwrap();
    expect(output.unwrap(), 1, &["cannot create", "men3-limit-50", "Permission denied"]);
}
