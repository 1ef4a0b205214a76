//! Steps over text. Each takes a text, and returns what follows the part that it reads.

use crate::dialect::template::leading_placeholder;

pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The start of `text` that a step has read, given what it returned.
pub fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

pub fn after_run(text: &str, fits: impl Fn(char) -> bool) -> Option<&str> {
    let rest = text.trim_start_matches(fits);
    (rest.len() < text.len()).then_some(rest)
}

pub fn after_digits(text: &str) -> Option<&str> {
    after_run(text, |c| c.is_ascii_digit())
}

pub fn after_placeholder(text: &str) -> Option<&str> {
    leading_placeholder(text).map(|found| &text[found.len()..])
}

/// A word, a file name or a path.
pub fn after_word(text: &str) -> Option<&str> {
    let mut rest = after_run(text, is_letter)?;
    let goes_on = |rest| {
        after_run(
            str::strip_prefix(rest, ['.', '-', '/', '\'', '’'])?,
            is_letter,
        )
    };
    while let Some(later) = goes_on(rest) {
        rest = later;
    }
    Some(rest)
}

/// `[file]`
pub fn after_bracketed_word(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?;
    after_run(inside, |c| is_letter(c) || c == '?' || c == '-')?.strip_prefix(']')
}

/// `T3`, `T#` or `T{id}`, for the letter `T`.
pub fn after_numbered(text: &str, letter: char) -> Option<&str> {
    let number = text.strip_prefix(letter)?;
    after_digits(number)
        .or(number.strip_prefix('#'))
        .or_else(|| after_placeholder(number))
}
