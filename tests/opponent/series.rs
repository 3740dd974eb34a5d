//! `merels match`.

use std::fs;

use merels::notation::{Reader, Record};
use merels::{GameRules, Side, Variant};
use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_in_order, common, run};

/// The report of a match with the three-men tables at hand, its saved games, and its notes.
pub fn series(args: &[&str]) -> (Value, Vec<Record>, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn");
    let fixed = ["match", "--json", "--seed", "5", "--save", path.to_str().unwrap()];
    let run = run(Some(&common::root(3, "50")), &[&fixed, args].concat(), "");
    assert_eq!(run.status, 0, "{}", run.err);
    let games = Reader::new(Default::default())
        .games(&fs::read_to_string(path).unwrap())
        .map(Result::unwrap)
        .collect();
    (serde_json::from_str(&run.out).unwrap(), games, run.err)
}

#[test]
fn alternates_colours_and_scores_the_games_that_it_saves() {
    let (report, games, _) = series(&["easy", "easy:depth=1", "--games", "12"]);
    let mut results = [0; 3];
    for (record, side) in games.iter().zip(Side::BOTH.into_iter().cycle()) {
        let ending = record.to_game(record.rules(GameRules::default())).unwrap().ending().unwrap();
        results[ending.winner().map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
    }
    assert_eq!(["wins", "draws", "losses"].map(|it| report[it].as_u64().unwrap()), results);
    assert_eq!((&report["games"], &report["distinct_games"]), (&12.into(), &12.into()));
    let score = report["score"].as_f64();
    assert!(report["interval"][0].as_f64() < score && score < report["interval"][1].as_f64());
}

#[test]
fn a_series_in_pieces_is_the_same_series() {
    let games =
        |count, skip| series(&["hard:nodes=300", "random", "--games", count, "--skip", skip]).1;
    let whole = games("5", "0");
    assert_eq!(whole, [games("3", "0"), games("2", "3")].concat());
    assert_eq!([whole[0].tag("Black"), whole[1].tag("White")], [Some("random"); 2]);
}

#[test]
fn perfect_is_called_so_only_with_its_tables() {
    let (report, ..) = series(&["perfect", "plain", "--men", "3", "--games", "2"]);
    assert_eq!([0, 1].map(|i| &report["players"][i]["name"]), ["perfect", "plain"]);
    let (report, _, notes) = series(&["perfect", "random", "--nodes", "100", "--games", "1"]);
    assert_eq!(report["players"][0]["name"], "hard");
    assert_in_order(&notes, &["plays as Hard", "merels solve"]);
}

#[test]
fn a_bad_player_is_refused_by_name() {
    for (player, cause) in [
        ("strong", "a player is easy"),
        ("hard:speed=3", "nodes=N"),
        ("uci:", "give the command"),
        ("uci:./no-such-engine", "cannot start"),
        ("uci:env no-such-engine", "cannot start"),
    ] {
        let run = run(None, &["match", player, "easy"], "");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn the_games_that_it_saves_name_their_rules() {
    for &variant in Variant::ALL {
        let name = variant.to_string();
        let (report, games, _) = series(&["easy", "random", "--games", "1", "--variant", &name]);
        assert_eq!(
            (games[0].rule_set(), &report["rules"]["variant"]),
            (variant.into(), &name.into())
        );
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games_and_their_score() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn");
    let mut command = std::process::Command::new("sh");
    // qemu needs some of the room before the program starts, for its copy of /proc/self/maps.
    command.args(["-c", "ulimit -f 16; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_merels")]);
    command.args(["match", "easy", "random", "--games", "99", "--seed", "1", "--json", "--save"]);
    let output = command.arg(&path).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save game"));

    let text = fs::read_to_string(path).unwrap();
    let games: Vec<_> = Reader::new(Default::default()).games(&text).map(Result::unwrap).collect();
    assert_eq!(games.iter().map(|game| format!("{game}\n")).collect::<String>(), text);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["games"], games.len());
}
