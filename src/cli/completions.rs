//! `sexton completions`: a script for the shell.

use clap_complete::Shell;

use super::program;
use crate::render::{failure::Failure, output};

const EXAMPLES: &str = "\
Examples:
  source <(sexton completions bash)
  sexton completions zsh > \"${fpath[1]}/_sexton\"
  sexton completions fish > ~/.config/fish/completions/sexton.fish";

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(super) fn execute(mut command: clap::Command, Args { shell }: Args) -> Result<(), Failure> {
    // Not straight to stdout: the generator panics if the pipe is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program::file_name(), &mut script);
    output::line(String::from_utf8_lossy(&script).trim_end())
}
