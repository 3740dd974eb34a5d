//! The levels that need no tables.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use merels::engine::{Basis, Engine, Level};
use merels::{Ending, Game, GameRules, Move, Outcome, Sector, Side};

use crate::trials::random_position;
use crate::{common, game, random_mover, rng, rules};

fn chosen(engine: &Engine, game: &Game) -> Move {
    engine.choose(game).unwrap().unwrap().mv
}

/// The points out of 20 that `engine` takes from `adversary`, with either side in turn.
fn points(engine: &Engine, mut adversary: impl FnMut(&Game, u64) -> Move) -> f64 {
    let mut play = |seed: u64| {
        let (mut game, side) = (Game::new(GameRules::default()), Side::BOTH[seed as usize % 2]);
        while game.ending().is_none() {
            let own_turn = game.position().turn() == side;
            let mv = if own_turn {
                chosen(&engine.clone().seed(seed), &game)
            } else {
                adversary(&game, seed)
            };
            game.play(mv).unwrap();
        }
        game.ending().unwrap().winner().map_or(0.5, |winner| f64::from(u8::from(winner == side)))
    };
    (0..20).map(&mut play).sum()
}

#[test]
fn each_level_beats_the_one_below() {
    let [easy, normal] = [Level::Easy, Level::Normal].map(|level| Engine::new(level).depth(4));
    let hard = Engine::new(Level::Hard).nodes(30_000);
    let mut random = random_mover(1);
    assert!(points(&easy, |game, _| random(game)) >= 15.0);
    assert!(points(&normal, |game, seed| chosen(&easy.clone().seed(seed), game)) >= 15.0);
    assert!(points(&hard, |game, seed| chosen(&normal.clone().seed(seed), game)) >= 15.0);
}

#[test]
fn easy_mostly_blocks_an_open_mill_but_not_always() {
    let game = game(GameRules::default(), "WW./.../.../....../.../.../B.. b 7 8", "");
    let blocks =
        |&seed: &u64| chosen(&Engine::new(Level::Easy).seed(seed), &game).to_string() == "g7";
    let blocked = (0..400).filter(blocks).count();
    assert!((360..400).contains(&blocked), "{blocked}");
}

#[test]
fn normal_looks_four_plies_ahead_and_no_further() {
    let choice = Engine::new(Level::Normal).depth(9).choose(&Game::new(GameRules::default()));
    assert!(matches!(choice.unwrap().unwrap().basis, Basis::Search { depth: 4, .. }));
}

#[test]
fn the_ends_that_a_search_sees_are_those_of_the_tables() {
    let (tables, mut rng, mut seen) = (common::tables(4, "none"), rng(2), 0);
    for sector in Sector::all(tables.rule_set().men()).into_iter().cycle().take(1500) {
        let position = random_position(&tables, sector, &mut rng);
        let game = Game::from_position(rules(4, "none"), position).unwrap();
        let Some(choice) = Engine::new(Level::Normal).depth(4).choose(&game).unwrap() else {
            continue;
        };
        let value = tables.probe(&position).unwrap();
        let sign = if value.outcome() == Outcome::Win { 1 } else { -1 };
        let expected = value.dtm().filter(|&dtm| dtm <= 4).map(|dtm| sign * dtm as i32);
        let Basis::Search { end_in, .. } = choice.basis else { panic!("Normal has no tables") };
        assert_eq!(end_in, expected, "{position}");
        seen += usize::from(expected.is_some());
    }
    assert!(seen > 50, "{seen}");
}

#[test]
fn hard_avoids_repetition_when_ahead_and_seeks_it_when_behind() {
    let board = "W.W/.W./W../.....B/..W/W.B/B.B";
    for seed in 0..5 {
        let hard = Engine::new(Level::Hard).seed(seed).nodes(20_000);
        let shuffle = "a7-d7 g4-f4 d7-a7 f4-g4 a7-d7 g4-f4 d7-a7";
        let mut behind = game(GameRules::default(), &format!("{board} w 0 0"), shuffle);
        behind.play(chosen(&hard, &behind)).unwrap();
        assert_eq!(behind.ending(), Some(Ending::Repetition));

        // The move that it likes best is made to be the one that repeats.
        let fresh = game(GameRules::default(), &format!("{board} w 0 0"), "");
        let liked = chosen(&hard, &fresh);
        let back = Move::new(liked.to(), liked.from().unwrap(), None);
        let after = fresh.position().play(liked).unwrap().to_string();
        let shuffle = format!("g4-f4 {back} f4-g4 {liked} g4-f4 {back} f4-g4");
        assert_ne!(chosen(&hard, &game(GameRules::default(), &after, &shuffle)), liked);
    }
}

#[test]
fn a_stopped_search_still_takes_a_man_and_a_finished_game_has_no_move() {
    let mut game = game(GameRules::default(), "WW./.../.../....../.../.../BB. w 7 7", "");
    let stopped =
        Engine::new(Level::Hard).time(Duration::MAX).stop_flag(Arc::new(AtomicBool::new(true)));
    assert!(chosen(&stopped, &game).capture().is_some());
    game.resign(Side::White);
    assert_eq!(stopped.choose(&game).unwrap(), None);
}

#[test]
fn every_level_pays_a_capture_that_is_owed() {
    let game = game(GameRules::default(), "WWW/.../.../....../.../B../B.. w 6 7 0 x", "");
    for &level in Level::ALL {
        assert!(matches!(chosen(&Engine::new(level).nodes(2000), &game), Move::Capture(_)));
    }
}

#[test]
fn every_step_reads_back_and_is_above_the_one_before() {
    let steps: Vec<Level> = (0..=30).map(|step| format!("Skill:{step}").parse().unwrap()).collect();
    assert!(steps.is_sorted_by(|a, b| a < b) && steps[29] < Level::Unbeatable);
    assert!(steps.iter().all(|level| level.to_string().parse() == Ok(*level)));
    assert_eq!(
        [3, 10, 20, 30].map(|it| steps[it].to_string()),
        ["easy", "normal", "hard", "perfect"]
    );
    assert!(["skill:31", "skill:", "skill:-1"].iter().all(|text| text.parse::<Level>().is_err()));
}

#[test]
fn an_upper_step_errs_now_and_then_but_never_by_an_open_mill() {
    let (root, rules) = (crate::common::root(4, "50"), crate::common::rule_set(4, "50"));
    let backing = merels::engine::Tables::new(root).for_rules(rules).unwrap();
    let (tables, mut rng, mut errors) = (backing.database().unwrap().clone(), crate::rng(1), 0);
    let engine = Engine::new(Level::skill(21).unwrap()).tables(backing).depth(1).traps(false);
    for sector in rules.sectors().into_iter().cycle().take(600) {
        let position = crate::trials::random_position(&tables, sector, &mut rng);
        let game = Game::from_position(rules.into(), position).unwrap();
        let Some(choice) = engine.choose(&game).unwrap() else { continue };
        let after = position.play(choice.mv).unwrap();
        if -tables.outcome(&after).unwrap() < tables.outcome(&position).unwrap() {
            errors += 1;
            assert!(after.legal_moves().iter().all(|mv| mv.capture().is_none()), "{position}");
        }
    }
    assert!((1..60).contains(&errors), "{errors}");
}
