//! The sample: random positions of every sector, and the whole of the opening's first plies.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::game::OwnState;
use super::plain::{Prober, opening, random_states};
use super::report::{Abort, Report, VerifyError};
use super::worth::Equation;
use super::{Run, Stage};

pub(super) fn check(
    run: &Run,
    equations: &[Equation],
    (seed, per_sector): (u64, u32),
    report: &mut Report,
) -> Result<(), VerifyError> {
    let opening = opening(run.rule_set);
    let sectors: Vec<_> = equations.chunk_by(|a, b| a.sector == b.sector).collect();
    let done = AtomicUsize::new(0);
    let check = |equations: &&[Equation]| -> Result<usize, Abort> {
        let sector = equations[0].sector;
        let fraction = done.fetch_add(1, Ordering::Relaxed) as f64 / sectors.len() as f64;
        run.tell(Stage::Sample, fraction, &sector.to_string());
        let mut states: BTreeSet<OwnState> =
            random_states(sector, seed).take(per_sector as usize).collect();
        states.extend(opening.iter().filter(|state| state.sector() == sector));
        let prober = Prober::new(run.root, run.rule_set);
        for &state in &states {
            run.go_on()?;
            equations.iter().try_for_each(|equation| prober.check(state, equation.measure))?;
        }
        Ok(states.len())
    };
    for checked in sectors.par_iter().with_max_len(1).map(check).collect::<Vec<_>>() {
        if let Some(positions) = report.record(checked)? {
            report.sectors += 1;
            report.positions += positions as u64;
        }
    }
    Ok(())
}
