//! Every way through the solver gives the same files.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;

use super::*;
use crate::rules::Variant;
use crate::table::catalog::folder;

fn solved(rules: RuleSet, change: impl FnOnce(&mut Solver)) -> BTreeMap<OsString, Vec<u8>> {
    let root = tempfile::tempdir().unwrap();
    let mut solver = Solver::new(&root, rules).dtm(true);
    change(&mut solver);
    solver.run().unwrap();
    let entries = fs::read_dir(folder(root.path(), rules)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn kernels_threads_memory_and_kinds_of_ply_do_not_change_a_byte() {
    for (variant, men) in
        [(Variant::Nine, 4), (Variant::Twelve, 3), (Variant::Lasker, 3), (Variant::Six, 6)]
    {
        let rules = RuleSet::of(variant.into(), Men::new(men).unwrap(), DrawLimit::NONE).unwrap();
        let usual = solved(rules, |_| {});
        // By sweeps alone, position by position, and as usual, each with other kernels if there are any.
        let kernels = Kernels::available().into_iter().cycle();
        for (sparsity, kernels) in [u64::MAX, 0, SPARSITY].into_iter().zip(kernels) {
            let other = solved(rules, |solver| {
                (solver.kernels, solver.sparsity, solver.threads) = (kernels, sparsity, 5);
                // With the least memory nothing is kept, and derived tables go through their drafts.
                if sparsity == SPARSITY {
                    let refused = solver.clone().memory(1).run();
                    let Err(SolveError::Budget { needed, .. }) = refused else {
                        panic!("{refused:?}")
                    };
                    solver.memory = Some(needed);
                }
            });
            assert!(other == usual, "{rules}: {kernels}, sparsity {sparsity}");
        }
    }
}

#[test]
fn a_distance_that_is_too_long_to_store_is_refused_with_cycles_or_without() {
    let rules = RuleSet::new(Men::new(3).unwrap(), DrawLimit::NONE);
    let solve = |longest| {
        let root = tempfile::tempdir().unwrap();
        match (Solver { longest, ..Solver::new(&root, rules).dtm(true) }).run() {
            Err(SolveError::TooLong(sector)) => Some(sector.has_dtc()),
            other => other.map(|_| None).unwrap(),
        }
    };
    // Three men against three last 26 plies at most, and the placing before it adds three.
    assert_eq!([25, 26, 28, 29].map(solve), [Some(true), Some(false), Some(false), None]);
}

#[test]
fn a_plan_without_room_is_refused() {
    let root = tempfile::tempdir().unwrap();
    let check = |memory, disk| {
        let plan = Plan {
            slots: 1,
            finished_slots: 0,
            damaged: Vec::new(),
            threads: 1,
            seconds: 1.0,
            memory,
            budget: memory,
            overhead: 0,
            free: Some(1 << 40),
            disk,
        };
        plan.check_room(root.path())
    };
    assert!(check(1, 1).is_ok());
    assert!(matches!(check(1 << 60, 1), Err(SolveError::Memory { .. })));
    assert!(matches!(check(1, 1 << 60), Err(SolveError::Disk { .. })));
}
