//! The result of a completion.

use crate::base::text::Span;
use crate::dialect::Snippet;
use crate::schema::{Entry, Kind};
use crate::workspace::Node;

pub struct Completions {
    /// The text that an item replaces.
    pub span: Span,
    /// Best first.
    pub items: Vec<Item>,
}

pub struct Item {
    pub label: String,
    pub text: String,
    pub meaning: String,
    pub detail: String,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Code(Kind),
    /// Its text has tab stops.
    Snippet,
    Time,
    Path(Node),
}

impl Item {
    /// What an editor should match `typed` against. A field's text may start with emphasis, which its label lacks.
    pub fn filter_text(&self, typed: &str) -> &str {
        if !self.label.starts_with(typed) && self.text.starts_with(typed) {
            &self.text
        } else {
            &self.label
        }
    }

    /// An item that inserts its label.
    pub(super) fn plain(label: String, meaning: &str, kind: ItemKind) -> Self {
        Self {
            text: label.clone(),
            label,
            meaning: meaning.into(),
            detail: String::new(),
            kind,
        }
    }

    /// An item that inserts a code and then `suffix`.
    pub(super) fn code(entry: &Entry, suffix: &str) -> Self {
        Self {
            label: entry.code.clone(),
            text: format!("{}{suffix}", entry.code),
            meaning: entry.meaning.clone(),
            detail: entry.detail.clone(),
            kind: ItemKind::Code(entry.kind),
        }
    }

    pub(super) fn snippet(snippet: Snippet) -> Self {
        Self {
            label: snippet.label,
            text: snippet.body,
            meaning: snippet.meaning,
            detail: String::new(),
            kind: ItemKind::Snippet,
        }
    }
}

/// A snippet that inserts just `text`.
pub fn as_snippet(text: &str) -> String {
    text.replace('\\', "\\\\").replace('$', "\\$")
}

/// A snippet for an editor that has none: each tab stop becomes its default, and a choice nothing.
pub fn without_tab_stops(snippet: &str) -> String {
    let mut text = String::new();
    let mut rest = snippet;
    while let Some(at) = rest.find(['$', '\\']) {
        text += &rest[..at];
        let (kept, after) = match rest[at..].split_at(1) {
            ("\\", escaped) => escaped.split_at(escaped.ceil_char_boundary(1)),
            (_, stop) => split_stop(stop),
        };
        text += kept;
        rest = after;
    }
    text + rest
}

/// The default of the stop that starts `text`, and what follows it: `2`, `{2:default}` or `{2|a,b|}`.
fn split_stop(text: &str) -> (&str, &str) {
    let after_number = text.trim_start_matches(|c: char| c == '{' || c.is_ascii_digit());
    if !text.starts_with('{') {
        return ("", text.trim_start_matches(|c: char| c.is_ascii_digit()));
    }
    let (inside, after) = after_number.split_once('}').unwrap_or((after_number, ""));
    (inside.strip_prefix(':').unwrap_or_default(), after)
}
