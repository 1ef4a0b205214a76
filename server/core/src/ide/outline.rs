//! Symbols and folds. Headings are left to the editor's own Markdown support.

use crate::base::text::Span;
use crate::dialect::facts::{Field, Message};
use crate::document::Document;
use crate::schema::Entry;

const MAX_NAME_CHARS: usize = 60;

pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub kind: SymbolKind,
    pub span: Span,
    /// The part of `span` to put the cursor on.
    pub focus: Span,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Message,
    Field,
    Definition,
}

/// Messages and definitions, in document order.
pub fn symbols(document: &Document) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for message in &document.facts.messages {
        symbols.push(of_message(document, message));
    }
    symbols.extend(definitions(document));
    symbols.sort_by_key(|symbol| symbol.span);
    symbols
}

pub fn definitions(document: &Document) -> impl Iterator<Item = Symbol> {
    let entries = document.definitions.entries();
    entries.iter().filter_map(|entry| of_definition(entry))
}

/// Messages of several lines, and pasted cards.
pub fn folds(document: &Document) -> Vec<Span> {
    let mut folds = Vec::new();
    for message in &document.facts.messages {
        if message.lines.len() > 1 {
            folds.push(message.span);
        }
    }
    for card in &document.cards {
        folds.push(card.marker.to(card.inside));
    }
    folds.sort();
    folds
}

fn of_message(document: &Document, message: &Message) -> Symbol {
    let first_line = document.slice(message.first_line());
    let fields = message.fields.iter().flat_map(|fields| &fields.given);
    Symbol {
        name: first_line.chars().take(MAX_NAME_CHARS).collect(),
        detail: message.dialect.name().into(),
        kind: SymbolKind::Message,
        span: message.span,
        focus: message.first_line(),
        children: fields.map(|field| of_field(document, field)).collect(),
    }
}

fn of_field(document: &Document, field: &Field) -> Symbol {
    Symbol {
        name: document.slice(field.key).into(),
        detail: String::new(),
        kind: SymbolKind::Field,
        span: field.key,
        focus: field.key,
        children: Vec::new(),
    }
}

fn of_definition(entry: &Entry) -> Option<Symbol> {
    let origin = entry.origin.as_ref()?;
    // In a table the meaning may come first.
    let first = origin.span.min(origin.meaning);
    let last = origin.span.max(origin.meaning);
    Some(Symbol {
        name: entry.code.clone(),
        detail: entry.meaning.clone(),
        kind: SymbolKind::Definition,
        span: first.to(last),
        focus: origin.span,
        children: Vec::new(),
    })
}
