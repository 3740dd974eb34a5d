//! Every game of the family, on every route.

use merels::{DrawLimit, Men, RuleSet, Solver, Variant};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::rooms::act;
use crate::server::Server;

const FULL_BOARD: &str = "WWB/BBW/WWB/BWBWBW/BWW/WBB/BBW w 0 0";

/// Tables of six men's board with three men, with a limit and without, and of no other game.
fn small_six() -> TempDir {
    let root = TempDir::new().unwrap();
    for limit in [DrawLimit::default(), DrawLimit::NONE] {
        let rules = RuleSet::of(Variant::Six.into(), Men::new(3).unwrap(), limit).unwrap();
        Solver::new(&root, rules).run().unwrap();
    }
    root
}

fn played(server: &Server, rules: Value, moves: &str) -> Value {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    server.post("/api/game", json!({ "rules": rules, "moves": moves })).ok()
}

#[test]
fn the_server_describes_each_game_and_its_board() {
    let status = Server::without_tables(&[]).get("/api/status").ok();
    let facts = status["variants"].as_array().unwrap().iter().map(|game| {
        let sizes =
            ["points", "edges", "lines"].map(|part| game["board"][part].as_array().unwrap().len());
        let fills_from = &game["house_rules"][3]["from_men"];
        json!([game["usual"]["variant"], game["usual"]["men"], fills_from, sizes])
    });
    let expected = [
        json!(["nine", 9, 12, [24, 32, 16]]),
        json!(["twelve", 12, 12, [24, 40, 20]]),
        json!(["lasker", 10, null, [24, 32, 16]]),
        json!(["six", 6, null, [16, 20, 8]]),
    ];
    assert_eq!(facts.collect::<Vec<_>>(), expected);
}

#[test]
fn each_game_is_refereed_by_its_own_rules() {
    let server = Server::without_tables(&[]);
    let twelve = played(&server, json!({ "variant": "morabaraba" }), "a7 d1 b6 g1 c5xd1");
    assert_eq!(twelve["last"]["mills"], json!([["a7", "b6", "c5"]]));
    assert_eq!(twelve["rules"]["variant"], "twelve");
    let lasker = played(&server, json!({ "variant": "lasker" }), "d1 g7 d1-d2 f4");
    assert_eq!(lasker["now"]["position"], "..B/.../.../....B./.../.W./... w 9 8 0");
    let six = played(&server, json!({ "variant": "six" }), "d4 a5 c2");
    assert_eq!(six["now"]["white"]["men"], json!(["d4", "c2"]));
    assert_eq!(six["rules"]["flying"], false);

    for (rule, reason) in [("draw", "full_board"), ("loss", "blocked")] {
        let path = format!("/api/game?variant=twelve&full_board={rule}");
        let state = server.post(&path, json!({ "start": FULL_BOARD })).ok();
        assert_eq!(state["now"]["ending"]["reason"], reason);
    }
}

#[test]
fn every_route_takes_the_rules_in_its_query() {
    let server = Server::without_tables(&["--variant", "lasker"]);
    let path = |route: &str| format!("/api/{route}variant=six&men=4&flying=on&draw_limit=none");
    let seat = server.post(&path("rooms?"), json!({})).ok();
    let room = server.get(&format!("/api/rooms/{}", seat["room"].as_str().unwrap())).ok();
    let pgn = server.post(&path("pgn?"), json!({ "game": { "moves": ["a5"] } })).ok();
    for answer in [
        server.get(&path("status?")).ok(),
        server.get(&path("position?position=start&")).ok(),
        server.post(&path("game?"), json!({})).ok(),
        server.send(&format!("POST {}", path("review?")), &[], "a5").ok(),
        server.send("POST /api/review", &[], pgn["pgn"].as_str().unwrap()).ok(),
        room["game"].clone(),
    ] {
        let rules = ["variant", "men", "flying", "draw_limit"].map(|rule| &answer["rules"][rule]);
        assert_eq!(json!(rules), json!(["six", 4, true, null]), "{answer}");
    }
    let reply = server.post(&path("reply?"), json!({ "game": {}, "level": "easy" })).ok();
    assert!(reply["move"]["after"].as_str().unwrap().ends_with(" b 3 4 0"));
    let command = "merels solve --variant six --men 4 --flying on --draw-limit none";
    for route in ["probe?position=start&", "perfect?"] {
        assert!(server.get(&path(route)).body.contains(command), "{route}");
    }
    for bad in ["variant=chess", "variant=six&men=7", "flying=maybe", "full_board=win", "men=11"] {
        assert_eq!(
            server.get(&format!("/api/perfect?{bad}")).refusal(),
            "400 bad_request",
            "{bad}"
        );
    }
}

#[test]
fn tables_of_one_game_never_answer_for_another() {
    let db = small_six();
    let server = Server::start(db.path(), &["--men", "3"]);
    let status = server.get("/api/status").ok();
    let solved = status["tables"].as_array().unwrap().iter();
    let solved: Vec<_> =
        solved.map(|it| format!("{} {}", it["variant"], it["draw_limit"])).collect();
    assert_eq!(solved, ["\"six\" 50", "\"six\" null"]);
    let probe = server.get("/api/probe?position=start&variant=six&men=3").ok();
    assert_eq!(probe["moves"].as_array().unwrap().len(), 16);
    assert!(probe["without_limit"].is_object());
    for (game, level) in [
        ("variant=six&men=3", "perfect"),
        ("variant=six&men=3&flying=on", "hard"),
        ("variant=nine&men=3", "hard"),
    ] {
        let reply = json!({ "game": { "moves": ["a1", "c5", "c4", "b2"] }, "level": "perfect" });
        assert_eq!(server.post(&format!("/api/reply?{game}"), reply).ok()["level"], level);
        let probed = server.get(&format!("/api/probe?position=start&{game}"));
        assert_eq!(probed.status, if level == "perfect" { 200 } else { 404 }, "{game}");
    }
}

#[test]
fn a_record_chooses_its_game() {
    let db = small_six();
    let server = Server::start(db.path(), &[]);
    let text = "[Variant \"Six Men's Morris\"] [Men \"3\"] 1. a5 c4 2. c5";
    let review =
        |query: &str, text: &str| server.send(&format!("POST /api/review?{query}"), &[], text);
    for query in ["", "men=9", "variant=twelve&fallback=true"] {
        let record = review(query, text).ok();
        assert_eq!(record["rules"]["variant"], "six", "{query}");
        assert_eq!(record["review"]["plies"].as_array().unwrap().len(), 3);
    }
    assert_eq!(review("variant=twelve", text).refusal(), "400 other_game");
    assert_eq!(review("variant=twelve&fallback=true", "d6").ok()["rules"]["men"], 12);
}

#[test]
fn a_room_keeps_its_game_through_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--rooms", folder.path().to_str().unwrap()];
    let server = Server::without_tables(&flags);
    let rules = json!({ "variant": "six", "men": 5, "flying": true });
    let seat = server.post("/api/rooms", json!({ "rules": rules, "side": "white" })).ok();
    let room = format!("/api/rooms/{}", seat["room"].as_str().unwrap());
    server.post(&format!("{room}/join"), json!({})).ok();
    let play = |mv| {
        let ply = json!({ "ply": 1, "move": mv });
        act(&server, &format!("{room}/move"), seat["token"].as_str().unwrap(), ply)
    };
    assert_eq!(play("g7").refusal(), "400 bad_notation");
    let before = play("d4").ok();
    assert_eq!(before["game"]["now"]["position"], ".../..W/..../.../... b 4 5 0");
    drop(server);
    assert_eq!(Server::without_tables(&flags).get(&room).ok()["game"], before["game"]);
}
