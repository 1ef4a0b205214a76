//! A file's text as Claude Code loads it: without a BOM and without block comments.

use std::borrow::Cow;

use crate::base::markdown::{Block, BlockKind};
use crate::base::text::{Span, line_end_at};
use crate::document::Document;
use crate::document::kind::is_markdown;

/// What is left of `span` when its file is loaded.
pub fn without_comments(document: &Document, span: Span) -> Cow<'_, str> {
    let text = document.text.as_str();
    let bom_length = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut start = span.start.max(bom_length);
    let mut kept = String::new();
    if is_markdown(&document.path) {
        for block in blocks_within(document, span) {
            if is_stripped(document, block) {
                kept += Span::new(start, block.span.start).slice(text);
                start = end_of_comment(text, block);
            }
        }
    }
    let rest = Span::new(start, span.end).slice(text);
    if kept.is_empty() {
        return Cow::Borrowed(rest);
    }
    Cow::Owned(kept + rest)
}

fn blocks_within(document: &Document, span: Span) -> impl Iterator<Item = &Block> {
    let blocks = &document.outline.blocks;
    let first = blocks.partition_point(|block| block.span.start < span.start);
    blocks[first..]
        .iter()
        .take_while(move |block| block.span.end <= span.end)
}

/// A comment in a list, a quote or indented code stays.
fn is_stripped(document: &Document, block: &Block) -> bool {
    if block.kind != BlockKind::Comment || block.nested {
        return false;
    }
    let Document { text, outline, .. } = document;
    let code = document.indented_code.around(text, outline, block.span);
    code.is_none()
}

/// A comment that has its lines to itself takes their end with it.
fn end_of_comment(text: &str, comment: &Block) -> usize {
    if let Some((_, after)) = comment.span.slice(text).split_once("-->")
        && !after.trim().is_empty()
    {
        return Span::of(text, after).start;
    }
    comment.span.end + line_end_at(text, comment.span.end).len()
}
