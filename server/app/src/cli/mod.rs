//! The command line. Each command is a file in `commands`, and `report` prints the findings of
//! `check`. The other files are what the commands share.

pub mod commands;
mod output;

mod discover;
mod exit;
mod extra_prompts;
mod failure;
mod inventory;
mod options;
mod parallel;
mod past;
mod progress;
mod session;
mod source;
pub mod terminal;

pub use exit::{Exit, Outcome};
pub use failure::Failure;
pub use session::Session;
