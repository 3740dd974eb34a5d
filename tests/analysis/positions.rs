//! One position in every notation, and the ones that must be refused.

use merels::notation::{ReadErrorKind, read_position, sanmill_fen};
use merels::{Men, Position};

/// No symmetry of the board keeps it, so a wrong order of points would show.
const LOPSIDED: &str = "WB./..W/.B./...W../B../.../... w 6 6 0";
const OWED: &str = "WWW/BB./.../....../.../.../... w 6 7 0 x";

fn read(text: &str) -> String {
    read_position(text, Men::NINE).unwrap_or_else(|error| panic!("{text:?}: {error}")).to_string()
}

#[test]
fn each_notation_gives_the_same_position() {
    for text in [
        "wb./..w/.b./...w../b../.../... W 6 6",
        "WB./..W/.B./…W../B../…/… w 6 6",
        "@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes",
        "@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 0 0 0 0 0 0 4",
        "@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 0 4",
        "@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 4",
        "@*O**@**/*O******/@******O w p p 3\n6 3 6 0 0 -1\n-1 -1 -1 0 0 4",
        "@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 0\n4",
        "The FEN is `@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 4`, I think.",
        "[FEN \"@*O**@**/*O******/@******O w p p 3 6 3 6 0 0 4\"]",
        "position fen @*O**@**/*O******/******** w p p 2 7 2 7 0 0 3 moves a7 d7",
        "-1,0,1,-1,-1,-1,-1,-1,-1,-1,-1,0,-1,-1,-1,-1,-1,-1,1,-1,0,-1,-1,1,0,0,0,1,3,3,3,3,False,6,-5,0,3,malom2",
        "WB........W......B.W..B.|W|3|3",
        "MFEN/1.0 mill24-state-v1 WB....../..W...../.B.W..B. w p p 6,6 - 0 6 -",
        "1. a7 d7 2. f6 d5 3. e4 c3",
    ] {
        assert_eq!(read(text), LOPSIDED, "{text}");
    }
}

#[test]
fn each_notation_can_owe_a_capture() {
    for text in [
        "********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        "********/@******@/OO*****O w p r 3 6 2 7 0 0 0 3",
        "********/@******@/OO*****O w p p 3 6 2 7 1 0 3",
        "-1,0,0,0,-1,-1,-1,-1,-1,1,1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,0,0,0,1,3,2,3,2,True,5,0,0,3,malom2",
        "MFEN/1.0 mill24-state-v1 WWW...../BB....../........ w p r 6,7 1 0 5 -",
        "1. a7 b6 2. d7 d6 3. g7",
    ] {
        assert_eq!(read(text), OWED, "{text}");
    }
}

#[test]
fn sanmills_fields_are_written_in_its_order() {
    for (position, fen) in [
        (OWED, "********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes"),
        (
            "WWW/BB./.../B....B/.../.../... b 0 0 17",
            "********/@******@/OO@***@O b m s 3 0 4 0 0 0 -1 -1 -1 -1 0 17 3 ids:nodes",
        ),
        (
            "WWW/BB./.../....../.../.../... b 0 0 0",
            "********/@******@/OO*****O b o ? 3 0 2 0 0 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        ),
    ] {
        assert_eq!(sanmill_fen(&position.parse::<Position>().unwrap(), 3), fen);
        assert_eq!(read(fen), position);
    }
}

#[test]
fn a_position_that_contradicts_itself_is_refused() {
    use ReadErrorKind::{Impossible, OtherGame, Syntax};
    for (text, kind, words) in [
        (
            "********/@******@/OO*****O w p r 4 6 2 7 1 0 3",
            Impossible,
            "White is said to have 4 men",
        ),
        ("********/@******@/OO*****O w p r 3 6 2 7 0 1 0 3", Impossible, "Black owes a capture"),
        ("********/@******@/OO****** w m s 2 7 2 7 0 0 3", Impossible, "has men in hand"),
        ("********/@******@/OO****** w p r 2 6 2 7 1 0 3", Impossible, "cannot owe a capture"),
        ("********/@******@/OO*****O w p r 3 6 2 7 2 0 3", Impossible, "cannot owe a capture"),
        ("X*******/@******@/OO****** w p p 2 7 2 7 0 0 3", OtherGame, "marked X"),
        ("********/@******@/OO****** w p p 2 7 2 7 0 0 3 c:w-0-|b-0-", OtherGame, "variant token"),
        ("********/********/******** w p p 0 12 0 12 0 0 1", Impossible, "another game"),
        ("........................|W|10|10", OtherGame, "placed 10 men"),
        ("********/@******@/OO****** w p p 2 7 2 7 0", Syntax, "but this has 9"),
        ("*******/@******@/OO****** w p p 2 7 2 7 0 0 3", Syntax, "three rings of 8"),
        ("-1,0,0,0,-1,-1,-1,-1,-1,1,1,-1,-1,-1", Syntax, "Malom's 38 fields"),
        ("WB./..W/.B./...W./B../.../... w 6 6", Syntax, "expected a board like"),
        ("WB./..W/.B./...W../B../.../... w 6", Syntax, "BOARD SIDE"),
        ("WB./..W/.B./...W../B../.../... b 6 6", Impossible, "do not fit Black to move"),
        ("", Syntax, "expected a position"),
    ] {
        let error =
            merels::notation::Reader::only(Men::NINE.into()).position(text).expect_err(text);
        assert_eq!((error.kind(), error.line()), (kind, None), "{text}: {error}");
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
}
