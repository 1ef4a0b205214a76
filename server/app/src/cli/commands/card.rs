//! `liacl card`: the shortest reference card for a team's codes.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::document::{CARD_END, CARD_START};
use liacl_core::schema::Dialect;
use liacl_core::workspace::card::{self, Choice};
use serde::Serialize;

use crate::cli::options::{Format, Inputs, parse_dialect};
use crate::cli::{Exit, Outcome, Session, inventory, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// List every built-in code, not only those in use
    #[arg(long)]
    all: bool,
    /// liacl, agentspeak or talc, in place of the dialects in use
    #[arg(long, value_parser = parse_dialect)]
    dialect: Option<Dialect>,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct CardJson<'a> {
    tokenizer: Tokenizer,
    exact: bool,
    tokens: usize,
    text: &'a str,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let tokenizer = session.tokenizer(arguments.tokenizer, &arguments.inputs);
    let inventory = inventory::of(&arguments.inputs, session);
    // A card is pasted into prompts, where one that lacks codes would do harm.
    if !session.failures().is_empty() {
        return Ok(Exit::Failure);
    }
    let choice = Choice {
        all: arguments.all,
        dialect: arguments.dialect,
    };
    let card = terminal::escaped_lines(&card::render(&inventory, choice));
    let tokens = tokenizer.count(&card);

    if arguments.format == Format::Json {
        terminal::print_json(&CardJson {
            tokenizer,
            exact: tokenizer.is_exact(),
            tokens,
            text: &card,
        })?;
    } else if card.is_empty() {
        terminal::note(
            "These files use no messages and declare no codes. `--all` lists the built-in ones.",
        );
    } else {
        terminal::write_bytes(card.as_bytes())?;
        let tokens = tokenizer.show(tokens);
        terminal::note(&format!(
            "{tokens} tokens ({tokenizer}). Between {CARD_START} and {CARD_END}, `liacl check` keeps it current."
        ));
    }
    Ok(Exit::Clean)
}
