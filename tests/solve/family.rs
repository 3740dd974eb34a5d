//! The other games have their known counts, and keep tables and packs of their own.

use std::fs;

use merels::{Database, FullBoard, Men, Morris, PackContent, RuleSet, Solver, TableError, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use tempfile::TempDir;

use crate::values::has_counts;
use crate::{expect, merels, stats};

fn rules(variant: Variant, men: u8, flying: bool, limit: &str) -> RuleSet {
    let mut morris = Morris::from(variant);
    morris.flying = flying;
    RuleSet::of(morris, Men::new(men).unwrap(), limit.parse().unwrap()).unwrap()
}

fn solved(rules: RuleSet) -> (Database, TempDir) {
    let root = tempfile::tempdir().unwrap();
    Solver::new(&root, rules).dtm(rules.draw_limit.plies().is_none()).run().unwrap();
    (Database::open(&root, rules).unwrap(), root)
}

#[test]
fn every_game_has_its_known_counts_and_a_pack_that_answers_alike() {
    for (name, variant, men, flying, limit) in [
        ("twelve4", Variant::Twelve, 4, true, "8"),
        ("twelve4", Variant::Twelve, 4, true, "none"),
        ("lasker4", Variant::Lasker, 4, true, "8"),
        ("lasker4", Variant::Lasker, 4, true, "none"),
        ("nine4-noflying", Variant::Nine, 4, false, "50"),
        ("six6", Variant::Six, 6, false, "50"),
        ("six6", Variant::Six, 6, false, "none"),
        ("six6-flying", Variant::Six, 6, true, "50"),
    ] {
        let (tables, _root) = solved(rules(variant, men, flying, limit));
        has_counts(
            &tables,
            &fs::read_to_string(format!("data/{name}-limit-{limit}.counts.tsv")).unwrap(),
        );
        stats::are_borne_out(&tables);
        pack_answers_alike(&tables);
    }
}

fn pack_answers_alike(tables: &Database) {
    let (out, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
    let content = if tables.has_dtm() { PackContent::WithDtm } else { PackContent::WithDtc };
    tables.pack(&out, content, |_| {}).unwrap();
    let (pack, mut decided) = (Database::open(&out, tables.rule_set()).unwrap(), 0);
    for _ in 0..25 {
        let mut position = tables.rule_set().start();
        for _ in 0..30 {
            let (value, moves) =
                (tables.probe(&position).unwrap(), tables.moves(&position).unwrap());
            assert_eq!(
                (pack.probe(&position).unwrap(), &pack.moves(&position).unwrap()),
                (value, &moves),
                "{position}"
            );
            assert!(
                moves.first().is_none_or(|best| best.value.outcome() == value.outcome()),
                "{position}"
            );
            decided += usize::from(value.dtc().is_some());
            let Some(ranked) = moves.choose(rng) else { break };
            position = position.play(ranked.mv).unwrap();
        }
    }
    assert!(decided > 0, "{}", tables.rule_set());
}

#[test]
fn tables_of_one_game_never_answer_for_another() {
    let [nine, twelve] =
        [Variant::Nine, Variant::Twelve].map(|variant| rules(variant, 3, true, "50"));
    let (tables, root) = solved(twelve);
    assert!(matches!(tables.probe(&nine.start()), Err(TableError::Impossible(_))));
    assert!(matches!(Database::open(&root, nine), Err(TableError::Missing { .. })));

    fs::rename(root.path().join("twelve-men3-limit-50"), root.path().join("men3-limit-50"))
        .unwrap();
    let moved = Database::open(&root, nine).unwrap().probe(&nine.start());
    assert!(matches!(moved, Err(TableError::OtherRules { .. })));
}

#[test]
fn the_rule_for_a_full_board_makes_another_game_only_with_twelve_men() {
    let mut losing = Morris::from(Variant::Twelve);
    losing.full_board = FullBoard::Loss;
    let is_another = |men| {
        let usual = rules(Variant::Twelve, men, true, "50");
        RuleSet::of(losing, usual.men(), usual.draw_limit).unwrap() != usual
    };
    assert_eq!([11, 12].map(is_another), [false, true]);
}

#[test]
fn the_commands_name_the_game() {
    let root = tempfile::tempdir().unwrap();
    let run = |arguments: &str| merels(root.path(), arguments).output().unwrap();
    expect(run("stats --variant six --flying on"), 3, &["merels solve --variant six --flying on"]);
    expect(run("solve --variant six --men 7"), 2, &["6"]);
    expect(run("solve --variant six --men 4 --flying on"), 0, &["of memory", "of disk", "a draw"]);
    expect(run("tables"), 0, &["Six Men's Morris, flying on"]);
    expect(run("tables --json"), 0, &[r#""variant":"six""#, r#""flying":true"#]);
    expect(run("tables --remove --men 4 --draw-limit 50"), 3, &["no tables"]);
    expect(
        run("tables --remove --variant six --flying on --men 4 --draw-limit 50"),
        0,
        &["no tables"],
    );
}
