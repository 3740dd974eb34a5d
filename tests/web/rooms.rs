//! Online games: seats, bounds and restarts. The clock is tested with real browsers.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::server::{MERELS, Response, Server};

pub const UPGRADE: [&str; 4] = [
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
];

/// A room's path, White's token and Black's.
pub fn full_room(server: &Server) -> [String; 3] {
    let white = server.post("/api/rooms", json!({ "side": "white", "name": "One" })).ok();
    let room = format!("/api/rooms/{}", white["room"].as_str().unwrap());
    let black = server.post(&format!("{room}/join"), json!({})).ok();
    let [white, black] = [white, black].map(|seat| seat["token"].as_str().unwrap().to_owned());
    [room, white, black]
}

pub fn act(server: &Server, path: &str, token: &str, body: Value) -> Response {
    let bearer = format!("Authorization: Bearer {token}");
    server.send(&format!("POST {path}"), &[&bearer], &body.to_string())
}

fn play(server: &Server, room: &str, token: &str, ply: u32, mv: &str) -> Response {
    act(server, &format!("{room}/move"), token, json!({ "ply": ply, "move": mv }))
}

#[test]
fn nobody_can_move_for_another() {
    let server = Server::without_tables(&[]);
    let ([room, white, black], [_, stranger, _]) = (full_room(&server), full_room(&server));
    assert_eq!(server.post(&format!("{room}/join"), json!({})).refusal(), "409 room_full");
    assert_eq!(server.post(&format!("{room}/resign"), json!({})).refusal(), "403 bad_token");
    assert_eq!(play(&server, &room, &stranger, 1, "d6").refusal(), "403 bad_token");
    assert_eq!(play(&server, &room, &black, 1, "d6").refusal(), "409 not_your_turn");
    assert_eq!(play(&server, &room, &white, 3, "d6").refusal(), "409 not_your_turn");
    play(&server, &room, &white, 1, "d6").ok();
    assert_eq!(play(&server, &room, &black, 2, "d6").refusal(), "400 illegal_move");

    let seen = server.get(&room);
    assert_eq!((&seen.ok()["you"], &seen.ok()["game"]["moves"]), (&json!(null), &json!(["d6"])));
    assert!(!seen.body.contains(&white) && !seen.body.contains(&black));
    act(&server, &format!("{room}/resign"), &white, json!({})).ok();
    assert_eq!(play(&server, &room, &black, 2, "f4").refusal(), "409 game_over");
}

#[test]
fn a_token_travels_beside_the_password_of_a_proxy() {
    let server = Server::without_tables(&[]);
    let [room, white, _] = full_room(&server);
    let (basic, token) = ("Authorization: Basic dTpw", format!("Merels-Token: {white}"));
    let (request, ply) = (format!("POST {room}/move"), r#"{"ply": 1, "move": "d6"}"#);
    assert_eq!(server.send(&request, &[basic], ply).refusal(), "403 bad_token");
    for request in [request, format!("GET {room}"), format!("POST {room}/resign")] {
        assert_eq!(server.send(&request, &[basic, &token], ply).ok()["you"], "white", "{request}");
    }
}

#[test]
fn of_many_who_race_for_a_seat_one_gets_it() {
    let server = Server::without_tables(&[]);
    let seat = server.post("/api/rooms", json!({})).ok();
    let join = format!("POST /api/rooms/{}/join", seat["room"].as_str().unwrap());
    let racers: Vec<_> = (0..20).map(|_| server.open(&join, &[], "{}")).collect();
    assert_eq!(racers.iter().filter(|racer| Response::read(racer).status == 200).count(), 1);
}

#[test]
fn names_rooms_and_sockets_are_bounded() {
    let server = Server::without_tables(&["--max-rooms", "1"]);
    for name in ["x".repeat(31), "two\nlines".into()] {
        assert_eq!(server.post("/api/rooms", json!({ "name": name })).refusal(), "400 bad_request");
    }
    let [room, ..] = full_room(&server);
    assert_eq!(server.post("/api/rooms", json!({})).refusal(), "503 too_many_rooms");
    assert_eq!(server.get("/api/rooms/..%2Flock").refusal(), "404 no_such_room");

    let request = format!("GET {room}/socket");
    let foreign = [&UPGRADE[..], &["Origin: https://other.example"]].concat();
    assert_eq!(server.send(&request, &foreign, "").refusal(), "403 bad_origin");
    let sockets = [(); 4].map(|()| server.open(&request, &UPGRADE, ""));
    assert!(sockets.iter().all(|socket| Response::read(socket).status == 101));
    assert_eq!(server.send(&request, &UPGRADE, "").refusal(), "503 too_many_sockets");
}

#[test]
fn an_idle_room_expires_and_makes_way() {
    let folder = tempfile::tempdir().unwrap();
    let rooms = folder.path().to_str().unwrap();
    let server = Server::without_tables(&["--max-rooms", "1", "--expiry", "1", "--rooms", rooms]);
    let seat = server.post("/api/rooms", json!({})).ok();
    let id = seat["room"].as_str().unwrap();
    let gone = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        server.get(&format!("/api/rooms/{id}")).status == 404
    });
    assert!(gone && !folder.path().join(format!("{id}.room.json")).exists());
    server.post("/api/rooms", json!({})).ok();
}

#[test]
fn rooms_outlive_the_server_and_a_bad_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--rooms", folder.path().to_str().unwrap()];
    let server = Server::without_tables(&flags);
    let [room, white, black] = full_room(&server);
    let before = play(&server, &room, &white, 1, "d6").ok();

    let second = Command::new(MERELS).args(["serve", "--port", "0"]).args(flags).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server keeps its rooms"));

    drop(server);
    let saved = folder.path().join(format!("{}.room.json", room.rsplit('/').next().unwrap()));
    assert!(!fs::read_to_string(saved).unwrap().contains(&white));
    let bad = folder.path().join("bad.room.json");
    fs::write(&bad, "{\"version\": 1, \"ga").unwrap();
    let server = Server::without_tables(&flags);
    assert_eq!(server.get(&room).ok()["game"], before["game"]);
    play(&server, &room, &black, 2, "f4").ok();
    assert!(bad.exists());
}

#[test]
fn a_room_saved_by_the_first_release_opens() {
    let folder = tempfile::tempdir().unwrap();
    let mut rules = json!({ "men": 9, "draw_limit": null, "repetition": true, "max_plies": 300, "count_placements": false });
    let seat = |token: &str| json!({ "name": "", "token_blake3": blake3::hash(token.as_bytes()).to_string() });
    let saved = json!({
        "version": 1,
        "game": { "rules": rules, "start": null, "moves": ["d6"], "resigned": null },
        "seats": [seat("first"), seat("second")],
        "dark_starts": true,
        "assisted": [1],
    });
    fs::write(folder.path().join("old.room.json"), saved.to_string()).unwrap();
    let flags = ["--rooms", folder.path().to_str().unwrap(), "--variant", "six"];
    let room = play(&Server::without_tables(&flags), "/api/rooms/old", "second", 2, "f4").ok();
    (rules["variant"], rules["flying"]) = (json!("nine"), json!(true));
    for (rule, usual) in [("full_board", "draw"), ("protection", "usual"), ("double_mill", "one")] {
        rules[rule] = json!(usual);
    }
    (rules["shuttle"], rules["hands"]) = (json!("allowed"), json!(null));
    rules["endgame_limit"] = json!(null);
    assert_eq!((&room["game"]["rules"], &room["assisted"]), (&rules, &json!([1])));
}

#[test]
fn a_move_that_cannot_be_saved_is_not_made() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::without_tables(&["--rooms", folder.path().to_str().unwrap()]);
    let [room, white, _] = full_room(&server);
    let saved = folder.path().join(format!("{}.room.json", room.rsplit('/').next().unwrap()));
    fs::remove_file(&saved).unwrap();
    fs::create_dir(&saved).unwrap();
    assert_eq!(play(&server, &room, &white, 1, "d6").refusal(), "500 internal");
    assert_eq!(server.get(&room).ok()["game"]["moves"], json!([]));
}

#[test]
fn a_join_with_its_own_token_can_be_repeated() {
    let server = Server::without_tables(&[]);
    let seat = server.post("/api/rooms", json!({ "side": "white" })).ok();
    let path = format!("/api/rooms/{}/join", seat["room"].as_str().unwrap());
    let join = |token: String| server.post(&path, json!({ "token": token }));
    assert_eq!(join("abc".into()).refusal(), "400 bad_request");
    let first = join("a".repeat(32)).ok();
    assert_eq!((&first["side"], &first["token"]), (&json!("black"), &json!("a".repeat(32))));
    assert_eq!(join("a".repeat(32)).ok(), first);
    assert_eq!(join("b".repeat(32)).refusal(), "409 room_full");
}

#[test]
fn a_draw_takes_both_and_a_rematch_swaps_the_sides() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--rooms", folder.path().to_str().unwrap()];
    let server = Server::without_tables(&flags);
    let [room, white, black] = full_room(&server);
    let say = |server: &Server, what: &str, token: &str, agree: bool| {
        act(server, &format!("{room}/{what}"), token, json!({ "agree": agree }))
    };
    assert_eq!(say(&server, "rematch", &white, true).refusal(), "409 not_your_turn");
    for _ in 0..2 {
        assert_eq!(say(&server, "draw", &white, true).ok()["draw_offer"], "white");
    }
    assert_eq!(play(&server, &room, &white, 1, "d6").ok()["draw_offer"], "white");
    let offers = |room: Value| [room["draw_offer"].clone(), room["declined"].clone()];
    assert_eq!(offers(play(&server, &room, &black, 2, "f4").ok()), [json!(null), json!("white")]);
    assert_eq!(offers(say(&server, "draw", &black, true).ok()), [json!("black"), json!(null)]);
    assert_eq!(offers(say(&server, "draw", &black, false).ok()), [json!(null), json!(null)]);
    say(&server, "draw", &black, true).ok();
    assert_eq!(offers(say(&server, "draw", &white, false).ok()), [json!(null), json!("black")]);
    assert_eq!(say(&server, "draw", &white, true).ok()["game"]["now"]["ending"], json!(null));
    say(&server, "draw", &black, true).ok();
    say(&server, "rematch", &black, true).ok();

    drop(server);
    let server = Server::without_tables(&flags);
    let seen = server.get(&room).ok();
    assert_eq!(seen["game"]["now"]["ending"]["reason"], "agreement");
    assert_eq!((&seen["rematch_offer"], &seen["rematch"]), (&json!("black"), &json!(null)));
    assert_eq!(play(&server, &room, &white, 3, "b4").refusal(), "409 game_over");
    assert_eq!(say(&server, "draw", &white, false).refusal(), "409 game_over");
    let next = say(&server, "rematch", &white, true).ok()["rematch"].clone();
    assert_eq!(say(&server, "rematch", &black, true).ok()["rematch"], next);
    let next = format!("/api/rooms/{}", next.as_str().unwrap());
    let after = play(&server, &next, &black, 1, "a7").ok();
    assert_eq!((&after["you"], &after["black"]["name"]), (&json!("white"), &json!("One")));
}

#[test]
fn a_room_lasts_as_long_as_its_rematch() {
    let server = Server::without_tables(&["--expiry", "5"]);
    let [room, white, black] = full_room(&server);
    let agree = |path: &str, token| act(&server, path, token, json!({ "agree": true })).ok();
    act(&server, &format!("{room}/resign"), &white, json!({})).ok();
    agree(&format!("{room}/rematch"), &white);
    let next = agree(&format!("{room}/rematch"), &black)["rematch"].take();
    let next = format!("/api/rooms/{}/draw", next.as_str().unwrap());
    // This room is left idle for less long than the first, so it marks when that would have gone.
    let [idle, ..] = full_room(&server);
    let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
    while server.get(&idle).status == 200 {
        agree(&next, &white);
        pause();
    }
    server.get(&room).ok();
    while server.get(&room).status == 200 {
        pause();
    }
}

#[test]
fn after_a_restart_an_old_room_is_kept_only_for_its_rematch() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--rooms", folder.path().to_str().unwrap()];
    let server = Server::without_tables(&flags);
    let ([room, white, black], [idle, ..]) = (full_room(&server), full_room(&server));
    act(&server, &format!("{room}/resign"), &white, json!({})).ok();
    for token in [&white, &black] {
        act(&server, &format!("{room}/rematch"), token, json!({ "agree": true })).ok();
    }
    drop(server);
    for old in [&room, &idle] {
        let path = folder.path().join(format!("{}.room.json", old.rsplit('/').next().unwrap()));
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    }
    let server = Server::without_tables(&flags);
    assert_eq!([room, idle].map(|it| server.get(&it).status), [200, 404]);
}
