//! The commands that build, measure, pack and remove tables.

mod pack;
mod solve;
mod stats;
mod tables;

pub(super) use solve::solve;

use super::Options;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Args),
    Stats(stats::Args),
    Pack(pack::Args),
    Tables(tables::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<()> {
        match self {
            Command::Solve(args) => args.run(options),
            Command::Stats(args) => args.run(options),
            Command::Pack(args) => args.run(options),
            Command::Tables(args) => args.run(options),
        }
    }
}
