//! The `liacl` binary: it reads the command, and hands it to `cli`, `hook` or `lsp`.

mod cli;
mod disk;
mod git;
mod hook;
mod json;
mod lsp;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::commands::{
    audit, card, check, codes, compare, completions, compress, context, convert, explain, fmt,
    init, tokens,
};
use crate::cli::{Exit, Session, terminal};

/// Checks, explains and counts the prompts and messages that teams of AI agents run on.
#[derive(Parser)]
#[command(
    name = "liacl",
    version,
    after_help = "Exit status: 0 no errors, 1 errors found, 2 wrong usage, bad settings or an unreadable path."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show what each agent starts with, and what it loads later
    Context(context::Arguments),
    /// Find mistakes in messages, definitions and prompts
    Check(check::Arguments),
    /// Show what agents really sent in Claude Code: its cost, and whether it kept to the protocol
    Audit(audit::Arguments),
    /// Write messages in standard form, and change nothing else
    Fmt(fmt::Arguments),
    /// Count tokens, largest file first
    Tokens(tokens::Arguments),
    /// Print a file without its filler
    Compress(compress::Arguments),
    /// Measure a rewrite, and show what it lost or changed
    Compare(compare::Arguments),
    /// Show which codes pay for their definition
    Codes(codes::Arguments),
    /// Print the shortest reference card for a team's codes
    Card(card::Arguments),
    /// Write messages as English or JSON, and that JSON as messages
    Convert(convert::Arguments),
    /// Show a code's meanings or a rule's page
    Explain(explain::Arguments),
    /// Find the agents and templates here, and write a starter TEAM_PROTOCOL.md and liacl.toml
    Init,
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted for the editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
    /// Answer a Claude Code hook event on standard input
    Hook(hook::Arguments),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(arguments) => Session::run(check::run, &arguments),
        Command::Context(arguments) => Session::run(context::run, &arguments),
        Command::Audit(arguments) => Session::run(audit::run, &arguments),
        Command::Fmt(arguments) => Session::run(fmt::run, &arguments),
        Command::Tokens(arguments) => Session::run(tokens::run, &arguments),
        Command::Compress(arguments) => Session::run(compress::run, &arguments),
        Command::Compare(arguments) => Session::run(compare::run, &arguments),
        Command::Codes(arguments) => Session::run(codes::run, &arguments),
        Command::Card(arguments) => Session::run(card::run, &arguments),
        Command::Convert(arguments) => Session::run(convert::run, &arguments),
        Command::Explain(arguments) => Session::run(explain::run, &arguments),
        Command::Init => init::run(),
        Command::Completions { shell } => completions::run(shell, Arguments::command()),
        Command::Lsp { .. } => return lsp::run(),
        Command::Hook(_) => return hook::run(),
    };
    match outcome {
        Ok(exit) => exit.into(),
        Err(failure) => {
            terminal::error(&failure.to_string());
            Exit::Failure.into()
        }
    }
}
