//! The commands that build, measure and remove tables.

mod solve;
mod stats;
mod tables;

use super::Options;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Args),
    Stats(stats::Args),
    Tables(tables::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<()> {
        match self {
            Command::Solve(args) => args.run(options),
            Command::Stats(args) => args.run(options),
            Command::Tables(args) => args.run(options),
        }
    }
}
