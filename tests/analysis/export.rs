//! `merels export`, on the four-men game.

use std::collections::{HashMap, HashSet};

use merels::Position;

use crate::common;
use crate::run::{bare, four, sample, under};

type Row = HashMap<String, String>;

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn export(args: &[&str]) -> Vec<Row> {
    rows(&four("none", &[&["export"], args].concat(), "").ok())
}

#[test]
fn each_row_says_what_the_tables_say_and_under_which_rules() {
    let tables = common::tables(4, "none");
    let rows = export(&["--sample", "500"]);
    assert_eq!(rows.len(), 500);
    for row in rows {
        let position: Position = row["position"].parse().unwrap();
        let (value, mover) = (tables.probe(&position).unwrap(), position.turn());
        let plies = |plies: Option<u32>| plies.map(|plies| plies.to_string()).unwrap_or_default();
        for (column, expected) in [
            ("mover", mover.to_string().to_lowercase()),
            ("mover_men_in_hand", position.hand(mover).to_string()),
            ("opponent_men_on_board", position.men(!mover).len().to_string()),
            ("outcome_for_mover", value.outcome().to_string()),
            ("dtc_plies", plies(value.dtc())),
            ("dtm_plies", plies(value.dtm())),
            ("rules_men_per_side", "4".into()),
            ("rules_draw_limit_plies", "none".into()),
        ] {
            assert_eq!(row[column], expected, "{column} of {position}");
        }
    }
}

#[test]
fn the_classes_of_a_sector_add_up_to_its_arrangements() {
    let arrangements = 276 * 22;
    let classes = export(&["--sector", "1,2,3,2"]);
    assert_eq!(
        classes
            .iter()
            .map(|row| row["arrangements_in_class"].parse::<usize>().unwrap())
            .sum::<usize>(),
        arrangements
    );
    let positions = |args: &[&str]| {
        let rows = export(&[&["--sector", "1,2,3,2"], args].concat());
        assert_eq!(rows.len(), arrangements);
        rows.iter().map(|row| row["position"].clone()).collect::<HashSet<_>>()
    };
    assert_eq!(positions(&["--all-arrangements"]).len(), arrangements);
    assert_eq!(positions(&["--sample", "99999"]), positions(&["--all-arrangements"]));
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let long = sample("none", 3000, &["--seed", "7"]);
    assert_eq!(sample("none", 10, &["--seed", "7"]), long[..10]);
    assert_ne!(sample("none", 10, &["--seed", "8"]), long[..10]);
    assert_eq!(long.iter().collect::<HashSet<_>>().len(), long.len());
}

#[test]
fn conditions_choose_the_rows() {
    let rows = export(&[
        "--sample",
        "50",
        "--phase",
        "flying",
        "--opponent-men",
        "4",
        "--outcome",
        "win",
        "--dtc",
        "3-5",
    ]);
    assert_eq!(rows.len(), 50);
    for row in rows {
        assert_eq!(
            [&row["mover_men_on_board"], &row["opponent_men_on_board"], &row["outcome_for_mover"]],
            ["3", "4", "win"]
        );
        assert!(["3", "4", "5"].contains(&row["dtc_plies"].as_str()));
    }
}

#[test]
fn a_puzzle_has_exactly_one_good_move() {
    for (conditions, outcome) in
        [(["--win-in", "5"].as_slice(), "win"), (&["--puzzles", "--outcome", "draw"], "draw")]
    {
        let rows = export(&[&["--sample", "30", "--moves"], conditions].concat());
        let puzzles: Vec<_> = rows.chunk_by(|a, b| a["position"] == b["position"]).collect();
        assert_eq!(puzzles.len(), 30);
        for moves in puzzles {
            assert_eq!(
                moves.len(),
                moves[0]["position"].parse::<Position>().unwrap().legal_moves().len()
            );
            let good: Vec<_> =
                moves.iter().filter(|row| row["move_outcome_for_mover"] == outcome).collect();
            assert!(moves.len() > 1 && good.len() == 1 && good[0]["move"] == good[0]["solution"]);
            assert!(good[0]["puzzle"].ends_with(if outcome == "win" {
                "wins in 5"
            } else {
                "holds the draw"
            }));
        }
    }
}

#[test]
fn conditions_that_cannot_be_met_are_errors() {
    bare(&["export", "--sector", "2,2"], "").fails(2, "no such sector");
    bare(&["export", "--sample", "1", "--phase", "flying", "--mover-men", "4"], "")
        .fails(2, "no sector has");
    bare(&["export", "--sample", "1", "--dtc", "5-3"], "").fails(2, "expected N, N-M");
    four("6", &["export", "--sample", "1", "--win-in", "3"], "").fails(3, "--dtm");
    four(
        "none",
        &["export", "--sample", "1", "--dtc", "0", "--by-play", "0", "--patience", "10"],
        "",
    )
    .fails(1, "found 0 of 1");
}

#[test]
fn rare_positions_are_all_found_in_the_order_that_patience_would_find_them() {
    let (solved, pack) = (common::root(4, "none"), tempfile::tempdir().unwrap());
    four("none", &["pack", "--dtm", pack.path().to_str().unwrap()], "").ok();
    let sample = |root: &std::path::Path, conditions: &str| {
        let words = format!("export --men 4 --draw-limit none --sample {conditions}");
        under(root, &words.split(' ').collect::<Vec<_>>(), "").ok()
    };
    // Stored tables, and those that a solve or a pack derives.
    for conditions in [
        "40 --sector 3,4,1,0 --outcome win --patience",
        "40 --sector 3,3 --dtc 25- --outcome loss --split train --patience",
        "30 --sector 2,3,1,0 --dtm 21- --patience",
        "20 --sector 3,4 --dtc 9- --patience",
        "20 --sector 1,3,2,1 --outcome win --patience",
    ] {
        let patient = sample(&solved, &format!("{conditions} 5000000"));
        assert!(rows(&patient).len() >= 20, "{conditions}");
        for root in [&solved, pack.path()] {
            assert_eq!(sample(root, &format!("{conditions} 1")), patient, "{conditions}");
        }
    }
    let stats = common::tables(4, "none").stats().unwrap();
    let losses = stats.iter().find(|it| (it.sector.men(), it.sector.hands()) == ([4, 4], [0, 0]));
    let all = rows(&sample(&solved, "1000 --sector 4,4 --outcome loss"));
    assert_eq!(all.len() as u64, losses.unwrap().losses);
}

#[test]
fn a_pack_of_outcomes_has_labels_and_reviews_but_no_lines() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack");
    let on = |root, args: &[&str]| {
        under(
            root,
            &[args, &["--men", "3", "--draw-limit", "none"]].concat(),
            "1. a7 d7 2. b6 d6 3. g1",
        )
    };
    let root = common::root(3, "none");
    on(&root, &["pack", pack.to_str().unwrap(), "--outcomes-only"]).ok();
    assert!(
        rows(&on(&pack, &["export", "--sample", "50"]).ok())
            .iter()
            .all(|row| row["dtc_plies"].is_empty())
    );
    assert!(on(&pack, &["review", "-"]).ok().contains("g1 loses; d5 would have held"));
    on(&pack, &["export", "--sample", "1", "--dtc", "1"]).fails(3, "outcomes alone");
    on(&pack, &["line", "-"]).fails(3, "outcomes alone");
}

#[test]
fn conditions_that_nothing_can_meet_are_refused_at_once() {
    let export = ["export", "--sample", "1"];
    crate::run::bare(&[&export[..], &["--dtc", "51-"]].concat(), "").fails(1, "limit of 50");
    for conditions in [
        &["--dtc", "200-"][..],
        &["--dtm", "250-"],
        &["--win-in", "8"],
        &["--outcome", "win", "--dtc", "0"],
        &["--dtc", "9", "--dtm", "1-8"],
    ] {
        let ran = four("none", &[&export[..], conditions].concat(), "");
        assert_eq!(ran.out, "");
        ran.fails(1, "no position meets these conditions");
    }
    // A script that goes through the sectors must not stop at one that has no such position.
    let sector = four("none", &["export", "--sector", "3,3", "--dtc", "200-"], "").ok();
    assert!(sector.starts_with("position,") && sector.lines().count() == 1, "{sector}");
}
