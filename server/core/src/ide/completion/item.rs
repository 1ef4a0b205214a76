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

/// A snippet for an editor that has none: each tab stop becomes its default.
pub fn without_tab_stops(snippet: &str) -> String {
    let mut parts = snippet.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    // Each further part starts with a stop: `2` or `{2:default}`.
    for part in parts {
        match part.strip_prefix('{').and_then(|part| part.split_once(':')) {
            Some((_, rest)) => text += &rest.replacen('}', "", 1),
            None => text += part.trim_start_matches(|c: char| c.is_ascii_digit()),
        }
    }
    text
}
