//! The options of `liacl context`.

use std::path::PathBuf;

use liacl_core::base::tokens::Tokenizer;
use liacl_core::schema::Agent;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that the agent is started in
    #[arg(default_value = ".")]
    pub folder: PathBuf,
    /// claude-code, codex, gemini, cursor or copilot [default: those in use]
    #[arg(long, value_delimiter = ',')]
    pub agent: Vec<Agent>,
    /// Add the files in your home folder and above the repository
    #[arg(long)]
    pub user: bool,
    /// Exit with 1 if an agent starts with more tokens
    #[arg(long, value_name = "TOKENS")]
    pub budget: Option<usize>,
    /// Show the change since this commit, branch or tag
    #[arg(long, value_name = "REF")]
    pub since: Option<String>,
    /// List every file and note, and not only the largest and the first
    #[arg(long)]
    pub all: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy [default: each agent's own]
    #[arg(long)]
    pub tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}
