//! The opening explorer, and `merels openings`.

use merels::notation::Reader;
use merels::study::Opening;
use merels::{Database, Game, Outcome, Position, Side};
use serde_json::{Value, json};

use crate::common;
use crate::run::{Ran, bare, four, under};
use crate::traps::{family, games, probed};

/// The first two are mirror images. The third reaches the same four men in another order.
const GAMES: &str = "1. d6 f4 2. b4 d2 3. a7 1-0\n\n1. d6 b4 2. f4 d2 3. g7 1/2-1/2\n\n\
    1. b4 d2 2. d6 f4 3. a7 0-1\n\n1. a7 *\n";

fn openings(args: &[&str], input: &str) -> Ran {
    four("none", &[&["openings"], args].concat(), input)
}

/// Whether the last of `plies` plies from `position` can be the first error, by trying them all.
fn can_err(tables: &Database, position: &Position, plies: u32) -> bool {
    let outcome = tables.outcome(position).unwrap();
    probed(tables, position).into_iter().any(|(mv, after)| match plies {
        1 => after < outcome,
        _ => after == outcome && can_err(tables, &position.play(mv).unwrap(), plies - 1),
    })
}

#[test]
fn twins_are_merged_and_the_ways_to_go_wrong_are_the_shortest() {
    let mut longest = 0;
    for tables in family() {
        for position in
            games(&tables, 2).iter().flat_map(Game::positions).filter(|it| it.is_placing())
        {
            let opening = Opening::new(&tables, position).unwrap();
            let mut all = Vec::new();
            for it in &opening.moves {
                let outcomes = probed(&tables, position);
                for &mv in it.twins.iter().chain([&it.studied.mv]) {
                    assert!(outcomes.contains(&(mv, it.studied.value.outcome())));
                    all.push(mv);
                }
            }
            all.sort_unstable();
            assert!(all.is_sorted_by(|a, b| a < b) && all.len() == probed(&tables, position).len());
            for pitfalls in &opening.pitfalls {
                let first = 1 + u32::from(pitfalls.side != position.turn());
                let mut shorter = (first..=pitfalls.safe_plies.min(3)).step_by(2);
                assert!(!shorter.any(|plies| can_err(&tables, position, plies)), "{position}");
                for line in &pitfalls.lines {
                    assert_eq!(line.len() as u32, pitfalls.safe_plies + 1);
                    let mut at = *position;
                    for (ply, &mv) in (1..).zip(line) {
                        let (before, next) = (tables.outcome(&at).unwrap(), at.play(mv).unwrap());
                        let errs = -tables.outcome(&next).unwrap() < before;
                        assert_eq!(errs, ply == line.len(), "{position}: {line:?}");
                        assert!(!errs || (at.turn(), before) == (pitfalls.side, pitfalls.outcome));
                        at = next;
                    }
                    longest = longest.max(line.len());
                }
            }
        }
        let start = Opening::new(&tables, &tables.rule_set().start()).unwrap();
        assert_eq!(
            start.moves.len(),
            if start.position.empty_points().len() == 16 { 2 } else { 4 }
        );
    }
    assert!(longest > 2);
}

/// The moves of a tree in JSON, at any depth.
fn branches(node: &Value) -> Vec<&Value> {
    let moves = node["moves"].as_array().into_iter().flatten();
    moves.flat_map(|mv| [mv].into_iter().chain(branches(&mv["next"]))).collect()
}

#[test]
fn every_form_holds_the_same_tree() {
    let form = |to| openings(&["1. d6 f4", "--plies", "3", "--top", "3", "--to", to], "").ok();
    let tree: Value = serde_json::from_str(&form("json")).unwrap();
    let mut moves: Vec<_> = branches(&tree).iter().map(|it| it["move"].as_str().unwrap()).collect();
    moves.sort_unstable();
    assert!((13..=39).contains(&moves.len()));

    let csv = form("csv");
    let mut rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
    let header = rows.remove(0);
    assert!(header[3] == "move" && rows.iter().all(|row| row.len() == header.len()));
    rows.sort_by_key(|row| row[3]);
    assert!(rows.iter().map(|row| row[3]).eq(moves.iter().copied()));

    let pgn = form("pgn");
    let record = Reader::new(common::rule_set(4, "none")).game(&pgn).unwrap();
    assert_eq!((record.moves().len(), record.warnings().len()), (5, 0));
    assert_eq!(record.to_string(), pgn);
    let told = |text: &str| text.matches(" loses").count() + text.matches("draws,").count();
    assert!(told(&pgn.replace('\n', " ")) >= moves.len());
    assert_eq!(form("text").lines().filter(|row| row.contains("  draws, ")).count(), {
        branches(&tree).iter().filter(|it| it["outcome"] == json!(Outcome::Draw)).count()
    });
}

#[test]
fn each_position_is_in_the_tree_once() {
    let tree = openings(&["--plies", "3", "--json"], "").json();
    // Two men stand in 46 different ways.
    assert_eq!(branches(&tree).iter().filter(|it| it["next"].is_object()).count(), 4 + 46);

    let args = ["--plies", "8", "--games", "-", "--min-games", "1", "--json"];
    let tree = openings(&args, GAMES).json();
    let joins: Vec<_> =
        branches(&tree).into_iter().filter_map(|it| it.get("transposes_to")).collect();
    assert_eq!(joins.len(), 0, "these lines are all twins from the first ply");
    let tree = openings(&args, "1. a7 g1 2. d6 b4 *\n1. d6 g1 2. a7 f4 *").json();
    let joins: Vec<_> =
        branches(&tree).into_iter().filter_map(|it| it.get("transposes_to")).collect();
    assert_eq!(joins.iter().map(|it| it.as_array().unwrap().len()).collect::<Vec<_>>(), [3]);
}

#[test]
fn games_count_by_position_and_for_the_mover() {
    let played = |start: &str, games: &str| {
        let tree = openings(&[start, "--games", "-", "--min-games", "1", "--json"], games).json();
        json!(branches(&tree).iter().map(|it| &it["played"]).collect::<Vec<_>>())
    };
    let tally = |games, [wins, draws, losses]: [u32; 3], score: Option<f64>| json!({"games": games, "wins": wins, "draws": draws, "losses": losses, "score": score});
    let all = tally(3, [1, 1, 1], Some(0.5));
    assert_eq!(played("start", GAMES), json!([tally(1, [0; 3], None), all]));
    assert_eq!(played("d6 f4 b4 d2", GAMES), json!([all]));
    assert_eq!(played("d2", "1. d6 f4 1-0"), json!([tally(1, [0, 0, 1], Some(0.0))]));
    // The moves end this game, and the tree starts in the middle of a ply.
    let won = "1. a7 b6 2. d7 d2 3. g7xb6 f4 4. a4 e5 5. d7-d6 f4-f2 6. g7-g4 e5-e4";
    assert_eq!(
        played("a7 b6 d7 d2 g7", &format!("{won} 1-0")),
        json!([tally(1, [1, 0, 0], Some(1.0))])
    );
    let pgn = openings(&["a7 b6 d7 d2 g7", "--to", "pgn"], "").ok();
    assert!(pgn.contains("3. g7xb6") && pgn.contains("3. g7xd2"), "{pgn}");
}

#[test]
fn a_file_says_which_game_is_meant_and_a_bad_game_is_left_out() {
    let three = "[Men \"3\"]\n[DrawLimit \"none\"]\n1. a7 b6 2. d7 d6 3. g7xb6\n\n";
    let file = format!("{three}[Men \"3\"]\n1. a7 a7 *\n\n[Men \"4\"]\n1. a7 *\n");
    let ran = under(&common::root(3, "none"), &["openings", "--games", "-", "--json"], file);
    let tree = &ran.json_lines()[0];
    let a7 = branches(tree).into_iter().find(|it| it["played"]["games"] == 1).unwrap();
    assert_eq!([&tree["games"], &tree["rules"]["men"], &a7["played"]["wins"]], [1, 3, 1]);
    assert!(
        ran.err.contains("game 2: ") && ran.err.contains("game 3: it is a game of"),
        "{}",
        ran.err
    );
    ran.fails(2, "left out 2 of 3 games");
}

#[test]
fn limits_are_named() {
    openings(&["--plies", "8"], "").fails(2, "20000 positions, and this one has room for 5 plies");
    openings(&["--plies", "25"], "").fails(2, "1..=24");
    openings(&["WW./BB./.../W....B/.../.../... w 0 0"], "").fails(2, "the opening is over");
    bare(&["openings"], "").fails(3, "merels solve");
}

/// Checks a node of a repertoire and all below it. It gives the ends of lines and the transpositions.
fn check_repertoire(tables: &Database, node: &Value, pupil: Side) -> [u32; 2] {
    let position =
        Reader::only(tables.rule_set()).position(node["position"].as_str().unwrap()).unwrap();
    let (moves, outcome) = (node["moves"].as_array().unwrap(), tables.outcome(&position).unwrap());
    assert!(moves.len() == 1 || position.turn() != pupil && moves.len() > 1, "{position}");
    let mut found = [0; 2];
    for it in moves {
        let after = position
            .play(position.board().parse_move(it["move"].as_str().unwrap()).unwrap())
            .unwrap();
        assert_eq!(-tables.outcome(&after).unwrap(), outcome, "{position} {}", it["move"]);
        let below = match it.get("next") {
            Some(next) => check_repertoire(tables, next, pupil),
            None => [u32::from(!after.is_placing()), u32::from(after.is_placing())],
        };
        found = [found[0] + below[0], found[1] + below[1]];
    }
    found
}

#[test]
fn a_repertoire_has_one_sound_move_against_each_reply_to_the_end_of_placing() {
    let tables = common::six();
    for (name, side) in [("white", Side::White), ("black", Side::Black)] {
        let args = ["openings", "--variant", "six", "--json", "--side", name, "--lines", "60"];
        let [ends, transposed] =
            check_repertoire(&tables, &under(tables.root(), &args, "").json(), side);
        assert!(ends > 10 && transposed > 0 && ends + transposed <= 60, "{ends} {transposed}");
    }
}
