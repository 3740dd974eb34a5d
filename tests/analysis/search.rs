//! Counts by conditions, against plain probes of every arrangement.

use std::collections::HashSet;

use merels::{Database, Outcome, Position, Setup, Side, Variant};
use serde_json::json;

use crate::common;
use crate::run::{four, under};

/// Every arrangement of three white and four black men on Six's board, with White to move.
fn arrangements(tables: &Database) -> Vec<Position> {
    let points = Variant::Six.board().ranks().concat();
    let sets = |men| (0..1u32 << 16).filter(move |it| it.count_ones() == men);
    let set = |bits: u32| (0..16).filter(|at| bits >> at & 1 == 1).map(|at| points[at]).collect();
    let (mut setup, fours): (Setup, Vec<_>) = (Setup::default(), sets(4).collect());
    let pairs = sets(3)
        .flat_map(|own| fours.iter().filter(move |&it| it & own == 0).map(move |&it| [own, it]));
    let place = |men: [u32; 2]| {
        setup.men = men.map(set);
        setup.validate(tables.rule_set()).unwrap()
    };
    pairs.map(place).collect()
}

#[test]
fn counts_agree_with_plain_probes() {
    let tables = common::six();
    let short = common::tables_of(tables.rule_set().with_draw_limit("4".parse().unwrap()));
    let all = arrangements(&tables);
    let check = |conditions: &str, meets: &dyn Fn(&Position) -> bool| {
        let args = format!("export --variant six --sector 3,4 --count --json {conditions}");
        let count = under(tables.root(), &args.split(' ').collect::<Vec<_>>(), "").json();
        let expected = all.iter().filter(|it| meets(it)).count();
        assert!(
            expected > 0 && count["arrangements"] == expected,
            "{conditions}: {count}, not {expected}"
        );
    };
    let outcome = |position: &Position| tables.outcome(position).unwrap();
    let passed = |it: &Position| {
        Setup { turn: Side::Black, ..it.setup() }.validate(tables.rule_set()).unwrap()
    };
    check("--zugzwang", &|it| -outcome(&passed(it)) > outcome(it));
    check("--differs draw-limit=4", &|it| short.outcome(it).unwrap() != outcome(it));
    check("--dtc 3-6", &|it| {
        tables.probe(it).unwrap().dtc().is_some_and(|dtc| (3..=6).contains(&dtc))
    });
    check("--mover moves=0-2", &|it| {
        let slides = it.legal_moves().into_iter().map(|mv| (mv.from(), mv.to()));
        slides.collect::<HashSet<_>>().len() <= 2
    });
    check("--opponent open-mills", &|it| {
        passed(it).legal_moves().iter().any(|mv| mv.capture().is_some())
    });
    // The images of a side of the outer square are all eight lines.
    check("--pattern WBW/???/????/???/??? --outcome loss", &|it| {
        let lines = [
            "a5 c5 e5", "b4 c4 d4", "b2 c2 d2", "a1 c1 e1", "a5 a3 a1", "b4 b3 b2", "d4 d3 d2",
            "e5 e3 e1",
        ];
        let has = |(point, side): (&str, Side)| {
            it.men(side).into_iter().any(|man| man.to_string() == point)
        };
        let fits =
            |line: &&str| line.split(' ').zip([Side::White, Side::Black, Side::White]).all(has);
        outcome(it) == Outcome::Loss && lines.iter().any(fits)
    });

    let dtcs = all.iter().filter_map(|it| tables.probe(it).unwrap().dtc());
    let longest = dtcs.max();
    check("--longest", &|it| tables.probe(it).unwrap().dtc() == longest);
}

#[test]
fn a_sample_meets_the_conditions_and_bad_ones_are_named() {
    let tables = common::tables(4, "none");
    for position in crate::run::sample("none", 20, &["--zugzwang", "--phase", "moving"]) {
        assert!(tables.is_zugzwang(&position.parse().unwrap()).unwrap(), "{position}");
    }
    let count =
        |args: &[&str]| four("none", &[&["export", "--count", "--json"], args].concat(), "");
    assert_eq!(
        count(&["--sector", "3,3", "--mover", "Mills=2"]).json(),
        json!({"arrangements": 0, "classes": 0})
    );
    count(&["--pattern", "WW?"]).fails(2, "a sign for each point, as in ???/???/???/??????/");
    count(&["--pattern", "WX?"]).fails(2, "has 'X'");
    count(&["--mover", "wings"]).fails(2, "there is no feature \"wings\"");
    count(&["--differs", "draw-limit=none"]).fails(2, "the same rules");
    count(&["--differs", "draw-limit=77"]).fails(3, "merels solve");
}
