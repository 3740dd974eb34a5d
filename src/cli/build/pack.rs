//! `merels pack`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;

use super::solve::solve;
use crate::cli::Options;
use crate::cli::exit::{Exit, stop_on_interrupt};
use crate::cli::options::print_json;
use crate::cli::progress::Progress;
use crate::rules::DrawLimit;
use crate::solve::Solver;
use crate::table::{PackContent, TableSet, how_to_get_dtm};
use crate::units::{ByteSize, printable};

/// Write a compact copy of the tables, to ship in an app
///
/// OUT then serves as a --db. It gives the same answers, more slowly. Tables that
/// are in OUT already are never overwritten.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  merels pack assets/morris && merels probe --db assets/morris start\n  \
    merels pack assets/pocket --pocket && merels play --db assets/pocket"
)]
pub(in crate::cli) struct PackArgs {
    /// The root to write the copy under
    out: PathBuf,
    /// Leave out dtc, for half the size. Such a pack knows who wins, for sure up to 10 quiet plies,
    /// but not how to make progress
    #[arg(long)]
    outcomes_only: bool,
    /// Keep the distances to the end of the game too
    #[arg(long, conflicts_with = "outcomes_only")]
    dtm: bool,
    /// Write only what it takes never to lose a game from the start. That needs no tables
    #[arg(long, conflicts_with_all = ["outcomes_only", "dtm"])]
    pocket: bool,
}

impl PackArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut rule_set = options.rule_set()?;
        let what = if self.pocket {
            rule_set = rule_set.with_draw_limit(DrawLimit::NONE);
            let solver =
                Solver::new(&self.out, rule_set).pocket(true).stop_flag(stop_on_interrupt()?);
            solve(&solver, &format!("the pocket's game for {rule_set}"))?;
            "pocket"
        } else {
            self.pack(options)?;
            "tables"
        };
        let bytes = TableSet::find(&self.out, rule_set)?.map_or(0, |set| set.bytes);
        if options.json {
            return print_json(&json!({"root": self.out.to_string_lossy(), "bytes": bytes}));
        }
        let (out, size) = (printable(self.out.display()), ByteSize(bytes));
        Ok(writeln!(io::stdout(), "Packed the {what} for {rule_set} into {out}: {size}.")?)
    }

    fn pack(&self, options: &Options) -> Result<()> {
        let content = match (self.outcomes_only, self.dtm) {
            (true, _) => PackContent::OutcomesOnly,
            (_, true) => PackContent::WithDtm,
            _ => PackContent::WithDtc,
        };
        let tables = options.open()?;
        // A pack is refused as a source, whatever it holds.
        if self.dtm && !tables.has_dtm() && !tables.is_packed() {
            let advice = how_to_get_dtm(tables.root(), tables.rule_set());
            bail!(Exit::NoTables(format!(
                "these tables have no dtm; {advice}, and pack with --draw-limit none"
            )));
        }
        let progress = Progress::new();
        Ok(tables.pack(&self.out, content, |fraction| progress.set(fraction, "packing"))?)
    }
}
