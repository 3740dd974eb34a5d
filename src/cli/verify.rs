//! `merels verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use serde_json::json;

use super::Options;
use super::build::solve::solve;
use super::exit::{Exit, stop_on_interrupt};
use super::options::print_json;
use super::progress::{Progress, note};
use crate::rules::RuleSet;
use crate::solve::Solver;
use crate::table::{COMPLETE_PACK, Database, Outcome, TableSet, Value};
use crate::units::printable;
use crate::verify::{
    Depth, OPENING_PLIES, Proof, Report, Stage, Verifier, VerifyError, VerifyEvent,
};

/// The faults that are printed for people. JSON has them all.
const FAULTS_SHOWN: usize = 40;

/// Check the tables, with code that shares no rules with the solver
///
/// By default it checks every file, then a random sample of every sector and the whole of the
/// first four plies, each position against its successors.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  merels verify\n  merels verify --all --draw-limit none")]
pub(super) struct VerifyArgs {
    /// Check only that the files are there and whole, and print their digests
    #[arg(long, conflicts_with_all = ["all", "seed", "samples"])]
    checksums: bool,
    /// Check every position, and so prove the value of the start. It can be stopped and resumed
    #[arg(long, conflicts_with_all = ["seed", "samples"])]
    all: bool,
    /// The seed of the sample [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Positions to draw from each sector, 1 to 1000000
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    samples: u32,
    /// Where --all notes what has passed [default: the platform's cache folder]
    #[arg(long, value_name = "DIR", requires = "all")]
    journal: Option<PathBuf>,
    /// Solved tables to prove a pack against [default: solved afresh, and removed afterwards]
    #[arg(long, value_name = "DIR", requires = "all")]
    source: Option<PathBuf>,
    /// Check the pocket, even if there are tables beside it
    #[arg(long, conflicts_with_all = ["source", "seed", "samples"])]
    pocket: bool,
    /// Forget what earlier runs of --all have checked
    #[arg(long, requires = "all")]
    restart: bool,
    /// Threads to use, 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl VerifyArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let (root, rule_set) = (options.root()?, options.rule_set()?);
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let (depth, name) = match (self.checksums, self.all) {
            (true, _) => (Depth::Checksums, "checksums"),
            (_, true) => (Depth::All, "all"),
            _ => (Depth::Sample { seed, per_sector: self.samples }, "sample"),
        };
        let report = self.check(&root, rule_set, depth)?;

        let printed = if options.json {
            let mut answer = serde_json::to_value(&report)?;
            answer["check"] = json!(name);
            answer["seed"] = json!(matches!(depth, Depth::Sample { .. }).then_some(seed));
            answer["passed"] = json!(report.passed());
            print_json(&answer)
        } else if report.pocket {
            describe_pocket(&mut io::stdout(), &root, &report, depth).map_err(Into::into)
        } else {
            let heading = format!("The tables for {rule_set} in {}", printable(root.display()));
            describe(&mut io::stdout(), &heading, &report, depth).map_err(Into::into)
        };
        // The verdict comes first, so that a closed pipe cannot turn a failure into a success.
        verdict(&report, depth).and(printed)
    }

    fn check(&self, root: &Path, rule_set: RuleSet, depth: Depth) -> Result<Report> {
        let (threads, stop) = (self.threads.map_or(0, usize::from), stop_on_interrupt()?);
        let mut verifier = Verifier::new(root, rule_set)
            .threads(threads)
            .restart(self.restart)
            .pocket(self.pocket)
            .stop_flag(stop.clone());
        let journal = self.journal.clone().or_else(cache_folder);
        if let Some(folder) = &journal {
            verifier = verifier.journal(folder);
        }
        let tables = Database::open(root, rule_set).ok().filter(|_| self.all && !self.pocket);
        if let Some(source) = &self.source {
            let is_solved = tables.is_some_and(|tables| !tables.is_packed());
            ensure!(!is_solved, "--source is for a pack, and {} has solved tables", root.display());
            return run_with_progress(&verifier.source(source), depth);
        }
        let Some(pack) = tables.filter(Database::is_packed) else {
            return run_with_progress(&verifier, depth);
        };
        // A fault in the files is found in seconds, so it should not wait for a solve.
        let files = run_with_progress(&verifier, Depth::Checksums)?;
        if !files.passed() {
            return Ok(files);
        }
        let source = journal.context("give --source or --journal")?.join("pack-source");
        note("A pack is proved against solved tables. --source names some that you have.");
        let solver =
            Solver::new(&source, rule_set).dtm(pack.has_dtm()).threads(threads).stop_flag(stop);
        solve(&solver, &format!("{rule_set} in {}", source.display()))?;
        let report = run_with_progress(&verifier.source(&source), depth)?;
        TableSet::remove(source, rule_set)?;
        Ok(report)
    }
}

fn cache_folder() -> Option<PathBuf> {
    // On Windows the tables have `merels` there, and a journal must not travel with them.
    let name = if cfg!(windows) { "merels-journal" } else { "merels" };
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join(name))
}

fn run_with_progress(verifier: &Verifier, depth: Depth) -> Result<Report> {
    let shown: Mutex<Option<(Stage, Progress)>> = Mutex::new(None);
    let report = verifier.run_with(depth, |event| match event {
        VerifyEvent::Checking { stage, fraction, subject } => {
            let Ok(mut shown) = shown.lock() else { return };
            shown.take_if(|(last, _)| *last != stage);
            let doing = match stage {
                Stage::Files => "decoding",
                Stage::Sample => "sampling",
                Stage::Values => "part 1 of 2, the values of",
                Stage::Index => "part 2 of 2, the index of",
            };
            let (_, progress) = shown.get_or_insert_with(|| (stage, Progress::new()));
            progress.set(fraction, &format!("{doing} {subject}"));
        }
        VerifyEvent::NoJournal(error) => note(&format!(
            "This run cannot be resumed, as its journal cannot be kept: {error}. \
             Give --journal a folder that you can write to."
        )),
    });
    report.map_err(|error| match error {
        VerifyError::Table(error) => error.into(),
        VerifyError::Pack => Exit::NoTables(error.to_string()).into(),
        VerifyError::Stopped if depth == Depth::All => {
            Exit::Interrupted("stopped. Run it again, without --restart, to carry on.".into())
                .into()
        }
        VerifyError::Stopped => Exit::Interrupted(error.to_string()).into(),
        VerifyError::Resources(text) => Exit::Failed(text).into(),
    })
}

/// The error that a report calls for. It lists the faults, so that they reach standard error.
fn verdict(report: &Report, depth: Depth) -> Result<()> {
    if !report.faults.is_empty() {
        let mut lines = vec!["the tables failed the check:".to_owned()];
        lines.extend(report.faults.iter().take(FAULTS_SHOWN).map(|fault| format!("  {fault}")));
        if report.faults.len() > FAULTS_SHOWN {
            lines.push(format!("  and {} more", report.faults.len() - FAULTS_SHOWN));
        }
        if report.faults.iter().any(|fault| fault.position.is_some()) {
            lines.push(
                "Each position disagrees with its successors, so it or one of them is wrong. \
                 Delete the files named and build them again."
                    .into(),
            );
        } else if depth != Depth::All && report.digests.iter().any(|d| d.matches == Some(false)) {
            lines.push("`merels verify --all` finds the wrong values.".into());
        }
        bail!(Exit::Failed(lines.join("\n")));
    }
    if let [first, rest @ ..] = &report.missing[..] {
        let files = match rest.len() {
            0 => format!("{first} is"),
            more => format!("{first} and {} are", count(more as u64, "more file")),
        };
        let advice = match &report.build_command {
            Some(command) => format!("complete the tables with `{command}`"),
            None => COMPLETE_PACK.into(),
        };
        bail!(Exit::NoTables(format!("{files} missing; {advice}")));
    }
    Ok(())
}

fn describe(out: &mut impl Write, heading: &str, report: &Report, depth: Depth) -> io::Result<()> {
    writeln!(out, "{heading}: {} whole.", count(report.files as u64, "file"))?;
    for digest in &report.digests {
        let verdict = match digest.matches {
            Some(true) => "as on record",
            Some(false) => "NOT as on record",
            None => "none on record",
        };
        writeln!(out, "  {:8}  {}  {verdict}", digest.content, digest.blake3)?;
    }
    if !report.faults.is_empty() || (report.pack && report.sectors == 0 && depth == Depth::All) {
        return Ok(());
    }
    if report.pack && depth == Depth::All {
        writeln!(out, "They are a pack, with the values and counts of solved tables. In those:")?;
    } else if report.pack {
        writeln!(
            out,
            "They are a pack of the tables with these digests. {} decode to their source's \
             values;\nthe other {} are derived from those, so their digests are carried, not computed.",
            count((report.files - report.derived) as u64, "file"),
            report.derived
        )?;
    } else if report.derived > 0 {
        let digests = if depth == Depth::All && report.passed() {
            "Their counts and digests are those of the values that they stand for"
        } else {
            "Their digests are carried, not computed"
        };
        writeln!(out, "{} of them are derived from the others. {digests}.", report.derived)?;
    }
    let (positions, sectors) =
        (count(report.positions, "position"), count(report.sectors as u64, "sector"));
    let values = if report.dtm { "outcome, dtc and dtm" } else { "outcome and dtc" };
    match depth {
        _ if report.outcomes_only && depth != Depth::All => writeln!(
            out,
            "It has outcomes alone. Without dtc, its values cannot be checked against successors."
        )?,
        Depth::Checksums => writeln!(out, "No value was checked against its successors.")?,
        Depth::Sample { seed, per_sector } => {
            writeln!(
                out,
                "{positions} of {sectors} have the {values} that their successors give."
            )?;
            writeln!(
                out,
                "This is a sample, not a proof: {per_sector} random draws from each sector (--seed \
                 {seed}),\nand the first {OPENING_PLIES} plies. `merels verify --all` checks everything."
            )?;
        }
        Depth::All => {
            writeln!(
                out,
                "All {positions} of {sectors} have the {values} that their successors give."
            )?;
            writeln!(out, "The files' counts are right, and the index finds every position.")?;
            if report.resumed_steps > 0 {
                let Report { resumed_steps, steps, .. } = report;
                writeln!(
                    out,
                    "Earlier runs did {resumed_steps} of the {steps} steps; --restart does them again."
                )?;
            }
        }
    }
    report.proof.as_ref().map_or(Ok(()), |proof| state_proof(out, proof))
}

fn describe_pocket(
    out: &mut impl Write,
    root: &Path,
    report: &Report,
    depth: Depth,
) -> io::Result<()> {
    let (root, files) = (printable(root.display()), count(report.files as u64, "file"));
    writeln!(out, "The pocket in {root}: {files} whole.")?;
    if depth != Depth::All {
        return writeln!(out, "No position was checked. `merels verify --all` proves the pocket.");
    }
    let sides: Vec<String> = report.unbeatable.iter().map(ToString::to_string).collect();
    if report.passed() {
        let positions = count(report.positions, "position");
        writeln!(out, "Among all {positions}, no move of the opponent can leave its set.")?;
        writeln!(out, "Proved: from the start, it never loses as {}.", sides.join(" or as "))?;
    }
    Ok(())
}

fn state_proof(out: &mut impl Write, proof: &Proof) -> io::Result<()> {
    let words = |value: &Value| match (value.outcome(), value.dtm()) {
        (Outcome::Draw, _) => "a draw".to_owned(),
        (outcome, None) => format!("a {outcome} for White"),
        (outcome, Some(plies)) => format!("a {outcome} for White in {plies} plies"),
    };
    writeln!(out, "Proved: with perfect play, the start is {}. First moves:", words(&proof.start))?;
    let mut moves: Vec<(&String, &Value)> = proof.first_moves.iter().collect();
    moves.sort_by_key(|(_, value)| std::cmp::Reverse(value.merit()));
    for alike in moves.chunk_by(|a, b| a.1 == b.1) {
        let names: Vec<&str> = alike.iter().map(|(name, _)| name.as_str()).collect();
        writeln!(out, "  {}: {}", words(alike[0].1), names.join(" "))?;
    }
    Ok(())
}

/// `1 file`, `2,400 files`.
fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::exit::status;
    use crate::table::format::Content;
    use crate::verify::tests::plant::{TestTables, moving};

    #[test]
    fn a_wrong_value_exits_1_and_names_the_file_the_position_and_both_values() {
        let tables = TestTables::solved(3, "50");
        tables.edit(moving(3, 3), Content::Dtc, |_, slot| (slot == 0).then_some(41));
        let error = verdict(&tables.verify(Depth::All), Depth::All).unwrap_err();
        let words = ["3-3_0-0.dtc: `", " w 0 0 0`: found ", " with dtc 40, expected "];
        assert!(words.iter().all(|words| error.to_string().contains(words)), "{error}");
        assert_eq!(status(&error), 1);
    }
}
