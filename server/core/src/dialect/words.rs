//! Tests on words and lines that the dialects share.

use crate::base::text::is_word_char;

/// Digits as a number. One too large to hold is as wrong as the largest that fits.
pub fn number(digits: &str) -> u64 {
    digits.parse().unwrap_or(u64::MAX)
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `#12 is still open` continues a message.
pub fn is_comment(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The word that ends `before`: what a completion replaces.
pub fn last_word(before: &str) -> &str {
    &before[before.trim_end_matches(is_word_char).len()..]
}
