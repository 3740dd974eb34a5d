//! PENDING

use super::Options;

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub fn run(self, _options: &Options) -> anyhow::Result<()> {
        anyhow::bail!("not built yet")
    }
}
