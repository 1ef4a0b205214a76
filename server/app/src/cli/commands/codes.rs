use liacl_core::base::text::plural;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::workspace::card::Listed;
use liacl_core::workspace::cost::Price;
use serde_json::json;

use crate::cli::options::Inputs;
use crate::cli::session::Session;
use crate::cli::terminal::{self, BOLD, DIM, GREEN, RED, escaped};
use crate::cli::{Exit, Outcome, options::Format};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// cl100k or o200k. An estimate says nothing about one word, so those fall back on cl100k
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let tokenizer = session
        .tokenizer(arguments.tokenizer, &arguments.inputs)
        .exact();
    let inventory = crate::cli::inventory::of(&arguments.inputs, session);
    let codes = inventory
        .codes()
        .filter(|code| Price::applies_to(code.entry.kind));
    let mut codes: Vec<(&Listed, Price)> = codes
        .map(|code| (code, Price::of(&code.entry, tokenizer)))
        .collect();
    codes.sort_by_key(|(code, price)| std::cmp::Reverse(price.net(code.uses)));
    if arguments.format == Format::Json {
        let codes = codes.iter().map(|(code, price)| {
            json!({
                "code": code.entry.code, "kind": code.entry.kind.noun(code.dialect), "dialect": code.dialect, "meaning": code.entry.meaning,
                "uses": code.uses, "tokens": price.code, "meaning_tokens": price.meaning, "definition_tokens": price.definition, "net": price.net(code.uses),
            })
        });
        terminal::print_json(
            &json!({ "tokenizer": tokenizer, "exact": true, "codes": codes.collect::<Vec<_>>() }),
        )?;
        return Ok(Exit::Clean);
    }
    let width = codes
        .iter()
        .map(|(code, _)| code.entry.code.len())
        .max()
        .unwrap_or(0)
        .max(4);
    let mut report = format!(
        "{BOLD}{:width$}  uses  tokens  plain  definition    net  meaning{BOLD:#}\n",
        "code"
    );
    for (code, price) in &codes {
        let net = price.net(code.uses);
        let style = if net > 0 {
            GREEN
        } else if price.saving() <= 0 {
            RED
        } else {
            anstyle::Style::new()
        };
        let source = code.dialect.map_or("team", |dialect| dialect.name());
        report += &format!(
            "{:width$}  {:4}  {:6}  {:5}  {:10}  ",
            code.entry.code, code.uses, price.code, price.meaning, price.definition
        );
        report += &format!(
            "{style}{net:+5}{style:#}  {}  {DIM}{source} {}{DIM:#}\n",
            escaped(&price.plain),
            code.entry.kind.noun(code.dialect)
        );
    }
    let paying = codes
        .iter()
        .filter(|(code, price)| price.net(code.uses) > 0)
        .count();
    let never = codes
        .iter()
        .filter(|(_, price)| price.saving() <= 0)
        .count();
    report += &format!(
        "{} ({tokenizer}): {paying} paid for their definition, and {never} cannot, as the plain words cost no more.\n",
        plural(codes.len(), "code")
    );
    terminal::print(&report)?;
    Ok(Exit::Clean)
}
