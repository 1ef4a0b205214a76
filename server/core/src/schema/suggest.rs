//! Guesses what an unknown word was meant to be.

use std::sync::Arc;

use super::entry::Entry;
use crate::base::text::{distance, words};

const MAX_SUGGESTIONS: usize = 3;
/// Longer text is no misspelt name.
const MAX_WORD_LENGTH: usize = 64;

/// Why a code may be the one that was meant, from the best reason to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// The code itself, its meaning, or a word that people write for it.
    Synonym,
    SwappedLetters,
    TypoAfterFirstLetter,
    /// The start of the code or its meaning, a word of the meaning, or a misspelt synonym.
    Related,
    Typo,
    /// One of several words is the code or a synonym.
    SharedWord,
    TwoTypos,
}

/// The codes that `written` most likely stands for, by meaning or by spelling: at most three.
pub fn suggest<'a>(
    written: &str,
    candidates: impl Iterator<Item = &'a Arc<Entry>>,
) -> Vec<&'a Arc<Entry>> {
    let written = written
        .trim_matches(|c: char| !c.is_alphanumeric() && c != '@')
        .to_lowercase();
    if written.is_empty() || written.len() > MAX_WORD_LENGTH {
        return Vec::new();
    }
    let mut candidates: Vec<_> = candidates.collect();
    if written.starts_with("e-") {
        candidates.retain(|entry| entry.code.starts_with("E-"));
    }
    // Most mistakes are a typo or a listed synonym, and those are the cheapest to look for.
    let close = best(&candidates, |entry| close_likeness(&written, entry));
    if !close.is_empty() {
        return close;
    }
    best(&candidates, |entry| remote_likeness(&written, entry))
}

/// The name most like `written`, for a misspelt setting, rule or word.
pub fn nearest_name<'a>(
    written: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase();
    let written: String = written.chars().take(MAX_WORD_LENGTH).collect();
    let scored = names
        .into_iter()
        .map(|name| (name, strsim::jaro_winkler(&written, &name.to_lowercase())));
    let (nearest, _) = scored.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(nearest)
}

/// The first few candidates among those that have the best likeness.
fn best<'a>(
    candidates: &[&'a Arc<Entry>],
    likeness_of: impl Fn(&Entry) -> Option<Likeness>,
) -> Vec<&'a Arc<Entry>> {
    let mut best = Vec::new();
    let mut best_likeness = Likeness::TwoTypos;
    for &entry in candidates {
        let Some(likeness) = likeness_of(entry) else {
            continue;
        };
        if likeness < best_likeness {
            best_likeness = likeness;
            best.clear();
        }
        if likeness == best_likeness && best.len() < MAX_SUGGESTIONS {
            best.push(entry);
        }
    }
    best
}

/// `written` is in lower case. This runs for every code, so it counts edits only where it must.
fn close_likeness(written: &str, entry: &Entry) -> Option<Likeness> {
    let word = stem(written);
    let code = stem(&entry.code);
    if code.eq_ignore_ascii_case(word) || is_synonym(word, entry) {
        return Some(Likeness::Synonym);
    }
    if written != word && is_synonym(written, entry) {
        return Some(Likeness::Synonym);
    }
    if has_same_letters(word, code) && edits(word, code) == 1 {
        return Some(Likeness::SwappedLetters);
    }
    let first_letter = |word: &str| word.bytes().next().map(|byte| byte.to_ascii_lowercase());
    if first_letter(word) == first_letter(code) && is_typo(word, code) {
        return Some(Likeness::TypoAfterFirstLetter);
    }
    None
}

/// `written` is in lower case, and close to no code.
fn remote_likeness(written: &str, entry: &Entry) -> Option<Likeness> {
    let word = stem(written);
    let code = stem(&entry.code).to_lowercase();
    if is_typo(word, &code) {
        return Some(Likeness::Typo);
    }
    let meaning = entry.meaning.to_lowercase();
    if word.len() >= 3 && (meaning.starts_with(word) || code.starts_with(word)) {
        return Some(Likeness::Related);
    }
    if word.len() >= 4 && is_like_meaning(word, &meaning, &entry.near) {
        return Some(Likeness::Related);
    }
    let mut parts = words(word).filter(|part| part.len() >= 3);
    if parts.any(|part| part == code || is_synonym(part, entry)) {
        return Some(Likeness::SharedWord);
    }
    if word.len() >= 5 && code.len() >= 5 && edits(word, &code) == 2 {
        return Some(Likeness::TwoTypos);
    }
    None
}

/// Whether `word`, in lower case, is the entry's meaning or is listed as near it.
fn is_synonym(word: &str, entry: &Entry) -> bool {
    let is_word = |alternative: &str| {
        if alternative.is_ascii() {
            alternative.eq_ignore_ascii_case(word)
        } else {
            alternative.to_lowercase() == word
        }
    };
    if entry.near.iter().any(|near| near == word) {
        return true;
    }
    // Few meanings have alternatives, and splitting costs more than all the rest.
    if !entry.meaning.bytes().any(|byte| byte == b'/') {
        return is_word(&entry.meaning);
    }
    entry.meaning.split('/').any(is_word)
}

/// Whether `word` is a word of `meaning`, or one edit away from a synonym.
fn is_like_meaning(word: &str, meaning: &str, near: &[String]) -> bool {
    let mut synonyms = near.iter().map(String::as_str).chain(meaning.split('/'));
    words(meaning).any(|part| part == word) || synonyms.any(|name| distance(word, name) == 1)
}

/// One edit apart, and long enough for that to mean something.
fn is_typo(word: &str, code: &str) -> bool {
    let shorter = word.len().min(code.len());
    let longer = word.len().max(code.len());
    shorter >= 2 && longer >= 3 && edits(word, code) == 1
}

/// A numbered code is near nothing: `P7` is no typo of `P1`.
fn edits(word: &str, code: &str) -> usize {
    if code.ends_with(|c: char| c.is_ascii_digit()) {
        return usize::MAX;
    }
    distance(word, code)
}

/// `word` without the `E-` of an error code, which says nothing about nearness.
fn stem(word: &str) -> &str {
    match word.as_bytes() {
        [b'e' | b'E', b'-' | b'_', ..] => &word[2..],
        _ => word,
    }
}

fn has_same_letters(a: &str, b: &str) -> bool {
    let has = |word: &str, letter: u8| word.bytes().any(|byte| byte.eq_ignore_ascii_case(&letter));
    a.len() == b.len()
        && a.bytes().all(|letter| has(b, letter))
        && b.bytes().all(|letter| has(a, letter))
}
