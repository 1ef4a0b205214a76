//! A document as lines, before any of them is read.

use crate::base::text::{self, Span};

/// An editor may send the BOM that a read from disk drops.
pub fn lines_after_bom(text: &str) -> Vec<Span> {
    let mut lines = text::line_spans(text);
    if text.starts_with('\u{feff}')
        && let Some(first) = lines.first_mut()
    {
        first.start = '\u{feff}'.len_utf8();
    }
    lines
}
