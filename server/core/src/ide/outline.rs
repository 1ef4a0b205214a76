//! Symbols and folds. Headings are left to the editor's own Markdown support.

use crate::base::text::Span;
use crate::document::Document;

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

pub fn symbols(document: &Document) -> Vec<Symbol> {
    let messages = document.facts.messages.iter().map(|message| {
        let fields = message
            .fields
            .as_ref()
            .map_or(&[][..], |fields| &fields.given);
        let children = fields.iter().map(|field| Symbol {
            name: document.slice(field.key).into(),
            detail: String::new(),
            kind: SymbolKind::Field,
            span: field.key,
            focus: field.key,
            children: Vec::new(),
        });
        let name = document
            .slice(message.first_line())
            .chars()
            .take(60)
            .collect();
        let (detail, span, focus) = (
            message.dialect.name().into(),
            message.span,
            message.first_line(),
        );
        Symbol {
            name,
            detail,
            kind: SymbolKind::Message,
            span,
            focus,
            children: children.collect(),
        }
    });
    let mut symbols: Vec<Symbol> = messages.chain(definitions(document)).collect();
    symbols.sort_by_key(|symbol| symbol.span);
    symbols
}

pub fn definitions(document: &Document) -> impl Iterator<Item = Symbol> {
    document.definitions.entries().iter().filter_map(|entry| {
        let origin = entry.origin.as_ref()?;
        let span = origin
            .span
            .min(origin.meaning)
            .to(origin.span.max(origin.meaning));
        Some(Symbol {
            name: entry.code.clone(),
            detail: entry.meaning.clone(),
            kind: SymbolKind::Definition,
            span,
            focus: origin.span,
            children: Vec::new(),
        })
    })
}

/// Messages of several lines, and pasted cards.
pub fn folds(document: &Document) -> Vec<Span> {
    let messages = document
        .facts
        .messages
        .iter()
        .filter(|message| message.lines.len() > 1)
        .map(|message| message.span);
    let mut folds: Vec<Span> = messages
        .chain(
            document
                .cards
                .iter()
                .map(|card| card.marker.to(card.inside)),
        )
        .collect();
    folds.sort();
    folds
}
