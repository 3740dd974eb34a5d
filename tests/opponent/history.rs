//! Perfect in games whose best line leads through a position that has stood twice already.
//!
//! It is judged by a plain search of whole games, which leaves repetition to the referee.

use merels::{Database, Game, Move, Outcome, Position, Sector};

use crate::trials::{best_play, decided, play_out};
use crate::{common, perfect, rng, rules};

/// The true outcome for the mover. History can only turn the tables' outcome into a draw.
fn truth(tables: &Database, game: &mut Game) -> Outcome {
    let claimed = tables.outcome(game.position()).unwrap();
    if let Some(ending) = game.ending() {
        return ending.winner().map_or(Outcome::Draw, |_| Outcome::Loss);
    }
    if claimed == Outcome::Draw {
        return claimed;
    }
    let moves = tables.moves(game.position()).unwrap();
    let mut outcomes = moves
        .iter()
        .filter(|it| it.value.outcome() == claimed)
        .map(|it| after(tables, game, it.mv));
    let stands = match claimed {
        Outcome::Win => outcomes.any(|outcome| outcome == claimed),
        _ => outcomes.all(|outcome| outcome == claimed),
    };
    if stands { claimed } else { Outcome::Draw }
}

fn after(tables: &Database, game: &mut Game, mv: Move) -> Outcome {
    game.play(mv).unwrap();
    let outcome = -truth(tables, game);
    game.undo();
    outcome
}

fn back(mv: Move) -> Option<Move> {
    Some(Move::new(mv.to(), mv.from()?, None))
}

/// A game that has come to `position` with `count` quiet plies, having stood twice on the position
/// that is `plies` further along the best line. There is none if a mill gets in the way.
fn with_bar(tables: &Database, position: Position, plies: usize, count: u32) -> Option<Game> {
    let (mut barred, mut line) = (position, Vec::new());
    for _ in 0..plies {
        let mv = tables.moves(&barred).unwrap().first()?.mv;
        barred = barred.play(mv).unwrap();
        line.push(back(mv).filter(|_| mv.capture().is_none())?);
    }
    let quiet =
        |position: &Position| position.legal_moves().into_iter().rfind(|mv| mv.capture().is_none());
    let out = quiet(&barred)?;
    let reply = quiet(&barred.play(out).unwrap())?;
    let mut moves = vec![out, reply, back(out)?, back(reply)?];
    if plies % 2 == 1 {
        moves.extend([out, line.pop()?, back(out)?]);
    }
    moves.extend(line.rchunks(2).flatten());
    let start = barred.with_quiet_plies(count.checked_sub(moves.len() as u32)?);
    let mut game =
        Game::from_position(rules(3, &tables.rule_set().draw_limit.to_string()), start).unwrap();
    moves.into_iter().try_for_each(|mv| game.play(mv)).ok()?;
    game.ending().is_none().then_some(game)
}

/// Such games, each with at most three plies to spare under the limit, if there is one.
fn games(tables: &Database) -> impl Iterator<Item = Game> {
    let (sector, mut rng) = (Sector::all(tables.rule_set().men())[0], rng(7));
    (0..6000).filter_map(move |i| {
        let (position, value) = decided(tables, sector, &mut rng)?;
        let dtc = value.dtc().filter(|dtc| (4..=9).contains(dtc))?;
        with_bar(tables, position, 1 + i % 5, 50 - dtc - i as u32 % 4)
    })
}

#[test]
fn wins_round_a_repetition_and_escapes_by_one_exactly_where_that_can_be_done() {
    let (tables, engine) = (common::tables(3, "50"), perfect(3, "50").traps(false));
    let (mut detours, mut escapes, mut spoiled) = (0, 0, 0);
    for mut game in games(&tables).take(250) {
        let naive = tables.moves(game.position()).unwrap()[0];
        let outcome = truth(&tables, &mut game);
        let choice = engine.choose(&game).unwrap().unwrap();
        let context = format!("{} {:?}", game.positions()[0], game.moves());
        assert_eq!(choice.value().unwrap().outcome(), outcome, "{context}");
        assert!(after(&tables, &mut game, choice.mv) >= outcome, "{context}");
        match (naive.value.outcome(), outcome) {
            (Outcome::Win, Outcome::Win) => {
                detours += usize::from(after(&tables, &mut game, naive.mv) != outcome)
            }
            (Outcome::Win, _) => spoiled += 1,
            (_, Outcome::Draw) => escapes += 1,
            _ => {}
        }
    }
    assert!(detours > 0 && escapes > 0 && spoiled > 0, "{detours}, {escapes}, {spoiled}");
}

#[test]
fn with_no_limit_a_win_that_it_claims_is_one_that_it_gets() {
    let (tables, engine) = (common::tables(3, "none"), perfect(3, "none"));
    let mut won = 0;
    for mut game in games(&tables).take(150) {
        let side = game.position().turn();
        if engine.choose(&game).unwrap().unwrap().value().unwrap().outcome() == Outcome::Win {
            let adversary = |game: &Game| best_play(&tables, &tables, game.position());
            assert_eq!(play_out(&mut game, &engine, side, adversary), Some(side), "{game:?}");
            won += 1;
        }
    }
    assert!(won > 10, "{won}");
}
