//! The OpenAPI description and the manual, held against what the server really does.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::common;
use crate::rooms::{act, full_room};
use crate::server::Server;

/// The first way in which `value` does not fit `schema`. A field that it does not describe is one.
fn misfit(value: &Value, schema: &Value, all: &Value) -> Option<String> {
    if let Some(reference) = schema["$ref"].as_str() {
        return misfit(value, all.pointer(&reference[1..]).expect(reference), all);
    }
    if let Some(choices) = schema["oneOf"].as_array() {
        let misfits = choices.iter().map(|choice| misfit(value, choice, all));
        return misfits.collect::<Option<Vec<_>>>().map(|reasons| reasons.join(" and "));
    }
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let is_flattened = kind == "object" && schema["allOf"].is_array();
    if !is_flattened && *schema != json!({}) && !schema["type"].to_string().contains(kind)
        || schema["enum"].as_array().is_some_and(|allowed| !allowed.contains(value))
    {
        return Some(format!("{value} is not {schema}"));
    }
    match value {
        Value::Array(items) => items.iter().find_map(|item| misfit(item, &schema["items"], all)),
        Value::Object(fields) => {
            let (described, required) = properties(value, schema, all);
            let absent = required.iter().find(|name| !fields.contains_key(name.as_str().unwrap()));
            absent.map(|name| format!("{name} is absent")).or_else(|| {
                fields.iter().find_map(|(name, field)| match described.get(name) {
                    Some(schema) => misfit(field, schema, all),
                    None => Some(format!("{name} is not described")),
                })
            })
        }
        _ => None,
    }
}

/// An object's properties and the names of those it must have, flattened ones included.
fn properties(value: &Value, schema: &Value, all: &Value) -> (Map<String, Value>, Vec<Value>) {
    let schema = schema["$ref"].as_str().map_or(schema, |path| all.pointer(&path[1..]).unwrap());
    let mut described = schema["properties"].as_object().cloned().unwrap_or_default();
    let mut required = schema["required"].as_array().cloned().unwrap_or_default();
    let parts = |name| schema[name].as_array().into_iter().flatten();
    let is_its_kind = |part: &&Value| part["properties"]["kind"]["enum"][0] == value["kind"];
    for part in parts("allOf").chain(parts("oneOf").filter(is_its_kind)) {
        let (more, also) = properties(value, part, all);
        described.extend(more);
        required.extend(also);
    }
    (described, required)
}

#[test]
fn every_operation_answers_as_it_is_described() {
    common::root(4, "none");
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    let all = server.get("/api/openapi.json").ok();
    let game = json!({ "rules": { "men": 4 }, "moves": ["a7", "b6", "d7", "d2", "g7xb6"] });
    let [room, white, _] = full_room(&server);
    let seat = server.post("/api/rooms", json!({}));
    let join = format!("/api/rooms/{}/join", seat.ok()["room"].as_str().unwrap());
    let agree = json!({ "agree": true });
    let answers = [
        ("status", server.get("/api/status")),
        ("probe", server.get("/api/probe?position=a7 b6 d7 d2")),
        ("position", server.get("/api/position?position=a7 b6 d7 d2")),
        ("position", server.get("/api/position?position=start&men=9")),
        ("traps", server.get("/api/traps?position=a7 b6&estimate=true")),
        ("openings", server.send("POST /api/openings?position=start", &[], "a7 b6 1-0")),
        ("review", server.send("POST /api/review", &[], "a7 b6 d7 d2 {why} g7xb6")),
        ("puzzle", server.get("/api/puzzle?theme=hold&difficulty=easy&seed=1")),
        ("perfect", server.get("/api/perfect")),
        ("game", server.post("/api/game", game.clone())),
        ("pgn", server.post("/api/pgn", json!({ "game": game }))),
        ("tree", server.post("/api/tree", json!({ "record": "start", "nodes": [] }))),
        ("reply", server.post("/api/reply", json!({ "game": game, "level": "perfect" }))),
        ("rooms", seat),
        ("rooms/{id}", server.get(&room)),
        ("rooms/{id}/join", server.post(&join, json!({}))),
        (
            "rooms/{id}/move",
            act(&server, &format!("{room}/move"), &white, json!({ "ply": 1, "move": "d6" })),
        ),
        ("rooms/{id}/draw", act(&server, &format!("{room}/draw"), &white, agree.clone())),
        ("rooms/{id}/resign", act(&server, &format!("{room}/resign"), &white, json!({}))),
        ("rooms/{id}/rematch", act(&server, &format!("{room}/rematch"), &white, agree)),
        ("rooms/{id}/socket", server.get(&format!("{room}/socket"))),
    ];
    for (path, response) in &answers {
        let methods = all["paths"][format!("/api/{path}")].as_object().expect(path);
        let is_socket = path.ends_with("socket");
        assert_eq!(response.status, if is_socket { 400 } else { 200 }, "{}", response.body);
        let described = &methods.values().next().unwrap()["responses"];
        let content = &described[if is_socket { "default" } else { "200" }]["content"];
        let schema = &content["application/json"]["schema"];
        let mut body: Value = serde_json::from_str(&response.body).unwrap();
        assert_eq!(misfit(&body, schema, &all), None, "{path}");
        body["planted"] = json!(1);
        assert!(misfit(&body, schema, &all).is_some(), "{path}");
    }
    let tried: BTreeSet<_> = answers.iter().map(|(path, _)| format!("/api/{path}")).collect();
    assert!(tried.iter().eq(all["paths"].as_object().unwrap().keys().collect::<BTreeSet<_>>()));
}

#[test]
fn a_query_takes_the_parameters_that_are_described_and_no_other() {
    let server = Server::without_tables(&[]);
    let all = server.get("/api/openapi.json").ok();
    let mut checked = 0;
    for (path, methods) in all["paths"].as_object().unwrap() {
        let (method, operation) = methods.as_object().unwrap().iter().next().unwrap();
        let parameters = operation["parameters"].as_array().into_iter().flatten();
        let in_query = parameters.filter(|it| it["in"] == "query");
        let described: BTreeSet<&str> = in_query.map(|it| it["name"].as_str().unwrap()).collect();
        if described.is_empty() {
            continue;
        }
        let request = format!("{} {path}?varient=six", method.to_uppercase());
        let body = if method == "get" { "" } else { "{}" };
        let answer = server.send(&request, &["Content-Type: application/json"], body);
        assert_eq!(answer.refusal(), "400 bad_request", "{path}");
        let problem: Value = serde_json::from_str(&answer.body).unwrap();
        let taken = problem["error"].as_str().unwrap().split_once("\"varient\", only ").unwrap().1;
        assert_eq!(taken.split(", ").collect::<BTreeSet<_>>(), described, "{path}");
        checked += 1;
    }
    assert_eq!(checked, 13);
}

#[test]
fn a_query_takes_any_rule_as_its_flag_is_spelt() {
    let server = Server::start(&common::root(4, "50"), &["--men", "4"]);
    let state = server.post("/api/game?draw-limit=4&max_plies=2", json!({ "moves": ["d6", "f4"] }));
    assert_eq!(state.ok()["rules"]["draw_limit"], 4);
    assert_eq!(state.ok()["now"]["ending"]["reason"], "game_length");
    let read = server.send("POST /api/review?max_plies=2", &[], "1. d6 f4").ok();
    assert_eq!(read["ending"]["reason"], "game_length");
}

#[test]
fn every_default_and_example_fits_its_schema() {
    fn check(value: &Value, all: &Value) -> usize {
        let is_schema = ["type", "$ref", "oneOf"].iter().any(|name| !value[name].is_null());
        let given = ["default", "example"].iter().filter_map(|name| value.get(name));
        let given: Vec<_> = given.filter(|_| is_schema).collect();
        given.iter().for_each(|given| assert_eq!(misfit(given, value, all), None, "{value}"));
        let parts = value.as_object().into_iter().flat_map(Map::values);
        let parts = parts.chain(value.as_array().into_iter().flatten());
        given.len() + parts.map(|part| check(part, all)).sum::<usize>()
    }
    let all = Server::without_tables(&[]).get("/api/openapi.json").ok();
    assert!(check(&all, &all) > 10);
}

#[test]
fn the_description_leads_to_the_server() {
    let url = |server: &Server| server.get("/api/openapi.json").ok()["servers"][0]["url"].clone();
    let server = Server::without_tables(&[]);
    assert_eq!(url(&server), format!("http://{}", server.address));
    let public = "https://morris.example/play";
    assert_eq!(url(&Server::without_tables(&["--public-url", public])), public);
}

#[test]
fn the_manual_names_every_path_and_every_code() {
    let manual = include_str!("../../docs/api.md");
    let all = Server::without_tables(&[]).get("/api/openapi.json").ok();
    let codes = all["components"]["schemas"]["Code"]["enum"].as_array().unwrap();
    let paths = all["paths"].as_object().unwrap().keys().map(String::as_str);
    for name in paths.chain(codes.iter().map(|code| code.as_str().unwrap())) {
        assert!(manual.contains(&format!("{name}`")), "docs/api.md does not name {name}");
    }
}
