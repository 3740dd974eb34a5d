//! `merels play`, as a person at the keyboard sees it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;

use crate::{assert_in_order, common, program, run};

const CALM: &str = "W.W/.W./W../.....B/..W/W.B/B.B w 0 0";

fn play(args: &[&str], input: &str) -> String {
    let run = run(None, &[&["play"], args].concat(), input.replace(';', "\n"));
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

fn moves(out: &str) -> &str {
    out.rsplit_once("Moves: ").map_or("", |(_, moves)| moves.trim())
}

#[test]
fn explains_an_illegal_move_and_asks_again() {
    let start = "WW./.../..B/BBB.../.../.../W.. w 5 5";
    let out = play(&["--side", "both", "--start", start], "a7;a7-a4;d4;what;G7;b4;e5");
    let reasons =
        ["a7 is not empty", "must be placed", "not a point", "`help`", "a man must be taken"];
    assert_in_order(&out, &reasons);
    assert_in_order(&out, &["b4 is in a mill, take one of e5", "Black: 3 on the board, 5 in hand"]);
    assert_eq!(moves(&out), "g7xe5");
    assert!(!out.contains('\x1b'));
}

#[test]
fn the_end_names_its_reason_under_each_setting() {
    let ending = |args: &[&str], input: &str| play(&[&["--side", "both"], args].concat(), input);
    let shuffle = "a7-d7;g4-f4;d7-a7;f4-g4;".repeat(2);
    assert!(ending(&["--start", CALM], &shuffle).contains("Draw: the same position"));
    assert!(!ending(&["--start", CALM, "--no-repetition"], &shuffle).contains("Draw:"));
    assert!(
        ending(&["--start", CALM, "--draw-limit", "3"], &shuffle).contains("without a capture is")
    );
    assert!(ending(&["--max-plies", "2"], "d6;f4").contains("greatest length"));
    assert!(
        ending(&["--count-placements", "--draw-limit", "2"], "d6;f4").contains("Draw: the limit")
    );
    assert!(ending(&["--men", "3"], "a7;a1;d7;b2;g7xa1").contains("White wins: Black has two men"));
    assert!(ending(&[], "d6;resign").contains("White wins: Black resigned"));
}

#[test]
fn undo_takes_back_the_reply_too_and_a_resignation_alone() {
    let out = play(&["--level", "easy", "--side", "black"], "undo");
    assert_in_order(&out, &["White plays", "no ply of yours"]);
    assert_eq!(moves(&play(&["--level", "easy"], "d6;undo")), "");
    assert_eq!(moves(&play(&["--side", "both"], "d6;resign;undo;f4")), "d6 f4");
    assert_eq!(moves(&play(&["--side", "both"], "a7;a1;d7;b2;g7;undo;d6")), "a7 a1 d7 b2 d6");
}

#[test]
fn a_hint_is_the_truth_with_tables_and_a_guess_without() {
    let args = ["play", "--men", "3", "--start", "WW./.../..B/.W...B/.B./.../... w 0 0"];
    let known = run(Some(&common::root(3, "50")), &args, "hint").out;
    assert_in_order(&known, &["The opponent is perfect.", "Hint: b4-g7x", "wins in 1"]);
    let guessed = run(None, &args, "hint").out;
    assert_in_order(
        &guessed,
        &["merels solve --men 3", "The opponent is hard.", "Hint: b4-g7x", "guess"],
    );
}

#[test]
fn a_hint_claims_no_win_that_the_games_length_rules_out() {
    let hint = |start: &str, plies: &str| {
        let args = ["play", "--men", "4", "--start", start, "--max-plies", plies];
        let out = run(Some(&common::root(4, "50")), &args, "hint").out;
        out.lines().find(|line| line.starts_with("Hint")).unwrap().to_owned()
    };
    // White blocks Black in five plies.
    let start = ".BB/.W./.../W...W./.../.W./.BB w 0 0";
    assert_eq!(
        [hint(start, "5"), hint(start, "4")],
        ["Hint: f4-g4 wins in 5.", "Hint: f4-g4 draws."]
    );
}

#[test]
fn a_saved_game_resumes_with_its_settings_and_goes_on_alike() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my game.pgn");
    let path = path.to_str().unwrap();
    let args = ["--level", "easy", "--seed", "3", "--draw-limit", "40", "--no-repetition"];
    play(&args, &format!("d6;save {path}"));
    let resumed = play(&["--resume", path, "--save", path], "a1;g1");
    assert_in_order(
        &resumed,
        &["The opponent is easy", "40-ply draw limit, no draw by repetition"],
    );
    assert_eq!(moves(&resumed), moves(&play(&args, "d6;a1;g1")));
    assert_eq!(moves(&play(&["--resume", path], "")), moves(&resumed));
}

#[test]
fn leaving_with_moves_that_the_saved_file_lacks_says_so() {
    let folder = TempDir::new().unwrap();
    let save = format!("save {}", folder.path().join("game.pgn").display());
    let warns = |entries: String| play(&["--side", "both"], &entries).contains("moves are not in");
    assert!(warns(format!("d6;{save};f4")));
    assert!(!warns(format!("d6;{};", save.replace("save", "save!"))) && !warns("d6".into()));
}

#[test]
fn a_game_saved_by_the_first_release_opens() {
    let out = play(&["--resume", "tests/release/stored/game.pgn"], "");
    assert_in_order(&out, &["You are Black. The opponent is easy", "40-ply", "After 40 s"]);
    assert_eq!(moves(&out), "a7 a1 d7 b2 g7xa1");
}

#[test]
fn no_other_file_is_written_over_unasked() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("notes.txt");
    let (name, notes) = (path.to_str().unwrap(), "1. d6 {my notes} f4");
    fs::write(&path, notes).unwrap();
    assert_eq!(run(None, &["play", "--level", "easy", "--save", name], "").status, 2);
    let out =
        play(&["--level", "easy", "--resume", name], &format!("save;save {name};save {name}/x"));
    assert_in_order(&out, &["name a file", "is there already", "cannot write"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), notes);
    play(&["--level", "easy"], &format!("save! {name}"));
    assert!(fs::read_to_string(&path).unwrap().contains("merels play"));
}

#[test]
fn the_assistant_plays_when_the_time_is_up() {
    let mut command = program(None);
    command.args(["play", "--side", "both", "--clock", "1", "--max-plies", "1"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Time is up. The assistant plays")));
    assert!(lines.any(|line| line.starts_with("Draw")));
    assert!(child.wait().unwrap().success());
}

#[test]
fn json_is_alone_on_standard_output() {
    let out = play(&["--json", "--side", "both"], "d6;resign");
    let game: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!((&game["moves"][0], &game["ending"]["winner"]), (&"d6".into(), &"white".into()));
}

#[test]
fn every_game_is_drawn_saved_and_resumed_as_itself() {
    let folder = TempDir::new().unwrap();
    for (rules, before, after, shown) in [
        (
            "--variant twelve --flying off",
            "a7;d1;b6;g4",
            "c5xd1",
            "Twelve Men's Morris, flying off",
        ),
        ("--variant lasker", "d1;g7;d1-d2", "g7-d7", "placing or moving"),
        ("--variant six", "a5;d4;c5;b3", "e5xd4", "like c5 or c5-c4"),
    ] {
        let path = folder.path().join(after);
        let path = path.to_str().unwrap();
        let rules: Vec<&str> = rules.split(' ').collect();
        play(&[&["--side", "both", "--save", path], &rules[..]].concat(), before);
        let out = play(&["--resume", path], after);
        assert!(out.contains(shown), "{out}");
        assert_eq!(moves(&out), format!("{} {after}", before.replace(';', " ")));
        assert_eq!(run(None, &["play", "--resume", path, "--variant", "nine"], "").status, 2);
    }
    assert!(play(&["--side", "both", "--variant", "six"], "d6").contains("d6 is not a point"));
}

#[test]
fn saving_a_resumed_game_keeps_its_names_comments_and_variations() {
    let folder = TempDir::new().unwrap();
    let paths = ["theirs.pgn", "ours.pgn"].map(|name| folder.path().join(name));
    let [theirs, ours] = [0, 1].map(|i| paths[i].to_str().unwrap());
    let notes = "1. d6! {solid} 1... f4 (1... d2 {or this} 2. b4) 2. b4";
    fs::write(theirs, format!("[Event \"Club\"] [White \"Ann\"] [Black \"Bo\"] {notes} *"))
        .unwrap();
    play(&["--resume", theirs, "--side", "both"], &format!("d2;save {ours}"));
    assert!(play(&["--resume", ours], "a1;save").contains("two people"));
    let saved = fs::read_to_string(ours).unwrap();
    assert_in_order(&saved, &["\"Club\"", "\"Ann\"", "\"Bo\"", notes, "d2 3. a1 *"]);

    // A note goes only with the move that it is about.
    play(&["--resume", ours], "undo;undo;undo;undo;d2;save");
    assert_in_order(&fs::read_to_string(ours).unwrap(), &["\"Ann\"", "1. d6! {solid} 1... d2 *"]);
}
