//! Ranked draws, and the traps of a review, against plain probes.

use merels::notation::Record;
use merels::review::Review;
use merels::study::Ranking;
use merels::{Database, Game, Men, Move, Outcome, Position, RuleSet, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::common;
use crate::run::{four, under};

/// A small game of each kind, under a limit that short games reach.
pub fn family() -> impl Iterator<Item = Database> {
    let games = [(Variant::Nine, 4), (Variant::Twelve, 3), (Variant::Lasker, 3), (Variant::Six, 5)];
    games.into_iter().map(|(variant, men)| {
        let rules = RuleSet::of(variant.into(), Men::new(men).unwrap(), "6".parse().unwrap());
        common::tables_of(rules.unwrap())
    })
}

/// Each legal move with its outcome, by a plain probe of the position that it leads to.
pub fn probed(tables: &Database, position: &Position) -> Vec<(Move, Outcome)> {
    let goes_on = position.ending(tables.rule_set().draw_limit).is_none();
    let outcome = |mv| -tables.probe(&position.play(mv).unwrap()).unwrap().outcome();
    position.legal_moves().into_iter().filter(|_| goes_on).map(|mv| (mv, outcome(mv))).collect()
}

fn counted(tables: &Database, position: &Position) -> (u32, u32) {
    let replies = probed(tables, position);
    (replies.len() as u32, replies.iter().filter(|it| it.1 == Outcome::Loss).count() as u32)
}

/// Seeded games in which one move in eight is left to chance, and the others make no error.
pub fn games(tables: &Database, count: usize) -> Vec<Game> {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    let play = |_| {
        let mut game = Game::new(tables.rule_set().into());
        while game.ending().is_none() {
            let mut moves = probed(tables, game.position());
            let best = moves.iter().map(|it| it.1).max().unwrap();
            if rand::RngExt::random_range(&mut rng, 0..8) > 0 {
                moves.retain(|it| it.1 == best);
            }
            game.play(moves.choose(&mut rng).unwrap().0).unwrap();
        }
        game
    };
    (0..count).map(play).collect()
}

#[test]
fn the_counts_agree_with_plain_probes_of_every_reply() {
    for tables in family() {
        let (mut traps, mut endings) = (0, 0);
        for position in games(&tables, 6).iter().flat_map(Game::positions) {
            let moves = Ranking::new(&tables, position).unwrap().moves;
            let plain = tables.moves(position).unwrap();
            assert!(moves.iter().map(|it| it.value).eq(plain.iter().map(|it| it.value)));
            let mut shares = Vec::new();
            for ranked in plain {
                let it = moves.iter().find(|it| it.mv == ranked.mv).unwrap();
                let expected = (ranked.value, counted(&tables, &position.play(it.mv).unwrap()));
                assert_eq!(
                    (it.value, (it.replies.legal, it.replies.losing)),
                    expected,
                    "{position}"
                );
                endings += u32::from(it.replies.legal == 0);
            }
            for it in moves.iter().filter(|it| it.value.outcome() == Outcome::Draw) {
                shares.push(f64::from(it.replies.losing) / f64::from(it.replies.legal.max(1)));
                traps += u32::from(it.replies.losing > 0);
            }
            assert!(shares.iter().rev().is_sorted(), "{position}");
        }
        assert!(traps > 0 && endings > 0, "{}", tables.rule_set());
    }
}

#[test]
fn an_estimate_is_given_for_draws_alone_and_is_the_same_in_a_mirror() {
    let estimates = |game: &str| {
        let answer = four("none", &["probe", "--json", "--estimate", game], "").json();
        let mut all = Vec::new();
        for mv in answer["moves"].as_array().unwrap() {
            assert_eq!(mv["estimate"].is_object(), mv["outcome"] == "draw");
            all.extend(mv["estimate"]["opponent"].as_u64().zip(mv["estimate"]["mover"].as_u64()));
        }
        all.sort_unstable();
        all
    };
    let all = estimates("a7 d6 b4 f4 g1");
    assert_eq!(all, estimates("g7 d6 f4 b4 a1"));
    assert!(all[0] < all[all.len() - 1] && all[all.len() - 1].0 <= 100, "{all:?}");
}

#[test]
fn probe_counts_replies_only_on_request() {
    let three = |args: &[&str], input| {
        let rules = ["probe", "--men", "3", "--draw-limit", "none"];
        under(&common::root(3, "none"), &[&rules, args].concat(), input)
    };
    let answer = three(&["--json", "--traps", "a7 d7 b6"], "").json();
    let best = &answer["moves"][0];
    assert_eq!([&best["replies"], &best["losing_replies"]], [20, 19]);
    assert_eq!(best.get("estimate"), None);
    assert_eq!(three(&["--batch", "--traps"], "a7 d7 b6").json(), answer);
    assert_eq!(three(&["--json", "a7 d7 b6"], "").json()["moves"][0].get("replies"), None);
    assert_eq!(three(&["--json", "--traps", "a7 b6 d7 d6 g7xb6"], "").json()["moves"], json!([]));

    let text = three(&["--traps", "a7 d7 b6"], "").ok();
    assert!(text.contains("draws, 19 of 20 replies lose ") && !text.contains("estimate"), "{text}");
    let text = three(&["--estimate", "a7 d7 b6"], "").ok();
    let (exact, guessed) = text.split_once("the engine's estimate").unwrap();
    assert!(exact.contains("replies lose") && !guessed.contains("replies"), "{text}");
}

#[test]
fn a_review_marks_traps_and_the_moves_that_left_one_way_to_hold() {
    let mut seen = [false; 3];
    for tables in family() {
        for game in games(&tables, 12) {
            let review = Review::new(&tables, &Record::from(&game)).unwrap();
            let holding = |at: usize| {
                let moves = game.positions().get(at).map_or(Vec::new(), |it| probed(&tables, it));
                let is_drawn = moves.len() > 1 && moves.iter().all(|it| it.1 != Outcome::Win);
                let held = moves.into_iter().filter(|it| is_drawn && it.1 == Outcome::Draw);
                held.map(|it| it.0).collect::<Vec<_>>()
            };
            for (at, ply) in review.plies.iter().enumerate() {
                let is_drawn = ply.after == Outcome::Draw;
                let (legal, losing) = counted(&tables, &game.positions()[at + 1]);
                let sprung = review.plies.get(at + 1).is_some_and(|it| it.after == Outcome::Loss);
                if let Some(trap) = ply.trap {
                    assert!(is_drawn && 2 * losing >= legal);
                    assert_eq!(
                        (trap.replies.legal, trap.replies.losing, trap.sprung),
                        (legal, losing, sprung)
                    );
                    seen[0] = true;
                }
                if let Some(only) = ply.only_hold {
                    assert!(is_drawn && holding(at).len() > 1 && holding(at + 2) == [only]);
                    seen[1] = true;
                }
                seen[2] |= is_drawn && 2 * losing > legal && ply.trap.is_none();
            }
        }
    }
    assert_eq!(seen, [true; 3]);
}

#[test]
fn a_trap_is_told_in_words_and_in_the_pgn() {
    let six = common::six();
    let review = |form: &str, moves: &str| {
        let args = ["review", "-", "--variant", "six", "--to"];
        let words = under(six.root(), &[&args[..], &[form]].concat(), moves).ok();
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    // Two in a row leave one reply, but anybody sees it.
    assert!(!review("pgn", "1. c5 c4 2. c2 d3 3. e5 a5").contains('!'));
    let trap = "Black's 4… b2 sets a trap: 7 of 8 replies lose.";
    let pgn = review("pgn", "1. c5 c4 2. c2 d3 3. e5 a5 4. d2 b2 5. c1");
    assert!(pgn.contains(&format!("b2!? {{{trap} White falls into it.}}")), "{pgn}");
    assert!(pgn.contains("d2?! {After 4. d2 and the reply, White has only one way to hold: b4.}"));
    let text = review("text", "1. c5 c4 2. c2 d3 3. e5 a5 4. d2 b2");
    assert!(text.contains(trap) && text.contains("4… b2!?") && !text.contains("falls"), "{text}");
}
