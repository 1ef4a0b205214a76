//! The `@words` that a person would take for imports, whether or not an agent does.

use super::import::Import;
use crate::base::markdown::{IndentedCode, Outline};
use crate::base::text::{Span, code_spans};
use crate::dialect::facts::Message;

/// What may stand right before the `@`, besides a space.
const OPENING_MARKS: [char; 12] = [
    '*', '_', '(', '[', '"', '\'', ':', '>', '|', '“', '（', '：',
];
/// What ends a path, besides a space.
const PATH_ENDS: [char; 9] = ['#', ']', '<', '|', '”', '）', '，', '。', '、'];
const CLOSING_MARKS: [char; 11] = ['.', ',', ';', ':', '!', '?', ')', '*', '_', '"', '\''];

/// Every `@word` outside code, comments and messages. Only those that name a file are meant as imports.
pub fn mentions(
    text: &str,
    outline: &Outline,
    indented_code: &IndentedCode,
    messages: &[Message],
) -> Vec<Import> {
    let has_at_sign = |span: Span| memchr::memchr(b'@', span.slice(text).as_bytes()).is_some();
    let mut mentions = Vec::new();
    for block in &outline.blocks {
        if !block.kind.is_prose() || !has_at_sign(block.span) {
            continue;
        }
        for &line in outline.lines_of(block) {
            if !has_at_sign(line) || indented_code.around(text, outline, line).is_some() {
                continue;
            }
            for word in at_words(line.slice(text)) {
                let mention = Import::of(text, word);
                if !is_in_message(messages, mention.span.start) {
                    mentions.push(mention);
                }
            }
        }
    }
    mentions
}

pub(super) fn is_in_message(messages: &[Message], offset: usize) -> bool {
    let index = messages.partition_point(|message| message.span.end < offset);
    messages
        .get(index)
        .is_some_and(|message| message.span.touches(offset))
}

/// The words of `line` that start with `@` outside code spans and comments.
fn at_words(line: &str) -> Vec<&str> {
    let code = code_spans(line);
    let comments = line
        .find("<!--")
        .map(|start| Span::new(start, line.rfind("-->").unwrap_or(line.len())));

    let mut words = Vec::new();
    let mut previous_end = 0;
    for (at, _) in line.match_indices('@') {
        if at < previous_end || is_in_code(&code, at) {
            continue;
        }
        if comments.is_some_and(|comments| comments.touches(at)) {
            continue;
        }
        if line[..at].ends_with(|c: char| !c.is_whitespace() && !OPENING_MARKS.contains(&c)) {
            continue;
        }
        let word = first_word(&line[at..]);
        previous_end = at + word.len();

        let word = word.trim_end_matches(CLOSING_MARKS);
        if word != "@" {
            words.push(word);
        }
    }
    words
}

fn is_in_code(code: &[Span], offset: usize) -> bool {
    let index = code.partition_point(|span| span.end <= offset);
    code.get(index).is_some_and(|span| span.start <= offset)
}

/// `text` up to the first mark that ends a path, or space that no backslash escapes.
fn first_word(text: &str) -> &str {
    for (at, c) in text.char_indices() {
        if PATH_ENDS.contains(&c) || (c.is_whitespace() && !text[..at].ends_with('\\')) {
            return &text[..at];
        }
    }
    text
}
