//! Files of many games: a fault is counted to its own game, and costs no other.

use merels::RuleSet;
use merels::notation::{Reader, Record};

use crate::common;
use crate::games::moves;
use crate::run::{bare, under};

const THREE: &str = "1. d6 f4 *\n1. d6 d6 *\n1. a7 g1 *\n";

#[test]
fn convert_names_the_faulty_game_and_writes_the_rest() {
    let convert = |more: &[&str]| bare(&[&["convert", "-", "--to", "moves"], more].concat(), THREE);
    let ran = convert(&[]);
    assert_eq!(ran.out, "d6 f4\na7 g1\n");
    ran.fails(2, "game 2: line 2, ply 2, \"d6\": d6 is not empty");
    assert_eq!(convert(&["--game", "1"]).ok(), "d6 f4\n");
    assert_eq!(convert(&["--game", "3"]).ok(), "a7 g1\n");
    convert(&["--game", "2"]).fails(2, "game 2: line 2");
    convert(&["--game", "4"]).fails(2, "there is no game 4: standard input has 3");
}

#[test]
fn review_goes_on_after_a_fault_and_after_missing_tables() {
    let review = |more: &[&str], text: &str| {
        let args = ["review", "-", "--json", "--draw-limit", "none"];
        under(&common::root(3, "none"), &[&args[..], more].concat(), text)
    };
    let ran = review(&["--men", "3"], THREE);
    assert_eq!(ran.json_lines().len(), 2);
    ran.fails(2, "left out 1 of 3 games");
    assert_eq!(review(&["--men", "3", "--game", "3"], THREE).json()["plies"][0]["move"], "a7");
    let ran = review(&[], "[Variant \"Six\"] 1. c4 *\n[Men \"3\"] 1. a7 *");
    assert_eq!(ran.json_lines().len(), 1);
    ran.fails(3, "--variant six");
}

#[test]
fn probe_takes_one_game_of_a_file() {
    let probe = |more: &[&str]| {
        let args = ["probe", "-", "--json", "--men", "3", "--draw-limit", "none"];
        under(&common::root(3, "none"), &[&args[..], more].concat(), THREE)
    };
    assert_eq!(
        probe(&["--game", "3"]).json()["position"],
        "W../.../.../....../.../.../..B w 2 2 0"
    );
    probe(&["--game", "2"]).fails(2, "game 2: line 2");
    probe(&[]).fails(2, "several games");
}

#[test]
fn a_result_ends_its_game_whatever_words_come_before_it() {
    for gap in [" ", "\n", "\r\n\r\n"] {
        let text = ["1. d6 f4 *", "1. xx yy *", "1. a7 Black resigns 1-0", "1. g1 *"].join(gap);
        let games = Reader::new(RuleSet::default()).games(&text).map(Result::ok);
        let told = |game: Record| format!("{} {}", moves(&game), game.tag("Result").unwrap());
        let games: Vec<_> = games.map(|game| game.map(told).unwrap_or_default()).collect();
        assert_eq!(games, ["d6 f4 *", "", "a7 1-0", "g1 *"], "{text}");
    }
}

#[test]
fn every_kind_of_fault_stays_in_its_own_game() {
    let faulty = [
        "1. d6 d6 2. a1 a4",
        "1. d9 f4 2. a1",
        "1. d6 d6\nWhat went wrong here?\n2. a1",
        "1. d6 f4 3. a1",
        "1. d6 f4 (1... a1 2. a4",
        "1. d6 {oops f4",
        "1. d6 f4 ) 2. a1",
        "1. d6 d6 (1. a1 a4) 2. a1",
        "1. a7 b6 2. d7 d6 3. g7 f4",
        "1. 5 5 2. 1 2",
        "[Variant \"Dooz\"]\n[White \"B\"]\n\n1. d6 f4",
        "[DrawLimit \"0\"]\n\n1. d6 f4",
        "[FEN \"nonsense\"]\n\n1. d6 f4",
        "WWW/WWW/WWW/W...../BBB/.../... w 0 0\n1. a4-a1",
        "OneTimeUseMill = true\n1. d6 f4",
    ];
    for fault in faulty {
        for (tags, end) in
            [("", " *\n"), ("", "\n"), ("", " 1-0\r\n\r\n"), ("[Event \"E\"]\n\n", " *\n\n")]
        {
            // A block of settings holds for the games after it too.
            let reset = if fault.starts_with("One") { "OneTimeUseMill = false\n" } else { "" };
            let text = format!("{tags}1. d6 f4{end}{tags}{fault}{end}{reset}{tags}1. a7 g1{end}");
            let games = Reader::new(RuleSet::default()).games(&text);
            let games: Vec<_> = games.map(|game| game.as_ref().map(moves).ok()).collect();
            assert_eq!(games, [Some("d6 f4".into()), None, Some("a7 g1".into())], "{text}");
        }
    }
}
