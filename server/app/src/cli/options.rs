//! The arguments that several commands take.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Inputs {
    /// Files or folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    pub stdin_name: Option<PathBuf>,
}

/// The formats of every command but `check`, which also has some for CI.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}
