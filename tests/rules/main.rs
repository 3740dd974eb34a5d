//! The rules, through the public API: perft, each odd rule, and every ending.

mod family;
mod house;

use merels::{
    DrawLimit, Ending, Game, GameRules, IllegalMove, Impossible, Men, Move, Position, Sector,
    Setup, Side,
};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn play(game: &mut Game, moves: &str) {
    for mv in moves.split_whitespace() {
        game.play(mv.parse().unwrap()).unwrap_or_else(|error| panic!("{mv}: {error}"));
    }
}

fn game(start: &str, change: impl FnOnce(&mut GameRules)) -> Game {
    let mut rules = GameRules::default();
    change(&mut rules);
    Game::from_position(rules, position(start)).unwrap()
}

fn victims(start: &str, step: &str) -> Vec<String> {
    let moves = position(start).legal_moves().into_iter().map(|mv| mv.to_string());
    let mut victims: Vec<String> =
        moves.filter_map(|mv| Some(mv.strip_prefix(step)?.strip_prefix('x')?.into())).collect();
    victims.sort();
    victims
}

fn perft(position: &Position, depth: u32) -> usize {
    let moves = position.legal_moves();
    if depth == 1 {
        moves.len()
    } else {
        moves.iter().map(|&mv| perft(&position.play(mv).unwrap(), depth - 1)).sum()
    }
}

#[test]
fn perft_from_the_start() {
    let counts: Vec<usize> =
        (1..=6).map(|depth| perft(&Position::start(Men::NINE), depth)).collect();
    assert_eq!(counts, [24, 552, 12_144, 255_024, 5_140_800, 99_274_176]);
}

#[test]
fn nine_men_have_498_sectors_of_which_49_are_moving() {
    let sectors = Sector::all(Men::NINE);
    assert_eq!(
        (sectors.len(), sectors.iter().filter(|sector| !sector.is_placing()).count()),
        (498, 49)
    );
}

#[test]
fn a_double_mill_takes_one_man() {
    let start = ".WW/B../B../W...B./.../.B./W.. w 5 5";
    assert_eq!(victims(start, "a7"), ["b6", "c5", "d2", "f4"]);
    let after = position(start).play("a7xb6".parse().unwrap()).unwrap();
    assert_eq!((after.men(Side::Black).len(), after.turn()), (3, Side::Black));
}

#[test]
fn a_man_in_a_mill_is_safe_unless_all_are() {
    let one_loose = "WW./BBB/.../....../.../.B./... w 5 5";
    assert_eq!(victims(one_loose, "g7"), ["d2"]);
    let refusal = position(one_loose).play("g7xd6".parse().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "d6 is in a mill, take one of d2");
    assert_eq!(victims("WW./BBB/.../....../.../.../... w 5 5", "g7"), ["b6", "d6", "f6"]);
}

#[test]
fn the_last_placement_can_close_a_mill_and_win() {
    let mut game = game("W.W/BB./.../....../.../.W./... b 0 1", |_| {});
    play(&mut game, "f6xd2");
    assert_eq!(game.ending(), Some(Ending::TwoMen { winner: Side::Black }));
}

#[test]
fn a_side_can_be_blocked_right_after_placing() {
    let mut game = game("WWW/.B./.../WB..../.../.../B.. b 0 1", |_| {});
    play(&mut game, "g4");
    assert_eq!(game.ending(), Some(Ending::Blocked { winner: Side::Black }));
    assert!(matches!(game.play("a7-d7".parse().unwrap()), Err(IllegalMove::GameOver(_))));
}

#[test]
fn each_side_flies_by_itself() {
    let mut game = game("W.W/B.B/.../....../.../B.B/.W. w 0 0", |_| {});
    play(&mut game, "a7-e3");
    assert!(matches!(game.play("b6-c3".parse().unwrap()), Err(IllegalMove::NotAdjacent(..))));
}

#[test]
fn a_mill_counts_again_after_it_is_opened() {
    let mut game = game("WWW/B.B/.../....../.B./B.B/.W. w 0 0", |_| {});
    play(&mut game, "g7-g4 d3-c3");
    assert!(matches!(game.play("g4-g7".parse().unwrap()), Err(IllegalMove::CaptureOwed(_))));
    play(&mut game, "g4-g7xc3");
}

const OPEN_MILL: &str = "WW./B.B/.../.....W/.../B.B/.W. w 0 0";

#[test]
fn the_draw_limit_falls_on_its_last_ply_unless_that_captures() {
    for (quiet, mv, ending) in
        [(48, "d1-a1", None), (49, "d1-a1", Some(Ending::DrawLimit)), (49, "g4-g7xb6", None)]
    {
        let mut game = game(&format!("{OPEN_MILL} {quiet}"), |_| {});
        play(&mut game, mv);
        assert_eq!(game.ending(), ending, "{mv} after {quiet}");
    }
}

#[test]
fn a_block_on_the_last_ply_beats_the_limit() {
    let mut game = game("WWW/.B./.../WB..B./.../.../B.. b 0 0 49", |_| {});
    play(&mut game, "f4-g4");
    assert_eq!(game.ending(), Some(Ending::Blocked { winner: Side::Black }));
}

#[test]
fn the_third_repetition_draws_unless_it_is_turned_off() {
    for (repetition, ending) in [(true, Some(Ending::Repetition)), (false, None)] {
        let mut game = game(OPEN_MILL, |rules| rules.repetition = repetition);
        play(&mut game, "d1-a1 b2-d2 a1-d1 d2-b2 d1-g1 f2-d2 g1-d1");
        assert_eq!(game.ending(), None);
        play(&mut game, "d2-f2");
        assert_eq!(game.ending(), ending);
        game.undo();
        assert_eq!(game.ending(), None);
    }
}

#[test]
fn a_capture_puts_off_the_draw_by_length() {
    let mut game = game(OPEN_MILL, |rules| rules.max_plies = Some(1));
    play(&mut game, "g4-g7xb6");
    assert_eq!(game.ending(), None);
    play(&mut game, "b2-c3");
    assert_eq!(game.ending(), Some(Ending::GameLength));
}

#[test]
fn placements_count_toward_the_limit_only_when_asked() {
    for (counted, ending) in [(false, None), (true, Some(Ending::DrawLimit))] {
        let start = Position::start(Men::NINE).to_string();
        let mut game = game(&start, |rules| {
            (rules.draw_limit, rules.count_placements) = (DrawLimit::new(3).unwrap(), counted)
        });
        play(&mut game, "d6 f4 d2");
        assert_eq!(game.ending(), ending);
    }
}

#[test]
fn a_ply_can_be_played_in_two_parts() {
    let owing = position(OPEN_MILL).play_in_part("g4-g7".parse().unwrap()).unwrap();
    assert_eq!(owing.to_string(), "WWW/B.B/.../....../.../B.B/.W. w 0 0 0 x");
    assert!(owing.legal_moves().iter().all(|mv| matches!(mv, Move::Capture(_))));
    assert_eq!(
        owing.play("xb6".parse().unwrap()),
        position(OPEN_MILL).play("g4-g7xb6".parse().unwrap())
    );
}

#[test]
fn impossible_positions_name_their_cause() {
    let refusal = |text: &str| text.parse::<Setup>().unwrap().validate(Men::NINE).unwrap_err();
    assert!(matches!(
        refusal("WWW/WWW/WWW/W...../BBB/.../... w 0 0"),
        Impossible::TooManyMen(Side::White, 10, _)
    ));
    assert!(matches!(refusal("WW./.../.../....../BB./.../... w 0 0"), Impossible::TooFewMen(_)));
    assert!(matches!(
        refusal("W../.../.../....../.../.../... w 8 9"),
        Impossible::Hands(8, 9, Side::White)
    ));
    assert!(matches!(
        refusal(".../.../.../....../.../.../... b 8 9"),
        Impossible::NoManOnBoard(Side::White)
    ));
    assert!(matches!(refusal(&format!("{OPEN_MILL} 0 x")), Impossible::NoCaptureOwed(Side::White)));
}
