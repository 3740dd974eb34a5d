//! What the API says of positions and games.

use std::fs;
use std::path::Path;
use std::process::Command;

use merels::Solver;
use serde_json::{Value, json};

use crate::common;
use crate::server::{MERELS, Server};

const WON: &str = "WW./B../.../....B./..W/B../... w 0 0";

#[test]
fn a_probe_answers_as_the_command_does() {
    common::root(4, "none");
    let db = common::root(4, "50");
    let server = Server::start(&db, &["--men", "4"]);
    let owing = "WWW/B../.../....B./.../B../..B w 0 0 0 x";
    for position in ["start", WON, &format!("{WON} 50"), owing, "1. d6 f4 2. b4"] {
        for limit in ["50", "none"] {
            let args = ["probe", "--json", "--men", "4", "--draw-limit", limit, position, "--db"];
            let printed = Command::new(MERELS).args(args).arg(&db).output().unwrap().stdout;
            let served = server.get(&format!("/api/probe?position={position}&draw_limit={limit}"));
            assert_eq!(served.ok(), serde_json::from_slice::<Value>(&printed).unwrap());
        }
    }
}

#[test]
fn each_kind_of_bad_request_has_its_code() {
    let server = Server::without_tables(&[]);
    let over = json!({ "game": { "resigned": "white" }, "level": "easy" });
    for (response, refusal) in [
        (server.get("/api/probe"), "400 bad_request"),
        (server.get("/api/probe?position=start&men=13"), "400 bad_request"),
        (server.get("/api/probe?position=nonsense"), "400 bad_notation"),
        (
            server.get("/api/probe?position=.../.../.../....../.../.../... w 9 3"),
            "400 impossible_position",
        ),
        (server.get("/api/probe?position=start"), "404 no_tables"),
        (server.get("/api/nothing"), "404 not_found"),
        (server.get("/js/../../Cargo.toml"), "404 not_found"),
        (server.get("/api/game"), "405 method_not_allowed"),
        (server.send("POST /api/game", &[], "{"), "400 bad_request"),
        (server.send("POST /api/game", &[], &"[".repeat(100_000)), "400 bad_request"),
        (server.post("/api/game", json!({ "move": ["d6"] })), "400 bad_request"),
        (server.post("/api/game", json!({ "rules": { "max_plies": 0 } })), "400 bad_request"),
        (server.post("/api/game", json!({ "moves": ["d6", "d6"] })), "400 illegal_move"),
        (server.post("/api/game", json!({ "moves": vec!["d6"; 5001] })), "413 too_large"),
        (server.post("/api/reply", over), "409 game_over"),
        (server.send("POST /api/review", &[], "[Variant \"Mul-Mulan\"] d6"), "400 other_game"),
        (server.send("POST /api/review?game=2", &[], "d6"), "400 bad_request"),
        (server.send("POST /api/review", &[], &" ".repeat(512 * 1024 + 1)), "413 too_large"),
    ] {
        assert_eq!(response.refusal(), refusal, "{}", response.body);
    }
}

#[test]
fn a_move_names_every_mill_that_it_closes() {
    let moves = ["a7", "b6", "d7", "d6", "g4", "b4", "g1", "d2", "g7xb6"];
    let state = Server::without_tables(&[]).post("/api/game", json!({ "moves": moves })).ok();
    assert_eq!(state["last"]["mills"], json!([["a7", "d7", "g7"], ["g7", "g4", "g1"]]));
    assert_eq!(
        state["now"]["black"],
        json!({ "men": ["d6", "b4", "d2"], "hand": 5, "phase": "placing", "flies": false,
            "safe": [], "barred": null })
    );
}

#[test]
fn a_game_that_ran_past_the_limit_is_reviewed_to_its_end() {
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    let text = format!("{WON} 49\na7-a1 b6-c5 a1-a7 c5-g7");
    let record = server.send("POST /api/review", &[], &text).ok();
    let positions = record["review"]["plies"].as_array().unwrap().iter();
    let counts = positions.map(|ply| ply["position"].as_str().unwrap().rsplit(' ').next().unwrap());
    assert_eq!(counts.collect::<Vec<_>>(), ["49", "0", "0", "0"]);
}

#[test]
fn a_damaged_table_fails_only_the_requests_that_need_it() {
    let db = tempfile::tempdir().unwrap();
    Solver::new(&db, common::rule_set(3, "50")).run().unwrap();
    let set =
        fs::read_dir(&db).unwrap().map(|entry| entry.unwrap().path()).find(|path| path.is_dir());
    let table = set.unwrap().join("0-0_3-3.wdl");
    let spoilt: Vec<u8> = fs::read(&table).unwrap().iter().map(|byte| byte ^ 1).collect();
    fs::write(&table, spoilt).unwrap();

    let server = Server::start(db.path(), &["--men", "3"]);
    let failed = server.get("/api/probe?position=start");
    assert_eq!(failed.refusal(), "500 damaged_table");
    assert!(failed.body.contains("0-0_3-3.wdl") && !failed.body.contains("limit-50"));
    assert_eq!(server.get("/api/position?position=start").ok()["problem"]["code"], "damaged_table");
    assert_eq!(server.get(&format!("/api/probe?position={WON}")).ok()["outcome"], "win");
}

#[test]
fn it_survives_a_copy_over_a_table_and_then_uses_the_new_file() {
    let (db, solved) = (tempfile::tempdir().unwrap(), common::root(4, "50"));
    let table = |root: &Path, name: &str| root.join("men4-limit-50").join(name);
    fs::create_dir(table(db.path(), "")).unwrap();
    for file in fs::read_dir(table(&solved, "")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), table(db.path(), file.file_name().to_str().unwrap())).unwrap();
    }
    let [server, sound] = [db.path(), &solved].map(|root| Server::start(root, &["--men", "4"]));
    let probe = |server: &Server, board| server.get(&format!("/api/probe?position={board} w 0 0"));
    // They lie far apart in one table.
    let [first, second] = ["WB./.../W.B/B....W/.../.../.WB", ".../WBW/.../.B..W./.../BWB/..."];
    probe(&server, first).ok();

    let [own, whole] = [db.path(), &solved].map(|root| table(root, "4-4_0-0.wdl"));
    fs::write(&own, "").unwrap();
    assert_eq!(probe(&server, second).refusal(), "500 damaged_table");
    fs::copy(whole, own).unwrap();
    assert_eq!(probe(&server, second).ok()["moves"], probe(&sound, second).ok()["moves"]);
}

#[test]
fn only_the_user_of_its_own_machine_is_told_its_folders() {
    let db = tempfile::Builder::new().prefix("private").tempdir().unwrap();
    let reply = r#"{"game": {}, "level": "perfect"}"#;
    let requests = [
        ("GET /api/probe?position=start", ""),
        ("GET /api/position?position=start", ""),
        ("GET /api/traps?position=start", ""),
        ("GET /api/puzzle", ""),
        ("GET /api/perfect", ""),
        ("POST /api/openings?position=start", ""),
        ("POST /api/review", "d6"),
        ("POST /api/reply", reply),
    ];
    let own = Server::start(db.path(), &["--allow-origin", "*"]);
    let public = Server::start(db.path(), &["--public-url", "https://morris.example"]);
    for (server, headers, is_told) in [
        (&own, &[][..], true),
        (&own, &["X-Forwarded-For: 192.0.2.7"], false),
        (&own, &["Forwarded: for=192.0.2.7"], false),
        (&own, &["Host: 192.0.2.1"], false),
        (&own, &["Origin: https://other.example"], false),
        (&public, &[], false),
    ] {
        for (request, body) in requests {
            let answer = server.send(request, headers, body).body;
            assert!(answer.contains("`merels solve"), "{request}: {answer}");
            assert_eq!(answer.contains("private"), is_told, "{request} {headers:?}: {answer}");
        }
    }
}

#[test]
fn tables_that_are_solved_while_it_runs_are_found() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::start(db.path(), &["--men", "3"]);
    let ask = || {
        server
            .post(
                "/api/reply",
                json!({ "game": { "rules": { "men": 3 }, "start": WON }, "level": "perfect" }),
            )
            .ok()
    };
    assert_eq!(ask()["level"], "hard");
    Solver::new(&db, common::rule_set(3, "50")).run().unwrap();
    assert_eq!((&ask()["level"], &ask()["move"]["to"]), (&json!("perfect"), &json!("g7")));
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let server = Server::without_tables(&[]);
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    let mut pending = vec![page.clone()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.ends_with("types.d.ts") {
            let address = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
            let served = server.get(&format!("/{address}"));
            assert!(served.body == fs::read_to_string(&path).unwrap(), "{address}");
        }
    }
    let known = format!("If-None-Match: W/{}", server.get("/").header("etag").unwrap());
    assert_eq!(server.send("GET /", &[&known], "").status, 304);
}

#[test]
fn a_reply_completes_a_move_that_is_begun() {
    let server = Server::without_tables(&[]);
    let ask = |begun: &str| {
        let game = json!({ "moves": ["a7", "b6", "d7", "d6", "a4", "f2"] });
        server.post("/api/reply", json!({ "game": game, "level": "normal", "begun": begun }))
    };
    for begun in ["g7", "a1"] {
        let reply = ask(begun).ok();
        assert!(reply["move"]["move"].as_str().unwrap().starts_with(&format!("{begun}x")));
    }
    assert_eq!(ask("g1").refusal(), "400 bad_request");
    assert_eq!(ask("a7").refusal(), "400 illegal_move");
}

#[test]
fn a_coach_is_told_of_an_error_and_of_nothing_else() {
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    let start = "WW./.../.../.W...W/.B./.B./B.. b 0 0";
    let outcome = |position: &serde_json::Value| {
        let text = position.as_str().unwrap().replace(' ', "+");
        server.get(&format!("/api/probe?position={text}")).ok()["outcome"].clone()
    };
    let (is_lost, mut told) = (outcome(&json!(start)) == "loss", [0; 2]);
    for seed in 0..30 {
        let game = json!({ "rules": { "men": 4 }, "start": start });
        let asked = json!({ "game": game, "level": "skill:0", "seed": seed, "coach": true });
        let reply = server.post("/api/reply", asked).ok();
        let erred = !is_lost && outcome(&reply["move"]["after"]) == "win";
        assert_eq!(reply["erred"], erred);
        told[usize::from(erred)] += 1;
    }
    assert!(told[0] > 0 && told[1] > 0, "{told:?}");
}
