//! The full check: every slot against its successors, then the slot of every arrangement.

mod atlas;
mod changes;
mod lookups;
mod matrix;
mod ring;
mod scale;
mod sheet;
mod slots;
mod tally;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeSet;

use blake3::{Hash, Hasher};

use super::files::Files;
use super::game::quiet_child;
use super::report::{Halt, Report, VerifyError};
use super::worth::Equation;
use super::{Run, Stage};
use atlas::arrangements;
use scale::Scale;
use values::Checker;

/// A piece of work that the journal can vouch for.
struct Step<T> {
    work: T,
    key: Hash,
    cost: u64,
    subject: String,
}

pub(super) fn check(run: &Run, files: &Files, report: &mut Report) -> Result<(), VerifyError> {
    let equations = files.equations(report.dtm);
    let steps = equations.iter().map(|&equation| sector_step(files, equation)).collect();
    let mut checker = Checker { run, files, memory: Default::default() };
    // Two sectors that lead to each other are both checked, as the fault may lie in either.
    let mut suspects = Vec::new();
    take_steps(run, Stage::Values, steps, report, |equation: Equation| {
        if !suspects.is_empty() && !suspects.contains(&equation.sector) {
            return None;
        }
        let checked = checker.check(equation);
        if checked.is_err() && suspects.is_empty() {
            suspects = vec![equation.sector, quiet_child(equation.sector)];
        }
        Some(checked)
    })?;
    drop(checker);
    if !report.faults.is_empty() {
        return Ok(());
    }
    let sectors: BTreeSet<_> = equations.iter().map(|equation| equation.sector).collect();
    report.sectors = sectors.len();
    report.positions = sectors.iter().map(|sector| arrangements(sector.men)).sum();

    let layouts: BTreeSet<[u8; 2]> = sectors.iter().map(|sector| sector.men).collect();
    let steps = layouts.into_iter().map(|men| {
        let subject = format!("{} against {}", men[0], men[1]);
        let key = blake3::hash(format!("the index of {subject}").as_bytes());
        Step { work: men, key, cost: arrangements(men), subject }
    });
    take_steps(run, Stage::Index, steps.collect(), report, |men| Some(lookups::check(run, men)))
}

fn sector_step(files: &Files, equation: Equation) -> Step<Equation> {
    let mut key = Hasher::new();
    key.update(format!("{equation:?}").as_bytes());
    key.update(files.fingerprint(&equation.inputs()).as_bytes());
    let passes = Scale::windows(equation.measure).len() as u64;
    let distances = equation.measure.distances();
    let kind = distances.map_or(String::new(), |content| format!(" ({})", content.extension()));
    Step {
        work: equation,
        key: key.finalize(),
        cost: passes * arrangements(equation.sector.men),
        subject: format!("{}{kind}", equation.sector),
    }
}

/// Takes the steps that the journal lacks, but for those that `take` declines.
fn take_steps<T>(
    run: &Run,
    stage: Stage,
    mut steps: Vec<Step<T>>,
    report: &mut Report,
    mut take: impl FnMut(T) -> Option<Result<(), Halt>>,
) -> Result<(), VerifyError> {
    let all = steps.len();
    steps.retain(|step| run.journal.get(step.key).is_none());
    report.steps += all;
    report.resumed_steps += all - steps.len();
    let (total, mut done) = (steps.iter().map(|step| step.cost).sum::<u64>(), 0);
    for Step { work, key, cost, subject } in steps {
        run.tell(stage, done as f64 / total as f64, &subject);
        if let Some(taken) = take(work)
            && report.record(taken)?.is_some()
        {
            run.journal.add(key, key);
        }
        done += cost;
    }
    Ok(())
}
