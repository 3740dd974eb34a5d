//! The settings that `play`, `uci` and `match` have in common.

use std::str::FromStr;

use crate::cli::Options;
use crate::cli::input;
use crate::engine::{Backing, Coverage, Level};
use crate::rules::{DrawLimit, Game, GameRules};

/// The draw rules that the tables do not depend on.
#[derive(clap::Args)]
#[command(next_help_heading = "Draw rules, besides --draw-limit")]
pub(super) struct DrawRules {
    /// Play on when a position stands for the third time
    #[arg(long)]
    no_repetition: bool,
    /// Plies after which the whole game is drawn [default: 300, and none for uci]
    #[arg(long, value_name = "N|none")]
    max_plies: Option<Length>,
    /// Count placements toward the draw limit too
    #[arg(long)]
    count_placements: bool,
}

impl DrawRules {
    /// `rules`, changed by whatever was given on the command line.
    pub fn over(&self, rules: GameRules, options: &Options) -> anyhow::Result<GameRules> {
        let mut rules = options.stated().over(rules)?;
        rules.repetition &= !self.no_repetition;
        rules.max_plies = self.max_plies.map_or(rules.max_plies, |length| length.0);
        rules.count_placements |= self.count_placements;
        Ok(rules)
    }

    /// A game from the position that `start` gives, which may choose the game too, or else from
    /// the empty board.
    pub fn set_up(&self, start: Option<&str>, options: &Options) -> anyhow::Result<Game> {
        let record = input::record(start.unwrap_or("start"), options.reader()?)?;
        let game = record.rule_set().with_draw_limit(DrawLimit::default());
        Ok(Game::from_position(self.over(game.into(), options)?, record.current_position())?)
    }
}

/// The greatest length of a game in plies, if it has one.
#[derive(Clone, Copy)]
struct Length(Option<u32>);

impl FromStr for Length {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Length, &'static str> {
        match text.parse() {
            Ok(plies @ 1..) => Ok(Length(Some(plies))),
            _ if text.eq_ignore_ascii_case("none") => Ok(Length(None)),
            _ => Err("the length must be a number of plies from 1, or `none`"),
        }
    }
}

/// The seed given, or else a fresh one that is short enough to type again.
pub(super) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| rand::random_range(0..1_000_000_000))
}

/// The name of a player from the tables, which is `perfect` only as far as they earn it.
pub(super) fn honest_name(perfect: &str, backing: &Backing) -> String {
    match backing.coverage() {
        Coverage::Exact => perfect.to_owned(),
        Coverage::Safe => format!("{perfect} (safe, not exact)"),
        Coverage::OutcomesOnly => format!("{} with outcome tables", Level::Hard),
        Coverage::Partial => format!("{} with partial tables", Level::Hard),
        Coverage::Missing => Level::Hard.to_string(),
    }
}

/// Every rule in a few words.
pub(super) fn describe(rules: &GameRules) -> String {
    let counted = if rules.count_placements { " with placements counted" } else { "" };
    let repetition = if rules.repetition { "" } else { "no " };
    let length = rules.max_plies.map_or("any length".into(), |it| format!("at most {it} plies"));
    format!("{}{counted}, {repetition}draw by repetition, {length}", rules.rule_set())
}
