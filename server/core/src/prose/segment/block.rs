//! Divides a document's prose into blocks that can be parsed alone, less what has to stay verbatim.

use super::verbatim::VerbatimRegions;
use crate::base::markdown::{Block, BlockKind, Heading, Outline};
use crate::base::text::Span;
use crate::document::Document;

/// A Markdown block that starts at the margin, and the indented blocks under it.
#[derive(Clone, Copy)]
pub struct ProseBlock<'a> {
    pub span: Span,
    /// Never empty.
    pub parts: &'a [Block],
    pub above: Option<&'a Block>,
    pub below: Option<&'a Block>,
    /// That of its section.
    pub heading: Option<&'a Heading>,
}

impl ProseBlock<'_> {
    /// Its text and headings, without the fences and comments between them.
    pub fn prose_spans(&self) -> impl Iterator<Item = Span> {
        let prose = self.parts.iter().filter(|part| part.kind.is_prose());
        prose.map(|part| part.span)
    }

    pub fn is_in_section_of(&self, other: &Self) -> bool {
        self.heading.map(|heading| heading.title) == other.heading.map(|heading| heading.title)
    }
}

pub fn prose_blocks(document: &Document) -> Vec<ProseBlock<'_>> {
    let text = document.text.as_str();
    let outline = &document.outline;
    let is_indented = |block: &Block| block.span.slice(text).starts_with([' ', '\t']);
    let mut regions = VerbatimRegions::default();
    let mut blocks = Vec::new();
    let mut next = 0;
    for parts in outline.blocks.chunk_by(|_, block| is_indented(block)) {
        let span = parts[0].span.to(parts[parts.len() - 1].span);
        let above = outline.blocks[..next].last();
        next += parts.len();

        let mut is_verbatim = regions.is_open() || document.in_card(Span::empty(span.start));
        for part in parts {
            is_verbatim |= regions.advance(text, outline, part);
        }
        let has_prose = parts.iter().any(|part| part.kind.is_prose());
        is_verbatim |= document.in_template(span);
        if is_verbatim || !has_prose || has_unfenced_message(document, span) {
            continue;
        }
        blocks.push(ProseBlock {
            span,
            parts,
            above,
            below: outline.blocks.get(next),
            heading: heading_above(outline, span.start),
        });
    }
    blocks
}

/// Markdown knows nothing of a message without a fence, and takes it for prose.
fn has_unfenced_message(document: &Document, span: Span) -> bool {
    let messages = &document.facts.messages;
    let first = messages.partition_point(|message| message.span.end <= span.start);
    for message in &messages[first..] {
        if message.span.start >= span.end {
            break;
        }
        let block = document.outline.block_at(message.span.start);
        if !block.is_some_and(|block| matches!(block.kind, BlockKind::Fence { .. })) {
            return true;
        }
    }
    false
}

fn heading_above(outline: &Outline, offset: usize) -> Option<&Heading> {
    let count = outline
        .headings
        .partition_point(|heading| heading.line.start <= offset);
    outline.headings[..count].last()
}
