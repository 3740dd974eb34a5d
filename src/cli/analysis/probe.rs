//! `merels probe`: what a position and each of its moves are worth.

use std::cmp::Reverse;
use std::io::{self, Write};

use anyhow::Result;

use super::{BOLD, WIDTH, batch};
use crate::cli::Options;
use crate::cli::board::{TextBoard, outcome_style};
use crate::cli::input;
use crate::cli::options::print_json;
use crate::review::{Answer, WithTraps, by_value, by_words, distance_unit, unlimited_tables, wrap};
use crate::rules::{RuleSet, Side};
use crate::study::StudiedMove;
use crate::table::{Database, Outcome, RankedMove};

/// Say who wins a position, and rank its moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels probe '.../.W./.../....B./.../.../... w 8 8'
  merels probe '1. d6 f4 2. b4' --svg > position.svg
  merels probe game.txt --ply 21 --traps
  merels probe --batch < positions.txt")]
pub(in crate::cli) struct ProbeArgs {
    #[command(flatten)]
    subject: input::PositionFlags,
    /// With --batch, give every move's value too
    #[arg(long)]
    moves: bool,
    /// With --batch, write the columns of `export` instead
    #[arg(long, value_enum, requires = "batch", conflicts_with_all = ["position", "json", "traps", "estimate"])]
    to: Option<super::rows::RowFormat>,
    /// Rank the draws: count the opponent's replies to each move, and those that lose
    #[arg(long, conflicts_with = "svg")]
    traps: bool,
    /// As --traps, and let the engine guess how hard each draw is to hold for each side
    #[arg(long, conflicts_with = "svg")]
    estimate: bool,
    /// Draw the position with each move's value, as SVG
    #[arg(long, conflicts_with_all = ["batch", "json"])]
    svg: bool,
    /// With --svg, draw the board alone, which needs no tables
    #[arg(long, requires = "svg")]
    hide_answer: bool,
}

impl ProbeArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let asked = self.subject.read(options.reader()?)?;
        if let Some(asked) = asked.as_ref().filter(|_| self.hide_answer) {
            return Ok(writeln!(io::stdout(), "{}", asked.position.to_svg())?);
        }
        let rule_set = asked.as_ref().map_or(options.rule_set()?, |it| it.record.rule_set());
        let tables = Database::open(options.root()?, rule_set)?;
        if let Some(form) = self.to {
            return batch::run_as_rows(&self.subject.reading, &tables, form, self.moves);
        }
        let unlimited = unlimited_tables(&tables)?;
        let with_traps = |answer| WithTraps::new(&tables, answer, self.traps, self.estimate);
        let Some(input::AskedPosition { position, record, plies }) = asked else {
            let ask = if self.moves { Answer::new } else { Answer::brief };
            return batch::run_as_json(&self.subject.reading, rule_set, |position, record| {
                let answer = ask(&tables, unlimited.as_ref(), position)?;
                Ok(with_traps(match record {
                    Some(record) => answer.in_game(&tables, record, record.moves().len())?,
                    None => answer,
                })?)
            });
        };
        let answer = Answer::new(&tables, unlimited.as_ref(), &position)?;
        let answer = with_traps(answer.in_game(&tables, &record, plies)?)?;
        if options.json {
            print_json(&answer)
        } else if self.svg {
            Ok(write!(io::stdout(), "{}", answer.answer.to_svg())?)
        } else {
            show(&answer, tables.rule_set())
        }
    }
}

fn show(WithTraps { answer, ranking }: &WithTraps, rule_set: RuleSet) -> Result<()> {
    let mut out = anstream::stdout().lock();
    writeln!(out, "{}", TextBoard::new(&answer.position))?;
    writeln!(out, "{}  ({rule_set})", answer.position)?;
    writeln!(out, "{BOLD}{}.{BOLD:#}", answer.verdict)?;
    let plain = &answer.played_moves();
    let studied = ranking.as_ref().map_or(&[][..], |ranking| &ranking.moves);
    let mut runs = by_value(plain);
    runs.extend(by_words(studied.iter().map(|it| {
        let played = answer.as_played(RankedMove { mv: it.mv, value: it.value });
        (played, if played.value == it.value { it.words() } else { played.value.to_string() })
    })));
    if runs.is_empty() || answer.ending.is_some_and(|ending| ending.winner().is_none()) {
        return Ok(());
    }
    writeln!(out, "\n{}'s moves, best first:", answer.position.turn())?;
    let width = runs.iter().map(|(_, words, _)| words.len()).max().unwrap_or(0);
    for (outcome, mut words, names) in runs {
        let style = outcome_style(outcome);
        for row in wrap(&names, WIDTH - width - 4) {
            writeln!(out, "  {style}{:width$}{style:#}  {row}", std::mem::take(&mut words))?;
        }
    }
    let values = plain.iter().map(|it| it.value).chain(studied.iter().map(|it| it.value));
    if let Some(unit) = distance_unit(rule_set.morris(), values) {
        writeln!(out, "\n{unit}")?;
    }
    if plain.get(..2).is_some_and(|best| best.iter().all(|it| it.value.outcome() == Outcome::Draw))
    {
        writeln!(out, "\n--traps ranks the draws.")?;
    }
    Ok(show_estimates(&mut out, studied, answer.position.turn())?)
}

fn show_estimates(out: &mut impl Write, moves: &[StudiedMove], mover: Side) -> io::Result<()> {
    let mut estimates: Vec<_> = moves.iter().filter_map(|it| Some((it.mv, it.estimate?))).collect();
    if estimates.is_empty() {
        return Ok(());
    }
    estimates.sort_by_key(|&(_, estimate)| (Reverse(estimate.edge()), estimate.mover));
    writeln!(
        out,
        "\nAll that is exact. {BOLD}This is the engine's estimate{BOLD:#} of how hard each draw is to"
    )?;
    writeln!(out, "hold, from 0 to 100, the most promising for {mover} first:")?;
    writeln!(out, "  for {}  for {mover}", !mover)?;
    for run in estimates.chunk_by(|a, b| a.1 == b.1) {
        let names: Vec<String> = run.iter().map(|(mv, _)| mv.to_string()).collect();
        let mut figures = format!("{:9}  {:9}", run[0].1.opponent, run[0].1.mover);
        for row in wrap(&names, WIDTH - 24) {
            writeln!(out, "  {:20}  {row}", std::mem::take(&mut figures))?;
        }
    }
    Ok(())
}
