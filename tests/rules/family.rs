//! The other games: their perft figures, and each rule in which they differ.

use merels::{
    DrawLimit, Ending, FullBoard, Game, GameRules, Impossible, Morris, Position, RuleSet, Side,
    Variant,
};

use crate::perft;

fn rules(variant: Variant, change: impl FnOnce(&mut Morris)) -> RuleSet {
    let mut morris = Morris::from(variant);
    change(&mut morris);
    RuleSet::of(morris, variant.usual_men(), DrawLimit::default()).unwrap()
}

fn position(rules: RuleSet, text: &str) -> Position {
    rules.morris().board().parse_setup(text).unwrap().validate(rules).unwrap()
}

fn after(position: Position, mv: &str) -> Option<Position> {
    position.play(position.board().parse_move(mv).ok()?).ok()
}

#[test]
fn every_game_has_its_known_perft_figures() {
    let rows: Vec<&str> = include_str!("../../data/perft.tsv").lines().skip(1).collect();
    assert!(rows.len() > 80);
    for row in rows {
        let [game, flags, start, depth, leaves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row} lacks a column")
        };
        let rules = match flags.split_once(' ') {
            Some(("--flying", flying)) => {
                rules(game.parse().unwrap(), |morris| morris.flying = flying == "on")
            }
            Some(("--men", men)) => RuleSet::new(men.parse().unwrap(), DrawLimit::NONE),
            _ => rules(game.parse().unwrap(), |_| {}),
        };
        assert_eq!(
            perft(&position(rules, start), depth.parse().unwrap()).to_string(),
            leaves,
            "{row}"
        );
    }
}

#[test]
fn the_games_have_the_published_numbers_of_sectors() {
    let sectors = |variant| RuleSet::from(variant).sectors().len();
    assert_eq!([Variant::Twelve, Variant::Lasker, Variant::Six].map(sectors), [1216, 3070, 131]);
}

#[test]
fn a_full_board_is_a_draw_or_a_loss_for_white() {
    let ending = |full_board| {
        let rules = rules(Variant::Twelve, |morris| morris.full_board = full_board);
        position(rules, "WBW/BWB/WBW/BWBBWB/WBW/BWB/WBW w 0 0 0").ending(DrawLimit::NONE).unwrap()
    };
    assert_eq!(ending(FullBoard::Draw), Ending::FullBoard);
    assert_eq!(ending(FullBoard::Loss).winner(), Some(Side::Black));
}

#[test]
fn in_lasker_a_slide_counts_toward_the_limit_and_a_placement_starts_afresh() {
    let start = position(Variant::Lasker.into(), "WW./.../BB./....B./.../.../... w 5 5 7");
    let quiet = |mv| after(start, mv).unwrap().quiet_plies();
    assert_eq!([quiet("a7-a4"), quiet("a1")], [8, 0]);
}

#[test]
fn in_lasker_three_men_in_all_fly() {
    let flies = |text| after(position(Variant::Lasker.into(), text), "a7-g1").is_some();
    assert!(flies("WW./.../BB./....B./.../.../... w 1 1 0"));
    assert!(!flies("WW./.W./BB./....B./.../.../... w 1 1 0"));
}

#[test]
fn only_twelve_has_diagonals() {
    let closes = |variant: Variant| {
        let start = position(variant.into(), "W../W../.../....BB/.../.../... w 7 7 0");
        after(start, "c5xf4").is_some()
    };
    assert_eq!([Variant::Twelve, Variant::Nine, Variant::Lasker].map(closes), [true, false, false]);
}

#[test]
fn a_position_belongs_to_one_game() {
    let twelve = RuleSet::from(Variant::Twelve).start();
    let as_nine = Game::from_position(GameRules::default(), twelve);
    assert!(matches!(as_nine, Err(Impossible::OtherGame { .. })));
    assert!(after(RuleSet::from(Variant::Six).start(), "g7").is_none());
}
