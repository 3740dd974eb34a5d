//! `merels line`, replayed by the rules alone.

use merels::notation::read_game;
use merels::{Ending, Game, GameRules, Men, Position};
use serde_json::Value;

use crate::common;
use crate::run::{four, sample};

/// The line of each of `positions`, and the game that its moves make.
fn replayed(limit: &str, positions: &[String]) -> Vec<(Value, Game)> {
    let lines = four(limit, &["line", "--batch"], positions.join("\n")).json_lines();
    assert_eq!(lines.len(), positions.len());
    let replay = |(line, start): (Value, &String)| {
        let rules = GameRules::from(common::rule_set(4, limit));
        let mut game = Game::from_position(rules, start.parse::<Position>().unwrap()).unwrap();
        for played in line["moves"].as_array().unwrap() {
            game.play(played["move"].as_str().unwrap().parse().unwrap()).unwrap();
        }
        (line, game)
    };
    lines.into_iter().zip(positions).map(replay).collect()
}

#[test]
fn a_win_takes_exactly_dtm_plies() {
    for (line, game) in replayed("none", &sample("none", 200, &["--outcome", "win", "--dtm", "3-"]))
    {
        assert_eq!(line["dtm"], game.moves().len(), "{line}");
        assert_eq!(
            game.ending().and_then(Ending::winner),
            Some(game.positions()[0].turn()),
            "{line}"
        );
    }
}

#[test]
fn without_dtm_a_loss_is_still_lost_within_the_limit() {
    for (line, game) in replayed("6", &sample("6", 200, &["--outcome", "loss"])) {
        assert_eq!(
            game.ending().and_then(Ending::winner),
            Some(!game.positions()[0].turn()),
            "{line}"
        );
    }
}

#[test]
fn a_draw_is_played_until_a_rule_ends_it() {
    for (line, game) in replayed("none", &sample("none", 50, &["--outcome", "draw"])) {
        assert_eq!(game.ending(), Some(Ending::Repetition), "{line}");
    }
}

#[test]
fn text_and_pgn_show_the_same_line() {
    let start = &sample("none", 1, &["--outcome", "win", "--dtm", "5", "--phase", "flying"])[0];
    let record = read_game(&four("none", &["line", "--pgn", start], "").ok(), Men::NINE).unwrap();
    let moves: Vec<_> = record.moves().collect();
    let text = four("none", &["line", start], "").ok();
    assert!(text.contains(&format!("1. {} {} 2. {}", moves[0], moves[1], moves[2])), "{text}");
    assert!(text.contains("White wins in 5.") && text.contains("after 5 plies"), "{text}");
    assert_eq!(record.tag("Result"), Some("1-0"));
}
