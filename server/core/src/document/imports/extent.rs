//! How much of a file has to be parsed to find its imports. They mostly stand at the top, and this runs on each keystroke.

use memchr::memmem;

use super::mentions::is_in_message;
use crate::base::text::Span;
use crate::dialect::facts::Message;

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
pub(super) fn possible_starts(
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
