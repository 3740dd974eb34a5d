//! `merels export`: labelled positions, streamed a piece at a time and labelled on all cores.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;

use super::puzzles::{self, Puzzles};
use super::rows::{Form, Layout};
use crate::cli::Options;
use crate::cli::exit::Exit;
use crate::index::Sector;
use crate::rules::{DrawLimit, Phase, Position, RuleSet};
use crate::sample::filter::{Filter, Label, images};
use crate::sample::shuffle::Shuffle;
use crate::table::{Database, GET_DTC, Outcome, solve_command};

/// The most positions that are labelled at a time.
const PIECE: usize = 8192;

/// Write labelled positions or puzzles, as CSV or JSON Lines
#[derive(clap::Args)]
#[command(
    after_help = "Every condition and value is for the side to move. A RANGE is N, N-M, or N- for N or more.

Examples:
  merels export --sample 100000 --seed 7 > labels.csv
  merels export --sector 4,3 --to jsonl --moves > four-against-three.jsonl
  merels export --sample 20 --puzzles --phase moving --outcome draw
  merels export --sample 20 --win-in 7 --draw-limit none"
)]
pub(in crate::cli) struct Args {
    /// Write N different positions, drawn evenly from all arrangements that meet the conditions
    #[arg(long, value_name = "N", required_unless_present = "sector")]
    sample: Option<u64>,
    /// The same seed gives the same sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
    seed: u64,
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
    #[arg(long, value_enum, default_value_t = Form::Csv, conflicts_with = "json")]
    to: Form,
    /// Give up on a sample after so many positions in a row fail the conditions
    #[arg(long, value_name = "N", default_value_t = 5_000_000, requires = "sample")]
    patience: u64,
}

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: [(&'static str, T); 3],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(move |name| {
        choices
            .iter()
            .find(|choice| choice.0 == name)
            .map(|choice| choice.1)
            .context("no such choice")
    })
}

pub(super) fn range(text: &str) -> Result<RangeInclusive<u32>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let ends =
        low.parse().ok().zip(if high.is_empty() { Some(u32::MAX) } else { high.parse().ok() });
    let (low, high) =
        ends.filter(|(low, high)| low <= high).context("expected N, N-M with N up to M, or N-")?;
    Ok(low..=high)
}

fn counts(text: &str) -> Result<[u8; 4]> {
    match text
        .split(',')
        .map(|count| count.trim().parse())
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
        let (filter, rule_set) = (self.filter()?, options.rule_set()?);
        let sectors = self.sectors(&filter, rule_set)?;
        let tables = options.open()?;
        check_distances(&filter, &tables)?;
        check_counts(&filter, &sectors, &tables)?;
        let mut layout =
            Layout::new(if options.json { Form::Jsonl } else { self.to }, rule_set, self.moves);
        if self.sample.is_none() && !self.all_arrangements {
            layout.add_class_size();
        }
        if filter.puzzles {
            layout.add(&puzzles::COLUMNS);
        }
        let mut export =
            Export { header: layout.header(), tables, filter, layout, with_moves: self.moves };
        match self.sample {
            Some(count) => {
                export.sample(&Shuffle::new(&sectors, self.seed), count, self.patience)?
            }
            None if self.all_arrangements => {
                export.all(sectors[0].classes().flat_map(|class| images(&class)))?
            }
            None => export.all(sectors[0].classes())?,
        }
        export.write(&[])
    }

    fn filter(&self) -> Result<Filter> {
        let mut filter = Filter {
            phase: self.phase,
            men: [self.mover_men.clone(), self.opponent_men.clone()],
            outcome: self.outcome,
            dtc: self.dtc.clone(),
            dtm: self.dtm.clone(),
            ..Filter::default()
        };
        self.puzzles.narrow(&mut filter)?;
        match filter.outcome {
            Some(Outcome::Draw) if filter.dtc.is_some() || filter.dtm.is_some() => {
                bail!("a draw has no distance")
            }
            _ => Ok(filter),
        }
    }

    fn sectors(&self, filter: &Filter, rule_set: RuleSet) -> Result<Vec<Sector>> {
        let mut sectors = rule_set.sectors();
        if let Some(dtc) = &filter.dtc {
            let limit = rule_set.draw_limit;
            ensure!(limit.allows(*dtc.start()), "no position has that dtc: the limit is {limit}");
        }
        if let Some(counts) = self.sector {
            sectors.retain(|sector| [sector.men(), sector.hands()].as_flattened() == counts);
            ensure!(
                !sectors.is_empty(),
                "the game with {rule_set} has no such sector; `merels stats` lists them"
            );
        }
        sectors.retain(|&sector| filter.admits(sector));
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
        let command = solve_command(root, rule_set.with_draw_limit(DrawLimit::NONE));
        return Err(Exit::NoTables(format!(
            "the tables for {rule_set} have no dtm; build it with `{command} --dtm`, and export with --draw-limit none"
        )));
    }
    if filter.dtc.is_some() && !tables.has_dtc() {
        return Err(Exit::NoTables(format!("these tables hold outcomes alone; {GET_DTC}")));
    }
    Ok(())
}

/// Refuses conditions that the tables' own counts rule out, where a search would only end in time.
fn check_counts(filter: &Filter, sectors: &[Sector], tables: &Database) -> Result<()> {
    if filter.outcome.is_none() && filter.dtc.is_none() && filter.dtm.is_none() && !filter.puzzles {
        return Ok(());
    }
    let mut stats = tables.stats()?;
    stats.retain(|stats| sectors.contains(&stats.sector));
    // A sector that is not built has no counts, and is reported when it is needed.
    ensure!(
        stats.len() < sectors.len() || stats.iter().any(|stats| filter.may_be_met(stats)),
        "no position meets these conditions; `merels stats` gives each sector's outcomes and longest distances"
    );
    Ok(())
}

struct Export {
    tables: Database,
    filter: Filter,
    layout: Layout,
    with_moves: bool,
    /// It waits for the first rows, so that missing tables leave no output that looks complete.
    header: String,
}

impl Export {
    fn label(&self, positions: impl ParallelIterator<Item = Position>) -> Result<Vec<Label>> {
        let label =
            |position| self.filter.label(&self.tables, position, self.with_moves).transpose();
        Ok(positions.filter_map(label).collect::<Result<_, _>>()?)
    }

    fn write(&mut self, labels: &[Label]) -> Result<()> {
        let texts = labels.par_chunks(256).map(|labels| self.layout.rows(labels));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let mut out = io::stdout().lock();
        out.write_all(std::mem::take(&mut self.header).as_bytes())?;
        Ok(texts.iter().try_for_each(|text| out.write_all(text))?)
    }

    fn all(&mut self, mut positions: impl Iterator<Item = Position>) -> Result<()> {
        loop {
            let piece: Vec<Position> = positions.by_ref().take(PIECE).collect();
            if piece.is_empty() {
                return Ok(());
            }
            self.write(&self.label(piece.into_par_iter())?)?;
        }
    }

    fn sample(&mut self, shuffle: &Shuffle, count: u64, patience: u64) -> Result<()> {
        let (mut place, mut written, mut last_find) = (0, 0, 0);
        while written < count && place < shuffle.len() {
            if place - last_find > patience {
                bail!(Exit::Failed(format!(
                    "found {written} of {count} positions, then none in {} tries; widen the conditions, name a --sector, or raise --patience",
                    place - last_find
                )));
            }
            // Pieces grow, so that a small sample comes at once.
            let end = shuffle.len().min(place + place.clamp(64, PIECE as u64));
            let mut labels =
                self.label((place..end).into_par_iter().map(|place| shuffle.get(place)))?;
            labels.truncate((count - written).try_into().unwrap_or(usize::MAX));
            place = end;
            if !labels.is_empty() {
                self.write(&labels)?;
                (written, last_find) = (written + labels.len() as u64, place);
            }
        }
        if written < count {
            writeln!(
                io::stderr(),
                "merels: warning: only {written} positions meet the conditions, and all are written"
            )?;
        }
        Ok(())
    }
}
