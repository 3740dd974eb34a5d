//! `merels completions` and `merels man`, which are generated from the command line's definition.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap_complete::Shell;

use super::exit::Exit;

#[derive(clap::Subcommand)]
pub(super) enum ManualCommand {
    /// Print the script that completes merels commands in a shell
    #[command(after_help = "Examples:
  merels completions bash > ~/.local/share/bash-completion/completions/merels
  merels completions fish > ~/.config/fish/completions/merels.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page, or write one for every command
    #[command(after_help = "Examples:
  merels man > merels.1
  merels man ~/.local/share/man/man1")]
    Man {
        /// The folder to write merels.1, merels-solve.1 and the rest in
        dir: Option<PathBuf>,
    },
}

impl ManualCommand {
    pub fn run(self, mut program: clap::Command) -> Result<()> {
        match self {
            ManualCommand::Completions { shell } => {
                // The generator panics if a write fails, so it is not given standard output.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut program, "merels", &mut script);
                io::stdout().write_all(&script)?;
            }
            ManualCommand::Man { dir: None } => {
                clap_mangen::Man::new(program).render(&mut io::stdout())?
            }
            ManualCommand::Man { dir: Some(dir) } => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(program, &dir))
                .map_err(|cause| {
                    Exit::Failed(format!("cannot write to {}: {cause}", dir.display()))
                })?,
        }
        Ok(())
    }
}
