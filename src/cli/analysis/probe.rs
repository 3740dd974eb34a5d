//! `merels probe`: what a position and each of its moves are worth.

use std::io::Write;

use anstyle::Style;
use anyhow::Result;

use super::board::{Board, outcome_style};
use super::{batch, input};
use crate::cli::Options;
use crate::cli::options::print_json;
use crate::review::{Answer, move_words, unlimited_tables};
use crate::rules::RuleSet;

/// Say who wins a position, and rank its moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels probe '.../.W./.../....B./.../.../... w 8 8'
  merels probe '1. d6 f4 2. b4' --json
  merels probe --batch < positions.txt")]
pub(in crate::cli) struct Args {
    /// A position or a game in any notation, a file that holds one, - for standard input, or `start`
    #[arg(required_unless_present = "batch", allow_hyphen_values = true)]
    position: Option<String>,
    /// Answer a position for each line of standard input, with a line of JSON each
    #[arg(long, conflicts_with = "position")]
    batch: bool,
    /// With --batch, give every move's value too
    #[arg(long)]
    moves: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result<()> {
        let Some(argument) = &self.position else {
            return batch::run(&options.open()?, self.moves);
        };
        let position = input::position(argument, options.rule_set().men)?;
        let tables = options.open()?;
        let answer = Answer::new(&tables, unlimited_tables(&tables)?.as_ref(), &position)?;
        if options.json { print_json(&answer) } else { show(&answer, tables.rule_set()) }
    }
}

fn show(answer: &Answer, rule_set: RuleSet) -> Result<()> {
    const BOLD: Style = Style::new().bold();
    let mut out = anstream::stdout().lock();
    let moves = answer.moves.as_deref().unwrap_or_default();
    writeln!(out, "{}", Board::new(&answer.position))?;
    writeln!(out, "{}  ({rule_set})", answer.position)?;
    writeln!(out, "{BOLD}{}.{BOLD:#}", answer.verdict)?;
    if moves.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}'s moves, best first:", answer.position.turn())?;
    let groups: Vec<_> =
        moves.chunk_by(|a, b| move_words(a.value) == move_words(b.value)).collect();
    let width = groups.iter().map(|group| move_words(group[0].value).len()).max().unwrap_or(0);
    let longest = moves.iter().map(|ranked| ranked.mv.to_string().len()).max().unwrap_or(0);
    for group in groups {
        let style = outcome_style(group[0].value.outcome());
        let mut words = move_words(group[0].value);
        for row in group.chunks((76 - width) / (longest + 2)) {
            let names: String =
                row.iter().map(|ranked| format!("  {:longest$}", ranked.mv)).collect();
            writeln!(
                out,
                "  {style}{:width$}{style:#}{}",
                std::mem::take(&mut words),
                names.trim_end()
            )?;
        }
    }
    if moves.iter().any(|ranked| ranked.value.dtm().is_some()) {
        writeln!(out, "\nDistances are plies to the end of the game.")?;
    } else if moves.iter().any(|ranked| ranked.value.dtc().is_some()) {
        writeln!(out, "\nDistances are plies to the next capture, or until a side is blocked.")?;
    }
    Ok(())
}
