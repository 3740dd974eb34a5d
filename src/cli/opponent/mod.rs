//! The engine at the command line: against a person, behind a protocol, and in a series of games.

mod play;
mod series;
mod settings;
mod uci;

use super::Options;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Play(play::Args),
    Uci(uci::Args),
    Match(series::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<()> {
        match self {
            Command::Play(args) => args.run(options),
            Command::Uci(args) => args.run(options),
            Command::Match(args) => args.run(options),
        }
    }
}
