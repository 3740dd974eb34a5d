//! Perfect put on trial: from won positions that it must win, and saved ones that it must hold.
//!
//! Its adversary reads the tables directly and shares no code with it. The tests run these trials
//! on small games, and `benches/opponent.rs` on the whole one.

use merels::engine::Engine;
use merels::{Database, Game, Move, Outcome, Position, Sector, Setup, Side, Value};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// One of the arrangements of `sector`, each as likely as any other.
pub fn random_position(tables: &Database, sector: Sector, rng: &mut ChaCha8Rng) -> Position {
    let mut points = tables.rule_set().morris().board().ranks().concat();
    points.shuffle(rng);
    let [mover, other] = sector.men().map(usize::from);
    let men = [&points[..mover], &points[mover..][..other]].map(|it| it.iter().copied().collect());
    let with_mover = |turn: Side| {
        let mut setup = Setup { men, hands: sector.hands(), turn, ..Setup::default() };
        setup.men.rotate_left(turn as usize);
        setup.hands.rotate_left(turn as usize);
        setup.validate(tables.rule_set()).ok()
    };
    Side::BOTH.into_iter().find_map(with_mover).expect("every arrangement is a position")
}

/// The one with the greatest dtc of a few positions of `sector` that are won or lost and not over,
/// unless there are hardly any.
pub fn decided(
    tables: &Database,
    sector: Sector,
    rng: &mut ChaCha8Rng,
) -> Option<(Position, Value)> {
    let positions = (0..400).map(|_| random_position(tables, sector, rng));
    let valued = positions.map(|position| (position, tables.probe(&position).unwrap()));
    let decided = valued.filter(|(_, it)| it.outcome() != Outcome::Draw && it.dtc() != Some(0));
    decided.take(4).max_by_key(|(_, value)| value.dtc())
}

/// The side that wins a `position` of this `value`.
pub fn winner(position: &Position, value: Value) -> Side {
    if value.outcome() == Outcome::Win { position.turn() } else { !position.turn() }
}

/// `position` with the count at its last winning value, and `late` plies past that.
pub fn at_the_brink(
    tables: &Database,
    position: Position,
    value: Value,
    late: u32,
) -> Option<Position> {
    let limit = tables.rule_set().draw_limit.at(&position).plies()?;
    let count = limit - value.dtc()? + late;
    (count < limit).then(|| position.with_quiet_plies(count))
}

/// The adversary's move. It takes the best outcome by `tables`. Of the moves that draw there, it
/// takes the best by `pressing` with the count at zero: one that would win but for the limit.
pub fn best_play(tables: &Database, pressing: &Database, position: &Position) -> Move {
    let ranked = tables.moves(position).unwrap();
    if ranked[0].value.outcome() != Outcome::Draw {
        return ranked[0].mv;
    }
    let draws = |mv| ranked.iter().any(|it| it.mv == mv && it.value.outcome() == Outcome::Draw);
    let pressed = pressing.moves(&position.with_quiet_plies(0)).unwrap();
    pressed.into_iter().map(|it| it.mv).find(|&mv| draws(mv)).expect("a move draws")
}

/// One of the moves that lose most slowly by `distances`, which have dtm, or that win soonest.
pub fn longest_defence(distances: &Database, position: &Position, rng: &mut ChaCha8Rng) -> Move {
    let ranked = distances.moves(position).unwrap();
    let alike = ranked.iter().take_while(|it| it.value.dtm() == ranked[0].value.dtm());
    ranked[rng.random_range(0..alike.count())].mv
}

/// Plays `game` to its end, `engine` as `side` against `adversary`, and gives the winner.
pub fn play_out(
    game: &mut Game,
    engine: &Engine,
    side: Side,
    mut adversary: impl FnMut(&Game) -> Move,
) -> Option<Side> {
    loop {
        if let Some(ending) = game.ending() {
            return ending.winner();
        }
        let mv = if game.position().turn() == side {
            let choice = engine.choose(game).unwrap().expect("the game goes on");
            assert!(choice.value().is_some(), "a guess in {}", game.position());
            choice.mv
        } else {
            adversary(game)
        };
        game.play(mv).unwrap();
    }
}
