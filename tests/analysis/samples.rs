//! Samples by play, balanced and split, and the one schema of `export` and `probe --batch`.

use std::collections::HashSet;

use merels::sample::{Balance, Part, SampleError, Sampler};
use merels::{Database, Outcome, Phase, Position, RuleSet};

use crate::common;
use crate::run::{bare, four, sample};

fn draw(tables: &Database, sampler: Sampler, count: usize) -> Vec<Position> {
    sampler.draw(tables).unwrap().take(count).map(Result::unwrap).collect()
}

/// The same for a position's images and for its twin with colours swapped.
fn class(position: &Position) -> (Vec<Option<bool>>, [u8; 2]) {
    let mover = position.turn();
    let image = |points: Vec<_>| {
        points.into_iter().map(|point| position.owner(point).map(|side| side == mover)).collect()
    };
    let least = position.board().symmetries().into_iter().map(image).min();
    (least.unwrap(), [mover, !mover].map(|side| position.hand(side)))
}

#[test]
fn each_position_by_play_follows_from_an_earlier_one() {
    let tables = common::tables(4, "6");
    let positions = draw(&tables, Sampler::new(1).by_play(0.3).captures(true), 3000);
    let mut reached = HashSet::from([tables.rule_set().start()]);
    for position in &positions {
        assert!(reached.contains(&position.with_quiet_plies(0)), "{position}");
        for mv in position.legal_moves() {
            let first = mv.to().map_or(mv, |to| merels::Move::new(mv.from(), to, None));
            let after = [mv, first].map(|mv| position.play_in_part(mv).unwrap());
            reached.extend(after.map(|position| position.with_quiet_plies(0)));
        }
    }
    let distinct: HashSet<_> = positions.iter().map(|it| it.with_quiet_plies(0)).collect();
    assert_eq!(distinct.len(), 3000);
    assert!(positions.iter().any(Position::owes_capture));
    assert!(positions.iter().any(|position| position.quiet_plies() > 0));
}

#[test]
fn only_random_moves_leave_the_draw() {
    let tables = common::tables(4, "6");
    let decided = |share| {
        let positions = draw(&tables, Sampler::new(2).by_play(share), 2000);
        let outcomes = tables.batch(&positions, Database::outcome).unwrap();
        outcomes.into_iter().filter(|&outcome| outcome != Outcome::Draw).count()
    };
    assert_eq!(decided(0.0), 0);
    assert!(decided(1.0) > 0);
}

#[test]
fn a_balanced_sample_takes_each_kind_in_turn() {
    let tables = common::tables(4, "none");
    for sampler in [Sampler::new(3), Sampler::new(3).by_play(0.5)] {
        let positions = draw(&tables, sampler.clone().balance(Balance::Outcome), 90);
        let outcomes = tables.batch(&positions, Database::outcome).unwrap();
        assert_eq!(outcomes, [Outcome::Win, Outcome::Draw, Outcome::Loss].repeat(30));
        let positions = draw(&tables, sampler.balance(Balance::Phase), 90);
        let phases: Vec<_> = positions.iter().map(|it| it.phase(it.turn())).collect();
        assert_eq!(phases, [Phase::Placing, Phase::Moving, Phase::Flying].repeat(30));
    }
}

#[test]
fn no_twin_is_in_both_parts_whatever_the_seeds() {
    let tables = common::tables(4, "6");
    let classes = |sampler: Sampler| -> HashSet<_> {
        draw(&tables, sampler.by_play(0.5).phase(Phase::Placing), 2000).iter().map(class).collect()
    };
    let train = classes(Sampler::new(4).split(Part::Train, 0.3));
    assert!(train.is_disjoint(&classes(Sampler::new(5).split(Part::Test, 0.3))));
    assert!(!train.is_disjoint(&classes(Sampler::new(5))));

    let rows = |part| {
        let args = ["export", "--sector", "2,2,2,2", "--split", part, "--test-share", "0.25"];
        four("6", &args, "").ok().lines().count() as f64 - 1.0
    };
    let all = four("6", &["export", "--sector", "2,2,2,2"], "").ok().lines().count() as f64 - 1.0;
    assert_eq!(rows("train") + rows("test"), all);
    assert!((rows("test") / all - 0.25).abs() < 0.03);
}

#[test]
fn export_draws_what_the_library_draws_on_any_machine() {
    let flags = ["--seed", "7", "--by-play", "0.4", "--balance", "phase", "--split", "test"];
    let sampler = Sampler::new(7).by_play(0.4).balance(Balance::Phase).split(Part::Test, 0.1);
    let positions = draw(&common::tables(4, "6"), sampler, 60);
    let rows = sample("6", 60, &flags);
    assert_eq!(rows, positions.iter().map(Position::to_string).collect::<Vec<_>>());
    // Published samples are named by their seeds, so these rows may never change.
    assert_eq!(rows[59], ".../WB./..W/.W..../BBB/.../... w 0 0 2");
    assert_eq!(sample("6", 60, &["--seed", "7"])[59], "BB./.../.../...B../.WW/.W./.W. w 0 0 0");
}

#[test]
fn what_cannot_be_drawn_is_an_error() {
    let tables = common::tables(4, "6");
    let error = |sampler: Sampler| sampler.draw(&tables).err().unwrap().to_string();
    assert!(error(Sampler::new(0).by_play(f64::NAN)).contains("from 0 to 1"));
    assert!(error(Sampler::new(0).split(Part::Test, 0.0)).contains("no position meets"));
    let perfect = Sampler::new(0).by_play(0.0).balance(Balance::Outcome).patience(100);
    let drawn: Vec<_> = perfect.draw(&tables).unwrap().collect();
    assert!(
        matches!(&drawn[..], [Err(SampleError::TooRare { found: 0, kind, .. })] if kind.contains("win"))
    );
    bare(&["export", "--sample", "1", "--by-play", "20"], "").fails(2, "from 0 to 1");
}

#[test]
fn probe_writes_the_rows_of_export() {
    let conditions = ["--by-play", "0.5", "--captures"];
    let positions = sample("none", 300, &conditions).join("\n");
    for form in [&["--to", "csv"][..], &["--to", "csv", "--moves"], &["--to", "jsonl", "--moves"]] {
        let exported =
            four("none", &[&["export", "--sample", "300"], &conditions[..], form].concat(), "");
        let probed = four("none", &[&["probe", "--batch"], form].concat(), positions.clone());
        assert_eq!(probed.ok(), exported.ok());
    }
    let ran = four("none", &["probe", "--batch", "--to", "csv"], "start\nnonsense\nstart");
    let rows: Vec<_> = ran.out.lines().collect();
    assert_eq!((rows.len(), rows[2], rows[1]), (4, ",".repeat(11).as_str(), rows[3]));
    ran.fails(2, "line 2");
}

#[test]
fn a_batch_answers_in_the_given_order_and_names_its_first_bad_row() {
    let tables = common::tables(4, "none").with_cache_size(0);
    let mut positions = draw(&tables, Sampler::new(6).by_play(1.0).captures(true), 1000);
    let one_by_one: Vec<_> = positions.iter().map(|it| tables.probe(it).unwrap()).collect();
    assert_eq!(tables.batch(&positions, Database::probe).unwrap(), one_by_one);
    for row in [900, 17, 400] {
        positions[row] = RuleSet::default().start();
    }
    assert_eq!(tables.batch(&positions, Database::probe).unwrap_err().row, 17);
}
