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
    #[command(flatten)]
    Build(build::Command),
    Verify(verify::Args),
    #[command(flatten)]
    Analysis(analysis::Command),
    #[command(flatten)]
    Opponent(opponent::Command),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    #[command(flatten)]
    Manual(manual::Command),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Cli { options, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return exit::report_usage(&error),
    };
    exit::survive_file_size_limit();
    exit::report(match command {
        Command::Build(command) => command.run(&options),
        Command::Verify(args) => args.run(&options),
        Command::Analysis(command) => command.run(&options),
        Command::Opponent(command) => command.run(&options),
        #[cfg(feature = "web")]
        Command::Serve(args) => args.run(&options),
        Command::Manual(command) => command.run(Cli::command()),
    })
}
