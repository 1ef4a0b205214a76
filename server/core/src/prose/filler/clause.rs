//! The words around a phrase, and what kind of word each is. This is no parser: a word that is on no list is of
//! no known kind, and so proves nothing.

use super::lexicon::words;
use super::passage::{Opening, Passage, is_plain};
use super::sentence;
use crate::base::text::Span;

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
        let earlier = passage.before(phrase.start).split_whitespace().rev();
        let before = earlier
            .take_while(|token| !ends_clause(token))
            .map(word)
            .filter(|word| !word.is_empty());
        let mut clause = Self {
            opening: passage.opening(phrase.start),
            before: before.collect(),
            after: vec![],
            rest: vec![],
        };
        // An emoji that opens the clause is no word of it.
        clause
            .before
            .pop_if(|first| !first.contains(|c: char| c.is_ascii() || c.is_alphanumeric()));
        let mut is_over = false;
        for token in sentence::first(passage.after(phrase.end)).split_whitespace() {
            let word = Some(word(token)).filter(|word| !word.is_empty());
            clause.rest.extend(word);
            if !is_over && !is_dash(token) {
                clause.after.extend(word);
            }
            is_over |= ends_clause(token);
        }
        clause
    }

    pub fn previous(&self) -> &'a str {
        self.before.first().copied().unwrap_or_default()
    }

    pub fn next(&self) -> &'a str {
        self.after.first().copied().unwrap_or_default()
    }

    pub fn opens(&self) -> bool {
        self.opening != Opening::None
    }
}

pub fn ends_clause(token: &str) -> bool {
    token
        .trim_end_matches(['*', ')'])
        .ends_with(['.', '!', '?', ',', ';', ':'])
        || is_dash(token)
}

fn is_dash(token: &str) -> bool {
    matches!(token, "-" | "--" | "–" | "—")
}

/// `token` without the punctuation of its sentence.
pub fn word(token: &str) -> &str {
    token
        .trim_start_matches(['(', '*'])
        .trim_end_matches(['.', '!', '?', ',', ';', ':', ')', '*'])
}

pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| word.eq_ignore_ascii_case(listed))
}

/// A verb in its plain form, though it may be a noun as well.
pub fn is_verb(word: &str) -> bool {
    words().verbs.has(word) || words().more_verbs.has(word)
}

/// A plural, or a verb that agrees with a singular.
pub fn ends_in_s(word: &str) -> bool {
    let is_singular = ["ss", "us", "is", "as", "'s", "’s"]
        .iter()
        .any(|ending| word.ends_with(ending));
    word.len() > 3 && word.ends_with('s') && !is_singular && !words().function.has(word)
}

pub fn is_past(word: &str) -> bool {
    (word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed")) || words().past.has(word)
}

pub fn is_gerund(word: &str) -> bool {
    let has_stem = word
        .strip_suffix("ing")
        .is_some_and(|stem| stem.contains(['a', 'e', 'i', 'o', 'u', 'y']));
    has_stem && is_plain(word) && !words().ing_words.has(word)
}

pub fn is_code(word: &str) -> bool {
    word.ends_with('`')
}

pub fn is_be(word: &str) -> bool {
    matches!(word, "is" | "are" | "was" | "were" | "am" | "be" | "been")
}

pub fn is_coordinator(word: &str) -> bool {
    matches!(word, "and" | "or" | "but" | "nor" | "than")
}

/// `before`, nearest first, leaves the next word to be the verb of an order, or of a person's act.
pub fn leads_to_order(before: &[&str]) -> bool {
    match before
        .iter()
        .position(|word| !words().before_order.has(word))
    {
        None => true,
        Some(0) => {
            before[0] == "to"
                && before
                    .get(1)
                    .is_some_and(|word| matches!(*word, "sure" | "free" | "remember"))
        }
        Some(other) => matches!(
            before[other - 1],
            "and" | "or" | "then" | "you" | "we" | "I" | "please"
        ),
    }
}

/// The words up to the first that only links others.
pub fn noun_phrase<'a>(following: &'a [&'a str]) -> &'a [&'a str] {
    let end = following.iter().position(|word| is_link(word));
    &following[..end.unwrap_or(following.len())]
}

pub fn is_link(word: &str) -> bool {
    words().prepositions.has(word) || words().subordinators.has(word) || is_coordinator(word)
}

pub fn starts_with_verb(following: &[&str]) -> bool {
    let is_adverb = |word: &str| {
        word.ends_with("ly")
            || is_one_of(word, &["also", "always", "never", "first", "just", "only"])
    };
    let verb = following
        .iter()
        .take(3)
        .find(|word| is_verb(word) || !is_adverb(word));
    verb.is_some_and(|verb| {
        is_verb(verb)
            && !verb.starts_with(|c: char| c.is_uppercase() && verb.contains(char::is_lowercase))
    })
}
