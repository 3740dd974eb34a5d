//! The command line. It translates and shows, and holds no game logic.

mod analysis;
mod board;
mod build;
mod exit;
mod game_file;
mod input;
mod manual;
mod opponent;
mod options;
mod progress;
mod rule_flags;
#[cfg(feature = "web")]
mod serve;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use options::Options;

/// Solves Nine Men's Morris and its family, proves the results, and plays them perfectly.
#[derive(Parser)]
#[command(name = "merels", version, after_help = "Example:\n  merels solve && merels play")]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(build::solve::SolveArgs),
    Stats(build::stats::StatsArgs),
    Pack(build::pack::PackArgs),
    Tables(build::tables::TablesArgs),
    Verify(verify::VerifyArgs),
    Probe(analysis::probe::ProbeArgs),
    Line(analysis::line::LineArgs),
    Review(analysis::review::ReviewArgs),
    Openings(analysis::openings::OpeningsArgs),
    Convert(analysis::convert::ConvertArgs),
    Export(analysis::export::ExportArgs),
    Worksheet(analysis::worksheet::WorksheetArgs),
    Play(opponent::play::PlayArgs),
    Uci(opponent::uci::UciArgs),
    Match(opponent::series::MatchArgs),
    #[cfg(feature = "web")]
    Serve(serve::ServeArgs),
    #[command(flatten)]
    Manual(manual::ManualCommand),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Cli { options, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return exit::report_usage(&error),
    };
    exit::survive_file_size_limit();
    exit::report(match command {
        Command::Solve(args) => args.run(&options),
        Command::Stats(args) => args.run(&options),
        Command::Pack(args) => args.run(&options),
        Command::Tables(args) => args.run(&options),
        Command::Verify(args) => args.run(&options),
        Command::Probe(args) => args.run(&options),
        Command::Line(args) => args.run(&options),
        Command::Review(args) => args.run(&options),
        Command::Openings(args) => args.run(&options),
        Command::Convert(args) => args.run(&options),
        Command::Export(args) => args.run(&options),
        Command::Worksheet(args) => args.run(&options),
        Command::Play(args) => args.run(&options),
        Command::Uci(args) => args.run(&options),
        Command::Match(args) => args.run(&options),
        #[cfg(feature = "web")]
        Command::Serve(args) => args.run(&options),
        Command::Manual(command) => command.run(Cli::command()),
    })
}
