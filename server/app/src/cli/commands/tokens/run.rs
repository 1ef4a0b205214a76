//! The options of `liacl tokens`, and its steps.

use std::cmp::Reverse;

use liacl_core::base::tokens::Tokenizer;

use super::count::{Counts, Detail, FileCounter};
use super::{json, text};
use crate::cli::options::{Format, Inputs};
use crate::cli::{Exit, Outcome, Session, discover, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Also count each section and each message
    #[arg(long)]
    sections: bool,
    /// Count each file as its agent loads it: with its imports, without what the agent strips
    #[arg(long)]
    loaded: bool,
    /// List every file, and not only the largest
    #[arg(long)]
    all: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let tokenizer = session.tokenizer(arguments.tokenizer, &arguments.inputs);
    let detail = Detail {
        sections: arguments.sections,
        imports: arguments.loaded,
        messages: arguments.sections || arguments.format == Format::Json,
    };
    let counter = FileCounter {
        session,
        costs: session.costs(tokenizer),
        detail,
    };
    let sources = discover::all_to_count(&arguments.inputs, session);
    let mut files = session.each(&sources, |source| counter.count(source));
    files.sort_by_key(|file| Reverse(file.part.tokens));

    let counts = Counts::new(files, tokenizer, detail);
    match arguments.format {
        Format::Text => terminal::print(&text::report(&counts, arguments.all))?,
        Format::Json => terminal::print_json(&json::report(&counts, session))?,
    }
    Ok(Exit::Clean)
}
