//! The words around a phrase, as far as its clause and its sentence reach. This is no parser: only
//! punctuation ends a clause.

use super::passage::{Opening, Passage};
use super::sentence;
use crate::base::text::Span;
use crate::prose::lexicon::word::{is_dash, is_link, is_one_of, is_verb, word_of};
use crate::prose::lexicon::words;

/// Words keep their backticks and quotation marks, so that no list has a word of code.
pub struct Clause<'a> {
    pub opening: Opening,
    /// From the phrase back to the start of its clause.
    pub before: Vec<&'a str>,
    /// From the phrase to the end of its clause.
    pub after: Vec<&'a str>,
    /// From the phrase to the end of its sentence.
    pub rest: Vec<&'a str>,
}

impl<'a> Clause<'a> {
    pub fn around(passage: &Passage<'a>, phrase: Span) -> Self {
        let mut after = Vec::new();
        let mut rest = Vec::new();
        let mut in_clause = true;
        for token in sentence::first(passage.after(phrase.end)).split_whitespace() {
            let word = word_of(token);
            if !word.is_empty() {
                rest.push(word);
                if in_clause && !is_dash(token) {
                    after.push(word);
                }
            }
            in_clause &= !ends_clause(token);
        }
        Self {
            opening: passage.opening(phrase.start),
            before: last_clause_reversed(passage.before(phrase.start)),
            after,
            rest,
        }
    }

    pub fn previous(&self) -> &'a str {
        self.before.first().copied().unwrap_or_default()
    }

    pub fn next(&self) -> &'a str {
        self.after.first().copied().unwrap_or_default()
    }

    /// The words of the sentence that come after this clause.
    pub fn later_clauses(&self) -> &[&'a str] {
        &self.rest[self.after.len()..]
    }

    /// The phrase starts its clause.
    pub fn opens(&self) -> bool {
        self.opening != Opening::None
    }
}

fn last_clause_reversed(text: &str) -> Vec<&str> {
    let mut clause = Vec::new();
    for token in text.split_whitespace().rev() {
        if ends_clause(token) {
            break;
        }
        let word = word_of(token);
        if !word.is_empty() {
            clause.push(word);
        }
    }
    // An emoji that opens the clause is no word of it.
    clause.pop_if(|first| !first.contains(|c: char| c.is_ascii() || c.is_alphanumeric()));
    clause
}

pub fn ends_clause(token: &str) -> bool {
    token
        .trim_end_matches(['*', ')'])
        .ends_with(['.', '!', '?', ',', ';', ':'])
        || is_dash(token)
}

/// `before`, nearest first, leaves the next word to be the verb of an order, or of a person's act.
pub fn leads_to_order(before: &[&str]) -> bool {
    let Some(other) = before
        .iter()
        .position(|word| !words().before_order.has(word))
    else {
        return true;
    };
    if other == 0 {
        return matches!(before, ["to", "sure" | "free" | "remember", ..]);
    }
    matches!(
        before[other - 1],
        "and" | "or" | "then" | "you" | "we" | "I" | "please"
    )
}

/// The words up to the first that only links others.
pub fn noun_phrase<'a>(following: &'a [&'a str]) -> &'a [&'a str] {
    let end = following.iter().position(|word| is_link(word));
    &following[..end.unwrap_or(following.len())]
}

/// Up to two adverbs may come first.
pub fn starts_with_verb(following: &[&str]) -> bool {
    for word in following.iter().take(3) {
        if is_verb(word) {
            let is_name = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
            return !is_name;
        }
        if !is_adverb(word) {
            break;
        }
    }
    false
}

fn is_adverb(word: &str) -> bool {
    word.ends_with("ly") || is_one_of(word, &["also", "always", "never", "first", "just", "only"])
}
