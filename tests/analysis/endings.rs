//! Words, marks and the decisive ply follow the game as it was played. The values stay the tables'.

use merels::notation::read_game;
use merels::{Database, Ending, GameRules, Men, Move, Outcome, Position, Side};
use serde_json::{Value, json};

use crate::common;
use crate::run::{Ran, four, sample, under};

/// White wins after placing, then shuffles into a repetition.
const SHUFFLED_AWAY: &str = "1. d2 b4 2. f4 d6 3. f6 d1 4. f2xb4 b4 5. b2xb4 b4 6. a4 d3 7. c4 e4 \
    8. d5 g4 9. c5 a7 10. c4-c3 d1-a1 11. c3-c4 a1-d1 12. c4-c3 d1-a1 13. c3-c4 a1-d1";
/// Whoever moves closes a mill and wins.
const RACE: &str = "WW./BB./.../W....B/.../.../... w 0 0 0";

/// A position and four plies that lead back to it, with White winning all the way.
fn won_cycle(tables: &Database) -> (Position, String) {
    let back = |mv: Move| Move::new(mv.to(), mv.from().unwrap(), None);
    let is_won = |at: Position| {
        tables.outcome(&at).unwrap() == [Outcome::Win, Outcome::Loss][at.turn() as usize]
    };
    let cycle = |start: Position| {
        start.legal_moves().into_iter().find_map(|white| {
            start.play(white).ok()?.legal_moves().into_iter().find_map(|black| {
                let moves = [white, black, back(white), back(black)];
                let end = moves
                    .iter()
                    .try_fold(start, |at, &mv| at.play(mv).ok().filter(|&at| is_won(at)))?;
                (end.with_quiet_plies(0) == start)
                    .then(|| moves.map(|mv| format!("{mv} ")).concat())
            })
        })
    };
    let starts = sample("none", 200, &["--sector", "4,4", "--outcome", "win"]);
    let mut starts = starts.iter().map(|text| text.parse().unwrap());
    starts.find_map(|start| Some((start, cycle(start)?))).unwrap()
}

fn errors(review: &Value) -> Vec<(u64, &str)> {
    let plies = review["plies"].as_array().unwrap().iter();
    let marks = plies.filter_map(|ply| ply["ply"].as_u64().zip(ply["judgement"].as_str()));
    marks.filter(|mark| mark.1 != "only_move").collect()
}

/// The game of `run` is drawn by repetition at ply `last`, which White's ply before it allowed. The
/// tables give that ply the outcome `after`.
fn check_repetition(run: impl Fn(&str) -> Ran, last: usize, after: &str) {
    let review = run("review").json();
    assert_eq!(errors(&review).last(), Some(&(last as u64 - 1, "misses_win")));
    assert_eq!(
        [&review["decisive_ply"], &review["ending"]["winner"]],
        [&json!(last - 1), &json!(null)]
    );
    let [slip, reply] = [&review["plies"][last - 2], &review["plies"][last - 1]];
    assert_eq!([&slip["after"], &slip["as_played"]["after"]], [after, "draw"]);
    assert_eq!([&reply["after"], &reply["as_played"]["after"]], ["loss", "draw"]);
    let comment = slip["comment"].as_str().unwrap();
    assert_eq!(comment.contains("allowing a draw by repetition"), after == "win", "{comment}");
    assert_eq!(slip["reason"]["kind"] == "repetition", after == "win");
    assert_eq!(review["summary"][0], format!("{}.", Ending::Repetition));
    let answer = run("probe").json();
    assert_eq!([&answer["outcome"], &answer["verdict"]], ["win", &Ending::Repetition.to_string()]);
}

#[test]
fn a_repetition_is_the_error_of_the_side_that_was_winning() {
    let (start, cycle) = won_cycle(&common::tables(4, "none"));
    let text = format!("{start}\n{}", cycle.repeat(2));
    for limit in ["none", "50"] {
        check_repetition(|command| four(limit, &[command, "-", "--json"], text.as_str()), 8, "win");
    }
    // A saved game states a greatest length, which is far off.
    let saved = format!("[MaxPlies \"300\"]\n{text}");
    check_repetition(|command| four("50", &[command, "-", "--json"], saved.as_str()), 8, "win");
    let early = four("none", &["probe", "-", "--json", "--ply", "8"], text.as_str()).json();
    assert!(early["verdict"].as_str().unwrap().starts_with("Draw by repetition"), "{early}");
    // Neither game was played under the rule, so the same moves only seem to allow a repetition.
    for text in [format!("[Repetition \"off\"]\n{text}"), format!("{text}{cycle}")] {
        let review = four("none", &["review", "-", "--json"], text).json();
        assert_eq!((errors(&review), &review["ending"]), (vec![], &json!(null)));
    }
}

#[test]
fn the_nine_men_game_is_drawn_at_its_last_ply() {
    let game = read_game(SHUFFLED_AWAY, Men::NINE).unwrap().to_game(GameRules::default()).unwrap();
    assert_eq!((game.moves().len(), game.ending()), (26, Some(Ending::Repetition)));
}

#[test]
fn a_repetition_as_sanmill_counts_it_ends_the_game() {
    // The position that the last placement leaves stands three times, and the game goes on by a ply.
    let text = "1. b4 d2 2. d6 f4 3. b6 d7 4. f6xf4 b2 5. f2 f4 6. g4 d3 7. d1 a7 8. g7 g1 9. e3 d5 \
        10. e3-e4 a7-a4 11. e4-e3 a4-a7 12. e3-e4 a7-a4 13. e4-e3 a4-a7 14. e3-e4 1/2-1/2";
    let record = read_game(text, Men::NINE).unwrap();
    let game = record.to_game(record.rules(GameRules::default())).unwrap();
    assert_eq!((game.moves().len(), game.ending()), (27, Some(Ending::Repetition)));

    // The same on four men: Black's last man is placed where a won cycle starts.
    let tables = common::tables(4, "none");
    let (start, cycle) = won_cycle(&tables);
    let board = start.board();
    let men = start.men(Side::Black);
    let last = (men - board.in_mills(men)).into_iter().next().unwrap();
    let mut before = start.setup();
    (before.men[1], before.hands[1], before.turn) = (men.without(last), 1, Side::Black);
    let before = before.validate(tables.rule_set()).unwrap();
    let text = format!("{before}\n{last} {}{}", cycle.repeat(2), &cycle[..5]);
    let review = four("none", &["review", "-", "--json"], text).json();
    assert_eq!(review["ending"]["reason"], "repetition");
    let (slip, judgement) = *errors(&review).last().unwrap();
    assert_eq!((slip % 2, judgement, &review["decisive_ply"]), (0, "misses_win", &json!(slip)));
    assert_eq!(review["notes"][0]["ply"], 10);
}

#[test]
fn a_record_from_sanmills_app_has_its_limit() {
    let text = |tags: &str| format!("[Site \"Sanmill\"] {tags}\n1. d6 f4 *");
    for (tags, limit) in [
        ("[Variant \"Nine Men's Morris\"]", 100),
        ("[Variant \"Lasker Morris\"]", 100),
        ("[NMoveRule \"30\"]", 30),
        ("[DrawLimit \"50\"]", 50),
    ] {
        let record = read_game(&text(tags), Men::NINE).unwrap();
        let rules = read_game(&record.to_string(), Men::NINE).unwrap().rules(GameRules::default());
        assert_eq!((rules.draw_limit.plies(), rules.max_plies), (Some(limit), None), "{tags}");
    }
    let review = |more: &[&str]| {
        under(&common::root(4, "50"), &[&["review", "-", "--men", "4"], more].concat(), text(""))
    };
    review(&[]).fails(3, "merels solve --men 4 --draw-limit 100");
    assert!(review(&["--draw-limit", "50"]).ok().contains("50-ply"));
}

#[test]
fn a_block_on_the_limits_last_ply_is_judged_as_the_record_has_it() {
    let game = ".BB/.W./.../W...W./.../.W./.BB w 0 0 45\n1. f4-g4 d7-a7 2. d6-d7 d1-a1 3. d2-d1";
    let ask = |command, text: String| four("50", &[command, "-", "--json"], text).json();
    for text in [format!("{game} 1/2-1/2"), format!("[Site \"Sanmill\"]\n{game}")] {
        let review = ask("review", text.clone());
        assert_eq!((&review["ending"]["reason"], errors(&review)), (&json!("draw_limit"), vec![]));
        assert_eq!(review["plies"][0]["as_played"]["before"], "draw");
        assert_eq!(ask("probe", text)["verdict"], Ending::DrawLimit.to_string());
    }
    assert_eq!(ask("review", format!("{game} 1-0"))["ending"]["reason"], "blocked");
}

#[test]
fn a_win_whose_capture_fits_but_whose_end_does_not_is_a_draw() {
    let far = &sample("none", 1, &["--outcome", "win", "--dtc", "1", "--dtm", "7-"])[0];
    let verdict = |plies| {
        let answer =
            four("50", &["probe", "-", "--json"], format!("[MaxPlies \"{plies}\"]\n{far}"));
        answer.json()["verdict"].as_str().unwrap().to_owned()
    };
    assert!(verdict(6).starts_with("Draw by the game's length"), "{}", verdict(6));
    assert!(verdict(40).ends_with("if the 40 plies that are left are enough"), "{}", verdict(40));
}

#[test]
fn no_words_claim_a_win_that_comes_too_late() {
    let far = &sample("none", 1, &["--sector", "4,4", "--outcome", "win", "--dtc", "5-"])[0];
    let first = four("50", &["probe", "--json", far], "").json()["moves"][0]["move"].take();
    let text = format!("[MaxPlies \"4\"]\n{far} {}", first.as_str().unwrap());
    for args in [
        &["review", "-"][..],
        &["review", "-", "--to", "html"],
        &["probe", "-", "--ply", "1"],
        &["probe", "-", "--ply", "1", "--traps"],
        &["probe", "-", "--ply", "1", "--svg"],
    ] {
        let words = four("50", args, text.as_str()).ok();
        assert!(!words.contains("wins (") && words.contains("draws"), "{args:?}: {words}");
    }
}

#[test]
fn a_win_that_the_games_length_cuts_off_is_missed() {
    let text = format!("[MaxPlies \"2\"]\n{RACE}\n1. a4-f6 g4-g7");
    for limit in ["none", "50"] {
        let review = four(limit, &["review", "-", "--json"], text.as_str()).json();
        assert_eq!(
            (errors(&review), &review["decisive_ply"]),
            (vec![(1, "misses_win")], &json!(1))
        );
        assert_eq!(review["summary"][0], format!("{}.", Ending::GameLength));
    }
    // A win that was always too far away is nobody's error.
    let (start, cycle) = won_cycle(&common::tables(4, "none"));
    let text = format!("[MaxPlies \"2\"]\n{start}\n{}", &cycle[..12]);
    let review = four("none", &["review", "-", "--json"], text).json();
    assert_eq!((errors(&review), &review["plies"][0]["before"]), (vec![], &json!("win")));
}

#[test]
fn a_stated_length_counts_before_the_game_reaches_it() {
    let far = &sample("none", 1, &["--sector", "4,4", "--outcome", "win", "--dtc", "3-"])[0];
    let text = format!("[MaxPlies \"2\"]\n{far}");
    for limit in ["none", "50"] {
        let answer = four(limit, &["probe", "-", "--json"], text.as_str()).json();
        assert_eq!(answer["outcome"], "win");
        assert!(answer["verdict"].as_str().unwrap().starts_with("Draw by the game's length"));
    }
}

#[test]
fn a_resignation_is_decided_by_an_error_only_if_the_game_was_lost() {
    let ask = |command, result: &str| {
        let text = format!("[Termination \"resignation\"]\n{RACE}\n1. a4-a1 {result}");
        four("none", &[command, "-", "--json"], text).json()
    };
    assert_eq!(ask("review", "0-1")["decisive_ply"], 1);
    let review = ask("review", "1-0");
    assert_eq!(review["decisive_ply"], json!(null));
    assert!(review["summary"][0].as_str().unwrap().contains("in a position that was not lost"));
    assert_eq!(ask("probe", "1-0")["ending"]["winner"], "white");
}

#[test]
fn a_limit_that_the_game_ran_past_marks_no_move() {
    let start = RACE.replace("0 0 0", "0 0 5");
    let review = |moves| four("6", &["review", "-", "--json"], format!("{start}\n{moves}")).json();
    let (stopped, went_on) = (review("1. a4-a1"), review("1. a4-a1 g4-f6xa1"));
    assert_eq!(errors(&stopped), [(1, "misses_win")]);
    assert_eq!((errors(&went_on), &went_on["decisive_ply"]), (vec![(1, "loses")], &json!(1)));
    assert_eq!([&went_on["plies"][0]["after"], &went_on["ending"]["winner"]], ["draw", "black"]);
}

#[test]
fn a_records_variations_are_judged() {
    let text = format!("{RACE}\n1. a4-g7xg4 (1. a4-a1 g4-f6xa1 (1... g4-g1))");
    let review = four("none", &["review", "-", "--json"], text.as_str()).json();
    let line = &review["plies"][0]["variations"][0];
    assert_eq!([&line[0]["judgement"], &line[1]["variations"][0][0]["judgement"]], ["loses"; 2]);
    assert_eq!((errors(&review), &review["decisive_ply"]), (vec![], &json!(null)));
    for (form, words) in [("text", "In a variation, White's 1. a4-a1"), ("pgn", "g4-g1??")] {
        let written = four("none", &["review", "-", "--to", form], text.as_str()).ok();
        assert!(written.contains(words), "{written}");
    }
}
