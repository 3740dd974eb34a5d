//! The commands that ask about positions and games.

mod batch;
pub(super) mod board;
mod convert;
pub(super) mod input;
mod probe;

use super::Options;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Probe(probe::Args),
    Convert(convert::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<()> {
        match self {
            Command::Probe(args) => args.run(options),
            Command::Convert(args) => args.run(options),
        }
    }
}
