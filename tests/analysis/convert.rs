//! `merels convert`, which needs no tables.

use crate::run::{bare, four};

fn convert(text: &str, to: &str) -> String {
    bare(&["convert", "-", "--to", to], text).ok()
}

#[test]
fn each_form_has_an_entry_for_each_game() {
    let text = "[White \"Ann\"]\n1. 5 14 {good} 1-0\n\n1. a7 b6 2. d7 d6 3. g7xb6\n";
    assert_eq!(convert(text, "moves"), "d6 f4\na7 b6 d7 d6 g7xb6\n");
    assert_eq!(
        convert(text, "position"),
        ".../.W./.../....B./.../.../... w 8 8 0\nWWW/.B./.../....../.../.../... b 6 7 0\n"
    );
    assert_eq!(
        convert(text, "sanmill-fen").lines().last(),
        Some("********/@*******/OO*****O b p p 3 6 1 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes")
    );
    let pgn = convert(text, "pgn");
    assert!(pgn.contains("[White \"Ann\"]\n") && pgn.contains("\n\n1. d6 f4 {good} 1-0\n\n[Event"));
    assert_eq!(convert(&pgn, "pgn"), pgn);
    let second = bare(&["convert", "-", "--to", "moves", "--game", "2", "--json"], text).json();
    assert_eq!(second["moves"][4], "g7xb6");
    bare(&["convert", "-", "--game", "3"], text).fails(2, "there is no game 3");
}

#[test]
fn an_unfinished_ply_is_left_out_with_a_warning() {
    let ran = bare(&["convert", "-", "--to", "moves"], "1. a7 b6 2. d7 d6 3. g7");
    assert!(ran.err.contains("warning: line 1, ply 5, \"g7\""), "{}", ran.err);
    assert_eq!(ran.ok(), "a7 b6 d7 d6\n");
}

#[test]
fn moves_that_need_their_start_or_their_rules_come_with_a_warning() {
    let text = "1. d6 f4 *\n\n[Variant \"Lasker\"]\n1. d6 f4 2. d6-d5 *\n\n\
                [FEN \".BB/.W./.../W...W./.../.W./.BB w 0 0\"]\n1. f4-g4 *\n";
    let ran = bare(&["convert", "-", "--to", "moves"], text);
    assert!(ran.err.contains("of 2 of the games; --to pgn keeps them"), "{}", ran.err);
    assert_eq!(ran.ok(), "d6 f4\nd6 f4 d6-d5\nf4-g4\n");
    for more in [&["--to", "pgn"][..], &["--to", "moves", "--game", "1"]] {
        assert_eq!(bare(&[&["convert", "-"], more].concat(), text).err, "");
    }
}

#[test]
fn pgn_keeps_the_limits_that_flags_give() {
    let rules = |flags: &[&str], text: &str| {
        let pgn = bare(&[&["convert", "-"], flags].concat(), text).ok();
        let rules = &bare(&["convert", "-", "--json"], pgn).json()["rules"];
        format!("{} {}", rules["draw_limit"], rules["endgame_limit"])
    };
    let tagged = "[DrawLimit \"100\"]\n1. d6 f4 *";
    assert_eq!(rules(&["--variant", "morabaraba"], "1. d6 f4"), "100 10");
    assert_eq!(rules(&["--draw-limit", "30"], tagged), "30 null");
    assert_eq!(rules(&[], tagged), "100 null");
    let reviewed = |text| four("none", &["review", "-", "--to", "pgn"], text).ok();
    assert!(reviewed("1. d6 f4").contains("[DrawLimit \"none\"]"));
    assert!(reviewed(tagged).contains("[DrawLimit \"100\"]"));
}

#[test]
fn bad_input_has_status_2() {
    bare(&["convert", "-"], "1. a7 b6 *\n1. a7 a7")
        .fails(2, "standard input: game 2: line 2, ply 2, \"a7\"");
    bare(&["convert", "-"], "1. 5 5")
        .fails(2, "\"5\": d6 is not empty (in letters the move is d6)");
    bare(&["convert", "-"], "").fails(2, "expected a position or moves");
    bare(&["convert", "no-such-file"], "").fails(2, "cannot read no-such-file");
}
