//! The library's `Verifier`.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use merels::Position;
use merels::verify::{Depth, Stage, Verifier, VerifyError, VerifyEvent};

use crate::common::{root, rule_set, tables};
use crate::{copy, files};

fn verifier(men: u8, limit: &str) -> Verifier {
    Verifier::new(root(men, limit), rule_set(men, limit))
}

#[test]
fn solved_games_are_proved_and_the_proof_is_what_probes_say() {
    // A limit of 5 cuts wins short, and 250 needs two passes.
    for (men, limit) in [(3, "1"), (3, "250"), (4, "5"), (4, "none")] {
        let report = verifier(men, limit).run(Depth::All).unwrap();
        assert!(report.passed(), "{:#?}", report.faults);
        assert_eq!(report.sectors, merels::Sector::all(rule_set(men, limit).men()).len());
        assert_eq!(report.dtm, limit == "none");

        let (proof, tables) = (report.proof.unwrap(), tables(men, limit));
        let start = Position::start(tables.rule_set().men());
        assert_eq!(proof.start.outcome(), tables.outcome(&start).unwrap());
        assert_eq!(proof.first_moves.len(), 24);
    }
}

#[test]
fn a_sample_proves_nothing_and_depends_on_its_seed_alone() {
    let sample = |seed, threads| {
        let depth = Depth::Sample { seed, per_sector: 2000 };
        verifier(3, "50").threads(threads).run(depth).unwrap()
    };
    let [first, again, other] = [sample(1, 1), sample(1, 3), sample(2, 1)];
    assert!(first.passed() && first.proof.is_none());
    assert_eq!((first.positions, first.digests), (again.positions, again.digests));
    assert_ne!(first.positions, other.positions, "draws repeat, so their number varies");
}

#[test]
fn a_stopped_run_carries_on_even_after_a_torn_journal() {
    let (journal, stop) = (tempfile::tempdir().unwrap(), Arc::new(AtomicBool::new(false)));
    let verifier = verifier(3, "none").journal(journal.path());
    let stopped = verifier.clone().stop_flag(stop.clone()).run_with(Depth::All, |event| {
        if let VerifyEvent::Checking { stage: Stage::Values, fraction, .. } = event {
            stop.store(fraction > 0.9, Ordering::Relaxed);
        }
    });
    assert!(matches!(stopped, Err(VerifyError::Stopped)));
    let file = &files(journal.path())[0];
    let bytes = fs::read(file).unwrap();
    fs::write(file, &bytes[..bytes.len() - 20]).unwrap();

    let resumed = verifier.run(Depth::All).unwrap();
    assert!(resumed.proof.is_some());
    assert!((1..resumed.steps).contains(&resumed.resumed_steps));
    assert_eq!(verifier.run(Depth::All).unwrap().resumed_steps, resumed.steps);
    assert_eq!(verifier.restart(true).run(Depth::All).unwrap().resumed_steps, 0);
}

#[test]
fn a_missing_table_leaves_out_what_rests_on_it() {
    let (root, folder) = copy(3, "none");
    fs::remove_file(folder.join("2-2_1-1.dtm")).unwrap();
    let report = Verifier::new(root.path(), rule_set(3, "none")).run(Depth::All).unwrap();
    assert!(report.faults.is_empty() && report.proof.is_none());
    assert_eq!(report.missing, ["2-2_1-1.dtm"]);
    assert!(report.build_command.unwrap().ends_with("--dtm"));
    assert_eq!(report.digests.iter().map(|of| of.content).collect::<Vec<_>>(), ["outcomes", "dtc"]);
}
