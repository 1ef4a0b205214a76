//! The arguments of `compare`, and its steps.

use std::path::PathBuf;

use liacl_core::base::tokens::Tokenizer;

use super::report::Report;
use super::text;
use super::texts::Texts;
use crate::cli::options::{Format, parse_price};
use crate::cli::{Exit, Outcome, Session, terminal};

#[derive(clap::Args)]
#[command(
    override_usage = "liacl compare [OPTIONS] <BEFORE> <AFTER>...\n       liacl compare [OPTIONS] --since <REF>"
)]
pub struct Arguments {
    /// The original: a file, a pipe, or `-` for standard input
    #[arg(required_unless_present = "since", requires = "after")]
    before: Option<PathBuf>,
    /// Its rewrite, and then any files that text has moved to
    after: Vec<PathBuf>,
    /// Compare the prompts of this commit, branch or tag with the prompts and changed Markdown of today
    #[arg(long, value_name = "REF", conflicts_with_all = ["before", "stdin_name"])]
    since: Option<String>,
    /// Also fail if anything is listed for review
    #[arg(long)]
    strict: bool,
    /// The file name that standard input or a pipe is read as
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<PathBuf>,
    /// Dollars per million tokens, to show what a million such messages cost
    #[arg(long, value_parser = parse_price, value_name = "DOLLARS")]
    price: Option<f64>,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let stdin_name = arguments.stdin_name.as_deref();
    let texts = match (&arguments.since, &arguments.before) {
        (Some(name), _) => Texts::since(name, session)?,
        (None, Some(original)) => Texts::named(original, &arguments.after, stdin_name, session)?,
        // The parser of the arguments demands one of the two.
        (None, None) => Texts::default(),
    };
    let tokenizer = arguments.tokenizer.unwrap_or(texts.tokenizer);
    let comparison = texts.compare(&session.counter);
    let report = Report::new(&texts, &comparison, tokenizer, arguments.price);
    match (arguments.format, &arguments.since) {
        (Format::Json, _) => terminal::print_json(&report)?,
        (Format::Text, Some(name)) if texts.before.is_empty() => {
            terminal::print(&format!(
                "No prompt has been changed or removed since {}.\n",
                terminal::escaped(name)
            ))?;
        }
        (Format::Text, _) => terminal::print(&text::render(&report))?,
    }
    let fails_review = arguments.strict && !report.review.is_empty();
    Ok(Exit::findings_if(
        !report.missing.is_empty() || fails_review,
    ))
}
