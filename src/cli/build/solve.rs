//! `merels solve`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, bail};
use serde_json::json;

use crate::cli::Options;
use crate::cli::exit::{Exit, stop_on_interrupt};
use crate::cli::options::print_json;
use crate::cli::progress::{Progress, duration, note};
use crate::rules::Men;
use crate::solve::{Kernels, Plan, SolveError, SolveEvent, Solver};
use crate::table::{Outcome, TableError, TableSet};
use crate::units::ByteSize;

/// Build the tables, or carry on with them
///
/// Finished sectors are kept, so it is safe to stop and run again. Missing and damaged tables are
/// rebuilt.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  merels solve\n  merels solve --variant twelve\n  merels solve --draw-limit none --dtm"
)]
pub(in crate::cli) struct SolveArgs {
    /// Threads to use, 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to take, as in 2.5GiB or 8GB. More is quicker [default: by the cores, and by what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Add distances to the end of the game (needs --draw-limit none)
    #[arg(long)]
    dtm: bool,
    /// Build only the endings: both hands empty, and at most N men a side
    #[arg(long, value_name = "N")]
    up_to: Option<Men>,
    /// The instruction set: portable, avx2 or avx512. All give the same tables [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = kernels)]
    kernels: Option<Kernels>,
    /// With --json, also give what each task took and waited for
    #[arg(long)]
    trace: bool,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let has_unit = text.trim_end().ends_with(char::is_alphabetic);
    let bytes = parse_size::parse_size(text.trim()).ok().filter(|_| has_unit);
    bytes.ok_or("give a number and its unit, as in 2.5GiB or 800MB")
}

fn kernels(name: &str) -> Result<Kernels, String> {
    let names: Vec<String> = Kernels::available().iter().map(Kernels::to_string).collect();
    let found = Kernels::available().into_iter().find(|kernels| kernels.to_string() == name);
    found.ok_or_else(|| format!("this processor has {}", names.join(", ")))
}

impl SolveArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let (root, rule_set) = (options.root()?, options.rule_set()?);
        let mut solver = Solver::new(&root, rule_set)
            .dtm(self.dtm)
            .threads(self.threads.map_or(0, usize::from))
            .stop_flag(stop_on_interrupt()?);
        if let Some(men) = self.up_to {
            solver = solver.up_to(men);
        }
        solver = self.memory.into_iter().fold(solver, Solver::memory);
        solver.traces = self.trace.then(Default::default);
        solver.kernels = self.kernels.unwrap_or(solver.kernels);

        let started = Instant::now();
        let slots = solve(&solver, &format!("{rule_set} in {}", root.display()))?;
        report(options, &solver, slots, started.elapsed().as_secs_f64())
    }
}

/// Runs `solver` and shows how `what` goes. The result is the number of slots that it solved.
pub(in crate::cli) fn solve(solver: &Solver, what: &str) -> Result<u64> {
    let (mut progress, mut slots) = (None, 0);
    let solved = solver.run_with(|event| match event {
        SolveEvent::Planned(plan) => {
            slots = plan.slots;
            announce(plan, what, solver.kernels);
        }
        SolveEvent::Solving { sector, dtm, fraction } => {
            let doing = format!("{sector}{}", if dtm { " (dtm)" } else { "" });
            progress.get_or_insert_with(Progress::new).set(fraction, &doing);
        }
    });
    drop(progress);
    const KEPT: &str = "Finished sectors are kept: run the same command to carry on.";
    match solved {
        Ok(()) => Ok(slots),
        Err(
            error @ (SolveError::DtmUnderLimit
            | SolveError::NoPocket
            | SolveError::Budget { .. }
            | SolveError::Rules(_)),
        ) => {
            bail!(error)
        }
        Err(SolveError::Table(error @ (TableError::Occupied(_) | TableError::Busy(_)))) => {
            bail!(error)
        }
        Err(SolveError::Stopped) => bail!(Exit::Interrupted(format!("stopped. {KEPT}"))),
        Err(error) => bail!(Exit::Failed(format!("{error}. {KEPT}"))),
    }
}

fn announce(plan: &Plan, what: &str, kernels: Kernels) {
    for error in &plan.damaged {
        if let TableError::Damaged { path, fault, .. } = error {
            note(&format!("Rebuilding {}: {fault}.", path.display()));
        }
    }
    if plan.slots == 0 {
        return note(&format!(
            "The tables for {what} are already built, and pass their checksums."
        ));
    }
    note(&format!("Solving {what}."));
    if plan.finished_slots > 0 {
        let share = plan.finished_slots as f64 / (plan.finished_slots + plan.slots) as f64;
        note(&format!("Carrying on: {:.0}% of the slots are done.", (100.0 * share).floor()));
    }
    note(&format!(
        "It needs about {} (threads: {}, kernels: {kernels}), {} of disk and {} of memory. It may take {}.",
        duration(plan.seconds),
        plan.threads,
        ByteSize(plan.disk),
        ByteSize(plan.memory),
        ByteSize(plan.budget.max(plan.memory)),
    ));
}

/// Says what the tables now on disk say.
fn report(options: &Options, solver: &Solver, slots: u64, seconds: f64) -> Result<()> {
    let tables = options.open()?;
    let start =
        tables.is_complete().then(|| tables.outcome(&tables.rule_set().start())).transpose()?;
    let found = TableSet::find(tables.root(), tables.rule_set())?;
    let (sectors, bytes) = found.map_or((0, 0), |set| (set.sectors, set.bytes));
    if options.json {
        let mut report = json!({"start": start, "sectors": sectors, "bytes": bytes, "slots_solved": slots, "seconds": seconds});
        solver.traces.as_deref().inspect(|&traces| report["tasks"] = json!(traces));
        return print_json(&report);
    }
    let mut out = io::stdout();
    writeln!(
        out,
        "{sectors} sectors are ready, in {}. This run took {}.",
        ByteSize(bytes),
        duration(seconds)
    )?;
    match start {
        Some(Outcome::Draw) => writeln!(out, "With perfect play, the start is a draw.")?,
        Some(outcome) => writeln!(out, "With perfect play, the start is a {outcome} for White.")?,
        None => {}
    }
    Ok(())
}
