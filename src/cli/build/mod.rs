//! PENDING

use super::Options;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub fn run(self, _options: &Options) -> anyhow::Result<()> {
        match self {}
    }
}
