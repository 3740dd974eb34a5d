//! `merels probe`: what a position and each of its moves are worth.

use std::io::{self, Write};

use anyhow::Result;

use super::board::{Board, outcome_style};
use super::{BOLD, WIDTH, batch, input};
use crate::cli::Options;
use crate::cli::options::print_json;
use crate::review::{Answer, by_value, distance_unit, unlimited_tables, wrap};
use crate::rules::RuleSet;
use crate::table::Database;

/// Say who wins a position, and rank its moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels probe '.../.W./.../....B./.../.../... w 8 8'
  merels probe '1. d6 f4 2. b4' --svg > position.svg
  merels probe game.txt --ply 21
  merels probe --batch < positions.txt")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    subject: input::Subject,
    /// With --batch, give every move's value too
    #[arg(long)]
    moves: bool,
    /// With --batch, write the columns of `export` instead
    #[arg(long, value_enum, requires = "batch", conflicts_with_all = ["position", "json"])]
    to: Option<super::rows::Form>,
    /// Draw the position with each move's value, as SVG
    #[arg(long, conflicts_with_all = ["batch", "json"])]
    svg: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result<()> {
        let asked = self.subject.read(options.reader()?)?;
        let rule_set = asked.as_ref().map_or(options.rule_set()?, |it| it.record.rule_set());
        let tables = Database::open(options.root()?, rule_set)?;
        if let Some(form) = self.to {
            return batch::run_as_rows(&tables, form, self.moves);
        }
        let unlimited = unlimited_tables(&tables)?;
        let Some(input::Asked { position, record, plies }) = asked else {
            let ask = if self.moves { Answer::new } else { Answer::brief };
            return batch::run_in_games(rule_set, |position, record| {
                let answer = ask(&tables, unlimited.as_ref(), position)?;
                Ok(match record {
                    Some(record) => answer.in_game(&tables, record, record.moves().len())?,
                    None => answer,
                })
            });
        };
        let answer = Answer::new(&tables, unlimited.as_ref(), &position)?;
        let answer = answer.in_game(&tables, &record, plies)?;
        if options.json {
            print_json(&answer)
        } else if self.svg {
            Ok(write!(io::stdout(), "{}", answer.to_svg())?)
        } else {
            show(&answer, tables.rule_set())
        }
    }
}

fn show(answer: &Answer, rule_set: RuleSet) -> Result<()> {
    let mut out = anstream::stdout().lock();
    let is_drawn = answer.ending.is_some_and(|ending| ending.winner().is_none());
    let moves = answer.moves.as_deref().filter(|_| !is_drawn).unwrap_or_default();
    writeln!(out, "{}", Board::new(&answer.position))?;
    writeln!(out, "{}  ({rule_set})", answer.position)?;
    writeln!(out, "{BOLD}{}.{BOLD:#}", answer.verdict)?;
    if !moves.is_empty() {
        writeln!(out, "\n{}'s moves, best first:", answer.position.turn())?;
    }
    let runs = by_value(moves);
    let width = runs.iter().map(|(_, words, _)| words.len()).max().unwrap_or(0);
    for (outcome, mut words, names) in runs {
        let style = outcome_style(outcome);
        for row in wrap(&names, WIDTH - width - 4) {
            writeln!(out, "  {style}{:width$}{style:#}  {row}", std::mem::take(&mut words))?;
        }
    }
    if let Some(unit) = distance_unit(rule_set.morris(), moves.iter().map(|ranked| ranked.value)) {
        writeln!(out, "\n{unit}")?;
    }
    Ok(())
}
