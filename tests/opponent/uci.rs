//! `merels uci`, as a client sees it.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::tables::{change_files, solved};
use crate::{assert_in_order, common, program, run};

/// White wins at once by b4-g7 and any capture.
const WON: &str = "WW./.../..B/.W...B/.B./.../...";

pub fn talk(script: &str) -> String {
    let run = run(None, &["uci", "--seed", "1"], script);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out
}

pub fn best_moves(out: &str) -> Vec<&str> {
    out.lines()
        .filter_map(|line| line.split_once("bestmove")?.1.split_whitespace().next())
        .collect()
}

#[test]
fn greets_and_says_when_it_has_no_tables() {
    let out = talk("uci\r\nisready\r\nsetoption name NMoveRule value 100\ngo nodes 500\n");
    let options = ["SkillLevel", "MoveTimeMs", "Shuffling", "NMoveRule", "ThreefoldRepetitionRule"];
    assert_in_order(&out, &options);
    assert_in_order(&out, &["id name merels", "PerfectDatabasePath", "uciok\nreadyok\n"]);
    assert_in_order(
        &out,
        &["plays as Hard", "merels solve --draw-limit 100", "score cp", "bestmove"],
    );
}

#[test]
fn a_capture_is_a_token_of_its_own() {
    let mill = "position startpos moves a7 a1 d7 d1";
    let out =
        talk(&format!("{mill}\ngo depth 2\n{mill} g7\ngo depth 2\n{mill} g7 xa1 a1\ngo depth 1\n"));
    assert!(matches!(best_moves(&out)[..], ["g7", "xa1" | "xd1", _]), "{out}");
    assert!(!out.contains("error"), "{out}");
}

#[test]
fn reads_a_fen_that_owes_a_capture() {
    let fen = "********/*****@**/OO***@*O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes";
    let out = talk(&format!("position fen {fen}\ngo depth 2\n"));
    assert!(matches!(best_moves(&out)[..], ["xa1" | "xb2"]), "{out}");
}

#[test]
fn topn_ranks_each_token_once_with_scores_from_whites_side() {
    let out = talk("position startpos moves a1 a7 d1 d7 c3\ngo depth 2 topn 3\n");
    let lines = out.lines().filter(|line| line.starts_with("info topn"));
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split(' ').collect()).collect();
    assert_eq!(rows.iter().map(|row| row[3]).collect::<Vec<_>>(), ["1", "2", "3"]);
    assert!(rows[0][5] == "g7" && rows[1][5] != "g7", "{out}");
    let scores: Vec<i32> = rows.iter().map(|row| row[8].parse().unwrap()).collect();
    assert!(scores[0] < 0 && scores.is_sorted(), "{out}");
}

#[test]
fn tells_a_draw_from_a_finished_game_under_the_rules_that_are_set() {
    let calm = "position fen W.W/.W./W../.....B/..W/W.B/B.B w 0 0";
    let thrice = format!("{calm} moves{} a7-d7", " a7-d7 g4-f4 d7-a7 f4-g4".repeat(2));
    let out = talk(&format!(
        "position fen {WON} w 0 0 moves b4-g7 xg4\ngo\n{thrice}\ngo\n\
         setoption name ThreefoldRepetitionRule value false\ngo depth 1\n\
         {calm} 60\nsetoption name NMoveRule value 50\ngo\nsetoption name NMoveRule value 100\ngo depth 1\n"
    ));
    let kinds: Vec<_> =
        best_moves(&out).into_iter().map(|it| if it.contains('-') { "move" } else { it }).collect();
    assert_eq!(kinds, ["none", "draw", "move", "draw", "move"]);
}

#[test]
fn survives_bad_lines_and_never_echoes_a_keyword() {
    let mut script =
        b"bestmove\n\xff\xfe\x1b[2J\nposition\nposition fen uciok\nsetoption\n".to_vec();
    script.extend(b"setoption name SkillLevel value 99\nposition startpos moves d6 d6\n");
    script.extend(vec![b'x'; 3 << 20]);
    script.extend(b"\ngo depth 1 sideways movetime\nisready");
    let run = run(None, &["uci"], script);
    assert_eq!((run.status, best_moves(&run.out).len()), (0, 1), "{}", run.out);
    let causes =
        ["unknown command", "from 0 to 30", "d6 is not empty", "longer than", "sideways movetime"];
    assert_in_order(&run.out, &causes);
    assert!(run.out.contains("readyok") && !run.out.contains("uciok") && !run.out.contains('\x1b'));
}

#[test]
fn answers_isready_and_stop_while_it_thinks() {
    let mut child =
        program(None).arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut exchange = |command: &str, awaited: &str| {
        writeln!(input, "{command}").unwrap();
        let line = lines.find(|line| line.contains(awaited) || line.contains("bestmove")).unwrap();
        assert!(line.contains(awaited), "{line}");
    };
    // Easy is done at once, and must wait for `stop` all the same.
    for skill in [20, 0] {
        exchange(&format!("setoption name SkillLevel value {skill}\ngo infinite"), "info depth");
        exchange("isready", "readyok");
        exchange("stop", "bestmove");
    }
    exchange("setoption name SkillLevel value 20\ngo depth 60\nquit", "bestmove");
    assert!(child.wait().unwrap().success());
}

#[test]
fn says_wins_in_n_from_the_tables_that_the_client_names() {
    let root = common::root(3, "none");
    let script = format!(
        "setoption name PerfectDatabasePath value {}\nsetoption name NMoveRule value 0\n\
         position fen {WON} w 0 0\ngo\nsetoption name UsePerfectDatabase value false\ngo depth 1\n",
        root.display()
    );
    let out = run(None, &["uci", "--men", "3"], script).out;
    assert_in_order(
        &out,
        &["tables: White wins in 1", "score mate 1", "bestmove b4-g7", "bestmove"],
    );
    assert_eq!(out.matches("tables:").count(), 1);
}

#[test]
fn calls_a_move_a_guess_when_its_table_is_damaged() {
    let root = solved(&["50"]);
    change_files(root.path(), "3-3_0-0.wdl", |path| std::fs::write(path, [0; 500]).unwrap());
    let out =
        run(Some(root.path()), &["uci", "--men", "3"], format!("position fen {WON} w 0 0\ngo\n"))
            .out;
    assert_in_order(&out, &["error:", "damaged", "Hard", "bestmove b4-g7"]);
    assert!(!out.contains("tables:"));
}

#[test]
fn the_one_line_with_the_move_starts_with_it_and_has_the_score() {
    let out = talk("position startpos moves a1 a7 d1 d7 c3\ngo depth 2\n");
    let [line] = out.lines().filter(|it| it.contains("bestmove")).collect::<Vec<_>>()[..] else {
        panic!("{out}")
    };
    assert!(
        line.starts_with("bestmove g7 depth 2 score cp -") && line.contains(" nodes "),
        "{line}"
    );
}

#[test]
fn shows_the_position_to_a_client_that_asks() {
    let mill = "position startpos moves a7 a1 d7 d1";
    let out =
        talk(&format!("eval\n{mill}\nmoves\n{mill} g7\nfen\nmoves\nd\n{mill} g7 xa1\neval\n"));
    let fen = "fen ********/********/OO**@@*O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes\n";
    assert_in_order(&out, &["info eval score cp 0\n", "moves g7 g4 ", fen, "moves xd1 xa1\n"]);
    assert_in_order(&out, &["7  W --------- W --------- W", "side: white\nwinner: -1\n"]);
    let lead: i32 = out.trim().rsplit_once("info eval score cp ").unwrap().1.parse().unwrap();
    assert!(lead > 50, "{out}");

    let script = format!("position fen {WON} w 0 0\neval\n");
    let args = ["uci", "--men", "3", "--draw-limit", "none"];
    assert_eq!(run(Some(&common::root(3, "none")), &args, script).out, "info eval score mate 1\n");
}

#[test]
fn the_diagram_gives_the_result_in_sanmills_numbers() {
    let full = "position fen WBW/BWB/WBW/BWBBWB/WBW/BWB/WBW w 0 0";
    let calm = "position fen W.W/.W./W../.....B/..W/W.B/B.B w 0 0";
    for (script, winner, reason) in [
        (format!("position fen {WON} w 0 0 moves b4-g7 xg4"), 0, 1),
        (format!("setoption name PiecesCount value 12\n{full}"), 1, 4),
        (format!("{calm} moves{} a7-d7", " a7-d7 g4-f4 d7-a7 f4-g4".repeat(2)), 2, 5),
        (format!("setoption name NMoveRule value 60\n{calm} 60"), 2, 8),
    ] {
        let out = talk(&format!("{script}\nd\n"));
        assert!(out.ends_with(&format!("winner: {winner}\noutcome_reason: {reason}\n")), "{out}");
    }
}

#[test]
fn takes_names_with_blanks_and_a_clock_that_has_run_out() {
    let out = talk(
        "setoption name Skill Level value 5\nsetoption name Move Time value 60\n\
         setoption  name\tMoveTime\tvalue 1\ngo\nsetoption name SkillLevel value 20\n\
         go wtime -250 btime 9000000\n",
    );
    assert!(!out.contains("info string"), "{out}");
    let depths = out.lines().filter_map(|it| it.strip_prefix("bestmove ")?.split(' ').nth(2));
    let depths: Vec<u32> = depths.map(|depth| depth.parse().unwrap()).collect();
    // With no time left, it stops at its first look at the clock.
    assert!(depths[0] <= 4 && depths[1] <= 4, "{out}");
}

#[test]
fn after_a_bad_position_nothing_answers_for_the_old_one() {
    let too_long = format!("startpos moves{}", " d6".repeat(1 << 19));
    for bad in ["startpos moves d6 d6", "fen nonsense", "", &too_long] {
        let out =
            talk(&format!("position startpos\nposition {bad}\nfen\nmoves\neval\ngo depth 1\n"));
        assert!(out.lines().all(|it| it.starts_with("info string error") || it == "bestmove none"));
        assert_eq!(best_moves(&out), ["none"]);
        assert_ne!(
            best_moves(&talk(&format!("position {bad}\nucinewgame\ngo depth 1\n"))),
            ["none"]
        );
    }
}

#[test]
fn with_a_seed_each_new_game_is_another_and_the_same_in_every_run() {
    let script = "ucinewgame\ngo depth 1\n".repeat(8);
    let script = format!("setoption name SkillLevel value 0\n{script}");
    let (out, again) = (talk(&script), talk(&script));
    assert_eq!(best_moves(&out), best_moves(&again));
    assert!(best_moves(&out).into_iter().collect::<HashSet<_>>().len() > 3, "{out}");
}

/// The JSON of each answer to a machine client.
fn machine_answers(script: &str) -> Vec<serde_json::Value> {
    let out = talk(&format!("setoption name StrictFailurePolicy value true\n{script}"));
    assert!(!out.contains("bestmove"), "{out}");
    let answers = out.lines().filter_map(|it| it.strip_prefix("info string sanmill_"));
    answers.map(|it| serde_json::from_str(it.split_once(' ').unwrap().1).unwrap()).collect()
}

#[test]
fn statejson_has_the_digests_that_sanmills_engine_gives() {
    let state = &machine_answers("position startpos moves d7 a1 g7 d1 a7\nstatejson\n")[0];
    let digests =
        ["/rules_identity/sha256", "/strict_referee_identity/semanticDigest", "/history_sha256"];
    let digests = digests.map(|path| &state.pointer(path).unwrap().as_str().unwrap()[..15]);
    assert_eq!(digests, ["3e62cb93a1e0afe", "sha256:0af7133c", "03eb007c7a37e8a"]);
    assert_eq!([&state["ruleset_id"], &state["action"]], ["nmm", "remove"]);
    assert_eq!(state["legal_actions"], serde_json::json!(["xd1", "xa1"]));
    assert_eq!([&state["action_token_count"], &state["logical_ply_count"]], [5, 4]);
}

#[test]
fn go_logical_gives_a_whole_ply_within_its_nodes() {
    let mill = "position startpos moves d7 a1 g7 b4";
    let answers = machine_answers(&format!(
        "{mill}\ngo logical nodes 500\ngo logical nodes 5\ngo logical\n{mill} a7\ngo logical nodes 500\n"
    ));
    assert_eq!(answers[0]["full_turn_actions"][0], "a7");
    assert!(answers[0]["model_action"]["capture"].is_string());
    assert!(answers[0]["total_nodes"].as_u64() <= Some(500));
    let codes: Vec<_> = answers[1..].iter().map(|it| &it["code"]).collect();
    let expected = [
        "logical_turn_budget_exhausted",
        "logical_go_protocol_error",
        "logical_turn_unstable_position",
    ];
    assert_eq!(codes, expected);
}

#[test]
fn a_strict_client_gets_errors_and_no_move() {
    let answers = machine_answers(
        "position startpos moves a7 bestmove\nposition startpos moves a7 a7\ngo\nstatejson\n",
    );
    let codes: Vec<_> = answers.iter().map(|it| &it["code"]).collect();
    let unavailable = "position_unavailable";
    assert_eq!(
        codes,
        ["position_history_truncated", "position_history_illegal_action", unavailable, unavailable]
    );
    assert_eq!(
        (&answers[0]["token"], &answers[1]["action_index"]),
        (&"bestmove".into(), &1.into())
    );
}

#[test]
fn lines_may_end_in_any_way() {
    for end in ["\n", "\r\n", "\r"] {
        let lines = ["position startpos moves a1 a7 d1 d7 c3", "", "go depth 2"];
        let out = talk(&lines.join(end));
        assert_eq!(best_moves(&out), ["g7"], "{out}");
        assert!(!out.contains("error"), "{out}");
    }
}
