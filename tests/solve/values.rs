//! The values are right: by the textbook solver, by known counts, and at the draw limit.

use merels::{Database, Outcome, Position, Sector, Solver, TableError};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::common::{rule_set, tables};
use crate::positions::random_position;
use crate::textbook::Textbook;

fn agrees_with_the_textbook(men: u8, limit: &str) {
    let (tables, sectors) = (tables(men, limit), Sector::all(rule_set(men, limit).men()));
    let textbook = Textbook::solve(tables.rule_set(), &sectors);
    for sector in sectors {
        let mut classes = 0;
        for (position, outcome, dtc) in textbook.values(sector) {
            let value = tables.probe(&position).unwrap();
            assert_eq!((value.outcome(), value.dtc()), (outcome, dtc), "{position}");
            classes += 1;
        }
        assert!(16 * classes >= sector.arrangements(), "{sector} was not covered");
    }
}

#[test]
fn three_men_agree_with_the_textbook_slot_by_slot() {
    agrees_with_the_textbook(3, "none");
    agrees_with_the_textbook(3, "1");
}

#[test]
fn four_men_under_a_limit_that_bites_agree_with_the_textbook_slot_by_slot() {
    agrees_with_the_textbook(4, "8");
}

#[test]
fn five_men_have_the_known_counts() {
    has_counts(&tables(5, "none"), include_str!("../../data/men5-limit-none.counts.tsv"));
}

pub fn has_counts(tables: &Database, known: &str) {
    let (stats, rows) = (tables.stats().unwrap(), known.lines().skip(1).collect::<Vec<_>>());
    assert_eq!(stats.len(), rows.len());
    for row in rows {
        let known: Vec<Option<u64>> = row.split('\t').map(|field| field.parse().ok()).collect();
        let is_it = |sector: Sector| {
            [sector.men(), sector.hands()]
                .concat()
                .into_iter()
                .map(|count| Some(count.into()))
                .eq(known[..4].iter().copied())
        };
        let found = stats.iter().find(|stats| is_it(stats.sector)).unwrap();
        assert_eq!([found.wins, found.draws, found.losses].map(Some), known[4..7], "{row}");
        for (by_distance, longest) in [&found.by_dtc, &found.by_dtm].into_iter().zip(&known[7..]) {
            assert!(longest.is_none_or(|longest| by_distance.len() as u64 == longest + 1), "{row}");
        }
        let with_dtm = if tables.has_dtm() { found.wins + found.losses } else { 0 };
        assert_eq!(found.by_dtm.iter().sum::<u64>(), with_dtm, "{row}");
    }
}

#[test]
fn a_win_stands_up_to_the_limit_and_no_further() {
    let (tables, mut rng) = (tables(4, "50"), ChaCha8Rng::seed_from_u64(1));
    let sector = Sector::all(tables.rule_set().men())[0];
    let mut decided = 0;
    for position in (0..500).map(|_| random_position(sector, &mut rng)) {
        let value = tables.probe(&position).unwrap();
        let Some(dtc) = value.dtc() else { continue };
        for (quiet, outcome) in [(50 - dtc, value.outcome()), (51 - dtc, Outcome::Draw)] {
            let late = position.with_quiet_plies(quiet);
            assert_eq!(tables.outcome(&late).unwrap(), outcome, "{late}");
            let best = tables.moves(&late).unwrap().first().map(|best| best.value);
            assert_eq!(best, (quiet < 50).then(|| tables.probe(&late).unwrap()), "{late}");
        }
        decided += 1;
    }
    assert!(decided > 400);
}

#[test]
fn finished_games_and_owed_captures_have_values() {
    let tables = tables(4, "50");
    for (position, outcome, dtc, moves) in [
        ("WWW/.B./.../WB...B/.../.../B.. w 0 0 50", Outcome::Loss, Some(0), 0),
        ("WWW/.B./.../.B..../.../.../... b 0 0", Outcome::Loss, Some(0), 0),
        ("WW./.B./.../WB...B/.../.../... w 0 0 50", Outcome::Draw, None, 0),
        ("WWW/.B./.../.B...B/.../.../... w 0 0 7 x", Outcome::Win, Some(1), 3),
    ] {
        let position: Position = position.parse().unwrap();
        let value = tables.probe(&position).unwrap();
        assert_eq!(
            (value.outcome(), value.dtc(), tables.moves(&position).unwrap().len()),
            (outcome, dtc, moves),
            "{position}"
        );
    }
}

#[test]
fn missing_and_impossible_are_different_errors() {
    let (root, rules) = (tempfile::tempdir().unwrap(), rule_set(4, "50"));
    assert!(matches!(Database::open(&root, rules), Err(TableError::Missing { .. })));
    Solver::new(&root, rules).up_to(merels::Men::new(3).unwrap()).run().unwrap();
    let (tables, start) = (Database::open(&root, rules).unwrap(), Position::start(rules.men()));
    assert!(!tables.is_complete());
    assert!(matches!(tables.probe(&start), Err(TableError::Missing { .. })));
    assert!(matches!(
        tables.probe(&Position::start(merels::Men::NINE)),
        Err(TableError::Impossible(_))
    ));

    // The same database finds what a later solve adds.
    Solver::new(&root, rules).run().unwrap();
    assert_eq!(tables.outcome(&start).unwrap(), Outcome::Draw);
}
