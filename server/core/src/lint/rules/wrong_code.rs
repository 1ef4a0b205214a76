//! What `unknown-code` and `undeclared-code` share: naming the nearest valid codes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::text::{list, quoted};
use crate::dialect::facts::{Occurrence, Usage};
use crate::document::Document;
use crate::lint::finding::Finding;
use crate::schema::{Dialect, Entry, Kind, suggest};
use crate::workspace::Declared;

/// Each suggestion compares a word with every code. Past this many different words, a file has other troubles.
const MAX_SUGGESTIONS: usize = 500;

struct Advice<'a> {
    text: String,
    guesses: Vec<&'a Arc<Entry>>,
}

/// Whether `code` is unknown only as far as we can tell.
pub fn may_be_in_unread_protocol(document: &Document, code: &Occurrence) -> bool {
    code.entry.is_none()
        && code.kind.heading().is_some()
        && !document.context.unread_protocols.is_empty()
}

pub fn findings(
    document: &Document,
    usage: Usage,
    adjective: &str,
    elsewhere: &Declared,
) -> Vec<Finding> {
    let mut advised = FxHashMap::default();
    let wrong = document
        .facts
        .occurrences
        .iter()
        .filter(|code| code.entry.is_none() && code.usage == usage);
    let findings = wrong.filter(|code| !may_be_in_unread_protocol(document, code)).filter_map(|code| {
        let (dialect, word) = (code.dialect?, document.slice(code.span));
        let problem = format!("{adjective} {} {}", code.kind.noun(code.dialect), quoted(word));
        if let Some((file, span)) = elsewhere.file(code.kind, word) {
            let advice = format!(
                "{} declares it, but not for this file; add that path to `protocol` in liacl.toml",
                document.name_of(file)
            );
            return Some(Finding::new(code.span, problem, advice).linked_to(file, *span, "declared here"));
        }
        let suggests = advised.len() < MAX_SUGGESTIONS;
        let advice = advised
            .entry((dialect, code.kind, word))
            .or_insert_with(|| advice(document, dialect, code.kind, word, suggests));
        let finding = Finding::new(code.span, problem, &advice.text);
        // Changing `done but slow` to `DONE` would drop what the writer said.
        let keeps_words = |entry: &&&Arc<Entry>| {
            !word.contains(char::is_whitespace)
                || entry.near.iter().chain([&entry.meaning]).any(|near| near.eq_ignore_ascii_case(word))
        };
        Some(advice.guesses.iter().filter(keeps_words).fold(finding, |finding, entry| finding.guess(&entry.code)))
    });
    findings.collect()
}

fn advice<'a>(
    document: &'a Document,
    dialect: Dialect,
    kind: Kind,
    word: &str,
    suggests: bool,
) -> Advice<'a> {
    let codes = || document.scope.codes(dialect, kind);
    let guesses = if suggests {
        suggest(word, codes())
    } else {
        Vec::new()
    };
    let explained = |entry: &&Arc<Entry>| format!("`{}` ({})", entry.code, entry.meaning);
    let declare = kind
        .heading()
        .map(|heading| format!("declare it under \"{heading}\" in TEAM_PROTOCOL.md"));
    let text = if !guesses.is_empty() {
        let question = format!(
            "did you mean {}?",
            list(guesses.iter().map(explained), "or")
        );
        let is_extensible = matches!(kind, Kind::Role | Kind::Domain | Kind::File | Kind::Prefix);
        declare
            .filter(|_| is_extensible)
            .map_or(question.clone(), |declare| {
                format!("{question} If not, {declare}")
            })
    } else if kind != Kind::File && codes().nth(13).is_none() {
        format!(
            "use {}",
            list(
                codes()
                    .map(|entry| format!("`{}`", entry.code))
                    .chain(declare),
                "or"
            )
        )
    } else {
        declare.unwrap_or_default()
    };
    Advice { text, guesses }
}
