//! `merels probe`, on the four-men game.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use merels::Position;
use serde_json::json;

use crate::common;
use crate::run::{bare, four, sample};

const MILL_IN_ONE: &str = "WW./BB./.../W....B/.../.../... w 0 0 0";

#[test]
fn json_has_the_values_of_the_tables() {
    let tables = common::tables(4, "none");
    for text in sample("none", 5, &["--phase", "moving"]) {
        let (answer, position) = (
            four("none", &["probe", "--json", &text], "").json(),
            text.parse::<Position>().unwrap(),
        );
        let value = tables.probe(&position).unwrap();
        assert_eq!(
            [&answer["position"], &answer["outcome"], &answer["dtm"]],
            [&json!(text), &json!(value.outcome()), &json!(value.dtm())]
        );
        let moves = tables.moves(&position).unwrap().into_iter().map(|ranked| {
            json!({"move": ranked.mv, "outcome": ranked.value.outcome(), "dtc": ranked.value.dtc(), "dtm": ranked.value.dtm()})
        });
        assert_eq!(answer["moves"], json!(moves.collect::<Vec<_>>()));
    }
}

#[test]
fn a_pipe_gets_a_plain_board_a_verdict_and_ranked_moves() {
    let text = four("none", &["probe", MILL_IN_ONE], "").ok();
    assert!(
        text.starts_with(
            "7  W --------- W --------- .    White: 3 on the board, 0 in hand, flying\n"
        ),
        "{text}"
    );
    assert!(
        text.contains("\nWhite wins in 1.\n") && text.contains("best first:\n  wins in 1 "),
        "{text}"
    );
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn a_capture_owed_has_its_captures_ranked() {
    let answer = four("none", &["probe", "--json", "-"], "1. a7 b6 2. d7 d6 3. g7").json();
    let mut moves: Vec<_> =
        answer["moves"].as_array().unwrap().iter().map(|ranked| ranked["move"].as_str()).collect();
    moves.sort();
    assert_eq!(moves, [Some("xb6"), Some("xd6")]);
}

#[test]
fn both_stories_are_told_where_the_limit_spoils_a_win() {
    let long_win = &sample("none", 1, &["--outcome", "win", "--dtc", "9-"])[0];
    let (limited, free) = (
        four("6", &["probe", "--json", long_win], "").json(),
        four("none", &["probe", "--json", long_win], "").json(),
    );
    assert_eq!((&limited["outcome"], &limited["dtm"]), (&json!("draw"), &json!(null)));
    assert_eq!(
        limited["without_limit"],
        json!({"outcome": "win", "dtc": free["dtc"], "dtm": free["dtm"]})
    );
    assert_eq!(
        limited["verdict"],
        format!("A draw under the 6-ply rule; without it White wins in {}", free["dtm"])
    );
    assert_eq!(free.get("without_limit"), None);
    let brief = four("6", &["probe", "--batch"], long_win.as_str()).json();
    assert_eq!(brief["verdict"], limited["verdict"]);
}

#[test]
fn a_finished_game_has_its_result_and_no_moves() {
    let answer = four("6", &["probe", "--json", "WWW/BB./.../....../.../.../... b 0 0"], "").json();
    assert_eq!([&answer["outcome"], &answer["moves"]], [&json!("loss"), &json!([])]);
    assert_eq!(answer["verdict"], "White wins: Black has two men left");
}

#[test]
fn the_picture_names_every_move() {
    let svg = four("none", &["probe", "--svg", MILL_IN_ONE], "").ok();
    assert!(
        svg.starts_with("<svg xmlns=")
            && svg.contains(">W1</text>")
            && svg.contains("4 men, no draw limit")
    );
    for mv in MILL_IN_ONE.parse::<Position>().unwrap().legal_moves() {
        assert!(svg.contains(&mv.to_string()), "{mv}");
    }
}

#[test]
fn statuses_tell_bad_input_from_missing_tables() {
    bare(&["probe", "WWW/WWW/WWW/W...../BBB/.../... w 0 0"], "").fails(2, "impossible position");
    bare(&["probe", "start"], "").fails(3, "merels solve");
    bare(&["probe", "--batch"], "").fails(3, "merels solve");
    bare(&["probe", "-1,0,1,-1,-1,-1,-1,-1,-1,-1,-1,0,-1"], "").fails(2, "Malom's 38 fields");
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_bad_lines() {
    let mut lines = sample("none", 20_000, &[]);
    (lines[7], lines[8], lines[9000]) = ("nonsense".into(), String::new(), "W".repeat(600_000));
    let ran = four("none", &["probe", "--batch"], lines.join("\r\n"));
    let answers = ran.json_lines();
    assert_eq!(answers.len(), lines.len());
    for (index, (line, answer)) in lines.iter().zip(&answers).enumerate() {
        match index {
            7 | 8 | 9000 => assert!(answer["error"].is_string() && answer["line"] == index + 1),
            _ => assert!(answer["position"] == *line && answer.get("moves").is_none()),
        }
    }
    ran.fails(2, "3 of 20000 lines got no answer; line 8");
}

#[test]
fn a_batch_may_have_any_line_ends() {
    let lines = sample("none", 20_000, &[]);
    let answers = |end: &str| four("none", &["probe", "--batch"], lines.join(end) + end).ok();
    let expected = answers("\n");
    assert!(["\r", "\r\n"].into_iter().all(|end| answers(end) == expected));
}

#[test]
fn a_position_of_other_tables_says_which() {
    for (text, flags) in [
        (".../.../.../....../.../.../... w 5 5", "--men 5"),
        (".../.../.../....../.../.../... w 12 12", "--men 12 or --variant twelve"),
        ("..B/.../.../....B./.../.W./... w 9 8", "--variant lasker"),
    ] {
        bare(&["probe", text], "").fails(2, flags);
    }
    bare(&["probe", ".../.W./..B./.../... w 5 5"], "").fails(3, "--variant six");
}

#[test]
fn a_batch_may_be_utf16_and_may_list_moves() {
    let input: Vec<u8> =
        format!("\u{feff}{MILL_IN_ONE}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(four("none", &["probe", "--batch", "--moves"], input).json()["moves"][0]["dtm"], 1);
}

#[test]
fn a_batch_passes_on_the_readers_warnings() {
    let answer = four("none", &["probe", "--batch"], "1. a7 b6 then d7").json();
    assert!(answer["warnings"][0].as_str().unwrap().contains("then d7"), "{answer}");
}

#[test]
fn a_batch_answers_each_line_before_the_next_is_sent() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_merels"))
        .args(["probe", "--batch", "--men", "4", "--draw-limit", "none", "--db"])
        .arg(common::root(4, "none"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for _ in 0..3 {
        writeln!(input, "{MILL_IN_ONE}").unwrap();
        assert!(answers.recv_timeout(Duration::from_secs(60)).unwrap().contains("\"win\""));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_ply_of_a_game_can_be_asked_about() {
    let ask = |ply| four("50", &["probe", "--json", "1. d6 f4 2. b4", "--ply", ply], "");
    assert_eq!(ask("3").json()["position"], ".../.W./.../....B./.../.../... w 3 3 0");
    ask("5").fails(2, "there is no ply 5: the game has 3");
}

#[test]
fn a_missing_files_name_is_not_played() {
    for name in ["gmae.txt", "./a1", "../d6", "/d6/f4", "~/a1", "a1.csv", "d6 f4.PGN", "src/a1"] {
        four("50", &["probe", name], "").fails(2, &format!("there is no file {name}"));
    }
    assert_eq!(four("50", &["probe", "--json", "d6/f4"], "").json()["outcome"], "draw");
}

#[test]
fn no_escape_code_in_a_name_reaches_the_terminal() {
    // Windows has no such names, so there it stands in an error.
    let ran = bare(&["tables", "--db", "\x1b[2J"], "");
    assert_eq!(ran.status, i32::from(cfg!(windows)), "{:?}", ran.err);
    let said = ran.out + &ran.err;
    assert!(said.contains("[2J") && !said.contains('\x1b'), "{said:?}");
    for args in [["convert", "\x1b[2J.txt"], ["probe", "./\x1b]0;x\x07"], ["\x1b[2J", "\u{9b}"]] {
        let ran = bare(&args, "");
        assert!(ran.status == 2 && !ran.err.contains(['\x1b', '\x07', '\u{9b}']), "{:?}", ran.err);
    }
}
