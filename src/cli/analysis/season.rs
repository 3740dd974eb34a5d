//! `merels review --summary`: a file of games as a report on each player, in text or CSV.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::{BOLD, WIDTH};
use crate::cli::input::{ReadFlags, SkippedGames};
use crate::cli::{Options, exit};
use crate::notation::Record;
use crate::review::season::{Errors, PlayerReport, Scoresheet, Season, SeasonReport, count};
use crate::review::{Motif, wrap_text};
use crate::rules::RuleSet;
use crate::table::Database;

/// The games that are judged side by side, and so the most that are held at once.
const BATCH: usize = 256;
/// The repeated positions that the text gives for each player.
const REPEATS: usize = 3;

/// Games on their way into a season.
#[derive(Default)]
struct Intake {
    tables: HashMap<RuleSet, Database>,
    waiting: Vec<(usize, Record)>,
    season: Season,
    /// The games that need a table which is not there.
    unjudged: Vec<(usize, anyhow::Error)>,
}

impl Intake {
    fn judge_waiting(&mut self) -> Result<()> {
        let judge = |(number, record): (usize, Record)| {
            (number, Scoresheet::new(&self.tables[&record.rule_set()], &record))
        };
        let sheets: Vec<_> = self.waiting.par_drain(..).map(judge).collect();
        for (number, sheet) in sheets {
            match sheet.map_err(anyhow::Error::from) {
                Ok(sheet) => self.season.add(number, &sheet),
                Err(error) if exit::status(&error) == 3 => self.unjudged.push((number, error)),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// The report on the games in the file `path`, and the games that it leaves out.
pub(super) fn report(
    path: &Path,
    reading: &ReadFlags,
    options: &Options,
) -> Result<(SeasonReport, SkippedGames)> {
    let mut intake = Intake::default();
    let mut skipped = reading.for_each_game(path, options.reader()?, None, |number, record| {
        if let Entry::Vacant(entry) = intake.tables.entry(record.rule_set()) {
            entry.insert(Database::open(options.root()?, record.rule_set())?);
        }
        intake.waiting.push((number, record));
        if intake.waiting.len() == BATCH { intake.judge_waiting() } else { Ok(()) }
    })?;
    intake.judge_waiting()?;
    for (number, error) in &intake.unjudged {
        skipped.note(path, *number, error);
    }
    skipped.left_out.sort_unstable();
    Ok((intake.season.report(&intake.tables, &skipped.left_out)?, skipped))
}

pub(super) fn write_text(report: &SeasonReport) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    paragraph(&mut out, "", &report.scope())?;
    if !report.players.is_empty() {
        // The name comes last, where its length and its script cannot upset the columns.
        let kinds = Errors::KINDS.join("  ");
        writeln!(out, "\n{BOLD}Games   Won Drawn  Lost   Score  {kinds}  Player{BOLD:#}")?;
    }
    for PlayerReport { name, games, won, drawn, lost, score, play, .. } in &report.players {
        let kinds = kinds(play.errors);
        writeln!(out, "{games:5} {won:5} {drawn:5} {lost:5} {score:7.1}  {kinds}  {name}")?;
    }
    for player in &report.players {
        write_player(&mut out, player)?;
    }
    if !report.skipped.is_empty() {
        writeln!(out, "\n{BOLD}Skipped{BOLD:#}")?;
    }
    for (number, cause) in report.skipped.iter().zip(&report.skipped_because) {
        writeln!(out, "  Game {number}: {cause}")?;
    }
    Ok(())
}

fn write_player(out: &mut impl Write, player: &PlayerReport) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{}{BOLD:#}", player.name)?;
    paragraph(out, "  ", &player.remarks().join(" "))?;
    if player.play.errors.total() == 0 {
        return Ok(());
    }
    writeln!(out, "  Phase     Moves  {}  Errors in 100 moves", Errors::KINDS.join("  "))?;
    for (phase, play) in player.phases().filter(|(_, play)| play.moves > 0) {
        writeln!(
            out,
            "  {phase:7} {:7}  {}  {:19.1}",
            play.moves,
            kinds(play.errors),
            play.rate()
        )?;
    }
    if !player.repeated.is_empty() {
        let positions = count(player.repeated.len(), "position");
        let some = if player.repeated.len() > REPEATS { ", most often" } else { "" };
        writeln!(out, "  Wrong more than once in {positions}{some}:")?;
    }
    for repeat in player.repeated.iter().take(REPEATS) {
        writeln!(out, "    {}", repeat.position)?;
        paragraph(out, "      ", &repeat.words())?;
    }
    Ok(())
}

/// The counts, each as wide as its heading.
fn kinds(errors: Errors) -> String {
    let cells = errors.kinds().into_iter().zip(Errors::KINDS.map(str::len));
    cells.map(|(errors, width)| format!("{errors:width$}")).collect::<Vec<_>>().join("  ")
}

fn paragraph(out: &mut impl Write, indent: &str, text: &str) -> io::Result<()> {
    wrap_text(text, WIDTH - indent.len()).iter().try_for_each(|row| writeln!(out, "{indent}{row}"))
}

/// A row for each player.
pub(super) fn write_csv(report: &SeasonReport) -> Result<()> {
    // Quotes keep a name in one cell where a spreadsheet splits at semicolons or blanks.
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let heading =
        cells(&PlayerReport::default()).into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    writeln!(io::stdout(), "{}", heading.join(","))?;
    for player in &report.players {
        csv.write_record(cells(player).into_iter().map(|(_, value)| value))?;
    }
    Ok(io::stdout().write_all(&csv.into_inner()?)?)
}

/// The name and the value of each column.
fn cells(player: &PlayerReport) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    let mut add = |name: &str, value: &dyn ToString| cells.push((name.into(), value.to_string()));
    add("name", &as_text(&player.name));
    add("games", &player.games);
    add("won", &player.won);
    add("drawn", &player.drawn);
    add("lost", &player.lost);
    add("score", &player.score);
    let phases = player.phases().map(|(phase, play)| (format!("{phase}_"), play));
    for (phase, play) in [(String::new(), player.play)].into_iter().chain(phases) {
        add(&format!("{phase}moves"), &play.moves);
        add(&format!("{phase}wins_missed"), &play.errors.wins_missed);
        add(&format!("{phase}losing_moves"), &play.errors.losing_moves);
        add(&format!("{phase}wins_lost"), &play.errors.wins_lost);
        add(&format!("{phase}draws_lost"), &play.errors.draws_lost);
    }
    let (worst, repeat) = (player.worst_moves().first().copied(), player.repeated.first());
    add("worst_move", &worst.map_or(String::new(), |(number, _)| number.to_string()));
    add("worst_move_errors", &worst.map_or(0, |(_, errors)| errors));
    add("repeated_positions", &player.repeated.len());
    add("most_repeated", &repeat.map_or(String::new(), |repeat| repeat.position.to_string()));
    add("most_repeated_times", &repeat.map_or(0, |repeat| repeat.times.len()));
    for (motif, name) in Motif::NAMED {
        add(&format!("reason_{name}"), player.by_reason.get(motif).unwrap_or(&0));
    }
    cells
}

/// `name`, behind an apostrophe if a spreadsheet could take it for a formula or a value.
fn as_text(name: &str) -> String {
    let is_truth = ["true", "false"].iter().any(|word| name.eq_ignore_ascii_case(word));
    if name.starts_with(char::is_alphabetic) && !is_truth {
        name.into()
    } else {
        format!("'{name}")
    }
}
