//! `liacl explain`: a rule's page, or the meanings of a code.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::document::FileKind;
use liacl_core::lint::{Rule, rules};
use liacl_core::report::explain::{self, Meaning};
use liacl_core::schema::Dialect;
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::cost::Price;
use serde::Serialize;

use crate::cli::options::Format;
use crate::cli::terminal::{self, BOLD, DIM, escaped};
use crate::cli::{Exit, Failure, Outcome, Session};

#[derive(clap::Args)]
pub struct Arguments {
    /// A code such as E-DEPS, or a rule such as unknown-code
    #[arg(allow_hyphen_values = true)]
    word: String,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct RuleJson {
    rule: &'static str,
    severity: Severity,
    summary: &'static str,
    page: String,
}

#[derive(Serialize)]
struct CodeJson<'a> {
    meanings: Vec<MeaningJson<'a>>,
}

#[derive(Serialize)]
struct MeaningJson<'a> {
    code: &'a str,
    dialect: Option<Dialect>,
    kind: &'static str,
    meaning: &'a str,
    detail: &'a str,
    path: Option<String>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let word = arguments.word.trim().trim_end_matches(':');
    match rules::named(&word.to_lowercase()) {
        Some(rule) => print_rule(rule, arguments.format)?,
        None => print_code(word, arguments.format, session)?,
    }
    Ok(Exit::Clean)
}

fn print_rule(rule: &Rule, format: Format) -> Result<(), Failure> {
    let page = rule.page();
    match format {
        Format::Text => terminal::print(&format!("{BOLD}{}{BOLD:#}\n\n{page}", rule.name)),
        Format::Json => terminal::print_json(&RuleJson {
            rule: rule.name,
            severity: rule.severity,
            summary: rule.summary,
            page,
        }),
    }
}

fn print_code(word: &str, format: Format, session: &Session) -> Result<(), Failure> {
    // An empty text in the current folder has the team's codes in scope.
    let path = session.snippet_path();
    session.verify_codes(&path)?;
    let document = session
        .workspace
        .document(&path, FileKind::Snippet, String::new());

    let meanings = explain::meanings(word, &document.scope);
    if meanings.is_empty() {
        return Err(Failure::UnknownWord {
            word: word.into(),
            guess: explain::guess(word, &document.scope).map(String::from),
        });
    }
    let meanings = meanings.into_iter();
    match format {
        Format::Text => {
            let tokenizer = document.settings().tokenizer;
            let paragraphs: Vec<String> = meanings
                .map(|meaning| paragraph(meaning, tokenizer, session))
                .collect();
            terminal::print(&paragraphs.join("\n"))
        }
        Format::Json => terminal::print_json(&CodeJson {
            meanings: meanings.map(|meaning| as_json(meaning, session)).collect(),
        }),
    }
}

fn paragraph(meaning: Meaning, tokenizer: Tokenizer, session: &Session) -> String {
    let Meaning { entry, dialect } = meaning;
    let noun = entry.kind.noun(dialect);
    let kind = match dialect {
        Some(dialect) => format!("{} {noun}", dialect.name()),
        None => {
            let file = declaring_file(meaning, session).unwrap_or_default();
            format!("{noun}, declared in {file}")
        }
    };
    let mut text = format!(
        "{BOLD}{}{BOLD:#}  {}  {DIM}{}{DIM:#}\n",
        entry.code,
        escaped(&entry.meaning),
        escaped(&kind)
    );
    if !entry.detail.is_empty() {
        text += &format!("  {}\n", entry.detail);
    }
    if Price::applies_to(entry) {
        text += &format!("  {}.\n", Price::of(entry, tokenizer).verdict());
    }
    text
}

fn as_json<'a>(meaning: Meaning<'a>, session: &Session) -> MeaningJson<'a> {
    let Meaning { entry, dialect } = meaning;
    MeaningJson {
        code: &entry.code,
        dialect,
        kind: entry.kind.noun(dialect),
        meaning: &entry.meaning,
        detail: &entry.detail,
        path: declaring_file(meaning, session),
    }
}

/// `None` for a built-in code.
fn declaring_file(meaning: Meaning, session: &Session) -> Option<String> {
    let origin = meaning.entry.origin.as_ref()?;
    Some(session.name_of(&origin.path))
}
