//! The commands on the other games of the family.

use merels::notation::{Reader, Record};
use merels::{FullBoard, Game, GameRules, Men, Morris, RuleSet, Solver, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::run::{bare, under};

fn random_game(rule_set: RuleSet, rng: &mut ChaCha8Rng) -> Game {
    let mut rules = GameRules::from(rule_set);
    rules.max_plies = Some(80);
    let mut game = Game::new(rules);
    while let Some(&mv) = game.legal_moves().choose(rng) {
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn reported_games_reach_their_positions() {
    let twelve = "f6 b2 f2 f4 a7 b6 b4 e3 a4 c4 a1xc4 c4 d1 e5 g1xe5 c5 e5 c3xf6 d3 d2 f6 g4 e4";
    for (variant, list, position) in [
        ("twelve", twelve, "W../B.W/B.W/WWBWBB/BWB/BBW/WWW b 0 1 0\n"),
        ("lasker", "d1 g7 d1-d2 f4", "..B/.../.../....B./.../.W./... w 9 8 0\n"),
        ("six", "c4 d3", ".../.W./..B./.../... w 5 5 0\n"),
    ] {
        let convert = |to| bare(&["convert", "-", "--variant", variant, "--to", to], list).ok();
        assert_eq!(convert("position"), position);
        assert_eq!(bare(&["convert", "-", "--to", "position"], convert("pgn")).ok(), position);
    }
    bare(&["convert", "-"], twelve).fails(2, "another game");
    bare(&["convert", "-", "--variant", "six", "--to", "sanmill-fen"], "c4").fails(2, "no board");
}

#[test]
fn a_record_of_any_game_reads_back_the_same() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for &variant in Variant::ALL {
        for (men, flying, full_board) in [
            (variant.usual_men(), true, FullBoard::Draw),
            (variant.most_men(), false, FullBoard::Loss),
            (Men::new(4).unwrap(), true, FullBoard::Draw),
        ] {
            let mut morris = Morris::from(variant);
            (morris.flying, morris.full_board) = (flying, full_board);
            let rule_set = RuleSet::of(morris, men, "30".parse().unwrap()).unwrap();
            let whole = random_game(rule_set, &mut rng);
            for (first, &start) in whole.positions().iter().enumerate() {
                let mut game = Game::from_position(*whole.rules(), start).unwrap();
                whole.moves()[first..].iter().for_each(|&mv| game.play(mv).unwrap());
                let saved = Record::from(&game).to_string();
                let record = Reader::new(RuleSet::default()).game(&saved).expect(&saved);
                assert_eq!((record.rule_set(), record.to_string()), (rule_set, saved));
                assert_eq!(record.to_game(record.rules(GameRules::default())).unwrap(), game);
            }
        }
    }
}

#[test]
fn each_game_is_probed_reviewed_drawn_and_exported_by_its_own_tables() {
    let (root, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(4));
    for (variant, men, edges) in
        [(Variant::Twelve, 3, 40), (Variant::Lasker, 3, 32), (Variant::Six, 4, 20)]
    {
        let rule_set =
            RuleSet::of(variant.into(), Men::new(men).unwrap(), Default::default()).unwrap();
        Solver::new(&root, rule_set).run().unwrap();
        let tables = merels::Database::open(&root, rule_set).unwrap();
        let game = random_game(rule_set, &mut rng);
        let run = |args: &[&str]| under(root.path(), args, Record::from(&game).to_string());

        let review = run(&["review", "-", "--json"]).json();
        for (ply, position) in game.positions()[..game.moves().len()].iter().enumerate() {
            assert_eq!(
                review["plies"][ply]["before"],
                tables.outcome(position).unwrap().to_string()
            );
        }
        let standard = crate::common::tables(3, "none");
        assert!(merels::review::Review::new(&standard, &Record::from(&game)).is_err());
        let answer = run(&["probe", "-", "--ply", "3", "--json"]).json();
        assert_eq!(
            answer["moves"].as_array().unwrap().len(),
            game.positions()[2].legal_moves().len()
        );
        for picture in
            [run(&["probe", "-", "--svg"]).ok(), run(&["review", "-", "--to", "html"]).ok()]
        {
            let board = picture.split("stroke-width=\"2\" d=\"").nth(1).unwrap();
            assert_eq!(board.split('"').next().unwrap().matches('L').count(), edges);
            assert!(picture.contains(variant.title().split(' ').next().unwrap()));
        }
        assert_eq!(run(&["probe", "-"]).ok().contains('\\'), variant == Variant::Twelve);

        let flags = ["--variant", &variant.to_string(), "--men", &men.to_string()];
        let rows =
            run(&[&["export", "--json", "--sample", "200"], &flags[..]].concat()).json_lines();
        assert_eq!(rows.len(), 200);
        for row in rows {
            let position =
                Reader::only(rule_set).position(row["position"].as_str().unwrap()).unwrap();
            assert_eq!(row["outcome_for_mover"], tables.outcome(&position).unwrap().to_string());
            assert_eq!(row["rules_variant"], flags[1]);
        }
    }
}
