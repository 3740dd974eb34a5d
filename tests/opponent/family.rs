//! The engine in the other games of the family.

use std::path::PathBuf;
use std::sync::LazyLock;

use merels::engine::{Coverage, Engine, Level, Tables};
use merels::review::BestLine;
use merels::{
    Database, Ending, FullBoard, Game, GameRules, Men, Morris, Outcome, RuleSet, Side, Solver,
    Variant,
};
use tempfile::TempDir;

use crate::trials::{at_the_brink, best_play, decided, play_out, winner};
use crate::{common, game, random_mover, rng};

fn rule_set(variant: Variant, men: u8, flying: bool, limit: &str) -> RuleSet {
    let mut morris = Morris::from(variant);
    morris.flying = flying;
    RuleSet::of(morris, Men::new(men).unwrap(), limit.parse().unwrap()).unwrap()
}

fn small_games() -> [RuleSet; 7] {
    let six = |rules: &[_]| RuleSet::from(Variant::Six).with(rules.iter().copied()).unwrap();
    [
        rule_set(Variant::Twelve, 3, true, "50"),
        rule_set(Variant::Lasker, 3, true, "8"),
        rule_set(Variant::Lasker, 3, false, "none"),
        rule_set(Variant::Nine, 3, false, "50"),
        rule_set(Variant::Six, 6, false, "50"),
        six(&[("shuttle", "barred"), ("protection", "never"), ("endgame_limit", "10")]),
        six(&[("hands", "5,6"), ("protection", "always"), ("double_mill", "each")]),
    ]
}

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = common::root(3, "50").join("family");
    small_games().into_iter().for_each(|rules| Solver::new(&root, rules).run().unwrap());
    root
});

fn perfect(rules: RuleSet) -> (Engine, Database) {
    let backing = Tables::new(&*ROOT).for_rules(rules).unwrap();
    let tables = Database::open(&*ROOT, rules).unwrap();
    (Engine::new(Level::Perfect).nodes(1000).tables(backing), tables)
}

#[test]
fn perfect_wins_what_is_won_and_holds_what_the_limit_saves() {
    for rules in small_games() {
        let ((engine, tables), mut rng, mut played) = (perfect(rules), rng(1), [0; 2]);
        for sector in rules.sectors().into_iter().cycle().take(150) {
            let Some((position, value)) = decided(&tables, sector, &mut rng) else { continue };
            let side = winner(&position, value);
            let won = at_the_brink(&tables, position, value, 0).unwrap_or(position);
            let saved = at_the_brink(&tables, position, value, 1).map(|it| (it, !side, None));
            for (start, own, result) in [(won, side, Some(side))].into_iter().chain(saved) {
                let mut game = Game::from_position(rules.into(), start).unwrap();
                let adversary = |game: &Game| best_play(&tables, &tables, game.position());
                assert_eq!(play_out(&mut game, &engine, own, adversary), result, "{start}");
                played[usize::from(result.is_none())] += 1;
            }
        }
        let has_limit = rules.draw_limit.plies().is_some();
        assert!(played[0] > 10 && (played[1] > 0) == has_limit, "{rules}: {played:?}");
    }
}

#[test]
fn perfect_gives_nothing_away_with_or_without_counted_placements() {
    for (rules, seed) in small_games().into_iter().cycle().zip(0..28) {
        let ((engine, tables), side) = (perfect(rules), Side::BOTH[seed as usize % 2]);
        let mut counted = GameRules::from(rules);
        counted.count_placements = seed >= 14;
        let mut game = Game::new(counted);
        let winner = play_out(&mut game, &engine.seed(seed), side, random_mover(seed));
        let start = tables.outcome(&rules.start()).unwrap();
        let promised = if side == Side::White { start } else { -start };
        assert!(winner != Some(!side) || promised == Outcome::Loss, "{game:?}");
    }
}

#[test]
fn the_tables_of_one_game_never_answer_for_another() {
    let tables = Tables::new(&*ROOT);
    let twelve = tables.for_rules(small_games()[0]).unwrap();
    for other in [rule_set(Variant::Nine, 3, true, "50"), rule_set(Variant::Twelve, 3, false, "20")]
    {
        assert_eq!(tables.for_rules(other).unwrap().coverage(), Coverage::Missing);
        let engine = Engine::new(Level::Perfect).nodes(100).tables(twelve.clone());
        assert_eq!(engine.choose(&Game::new(other.into())).unwrap().unwrap().value(), None);
    }
}

#[test]
fn each_level_beats_the_one_below_in_every_game() {
    // Most games of six men are drawn.
    for (variant, games) in [(Variant::Twelve, 12), (Variant::Lasker, 12), (Variant::Six, 40)] {
        let levels = [Level::Easy, Level::Normal].map(|level| Engine::new(level).depth(4));
        let [easy, normal] = levels;
        for (better, worse) in
            [(&normal, &easy), (&Engine::new(Level::Hard).nodes(10_000), &normal)]
        {
            let mut lead = 0;
            for seed in 0..games {
                let mut game = Game::new(RuleSet::from(variant).into());
                let side = Side::BOTH[seed as usize % 2];
                while game.ending().is_none() {
                    let engine = if game.position().turn() == side { better } else { worse };
                    game.play(engine.clone().seed(seed).choose(&game).unwrap().unwrap().mv)
                        .unwrap();
                }
                let winner = game.ending().and_then(Ending::winner);
                lead += winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
            }
            assert!(lead >= 2, "{} leads by {lead} in {variant}", better.level());
        }
    }
}

#[test]
fn a_search_knows_what_the_full_board_means() {
    for (rule, end) in [(FullBoard::Draw, None), (FullBoard::Loss, Some(1))] {
        let mut morris = Morris::from(Variant::Twelve);
        morris.full_board = rule;
        let rules = RuleSet::of(morris, Variant::Twelve.usual_men(), Default::default()).unwrap();
        let last = game(rules.into(), "WBW/BWB/WBW/BWBBWB/WBW/BWB/W.W b 0 1", "");
        let choice = Engine::new(Level::Normal).depth(2).choose(&last).unwrap().unwrap();
        assert!(
            matches!(choice.basis, merels::engine::Basis::Search { end_in, .. } if end_in == end),
            "{choice:?}"
        );
    }
}

#[test]
fn a_line_without_dtm_is_as_short_as_with_it_up_to_fifteen_plies() {
    let (exact, plain) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    for rules in [
        rule_set(Variant::Twelve, 3, false, "none"),
        rule_set(Variant::Lasker, 3, true, "none"),
        rule_set(Variant::Six, 5, false, "none"),
    ] {
        let [exact, plain] = [(&exact, true), (&plain, false)].map(|(root, dtm)| {
            Solver::new(root, rules).dtm(dtm).run().unwrap();
            Database::open(root, rules).unwrap()
        });
        let (mut rng, mut short) = (rng(3), 0);
        for sector in rules.sectors().into_iter().cycle().take(30) {
            let Some((start, value)) = decided(&exact, sector, &mut rng) else { continue };
            let (line, dtm) = (BestLine::new(&plain, &start).unwrap(), value.dtm().unwrap());
            assert_eq!(line.ending.winner(), Some(winner(&start, value)), "{start}");
            assert_eq!(line.shortest, dtm <= 15, "{start} in {rules}");
            assert!(!line.shortest || line.moves.len() == dtm as usize, "{start} in {rules}");
            assert_eq!(line.moves.len() <= 15, line.shortest, "{start} in {rules}");
            short += usize::from(line.shortest);
        }
        assert!(short > 3, "{short} in {rules}");
    }
}
