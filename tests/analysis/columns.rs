//! Tables are read as tables: no column is played as a move, and no row is lost.

use merels::notation::{Columns, Reader};

use crate::games::moves;
use crate::run::{bare, four};

const A: &str = ".BB/.W./.../W...W./.../.W./.BB w 0 0 0";
const B: &str = ".../.W./.../.W..BB/.../.W./... b 1 2 0";

/// Each game's moves, or with none its position.
fn read_in(text: &str, columns: &Columns) -> Result<Vec<String>, String> {
    let games = Reader::default().games_in(text, columns);
    let told = |game| {
        Some(moves(&game)).filter(|it| !it.is_empty()).unwrap_or(game.last_position().to_string())
    };
    games.map(|game| game.map(told).map_err(|error| error.to_string())).collect()
}

/// `text` with each delimiter in place of `¦`, and with each kind of line end.
fn forms(text: &str) -> impl Iterator<Item = String> {
    let ends =
        move |sign| ["\n", "\r\n", "\r"].map(|end| text.replace('¦', sign).replace('\n', end));
    [",", ";", "\t"].into_iter().flat_map(ends)
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    for text in forms(text) {
        assert_eq!(
            read_in(&text, &Columns::default()),
            Ok(expected.iter().map(|it| it.to_string()).collect()),
            "{text:?}"
        );
    }
}

fn tables_of_positions() -> [String; 9] {
    [
        format!("1¦{A}\n2¦{B}\n"),
        format!("{A}¦1\n{B}¦0"),
        format!("{A}¦-1¦win\n{B}¦24¦0.5\n"),
        format!("id¦Stellung¦Wert\n1¦{A}¦1\n2¦{B}¦1\n"),
        format!("My endings, 2026\n\nid¦state¦label\n¦¦\n7¦{A}¦1\n\n8¦{B}¦1\n¦¦\n"),
        format!("\"FEN\"¦\"best\"\n\"{A}\"¦\"f4-g4\"\n\"{B}\"¦\"e4\"\n"),
        format!("position¦note\n{A}¦\"two\nlines¦ d6\"\nposition¦note\n{B}¦\n"),
        format!("Position\n{A}\n\n{B}\n"),
        format!("```csv\n¦{A}\n¦{B}\n```\n"),
    ]
}

#[test]
fn the_column_of_positions_is_taken() {
    tables_of_positions().iter().for_each(|text| assert_reads(text, &[A, B]));
    assert_reads(&format!("1¦{A}"), &[A]);
    assert_reads(&format!("{B}¦1"), &[B]);
}

#[test]
fn a_batch_answers_each_row_and_nothing_else() {
    let batch = |text: String| four("50", &["probe", "--batch"], text).ok();
    let expected = batch(format!("{A}\n{B}\n"));
    for (table, nth) in tables_of_positions().iter().zip(0..) {
        let text = forms(table).nth(nth).unwrap();
        assert_eq!(batch(text.clone()), expected, "{text:?}");
    }
    // The quotes of some row are open where a piece of the input ends.
    let rows = format!("1,\"{}\",{A}\n", "a remark\n".repeat(40)).repeat(2000);
    assert_eq!(batch(format!("id,note,fen\n{rows}")).lines().count(), 2000);

    let ran =
        four("50", &["probe", "--batch"], format!("id,fen\n\n1,{A}\n2,nonsense\n3,{B}\n4,{B}"));
    assert_eq!(ran.json_lines()[1]["line"], 4);
    ran.fails(2, "1 of 4 lines got no answer; line 4");
}

#[test]
fn a_score_sheet_is_one_game() {
    for sheet in [
        "Zug¦Weiß¦Schwarz\n1¦5¦14\n2¦11¦15\n3¦20\n",
        "1¦5¦14\n2¦11¦15\n3¦20¦\n",
        "Round¦3\n\nNr.¦White¦Black¦Time\n1.¦5¦14¦3\n¦¦¦\n2.¦11¦15¦12\n3.¦20¦¦1\n",
        "Schwarz¦Weiß¦Zug\n14.0¦5¦1\n15.0¦11¦2\n¦20¦3\n",
        "WHITE¦BLACK\n5¦14\n11¦15\n20\n",
        "Move¦Ann¦Bob¦Seconds\n1¦d6¦f4¦12\n2¦b4¦g4¦7\n3¦d2¦¦9\n",
        "move¦white¦black¦best\n1¦d6¦f4¦d2\n2¦b4¦g4¦e4\n3¦d2¦¦e4\n",
        "1¦d6¦f4¦12\n2¦b4¦g4¦7\n3¦d2¦¦9\n",
        "ply¦side¦move¦best\n1¦W¦d6¦d6\n2¦B¦f4¦d2\n3¦W¦b4¦d2\n4¦B¦g4¦g4\n5¦W¦d2¦e4\n",
        "[White \"Ann\"]\n1¦d6¦f4\n2¦b4¦g4\n3¦d2\nThanks!",
    ] {
        assert_reads(sheet, &["d6 f4 b4 g4 d2"]);
    }
    assert_reads("No¦White¦Black\n1¦1¦4\n2¦2¦5\n3¦3x4¦4\n", &["a7 b6 d7 d6 g7xb6 b6"]);
    assert_reads("Game¦White¦Black\nA¦d6¦f4\nA¦b4¦g4\nB¦a1¦a4\n", &["d6 f4 b4 g4", "a1 a4"]);
    let gap = read_in("Zug;Weiß;Schwarz\n1;5;14\n2;11;\n3;20;15", &Columns::default()).unwrap_err();
    assert!(gap.starts_with("line 4") && gap.contains("a move is missing"), "{gap}");
}

#[test]
fn each_row_may_hold_a_game() {
    for table in [
        "id¦moves\n1¦d6 f4 b4\n2¦a1 a4\n",
        "1¦d6 f4 b4¦1850\n2¦1. a1 a4¦7\n",
        "Season 2026\nWhite¦Black¦Game¦Result\nAnn¦Bob¦1. d6 f4 2. b4¦1-0\nCy¦Di¦1. a1 a4¦0-1\n",
        "pgn¦n\n\"[Event \"\"E\"\"]\n\n1. d6 f4 2. b4 *\"¦1\n\"[21, 9]\"¦2\n",
    ] {
        assert_reads(table, &["d6 f4 b4", "a1 a4"]);
    }
    assert_reads("d6 f4 b4\nd6 d2 f4\n", &["d6 f4 b4", "d6 d2 f4"]);
    let text = "Weiß,Schwarz,Partie,Result,Variant\nAnn,Bob,1. d1 g7 2. d1-d2,1-0,Lasker\n";
    let game = Reader::default().game(text).unwrap();
    assert_eq!(
        ["White", "Black", "Result"].map(|tag| game.tag(tag).unwrap()),
        ["Ann", "Bob", "1-0"]
    );
}

#[test]
fn an_ambiguous_table_is_refused_until_its_column_is_named() {
    for (text, cause, column, expected) in [
        (format!("before,after\n{A},{B}"), "1 (before) and 2 (after)", "After", vec![B]),
        (format!("{B},e4\n{B},d7"), "the columns 1 and 2", "1", vec![B, B]),
        (format!("fen,moves\n{B},e4 d7"), "1 (fen) and 2 (moves)", "fen", vec![B]),
        (
            "Nr,Ann,Bob,Best\n1,d6,f4,d2\n2,b4,g4,e4".into(),
            "2 (Ann) and 3 (Bob)",
            "Ann,Bob",
            vec!["d6 f4 b4 g4"],
        ),
        (
            "Schwarz;Weiß\n5;14\n11;15".into(),
            "1 (Schwarz) and 2 (Weiß)",
            "1,2",
            vec!["d6 f4 b4 g4"],
        ),
        ("d6 f4 b4\na1 a4 a7".into(), "a game on each line", "1", vec!["d6 f4 b4", "a1 a4 a7"]),
    ] {
        let error = read_in(&text, &Columns::default()).expect_err(&text);
        assert!(error.contains(cause), "{text}: {error}");
        assert_eq!(read_in(&text, &Columns::named(column)).unwrap(), expected, "{text}");
    }
    bare(&["convert", "-", "--column", "fen"], "id,moves\n1,d6 f4").fails(2, "no column \"fen\"");
}

#[test]
fn what_export_writes_reads_back() {
    for more in [
        &[][..],
        &["--moves"],
        &["--to", "jsonl"],
        &["--to", "jsonl", "--moves"],
        &["--theme", "any"],
    ] {
        let rows =
            four("50", &[&["export", "--sample", "4", "--seed", "1"], more].concat(), "").ok();
        let position = |row: &str| {
            Some(row.trim_start_matches("{\"position\":\"").split([',', '"']).next()?.to_owned())
        };
        let expected: Vec<_> =
            rows.lines().filter_map(position).filter(|it| it != "position").collect();
        let converted = bare(&["convert", "-", "--to", "position", "--json"], rows.as_str());
        let probed = four("50", &["probe", "--batch"], rows.as_str());
        assert_eq!(converted.json_lines()[0]["rules"]["men"], 4, "{}", converted.err);
        for ran in [converted, probed] {
            let positions: Vec<_> = ran
                .json_lines()
                .iter()
                .map(|it| it["position"].as_str().unwrap_or_default().to_owned())
                .collect();
            assert_eq!(positions, expected, "{more:?}: {}", ran.err);
        }
    }
    // A row of another game gets no value of this one.
    four("50", &["probe", "--batch"], format!("position,rules_variant\n{A},twelve"))
        .fails(2, "Twelve");
}

#[test]
fn boards_are_read_in_the_order_that_is_given() {
    let rings = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
    let batch =
        |points: &str, text: &str| four("50", &["probe", "--batch", "--points", points], text);
    let (letters, digits) =
        (".BB.BB.W.W.W.W..........", "0,2,2,0,2,2,0,1,0,1,0,1,0,1,0,0,0,0,0,0,0,0,0,0");
    for (fields, text) in [
        ("", format!("{letters} w 0 0")),
        (" w 0 0", letters.replace('.', "x")),
        (" b 1 1", format!("{digits},w,0,0")),
        (" w 0 0", format!("[{}]", digits.replace('2', "-1").replace(',', ", "))),
        (" w 0 0", format!("id;board;label\n1;{};1", digits.replace(',', ""))),
    ] {
        assert_eq!(batch(&format!("{rings}{fields}"), &text).json()["position"], A, "{text}");
    }
    batch(rings, letters).fails(2, "the side to move and the hands");
    batch(&rings[3..], letters).fails(2, "each of the 24 points once");
    four("50", &["probe", "--batch"], digits).fails(2, "--points");
}

#[test]
fn a_delimiter_in_a_note_makes_no_table() {
    for text in [
        "Club night¦round 2\n1. d6 {Not a7¦d7¦g7} f4",
        "1. d6 {Better were¦I think¦\nthese¦a7¦or else\nthose¦g7¦too} f4",
        "Club night¦round 2\n1. d6 (1. a7¦d7¦2. g7) f4",
        "Club night¦round 2\n1. d6 f4 ; or d2¦b4",
    ] {
        assert_eq!(
            read_in(&text.replace('¦', ", "), &Columns::default()),
            Ok(vec!["d6 f4".into()])
        );
    }
}

#[test]
fn a_title_with_a_comma_is_no_header() {
    for moves in [
        "1. d6, f4\n2. b4, d2",
        "1. d6, f4, 2. b4, d2",
        "d6, f4, b4, d2",
        "d6, f4\nb4, d2",
        "1.\td6\tf4;\n2.\tb4\td2;",
        "1. d6; f4 (a good one)\n2. b4; d2",
    ] {
        let read = read_in(&format!("Anna, Ben\n{moves}"), &Columns::default());
        assert_eq!(read, Ok(vec!["d6 f4 b4 d2".into()]), "{moves}");
    }
}

#[test]
fn a_reviewed_game_reads_back_with_its_tags_or_without() {
    let games =
        four("50", &["export", "--json", "--sample", "150", "--seed", "3"], "").json_lines();
    for (seed, row) in games.iter().enumerate() {
        let mut position: merels::Position = row["position"].as_str().unwrap().parse().unwrap();
        let (start, mut line) = (position, Vec::new());
        while let Some(&mv) = position.legal_moves().iter().cycle().nth(seed * 7 + line.len()) {
            line.push(mv.to_string());
            position = position.play(mv).unwrap();
            if line.len() > seed % 6 {
                break;
            }
        }
        let pgn =
            four("50", &["review", "-", "--to", "pgn"], format!("{start} {}", line.join(" "))).ok();
        let untagged = format!("{start}\n{}", pgn.split_once("\n\n").unwrap().1);
        for text in [pgn, untagged].iter().filter(|_| !line.is_empty()) {
            assert_eq!(read_in(text, &Columns::default()), Ok(vec![line.join(" ")]), "{text}");
        }
    }
}
