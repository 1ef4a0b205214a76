//! What is left of a file's text when an agent sends it.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::base::markdown::{Block, BlockKind};
use crate::base::text::{Span, resolve};
use crate::document::Document;
use crate::document::front_matter::{self, Closing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    AsSaved,
    /// Without its front matter.
    Body,
    /// Without its front matter and block comments.
    Stripped,
    /// Up to this offset.
    CutAt(usize),
}

impl Form {
    pub fn text(self, document: &Document) -> Cow<'_, str> {
        self.part(document, Span::new(0, document.text.len()))
    }

    /// What is left of `span`. A BOM never counts.
    pub fn part(self, document: &Document, span: Span) -> Cow<'_, str> {
        let text = document.text.as_str();
        let kept = match self {
            Self::AsSaved => text,
            Self::Body => front_matter::body(text, Closing::AtLineStart),
            Self::Stripped => front_matter::body(text, Closing::Anywhere),
            Self::CutAt(end) => &text[..text.floor_char_boundary(end)],
        };
        let kept = Span::of(text, kept.trim_start_matches('\u{feff}'));
        let span = Span::new(span.start.max(kept.start), span.end.min(kept.end));
        if self == Self::Stripped {
            return without_comments(document, span);
        }
        span.slice(text).into()
    }
}

fn without_comments(document: &Document, span: Span) -> Cow<'_, str> {
    let text = document.text.as_str();
    let mut start = span.start;
    let mut kept = String::new();
    for block in blocks_within(document, span) {
        if is_stripped(document, block) {
            kept += Span::new(start, block.span.start).slice(text);
            start = end_of_comment(text, block);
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

/// A comment that has its lines to itself takes their end, and the empty lines below, with it.
fn end_of_comment(text: &str, comment: &Block) -> usize {
    if let Some((_, after)) = comment.span.slice(text).split_once("-->")
        && !after.trim().is_empty()
    {
        return Span::of(text, after).start;
    }
    text.len()
        - text[comment.span.end..]
            .trim_start_matches(['\r', '\n'])
            .len()
}

/// Where git cannot make a link, it writes the link's target into a plain file. This is where such
/// a text would lead.
pub fn linked_as_text(document: &Document) -> Option<PathBuf> {
    let written = document.text.trim_start_matches('\u{feff}').trim();
    if written.is_empty() || written.starts_with(['@', '/']) || written.contains(['\n', '\r']) {
        return None;
    }
    resolve(document.path.parent()?, written).filter(|target| **target != *document.path)
}
