//! The files in `stored/` are as the first release wrote them. Never write them again: a change
//! that cannot read them would break users' tables too. `game.pgn` is opened by the tests of `play`.

use std::path::Path;

use merels::verify::{Depth, Verifier};
use merels::{Database, Sector};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::common;
use crate::positions::random_position;

/// Checks that the three-men tables in the folder `name` are whole, and answer as fresh ones do.
fn open(name: &str, limit: &str) -> Database {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/stored").join(name);
    let fresh = common::tables(3, limit);
    let stored = Database::open(&root, fresh.rule_set()).unwrap();
    assert!(Verifier::new(&root, fresh.rule_set()).run(Depth::Checksums).unwrap().passed());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for sector in Sector::all(fresh.rule_set().men) {
        for round in 0..200 {
            let position = random_position(sector, &mut rng).with_quiet_plies(round % 10);
            assert_eq!(stored.outcome(&position).unwrap(), fresh.outcome(&position).unwrap());
            if stored.has_dtc() {
                assert_eq!(stored.moves(&position).unwrap(), fresh.moves(&position).unwrap());
            }
        }
    }
    stored
}

#[test]
fn tables_of_outcomes_dtc_and_dtm_open() {
    let (stored, fresh) = (open("tables", "none"), common::tables(3, "none"));
    assert!(stored.has_dtm());
    assert_eq!(stored.stats().unwrap(), fresh.stats().unwrap());
}

#[test]
fn a_pack_opens() {
    assert!(open("pack", "20").has_dtc());
}

#[test]
fn a_pack_of_outcomes_opens() {
    assert!(!open("outcomes", "20").has_dtc());
}
