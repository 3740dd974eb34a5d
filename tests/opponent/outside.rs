//! `merels match` with other programs, some of which are shell scripts.
#![cfg(unix)]

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::series::series;
use crate::{assert_in_order, run};

const PROGRAM: &str = env!("CARGO_BIN_EXE_merels");

fn itself() -> String {
    format!("uci:{} uci", shlex::try_quote(PROGRAM).unwrap())
}

fn shell(script: &str) -> String {
    format!("uci:sh -c {}", shlex::try_quote(script).unwrap())
}

/// An engine that declares no options, and does `on_go` for each move.
fn mock(on_go: &str) -> String {
    shell(&format!(
        "while read c r; do case $c in uci) echo uciok;; isready) echo readyok;; \
         go) {on_go};; quit) exit;; esac; done"
    ))
}

/// Our engine with Sanmill's ranges and without our own options. What it is sent goes to `log`.
fn like_sanmill(log: &std::path::Path) -> String {
    let edits = [
        "/name Variant/s/.*/option name DeveloperMode type check default true/",
        "/name MayFlyWith/s/.*/id author nobody/",
        "/NMoveRule/s/min 0 max 250/min 10 max 200/",
        "/PiecesCount/s/min 3/min 9/",
    ];
    let [log, program] = [log.to_str().unwrap(), PROGRAM].map(|it| shlex::try_quote(it).unwrap());
    let edit = format!(
        "case $l in option*) echo \"$l\" | sed '{}';; *) echo \"$l\";; esac",
        edits.join(";")
    );
    shell(&format!(
        "tee -a {log} | {program} uci --level normal --seed 1 | while read -r l; do {edit}; done"
    ))
}

/// What [`like_sanmill`] is sent in a match with no forfeit, and the match's notes.
fn overheard(args: &[&str]) -> (String, String) {
    let folder = TempDir::new().unwrap();
    let log = folder.path().join("log");
    let (report, _, notes) =
        series(&[&[&like_sanmill(&log), "random", "--depth", "1"], args].concat());
    assert_eq!(report["endings"]["forfeit"], Value::Null, "{notes}");
    (fs::read_to_string(log).unwrap(), notes)
}

#[test]
fn plays_an_outside_engine_through_its_captures() {
    let engine = itself();
    let start = ".../.W./.../....B./.../.../... w 8 8";
    let args = [
        &engine,
        "random",
        "--games",
        "2",
        "--depth",
        "3",
        "--option",
        "SkillLevel=20",
        "--start",
        start,
    ];
    let (report, games, _) = series(&args);
    assert_eq!((&report["wins"], &report["endings"]["forfeit"]), (&2.into(), &Value::Null));
    assert!(games[0].moves().any(|mv| mv.capture().is_some()));
    assert!(games[0].tag("White").unwrap().starts_with("merels "));
}

#[test]
fn an_outside_engine_forfeits_each_game_in_which_it_misbehaves() {
    for (on_go, cause) in [
        ("echo bestmove a7-d7", "must be placed"),
        ("echo bestmove draw", "in a game that goes on"),
        ("echo info string bestmove d6; exit", "it ended"),
        ("exit", "it ended"),
        (":", "no `bestmove` within"),
    ] {
        let engine = mock(on_go);
        let (report, games, notes) =
            series(&[&engine, "random", "--games", "2", "--time", "1", "--grace", "2"]);
        assert_eq!((&report["losses"], &report["endings"]["forfeit"]), (&2.into(), &2.into()));
        assert!(
            notes.contains(cause) && games[1].tag("Forfeit").unwrap().contains(cause),
            "{notes}"
        );
    }
}

#[test]
fn plays_every_game_against_itself() {
    for rules in [
        "--variant twelve --full-board loss",
        "--variant lasker --men 3",
        "--variant six --flying on",
        "--men 4 --flying off --count-placements --max-plies 30",
    ] {
        let args =
            [&itself(), "random", "--games", "2", "--depth", "1", "--option", "SkillLevel=9"];
        let (report, _, notes) =
            series(&[&args[..], &rules.split(' ').collect::<Vec<_>>()].concat());
        assert_eq!((&report["endings"]["forfeit"], notes.as_str()), (&Value::Null, ""), "{rules}");
    }
}

#[test]
fn sets_the_options_within_the_engines_ranges_and_shows_its_complaints() {
    let (sent, notes) = overheard(&[
        "--games",
        "1",
        "--variant",
        "twelve",
        "--draw-limit",
        "none",
        "--option",
        "Hash=1",
    ]);
    let options = [
        "PiecesCount value 12",
        "HasDiagonalLines value true",
        " NMoveRule value 200",
        "EndgameNMoveRule value 200",
        "BoardFullAction value 4",
        "DeveloperMode value false",
        "Hash value 1",
    ];
    assert_in_order(&sent, &options);
    assert_in_order(
        &notes,
        &["NMoveRule only from 10 to 200", "says: the option \"Hash\" is ignored"],
    );
    assert!(overheard(&["--games", "1", "--draw-limit", "4"]).0.contains(" NMoveRule value 10"));
}

#[test]
fn an_engine_whose_own_rules_draw_the_game_plays_on() {
    let start = "W.W/.W./W../.....B/..W/W.B/B.B w 0 0 20";
    let (sent, _) = overheard(&["--games", "2", "--start", start, "--option", "NMoveRule=10"]);
    assert_in_order(&sent, &[" 20 1 ids:nodes\ngo", " 0 1 ids:nodes\ngo"]);
}

#[test]
fn sanmill_is_sent_no_flight_with_a_man_in_hand() {
    let start = "W../.../.../....../.../.../B.. w 2 2";
    let args = ["--games", "8", "--variant", "lasker", "--start", start];
    let flies_early = |games: &[merels::notation::Record]| {
        let mut plies = games.iter().flat_map(|game| game.positions().iter().zip(game.moves()));
        plies.any(|(position, mv)| {
            let is_far = |(from, to)| !position.board().neighbours(from).contains(to);
            position.hand(position.turn()) > 0 && mv.from().zip(mv.to()).is_some_and(is_far)
        })
    };
    let folder = TempDir::new().unwrap();
    for (engine, expected) in [(like_sanmill(&folder.path().join("log")), false), (itself(), true)]
    {
        let (_, games, notes) = series(&[&[&engine, "random", "--depth", "1"], &args[..]].concat());
        assert_eq!(
            (flies_early(&games), !notes.contains("only with an empty hand")),
            (expected, expected)
        );
    }
}

#[test]
fn another_game_than_the_engines_is_an_error_and_no_forfeit() {
    let folder = TempDir::new().unwrap();
    let (sanmill, plain) = (like_sanmill(&folder.path().join("log")), mock("echo bestmove none"));
    for (engine, rules, cause) in [
        (&sanmill, ["--men", "5"], "PiecesCount only from 9 to 12"),
        (&sanmill, ["--variant", "six"], "no board for Six Men's Morris"),
        (&sanmill, ["--option", "MayFly=false"], "not the match's"),
        (&sanmill, ["--option", "OneTimeUseMill=true"], "no game with OneTimeUseMill"),
        (&plain, ["--variant", "twelve"], "does not seem to follow PiecesCount, HasDiagonalLines"),
    ] {
        let run = run(None, &[&["match", engine, "random"], &rules[..]].concat(), "");
        assert!(run.status == 2 && run.err.contains(cause) && run.out.is_empty(), "{}", run.err);
    }
}
