//! A rule that a text states chooses its game, or is refused by name.

use merels::notation::{ReadError, ReadErrorKind, Reader, Record};
use merels::{FullBoard, RuleSet, Variant};

use crate::run::bare;

const MOVES: &str = "1. f6 f2 2. b2 b6 3. g1 e5 4. g7 g4";
const EMPTY: &str = "********/********/********";

fn read(text: &str) -> Result<Record, ReadError> {
    Reader::new(RuleSet::default()).game(text)
}

#[track_caller]
fn game_of(text: &str) -> (Variant, u8, bool, FullBoard) {
    let record = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let again = read(&record.to_string()).unwrap();
    assert_eq!((&again, again.rule_set()), (&record, record.rule_set()), "{text}");
    let morris = record.rule_set().morris();
    (morris.variant, record.rule_set().men().get(), morris.flying, morris.full_board)
}

#[test]
fn settings_choose_the_game_however_they_are_written() {
    for settings in [
        "PiecesCount = 12\nHasDiagonalLines = true",
        "piecescount=12\r\nhasdiagonallines=TRUE\r\nMayRemoveMultiple = false\r\nSkillLevel = 5",
        "{\n  \"PiecesCount\": 12,\n  \"HasDiagonalLines\": true\n}",
        "- Pieces count: 12\n- Has diagonal lines: true",
        "| piecesCount | 12 |\n| hasDiagonalLines | true |",
        "setoption name PiecesCount value 12\nsetoption name HasDiagonalLines value true",
        "[PiecesCount \"12\"]\n[HasDiagonalLines \"true\"]",
    ] {
        let twelve = (Variant::Twelve, 12, true, FullBoard::Loss);
        assert_eq!(game_of(&format!("{settings}\n{MOVES}")), twelve, "{settings}");
        if !settings.starts_with('[') {
            assert_eq!(game_of(&format!("{MOVES}\n\n{settings}")), twelve, "{settings}");
        }
    }
}

#[test]
fn settings_after_moves_that_need_them_choose_the_game() {
    for end in ["\n\n", " *\n", " 1-0\r\n\r\nMy settings:\r\n"] {
        for settings in [
            "PiecesCount = 12\nHasDiagonalLines = true",
            "{\"piecesCount\": 12, \"hasDiagonalLines\": true}",
            "Variant: Twelve Men's Morris\nFull board: loss",
        ] {
            let text = format!("1. a7 d7 2. b6 d6 3. c5xd7 g1{end}{settings}");
            assert_eq!(game_of(&text), (Variant::Twelve, 12, true, FullBoard::Loss), "{text}");
        }
    }
}

#[test]
fn a_title_holds_for_each_game_below_it() {
    let text =
        format!("# Lasker Morris\n\n{MOVES} *\n1. d1 g7 2. d1-d2 *\n[Variant \"Six\"] 1. c4");
    let games = Reader::new(RuleSet::default()).games(&text);
    let variants: Vec<_> = games.map(|game| game.unwrap().rule_set().morris().variant).collect();
    assert_eq!(variants, [Variant::Lasker, Variant::Lasker, Variant::Six]);
}

#[test]
fn words_that_state_no_rule_change_nothing() {
    for text in [
        format!("Game: Ann against Bob\nGame 12\nRules:\n{MOVES}"),
        format!("[Game \"6\"] [White \"Philip Morris\"]\n{MOVES}\n\nI like Lasker Morris, too"),
        format!(
            "Variant 6\nFlying off the handle\n{MOVES} (Variant: d6, men: few) ; Flying: later"
        ),
        format!("{MOVES} {{Flying: not yet}} {{Variant: 4... d6}} {{MayFly matters later}}"),
    ] {
        assert_eq!(game_of(&text), (Variant::Nine, 9, true, FullBoard::Draw), "{text}");
    }
    let tagged = read(MOVES).unwrap().with_tag("Game", "3").with_tag("Rules", "Lasker Morris");
    assert_eq!([tagged.tag("Game"), tagged.tag("Rules")], [Some("3"), None]);
}

#[test]
fn a_rule_whose_value_cannot_be_read_is_refused() {
    for (head, name) in [
        ("<PiecesCount>12</PiecesCount>", "PiecesCount"),
        ("PiecesCount,HasDiagonalLines\n12,true", "PiecesCount"),
        ("MayFly -> false", "MayFly"),
        ("Flying: not allowed", "Flying"),
    ] {
        let error = read(&format!("{head}\n{MOVES}")).expect_err(head).to_string();
        assert!(error.starts_with("line 1: ") && error.contains(name), "{error}");
    }
}

#[test]
fn an_older_fen_lists_its_mills_in_any_game() {
    let record =
        read("********/@******@/OO*****O w p r 3 6 2 7 1 0 0 0 0 31 2197815296 0 3").unwrap();
    assert_eq!(record.current_position().to_string(), "WWW/BB./.../....../.../.../... w 6 7 0 x");
    assert!(record.warnings()[0].contains("read without oneTimeUseMill"));
}

#[test]
fn each_rule_that_we_have_is_taken() {
    use FullBoard::{Draw, Loss};
    use Variant::{Lasker, Nine, Twelve};
    for (head, game) in [
        ("[Variant \"Twelve Men's Morris\"]", (Twelve, 12, true, Draw)),
        ("[Site \"Sanmill\"] [Variant \"Twelve Men's Morris\"]", (Twelve, 12, true, Loss)),
        ("[variant \"lasker_morris\"]", (Lasker, 10, true, Draw)),
        ("[Variant \"standard_9mm\"] [Flying \"off\"] [Men \"11\"]", (Nine, 11, false, Draw)),
        ("Variant: Lasker Morris", (Lasker, 10, true, Draw)),
        ("[Variant Lasker]", (Lasker, 10, true, Draw)),
        ("[White \"A\"] [Variant 'Lasker Morris']", (Lasker, 10, true, Draw)),
        ("[Variant \"Lasker Morris]", (Lasker, 10, true, Draw)),
        ("Variant\tLasker\nFlying - off", (Lasker, 10, false, Draw)),
        ("variant=twelve&men=11", (Twelve, 11, true, Draw)),
        ("setoption name Variant value twelve", (Twelve, 12, true, Draw)),
        ("option name PiecesCount type spin default 9", (Nine, 9, true, Draw)),
        ("Twelve Men’s Morris", (Twelve, 12, true, Draw)),
        ("**Game:** 12 men's morris", (Twelve, 12, true, Draw)),
        ("{\"variant\": \"lasker\", \"men\": 7, \"flying\": false}", (Lasker, 7, false, Draw)),
        ("| Rules | Value |\n|---|---|\n| Flying | off |", (Nine, 9, false, Draw)),
        ("Rules: PiecesCount = 10, MayFly = no", (Nine, 10, false, Draw)),
        ("MayFly = false\nFlyPieceCount = 4", (Nine, 9, false, Draw)),
        ("HasDiagonalLines = true", (Twelve, 9, true, Draw)),
        ("PiecesCount = 10\nMayMoveInPlacingPhase = true", (Lasker, 10, true, Draw)),
        ("PiecesCount = 12\nBoardFullAction = agreeToDraw", (Nine, 12, true, Draw)),
    ] {
        assert_eq!(game_of(&format!("{head}\n{MOVES}")), game, "{head}");
    }
    assert_eq!(game_of("[Variant \"Six Men's Morris\"] 1. c4 d3"), (Variant::Six, 6, false, Draw));
    assert_eq!(game_of(&format!("{EMPTY} w p p 0 12 0 12 0 0 1")), (Twelve, 12, true, Loss));
    assert_eq!(game_of(&format!("{EMPTY} w p p 0 10 0 10 0 0 1")), (Lasker, 10, true, Draw));
    let limited = read(&format!("NMoveRule = 30\n{MOVES}")).unwrap();
    assert_eq!(limited.rule_set().draw_limit.plies(), Some(30));
}

#[test]
fn a_rule_that_we_lack_is_refused_by_its_name() {
    let fen = |rest: &str| format!("********/@******@/OO****** w {rest}");
    let settings = [
        "FlyPieceCount = 4",
        "PiecesAtLeastCount = 4",
        "IsDefenderMoveFirst = true",
        "StalemateAction = changeSideToMove",
        "MillFormationActionInPlacingPhase = 4",
        "OneTimeUseMill = true",
        "CustodianCaptureEnabled = true",
        "IsLoseButNotChangeSideWhenNoWay = false",
        "PiecesCount = 13",
    ];
    let others = [
        (format!("[Variant \"Mul-Mulan\"]\n{MOVES}"), "Mul-Mulan"),
        (format!("[Variant \"Three Men's Morris\"]\n{MOVES}"), "Three Men's Morris"),
        (format!("[Game \"Three Men's Morris\"]\n{MOVES}"), "Three Men's Morris"),
        (format!("[Rules \"no flying\"]\n{MOVES}"), "no flying"),
        (format!("Variant Dooz\n{MOVES}"), "Dooz"),
        (format!("[Variant Hexagonal]\n{MOVES}"), "Hexagonal"),
        (format!("Mul-Mulan\n\n{MOVES}"), "enableInterventionCapture"),
        (format!("{MOVES}\n\nVariant: Dooz"), "Dooz"),
        (format!("[Variant \"Six\"]\nVariant: Lasker\n{MOVES}"), "Lasker"),
        (format!("PiecesCount = 12\nBoardFullAction = 2\n{MOVES}"), "BoardFullAction"),
        (format!("HasDiagonalLines = true\nMayMoveInPlacingPhase = true\n{MOVES}"), "MayMoveIn"),
        (format!("[Variant \"Lasker\"]\nHasDiagonalLines = true\n{MOVES}"), "HasDiagonalLines"),
        (fen("p p 2 7 2 7 0 0 3 4 -1 -1 0 0 3 ids:nodes"), "restrictRepeatedMillsFormation"),
        (fen("p p 2 7 2 7 0 0 -1 -1 -1 -1 7 0 3 ids:nodes"), "oneTimeUseMill"),
        (fen("p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes l:w-1-3|b-0-"), "enableLeapCapture"),
        (fen("o ? 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes"), "the game is over"),
    ];
    let settings = settings.map(|setting| (format!("{setting}\n{MOVES}"), setting));
    for (text, name) in settings.into_iter().chain(others) {
        let error = read(&text).expect_err(&text);
        assert_eq!(error.kind(), ReadErrorKind::OtherGame, "{error}");
        assert!(error.to_string().contains(name), "{text}: {error}");
    }
}

#[test]
fn a_flag_may_not_contradict_the_record() {
    let text = format!("PiecesCount = 12\nHasDiagonalLines = true\n{MOVES}");
    bare(&["review", "-"], text.as_str()).fails(3, "--variant twelve");
    bare(&["convert", "-", "--variant", "nine"], text).fails(2, "Twelve Men's Morris");
}
