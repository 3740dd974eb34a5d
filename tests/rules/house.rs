//! House rules and handicaps: their perft figures, each rule's odd cases, and their texts.

use merels::notation::{Reader, Record, sanmill_fen};
use merels::{Ending, Game, IllegalMove, Position, RuleSet};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::{perft, play};

fn rules(flags: &str) -> RuleSet {
    let words: Vec<&str> = flags.split(' ').collect();
    RuleSet::default().with(words.chunks(2).map(|flag| (&flag[0][2..], flag[1]))).unwrap()
}

fn game(flags: &str, start: &str) -> Game {
    let start = Reader::only(rules(flags)).position(start).unwrap();
    Game::from_position(rules(flags).into(), start).unwrap()
}

fn refusal(position: &Position, mv: &str) -> IllegalMove {
    position.play(mv.parse().unwrap()).unwrap_err()
}

#[test]
fn each_rule_has_its_known_perft_figures() {
    let rows: Vec<&str> = include_str!("../../data/perft-house.tsv").lines().skip(1).collect();
    assert!(rows.len() > 40);
    for row in rows {
        let [flags, moves, depth, leaves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row} lacks a column")
        };
        let play = |position: Position, mv: &str| position.play(mv.parse().unwrap()).unwrap();
        let position = moves.split(' ').fold(rules(flags).start(), play);
        assert_eq!(perft(&position, depth.parse().unwrap()).to_string(), leaves, "{row}");
    }
}

#[test]
fn a_mill_that_may_take_nothing_is_a_quiet_ply() {
    let mut game = game("--protection always", "WW./.../.../....WW/.../.../BBB w 0 0 7");
    assert!(matches!(refusal(game.position(), "g4-g7xa1"), IllegalMove::AllProtected(_)));
    play(&mut game, "g4-g7");
    assert_eq!(game.position().quiet_plies(), 8);
}

#[test]
fn two_mills_take_two_men_in_an_order_that_is_legal() {
    let start = *game("--double-mill each", "WW./.../.../.B...W/.../BBB/..W w 4 4").position();
    // Only b4 stands in no mill.
    assert!(matches!(refusal(&start, "g7xb2xb4"), IllegalMove::Protected(..)));
    assert!(matches!(refusal(&start, "g7xb4"), IllegalMove::CaptureOwed(_)));
    assert!(matches!(refusal(&start, "g7xb4xb2xd2"), IllegalMove::OneTooMany(_)));
    let owing = start.play_in_part("g7".parse().unwrap()).unwrap();
    assert!(owing.to_string().ends_with(" w 3 4 0 xx"), "{owing}");

    let last = *game("--double-mill each", "WW./.../.../.B...W/.../B../..W w 1 1").position();
    assert!(last.legal_moves().iter().all(|mv| mv.captures().len() < 2), "two men are left");
}

#[test]
fn the_shuttle_is_barred_for_one_ply_and_can_block() {
    let mut game = game("--shuttle barred", "WWW/W.W/.../....../BBB/.B./B.B w 0 0");
    play(&mut game, "d7-d6xa1 g1-g4");
    assert!(game.position().to_string().ends_with("barred:d6-d7"));
    assert!(matches!(refusal(game.position(), "d6-d7xg4"), IllegalMove::Barred(..)));
    play(&mut game, "b6-b4 g4-g1 d6-d7xg1");

    let shut_in = "W.W/WWW/.B./BB..BB/.../.../... w 0 0 0";
    let ending = |text: &str| self::game("--shuttle barred", text).ending();
    assert_eq!(ending(shut_in), None);
    let barred = self::game("--shuttle barred", &format!("{shut_in} barred:d6-d7"));
    assert_eq!(barred.position().legal_moves().len(), 2);
    assert!(Reader::only(RuleSet::default()).position(&format!("{shut_in} barred:d6-d7")).is_err());
}

#[test]
fn the_endgame_limit_holds_while_a_side_has_three_men() {
    let ending = |start| game("--variant morabaraba", start).ending();
    assert_eq!(ending("WW./.../.../....WW/.../B../.BB w 0 0 10"), Some(Ending::DrawLimit));
    assert_eq!(ending("WW./.../.../....WW/.../B../.BB w 0 0 9"), None);
    assert_eq!(ending("WW./.../B../....WW/.../B../.BB w 0 0 99"), None);
}

#[test]
fn random_games_read_back_the_same_at_every_step() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for flags in [
        "--variant morabaraba",
        "--variant twelve --double-mill each --protection always",
        "--hands 5,8 --shuttle barred --protection never",
        "--variant lasker --hands 9,4 --double-mill each --endgame-limit 6",
    ] {
        for _ in 0..20 {
            let (mut game, reader) = (Game::new(rules(flags).into()), Reader::only(rules(flags)));
            while game.ending().is_none() {
                let position = *game.position();
                for text in [position.to_string(), sanmill_fen(&position, 1)] {
                    assert_eq!(reader.position(&text).unwrap(), position, "{text} {flags}");
                }
                game.play_in_part(*position.legal_parts().choose(&mut rng).unwrap()).unwrap();
            }
            let pgn = Record::from(&game).to_string();
            let read = Reader::default().game(&pgn).unwrap();
            assert_eq!((read.rule_set(), read.last_position()), (rules(flags), *game.position()));
            assert_eq!(read.to_string(), pgn);
        }
    }
}
