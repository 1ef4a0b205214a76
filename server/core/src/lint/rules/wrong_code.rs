//! What `unknown-code` and `undeclared-code` share: naming the nearest valid codes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::text::{list, quoted};
use crate::dialect::facts::{Occurrence, Usage};
use crate::document::Document;
use crate::lint::finding::Finding;
use crate::schema::{Dialect, Entry, Kind, suggest};

/// Past this many different words, a file has other troubles, and gets no more suggestions.
const MAX_SUGGESTIONS: usize = 500;
/// With no guess to offer, the advice lists all the codes of a kind that has no more than these.
const MAX_LISTED: usize = 13;

/// The words that are no code, where a code with this usage has to stand.
pub fn wrong_codes(document: &Document, usage: Usage) -> impl Iterator<Item = &Occurrence> {
    let is_wrong = move |code: &&Occurrence| {
        code.entry.is_none() && code.usage == usage && !may_be_in_unread_protocol(document, code)
    };
    document.facts.occurrences.iter().filter(is_wrong)
}

/// Whether `code` is unknown only as far as we can tell.
pub fn may_be_in_unread_protocol(document: &Document, code: &Occurrence) -> bool {
    code.entry.is_none()
        && code.kind.heading().is_some()
        && !document.context.unread_protocols.is_empty()
}

/// "unknown state `STUCK`".
pub fn problem(adjective: &str, code: &Occurrence, document: &Document) -> String {
    format!(
        "{adjective} {} {}",
        code.kind.noun(code.dialect),
        quoted(document.slice(code.span))
    )
}

/// Says what to write in place of wrong codes. A word that repeats is looked up once.
pub struct Adviser<'a> {
    document: &'a Document,
    given: FxHashMap<(Dialect, Kind, &'a str), Advice<'a>>,
}

struct Advice<'a> {
    text: String,
    guesses: Vec<&'a Arc<Entry>>,
}

impl<'a> Adviser<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            given: FxHashMap::default(),
        }
    }

    /// `None` for a word outside any message.
    pub fn finding(&mut self, adjective: &str, code: &Occurrence) -> Option<Finding> {
        let document = self.document;
        let word = document.slice(code.span);
        let advice = self.advice(code.dialect?, code.kind, word);

        let mut finding = Finding::new(code.span, problem(adjective, code, document), &advice.text);
        for entry in &advice.guesses {
            if says_the_same(word, entry) {
                finding = finding.guess(&entry.code);
            }
        }
        Some(finding)
    }

    fn advice(&mut self, dialect: Dialect, kind: Kind, word: &'a str) -> &Advice<'a> {
        let scope = &self.document.scope;
        let may_suggest =
            self.given.len() < MAX_SUGGESTIONS || self.given.contains_key(&(dialect, kind, word));
        // Nothing is like the empty word, so it gets the advice that fits any.
        let word = if may_suggest { word } else { "" };
        self.given.entry((dialect, kind, word)).or_insert_with(|| {
            let guesses = suggest(word, scope.codes_like(dialect, kind, word));
            let text = if guesses.is_empty() {
                choices(kind, scope.codes(dialect, kind))
            } else {
                question(kind, &guesses)
            };
            Advice { text, guesses }
        })
    }
}

/// Changing `done but slow` to `DONE` would drop what the writer said.
fn says_the_same(words: &str, entry: &Entry) -> bool {
    let mut synonyms = entry.near.iter().chain([&entry.meaning]);
    !words.contains(char::is_whitespace) || synonyms.any(|it| it.eq_ignore_ascii_case(words))
}

fn question(kind: Kind, guesses: &[&Arc<Entry>]) -> String {
    let explained = guesses
        .iter()
        .map(|entry| format!("`{}` ({})", entry.code, entry.meaning));
    let question = format!("did you mean {}?", list(explained, "or"));
    let teams_bring_their_own =
        matches!(kind, Kind::Role | Kind::Domain | Kind::File | Kind::Prefix);
    match how_to_declare(kind) {
        Some(declare) if teams_bring_their_own => format!("{question} If not, {declare}"),
        _ => question,
    }
}

fn choices<'a>(kind: Kind, codes: impl Iterator<Item = &'a Arc<Entry>>) -> String {
    let mut choices: Vec<String> = codes
        .take(MAX_LISTED + 1)
        .map(|entry| format!("`{}`", entry.code))
        .collect();
    if kind == Kind::File || choices.len() > MAX_LISTED {
        return how_to_declare(kind).unwrap_or_default();
    }
    choices.extend(how_to_declare(kind));
    format!("use {}", list(choices, "or"))
}

fn how_to_declare(kind: Kind) -> Option<String> {
    let heading = kind.heading()?;
    Some(format!(
        "declare it under \"{heading}\" in TEAM_PROTOCOL.md"
    ))
}
