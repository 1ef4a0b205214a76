use std::sync::Arc;

use super::Entry;
use crate::text::{distance, words};

/// The codes that `written` most likely stands for, by meaning or by spelling: at most three.
pub fn suggest<'a>(written: &str, candidates: impl Iterator<Item = &'a Arc<Entry>>) -> Vec<&'a Arc<Entry>> {
    let written = written.trim_matches(|c: char| !c.is_alphanumeric() && c != '@').to_lowercase();
    if written.is_empty() || written.len() > 64 {
        return Vec::new();
    }
    // Most mistakes are a typo or a listed synonym, and those are the cheapest to look for.
    let candidates: Vec<_> = candidates.collect();
    let close = nearest(&written, &candidates, 2);
    if close.is_empty() { nearest(&written, &candidates, u8::MAX) } else { close }
}

/// The nearest of the candidates that are no more remote than `best`.
fn nearest<'a>(written: &str, candidates: &[&'a Arc<Entry>], mut best: u8) -> Vec<&'a Arc<Entry>> {
    let mut nearest = Vec::new();
    for &entry in candidates {
        match remoteness(written, entry, best) {
            Some(rank) if rank < best => (best, nearest) = (rank, vec![entry]),
            Some(rank) if rank == best && nearest.len() < 3 => nearest.push(entry),
            _ => {}
        }
    }
    nearest
}

/// How far `written` is from `entry`; lower is nearer. It gives up where it cannot match `best`.
fn remoteness(written: &str, entry: &Entry, best: u8) -> Option<u8> {
    if written.starts_with("e-") && !entry.code.starts_with("E-") {
        return None;
    }
    // Every error code starts with `E-`, so it says nothing about nearness.
    fn stem(word: &str) -> &str {
        word.strip_prefix("e-").or(word.strip_prefix("e_")).unwrap_or(word)
    }
    let (code, meaning) = (entry.code.to_lowercase(), entry.meaning.to_lowercase());
    let (word, code) = (stem(written), stem(&code));
    let synonyms = || entry.near.iter().map(String::as_str).chain(meaning.split('/'));
    let is_ordinal = code.ends_with(|c: char| c.is_ascii_digit());
    let edits = if is_ordinal { usize::MAX } else { distance(word, code) };
    let is_synonym_like = || {
        word.len() >= 4
            && (words(&meaning).any(|part| part == word) || synonyms().any(|name| distance(word, name) == 1))
    };
    let is_abbreviation = word.len() >= 3 && (meaning.starts_with(word) || code.starts_with(word));
    if word == code || synonyms().any(|synonym| synonym == word || synonym == written) {
        Some(0)
    } else if edits == 1 && same_letters(word, code) {
        Some(1)
    } else if edits == 1 && word.len().min(code.len()) >= 2 && word.len().max(code.len()) >= 3 {
        Some(if word.chars().next() == code.chars().next() { 2 } else { 4 })
    } else if best < 3 {
        None
    } else if is_synonym_like() || is_abbreviation {
        Some(3)
    } else if words(word).any(|part| part.len() >= 3 && (part == code || synonyms().any(|name| name == part))) {
        Some(5)
    } else {
        (edits == 2 && word.len().min(code.len()) >= 5).then_some(6)
    }
}

fn same_letters(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.chars().all(|c| b.contains(c)) && b.chars().all(|c| a.contains(c))
}

/// The name most like `written`, for a misspelt setting, rule or word.
pub fn nearest_name<'a>(written: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written: String = written.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&written, &name.to_lowercase());
    names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
