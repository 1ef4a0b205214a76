//! How much of a file has to be parsed to find its imports. They mostly stand at the top, and this runs on each keystroke.

use std::collections::BTreeSet;

use memchr::memmem;

use super::claude_code::{import_word, path_end};
use super::import::Import;
use super::mentions::is_in_message;
use crate::base::text::Span;
use crate::dialect::facts::Message;

/// Where markup can end a run of text in the middle of a word.
const MARKUP: [char; 10] = ['*', '_', '[', ']', '<', '>', '`', '!', '&', '\\'];
/// Past either of these, guessing is no quicker than parsing.
const MAX_GUESSES: usize = 64;
const MAX_WORD_BYTES: usize = 256;

/// Every path that Claude Code could import from `body`, and more, found without parsing it.
/// `None` if that is too many.
pub fn guess_imports(text: &str, body: &str, messages: &[Message]) -> Option<Vec<Import>> {
    let mut words = BTreeSet::new();
    for at in possible_starts(text, body, messages) {
        let rest = &body[at..];
        let word = &rest[..path_end(rest)];
        if word.len() > MAX_WORD_BYTES {
            return None;
        }
        let Some(whole) = import_word(word) else {
            continue;
        };
        words.insert(whole);
        let ends = word.match_indices(MARKUP).map(|(end, _)| end);
        words.extend(ends.filter_map(|end| import_word(&word[..end])));
        if words.len() > MAX_GUESSES {
            return None;
        }
    }
    Some(words.iter().map(|word| Import::of(text, word)).collect())
}

/// `body`, a slice of `text`, up to the blank line after the last `@` that could start an import.
pub fn up_to_last_import<'a>(text: &str, body: &'a str, messages: &[Message]) -> &'a str {
    let Some(last) = possible_starts(text, body, messages).next_back() else {
        return &body[..0];
    };
    let rest = &body.as_bytes()[last..];
    // A definition further down can make a link of brackets above it, and a comment may close there.
    if memmem::find(rest, b"]:").is_some() || memmem::find(rest, b"-->").is_some() {
        return body;
    }
    let blank_line = memmem::find(rest, b"\n\n").or_else(|| memmem::find(rest, b"\n\r\n"));
    blank_line.map_or(body, |end| &body[..last + end + 1])
}

/// The offsets in `body` of each `@` that is no part of an address or of a message's keyword.
fn possible_starts(
    text: &str,
    body: &str,
    messages: &[Message],
) -> impl DoubleEndedIterator<Item = usize> {
    let offset = Span::of(text, body).start;
    memchr::memchr_iter(b'@', body.as_bytes()).filter(move |at| {
        let is_address = body[..*at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_keyword =
            starts_with_capitals(&body[at + 1..]) && is_in_message(messages, offset + at);
        !is_address && !is_keyword
    })
}

/// Whether the first word is like `MSG` or `MEM-FETCH`, and so no path.
fn starts_with_capitals(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '-');
    rest.is_empty() || rest.starts_with(char::is_whitespace)
}

#[cfg(test)]
mod tests {
    use super::super::claude_code::claude_code_imports;
    use super::*;

    #[test]
    fn the_guesses_hold_every_import() {
        let openings = ["", "*", "_", "[", "- ", "# ", "\\(", "<!-- x -->"];
        let pieces = [
            "", ".md", ".", "*", "_", "](x)", "[b](x)", "![b](x)", "<b>", "`b`", "&amp;", "\\ ",
            "#", "\n",
        ];
        let mut found = 0;
        for opening in openings {
            for (first, second) in pieces.iter().flat_map(|a| pieces.map(|b| (a, b))) {
                let text = format!("{opening}@a{first}{second}");
                let guesses = guess_imports(&text, &text, &[]).unwrap();
                for import in claude_code_imports(&text, &text) {
                    assert!(guesses.contains(&import), "{text:?}");
                    found += 1;
                }
            }
        }
        assert!(found > 1000);
    }
}
