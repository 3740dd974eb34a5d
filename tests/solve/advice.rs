//! The advice in an error message, followed to the letter.

use std::fs;
use std::path::Path;
use std::process::Command;

use merels::{Database, Solver};

use crate::common::rule_set;
use crate::damage::{SMALL, positions, repair};
use crate::{expect, files, folder, merels, own_copy};

/// What `command` complains of.
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// Runs the command that `message` quotes, with `more` arguments.
fn follow(message: &str, more: &[&Path]) {
    let quoted = message.split('`').nth(1).expect(message);
    let words = shlex::split(&quoted.replace('\\', "/")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    expect(command.args(&words[1..]).args(more).output().unwrap(), 0, &[]);
}

/// `file` with one block that stands for `byte` throughout in place of each of its own.
fn filled_with(file: &[u8], tally_len: usize, byte: u8) -> Vec<u8> {
    let number = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    let (start, trailer) = (96 + number(72), number(32));
    let blocks = (file.len() - trailer - tally_len) / 8;
    let mut bytes = [&file[..start], &vec![byte; blocks], &file[trailer..][..tally_len]].concat();
    bytes.extend((1..=blocks).flat_map(|end| ((start + end) as u64).to_le_bytes()));
    bytes[32..40].copy_from_slice(&((start + blocks) as u64).to_le_bytes());
    bytes
}

#[test]
fn solve_mends_what_a_probe_finds_under_good_checksums() {
    let root = own_copy(3);
    let solved = files(root.path(), 3);
    let read = |name: &str| solved[Path::new(name)].clone();
    let mut undecodable = read(SMALL.0);
    let first_block = 96 + usize::from(u16::from_le_bytes([undecodable[72], undecodable[73]]));
    undecodable[first_block..][..6].fill(0xff);
    let dtc = ("3-3_0-0.dtc", [[3, 3], [0, 0]]);
    for ((name, sector), tally_len, mut bytes, fault) in [
        (SMALL, 32, undecodable, "does not decode"),
        (SMALL, 32, filled_with(&read(SMALL.0), 32, 0xaa), "holds no outcome"),
        (dtc, 2048, filled_with(&read(dtc.0), 2048, 0), "has no distance"),
    ] {
        repair(&mut bytes, tally_len);
        fs::write(folder(root.path(), 3).join(name), bytes).unwrap();
        let tables = Database::open(&root, rule_set(3, "50")).unwrap();
        let error = || positions(sector).iter().find_map(|position| tables.probe(position).err());
        let message = error().expect(fault).to_string();
        assert!(message.contains(fault), "{message}");
        follow(&message, &[]);
        assert!(files(root.path(), 3) == solved, "{fault}");
        assert!(error().is_none(), "{fault}");
    }
}

#[test]
fn a_pack_is_completed_by_pack_and_makes_way_for_a_solve_as_told() {
    let (source, pack) = (own_copy(3), tempfile::tempdir().unwrap());
    let make = || merels(source.path(), "pack --men 3").arg(pack.path()).output().unwrap();
    expect(make(), 0, &[]);
    fs::remove_file(folder(pack.path(), 3).join("0-0_3-3.wdl")).unwrap();
    for command in ["probe start", "verify", "match perfect easy --games 1"] {
        let output = merels(pack.path(), &format!("{command} --men 3")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("`merels pack`") && !message.contains("solve"), "{message}");
    }
    expect(make(), 0, &[]);
    expect(merels(pack.path(), "probe start --men 3").output().unwrap(), 0, &[]);

    let mut solve = merels(pack.path(), "solve --men 3");
    follow(&complaint(&mut solve), &[]);
    expect(solve.output().unwrap(), 0, &[]);
}

#[test]
fn dtm_that_is_missing_can_be_built_as_told() {
    let [root, pack, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let rules = rule_set(3, "none");
    Solver::new(&root, rules).run().unwrap();
    let run =
        |root: &Path, words: &str| merels(root, &format!("{words} --men 3 --draw-limit none"));
    expect(run(root.path(), "pack").arg(pack.path()).output().unwrap(), 0, &[]);
    let export = |root: &Path| run(root, "export --sample 1 --dtm 3");

    follow(&complaint(&mut export(pack.path())), &["--db".as_ref(), other.path()]);
    follow(&complaint(&mut export(root.path())), &[]);
    for root in [&other, &root] {
        expect(export(root.path()).output().unwrap(), 0, &[]);
    }

    let tables = Database::open(&root, rules).unwrap();
    fs::remove_file(root.path().join("men3-limit-none/0-0_3-3.dtm")).unwrap();
    follow(&tables.probe(&rules.start()).unwrap_err().to_string(), &[]);
    assert!(tables.probe(&rules.start()).unwrap().dtm().is_some());
}
