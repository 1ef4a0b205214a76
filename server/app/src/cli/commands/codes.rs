//! `liacl codes`: which codes save more tokens than their definition costs.

use std::cmp::Reverse;

use anstyle::Style;
use liacl_core::base::text::plural;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::schema::Dialect;
use liacl_core::workspace::card::Inventory;
use liacl_core::workspace::cost::Price;
use serde::Serialize;

use crate::cli::options::{Format, Inputs};
use crate::cli::terminal::{self, BOLD, DIM, GREEN, PLAIN, RED, escaped};
use crate::cli::{Exit, Outcome, Session, inventory};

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

#[derive(Serialize)]
struct CodesJson<'a> {
    tokenizer: Tokenizer,
    exact: bool,
    codes: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    code: &'a str,
    kind: &'static str,
    /// `None` for a team's code.
    dialect: Option<Dialect>,
    meaning: &'a str,
    uses: usize,
    tokens: usize,
    meaning_tokens: usize,
    definition_tokens: usize,
    net: isize,
    #[serde(skip)]
    price: Price,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let tokenizer = session.tokenizer(arguments.tokenizer, &arguments.inputs);
    let tokenizer = tokenizer.exact();
    let inventory = inventory::of(&arguments.inputs, session);
    let rows = rows(&inventory, tokenizer);
    match arguments.format {
        Format::Text => terminal::print(&(table(&rows) + &summary(&rows, tokenizer)))?,
        Format::Json => terminal::print_json(&CodesJson {
            tokenizer,
            exact: true,
            codes: rows,
        })?,
    }
    Ok(Exit::Clean)
}

/// The greatest gain first.
fn rows(inventory: &Inventory, tokenizer: Tokenizer) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for listed in inventory.codes() {
        let entry = &listed.entry;
        if !Price::applies_to(entry) {
            continue;
        }
        let price = Price::of(entry, tokenizer);
        rows.push(Row {
            code: &entry.code,
            kind: entry.kind.noun(listed.dialect),
            dialect: listed.dialect,
            meaning: &entry.meaning,
            uses: listed.uses,
            tokens: price.code,
            meaning_tokens: price.meaning,
            definition_tokens: price.definition,
            net: price.net(listed.uses),
            price,
        });
    }
    rows.sort_by_key(|row| Reverse(row.net));
    rows
}

fn table(rows: &[Row]) -> String {
    let title = "code";
    let longest_code = rows.iter().map(|row| row.code.len()).max().unwrap_or(0);
    let width = longest_code.max(title.len());
    let mut table =
        format!("{BOLD}{title:width$}  uses  tokens  plain  definition    net  meaning{BOLD:#}\n");
    for row in rows {
        table += &row.line(width);
    }
    table
}

fn summary(rows: &[Row], tokenizer: Tokenizer) -> String {
    let codes = plural(rows.len(), "code");
    let paid = rows.iter().filter(|row| row.has_paid()).count();
    let never = rows.iter().filter(|row| row.can_never_pay()).count();
    format!(
        "{codes} ({tokenizer}): {paid} paid for their definition, and {never} cannot, as the plain words cost no more.\n"
    )
}

impl Row<'_> {
    fn has_paid(&self) -> bool {
        self.net > 0
    }

    fn can_never_pay(&self) -> bool {
        self.price.saving() <= 0
    }

    fn style(&self) -> Style {
        if self.has_paid() {
            GREEN
        } else if self.can_never_pay() {
            RED
        } else {
            PLAIN
        }
    }

    fn line(&self, code_width: usize) -> String {
        let counts = format!(
            "{:code_width$}  {:4}  {:6}  {:5}  {:10}",
            self.code, self.uses, self.tokens, self.meaning_tokens, self.definition_tokens
        );
        let Self { net, kind, .. } = self;
        let style = self.style();
        let plain = escaped(&self.price.plain);
        let owner = self.dialect.map_or("team", Dialect::name);
        format!("{counts}  {style}{net:+5}{style:#}  {plain}  {DIM}{owner} {kind}{DIM:#}\n")
    }
}
