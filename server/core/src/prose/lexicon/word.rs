//! What kind of word a word is. One that is on no list is of no known kind, and so proves nothing.
//!
//! A *token* here is what stands between spaces: a word with its punctuation.

use super::file::words;

/// `token` without the punctuation around it.
pub fn bare(token: &str) -> &str {
    token.trim_matches(|c: char| !c.is_alphanumeric())
}

/// `token` without the punctuation of its sentence. Backticks and quotation marks stay.
pub fn word_of(token: &str) -> &str {
    token
        .trim_start_matches(['(', '*'])
        .trim_end_matches(['.', '!', '?', ',', ';', ':', ')', '*'])
}

/// Small letters, perhaps with an apostrophe: nothing that marks a name.
pub fn is_plain(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word
            .chars()
            .all(|c| c.is_ascii_lowercase() || "'’".contains(c))
}

pub fn is_dash(token: &str) -> bool {
    matches!(token, "-" | "--" | "–" | "—")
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
    let is_singular = ends_with_any(word, &["ss", "us", "is", "as", "'s", "’s"]);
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

/// A word that only links others.
pub fn is_link(word: &str) -> bool {
    words().prepositions.has(word) || words().subordinators.has(word) || is_coordinator(word)
}

pub fn ends_with_any(word: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| word.ends_with(ending))
}
