//! `merels uci` under the rules that a client sets.

use crate::uci::{best_moves, talk};
use crate::{assert_in_order, run};

const CALM: &str = "position fen W.W/.W./W../.....B/..W/W.B/B.B w 0 0";

/// `NAME=VALUE` pairs as commands.
fn set(options: &str) -> String {
    let command = |pair: &str| format!("setoption name {}\n", pair.replace('=', " value "));
    options.split_whitespace().map(command).collect()
}

fn answer(options: &str, position: &str) -> String {
    best_moves(&talk(&format!("{}{position}\ngo depth 2\n", set(options))))[0].to_owned()
}

#[test]
fn options_choose_the_game() {
    let diagonal = "position startpos moves a7 d1 b6 g4 c5";
    assert!(answer("PiecesCount=12 HasDiagonalLines=true", diagonal).starts_with('x'));
    assert!(!answer("PiecesCount=12", diagonal).starts_with('x'));

    let slide = "position startpos moves d1 g7 d1-d2";
    assert_ne!(answer("MayMoveInPlacingPhase=true PiecesCount=10", slide), "none");
    assert_eq!(answer("", slide), "none");

    let flight = "position fen WW./.../..B/.W...B/.B./.../... w 0 0";
    assert_eq!(answer("", flight), "b4-g7");
    assert_ne!(answer("MayFly=false", flight), "b4-g7");

    assert_eq!(answer("Variant=six", "position startpos moves a5 b2 c5 d4"), "e5");
}

#[test]
fn options_choose_the_house_rules() {
    let moves =
        |options, start: &str| talk(&format!("{}position fen {start}\nmoves\n", set(options)));
    let mills = "WW./.../.../.B...W/.../BBB/..W w 4 4 moves g7";
    assert!(!moves("", mills).contains("xb2"));
    assert!(moves("MayRemoveFromMillsAlways=true", mills).contains("xb2"));
    assert!(moves("MayRemoveMultiple=true", &format!("{mills} xb4")).contains("xb2"));

    let shuttle = "WWW/W.W/.../....../BBB/.B./B.B w 0 0 moves d7-d6 xa1 g1-g4";
    assert!(moves("", shuttle).contains("d6-d7"));
    assert!(!moves("RestrictRepeatedMillsFormation=true", shuttle).contains("d6-d7"));

    let ending = "position fen WW./.../.../....WW/.../B../.BB w 0 0 10";
    assert_eq!(answer("EndgameNMoveRule=10", ending), "draw");
    assert!(talk(&format!("{}d\n", set("Hands=9,7"))).contains(" w 9 7 "));
}

#[test]
fn a_full_board_is_sanmills_loss_unless_it_is_set() {
    let full = "position fen WBW/BWB/WBW/BWBBWB/WBW/BWB/WBW w 0 0";
    assert_eq!(answer("PiecesCount=12", full), "none");
    assert_eq!(answer("BoardFullAction=4 PiecesCount=12", full), "draw");
    let out = run(None, &["uci", "--variant", "twelve"], format!("uci\n{full}\ngo\n")).out;
    assert_in_order(&out, &["PiecesCount type spin default 12", "Action type spin default 4"]);
    assert_eq!(best_moves(&out), ["draw"]);
}

#[test]
fn setting_every_option_to_its_default_changes_nothing() {
    for variant in ["nine", "twelve", "lasker", "six", "morabaraba"] {
        let talk = |script: &str| run(None, &["uci", "--variant", variant], script).out;
        let declared = talk("uci\n");
        let defaults = declared.lines().filter_map(|line| {
            let words: Vec<&str> = line.strip_prefix("option name ")?.split(' ').collect();
            Some(format!("setoption name {} value {}\n", words[0], words[4]))
        });
        let shown = talk(&format!("{}d\n", defaults.collect::<String>()));
        assert_eq!(shown, talk("d\n"));
    }
}

#[test]
fn a_rule_that_we_lack_is_refused_by_name_until_it_is_taken_back() {
    for (option, back) in [
        ("OneTimeUseMill=true", "OneTimeUseMill=false"),
        ("flyPieceCount=4", "MayFly=false"),
        ("PiecesCount=twelve", "PiecesCount=12"),
        ("Variant=dooz", "Variant=nine"),
    ] {
        let out = talk(&format!("{}go depth 1\n", set(option)));
        let name = option.split('=').next().unwrap().to_lowercase();
        assert_in_order(&out.to_lowercase(), &["error", &name, "error", &name, "bestmove none"]);
        assert_eq!(answer(&format!("{option} {back}"), "position startpos").len(), 2, "{option}");
    }
}

#[test]
fn a_client_of_sanmills_lasker_gets_no_flight_with_a_man_in_hand() {
    let moves = |options| {
        talk(&format!("{}position fen WW./.../.../....../.../B../BB. w 1 1\nmoves\n", set(options)))
    };
    assert!(!moves("MayMoveInPlacingPhase=true").contains("a7-g1"));
    assert!(moves("MayMoveInPlacingPhase=true").contains("a7-a4"));
    assert!(moves("MayMoveInPlacingPhase=true MayFlyWithMenInHand=true").contains("a7-g1"));
    assert!(moves("Variant=lasker").contains("a7-g1"));
}

#[test]
fn there_is_no_draw_by_a_rule_that_the_client_may_not_have() {
    let shuffle = " a7-d7 g4-f4 d7-a7 f4-g4";
    let long = format!("{CALM} moves{}", shuffle.repeat(75));
    let goes_on = |options, position: &str| answer(options, position).contains('-');
    assert!(goes_on("", &format!("{CALM} 60")));
    assert!(!goes_on("NMoveRule=60", &format!("{CALM} 60")));
    assert!(goes_on("ThreefoldRepetitionRule=false NMoveRule=0", &long));
    assert!(!goes_on("ThreefoldRepetitionRule=false NMoveRule=0 MaxPlies=300", &long));

    // Sanmill does not count the position that the last placement leaves.
    let placed = "position fen W.W/.W./W../....../..W/W.B/B.B b 0 1 moves g4";
    let thrice = format!("{placed}{}", shuffle.repeat(2));
    assert!(goes_on("", &thrice));
    assert_eq!(answer("", &format!("{thrice} a7-d7")), "draw");
}

#[test]
fn a_block_on_the_limits_last_ply_is_the_clients_draw() {
    // White blocks Black in five plies, the last of which is the fiftieth without a capture.
    let start = "position fen .BB/.W./.../W...W./.../.W./.BB w 0 0 45";
    let blocked = format!("{start} moves f4-g4 d7-a7 d6-d7 d1-a1 d2-d1");
    assert_eq!(answer("NMoveRule=50", &blocked), "draw");
    assert_eq!(answer("NMoveRule=51", &blocked), "none");
    assert_eq!(answer("NMoveRule=50 SanmillDraws=false", &blocked), "none");

    let talk = |options: &str, position: &str| {
        let script = format!("{}{position}\neval\ngo\n", set(options));
        run(Some(&crate::common::root(4, "50")), &["uci", "--men", "4"], script).out
    };
    assert_in_order(&talk("NMoveRule=50", start), &["eval score cp 0", "tables: Draw"]);
    assert!(talk("NMoveRule=50", &start.replace("45", "44")).contains("tables: White wins"));
    assert!(talk("SanmillDraws=false", start).contains("tables: White wins"));
}
