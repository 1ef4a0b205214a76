//! Whether what follows an opening clause is still a sentence once that clause is cut.

use crate::prose::lexicon::word::{
    bare, ends_in_s, is_coordinator, is_gerund, is_link, is_one_of, is_past, is_verb, word_of,
};
use crate::prose::lexicon::words;
use crate::prose::segment::talk;

/// With fewer words, what is left of a sentence may be a name or half of a verdict.
pub const MIN_KEPT_WORDS: usize = 3;

/// Words that narrow what was said before them.
const NARROWING: &[&str] = &[
    "not",
    "except",
    "only",
    "especially",
    "just",
    "yet",
    "even",
    "without",
];

/// `rest` is a sentence without what stood before it.
pub fn stands_alone(rest: &str) -> bool {
    !leans_back(rest) && rest.split_whitespace().count() >= MIN_KEPT_WORDS
}

/// "Except for the docs" and "which was my fault" need what stood before them.
pub fn leans_back(rest: &str) -> bool {
    let first = rest.split_whitespace().next().map_or("", bare);
    let is_linked = is_link(&first.to_lowercase()) && !is_one_of(first, &["if", "when", "once"]);
    let lacks_subject =
        words().auxiliaries.has(first) && !is_one_of(first, &["do", "don't", "can", "could"]);
    is_linked
        || lacks_subject
        || is_gerund(first)
        || is_one_of(first, NARROWING)
        || starts_with_noun_phrase(rest)
}

/// In "Thanks for the review, the tests and the docs", the thanks go on after the comma. So they do before a name.
fn starts_with_noun_phrase(rest: &str) -> bool {
    let clause = talk::clauses(rest).first().copied().unwrap_or_default();
    let words_before_and = clause
        .split_whitespace()
        .take_while(|it| !is_coordinator(it));
    let tokens: Vec<&str> = words_before_and.map(word_of).collect();
    let is_followed = tokens.len() < rest.split_whitespace().count();
    let after_first_noun = match &tokens[..] {
        [first, _, later @ ..] if is_article_or_possessive(first) => later,
        [first, later @ ..] if may_be_noun(first) => later,
        _ => return false,
    };
    is_followed && !has_finite_verb(after_first_noun)
}

fn may_be_noun(word: &str) -> bool {
    let lists = words();
    !(lists.function.has(word) || lists.pronouns.has(word) || is_verb(word) || word == "please")
}

fn is_article_or_possessive(word: &str) -> bool {
    is_one_of(word, &["the", "a", "an", "your", "my", "our"])
}

/// A last word that ends in "s" is more likely a plural.
fn has_finite_verb(tokens: &[&str]) -> bool {
    let is_clear_verb = |word: &&str| words().auxiliaries.has(word) || is_past(word);
    let before_last = &tokens[..tokens.len().saturating_sub(1)];
    tokens.iter().any(is_clear_verb) || before_last.iter().any(|word| ends_in_s(word))
}

/// In "mention that bug", no statement follows.
pub fn may_be_subject(token: &str) -> bool {
    let lists = words();
    lists.determiners.has(token)
        || lists.pronouns.has(token)
        || token.starts_with(|c: char| c == '`' || c.is_uppercase())
}
