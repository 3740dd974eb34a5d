//! The commands that ask about positions and games.

mod batch;
mod conditions;
mod convert;
mod export;
mod line;
mod openings;
mod probe;
mod puzzles;
mod review;
mod rows;
mod season;
mod stream;
mod worksheet;

use super::Options;

/// The columns that running text is wrapped to.
const WIDTH: usize = 80;
const BOLD: anstyle::Style = anstyle::Style::new().bold();

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Probe(probe::Args),
    Line(line::Args),
    Review(review::Args),
    Openings(openings::Args),
    Convert(convert::Args),
    Export(export::Args),
    Worksheet(worksheet::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<()> {
        match self {
            Command::Probe(args) => args.run(options),
            Command::Line(args) => args.run(options),
            Command::Review(args) => args.run(options),
            Command::Openings(args) => args.run(options),
            Command::Convert(args) => args.run(options),
            Command::Export(args) => args.run(options),
            Command::Worksheet(args) => args.run(options),
        }
    }
}
