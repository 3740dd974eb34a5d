//! The README's commands. Its Rust runs with the other examples of the library's documentation.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const README: &str = include_str!("../../README.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = README.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The `merels` of `line`, run in `folder` with its tables there, without any redirection.
fn command(line: &str, folder: &Path) -> Command {
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.args(words.iter().skip(1).take_while(|word| *word != ">"));
    command.current_dir(folder).env("MERELS_DB", "tables").env_remove("CLICOLOR_FORCE");
    command
}

#[test]
fn every_command_works_on_the_four_men_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.txt"), "1. d6 f4 2. b4 g4").unwrap();
    let lines = blocks("sh").flat_map(str::lines).flat_map(|line| line.split(" && "));
    let lines: Vec<&str> = lines.filter(|line| line.starts_with("merels ")).collect();
    assert!(lines[0].starts_with("merels solve") && lines.len() > 5, "{lines:?}");
    for line in lines {
        let mut command = command(line, folder.path());
        command.args(["--men", "4"]).stdin(Stdio::null());
        if !line.starts_with("merels serve") {
            let output = command.output().unwrap();
            assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        } else if cfg!(feature = "web") {
            command.args(["--json", "--port", "0", "--rooms", "rooms"]).stdout(Stdio::piped());
            let mut server = command.spawn().unwrap();
            let address = BufReader::new(server.stdout.take().unwrap()).lines().next();
            server.kill().and_then(|()| server.wait()).unwrap();
            assert!(address.unwrap().unwrap().contains("http://127.0.0.1:"));
        }
    }
}

#[test]
fn the_transcripts_are_what_the_program_prints() {
    let folder = tempfile::tempdir().unwrap();
    assert!(command("merels solve --up-to 4", folder.path()).output().unwrap().status.success());
    let transcripts: Vec<&str> = blocks("console").collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (line, expected) = transcript.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let output = command(line, folder.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }
}
