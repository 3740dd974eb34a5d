//! The full check: every slot against its successors, then the index.

mod atlas;
mod changes;
mod derived;
mod exits;
mod gather;
mod lookups;
mod matrix;
mod memory;
mod moves;
mod plan;
mod pocket;
mod ring;
mod scale;
mod sheet;
mod shelf;
mod shuttles;
mod slots;
mod tally;
#[cfg(test)]
mod tests;
mod values;
mod vector;

use std::collections::{BTreeMap, BTreeSet};

use blake3::{Hash, Hasher};

use super::files::Files;
use super::game::{below, board, sectors};
use super::report::{Abort, Fault, Report, VerifyError};
use super::worth::Equation;
use super::{Run, Stage};
use crate::index::Sector;
use atlas::arrangements;
use exits::Loader;
use plan::EquationBatch;
pub(super) use pocket::claims;

pub(super) fn check(run: &Run, files: &Files, report: &mut Report) -> Result<(), VerifyError> {
    let mut equations = files.equations(report.dtm);
    equations.extend(files.derived_start().filter(|_| report.dtm));
    check_values(run, files, &equations, report)?;
    check_index(run, equations.iter().map(|equation| equation.sector).collect(), report)
}

pub(super) fn check_pocket(run: &Run, report: &mut Report) -> Result<(), VerifyError> {
    let sides = report.record(pocket::check(run))?;
    check_index(run, sectors(run.rule_set).into_iter().collect(), report)?;
    report.unbeatable = sides.filter(|_| report.passed()).unwrap_or_default();
    Ok(())
}

/// Checks the index of `sectors`, unless their values have a fault.
fn check_index(
    run: &Run,
    sectors: BTreeSet<Sector>,
    report: &mut Report,
) -> Result<(), VerifyError> {
    if !report.faults.is_empty() {
        return Ok(());
    }
    let morris = run.rule_set.morris();
    report.sectors = sectors.len();
    report.positions = sectors.iter().map(|sector| arrangements(morris, sector.men)).sum();

    let layouts: BTreeSet<[u8; 2]> = sectors.iter().map(|sector| sector.men).collect();
    let subject = |men: [u8; 2]| format!("{} against {}", men[0], men[1]);
    let points = board(morris).names.len();
    let key = |men| blake3::hash(format!("the index of {} on {points}", subject(men)).as_bytes());
    let layouts = unproved(run, layouts, key, report);
    let (total, mut done) = (layouts.iter().map(|&men| arrangements(morris, men)).sum::<u64>(), 0);
    let mut shapes = lookups::Shapes::new();
    for men in layouts {
        run.tell(Stage::Index, done as f64 / total as f64, &subject(men));
        // A later step counts on the shapes that this one has tried.
        let Some(()) = report.record(lookups::check(run, men, &mut shapes))? else { break };
        run.journal.add(key(men), key(men));
        done += arrangements(morris, men);
    }
    Ok(())
}

/// The steps that the journal does not vouch for.
fn unproved<T: Copy>(
    run: &Run,
    steps: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> Hash,
    report: &mut Report,
) -> Vec<T> {
    let (resumed, left): (Vec<T>, Vec<T>) =
        steps.into_iter().partition(|&step| run.journal.get(key(step)).is_some());
    report.steps += resumed.len() + left.len();
    report.resumed_steps += resumed.len();
    left
}

fn check_values(
    run: &Run,
    files: &Files,
    equations: &[Equation],
    report: &mut Report,
) -> Result<(), VerifyError> {
    let key = |equation: Equation| {
        let mut key = Hasher::new();
        key.update(format!("{equation:?}").as_bytes());
        key.update(files.fingerprint(equation).as_bytes()).finalize()
    };
    let mut batches = EquationBatch::all(&unproved(run, equations.iter().copied(), key, report));
    let (total, mut done) = (batches.iter().map(EquationBatch::cost).sum::<u64>(), 0);
    let loader = Loader::new(run, files);
    let mut failed = BTreeMap::<Sector, Vec<Fault>>::new();
    // A wrong value upsets the sectors that lead to it, so after a fault only those that it may
    // have come from are checked.
    let mut suspects = BTreeSet::new();
    while let Some(next) = batches.iter().position(|batch| {
        suspects.is_empty() || batch.equations().any(|equation| suspects.contains(&equation.sector))
    }) {
        let batch = batches.remove(next);
        run.tell(Stage::Values, done as f64 / total as f64, &batch.subject());
        done += batch.cost();
        let verdicts = values::check(&loader, &batch, scale::STEP);
        let Some(verdicts) = report.record(verdicts)? else { break };
        for (equation, faults) in verdicts {
            if faults.is_empty() {
                run.journal.add(key(equation), key(equation));
            } else {
                suspects.extend(equation.inputs().iter().map(|id| id.sector));
                failed.entry(equation.sector).or_default().extend(faults);
            }
        }
    }
    for (&sector, faults) in &failed {
        if !below(sector).iter().any(|other| failed.contains_key(other)) {
            report.record::<()>(Err(Abort::Faults(faults.clone())))?;
        }
    }
    Ok(())
}
