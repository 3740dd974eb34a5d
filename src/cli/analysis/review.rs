//! `merels review`: which move lost the game, and what would have held.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{BOLD, WIDTH, season};
use crate::cli::Options;
use crate::cli::board::{TextBoard, outcome_style};
use crate::cli::input;
use crate::cli::options::print_json;
use crate::review::{Review, ReviewedPly, distance_unit, wrap_text};
use crate::rules::Setting;
use crate::table::Database;

/// Judge each move of a game: what threw away a win or a draw, why, and what would have held
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels review game.txt
  merels review game.txt --to html > review.html
  merels review season.pgn --summary --to csv > players.csv
  echo '1. d6 f4 2. b4 g4 3. d2' | merels review - --draw-limit none")]
pub(in crate::cli) struct ReviewArgs {
    /// A file of games in any notation, or - for standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t = ReviewFormat::Text, conflicts_with = "json")]
    to: ReviewFormat,
    /// Review only the Nth game of the file
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Give the lines to their end, and not just as far as the idea
    #[arg(long, conflicts_with = "summary")]
    whole_lines: bool,
    /// Report on each player of the file: score, errors by phase, move and reason, and repeated errors
    #[arg(long, conflicts_with = "game")]
    summary: bool,
    #[command(flatten)]
    reading: input::ReadFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReviewFormat {
    /// A table and a summary
    Text,
    /// A line of JSON for each game, as --json gives
    Json,
    /// The game with marks, comments and variations
    Pgn,
    /// One self-contained page for one game or a summary, with diagrams and charts
    Html,
    /// A row for each player of a summary
    Csv,
}

impl ReviewArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let form = if options.json { ReviewFormat::Json } else { self.to };
        match (form, self.summary) {
            (ReviewFormat::Pgn, true) => {
                bail!("a summary is written as text, json, csv or html, not pgn")
            }
            (ReviewFormat::Csv, false) => bail!("only a summary is written as csv; add --summary"),
            (_, true) => self.summarise(form, options),
            (_, false) => self.review_each(form, options),
        }
    }

    fn summarise(self, form: ReviewFormat, options: &Options) -> Result<()> {
        let (report, skipped) = season::report(&self.file, &self.reading, options)?;
        match form {
            ReviewFormat::Json => print_json(&report)?,
            ReviewFormat::Csv => season::write_csv(&report)?,
            ReviewFormat::Html => write!(io::stdout(), "{}", report.to_html())?,
            _ => season::write_text(&report)?,
        }
        skipped.into_result()
    }

    fn review_each(self, form: ReviewFormat, options: &Options) -> Result<()> {
        let mut open = HashMap::new();
        let mut page = None;
        let skipped = self.reading.for_each_game(
            &self.file,
            options.reader()?,
            self.game,
            |number, record| {
                ensure!(
                    page.is_none(),
                    "a page shows one game, and this file has more; choose one with --game N"
                );
                let rule_set = record.rule_set();
                let tables = match open.entry(rule_set) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert(Database::open(options.root()?, rule_set)?)
                    }
                };
                let review = Review::new(tables, &record)?;
                let review = if self.whole_lines { review.with_whole_lines() } else { review };
                match form {
                    ReviewFormat::Json => print_json(&review)?,
                    ReviewFormat::Pgn => {
                        // A game keeps the limits that it was played by, if it names them.
                        let is_open = |it: &Setting| record.tag(&it.rule.tag()).is_none();
                        let mut annotated = review.annotated();
                        annotated.state(options.limits().filter(is_open));
                        writeln!(io::stdout(), "{annotated}")?;
                    }
                    ReviewFormat::Html => page = Some(review.to_html()),
                    _ => show(&review, Some(number).filter(|&number| number > 1))?,
                }
                Ok(())
            },
        )?;
        write!(io::stdout(), "{}", page.unwrap_or_default())?;
        skipped.into_result()
    }
}

fn show(review: &Review, number: Option<usize>) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    let number = number.map(|number| format!("\nGame {number}: ")).unwrap_or_default();
    writeln!(out, "{BOLD}{number}{}{BOLD:#}", review.title())?;
    writeln!(
        out,
        "Judged by the tables for {}. Values are for the player who moves.",
        review.rule_set
    )?;
    if let Some(unit) =
        distance_unit(review.rule_set.morris(), review.plies.iter().map(|ply| ply.move_value))
    {
        writeln!(out, "{unit}")?;
    }
    if !review.plies.is_empty() {
        table(&mut out, &review.plies)?;
    }
    if let Some(ply) = review.decisive_ply.map(|ply| &review.plies[ply - 1]) {
        let board = TextBoard::new(&ply.position).highlight(ply.mv.points());
        write!(out, "\n{BOLD}Before {}{BOLD:#}\n\n{board}", ply.label())?;
    }
    writeln!(out, "\n{BOLD}Summary{BOLD:#}")?;
    for sentence in review.notes.iter().map(|note| &note.text).chain(&review.summary) {
        for row in wrap_text(sentence, WIDTH) {
            writeln!(out, "{row}")?;
        }
    }
    Ok(())
}

fn table(out: &mut impl Write, plies: &[ReviewedPly]) -> io::Result<()> {
    let values = plies.iter().flat_map(|ply| ply.as_played.values);
    let width = values.map(|value| value.to_string().len()).max().unwrap_or(0).max("Before".len());
    writeln!(out, "\n{BOLD}{:>4}  {:16} {:width$}  After{BOLD:#}", "Ply", "Move", "Before")?;
    for ply in plies {
        let label = ply.label() + ply.mark();
        let [best, own] = ply.as_played.values;
        let [before, after] = [best, own].map(|value| outcome_style(value.outcome()));
        write!(out, "{:4}  {label:16} {before}{:width$}{before:#}", ply.ply, best)?;
        writeln!(out, "  {after}{own}{after:#}")?;

        let style = if ply.is_error() { BOLD } else { anstyle::Style::new() };
        for row in wrap_text(&ply.remarks().join(" "), WIDTH - 8) {
            writeln!(out, "        {style}{row}{style:#}")?;
        }
    }
    Ok(())
}
