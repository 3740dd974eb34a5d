//! `merels stats`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::cli::Options;
use crate::cli::options::print_json;
use crate::cli::progress::Progress;
use crate::rules::Position;
use crate::table::format::Content;
use crate::table::{Database, Outcome, SectorStats, TableError};

const LONGEST_WINS: usize = 5;
const PLIES_PER_BAR: usize = 10;

/// Count the wins, draws and losses of every sector, and find its longest distance
///
/// Counts are for the side to move, over all arrangements with no symmetry removed. A class is an
/// arrangement with all that it becomes by turning, mirroring, or swapping the outer and inner ring.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  merels stats --json\n  merels stats --classes")]
pub(in crate::cli) struct StatsArgs {
    /// Count the wins, draws and losses by class too, which reads every table of outcomes
    #[arg(long)]
    classes: bool,
    /// Do not search the tables for a position with each longest distance
    #[arg(long)]
    no_positions: bool,
}

#[derive(Clone, Copy, Serialize)]
struct ByOutcome<T> {
    wins: T,
    draws: T,
    losses: T,
}

impl<T> From<[T; 3]> for ByOutcome<T> {
    fn from([wins, draws, losses]: [T; 3]) -> ByOutcome<T> {
        ByOutcome { wins, draws, losses }
    }
}

impl ByOutcome<u64> {
    fn percent(self) -> [f64; 3] {
        let counts = [self.wins, self.draws, self.losses];
        counts.map(|count| 100.0 * count as f64 / counts.iter().sum::<u64>() as f64)
    }

    /// Each count with its share. A share is 0 or 100 only if it is exactly that.
    fn columns(self) -> String {
        let column = |(count, share): (u64, f64)| {
            let share = match format!("{share:.2}") {
                rounded if rounded == "0.00" && share > 0.0 => "<0.01".into(),
                rounded if rounded == "100.00" && share < 100.0 => ">99.99".into(),
                rounded => rounded,
            };
            format!(" {count:>13} {share:>6}")
        };
        [self.wins, self.draws, self.losses].into_iter().zip(self.percent()).map(column).collect()
    }
}

/// One sector, as `--json` prints it.
#[derive(Serialize)]
struct SectorRow {
    men: [u8; 2],
    hands: [u8; 2],
    #[serde(flatten)]
    arrangements: ByOutcome<u64>,
    percent: ByOutcome<f64>,
    classes: u64,
    by_class: Option<ByOutcome<u64>>,
    max_dtc: Option<u8>,
    max_dtm: Option<u8>,
    max_dtc_position: Option<Position>,
    max_dtm_position: Option<Position>,
}

impl SectorRow {
    fn sector(&self) -> String {
        let ([mover, opponent], hands) = (self.men, self.hands);
        format!("{mover:<2} {opponent:<2}  {:<2} {:<2}", hands[0], hands[1])
    }
}

/// One of the longest wins from each of the sectors that have the longest.
fn longest_wins(
    tables: &Database,
    sectors: &[SectorStats],
) -> Result<Vec<(u8, Position)>, TableError> {
    let longest_win = |stats: &SectorStats| {
        let dtm = (1..stats.by_dtm.len()).step_by(2).rfind(|&dtm| stats.by_dtm[dtm] > 0)?;
        Some((Reverse(dtm as u8), stats.sector))
    };
    let mut longest: Vec<_> = sectors.iter().filter_map(longest_win).collect();
    longest.sort_unstable();
    let mut wins = Vec::new();
    for (Reverse(dtm), sector) in longest.into_iter().take(LONGEST_WINS) {
        wins.extend(tables.find(sector, Content::Dtm, dtm)?.map(|position| (dtm, position)));
    }
    Ok(wins)
}

fn total(sectors: &[SectorStats], by_distance: impl Fn(&SectorStats) -> &[u64]) -> Vec<u64> {
    let len = sectors.iter().map(|stats| by_distance(stats).len()).max().unwrap_or(0);
    (0..len)
        .map(|plies| sectors.iter().filter_map(|stats| by_distance(stats).get(plies)).sum())
        .collect()
}

impl StatsArgs {
    fn row(&self, tables: &Database, stats: &SectorStats) -> Result<SectorRow, TableError> {
        let sector = stats.sector;
        let arrangements = ByOutcome::from([stats.wins, stats.draws, stats.losses]);
        let [max_dtc, max_dtm] = [&stats.by_dtc, &stats.by_dtm]
            .map(|counts| counts.len().checked_sub(1).map(|plies| plies as u8));
        let wanted = |plies: Option<u8>| plies.filter(|_| !self.no_positions);
        let by_class = if self.classes { tables.count_classes(sector)? } else { None };
        Ok(SectorRow {
            men: sector.men(),
            hands: sector.hands(),
            arrangements,
            percent: arrangements.percent().into(),
            classes: sector.class_count(),
            by_class: by_class.map(ByOutcome::from),
            max_dtc,
            max_dtm,
            max_dtc_position: wanted(max_dtc)
                .map_or(Ok(None), |it| tables.find(sector, Content::Dtc, it))?,
            max_dtm_position: wanted(max_dtm)
                .map_or(Ok(None), |it| tables.find(sector, Content::Dtm, it))?,
        })
    }

    fn rows(
        &self,
        tables: &Database,
        sectors: &[SectorStats],
    ) -> Result<Vec<SectorRow>, TableError> {
        let is_read = |stats: &SectorStats| {
            self.classes || !stats.by_dtc.is_empty() || !stats.by_dtm.is_empty()
        };
        let work = |stats: &SectorStats| u64::from(is_read(stats)) * stats.sector.arrangements();
        let (all, done) = (sectors.iter().map(work).sum::<u64>(), AtomicU64::new(0));
        let progress = Progress::new();
        let row = |stats| {
            let row = self.row(tables, stats);
            let done = done.fetch_add(work(stats), Ordering::Relaxed) + work(stats);
            progress.set(done as f64 / all.max(1) as f64, "searching the tables");
            row
        };
        sectors.par_iter().with_max_len(1).map(row).collect()
    }

    pub fn run(self, options: &Options) -> Result<()> {
        let tables = options.open()?;
        let sectors = tables.stats()?;
        let start = match tables.outcome(&tables.rule_set().start()) {
            Err(TableError::Missing { .. }) => None,
            start => Some(start?),
        };
        let (by_dtc, by_dtm) =
            (total(&sectors, |stats| &stats.by_dtc), total(&sectors, |stats| &stats.by_dtm));
        let (rows, wins) = (self.rows(&tables, &sectors)?, longest_wins(&tables, &sectors)?);
        if options.json {
            let win = |(dtm, position): &(u8, Position)| json!({"position": position.to_string(), "dtm": dtm});
            return print_json(&json!({
                "start": start,
                "sectors": rows,
                "by_dtc": by_dtc,
                "by_dtm": by_dtm,
                "longest_wins": wins.iter().map(win).collect::<Vec<_>>(),
            }));
        }
        let out = &mut io::BufWriter::new(io::stdout());
        write_sectors(out, &rows)?;
        if self.classes {
            write_classes(out, &rows)?;
        }
        write_longest(out, &rows)?;
        let placements = tables.rule_set().morris().moves_with_men_in_hand();
        let conversion = if placements { "capture or placement" } else { "capture" };
        write_histogram(out, &format!("the next {conversion} (dtc)"), &by_dtc)?;
        write_histogram(out, "the end of the game (dtm)", &by_dtm)?;
        if !wins.is_empty() {
            writeln!(out, "\nThe longest wins, one to a sector:")?;
        }
        for (dtm, position) in wins {
            writeln!(out, "  {position}  {} wins in {dtm}", position.turn())?;
        }
        let start = start
            .as_ref()
            .map_or("not solved yet".into(), |outcome: &Outcome| format!("a {outcome}"));
        writeln!(out, "\n{}: {} sectors. The start is {start}.", tables.rule_set(), sectors.len())?;
        Ok(out.flush()?)
    }
}

fn headings() -> String {
    let outcomes = ["wins", "draws", "losses"].map(|name| format!(" {name:>13}      %"));
    format!("men    hands{}", outcomes.concat())
}

fn sum(counts: impl Iterator<Item = ByOutcome<u64>>) -> ByOutcome<u64> {
    let add = |[wins, draws, losses]: [u64; 3], it: ByOutcome<u64>| {
        [wins + it.wins, draws + it.draws, losses + it.losses]
    };
    counts.fold([0; 3], add).into()
}

fn write_sectors(out: &mut impl Write, rows: &[SectorRow]) -> io::Result<()> {
    writeln!(out, "{} {:>12}  max dtc  max dtm", headings(), "classes")?;
    for row in rows {
        let [dtc, dtm] =
            [row.max_dtc, row.max_dtm].map(|max| max.map_or("-".into(), |plies| plies.to_string()));
        let (sector, counts) = (row.sector(), row.arrangements.columns());
        writeln!(out, "{sector}{counts} {:>12}  {dtc:>7}  {dtm:>7}", row.classes)?;
    }
    let counts = sum(rows.iter().map(|row| row.arrangements)).columns();
    writeln!(out, "{:12}{counts} {:>12}", "all", rows.iter().map(|row| row.classes).sum::<u64>())
}

fn write_classes(out: &mut impl Write, rows: &[SectorRow]) -> io::Result<()> {
    writeln!(out, "\nBy classes of symmetric arrangements:\n{}", headings())?;
    for row in rows {
        let counts = row.by_class.map_or("  not stored in a pack".into(), ByOutcome::columns);
        writeln!(out, "{}{counts}", row.sector())?;
    }
    match rows.iter().map(|row| row.by_class).collect::<Option<Vec<_>>>() {
        Some(all) => writeln!(out, "{:12}{}", "all", sum(all.into_iter()).columns()),
        None => Ok(()),
    }
}

fn write_longest(out: &mut impl Write, rows: &[SectorRow]) -> io::Result<()> {
    let dtc = rows.iter().map(|row| (row, "dtc", row.max_dtc.zip(row.max_dtc_position)));
    let dtm = rows.iter().map(|row| (row, "dtm", row.max_dtm.zip(row.max_dtm_position)));
    let mut heading = Some("\nA position with each sector's longest distance:\nmen    hands\n");
    for (row, name, longest) in dtc.chain(dtm) {
        if let Some((plies, position)) = longest {
            let heading = heading.take().unwrap_or_default();
            writeln!(out, "{heading}{}  {name} {plies:>3}  {position}", row.sector())?;
        }
    }
    Ok(())
}

fn write_histogram(out: &mut impl Write, until: &str, counts: &[u64]) -> io::Result<()> {
    if !counts.is_empty() {
        writeln!(
            out,
            "\nWon and lost arrangements by plies to {until}, three marks to a factor of ten:"
        )?;
    }
    for (bar, counts) in counts.chunks(PLIES_PER_BAR).enumerate() {
        let (first, count) = (bar * PLIES_PER_BAR, counts.iter().sum::<u64>());
        let marks = "#".repeat((3.0 * (count as f64 + 1.0).log10()).round() as usize);
        writeln!(out, "  {first:>3} to {:>3} {count:>13} {marks}", first + counts.len() - 1)?;
    }
    Ok(())
}
