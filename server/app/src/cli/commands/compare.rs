//! `liacl compare`: what a rewrite saves, and the facts that it lost.

use std::path::{Path, PathBuf};

use liacl_core::base::text::{Unit, plural, quoted};
use liacl_core::base::tokens::Tokenizer;
use liacl_core::document::Document;
use liacl_core::prose::compare::{self, FactKind};
use liacl_core::report::saving::{Bill, Saving};
use serde::Serialize;

use crate::cli::options::{Format, parse_price};
use crate::cli::source::{STDIN, Source};
use crate::cli::terminal::{self, BOLD, DIM, GREEN, RED, escaped};
use crate::cli::{Exit, Failure, Outcome, Session};

const CAVEAT: &str = "This checks numbers, paths, identifiers, URLs, code and negations. It cannot prove that the meaning is the same.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The original; `-` is standard input
    before: PathBuf,
    /// Its rewrite; `-` is standard input
    after: PathBuf,
    /// The file name that standard input is read as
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

#[derive(Serialize)]
struct Comparison<'a> {
    #[serde(flatten)]
    saving: Saving,
    per_million_messages: Option<Bill>,
    missing: Vec<MissingFact<'a>>,
    note: &'static str,
}

#[derive(Serialize)]
struct MissingFact<'a> {
    kind: FactKind,
    text: &'a str,
    /// In the original, from 1.
    line: usize,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    if arguments.before == Path::new(STDIN) && arguments.after == Path::new(STDIN) {
        return Err(Failure::StdinTwice);
    }
    let stdin_name = arguments.stdin_name.as_deref();
    let original = session.source(&arguments.before, stdin_name);
    let rewrite = session.source(&arguments.after, stdin_name);
    let before = session.load_named(&original)?.document;
    let after = session.load_named(&rewrite)?.document;

    let tokenizer = arguments.tokenizer.unwrap_or(before.settings().tokenizer);
    let saving = Saving::between(&before.text, &after.text, tokenizer);
    let comparison = Comparison {
        saving,
        per_million_messages: arguments.price.map(|price| saving.bill(price)),
        missing: missing_facts(&before, &after),
        note: CAVEAT,
    };
    match arguments.format {
        Format::Text => terminal::print(&text(&comparison, &original, &rewrite))?,
        Format::Json => terminal::print_json(&comparison)?,
    }
    Ok(Exit::findings_if(!comparison.missing.is_empty()))
}

fn missing_facts<'a>(before: &'a Document, after: &Document) -> Vec<MissingFact<'a>> {
    let lines = before.line_index(Unit::Byte);
    let mut missing = Vec::new();
    for fact in compare::missing(before, after) {
        missing.push(MissingFact {
            kind: fact.kind,
            text: before.slice(fact.span),
            line: lines.line_of(fact.span.start) + 1,
        });
    }
    missing
}

fn text(comparison: &Comparison, original: &Source, rewrite: &Source) -> String {
    let Comparison {
        saving, missing, ..
    } = comparison;
    let mut report = format!("{BOLD}{}{BOLD:#}\n", saving.sentence());
    if let Some(bill) = comparison.per_million_messages {
        report += &saving.bill_sentence(bill.price);
        report.push('\n');
    }
    if missing.is_empty() {
        report += &format!("\n{GREEN}No fact is missing.{GREEN:#}\n");
    } else {
        let facts = plural(missing.len(), "fact");
        let name = escaped(&rewrite.name);
        report += &format!("\n{RED}{facts} missing from {name}:{RED:#}\n");
    }
    for fact in missing {
        let kind = fact.kind.name();
        let written = quoted(fact.text);
        let place = format!("{}:{}", escaped(&original.name), fact.line);
        report += &format!("  {kind:<10}  {}  {DIM}{place}{DIM:#}\n", escaped(&written));
    }
    report + &format!("{DIM}{CAVEAT}{DIM:#}\n")
}
