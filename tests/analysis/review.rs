//! `merels review`, on the three- and four-men games.

use merels::notation::{Record, read_game};
use merels::review::{Judgement, NoteKind, Review};
use merels::{Ending, Game, GameRules, Men, Outcome};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::common;
use crate::run::{bare, four, under};

/// With three men any mill wins, and White fails to block one.
const BLUNDERS: &str =
    "[Men \"3\"]\n[DrawLimit \"none\"]\n[White \"<b>Ann</b> & Co\"]\n1. a7 d7 2. b6 d6 3. g1";
/// Nobody threatens anything.
const SHUFFLE: &str = "W../W.B/W.B/W...B./.../.../..B w 0 0\n";

fn three(args: &[&str], game: &str) -> crate::run::Ran {
    under(&common::root(3, "none"), &[&["review", "-"], args].concat(), game)
}

#[test]
fn an_error_is_named_with_what_would_have_held_and_what_punishes_it() {
    let review = three(&["--json"], BLUNDERS).json();
    let ply = &review["plies"][4];
    assert_eq!(
        [&ply["ply"], &ply["move"], &ply["before"], &ply["after"], &ply["best"]],
        [&json!(5), &json!("g1"), &json!("draw"), &json!("loss"), &json!(["d5"])]
    );
    assert_eq!((&review["decisive_ply"], &review["rules"]["men"]), (&json!(5), &json!(3)));
    let text = three(&[], BLUNDERS).ok();
    for words in [
        "3 men, no draw limit",
        "White's 3. g1 loses in 2; d5 would have held.",
        "Black can punish it with 3… d5x",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn an_only_move_is_noticed_unless_it_is_a_plain_block() {
    let review = three(&["--json"], &BLUNDERS.replace("g1", "d5")).json();
    assert_eq!(
        [&review["plies"][4]["best"], &review["plies"][4]["judgement"]],
        [&json!(["d5"]), &json!(null)]
    );
    let args = ["review", "-", "--json", "--variant", "six"];
    let review = under(common::six().root(), &args, "1. e3 d3 2. c5 b4 3. e5 e1").json();
    assert_eq!(review["plies"][5]["judgement"], "only_move");
    assert_eq!(review["plies"][5]["comment"], "Black's 3… e1 is the only move that wins.");
}

#[test]
fn random_games_are_judged_as_the_tables_value_their_positions() {
    let tables = common::tables(4, "none");
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    let mut seen = Vec::new();
    for _ in 0..20 {
        let mut game = Game::new(GameRules::from(tables.rule_set()));
        while let Some(&mv) =
            game.legal_moves().choose(&mut rng).filter(|_| game.moves().len() < 60)
        {
            game.play(mv).unwrap();
        }
        let review = Review::new(&tables, &Record::from(&game)).unwrap();
        assert_eq!(review.plies.len(), game.moves().len());
        for (ply, pair) in review.plies.iter().zip(game.positions().windows(2)) {
            let after = |mv| -tables.outcome(&pair[0].play(mv).unwrap()).unwrap();
            assert_eq!((ply.before, ply.after), (tables.outcome(&pair[0]).unwrap(), after(ply.mv)));
            let mut keeping = pair[0].legal_moves();
            keeping.retain(|&mv| after(mv) == ply.before);
            assert!(
                keeping.len() == ply.best.len() && keeping.iter().all(|mv| ply.best.contains(mv))
            );
            assert_eq!(ply.judgement.is_some_and(Judgement::is_error), ply.after < ply.before);
            if review.decisive_ply == Some(ply.ply) && ply.after == Outcome::Loss {
                let mut sequel = Game::from_position(*game.rules(), pair[1]).unwrap();
                ply.punishment.iter().for_each(|&mv| sequel.play(mv).unwrap());
                assert_eq!(sequel.ending().and_then(Ending::winner), Some(!ply.side));
            }
            seen.extend(ply.judgement);
        }
        let annotated = review.annotated();
        assert_eq!(read_game(&annotated.to_string(), Men::NINE).as_ref(), Ok(&annotated));
        assert_eq!(Review::new(&tables, &annotated).unwrap().annotated(), annotated);
    }
    assert!([Judgement::Loses, Judgement::MissesWin].iter().all(|kind| seen.contains(kind)));
}

#[test]
fn a_game_that_ran_past_the_draw_rules_is_noted_and_judged_to_its_end() {
    let text =
        format!("[MaxPlies \"9\"]\n{SHUFFLE}{}a7-d7 g1-g4", "a7-d7 g1-d1 d7-a7 d1-g1 ".repeat(2));
    let tables = common::tables(4, "6");
    let review = Review::new(&tables, &read_game(&text, tables.rule_set().men()).unwrap()).unwrap();
    let notes: Vec<_> = review.notes.iter().map(|note| (note.ply, note.kind)).collect();
    assert_eq!(
        notes,
        [(6, NoteKind::DrawLimit), (8, NoteKind::Repetition), (9, NoteKind::GameLength)]
    );
    assert_eq!(
        review.plies.iter().map(|ply| ply.past_limit).collect::<Vec<_>>(),
        [[false; 6].as_slice(), &[true; 4]].concat()
    );
}

#[test]
fn past_the_limit_a_win_counts_again() {
    let late = |quiet: u32| {
        let text = format!("WW./BB./.../W....B/.../.../... b 0 0 {quiet}\ng4-g1");
        let review = four("6", &["review", "-", "--json"], text).json();
        review["plies"][0]["after"].clone()
    };
    // White's mill would come on ply 6, on ply 7, and with a fresh count.
    assert_eq!([late(4), late(5), late(6)], [json!("loss"), json!("draw"), json!("loss")]);
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let page = three(&["--to", "html"], BLUNDERS).ok();
    assert!(page.contains("<h1>&lt;b&gt;Ann&lt;/b&gt; &amp; Co against Black</h1>"));
    assert!(page.contains("<figure id=\"ply-5\"><svg") && page.contains("<svg class=\"chart\""));
    assert!(
        ["<b>", "<script", "http:", "https:", "src=\""]
            .iter()
            .all(|outside| !page.contains(outside))
    );
}

#[test]
fn each_game_of_a_file_is_reviewed() {
    let two = format!("{BLUNDERS} *\n{BLUNDERS} *");
    assert_eq!(three(&["--json"], &two).json_lines().len(), 2);
    assert_eq!(three(&["--to", "pgn"], &two).ok().matches("g1?? {").count(), 2);
    three(&["--to", "html"], &two).fails(2, "--game N");
    assert!(three(&["--to", "html", "--game", "2"], &two).ok().starts_with("<!doctype html>"));
}

#[test]
fn the_limit_asked_for_outranks_the_saved_one() {
    bare(&["review", "-"], BLUNDERS).fails(3, "--men 3 --draw-limit none");
    bare(&["review", "-", "--draw-limit", "40"], BLUNDERS).fails(3, "--men 3 --draw-limit 40");
}
