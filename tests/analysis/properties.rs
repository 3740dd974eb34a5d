//! Seeded properties of the reader and the writer, and a fuzzer for both.
//!
//! `PROPTEST_CASES=1000000 cargo test --test analysis properties` makes a long run of them.

use merels::notation::{Record, decode, read_game, read_games, read_position, sanmill_fen};
use merels::{Game, GameRules, Men, Move, Point, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn games() -> impl Strategy<Value = Game> {
    let rules = (3..=9u8, select(&["7", "50", "none"][..]), any::<[bool; 3]>());
    (rules, 0..30usize, vec(any::<Index>(), 0..90)).prop_map(
        |((men, limit, switches), set_up, choices)| {
            let mut rules = GameRules::from(crate::common::rule_set(men, limit));
            (rules.repetition, rules.count_placements) = (switches[0], switches[1]);
            let mut game = Game::new(rules);
            for (ply, choice) in choices.iter().enumerate() {
                if ply == set_up && switches[2] {
                    game = Game::from_position(rules, *game.position()).unwrap();
                }
                let moves = game.legal_moves();
                if !moves.is_empty() {
                    game.play(*choice.get(&moves)).unwrap();
                }
            }
            game
        },
    )
}

/// `game` with annotations and variations, as a text that the reader must make sense of.
fn annotated(game: &Game, notes: &[(u8, String, Index)]) -> String {
    let mut text =
        format!("[Men \"{}\"]\n{}\n", game.rules().rule_set().men(), game.positions()[0]);
    for ((mv, before), (kind, words, choice)) in
        game.moves().iter().zip(game.positions()).zip(notes.iter().cycle())
    {
        let other = *choice.get(&before.legal_moves());
        let replies = before.play(other).unwrap().legal_moves();
        let reply = replies.first().map(|reply| format!("{reply} ({reply}?)")).unwrap_or_default();
        text += &match kind {
            0 => format!("{mv} {{{}}} ", words.replace('}', "")),
            1 => format!("{mv}\n;{words}\n"),
            2 => format!("{mv}!? $200 "),
            3 => format!("{mv} (\n;{words}\n{other} {reply}) "),
            _ => format!("{mv} "),
        };
    }
    text
}

type Speller = fn(Point) -> String;

fn spelled(mv: Move, point: Speller, [slide, take]: [&str; 2]) -> String {
    let part = |before: &str, at: Option<Point>, after: &str| {
        at.map(|at| format!("{before}{}{after}", point(at))).unwrap_or_default()
    };
    part("", mv.from(), slide) + &part("", mv.to(), "") + &part(take, mv.capture(), "")
}

fn playok(point: Point) -> String {
    (merels::Variant::Nine
        .board()
        .ranks()
        .concat()
        .iter()
        .position(|&other| other == point)
        .unwrap()
        + 1)
    .to_string()
}

fn ring_index(point: Point) -> String {
    let order = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7";
    let index = order.find(point.name()).unwrap() / 3;
    format!("({},{})", index / 8 + 1, index % 8 + 1)
}

/// What the fuzzer splices into texts.
#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    " ", "\n", "\r", "\n\n", "(", ")", "{", "}", "[", "]", "\"", "\\", ";", "%", "#", "*", ".", "...", "-", "x", ":", "/",
    ",", "|", "!", "$7", "$999", "1.", "2.", "1...", "4294967296.", "0", "1", "24", "1-0", "½-½", "d6", "a7", "xb6", "d6-d5",
    "(2,1)", "-(9,9)", "→", "←", "（", "）", "｝", "”]", "\u{feff}", "\0", "é", "word", "moves", "startpos", "```", "[FEN \"", "[Men \"3\"]",
    "[Result \"1-0\"]", "[A \"b\"]", "WWW/BB./.../....../.../.../... w 6 7 0 x", "WW./BB./.../W....B/.../.../... b 0 0 4294967295",
    "********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 4294967295 ids:nodes", "WB........W......B.W..B.|W|3|3",
    "MFEN/1.0 mill24-state-v1 WB....../..W...../.B.W..B. w p p 6,6 - 0 6 -",
    "-1,0,1,-1,-1,-1,-1,-1,-1,-1,-1,0,-1,-1,-1,-1,-1,-1,1,-1,0,-1,-1,1,0,0,0,1,3,3,3,3,False,6,-5,0,3,malom2",
];

/// Whatever `text` is, reading it must end, and each game that it gives must survive being written.
fn check_any_text(text: &str) -> Result<(), TestCaseError> {
    for record in read_games(text, Men::NINE) {
        match record {
            Ok(record) => {
                let pgn = record.to_string();
                prop_assert_eq!(read_game(&pgn, Men::NINE), Ok(record), "{:?} as {:?}", text, pgn);
            }
            Err(error) => {
                prop_assert!(!error.to_string().contains(char::is_control), "{:?}", error)
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_saved_game_loads_as_itself(game in games(), name in "\\PC{0,20}") {
        let saved = Record::from(&game).with_tag("White", &name);
        let record = read_game(&saved.to_string(), Men::NINE).unwrap();
        prop_assert_eq!(record.warnings(), [""; 0]);
        prop_assert_eq!(record.to_game(record.rules(GameRules::default())).unwrap(), game);
        prop_assert_eq!(record, saved);
    }

    #[test]
    fn a_position_survives_sanmills_fen(game in games()) {
        let (men, position) = (game.rules().rule_set().men(), game.position());
        let mills = position.legal_moves().into_iter().filter(|mv| mv.capture().is_some());
        let owing = mills.map(|mv| position.play_in_part(Move::new(mv.from(), mv.to().unwrap(), None)).unwrap());
        for position in owing.chain([*position]).collect::<Vec<Position>>() {
            prop_assert_eq!(read_position(&sanmill_fen(&position, 9), men), Ok(position));
        }
    }

    #[test]
    fn each_spelling_gives_the_same_moves(game in games(), gaps in vec(select(&[" ", "\n", "\r\n", "  \t"][..]), 1..7)) {
        let spellings: [(Speller, _); 3] =
            [(playok, ["-", "x"]), (ring_index, ["->", " -"]), (|point| point.name().to_uppercase(), ["–", " ×"])];
        for (point, signs) in spellings {
            let mut text = format!("{}\n", game.positions()[0]);
            for ((ply, &mv), gap) in game.moves().iter().enumerate().zip(gaps.iter().cycle()) {
                let number = if ply % 2 == 0 { format!("{}.{gap}", ply / 2 + 1) } else { String::new() };
                text += &format!("{number}{}{gap}", spelled(mv, point, signs));
            }
            let record = read_game(&text, game.rules().rule_set().men()).map(|record| record.moves().collect::<Vec<_>>());
            prop_assert_eq!(record, Ok(game.moves().to_vec()), "{}", text);
        }
    }

    #[test]
    fn annotations_survive(game in games(), notes in vec((0..7u8, "[ -~é（）]{0,30}", any::<Index>()), 1..9)) {
        let text = annotated(&game, &notes);
        let record = read_game(&text, Men::NINE).unwrap();
        prop_assert_eq!(record.warnings(), [""; 0]);
        prop_assert_eq!(&record.moves().collect::<Vec<_>>(), game.moves());
        check_any_text(&text)?;
    }

    #[test]
    fn a_damaged_record_is_read_or_refused(
        game in games(),
        notes in vec((0..7u8, "[a-z ]{0,9}", any::<Index>()), 1..9),
        edits in vec((any::<Index>(), 0..4usize, select(SPLINTERS)), 1..5),
    ) {
        let mut text = read_game(&annotated(&game, &notes), Men::NINE).unwrap().to_string();
        for (place, cut, splinter) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + cut), splinter);
        }
        check_any_text(&text)?;
    }

    #[test]
    fn any_jumble_is_read_or_refused(splinters in vec((select(SPLINTERS), select(&["", " "][..])), 0..14), bytes in vec(any::<u8>(), 0..60)) {
        check_any_text(&splinters.iter().flat_map(|&(splinter, gap)| [splinter, gap]).collect::<String>())?;
        decode(&bytes).map_or(Ok(()), |text| check_any_text(&text))?;
    }
}
