use liacl_core::base::text::relative;
use liacl_core::document::FileKind;
use liacl_core::lint::rules;
use liacl_core::schema::{Dialect, Entry, Vocabulary, nearest_name, suggest};
use liacl_core::workspace::cost::Price;
use serde_json::json;

use crate::cli::session::Session;
use crate::cli::terminal::{self, BOLD, DIM, escaped};
use crate::cli::{Exit, Outcome, options::Format};

#[derive(clap::Args)]
pub struct Arguments {
    /// A code such as E-DEPS, or a rule such as unknown-code
    #[arg(allow_hyphen_values = true)]
    word: String,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let word = arguments.word.trim().trim_end_matches(':');
    if let Some(rule) = rules::named(&word.to_lowercase()) {
        match arguments.format {
            Format::Text => {
                terminal::print(&format!("{BOLD}{}{BOLD:#}\n\n{}", rule.name, rule.page()))?
            }
            Format::Json => terminal::print_json(
                &json!({ "rule": rule.name, "severity": rule.severity, "summary": rule.summary, "page": rule.page() }),
            )?,
        }
        return Ok(Exit::Clean);
    }
    let here = session.folder.join("-");
    session.verify_codes(&here)?;
    let document = session
        .workspace
        .document(&here, FileKind::Snippet, String::new());
    let teams = document
        .scope
        .team_codes()
        .filter(|entry| !entry.restates())
        .map(|entry| (None, entry));
    let builtins = Dialect::ALL.into_iter().flat_map(|dialect| {
        Vocabulary::of(dialect)
            .codes
            .entries()
            .iter()
            .map(move |entry| (Some(dialect), entry))
    });
    let all: Vec<_> = teams.chain(builtins).collect();
    let having = |test: &dyn Fn(&Entry) -> bool| {
        Some(
            all.iter()
                .filter(|(_, entry)| test(entry))
                .collect::<Vec<_>>(),
        )
        .filter(|found| !found.is_empty())
    };
    let found = having(&|entry| entry.spellings().any(|spelling| spelling == word))
        .or_else(|| {
            having(&|entry| {
                entry.spellings().any(|spelling| {
                    spelling
                        .trim_start_matches('@')
                        .eq_ignore_ascii_case(word.trim_start_matches('@'))
                })
            })
        })
        .or_else(|| having(&|entry| entry.meaning.eq_ignore_ascii_case(word)));
    let Some(found) = found else {
        let code = suggest(word, all.iter().map(|(_, entry)| *entry))
            .first()
            .map(|entry| entry.code.as_str());
        let rule = || {
            nearest_name(word, rules::names())
                .filter(|_| word.contains('-') && !word.contains(char::is_uppercase))
        };
        let guess = code.or_else(rule).map(String::from);
        return Err(crate::cli::Failure::UnknownWord {
            word: word.into(),
            guess,
        });
    };
    let mut text = Vec::new();
    let mut meanings = Vec::new();
    for (dialect, entry) in found {
        let file = entry
            .origin
            .as_ref()
            .map(|origin| relative(&origin.path, &session.folder));
        let noun = entry.kind.noun(*dialect);
        let what = dialect.map_or_else(
            || {
                format!(
                    "{noun}, declared in {}",
                    file.as_deref().unwrap_or_default()
                )
            },
            |dialect| format!("{} {noun}", dialect.name()),
        );
        let price = Price::applies_to(entry.kind)
            .then(|| Price::of(entry, document.settings().tokenizer).verdict() + ".");
        let lines = [
            Some(entry.detail.clone()).filter(|detail| !detail.is_empty()),
            price,
        ]
        .into_iter()
        .flatten();
        let more: String = lines.map(|line| format!("  {line}\n")).collect();
        text.push(format!(
            "{BOLD}{}{BOLD:#}  {}  {DIM}{}{DIM:#}\n{more}",
            entry.code,
            escaped(&entry.meaning),
            escaped(&what)
        ));
        meanings.push(json!({ "code": entry.code, "dialect": dialect, "kind": noun, "meaning": entry.meaning, "detail": entry.detail, "path": file }));
    }
    match arguments.format {
        Format::Text => terminal::print(&text.join("\n"))?,
        Format::Json => terminal::print_json(&json!({ "meanings": meanings }))?,
    }
    Ok(Exit::Clean)
}
