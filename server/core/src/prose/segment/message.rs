//! The free text of a message, as passages.

use super::passage::{Passage, PassageKind};
use super::payload::starts_with_payload_label;
use super::protected::ProtectedBytes;
use crate::base::text::{Span, code_spans};
use crate::dialect::facts::{Message, Place};
use crate::document::Document;
use crate::schema::Kind;

const MAX_KEY_BYTES: usize = 24;

/// One passage for each part of `message` that is written in ordinary words.
pub fn passages<'a>(document: &'a Document, message: &Message) -> Vec<Passage<'a>> {
    if message.place == Place::Json {
        return Vec::new();
    }
    let text = document.text.as_str();
    let mut protected = protected_bytes(document, message);
    let mut passages: Vec<Passage> = Vec::new();
    let mut in_payload = false;
    for span in &message.free_text {
        let span = span.trim(text);
        if span.is_empty() {
            continue;
        }
        let line = line_of(message, span);
        let before = Span::new(line.start, span.start).slice(text).trim_end();
        let after = Span::new(span.end, line.end).slice(text).trim_start();
        let is_first_on_line = passages
            .last()
            .is_none_or(|previous| previous.span.end <= line.start);

        protected.protect_if_code(text, span);
        let mut passage = Passage::new(text, span, protected.part(span), PassageKind::Message);
        passage.starts_sentence = is_first_on_line || before.ends_with([':', '.', '!']);
        passage.ends_sentence = after.is_empty() || after.starts_with(['|', '/', ')']);
        if !before.is_empty() {
            let key = last_key(before);
            in_payload = (in_payload && !is_first_on_line)
                || starts_with_payload_label(key)
                || may_become_code(document, message, key, passage.written());
        } else if let Some(above) = passages.last_mut() {
            in_payload |= above.written().ends_with(':');
            link_lines(above, &mut passage);
        }
        if in_payload {
            passage.protected.protect(span);
        }
        passages.push(passage);
    }
    passages
}

/// The line of `message` on which `span` ends.
pub fn line_of(message: &Message, span: Span) -> Span {
    let index = message.lines().partition_point(|line| line.end < span.end);
    message.lines().get(index).copied().unwrap_or(span)
}

fn protected_bytes(document: &Document, message: &Message) -> ProtectedBytes {
    let text = document.text.as_str();
    let mut protected = ProtectedBytes::none(message.span);
    for line in message.lines() {
        for code in code_spans(line.slice(text)) {
            protected.protect(Span::new(line.start + code.start, line.start + code.end));
        }
    }
    protected.protect_enclosed(text);
    protected.protect_allowed(text, &document.settings().filler.allow);
    protected
}

/// The last token of what stands `before` a value on its line.
fn last_key(before: &str) -> &str {
    let tail = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_KEY_BYTES))..];
    tail.rsplit([' ', '|']).next().unwrap_or(tail)
}

/// Without its "the", the value of `OUT: the report` would be a code.
fn may_become_code(document: &Document, message: &Message, key: &str, value: &str) -> bool {
    let Some(name) = key.strip_suffix(':') else {
        return false;
    };
    let field = document.scope.any_case(message.dialect, Kind::Field, name);
    let is_short = value.split(' ').nth(3).is_none();
    is_short && field.is_some_and(|field| field.takes.is_some())
}

/// Notes whether one sentence runs from a line on to its continuation.
fn link_lines(above: &mut Passage, below: &mut Passage) {
    below.starts_sentence = above.written().ends_with(['.', '!', '?'])
        || below.written().starts_with(char::is_uppercase);
    above.ends_sentence &= below.starts_sentence;
}
