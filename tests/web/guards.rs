//! Who is let in, and how much they may ask.

use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::common;
use crate::server::{MERELS, Response, Server};

#[test]
fn listed_origins_may_read_and_no_more() {
    let server = Server::without_tables(&["--allow-origin", "https://App.example:443/"]);
    let (listed, other) = ("Origin: https://app.example", "Origin: https://app.example.net");
    let allowed = |request: &str, headers: &[&str]| {
        let answer = server.send(request, headers, "{}");
        (answer.status, answer.header("access-control-allow-origin") == Some("https://app.example"))
    };
    assert_eq!(allowed("GET /api/status", &[listed]), (200, true));
    assert_eq!(allowed("POST /api/game", &[listed]), (200, true));
    assert_eq!(allowed("GET /api/probe?position=start", &[listed]), (404, true));
    assert_eq!(allowed("POST /api/rooms", &[listed]), (403, false));
    assert_eq!(allowed("GET /api/status", &[other]), (403, false));

    let preflight = "Access-Control-Request-Method: POST";
    let answer = server.send("OPTIONS /api/reply", &[listed, preflight], "");
    assert_eq!(answer.header("access-control-allow-headers"), Some("content-type"));
    assert_eq!(allowed("OPTIONS /api/reply", &[listed, preflight]), (200, true));
    assert!(!allowed("OPTIONS /api/rooms", &[listed, preflight]).1);

    let open = Server::without_tables(&["--allow-origin", "*"]);
    assert_eq!(open.send("GET /api/status", &[other], "").status, 200);
    assert_eq!(open.send("POST /api/rooms", &[other], "{}").refusal(), "403 bad_origin");
}

#[test]
fn only_its_own_names_and_origins_are_served() {
    let server = Server::without_tables(&["--public-url", "https://morris.example/play"]);
    let own_origin = format!("Origin: http://{}", server.address);
    let ask = |headers: &[&str]| server.send("POST /api/game", headers, "{}");
    for headers in [
        &[own_origin.as_str()][..],
        &["Host: LOCALHOST:9", "Origin: http://localhost:9"],
        &["Host: [::1]:9"],
        &["Host: morris.example", "Origin: https://morris.example"],
        &["Origin: https://morris.example"],
    ] {
        assert_eq!(ask(headers).status, 200, "{headers:?}");
    }
    for host in ["other.example", "localhost.other.example", "other.example@localhost", ""] {
        assert_eq!(ask(&[&format!("Host: {host}")]).refusal(), "403 bad_host", "{host}");
    }
    for origin in ["null", "http://127.0.0.1:1", "https://morris.example.other.example"] {
        assert_eq!(ask(&[&format!("Origin: {origin}")]).refusal(), "403 bad_origin", "{origin}");
    }
    let downgraded = ask(&["Host: morris.example", "Origin: http://morris.example"]);
    assert_eq!(downgraded.refusal(), "403 bad_origin");
    assert_eq!(server.get("/api/status").ok()["public_url"], "https://morris.example/play/");
}

#[test]
fn every_answer_carries_the_security_policy() {
    let server = Server::without_tables(&[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    for response in
        [server.get("/"), server.get("/nothing"), server.send("GET /", &["Host: x"], "")]
    {
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert_eq!(response.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn behind_a_proxy_each_client_has_a_rate_of_its_own() {
    let server = Server::without_tables(&["--rate-limit", "2"]);
    let ask =
        |chain: String| server.send("GET /api/status", &[&format!("X-Forwarded-For: {chain}")], "");
    let mut disguises = (1..100).map(|n| ask(format!("198.51.100.{n}, 192.0.2.1")));
    let refused = disguises.find(|response| response.status != 200).unwrap();
    assert_eq!(refused.refusal(), "429 rate_limited");
    assert_eq!(refused.header("retry-after"), Some("1"));
    assert_eq!(ask("192.0.2.2".into()).status, 200);
}

#[test]
fn the_files_of_the_page_do_not_use_up_the_rate() {
    let server = Server::without_tables(&["--rate-limit", "1"]);
    for path in ["/", "/js/main.js", "/css/base.css", "/icon.svg"].repeat(15) {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    server.get("/api/status").ok();
    assert!((0..100).any(|_| server.get("/js/nothing.js").status == 429));
    assert_eq!(server.get("/").status, 200);
}

#[test]
fn a_full_queue_of_searches_refuses_more_and_leaves_probes_alone() {
    let server = Server::start(&common::root(4, "50"), &["--searches", "1"]);
    let search = json!({ "game": {}, "level": "hard" }).to_string();
    let (answers, first) = std::sync::mpsc::channel();
    for _ in 0..20 {
        let (stream, answers) = (server.open("POST /api/reply", &[], &search), answers.clone());
        // The server is gone before most are answered, so a thread only waits for the first byte.
        std::thread::spawn(move || stream.peek(&mut [0]).map(|_| answers.send(stream).ok()));
    }
    let refused =
        first.iter().take(20).map(|stream| Response::read(&stream)).find(|r| r.status != 200);
    assert_eq!(refused.unwrap().refusal(), "503 busy");
    assert!(server.get("/api/probe?position=start&men=4").ok()["moves"].is_array());
    let answered = 1 + first.try_iter().count();
    assert!(answered < 20, "the probe waited for the searches");
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = Command::new(MERELS).args(["serve", "--port", &port]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("try another --host or --port"));
}
