//! Which codes a word may mean, for `liacl explain`.

use std::sync::Arc;

use crate::lint::rules;
use crate::schema::{Dialect, Entry, Scope, Vocabulary, nearest_name, suggest};

/// One of the things that a code stands for.
#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    pub entry: &'a Arc<Entry>,
    /// `None` for a team's code.
    pub dialect: Option<Dialect>,
}

/// The meanings of `word`, by the first of these that gives any: a code's exact spelling, a loose
/// spelling, or the words that a code stands for.
pub fn meanings<'a>(word: &str, scope: &'a Scope) -> Vec<Meaning<'a>> {
    for matches in [is_spelled, is_spelled_loosely, stands_for] {
        let mut found = every_meaning(scope);
        found.retain(|meaning| matches(meaning.entry, word));
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// The code or rule that an unknown `word` is most likely meant to be.
pub fn guess<'a>(word: &str, scope: &'a Scope) -> Option<&'a str> {
    let entries = every_meaning(scope)
        .into_iter()
        .map(|meaning| meaning.entry);
    if let Some(entry) = suggest(word, entries).into_iter().next() {
        return Some(&entry.code);
    }
    let looks_like_a_rule = word.contains('-') && !word.contains(char::is_uppercase);
    if !looks_like_a_rule {
        return None;
    }
    nearest_name(word, rules::names())
}

/// The team's codes, and then the built-in ones of each dialect.
fn every_meaning(scope: &Scope) -> Vec<Meaning<'_>> {
    let mut meanings = Vec::new();
    for entry in scope.team_codes() {
        if !entry.restates() {
            meanings.push(Meaning {
                entry,
                dialect: None,
            });
        }
    }
    for word in scope.formats.words().all() {
        meanings.push(Meaning {
            entry: &word.entry,
            dialect: None,
        });
    }
    for dialect in Dialect::ALL {
        for entry in Vocabulary::of(dialect).codes.entries() {
            meanings.push(Meaning {
                entry,
                dialect: Some(dialect),
            });
        }
    }
    meanings
}

fn is_spelled(entry: &Entry, word: &str) -> bool {
    entry.spellings().any(|spelling| spelling == word)
}

/// In any case, and with or without an `@`.
fn is_spelled_loosely(entry: &Entry, word: &str) -> bool {
    let word = word.trim_start_matches('@');
    entry
        .spellings()
        .any(|spelling| spelling.trim_start_matches('@').eq_ignore_ascii_case(word))
}

fn stands_for(entry: &Entry, words: &str) -> bool {
    entry.meaning.eq_ignore_ascii_case(words)
}
