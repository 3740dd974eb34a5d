//! Trees of variations: out of a record, and back into PGN.

use merels::{Position, RuleSet, Variant};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::common;
use crate::server::Server;

fn read(server: &Server, text: &str) -> Value {
    server.send("POST /api/review", &[], text).ok()
}

fn write(server: &Server, request: Value) -> String {
    server.post("/api/tree", request).ok()["pgn"].as_str().unwrap().to_owned()
}

fn move_text(pgn: &str) -> String {
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// Each node as the moves that lead to it, with a bracket for each turn into a variation.
fn paths(nodes: &[Value]) -> Vec<String> {
    let mut paths = vec![String::new()];
    for node in nodes {
        let before = &paths[node["parent"].as_u64().unwrap() as usize];
        let bracket = if node["variation"] == true { "(" } else { "" };
        paths.push(format!("{before} {bracket}{}", node["move"].as_str().unwrap()));
    }
    let notes = |node: &Value| format!("{} {}", node["comments"], node["glyphs"]);
    let mut told: Vec<_> = paths[1..]
        .iter()
        .zip(nodes)
        .map(|(path, node)| format!("{path} {}", notes(node)))
        .collect();
    told.sort();
    told
}

#[test]
fn lines_that_start_alike_are_joined_and_none_lengthens_the_game() {
    let server = Server::without_tables(&[]);
    let text = "[White \"Ann\"]\n\n{Round 2} 1. d6 ({Or} 1. b4!? f4) (1. b4 d2 $14) (1. d6 a7) \
        1... f4 {a} (1... f4 {b} 2. g7) 1-0";
    let Value::Object(tree) = read(&server, text)["tree"].take() else { panic!() };
    assert_eq!(tree["nodes"][2]["mark"], "!?");
    let request = json!({ "record": text, "comments": tree["comments"], "nodes": tree["nodes"] });
    let pgn = write(&server, request);
    assert!(pgn.contains("[White \"Ann\"]"));
    assert_eq!(
        move_text(&pgn),
        "{Round 2} 1. d6 ({Or} 1. b4!? f4 (1... d2 $14)) 1... f4 {a} {b} (1... a7) (1... f4 2. g7) 1-0"
    );

    let cut = read(&server, "1. a7 b6 2. d7 d2 3. g7 {what now}");
    assert_eq!(cut["tree"]["nodes"][3]["comments"], json!(["g7… what now"]));
}

#[test]
fn random_trees_of_every_game_survive_their_pgn() {
    const SAID: [&str; 6] = ["a (b", "1. d6 1-0", "[White \"x\"]", "; % { $3", "ü <b>", "* ) ("];
    let server = Server::without_tables(&[]);
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    for variant in Variant::ALL.iter().cycle().take(40) {
        let mut positions: Vec<Position> = vec![RuleSet::from(*variant).start()];
        let mut nodes: Vec<Value> = Vec::new();
        for _ in 0..200 {
            let jumps = rng.random_ratio(1, 8);
            let parent = if jumps { rng.random_range(0..positions.len()) } else { nodes.len() };
            let Some(&mv) = positions[parent].legal_moves().choose(&mut rng) else { continue };
            let siblings: Vec<_> = nodes.iter().filter(|node| node["parent"] == parent).collect();
            if siblings.iter().any(|node| node["move"] == mv.to_string()) {
                continue;
            }
            let comments: Vec<_> = SAID.iter().filter(|_| rng.random_ratio(1, 20)).collect();
            let glyphs: Vec<u8> =
                [2, 0, 255].into_iter().filter(|_| rng.random_ratio(1, 20)).collect();
            nodes.push(json!({
                "parent": parent, "move": mv, "variation": !siblings.is_empty(),
                "comments": comments, "glyphs": glyphs,
            }));
            positions.push(positions[parent].play(mv).unwrap());
        }
        let record = format!("[Variant \"{}\"] *", variant.title());
        let pgn = write(&server, json!({ "record": record, "nodes": nodes }));
        let again = read(&server, &pgn);
        assert_eq!(again["warnings"], json!([]), "{pgn}");
        assert_eq!(paths(again["tree"]["nodes"].as_array().unwrap()), paths(&nodes), "{pgn}");
    }
}

fn line(moves: &str) -> Vec<Value> {
    (0..)
        .zip(moves.split(' '))
        .map(|(parent, mv)| json!({ "parent": parent, "move": mv }))
        .collect()
}

#[test]
fn a_mistake_comes_with_its_lines_and_the_board_has_the_last_word_on_the_result() {
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    let text = "WW./B../.../....B./..W/B../... b 0 0 0 b2-d2 1/2-1/2";
    let record = read(&server, text);
    let (ply, reviewed) = (&record["plies"][0], &record["review"]["plies"][0]);
    for (moves, names) in [("held", "best"), ("refutation", "punishment")] {
        let given = ply[moves].as_array().unwrap().iter().map(|mv| mv["move"].clone());
        assert_eq!(given.collect::<Value>(), reviewed[names]);
    }
    assert_eq!(ply["refutation"][0]["mills"][0].as_array().unwrap().len(), 3);

    let written = |moves, annotate| {
        write(&server, json!({ "record": text, "nodes": line(moves), "annotate": annotate }))
    };
    assert!(written("b2-d2", false).ends_with("b2-d2 1/2-1/2\n"));
    for other in ["b2-d2 e3-c3", "b2-g7"] {
        let pgn = written(other, false);
        assert!(pgn.contains("[Result \"*\"]") && pgn.ends_with(" *\n"), "{pgn}");
    }
    let tags = json!({ "record": "[White \"Ann\"] 1-0", "nodes": line("d6 f4") });
    assert!(write(&server, tags).ends_with("f4 1-0\n"), "a record without moves lends its result");
    let won = written("b2-d2 e3-g7xb6", true);
    assert!(won.contains("[Result \"1-0\"]") && won.contains("b2-d2??"), "{won}");
}

#[test]
fn a_refutation_stands_once_however_often_the_game_is_edited_and_reviewed() {
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    let mut pgn = "WW./B../.../....B./..W/B../... b 0 0 0 b2-d2 e3-c3".to_owned();
    for _ in 0..2 {
        let record = read(&server, &pgn);
        let refutation = record["review"]["plies"][0]["punishment"][0].as_str().unwrap();
        let count = |pgn: &str| pgn.matches(&format!("{refutation})")).count();
        let nodes = &record["tree"]["nodes"];
        pgn = write(&server, json!({ "record": pgn, "nodes": nodes, "annotate": true }));
        assert_eq!(count(&pgn), 1, "{pgn}");
        let again = read(&server, &pgn)["review"]["pgn"].take();
        assert_eq!(count(again.as_str().unwrap()), 1, "{again}");
    }
}

#[test]
fn a_tree_that_cannot_be_is_refused() {
    let server = Server::without_tables(&[]);
    let send = |nodes: Vec<Value>| {
        let record = "WW./B../.../....B./..W/B../... w 0 0 0";
        server.post("/api/tree", json!({ "record": record, "nodes": nodes }))
    };
    assert_eq!(send(line("e3-b6")).refusal(), "400 illegal_move");
    assert_eq!(send(line("e3-g7")).refusal(), "400 illegal_move");
    assert_eq!(send(line("1-0")).refusal(), "400 bad_notation");
    assert_eq!(send(vec![json!({ "parent": 1, "move": "e3-c3" })]).refusal(), "400 bad_request");

    let shuffle = |plies| {
        let moves = ["e3-c3", "b2-d2", "c3-e3", "d2-b2"].into_iter().cycle().take(plies);
        line(&moves.collect::<Vec<_>>().join(" "))
    };
    send(shuffle(5000)).ok();
    assert_eq!(send(shuffle(5001)).refusal(), "413 too_large");
    let nested = |depth: usize| {
        let mut nodes = shuffle(depth + 1);
        nodes[1..].iter_mut().for_each(|node| node["variation"] = json!(true));
        send(nodes)
    };
    assert_eq!(read(&server, nested(32).ok()["pgn"].as_str().unwrap())["warnings"], json!([]));
    assert_eq!(nested(33).refusal(), "413 too_large");
}
