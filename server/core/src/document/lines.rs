//! The lines of a document that are worth reading.

use crate::base::markdown::{BlockKind, Outline};
use crate::base::text::{self, Span};

/// An editor may send the BOM that a read from disk drops.
pub fn lines_after_bom(text: &str) -> Vec<Span> {
    let mut lines: Vec<Span> = text::lines(text).collect();
    if text.starts_with('\u{feff}')
        && let Some(first) = lines.first_mut()
    {
        first.start = '\u{feff}'.len_utf8();
    }
    lines
}

pub fn prose_lines(outline: &Outline, with_headings: bool) -> impl Iterator<Item = Span> {
    let is_prose =
        move |kind| kind == BlockKind::Text || (with_headings && kind == BlockKind::Heading);
    outline
        .blocks
        .iter()
        .filter(move |block| is_prose(block.kind))
        .flat_map(|block| outline.lines_of(block))
        .copied()
}
