//! `merels export`: labelled positions, sampled, listed or counted.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};

use super::conditions::{ConditionFlags, one_of};
use super::puzzles::{self, Puzzles};
use super::rows::{RowFormat, RowLayout};
use super::stream::{Export, explained};
use crate::cli::Options;
use crate::cli::exit::Exit;
use crate::cli::options::print_json;
use crate::cli::progress::{Progress, note};
use crate::index::symmetry;
use crate::sample::hunt::Hunt;
use crate::sample::{Balance, Filter, PATIENCE, Part, Sampler, Split};
use crate::table::Database;

/// Search the tables: count positions, or write them or puzzles as CSV, JSON Lines or a sheet
#[derive(clap::Args)]
#[command(
    after_help = "Every condition and value is for the side to move. A RANGE is N, N-M, or N- for N or more.

Examples:
  merels export --sample 100000 --seed 7 > labels.csv
  merels export --sample 100000 --by-play 0.2 --balance outcome --split train > train.csv
  merels export --sector 4,3 --to jsonl --moves > four-against-three.jsonl
  merels export --sector 8,8 --zugzwang --mover running-mills --count
  merels export --longest --outcome win
  merels export --sample 20 --puzzles --phase moving --outcome draw
  merels export --sample 18 --puzzles --theme block --to html > sheet.html
  merels export --sample 20 --win-in 7 --draw-limit none"
)]
pub(in crate::cli) struct ExportArgs {
    /// Write N different positions, drawn evenly from all arrangements that meet the conditions
    #[arg(
        long,
        value_name = "N",
        required_unless_present_any = ["sector", "count", "longest"],
        required_if_eq("to", "html")
    )]
    sample: Option<u64>,
    /// The same seed gives the same sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Draw from games instead, in which this share of the moves (0 to 1) is random and the rest
    /// keep the outcome
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "sample")]
    by_play: Option<f64>,
    /// Also take the positions between a mill and its capture
    #[arg(long, requires = "by_play")]
    captures: bool,
    /// Give equal shares to each outcome, each phase, or with outcome,phase each pair
    #[arg(long, value_name = "BY", value_delimiter = ',', requires = "sample")]
    #[arg(value_parser = one_of([("outcome", Balance::Outcome), ("phase", Balance::Phase)]))]
    balance: Vec<Balance>,
    /// Only one part of all positions. No position or image of one is in both, whatever the seeds
    #[arg(long, value_name = "PART", value_parser = one_of([("train", Part::Train), ("test", Part::Test)]))]
    split: Option<Part>,
    /// The test part's share of all positions
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.1, requires = "split")]
    test_share: f64,
    /// Write each arrangement of the sector, not one for each class of symmetric ones
    #[arg(long, conflicts_with = "sample")]
    all_arrangements: bool,
    /// Only count the positions, exactly
    #[arg(long, conflicts_with_all = ["sample", "all_arrangements", "moves", "to"])]
    count: bool,
    /// Of the positions that meet the conditions, only those with the longest dtm, or in tables
    /// without one the longest dtc
    #[arg(long)]
    longest: bool,
    #[command(flatten)]
    puzzles: Puzzles,
    /// Give every move's value too
    #[arg(long)]
    moves: bool,
    /// What to write; --json means jsonl
    #[arg(long, value_enum, default_value_t = Output::Csv, conflicts_with = "json")]
    to: Output,
    /// Give up on a sample after so many positions in a row fail the conditions
    #[arg(long, value_name = "N", default_value_t = PATIENCE, requires = "sample")]
    patience: u64,
    #[command(flatten)]
    conditions: ConditionFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    /// A row for each position, or with --moves for each move
    Csv,
    /// JSON Lines: an object for each position
    Jsonl,
    /// A sheet of puzzles to print, with the solutions on a last page
    Html,
}

fn share(text: &str) -> Result<f64> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.context("expected a share from 0 to 1, such as 0.2")
}

impl ExportArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let (mut filter, rule_set) = (self.conditions.filter(options)?, options.rule_set()?);
        filter.split = self.split.map(|part| Split { part, test_share: self.test_share });
        self.puzzles.narrow(&mut filter, self.to == Output::Html)?;
        filter.check_rules(rule_set)?;
        // Conditions that nothing can meet end as the search for them would, only at once.
        let arrangements: u64 = filter.sectors(rule_set).iter().map(|it| it.arrangements()).sum();
        let refuse = |cause: &str| match self.sample.is_some() && arrangements > self.patience {
            true => Err(Exit::Failed(format!("no position meets these conditions; {cause}"))),
            false => Ok(()),
        };
        if filter.dtc.as_ref().is_some_and(|dtc| !rule_set.draw_limit.allows(*dtc.start())) {
            refuse(&format!("no dtc is above the draw limit of {}", rule_set.draw_limit))?;
        }
        let tables = options.open()?;
        filter.check(&tables).map_err(|error| explained(error, 0))?;
        if self.longest {
            filter = filter.longest(&tables).map_err(|error| explained(error, 0))?;
        }
        if self.count {
            return count(&filter, &tables, options.json);
        }
        let form = if options.json || self.to == Output::Jsonl {
            RowFormat::Jsonl
        } else {
            RowFormat::Csv
        };
        let mut layout = RowLayout::new(form, rule_set, self.moves);
        if self.sample.is_none() && !self.all_arrangements {
            layout.add_class_size();
        }
        if filter.puzzles.is_some() {
            layout.add(&puzzles::COLUMNS, &puzzles::LAST_COLUMNS);
        }
        let (mut export, is_sheet) = (Export::new(&tables, layout), self.to == Output::Html);
        let sectors = filter.sectors_to_read(&tables)?;
        if sectors.is_empty() {
            refuse("`merels stats` gives each sector's outcomes and longest distances")?;
            ensure!(!is_sheet, "no puzzle meets these conditions");
            note("merels: warning: no position meets these conditions");
            return export.write(&[]);
        }
        if let Some(count) = self.sample.filter(|_| self.puzzles.are_hunted(is_sheet)) {
            ensure!(
                self.by_play.is_none() && self.balance.is_empty(),
                "these puzzles come from games of their own, so --by-play and --balance do not apply"
            );
            let (seed, patience) = (self.seed, self.patience);
            let hunt = Hunt { tables: &tables, filter: &filter, count, seed, patience };
            return match is_sheet {
                true => self.puzzles.write_sheet(&hunt),
                false => puzzles::run(&hunt, |label| export.write(&[label])),
            };
        }
        if let Some(count) = self.sample {
            export.sample(self.sampler(filter), count)?;
            return export.write(&[]);
        }
        let puzzles_alone = Filter { puzzles: filter.puzzles.take(), ..Filter::default() };
        for classes in sectors.into_iter().flat_map(|sector| filter.classes(&tables, sector)) {
            match self.all_arrangements {
                true => {
                    export.all(&puzzles_alone, classes?.iter().flat_map(symmetry::arrangements))?
                }
                false => export.all(&puzzles_alone, classes?.into_iter())?,
            }
        }
        export.write(&[])
    }

    fn sampler(&self, filter: Filter) -> Sampler {
        let sampler = Sampler::new(self.seed).captures(self.captures).patience(self.patience);
        let sampler = self.by_play.into_iter().fold(sampler.filter(filter), Sampler::by_play);
        self.balance.iter().copied().fold(sampler, Sampler::balance)
    }
}

fn count(filter: &Filter, tables: &Database, json: bool) -> Result<()> {
    let progress = Progress::new();
    let count = filter.count(tables, |done| {
        progress.set(done, "reading the tables");
        true
    });
    drop(progress);
    let count = count.map_err(|error| explained(error, 0))?;
    match json {
        true => print_json(&count),
        false => Ok(writeln!(
            io::stdout(),
            "{} arrangements, in {} classes",
            count.arrangements,
            count.classes
        )?),
    }
}
