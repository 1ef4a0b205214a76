//! Symbols and folds. Headings are left to the editor's own Markdown support, which knows no tags.

use crate::base::text::Span;
use crate::dialect::facts::{Field, Message};
use crate::document::{Document, Section};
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
    Section,
}

/// Messages, definitions, formats and the sections that tags make, in document order.
pub fn symbols(document: &Document) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for message in &document.facts.messages {
        symbols.push(of_message(document, message));
    }
    symbols.extend(definitions(document));
    symbols.extend(formats(document));
    symbols.extend(tag_sections(document));
    symbols.sort_by_key(|symbol| symbol.span);
    symbols
}

pub fn definitions(document: &Document) -> impl Iterator<Item = Symbol> {
    let entries = document.definitions.entries();
    entries.iter().filter_map(|entry| of_definition(entry))
}

fn formats(document: &Document) -> impl Iterator<Item = Symbol> {
    document.templates.iter().filter_map(|template| {
        let format = template.format.as_ref()?;
        let parts = format.parts.all().iter();
        Some(Symbol {
            name: format.name.clone(),
            detail: "Format".into(),
            kind: SymbolKind::Definition,
            span: template.comment.to(template.block),
            focus: format.origin.span,
            children: parts.filter_map(|it| of_definition(&it.entry)).collect(),
        })
    })
}

/// Messages of several lines, pasted cards, and the sections of a prompt that has tags.
pub fn folds(document: &Document) -> Vec<Span> {
    let mut folds = Vec::new();
    for message in &document.facts.messages {
        if message.lines().len() > 1 {
            folds.push(message.span);
        }
    }
    for card in &document.cards {
        folds.push(card.marker.to(card.inside));
    }
    // An editor's own fold of a heading would run past the closing tag.
    let sections = sections_of_prompt(document);
    if sections.iter().any(Section::is_tag) {
        for section in sections {
            let span = section.span.trim(&document.text);
            if span.end > section.line.end {
                folds.push(span);
            }
        }
    }
    folds.sort();
    folds
}

fn sections_of_prompt(document: &Document) -> &[Section] {
    if document.is_prompt {
        document.sections()
    } else {
        &[]
    }
}

/// The outermost ones, in reverse order.
fn tag_sections(document: &Document) -> Vec<Symbol> {
    let sections = sections_of_prompt(document).iter();
    // Backwards, so that each section finds its subsections already built.
    let mut built: Vec<Symbol> = Vec::new();
    for section in sections.filter(|section| section.is_tag()).rev() {
        let mut children = Vec::new();
        while let Some(child) = built.pop_if(|child| section.span.covers(child.span)) {
            children.push(child);
        }
        built.push(Symbol {
            name: section.title(&document.text),
            detail: String::new(),
            kind: SymbolKind::Section,
            span: section.span.trim(&document.text),
            focus: section.name,
            children,
        });
    }
    built
}

fn of_message(document: &Document, message: &Message) -> Symbol {
    let first_line = document.slice(message.first_line());
    let fields = document.view(message).fields().unwrap_or_default().given;
    Symbol {
        name: first_line.chars().take(MAX_NAME_CHARS).collect(),
        detail: message.dialect.name().into(),
        kind: SymbolKind::Message,
        span: message.span,
        focus: message.first_line(),
        children: fields
            .iter()
            .map(|field| of_field(document, field))
            .collect(),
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
