//! Words, and the shapes that make one a code.

use super::span::Span;

/// Letters and digits, and the `-` and `_` that join them in codes such as `E-DEPS`.
pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}

/// The words of `text`, as slices of it.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_char(c))
        .map(|word| word.trim_matches('-'))
        .filter(|word| !word.is_empty())
}

/// The words of `text` that are no part of a file name or path, as `RT` is of `RT.md` and `src/RT`.
pub fn free_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| !is_in_path(text, Span::of(text, word)))
}

/// Whether a `.` or `/` joins the word to lower-case text on either side.
fn is_in_path(text: &str, word: Span) -> bool {
    const JOINERS: [char; 2] = ['.', '/'];
    let before = text[..word.start].strip_suffix(JOINERS);
    let after = text[word.end..].strip_prefix(JOINERS);
    before.is_some_and(|before| before.ends_with(char::is_lowercase))
        || after.is_some_and(|after| after.starts_with(char::is_lowercase))
}

/// It starts and ends with an ASCII letter or digit, so no space or sign can be trimmed from it.
pub fn has_plain_ends(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    is_plain(bytes.first()) && is_plain(bytes.last())
}

/// Shaped like a code: it starts with a capital and has only capitals, digits, `-` and `_`.
pub fn is_capitals(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word
            .bytes()
            .all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_'))
}

/// `list` has a space between its words.
pub fn is_one_of(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}
