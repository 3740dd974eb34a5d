//! `merels export`: labelled positions, and the flags that choose them.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::puzzles::{self, Puzzles};
use super::rows::{Form, Layout};
use super::stream::Export;
use crate::cli::Options;
use crate::cli::exit::Exit;
use crate::cli::options::range;
use crate::cli::progress::note;
use crate::index::Sector;
use crate::rules::{Phase, RuleSet};
use crate::sample::filter::{Filter, images};
use crate::sample::hunt::Hunt;
use crate::sample::{Balance, PATIENCE, Part, Sampler, Split};
use crate::table::{Database, GET_DTC, Outcome, how_to_get_dtm};

/// Write labelled positions or puzzles, as CSV, JSON Lines or a sheet to print
#[derive(clap::Args)]
#[command(
    after_help = "Every condition and value is for the side to move. A RANGE is N, N-M, or N- for N or more.

Examples:
  merels export --sample 100000 --seed 7 > labels.csv
  merels export --sample 100000 --by-play 0.2 --balance outcome --split train > train.csv
  merels export --sector 4,3 --to jsonl --moves > four-against-three.jsonl
  merels export --sample 20 --puzzles --phase moving --outcome draw
  merels export --sample 18 --puzzles --theme block --to html > sheet.html
  merels export --sample 20 --win-in 7 --draw-limit none"
)]
pub(in crate::cli) struct Args {
    /// Write N different positions, drawn evenly from all arrangements that meet the conditions
    #[arg(
        long,
        value_name = "N",
        required_unless_present = "sector",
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
    /// Only this sector, and without --sample all of it: the mover's and the opponent's men on the
    /// board, then any in hand, as 4,3 or 2,2,7,7
    #[arg(long, value_name = "COUNTS", value_parser = counts)]
    sector: Option<[u8; 4]>,
    /// Write each arrangement of the sector, not one for each class of symmetric ones
    #[arg(long, conflicts_with = "sample")]
    all_arrangements: bool,
    /// Only positions where the mover is in this phase
    #[arg(long, value_parser = one_of([("placing", Phase::Placing), ("moving", Phase::Moving), ("flying", Phase::Flying)]))]
    phase: Option<Phase>,
    /// Only with so many of the mover's men on the board
    #[arg(long, value_name = "RANGE", value_parser = range)]
    mover_men: Option<RangeInclusive<u32>>,
    /// Only with so many of the opponent's men on the board
    #[arg(long, value_name = "RANGE", value_parser = range)]
    opponent_men: Option<RangeInclusive<u32>>,
    /// Only with this outcome for the mover
    #[arg(long, value_parser = one_of([("win", Outcome::Win), ("draw", Outcome::Draw), ("loss", Outcome::Loss)]))]
    outcome: Option<Outcome>,
    /// Only with so many plies to the next capture or a block, or in Lasker Morris a placement
    #[arg(long, value_name = "RANGE", value_parser = range)]
    dtc: Option<RangeInclusive<u32>>,
    /// Only with so many plies to the end of the game
    #[arg(long, value_name = "RANGE", value_parser = range)]
    dtm: Option<RangeInclusive<u32>>,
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

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(move |name| {
        choices
            .iter()
            .find(|choice| choice.0 == name)
            .map(|choice| choice.1)
            .context("no such choice")
    })
}

fn share(text: &str) -> Result<f64> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.context("expected a share from 0 to 1, such as 0.2")
}

fn counts(text: &str) -> Result<[u8; 4]> {
    match text
        .split(',')
        .map(|count| count.trim().parse::<u8>())
        .collect::<Result<Vec<u8>, _>>()
        .as_deref()
    {
        Ok(&[mover, opponent]) => Ok([mover, opponent, 0, 0]),
        Ok(&[mover, opponent, mover_hand, opponent_hand]) => {
            Ok([mover, opponent, mover_hand, opponent_hand])
        }
        _ => bail!("expected two or four counts of men, as 4,3 or 2,2,7,7"),
    }
}

impl Args {
    pub fn run(self, options: &Options) -> Result<()> {
        let (mut filter, rule_set) = (self.filter()?, options.rule_set()?);
        let sectors = self.sectors(&mut filter, rule_set)?;
        // Conditions that nothing can meet end as the search for them would, only at once.
        let arrangements: u64 = sectors.iter().map(|sector| sector.arrangements()).sum();
        let refuse = |cause: &str| match self.sample.is_some() && arrangements > self.patience {
            true => Err(Exit::Failed(format!("no position meets these conditions; {cause}"))),
            false => Ok(()),
        };
        if filter.dtc.as_ref().is_some_and(|dtc| !rule_set.draw_limit.allows(*dtc.start())) {
            refuse(&format!("no dtc is above the draw limit of {}", rule_set.draw_limit))?;
        }
        let tables = options.open()?;
        check_distances(&filter, &tables)?;
        let form = if options.json || self.to == Output::Jsonl { Form::Jsonl } else { Form::Csv };
        let mut layout = Layout::new(form, rule_set, self.moves);
        if self.sample.is_none() && !self.all_arrangements {
            layout.add_class_size();
        }
        if filter.puzzles.is_some() {
            layout.add(&puzzles::COLUMNS, &puzzles::LAST_COLUMNS);
        }
        let (mut export, is_sheet) = (Export::new(&tables, layout), self.to == Output::Html);
        if filter.is_ruled_out(&tables, &sectors)? {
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
        let classes = || sectors[0].classes().map(|class| rule_set.coloured(class));
        match self.sample {
            Some(count) => export.sample(self.sampler(&filter), count)?,
            None if self.all_arrangements => {
                export.all(&filter, classes().flat_map(|class| images(&class)))?
            }
            None => export.all(&filter, classes())?,
        }
        export.write(&[])
    }

    fn filter(&self) -> Result<Filter> {
        let mut filter = Filter {
            split: self.split.map(|part| Split { part, test_share: self.test_share }),
            phase: self.phase,
            men: [self.mover_men.clone(), self.opponent_men.clone()],
            outcome: self.outcome,
            dtc: self.dtc.clone(),
            dtm: self.dtm.clone(),
            ..Filter::default()
        };
        self.puzzles.narrow(&mut filter, self.to == Output::Html)?;
        match filter.outcome {
            Some(Outcome::Draw) if filter.dtc.is_some() || filter.dtm.is_some() => {
                bail!("a draw has no distance")
            }
            _ => Ok(filter),
        }
    }

    fn sampler(&self, filter: &Filter) -> Sampler {
        let mut sampler = Sampler::new(self.seed).captures(self.captures).patience(self.patience);
        sampler.filter = filter.clone();
        sampler = self.by_play.into_iter().fold(sampler, Sampler::by_play);
        self.balance.iter().copied().fold(sampler, Sampler::balance)
    }

    /// The sectors to look in. Any that is named becomes one of the conditions.
    fn sectors(&self, filter: &mut Filter, rule_set: RuleSet) -> Result<Vec<Sector>> {
        if let Some(counts) = self.sector {
            let is_named = |it: &Sector| [it.men(), it.hands()].as_flattened() == counts;
            filter.sector = rule_set.sectors().into_iter().find(is_named);
            ensure!(
                filter.sector.is_some(),
                "the game with {rule_set} has no such sector; `merels stats` lists them"
            );
        }
        let sectors = filter.sectors(rule_set);
        ensure!(
            !sectors.is_empty(),
            "no sector has that phase and those men (and there is no dtc before men can move)"
        );
        Ok(sectors)
    }
}

/// A condition on a distance that the tables lack would match nothing, and look like an answer.
fn check_distances(filter: &Filter, tables: &Database) -> Result<(), Exit> {
    let (root, rule_set) = (tables.root(), tables.rule_set());
    if filter.dtm.is_some() && !tables.has_dtm() {
        let cure = how_to_get_dtm(root, rule_set);
        return Err(Exit::NoTables(format!(
            "the tables for {rule_set} have no dtm; {cure}, and export with --draw-limit none"
        )));
    }
    if filter.dtc.is_some() && !tables.has_dtc() {
        return Err(Exit::NoTables(format!("these tables hold outcomes alone; {GET_DTC}")));
    }
    Ok(())
}
