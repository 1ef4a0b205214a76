use std::path::{Path, PathBuf};

use liacl_core::base::text::{Unit, plural, quoted};
use liacl_core::base::tokens::Tokenizer;
use liacl_core::prose::compare::{Fact, missing};
use serde_json::{Value, json};

use crate::cli::saving::Saving;
use crate::cli::session::Session;
use crate::cli::terminal::{self, BOLD, DIM, GREEN, RED, escaped};
use crate::cli::{Exit, Outcome, options::Format};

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
    #[arg(long, value_parser = price, value_name = "DOLLARS")]
    price: Option<f64>,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn price(given: &str) -> Result<f64, &'static str> {
    let price = given.trim_start_matches('$').parse().ok();
    price
        .filter(|price| (0.0..=1e6).contains(price))
        .ok_or("give the dollars per million tokens, such as 3 or 0.25")
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    if arguments.before == Path::new("-") && arguments.after == Path::new("-") {
        return Err(crate::cli::Failure::StdinTwice);
    }
    let [source, rewrite] = [&arguments.before, &arguments.after]
        .map(|path| session.source(path, arguments.stdin_name.as_deref()));
    let (before, after) = (
        session.load_named(&source)?.document,
        session.load_named(&rewrite)?.document,
    );
    let saving = Saving::between(
        &before.text,
        &after.text,
        arguments.tokenizer.unwrap_or(before.settings().tokenizer),
    );
    let lost = missing(&before, &after);
    let lines = before.line_index(Unit::Byte);
    let line = |fact: &Fact| lines.line_of(fact.span.start) + 1;

    if arguments.format == Format::Json {
        let fact = |fact: &Fact| json!({ "kind": fact.kind, "text": before.slice(fact.span), "line": line(fact) });
        let cost = arguments.price.map(|price| {
            let dollars = |tokens: f64| (tokens * price * 100.0).round() / 100.0;
            let (before, after) = (saving.before as f64, saving.after as f64);
            json!({ "price": price, "before": dollars(before), "after": dollars(after), "saved": dollars(before - after) })
        });
        let lost: Vec<Value> = lost.iter().map(fact).collect();
        terminal::print_json(
            &saving.json_with(
                json!({ "per_million_messages": cost, "missing": lost, "note": CAVEAT }),
            ),
        )?;
    } else {
        let mut report = format!("{BOLD}{}{BOLD:#}\n", saving.sentence());
        report.extend(arguments.price.map(|price| cost(&saving, price)));
        report += &match lost.len() {
            0 => format!("\n{GREEN}No fact is missing.{GREEN:#}\n"),
            count => format!(
                "\n{RED}{} missing from {}:{RED:#}\n",
                plural(count, "fact"),
                escaped(&rewrite.name)
            ),
        };
        for fact in &lost {
            let (place, written) = (
                format!("{}:{}", source.name, line(fact)),
                quoted(before.slice(fact.span)),
            );
            report += &format!(
                "  {:<10}  {}  {DIM}{}{DIM:#}\n",
                fact.kind.name(),
                escaped(&written),
                escaped(&place)
            );
        }
        terminal::print(&format!("{report}{DIM}{CAVEAT}{DIM:#}\n"))?;
    }
    Ok(Exit::findings_if(!lost.is_empty()))
}

/// A million messages of n tokens cost n times the price of a million tokens.
fn cost(saving: &Saving, price: f64) -> String {
    let dollars = |tokens: usize| {
        let cents = (tokens as f64 * price * 100.0).round() as usize;
        let mark = if saving.tokenizer.is_exact() {
            ""
        } else {
            "≈"
        };
        format!(
            "{mark}${}.{:02}",
            saving.tokenizer.exact().show(cents / 100),
            cents % 100
        )
    };
    let (before, after, change) = (
        dollars(saving.before),
        dollars(saving.after),
        dollars(saving.before.abs_diff(saving.after)),
    );
    let verdict = if saving.tokens() < 0 { "more" } else { "saved" };
    format!(
        "A million messages at ${price} per million tokens: {before} → {after}, {change} {verdict}.\n"
    )
}
