//! Divides a document into paragraphs, list items, headings, table rows and lines of code, as Markdown does.

use crate::base::markdown::{Block, BlockKind, indentation};
use crate::base::text::{Span, line_start};
use crate::document::Document;
use crate::prose::segment::VerbatimRegions;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Prose,
    Item,
    NumberedItem,
    Heading,
    Row,
    /// A line of a message in a protocol.
    Message,
    Code,
}

pub struct Paragraph {
    pub form: Form,
    /// Trimmed, and without list markers and quote marks.
    pub lines: Vec<Span>,
    /// The column at which its first line starts, with its marker.
    pub indent: usize,
    /// It is in a block quote, or in a region such as `<example>`.
    pub is_quoted: bool,
}

impl Paragraph {
    pub fn span(&self) -> Span {
        self.lines[0].to(self.lines[self.lines.len() - 1])
    }

    fn goes_on_with(&self, next: &Self) -> bool {
        matches!(self.form, Form::Prose | Form::Item | Form::NumberedItem)
            && next.form == Form::Prose
    }
}

/// Front matter has none.
pub fn paragraphs(document: &Document) -> Vec<Paragraph> {
    let text = document.text.as_str();
    let mut regions = VerbatimRegions::default();
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for block in &document.outline.blocks {
        if block.kind == BlockKind::FrontMatter {
            continue;
        }
        let was_open = regions.is_open();
        let is_sample = regions.advance(text, &document.outline, block) || was_open;
        let first = paragraphs.len();
        for line in document.outline.lines_of(block) {
            let Some(mut next) = of_line(document, block, line.trim(text)) else {
                continue;
            };
            next.is_quoted |= is_sample;
            match paragraphs[first..].last_mut() {
                Some(open) if open.goes_on_with(&next) => open.lines.extend(next.lines),
                _ => paragraphs.push(next),
            }
        }
    }
    paragraphs
}

fn of_line(document: &Document, block: &Block, line: Span) -> Option<Paragraph> {
    let text = document.text.as_str();
    let written = line.slice(text);
    let prefix = &text[line_start(text, line.start)..line.start];
    let indented_code = || document.indented_code.around(text, &document.outline, line);
    let form = if written.is_empty() {
        return None;
    } else if document.message_at(line.start).is_some() {
        Form::Message
    } else if matches!(block.kind, BlockKind::Fence { .. }) || indented_code().is_some() {
        Form::Code
    } else if block.kind == BlockKind::Heading {
        Form::Heading
    } else if prefix.contains(|c: char| c.is_ascii_digit()) {
        Form::NumberedItem
    } else if prefix.contains(['-', '*', '+', '•']) {
        Form::Item
    } else if written.starts_with('|') {
        Form::Row
    } else {
        Form::Prose
    };
    Some(Paragraph {
        form,
        lines: vec![line],
        indent: indentation(prefix),
        is_quoted: prefix.contains('>'),
    })
}
