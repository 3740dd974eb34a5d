//! Perfect, on games small enough to solve here.

use std::collections::HashSet;

use merels::engine::{Engine, Level, Tables};
use merels::{
    Database, Game, GameRules, Men, Outcome, Position, RuleSet, Sector, Side, Solver, Value,
    Variant,
};

use crate::trials::{
    at_the_brink, best_play, decided, longest_defence, play_out, random_position, winner,
};
use crate::{common, perfect, random_mover, rng, rules};

/// Won or lost positions, from every sector in turn.
fn sample(tables: &Database, tries: usize) -> Vec<(Position, Value)> {
    let mut rng = rng(1);
    let mut sectors = Sector::all(tables.rule_set().men());
    sectors.extend(sectors.clone().iter().filter(|it| !it.is_placing()).cycle().take(60));
    let sectors = sectors.into_iter().cycle().take(tries);
    let sample: Vec<_> = sectors.filter_map(|sector| decided(tables, sector, &mut rng)).collect();
    assert!(sample.len() > tries / 5);
    sample
}

fn duel(engine: &Engine, tables: &Database, rules: GameRules, start: Position, side: Side) -> Game {
    let mut game = Game::from_position(rules, start).unwrap();
    play_out(&mut game, engine, side, |game| best_play(tables, tables, game.position()));
    game
}

fn won_by(game: &Game) -> Option<Side> {
    game.ending().unwrap().winner()
}

#[test]
fn wins_every_won_position_even_at_the_last_count() {
    let (tables, engine) = (common::tables(4, "50"), perfect(4, "50"));
    for (position, value) in sample(&tables, 200) {
        let start = at_the_brink(&tables, position, value, 0).unwrap_or(position);
        let side = winner(&position, value);
        assert_eq!(
            won_by(&duel(&engine, &tables, rules(4, "50"), start, side)),
            Some(side),
            "{start}"
        );
    }
}

#[test]
fn holds_what_only_the_limit_saves_from_its_own_tables_or_longer_ones() {
    let (tables, mut held) = (common::tables(4, "50"), 0);
    for (position, value) in sample(&tables, 200) {
        let Some(start) = at_the_brink(&tables, position, value, 1) else { continue };
        for engine in [perfect(4, "50"), perfect(4, "none").traps(false)] {
            let game = duel(&engine, &tables, rules(4, "50"), start, !winner(&position, value));
            assert_eq!(won_by(&game), None, "{start}");
        }
        held += 1;
    }
    assert!(held > 20, "{held}");
}

#[test]
fn with_dtm_it_takes_the_shortest_win_and_the_longest_defence() {
    let (tables, engine) = (common::tables(4, "none"), perfect(4, "none"));
    for (position, value) in sample(&tables, 200) {
        for side in Side::BOTH {
            let game = duel(&engine, &tables, rules(4, "none"), position, side);
            assert_eq!(Some(game.moves().len() as u32), value.dtm(), "{position}");
        }
    }
}

#[test]
fn without_dtm_it_passes_up_no_short_win_even_while_placing() {
    let (tables, engine, mut rng) = (common::tables(4, "none"), perfect(4, "50"), rng(3));
    let mut placing = 0;
    for sector in Sector::all(tables.rule_set().men()).into_iter().cycle().take(6000) {
        let position = random_position(&tables, sector, &mut rng);
        let value = tables.probe(&position).unwrap();
        if value.outcome() == Outcome::Win && value.dtm() <= Some(5) {
            let choice = engine
                .choose(&Game::from_position(rules(4, "50"), position).unwrap())
                .unwrap()
                .unwrap();
            let rest = tables.probe(&position.play(choice.mv).unwrap()).unwrap().dtm();
            assert_eq!(rest.map(|plies| plies + 1), value.dtm(), "{position}");
            assert_eq!(choice.value().unwrap().dtm(), value.dtm());
            placing += usize::from(position.is_placing() && value.dtm() > Some(1));
        }
    }
    assert!(placing > 20, "{placing}");
}

#[test]
fn gives_nothing_away_on_any_ply() {
    let tables = common::tables(4, "50");
    for seed in 0..20 {
        let (mut game, side) = (Game::new(rules(4, "50")), Side::BOTH[seed as usize % 2]);
        let engine = perfect(4, "50").seed(seed).traps(seed % 4 < 2);
        assert_ne!(play_out(&mut game, &engine, side, random_mover(seed)), Some(!side));
        for pair in game.positions().windows(2).filter(|pair| pair[0].turn() == side) {
            assert_eq!(tables.outcome(&pair[0]).unwrap(), -tables.outcome(&pair[1]).unwrap());
        }
    }
}

#[test]
fn traps_win_more_games_than_chance_does() {
    let easy = Engine::new(Level::Easy);
    let wins = |traps: bool| {
        let won = |&seed: &u64| {
            let (engine, easy) =
                (perfect(4, "50").seed(seed).traps(traps), easy.clone().seed(seed));
            let adversary = |game: &Game| easy.choose(game).unwrap().unwrap().mv;
            play_out(&mut Game::new(rules(4, "50")), &engine, Side::White, adversary).is_some()
        };
        (0..40).filter(won).count()
    };
    let (with, without) = (wins(true), wins(false));
    assert!(with > without + 5, "{with} against {without}");
}

#[test]
fn openings_vary_with_the_seed_and_with_nothing_else() {
    let start = Game::new(rules(4, "50"));
    let opening = |seed| perfect(4, "50").seed(seed).choose(&start).unwrap().unwrap().mv;
    assert!((0..30).map(opening).collect::<HashSet<_>>().len() >= 8);
    assert_eq!(opening(5), opening(5));
}

#[test]
fn counted_placements_use_up_the_plies_that_a_win_needs() {
    let (tables, engine, mut rng) =
        (common::tables(3, "50"), perfect(3, "50").traps(false), rng(4));
    let mut counted = rules(3, "50");
    counted.count_placements = true;
    let last =
        Sector::all(counted.rule_set().men()).into_iter().find(|it| it.hands() == [1, 0]).unwrap();
    let mut tried = 0;
    for _ in 0..1000 {
        let position = random_position(&tables, last, &mut rng);
        let best = tables.moves(&position).unwrap()[0];
        if best.value.outcome() != Outcome::Win || best.mv.capture().is_some() {
            continue;
        }
        let after = position
            .legal_moves()
            .into_iter()
            .map(|mv| tables.probe(&position.play(mv).unwrap()).unwrap());
        let dtc =
            after.filter(|it| it.outcome() == Outcome::Loss).filter_map(Value::dtc).min().unwrap();
        for (late, outcome) in [(0, Outcome::Win), (1, Outcome::Draw)] {
            let start = position.with_quiet_plies(49 - dtc + late);
            let choice =
                engine.choose(&Game::from_position(counted, start).unwrap()).unwrap().unwrap();
            assert_eq!(choice.value().unwrap().outcome(), outcome, "{start}");
        }
        let game =
            duel(&engine, &tables, counted, position.with_quiet_plies(49 - dtc), position.turn());
        assert_eq!(won_by(&game), Some(position.turn()));
        tried += 1;
    }
    assert!(tried > 5, "{tried}");
}

#[test]
fn a_win_counts_on_the_last_ply_of_the_game() {
    let (tables, engine) = (common::tables(4, "none"), perfect(4, "50"));
    for (position, value) in sample(&tables, 200).into_iter().filter(|it| it.1.dtm() <= Some(5)) {
        let (mut short, side) = (rules(4, "50"), winner(&position, value));
        short.max_plies = value.dtm();
        assert_eq!(
            won_by(&duel(&engine, &tables, short, position, side)),
            Some(side),
            "{position}"
        );
    }
}

/// Of endings with six men a side, in which the nearest capture is often not the way to the end.
#[test]
fn a_long_win_is_finished_in_time_against_the_longest_defence() {
    let root = tempfile::tempdir().unwrap();
    let six = |limit: &str| {
        let rules = RuleSet::of(Variant::Six.into(), Men::new(6).unwrap(), limit.parse().unwrap());
        let rules = rules.unwrap();
        Solver::new(&root, rules).dtm(limit == "none").run().unwrap();
        (rules, Database::open(&root, rules).unwrap())
    };
    let ((rule_set, tables), (_, distances), mut rng) = (six("50"), six("none"), rng(6));
    let backing = Tables::new(&root).for_rules(rule_set).unwrap();
    let engine = Engine::new(Level::Perfect).nodes(1).tables(backing);
    let mut sectors = rule_set.sectors();
    sectors.retain(|sector| !sector.is_placing());
    let mut too_slow_by_dtc = 0;
    for &sector in sectors.iter().cycle().take(4000) {
        let start = random_position(&tables, sector, &mut rng);
        let dtm = distances.probe(&start).unwrap().dtm();
        let Some(dtm) = dtm.filter(|dtm| dtm % 2 == 1 && (15..50).contains(dtm)) else { continue };
        let mut rules = GameRules::from(rule_set);
        rules.max_plies = Some(dtm + 6);
        let mut game = Game::from_position(rules, start).unwrap();
        while game.ending().is_none() {
            let by = if game.position().turn() == start.turn() { &tables } else { &distances };
            game.play(by.moves(game.position()).unwrap()[0].mv).unwrap();
        }
        if won_by(&game).is_none() && too_slow_by_dtc < 10 {
            too_slow_by_dtc += 1;
            let mut game = Game::from_position(rules, start).unwrap();
            let defence = |game: &Game| longest_defence(&distances, game.position(), &mut rng);
            let winner = play_out(&mut game, &engine, start.turn(), defence);
            assert_eq!(winner, Some(start.turn()), "{start}");
        }
    }
    assert_eq!(too_slow_by_dtc, 10);
}

#[test]
fn longer_tables_hold_all_that_they_do_not_call_lost_and_promise_no_more() {
    let (longer, own) = (common::tables(4, "50"), common::tables(4, "6"));
    let (engine, mut rng, mut held) = (perfect(4, "50").traps(false), rng(5), 0);
    for sector in Sector::all(own.rule_set().men()).into_iter().cycle().take(400) {
        let position = random_position(&own, sector, &mut rng);
        let value = longer.probe(&position).unwrap();
        if value.outcome() != Outcome::Loss || value.dtc() > Some(6) {
            let game = duel(&engine, &own, rules(4, "6"), position, position.turn());
            assert_ne!(won_by(&game), Some(!position.turn()), "{position}");
            held += 1;
        }
    }
    assert!(held > 200, "{held}");
}
