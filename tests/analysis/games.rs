//! Games as people write them: each kind of mess reads as the clean game, or is refused by name.

use merels::notation::{ReadErrorKind, Reader, Record, decode, decode_as, read_game, read_games};
use merels::{Game, GameRules, Men, Side};

/// Both sides take a man while placing, and White takes one by a slide.
const GAME: &str = "a7 b6 d7 d6 g7xb6 b6 a1 f6xa1 a1 c5 g1 d5 f4 e4 c3 f2 d2 b4 d2-d1xe4 d5-e5";
const OPENING: &str = "a7 b6 d7 d6 g7xb6 b6";

pub fn read(text: &str) -> Record {
    read_game(text, Men::NINE).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

pub fn moves(record: &Record) -> String {
    record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn move_text(text: &str) -> String {
    read(text)
        .to_string()
        .split_once("\n\n")
        .unwrap()
        .1
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn every_way_of_typing_an_opening_reads_the_same() {
    for text in [
        "1. a7 b6 2. d7 d6 3. g7xb6 b6",
        "1.A7 B6 2.D7 D6 3.G7 XB6 B6 *",
        "1.a7 b6/2.d7 d6/3.g7×b6 b6.",
        "a7, b6, d7, d6, g7 x b6, b6",
        "1. a7 b6; 2. d7 d6; 3. g7xb6 b6;",
        "1. a7 b6 // 2. d7 d6 // 3. g7xb6 b6",
        " 1.\ta7\u{a0} b6  \r\n 2. d7 d6\r 3. g7xb6 b6\r\r\n",
        "1. a7 b62. d7 d6 3. g7xb6 b6 4.",
        "1) a7 b6\n2) d7 d6\n3) g7xb6 b6",
        "1: a7 b6\n\n2: d7 d6\n\n3: g7xb6 b6",
        "1. a7 2. b6 3. d7 4. d6 5. g7xb6 6. b6",
        "1. a7 1... b6 2. d7 2… d6 3. g7 3. xb6 3. ... b6",
        "| Move | White | Black |\n|---|---|---|\n| 1 | a7 | b6 |\n| 2 | d7 | d6 |\n| 3 | g7xb6 | b6 |",
        "move,white,black\n1,a7,b6\n2,d7,d6\n3,g7xb6,b6\n",
        "> - 1. **a7** b6\n> - 2. `d7` d6\n> - 3. g7xb6+ b6",
        "* 1. a7 b6\n* 2. d7 d6\n* 3. g7xb6 b6\n",
        "１．ａ７　ｂ６　２．ｄ７　ｄ６（ｇ７ が良い）３．ｇ７ｘｂ６　ｂ６",
        "1. a7! b6?! 2. d7 $14 d6?? 3. g7 {a mill} xb6 b6 1/2-1/2",
        "1. a7 b6 ; 2. c3 c4\n% 2. e3 e4\n2. d7 d6 3. g7 (xb6) b6",
        "1. a7 b6 2. d7 d6 (g7 was forced; see 3. g7) 3. g7xb6 b6 [next: a1→a4]",
        "1. a7 b6 2. d7 d6 (d5; better g7) 3. g7xb6 b6 ← or 4. a1",
        "Here is my game :( I lost on 2026-03-11.\n```text\n1. a7 b6\n2. d7 d6\n3. g7xb6 b6\n```\nWas 2... d6 bad?\nv6.3.2",
        "Steps:\n1. Open the app\n2. Play these\n\n1. a7 b6 2. d7 d6 3. g7xb6 b6\n\n2. d7 d6 was the error\n\nd6 lost it",
        "I always open 1. d6 but not today\n1. a7 b6 2. d7 d6 3. g7xb6 b6",
        "Bug #12, my game: 1. a7 b6 2. d7 d6 3. g7xb6 b6 and so on",
        "[\"a7\", \"b6\", \"d7\", \"d6\", \"g7xb6\", \"b6\"]",
        "Moves: a7 b6 d7 d6 g7xb6 b6",
        "position startpos moves a7 b6 d7 d6 g7 xb6 b6",
        "[GameType \"70,0\"]\n\n1. 1 4 2.\n2 5 3\n. 3x4\n4 1-0",
        "1. (3,8) (2,8) 2. (3,1) (2,1) 3. (3,2)-(2,8) (2,8)",
        "(3,8) (2,8) (3,1) (2,1) (3,2) -(2,8) (2, 8)",
    ] {
        assert_eq!(moves(&read(text)), OPENING, "{text:?}");
    }
}

#[test]
fn every_way_of_typing_a_slide_reads_the_same() {
    let placing = GAME.strip_suffix("d2-d1xe4 d5-e5").unwrap();
    for slides in [
        "D2-D1 xE4 D5-E5",
        "d2–d1×e4 d5—e5",
        "d2→d1×e4 d5 → e5",
        "d2->d1xe4 d5 - e5",
        "d2d1xe4 d5e5",
        "d2-\nd1\nxe4 d5\n-e5",
        "(2,5)->(3,5) -(1,3) (1,1)->(1,2)",
    ] {
        assert_eq!(moves(&read(&format!("{placing}{slides}"))), GAME, "{slides:?}");
    }
    let playok = "1. 1 4 2. 2 5 3. 3x4 4 4. 22 6x22 5. 22 7 6. 24 8 7. 14 13 8. 16 21 9. 20 11 10.\n20-23x13 8-\n9 0-1";
    assert_eq!(moves(&read(playok)), GAME);
}

#[test]
fn every_encoding_reads_the_same() {
    let text = "1. a7 b6 {Mühle} 2. d7 d6 3. g7×b6 b6\r\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in
        [marked.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
    {
        assert_eq!(read(&decode(&bytes).unwrap()), read(text));
    }
    // Bytes with no mark are never guessed at.
    let others: [(Vec<u8>, _); 3] = [
        (utf16(text, u16::to_le_bytes), "utf-16le"),
        (utf16(text, u16::to_be_bytes), "UTF-16BE"),
        (text.chars().map(|c| c as u8).collect(), "windows-1252"),
    ];
    for (bytes, encoding) in others {
        assert!(decode(&bytes).unwrap_err().to_string().contains("not text in UTF-8"));
        assert_eq!(read(&decode_as(&bytes, Some(encoding)).unwrap()), read(text));
    }
    assert!(decode_as(b"d6", Some("klingon")).is_err());
    assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").is_err());
}

#[test]
fn a_fault_is_named_with_its_line_ply_and_spelling() {
    for (text, message) in [
        ("1. a7 b6\n2. A7", "line 2, ply 3, \"A7\": a7 is not empty"),
        ("1. a7 b6\r\n2. d7 d9", "line 2, ply 4, \"d9\": this is not a move"),
        ("a7\nb6\ndd7\nd6", "line 3, ply 3, \"dd7\": this is not a move"),
        ("1. a7 b6 2. d7 4", "line 1, ply 4, \"4\": this is neither a move nor"),
        ("1. 1 4 2. 2 5.", "line 1, ply 4, \"5.\": this is neither a move nor"),
        ("1. 1 4 2. 25 5", "line 1, ply 3, \"25\": the points are numbered 1 to 24"),
        ("1. 1 4 2. d7 5", "line 1, ply 3, \"d7\": the game mixes"),
        ("(3,8) (4,1)", "line 1, ply 2, \"(4,1)\": this is not a move"),
        (
            "1. a7 b6\n2. d7\n3. g4 f4",
            "line 3, ply 4, \"g4\": it is numbered 3., but Black's move 2 is due",
        ),
        (
            "1. a7 b6\n3. g4 f4",
            "line 2, ply 3, \"g4\": it is numbered 3., but White's move 2 is due",
        ),
        ("5. a7 b6", "line 1, ply 1, \"a7\": it is numbered 5., but White's move 1 is due"),
        (
            "1. a7 b6 2. d7 d6\n3. G7\nf4",
            "line 2, ply 5, \"G7\": it closes a mill, but \"f4\" follows",
        ),
        ("1. a7 b6 2. d7 {c} xb6", "line 1, ply 3, \"xb6\": no mill is closed"),
        ("1. a7 b6 good 2. d7 d6", "line 1, ply 3, \"good 2. d7 d6\": words stand among the moves"),
        ("1. a7 b6\n2. d7 {oops\n3. g7", "line 2: this \"{\" is never closed"),
        ("1. a7 b6 (1... d6\n2. d7", "line 1: this \"(\" is never closed"),
        ("1. a7 b6 ) 2. d7", "line 1: this \")\" closes nothing"),
        ("[DrawLimit \"0\"]\n1. a7", "line 1: the tag DrawLimit is \"0\""),
        ("White: a7 d7\nBlack: b6 d6", "expected a position or moves"),
        (
            "hello\u{1b}[31m",
            "expected a position or moves, such as \"1. d6 f4\", found \"hello [31m\"",
        ),
    ] {
        let error = read_game(text, Men::NINE).expect_err(text).to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn text_that_might_be_moves_is_never_dropped_in_silence() {
    for (text, warning) in [
        ("1. a7 b6 then d7", "line 1: \"then d7\" is read as a remark"),
        ("1. a7 b6\nSet up\n2. d7", "line 2: \"Set up\" is read as a remark"),
        ("a7\n\nb6\n\nd9", "line 5: \"d9\" is read as a remark"),
        ("1. a7 b6\n\nNext came d7.", "line 3: \"Next came d7.\" is read as a remark"),
        (
            "1. a7 b6 (1... a7)",
            "line 1, ply 2, \"a7\": a7 is not empty; this variation is kept as a comment",
        ),
        ("[Result \"1-0\"]\n1. a7 b6 0-1", "line 2: the result 0-1 differs"),
        (
            "1. a7 b6 2. d7 d6 3. g7x?",
            "line 1, ply 5, \"g7\": the game stops before this mill's capture",
        ),
    ] {
        let record = read(text);
        assert!(
            matches!(record.warnings(), [only] if only.starts_with(warning)),
            "{text:?}: {:?}",
            record.warnings()
        );
    }
    assert_eq!(read("My game\n\n1. a7 {d7} b6 (a4 is better)\n\nThanks!").warnings(), [""; 0]);
}

#[test]
fn a_sentence_that_opens_with_moves_is_not_played() {
    let game = "1. d6 d2 2. f4 b4 3. d1 g4 4. a4 f6 5. a1";
    for remark in [
        "\nb2/c3/c4 were all possible here",
        "\n\nb2, c3 or c4 would hold",
        "\r\nb2 is forced",
        "\nBetter: 5... b2",
        "\nb2 c3 c4 all lose\n",
        "\n- b2/c3 (or c4) looked better",
    ] {
        let record = read(&format!("{game}{remark}"));
        assert_eq!((record.moves().len(), record.warnings().len()), (9, 1), "{remark:?}");
    }
    for (remark, words) in [
        (" b2/c3/c4 were all possible here", "words stand among the moves"),
        (" b2 or c3 were possible", "words stand among the moves"),
        ("\n5...b2 or 5...c3 were possible", "words stand among the moves"),
        ("\nb2 was forced\nc3 c4", "this line may be moves or a remark"),
    ] {
        let error = read_game(&format!("{game}{remark}"), Men::NINE).expect_err(remark);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(read(&format!("{game}\nb2/c3/c4 were possible\n5... b2")).moves().len(), 10);
}

#[test]
fn a_game_that_rests_on_a_guess_is_refused() {
    let (doubt, numbers) = ("may be moves", "OpenSpiel's, from 0, or PlayOK's");
    for (text, cause) in [
        ("Weiß: a4, d6, f4, d2; Schwarz: d7, g7, d1, g1", "expected a position or moves"),
        ("Blancs: a4, d6, f4, d2; Noirs: d7, g7, d1, g1", doubt),
        ("Ann: a4 d6 f4 d2 b4\nBob: d7 g7 d1 g1", doubt),
        ("White moves: d6 b4\nBlack moves: f4 d2", "expected a position or moves"),
        ("Move 1: d6\nMove 2: f4\nMove 3: b4", doubt),
        ("Zug 1: d6 f4\nZug 2: b4 d2", doubt),
        ("12:00:01 1. d6\n12:00:05 2. f4", doubt),
        ("1. d6\n2. Black f4\n3. White b4", doubt),
        ("1. Ann: d6\n2. Bob: f4", doubt),
        ("1. d6 f4\nMove 2: b4 d2\nMove 3: g4 a1", doubt),
        ("Weiße Steine: a4, d6, f4, d2", "expected a position or moves"),
        ("game\nd6 f4\nb4 d2", "a game on each line"),
        ("a7 b6 then d7", doubt),
        ("d6, f4, b4 and d2", doubt),
        ("a7\nb6\ndseven\nd6", doubt),
        ("d6 f4\n\nThen b4 came.\n\nd2 g4", doubt),
        ("5 22 3 16", numbers),
        ("5;22;3;16", numbers),
        ("1 5 14\n2 11 15\n3 20x5", numbers),
        (".../.../.../....../.../.../... w 9 9 | 0", numbers),
        ("1. E1 A2 2. R3 E4", "Morabaraba's ring names"),
        ("E3 A1\n\nR2", "Morabaraba's ring names"),
        ("WB..W.....B.............", "a board of 24 letters or numbers"),
        (
            "[1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]",
            "a board of 24",
        ),
        ("0 1 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", "a board of 24"),
        ("OOOOMOOOOOOOEOOOOOOOOOOO8811-e3", "a board of 24"),
    ] {
        let error = read_game(text, Men::NINE).expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
    for list in [
        r#"["5", "22", "3", "16"]"#,
        "['5', '22', '3', '16']",
        "[\n 5,\n 22, 3,\n 16\n]",
        r#"history = ["5","22","3","16"]"#,
    ] {
        assert_eq!(moves(&read(list)), "f6 d1 b6 d3", "{list}");
    }
    for text in
        ["My game: 1. d6 f4 2. b4\nWas b4 bad?", "1. d6 f4 2. b4\nWhy not d2, g4, a4 or e4?"]
    {
        assert_eq!(moves(&read(text)), "d6 f4 b4", "{text}");
    }
}

#[test]
fn tags_with_no_moves_are_not_a_game_in_silence() {
    let error = read_game("[foo \"bar\"] blah blah", Men::NINE).unwrap_err();
    assert_eq!(error.to_string(), "line 1: expected moves after the tags, found \"blah blah\"");
    assert_eq!(read("[foo \"bar\"]").warnings(), ["there are tags, but no moves"]);
}

#[test]
fn a_continued_game_keeps_its_names_comments_and_variations() {
    let old = read("[White \"Ann\"] {Club} 1. d6! {centre} (1. a7 g1) f4 2. b4 {new} *");
    let mut game = old.to_game(GameRules::default()).unwrap();
    let written = |game: &Game| move_text(&old.continued(game).to_string());
    game.play("d2".parse().unwrap()).unwrap();
    assert_eq!(written(&game), "{Club} 1. d6! {centre} (1. a7 g1) 1... f4 2. b4 {new} 2... d2 *");
    game.undo().and(game.undo());
    game.play("a1".parse().unwrap()).unwrap();
    game.resign(Side::Black);
    assert_eq!(written(&game), "{Club} 1. d6! {centre} (1. a7 g1) 1... f4 2. a1 1-0");
    assert_eq!(old.continued(&game).tag("White"), Some("Ann"));
}

#[test]
fn a_game_may_stop_before_a_capture() {
    let record = read("1. a7 b6 2. d7 d6 3. g7");
    assert_eq!(moves(&record), "a7 b6 d7 d6");
    assert_eq!(record.unfinished(), "g7".parse().ok());
    assert_eq!(record.last_position().to_string(), "WW./BB./.../....../.../.../... w 7 7 0");
    assert_eq!(record.current_position().to_string(), "WWW/BB./.../....../.../.../... w 6 7 0 x");
}

#[test]
fn comments_and_variations_find_their_moves() {
    for (text, pgn) in [
        ("{Start} 1. a7 {x}{y} b6!? $18", "{Start} 1. a7 {x} {y} 1... b6!? $18 *"),
        (
            "1. a7 (d6 f4) b6 (1... d7 (d6) 2. a4)",
            "1. a7 (1. d6 f4) 1... b6 (1... d7 (1... d6) 2. a4) *",
        ),
        (
            "1. a7 b6 (1... d7 2. a4 a1 2... g1 1... d6)",
            "1. a7 b6 (1... d7 2. a4 a1 (2... g1)) (1... d6) *",
        ),
        ("1. a7 b6 (1. d6)", "1. a7 (1. d6) 1... b6 *"),
        ("1. a7 b6 2. d7 d6 3. g7 xb6 (xd6)", "1. a7 b6 2. d7 d6 3. g7xb6 (3. g7xd6) *"),
        ("1. a7 (d6 is usual) b6 ; so } there", "1. a7 {d6 is usual} 1... b6 {so ｝ there} *"),
    ] {
        assert_eq!(move_text(text), pgn);
        assert_eq!(read(&read(text).to_string()), read(text));
    }
}

#[test]
fn a_set_up_game_may_be_numbered_in_any_usual_way() {
    let fen = "[FEN \"********/********/O******* b p p 1 8 0 9 0 0 -1 -1 -1 -1 0 0 1\"]\n";
    for list in [
        "1... f4 2. b4 d2",
        "1. ... f4 2. b4 d2",
        "1. f4 b4 2. d2",
        "1. f4 2. b4 d2",
        "7... f4 8. b4 d2",
    ] {
        assert_eq!(move_text(&format!("{fen}{list}")), "1... f4 2. b4 d2 *", "{list}");
    }
}

#[test]
fn a_file_may_hold_many_games_and_positions() {
    let text = "[White \"A\"]\n1. a7 b6 1-0\n\n[White \"B\"]\n1. d6 f4\n1. d2 d6 *\nGame 4: 1. g1 g4\n\
                .../.W./.../....../.../.../... b 8 9\n.../.W./.../....B./.../.../... w 8 8\n";
    let games: Vec<Record> = read_games(text, Men::NINE).map(Result::unwrap).collect();
    assert_eq!(
        games.iter().map(moves).collect::<Vec<_>>(),
        ["a7 b6", "d6 f4", "d2 d6", "g1 g4", "", ""]
    );
    assert_eq!(games[1].tag("white"), Some("B"));
    assert!(read_game(text, Men::NINE).is_err());
    // A position that only shows where the moves have led is not another game.
    assert_eq!(moves(&read("1. d6 f4\n.../.W./.../....B./.../.../... w 8 8")), "d6 f4");
}

#[test]
fn a_reader_of_the_standard_game_refuses_the_others() {
    for text in [
        "[Variant \"Twelve Men's Morris\"]\n1. a7 b6",
        "[Variant \"Morabaraba\"]\n1. a7 b6",
        "[GameType \"20,0\"]\n1. 1 4",
        "1. a7 d7 2. b6 d6 3. c5xd7",
        "WW./.../.../WBB..W/.B./.B./... w 0 0\n1. a7-b6",
        "[DoubleMill \"each\"]\n1. a7 b6",
    ] {
        assert_eq!(
            Reader::only(Men::NINE.into()).game(text).expect_err(text).kind(),
            ReadErrorKind::OtherGame,
            "{text}"
        );
    }
    let tenth_man = GAME.replace("d2-d1xe4", "d3");
    assert!(read_game(&tenth_man, Men::NINE).unwrap_err().to_string().contains("another game"));
    assert_eq!(moves(&read("[Variant \"Custom\"]\n1. a7 b6")), "a7 b6");
}

#[test]
fn limits_hold_on_both_sides() {
    let nested = |depth| format!("1. a7 {}{}", "(1. d6 ".repeat(depth), ")".repeat(depth));
    let long = |plies: usize| {
        let shuffle = ["a7-d7", "g1-d1", "d7-a7", "d1-g1"].iter().cycle().take(plies);
        shuffle
            .fold("W../W.B/W.B/W...B./.../.../..B w 0 0\n".to_owned(), |text, mv| text + mv + " ")
    };
    let tagged =
        |tags: usize| (0..tags).map(|n| format!("[T{n} \"\"]")).collect::<String>() + "1. a7";
    let cases: [(&dyn Fn(usize) -> String, usize); 3] =
        [(&nested, 32), (&long, 20_000), (&tagged, 200)];
    for (text, limit) in cases {
        let record = read(&text(limit));
        assert_eq!(read(&record.to_string()), record);
        assert_eq!(
            read_game(&text(limit + 1), Men::NINE).unwrap_err().kind(),
            ReadErrorKind::TooLarge
        );
    }
    assert!(read_game(&format!("1. a7 {}", "(".repeat(1 << 20)), Men::NINE).is_err());
}

/// The text is as the first release wrote it, and must open in every later one.
#[test]
fn a_saved_game_keeps_its_rules_and_its_ending() {
    let saved = "[Result \"0-1\"]\n[Variant \"Nine Men's Morris\"]\n[Men \"5\"]\n[DrawLimit \"none\"]\n\
                 [Repetition \"off\"]\n[MaxPlies \"77\"]\n[CountPlacements \"on\"]\n\
                 [Termination \"resignation\"]\n[White \"A \\\"B\\\" \\\\ C\"]\n\n1. d6 f4 0-1\n";
    let mut rules = GameRules::from(crate::common::rule_set(5, "none"));
    (rules.repetition, rules.max_plies, rules.count_placements) = (false, Some(77), true);
    let mut game = Game::new(rules);
    ["d6", "f4"].iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game.resign(Side::White);
    let today = Record::from(&game).with_tag("White", "A \"B\"\n\\ C").with_tag("Men", "9");
    assert!(saved.lines().all(|line| today.to_string().contains(line)), "{today}");
    let record = read(saved);
    assert_eq!(record.to_game(record.rules(GameRules::default())).unwrap(), game);
}
