//! `merels review --summary`.

use std::collections::BTreeMap;

use merels::notation::Record;
use merels::review::{Judgement, Review};
use merels::{Game, GameRules, Move, Outcome};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::common;
use crate::run::{Ran, under};

/// With three men any mill wins. White lets its win go, then fails to block, and Black closes one.
const UNBLOCKED: &str = "1. a7 d7 2. b6 d6 3. g1 d5xg1";
/// The same in a mirror, with another wrong move.
const MIRRORED: &str = "1. g7 d7 2. f6 d6 3. d1 d5xd1";

fn game(white: &str, black: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
}

fn summary(form: &str, games: &[String]) -> Ran {
    let args = ["review", "-", "--summary", "--men", "3", "--draw-limit", "none", "--to", form];
    under(&common::root(3, "none"), &args, games.concat())
}

fn column(report: &Value, field: &str) -> Value {
    report["players"].as_array().unwrap().iter().map(|player| player[field].clone()).collect()
}

#[test]
fn a_player_has_a_score_and_errors_by_phase_move_and_position() {
    let games = [
        game("Ann", "Bo", UNBLOCKED),
        game("Ann", "Bo", MIRRORED),
        format!("[Result \"½-½\"]\n{}", game("Bo", "Ann", "1. a7 d7")),
        game("Cy", "Ann", "1. a7 d7 2. b6 d6 3. g1 *"),
    ];
    let report = summary("json", &games).json();
    assert_eq!(column(&report, "name"), json!(["Bo", "Ann", "Cy"]));
    assert_eq!(column(&report, "games"), json!([3, 4, 1]));
    assert_eq!(column(&report, "score"), json!([2.5, 0.5, 0.0]));
    assert_eq!(column(&report, "lost"), json!([0, 2, 0]));
    assert_eq!(column(&report, "draws_lost"), json!([0, 2, 1]));
    let ann = &report["players"][1];
    assert_eq!([&ann["phases"]["placing"]["moves"], &ann["by_move"]["3"]["losing_moves"]], [9, 2]);
    let time = |game, mv| json!({"game": game, "ply": 5, "number": 3, "side": "white", "move": mv});
    let repeat = json!({
        "position": "WB./WB./.../....../.../.../... w 1 1 0",
        "before": "draw",
        "best": ["d5"],
        "times": [time(1, "g1"), time(2, "d1")],
    });
    let repeats = ann["repeated"].as_array().unwrap();
    assert!(repeats.len() == 2 && repeats.contains(&repeat), "{repeats:?}");
    assert_eq!(column(&report, "wins_missed"), json!([0, 2, 1]));
    assert_eq!(report["players"][2]["repeated"], json!([]));
    for form in ["text", "html"] {
        let words = "2 times: 3. g1 in game 1, 3. d1 in game 2. In game 1, d5 would have held.";
        let all = summary(form, &games).ok().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(all.contains(words), "{form}");
    }
}

#[test]
fn spellings_of_a_name_are_one_player() {
    let names = [
        "WEISS,JÖRG",
        "Weiß, Jörg",
        " weiß ,  jo\u{308}rg ",
        "Weiß,\u{a0}Jörg",
        "Weiß, Jorg",
        "Jo Ann",
        "Joann",
    ];
    let report = summary("json", &names.map(|name| game(name, "?", UNBLOCKED))).json();
    let players = json!(["Black (unnamed)", "Jo Ann", "Joann", "Weiß, Jorg", "Weiß, Jörg"]);
    assert_eq!(column(&report, "name"), players);
    assert_eq!(column(&report, "games"), json!([7, 1, 1, 1, 4]));
    assert_eq!(
        report["players"][4]["other_spellings"],
        json!(["WEISS,JÖRG", "weiß , jo\u{308}rg"])
    );
}

#[test]
fn names_stay_text_in_a_page_and_a_spreadsheet() {
    let games = [
        game("=1+1", "<script>alert(1)</script>", UNBLOCKED),
        game("Ann;=2+2", "007", MIRRORED),
        game("Ann", "Bo", "1. a7 <i>a7</i> a7"),
    ];
    let page = summary("html", &games).out;
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("<svg class=\"chart\""));
    assert!(
        ["<script", "<i>", "href=\"http", "src=\""].iter().all(|outside| !page.contains(outside))
    );
    let csv = summary("csv", &games).out;
    let names: Vec<_> = csv.lines().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(
        names,
        ["name", "\"'007\"", "\"'<script>alert(1)</script>\"", "\"'=1+1\"", "\"Ann;=2+2\""]
    );
    let mut rows = csv::Reader::from_reader(csv.as_bytes());
    let row: BTreeMap<String, String> = rows.deserialize().last().unwrap().unwrap();
    // Moves 2 and 3 have an error each, and the earlier counts as the worst.
    assert_eq!([&row["lost"], &row["placing_draws_lost"], &row["worst_move"]], ["1", "1", "2"]);
}

#[test]
fn a_bad_game_is_listed_and_skipped() {
    let good = game("Ann", "Bo", UNBLOCKED);
    let games = [good.clone(), game("Cy", "Bo", "1. a7 a7 *"), good.clone()];
    let ran = summary("json", &games);
    let report = &ran.json_lines()[0];
    assert_eq!((&report["skipped"], column(report, "games")), (&json!([2]), json!([2, 2])));
    ran.fails(2, "left out 1 of 3 games");
    for form in ["text", "html"] {
        assert!(summary(form, &games).out.contains("Game 2: line 9, ply 2"), "{form}");
    }

    let unsolved = format!("[Variant \"Lasker Morris\"]\n{}", game("Cy", "Bo", "1. a7 *"));
    let ran = summary("json", &[unsolved, good]);
    assert_eq!(ran.json_lines()[0]["skipped"], json!([1]));
    ran.fails(3, "merels solve --variant lasker");
    summary("pgn", &games).fails(2, "csv or html");
}

/// A game in which the players often step back, so that positions repeat.
fn wavering_game(rules: GameRules, rng: &mut ChaCha8Rng) -> Record {
    let mut game = Game::new(rules);
    while let Some(&any) = game.legal_moves().choose(rng).filter(|_| game.moves().len() < 50) {
        let last = game.moves().iter().nth_back(1).filter(|_| rng.random_bool(0.7));
        let back = last.and_then(|mv| Some(Move::new(mv.to(), mv.from()?, None)));
        game.play(back.filter(|mv| game.legal_moves().contains(mv)).unwrap_or(any)).unwrap();
    }
    Record::from(&game)
}

#[test]
fn the_counts_are_those_of_the_reviews() {
    let (rng, mut by_rule) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for limit in ["6", "50", "none"] {
        let (tables, mut file) = (common::tables(4, limit), String::new());
        let mut expected = BTreeMap::new();
        for number in 0..100 {
            // Some games run on past the tables' limit, or past a repetition.
            let mut rules = GameRules::from(common::rule_set(4, [limit, "none"][number % 5 / 4]));
            rules.max_plies = [None, Some(300), Some(24)][number % 3];
            (rules.repetition, rules.count_placements) = (number % 7 > 0, number % 11 == 0);
            let names = [format!("White {number}"), format!("Black {number}")];
            let record = wavering_game(rules, rng);
            let text = record.with_tag("White", &names[0]).with_tag("Black", &names[1]).to_string();
            let record = merels::notation::Reader::only(tables.rule_set()).game(&text).unwrap();
            file += &text;
            for ply in Review::new(&tables, &record).unwrap().plies {
                let counts = expected.entry(names[ply.side as usize].clone()).or_insert([0; 4]);
                let loses = ply.judgement == Some(Judgement::Loses);
                counts[0] += 1;
                counts[1] += u64::from(ply.judgement == Some(Judgement::MissesWin));
                counts[2] += u64::from(loses);
                counts[3] += u64::from(loses && ply.as_played.before == Outcome::Win);
                by_rule += u64::from(ply.is_error() != (ply.after < ply.before));
            }
        }
        let args = ["review", "-", "--summary", "--json", "--draw-limit", limit];
        let report = under(tables.root(), &args, file).json();
        let counts = report["players"].as_array().unwrap().iter().map(|player| {
            let fields = ["moves", "wins_missed", "losing_moves", "wins_lost"];
            let name = player["name"].as_str().unwrap().to_owned();
            (name, fields.map(|field| player[field].as_u64().unwrap()))
        });
        assert_eq!(counts.collect::<BTreeMap<_, _>>(), expected, "limit {limit}");
    }
    assert!(by_rule > 0, "no ply was judged otherwise than by the tables");
}
