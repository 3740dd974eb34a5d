//! `merels tables`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::cli::Options;
use crate::cli::options::print_json;
use crate::cli::progress::note;
use crate::rules::Rule;
use crate::table::{MANIFEST, TableSet, write_manifest};
use crate::units::{ByteSize, printable};

/// List the rule sets on disk with their sizes, or remove one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  merels tables\n  merels tables --remove --men 9 --draw-limit 100"
)]
pub(in crate::cli) struct TablesArgs {
    /// Delete the rule set that the options name. --men and --draw-limit must be among them
    #[arg(long)]
    remove: bool,
    /// Write the list of files by which a browser reads these tables from a web host, as `pack` does
    #[arg(long)]
    manifest: bool,
}

impl TablesArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let root = options.root()?;
        if self.remove {
            let named = options.stated().iter().any(|it| it.rule.counts_men())
                && options.stated().has(Rule::DrawLimit);
            ensure!(named, "name the rule set to remove with both --men and --draw-limit");
            TableSet::remove(&root, options.rule_set()?)?;
            note(&format!("Removed the tables for {}.", options.rule_set()?));
        }
        let sets = TableSet::list(&root)?;
        if self.manifest && !sets.is_empty() {
            write_manifest(&root)?;
            note(&format!("Wrote {}.", root.join(MANIFEST).display()));
        }
        if options.json {
            let set = |set: &TableSet| {
                let mut fields = json!(set.rule_set);
                (fields["sectors"], fields["complete"]) = (json!(set.sectors), json!(set.complete));
                (fields["dtc"], fields["dtm"]) = (json!(set.dtc), json!(set.dtm));
                (fields["packed"], fields["bytes"]) = (json!(set.packed), json!(set.bytes));
                fields["pocket"] = json!(set.pocket);
                fields
            };
            let sets: Vec<_> = sets.iter().map(set).collect();
            return print_json(&json!({"root": root.to_string_lossy(), "rule_sets": sets}));
        }
        let mut out = io::stdout();
        if sets.is_empty() {
            return Ok(writeln!(out, "There are no tables in {}.", printable(root.display()))?);
        }
        writeln!(out, "Tables in {}:", printable(root.display()))?;
        let mut game = None;
        for set in sets {
            let morris = set.rule_set.morris();
            if game.replace(morris) != Some(morris) {
                writeln!(out, "\n{morris}\nmen  draw limit  sectors            size  values")?;
            }
            let sectors = format!("{} of {}", set.sectors, set.rule_set.sectors().len());
            let limit = set.rule_set.draw_limit;
            let endgame = limit.endgame().plies().map(|plies| format!(", {plies}"));
            let limits = limit.to_string() + &endgame.unwrap_or_default();
            let pocket = if set.pocket == Some(true) { "pocket" } else { "part of a pocket" };
            let values = [(set.has_values(), "outcomes"), (set.dtc, "dtc"), (set.dtm, "dtm")];
            let values = values.into_iter().chain([(set.pocket.is_some(), pocket)]);
            let values: Vec<_> = values.filter_map(|(held, name)| held.then_some(name)).collect();
            let values = values.join(", ") + if set.packed { " (pack)" } else { "" };
            writeln!(
                out,
                "{:<4} {:<11} {sectors:<13} {:>9}  {values}",
                set.rule_set.men_in_short(),
                limits,
                ByteSize(set.bytes)
            )?;
        }
        Ok(())
    }
}
