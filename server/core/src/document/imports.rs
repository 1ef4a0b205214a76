//! The `@path` words by which a `CLAUDE.md` loads other files.

use crate::base::markdown::{IndentedCode, Outline};
use crate::base::text::{Span, code_spans};
use crate::dialect::facts::Message;

/// What may stand between a space and the `@`.
const OPENING_MARKUP: [char; 3] = ['*', '_', '('];
const CLOSING_MARKUP: [char; 11] = ['.', ',', ';', ':', '!', '?', ')', '*', '_', '"', '\''];

/// `@docs/style.md`, in a file that may have imports.
#[derive(Clone, Copy, Debug)]
pub struct Import {
    /// With the `@`.
    pub span: Span,
}

impl Import {
    pub fn path(self, text: &str) -> String {
        self.span.slice(text)[1..].replace("\\ ", " ")
    }

    /// Whether this must be a file. Otherwise it could as well be a package, a handle or a file
    /// of one machine.
    pub fn must_exist(self, text: &str) -> bool {
        let path = self.path(text);
        let looks_like_file = path.to_ascii_lowercase().ends_with(".md")
            || path.starts_with("./")
            || path.starts_with("../");
        let is_absolute = path.starts_with(['/', '~', '\\']) || path.contains(':');
        let is_placeholder = path.contains(['{', '$', '<', '*', '[', '…']) || path.contains("...");
        looks_like_file && !is_absolute && !is_placeholder && !path.ends_with('/')
    }
}

/// Every `@word` outside code, comments and messages. Only those that name a file are imports.
pub fn candidates(
    text: &str,
    outline: &Outline,
    indented_code: &IndentedCode,
    messages: &[Message],
) -> Vec<Import> {
    let has_at_sign = |span: Span| memchr::memchr(b'@', span.slice(text).as_bytes()).is_some();
    let mut imports = Vec::new();
    for block in &outline.blocks {
        if !block.kind.is_prose() || !has_at_sign(block.span) {
            continue;
        }
        for &line in outline.lines_of(block) {
            if !has_at_sign(line) || indented_code.around(text, outline, line).is_some() {
                continue;
            }
            for word in at_words(line.slice(text)) {
                let span = Span::of(text, word);
                if !is_in_message(messages, span.start) {
                    imports.push(Import { span });
                }
            }
        }
    }
    imports
}

fn is_in_message(messages: &[Message], offset: usize) -> bool {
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
        let before = line[previous_end..at].trim_end_matches(OPENING_MARKUP);
        if before.ends_with(|c: char| !c.is_whitespace()) {
            continue;
        }
        let word = first_word(&line[at..]);
        previous_end = at + word.len();

        let without_anchor = word.split_once('#').map_or(word, |(path, _)| path);
        let word = without_anchor.trim_end_matches(CLOSING_MARKUP);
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

/// `text` up to the first space that no backslash escapes.
fn first_word(text: &str) -> &str {
    for (at, c) in text.char_indices() {
        if c.is_whitespace() && !text[..at].ends_with('\\') {
            return &text[..at];
        }
    }
    text
}
