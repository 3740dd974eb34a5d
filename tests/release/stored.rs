//! The files in `stored/` are as the first release of each format wrote them. Never write them
//! again: a change that cannot read them would break users' tables too. `game.pgn` is opened by the
//! tests of `play`.

use std::fs;
use std::path::{Path, PathBuf};

use merels::verify::{Depth, Verifier};
use merels::{Database, PackContent, Pocket, Sector, Solver};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::common;
use crate::positions::random_position;

/// The root called `name`, in each version of the format.
fn roots(name: &str) -> [PathBuf; 3] {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/stored");
    ["version-1", "version-2", "version-3"].map(|version| stored.join(version).join(name))
}

/// Checks that the three-men tables under `root` are whole, and answer as fresh ones do.
fn open(root: &Path, limit: &str) -> Database {
    let fresh = common::tables(3, limit);
    let stored = Database::open(root, fresh.rule_set()).unwrap();
    assert!(Verifier::new(root, fresh.rule_set()).run(Depth::Checksums).unwrap().passed());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for sector in Sector::all(fresh.rule_set().men()) {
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
    for root in roots("tables") {
        let (stored, fresh) = (open(&root, "none"), common::tables(3, "none"));
        assert!(stored.has_dtm());
        assert_eq!(stored.stats().unwrap(), fresh.stats().unwrap());
    }
}

#[test]
fn a_solve_completes_old_tables_which_can_then_be_proved_and_packed() {
    let (copy, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [old, new] = [&roots("tables")[0], copy.path()].map(|root| root.join("men3-limit-none"));
    fs::create_dir(&new).unwrap();
    let is_kept = |name: &&str| !name.starts_with("2-2") && !name.starts_with("0-0");
    let names = fs::read_dir(&old).unwrap().map(|file| file.unwrap().file_name());
    let names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    let kept = || names.iter().map(String::as_str).filter(is_kept);
    for name in kept() {
        fs::copy(old.join(name), new.join(name)).unwrap();
    }

    let rule_set = common::rule_set(3, "none");
    Solver::new(&copy, rule_set).dtm(true).run().unwrap();
    let is_untouched =
        |name| fs::read(old.join(name)).unwrap() == fs::read(new.join(name)).unwrap();
    assert!(kept().all(is_untouched));
    assert!(Verifier::new(&copy, rule_set).run(Depth::All).unwrap().passed());
    open(copy.path(), "none").pack(&out, PackContent::WithDtm, |_| {}).unwrap();
    assert!(open(out.path(), "none").has_dtm());
}

#[test]
fn a_pack_opens() {
    assert!(roots("pack").iter().all(|root| open(root, "20").has_dtc()));
}

#[test]
fn a_pack_of_outcomes_opens() {
    assert!(roots("outcomes").iter().all(|root| !open(root, "20").has_dtc()));
}

#[test]
fn a_pocket_opens_and_is_closed() {
    let (root, rules) = (&roots("pocket")[2], common::rule_set(4, "none"));
    assert!(Verifier::new(root, rules).run(Depth::All).unwrap().passed());
    assert!(!Pocket::open(root, rules).unwrap().safe_moves(&rules.start()).unwrap().is_empty());
}
