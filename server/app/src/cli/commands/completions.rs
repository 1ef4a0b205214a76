//! `liacl completions`: a completion script for a shell.

use clap::Command;
use clap_complete::Shell;

use crate::cli::{Exit, Outcome, terminal};

pub fn run(shell: Shell, mut program: Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "liacl", &mut script);
    terminal::write_bytes(&script)?;
    Ok(Exit::Clean)
}
