//! The command line: one file per command.

mod card;
mod check;
mod codes;
mod compare;
mod compress;
mod convert;
mod explain;
mod fmt;
mod init;
mod progress;
mod report;
mod saving;
pub mod session;
mod sources;
pub mod terminal;
mod tokens;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use session::Session;

use crate::hook;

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
    /// Find mistakes in messages, definitions and prompts
    Check(check::Arguments),
    /// Write messages in standard form, and change nothing else
    Fmt(fmt::Arguments),
    /// Count tokens, largest file first
    Tokens(tokens::Arguments),
    /// Print a file without its filler
    Compress(compress::Arguments),
    /// Measure a rewrite, and name the facts that it lost
    Compare(compare::Arguments),
    /// Show which codes pay for their definition
    Codes(codes::Arguments),
    /// Print the shortest reference card for a team's codes
    Card(card::Arguments),
    /// Write messages as English or JSON, and that JSON as messages
    Convert(convert::Arguments),
    /// Show a code's meanings or a rule's page
    Explain(explain::Arguments),
    /// Write a starter TEAM_PROTOCOL.md and liacl.toml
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

/// How a run ended. The worse of two outcomes is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    Findings = 1,
    Trouble = 2,
}

impl Exit {
    fn findings_if(found: bool) -> Self {
        if found { Self::Findings } else { Self::Clean }
    }
}

/// An `Err` is told to the user and ends the run with `Exit::Trouble`.
type Outcome = Result<Exit, String>;

/// The forms of a report that has no findings to place.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(arguments) => Session::run(|session| check::run(&arguments, session)),
        Command::Fmt(arguments) => Session::run(|session| fmt::run(&arguments, session)),
        Command::Tokens(arguments) => Session::run(|session| tokens::run(&arguments, session)),
        Command::Compress(arguments) => Session::run(|session| compress::run(&arguments, session)),
        Command::Compare(arguments) => Session::run(|session| compare::run(&arguments, session)),
        Command::Codes(arguments) => Session::run(|session| codes::run(&arguments, session)),
        Command::Card(arguments) => Session::run(|session| card::run(&arguments, session)),
        Command::Convert(arguments) => Session::run(|session| convert::run(&arguments, session)),
        Command::Explain(arguments) => Session::run(|session| explain::run(&arguments, session)),
        Command::Lsp { .. } => return crate::lsp::run(),
        Command::Init => init::run(),
        Command::Hook(_) => Ok(hook::run()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "liacl", &mut script);
            terminal::write_bytes(&script).map(|()| Exit::Clean)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(|message| terminal::error(&message)) as u8)
}
