//! Written games: files of many, and verdicts that follow how a game ended.

use serde_json::{Value, json};

use crate::common;
use crate::server::Server;

#[test]
fn warnings_and_titles_are_bounded() {
    let server = Server::without_tables(&[]);
    let text = format!("1. d6 f4\n{}", "so d2 was best\n".repeat(500));
    let record = server.send("POST /api/review", &[], &text).ok();
    assert!(record["warnings"].as_array().unwrap().len() <= 21);
    assert!(record["warnings"][20].as_str().unwrap().starts_with("and "));

    let record = server.send("POST /api/review?game=1500", &[], &"1. d6 *\n".repeat(1500)).ok();
    assert_eq!(
        (record["contents"].as_array().unwrap().len(), &record["game"]),
        (1000, &json!(1500))
    );
    assert_eq!(record["warnings"], json!(["only the first 1000 of 1500 games are listed"]));
}

fn review(server: &Server, query: &str, text: &str) -> Value {
    server.send(&format!("POST /api/review?{query}"), &[], text).ok()
}

#[test]
fn a_fault_in_one_game_of_a_file_does_not_cost_the_rest() {
    let server = Server::without_tables(&[]);
    let text = "1. d6 f4 *\n\n1. d6 d6 *\n\n[White \"Ann\"]\n1. a7 g1 *\n";
    let third = review(&server, "game=3", text);
    assert_eq!(third["plies"][1]["move"], "g1");
    assert_eq!(third["contents"][1], json!(null));
    assert_eq!(third["contents"][2], json!({ "white": "Ann", "black": null, "plies": 2 }));
    assert!(third["warnings"][0].as_str().unwrap().starts_with("game 2 cannot be read"));
    assert_eq!(server.send("POST /api/review?game=2", &[], text).refusal(), "400 illegal_move");
    assert_eq!(review(&server, "", "[Event \"Empty\"]\n\n*\n\n1. d6 *")["game"], 2);
}

#[test]
fn verdicts_follow_how_the_game_ended() {
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    // White could take a third man on g7 at any time, and repeats instead.
    let start = "WW./B../.../....B./..W/B../... w 0 0 0";
    let repeated = format!("{start} {}", "e3-c3 b2-d2 c3-e3 d2-b2 ".repeat(2));
    let record = review(&server, "", &repeated);
    assert_eq!(record["ending"]["reason"], "repetition");
    let for_white = record["review"]["for_white"].as_array().unwrap();
    assert_eq!((&for_white[0], &for_white[8]), (&json!("win"), &json!("draw")));
    let probe = server.get(&format!("/api/probe?position={repeated}")).ok();
    assert_eq!(probe["ending"]["reason"], "repetition");
    let position = server.get(&format!("/api/position?position={repeated}")).ok();
    assert!(position["values"]["verdict"].as_str().unwrap().starts_with("Draw"));

    let short = review(&server, "draw_limit=3", &format!("{start} e3-c3 b2-d2 c3-e3"));
    assert_eq!(
        (&short["ending"]["reason"], &short["plies"][2]["past_limit"]),
        (&json!("draw_limit"), &json!(null))
    );
    let long = review(&server, "draw_limit=3", &format!("{start} e3-c3 b2-d2 c3-e3 d2-b2"));
    assert_eq!((&long["ending"], &long["plies"][3]["past_limit"]), (&json!(null), &json!(start)));
    assert_eq!(review(&server, "", "1. d6 f4 0-1")["ending"]["reason"], "recorded");
}

#[test]
fn what_happened_in_a_room_survives_its_pgn() {
    let server = Server::without_tables(&[]);
    let again = |request: Value| {
        review(&server, "", server.post("/api/pgn", request).ok()["pgn"].as_str().unwrap())
    };
    let game = json!({ "moves": ["d6", "f4"], "resigned": "white" });
    let record = again(json!({ "game": game, "assisted": [2] }));
    assert_eq!(
        (&record["ending"]["reason"], &record["ending"]["winner"]),
        (&json!("resignation"), &json!("black"))
    );
    assert_eq!([0, 1].map(|ply| record["plies"][ply]["assisted"].clone()), [false, true]);
    assert_eq!(again(json!({ "game": {}, "agreed_draw": true }))["ending"]["reason"], "agreement");
    assert_eq!(
        server.post("/api/pgn", json!({ "game": game, "assisted": [3] })).refusal(),
        "400 bad_request"
    );
}

#[test]
fn each_fact_of_a_review_is_worded_in_both_languages() {
    let server = Server::start(&crate::common::root(3, "50"), &["--men", "3"]);
    let record = server.send("POST /api/review", &[], "1. a7 d7 2. b6 d6 3. g1").ok();
    let facts = record["review"]["facts"].as_array().unwrap();
    let kinds: Vec<_> = facts.iter().map(|fact| fact["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["standing", "tally", "tally", "error", "reason", "punishment"]);
    let english: Vec<_> = facts.iter().map(|fact| &fact["words"]["en"]).collect();
    assert_eq!(json!(english), record["review"]["summary"]);
    let error = &record["review"]["plies"][4]["facts"][0];
    assert_eq!((&error["best"], &error["ply"]["move"]), (&json!(["d5"]), &json!("g1")));
    assert_eq!(error["words"]["de"], "3. g1 von Weiß verliert. Remis gehalten hätte d5.");
    let reason = &facts[4]["words"];
    assert_eq!(reason["en"], "3. g1 leaves d5 open: Black closes the mill.");
    assert!(reason["de"].as_str().unwrap().contains("d5 offen"), "{reason}");
}

#[test]
fn every_route_reads_a_file_alike() {
    let server = Server::start(&crate::common::root(3, "50"), &["--men", "3"]);
    for route in ["review?", "openings?position=start&"] {
        let send = |query| {
            // UTF-16 with no mark.
            let table: String =
                "a;b\n1. a7 d7;1. d6 d2\n".chars().flat_map(|c| [c, '\0']).collect();
            server.send(&format!("POST /api/{route}{query}"), &[], &table)
        };
        assert!(send("").body.contains("not text in UTF-8"), "{route}");
        assert_eq!(send("encoding=utf-16le&column=a").status, 200, "{route}");
    }
}
