//! The settings that `play`, `uci` and `match` have in common.

use crate::cli::Options;
use crate::cli::input::ReadFlags;
use crate::cli::rule_flags::RuleFlags;
use crate::rules::{DrawLimit, Game, GameRules};

/// The draw rules that the tables do not depend on.
#[derive(clap::Args)]
#[command(next_help_heading = "Draw rules, besides --draw-limit")]
pub(super) struct DrawRules {
    #[command(flatten)]
    flags: RuleFlags<true>,
}

impl DrawRules {
    /// `rules`, changed by whatever was given on the command line.
    pub fn over(&self, rules: GameRules, options: &Options) -> anyhow::Result<GameRules> {
        Ok(options.stated().or(self.flags.0).over(rules)?)
    }

    /// A game from the position that `start` gives, which may choose the game too, or else from
    /// the empty board.
    pub fn set_up(
        &self,
        start: Option<&str>,
        reading: &ReadFlags,
        options: &Options,
    ) -> anyhow::Result<Game> {
        let reader = options.reader()?;
        let record = start.map_or(Ok(reader.typed("start")?), |it| reading.record(it, reader))?;
        let game = record.rule_set().with_draw_limit(DrawLimit::default());
        Ok(Game::from_position(self.over(game.into(), options)?, record.current_position())?)
    }
}

/// The seed given, or else a fresh one that is short enough to type again.
pub(super) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| rand::random_range(0..1_000_000_000))
}
